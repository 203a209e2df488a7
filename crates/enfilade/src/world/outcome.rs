//! When a battle is over, and who won.

use super::World;
use crate::ships::body;
use crate::{Outcome, Relation, Shooter, TeamId};

impl World {
    /// How the battle ended, once it has.
    ///
    /// That is when teams that are hostile have spawned, no two survivors are hostile, no command is scheduled, and
    /// nothing that the dead fired is still flying. Their mines do not count.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_over = self.state.script.is_empty() && self.is_decided() && !self.is_fire_of_the_dead_flying();
        is_over.then(|| Outcome { winner: self.leading_team() })
    }

    /// The team that would win if time ran out now: the first to spawn of the survivors, if they are all allies.
    pub fn leading_team(&self) -> Option<TeamId> {
        let teams = &self.state.teams;
        let has_enemies =
            |team: &TeamId| teams.fielded.iter().any(|&other| teams.relation(*team, other) == Relation::Hostile);
        let mut contenders = self.survivors().filter(has_enemies);
        let first = contenders.next().filter(|_| self.is_decided())?;
        contenders.all(|other| teams.relation(first, other) == Relation::Ally).then_some(first)
    }

    fn survivors(&self) -> impl Iterator<Item = TeamId> + Clone {
        self.state.teams.fielded.iter().copied().filter(|&team| self.state.ships.has_survivors(team))
    }

    fn is_decided(&self) -> bool {
        !self.has_feud(self.survivors()) && self.has_feud(self.state.teams.fielded.iter().copied())
    }

    fn has_feud(&self, teams: impl Iterator<Item = TeamId> + Clone) -> bool {
        teams.clone().any(|a| teams.clone().any(|b| self.state.teams.relation(a, b) == Relation::Hostile))
    }

    fn is_fire_of_the_dead_flying(&self) -> bool {
        let is_dead = |by: &Shooter| body::find(&self.state.ships.bodies, by.ship).is_none_or(|body| !body.is_alive());
        let missiles = &self.state.missiles;
        self.state
            .shots
            .iter(0)
            .any(|(_, source, _)| source.by.as_ref().is_some_and(is_dead) && !self.catalog[source.weapon].def.mine)
            || missiles.iter().any(|missile| is_dead(&missile.by))
            || missiles.waves.iter().any(|wave| is_dead(&wave.by))
            || self.state.projectiles.iter().any(|projectile| is_dead(&projectile.by))
    }
}
