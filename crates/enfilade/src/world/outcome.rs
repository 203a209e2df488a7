//! When a battle is over, and who won.

use std::collections::{BTreeMap, BTreeSet};

use super::World;
use crate::base::TeamId;
use crate::protocol::{Outcome, Relation, Shooter};
use crate::state::{Body, carriers, find_body};

impl World {
    /// How the battle ended, once it has.
    ///
    /// That is when teams that are hostile have spawned, no two survivors are hostile, no command is scheduled, and
    /// nothing that the dead fired is still flying. Their mines do not count.
    pub fn outcome(&self) -> Option<Outcome> {
        let survivors =
            self.state.sim.teams.fielded.iter().copied().filter(|&team| self.state.sim.ships.survivors(team) > 0);
        let is_over = self.state.script.is_empty() && self.is_decided(survivors) && !self.is_fire_of_the_dead_flying();
        is_over.then(|| Outcome { winner: self.leading_team() })
    }

    /// The team that would win if time ran out now: the first to spawn of the survivors, if they are all allies.
    ///
    /// Ships whose arrival is scheduled, and has not begun, would never come, so they do not count.
    pub fn leading_team(&self) -> Option<TeamId> {
        let (teams, awaited) = (&self.state.sim.teams, self.awaited());
        let is_there = |&team: &TeamId| self.state.sim.ships.survivors(team) > awaited.get(&team).copied().unwrap_or(0);
        let survivors = teams.fielded.iter().copied().filter(is_there);
        let has_enemies =
            |team: &TeamId| teams.fielded.iter().any(|&other| teams.relation(*team, other) == Relation::Hostile);
        let mut contenders = survivors.clone().filter(has_enemies);
        let first = contenders.next().filter(|_| self.is_decided(survivors))?;
        contenders.all(|other| teams.relation(first, other) == Relation::Ally).then_some(first)
    }

    /// Each team's combatants that are out of the world until a scheduled command brings them, or their carrier, in.
    fn awaited(&self) -> BTreeMap<TeamId, usize> {
        let (ships, mut awaited) = (&self.state.sim.ships, BTreeMap::new());
        let is_waiting = |body: &&Body| body.withdrawn && !ships.pilots[body.id.slot()].stack.top().is_journey();
        let arrivals =
            self.state.script.iter().filter_map(|(_, command)| find_body(&ships.bodies, command.arrival()?.0));
        let waiting: BTreeSet<_> = arrivals.filter(is_waiting).map(|body| body.id).collect();
        for body in ships.bodies.iter().take_while(|_| !waiting.is_empty()) {
            let is_aboard = carriers(&ships.bodies, body.id).any(|ship| waiting.contains(&ship));
            if is_aboard && body.is_alive() && self.catalog[body.kind].is_combatant() {
                *awaited.entry(body.team).or_default() += 1;
            }
        }
        awaited
    }

    fn is_decided(&self, survivors: impl Iterator<Item = TeamId> + Clone) -> bool {
        !self.has_feud(survivors) && self.has_feud(self.state.sim.teams.fielded.iter().copied())
    }

    fn has_feud(&self, teams: impl Iterator<Item = TeamId> + Clone) -> bool {
        teams.clone().any(|a| teams.clone().any(|b| self.state.sim.teams.relation(a, b) == Relation::Hostile))
    }

    fn is_fire_of_the_dead_flying(&self) -> bool {
        let is_dead =
            |by: &Shooter| find_body(&self.state.sim.ships.bodies, by.ship).is_none_or(|body| !body.is_alive());
        let missiles = &self.state.sim.missiles;
        self.state
            .shots
            .iter(0)
            .any(|(_, source, _)| source.by.as_ref().is_some_and(is_dead) && !self.catalog[source.weapon].def.mine)
            || missiles.iter().any(|missile| is_dead(&missile.by))
            || missiles.waves.iter().any(|wave| is_dead(&wave.by))
            || self.state.projectiles.iter().any(|projectile| is_dead(&projectile.by))
    }
}
