//! Teams, and the one table of relations that governs targeting, lines of fire, friendly fire and victory.

use crate::base::{Error, Result, TeamId, clone_reusing, limits};
use crate::protocol::{Relation, Side};

/// The name of the team that is neutral to all others.
const NEUTRAL: &str = "neutral";

#[derive(Debug, PartialEq)]
pub(crate) struct Team {
    pub name: String,
    pub neutral: bool,
    /// The relations that were set, sorted by team.
    pub exceptions: Vec<(TeamId, Relation)>,
}
clone_reusing!(Team: name, exceptions);

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Teams {
    pub teams: Vec<Team>,
    /// Teams that have had a combatant, in the order that they first did.
    pub fielded: Vec<TeamId>,
    pub first_players: Option<TeamId>,
    /// Counts changes, so that caches know when they are stale.
    pub revision: u64,
}
clone_reusing!(Teams: teams, fielded);

impl Teams {
    pub fn len(&self) -> usize {
        self.teams.len()
    }

    /// Whether a stored state names only teams that it has.
    pub fn is_valid(&self) -> bool {
        let is_known = |&team| self.require(team).is_ok();
        self.len() <= limits::TEAMS
            && (self.len() as u64..u64::MAX / 2).contains(&self.revision)
            && self.fielded.iter().chain(&self.first_players).all(is_known)
    }

    pub fn find(&self, name: &str) -> Option<TeamId> {
        self.teams.iter().position(|team| team.name == name).map(|index| TeamId(index as u16))
    }

    pub fn find_or_add(&mut self, name: &str) -> Result<TeamId> {
        if let Some(id) = self.find(name) {
            return Ok(id);
        }
        if self.len() == limits::TEAMS {
            return Err(Error::Full { what: "teams", limit: limits::TEAMS });
        }
        self.teams.push(Team { name: name.to_owned(), neutral: name == NEUTRAL, exceptions: Vec::new() });
        self.revision += 1;
        Ok(TeamId(self.len() as u16 - 1))
    }

    pub fn name(&self, id: TeamId) -> Option<&str> {
        self.teams.get(usize::from(id.0)).map(|team| team.name.as_str())
    }

    pub fn require(&self, id: TeamId) -> Result<()> {
        self.name(id).map(drop).ok_or(Error::Refused("that team is not in this world"))
    }

    pub fn is_neutral(&self, id: TeamId) -> bool {
        self.teams[usize::from(id.0)].neutral
    }

    pub fn set_relation(&mut self, a: TeamId, b: TeamId, relation: Relation) {
        for (team, other) in [(a, b), (b, a)] {
            let exceptions = &mut self.teams[usize::from(team.0)].exceptions;
            match exceptions.binary_search_by_key(&other, |(id, _)| *id) {
                Ok(index) => exceptions[index].1 = relation,
                Err(index) => exceptions.insert(index, (other, relation)),
            }
        }
        self.revision += 1;
    }

    #[inline]
    pub fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        if a == b {
            return Relation::Ally;
        }
        let team = &self.teams[usize::from(a.0)];
        match team.exceptions.binary_search_by_key(&b, |(id, _)| *id) {
            Ok(index) => team.exceptions[index].1,
            Err(_) if team.neutral || self.is_neutral(b) => Relation::Neutral,
            Err(_) => Relation::Hostile,
        }
    }

    pub fn side(&self, team: TeamId) -> Side {
        let Some(&home) = self.first_players.as_ref().or(self.fielded.first()) else { return Side::Neutral };
        match self.relation(home, team) {
            Relation::Ally => Side::Friendly,
            Relation::Neutral => Side::Neutral,
            Relation::Hostile => Side::Hostile,
        }
    }

    pub fn field(&mut self, team: TeamId, player: bool) {
        if !self.fielded.contains(&team) {
            self.fielded.push(team);
        }
        if player {
            self.first_players.get_or_insert(team);
        }
    }
}
