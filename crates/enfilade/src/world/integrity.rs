//! Checks that a stored state can run: every index in it is used later without a second look.

use super::state::State;
use crate::base::{Error, Result, ShipTypeId, WeaponId};
use crate::defs::{Catalog, Part, ShipType, WeaponKind};
use crate::protocol::WorldCommand;
use crate::state::{Armament, Hull, Life, PartState, Ships, carriers};

/// Nine years at the fastest tick rate, which is far short of where time overflows.
const MOST_TICKS: u64 = 1 << 36;

impl State {
    pub(crate) fn check(&self, catalog: &Catalog) -> Result<()> {
        let require = |holds: bool, problem| if holds { Ok(()) } else { Err(Error::Refused(problem)) };
        self.sim.rules.check()?;
        require(self.is_valid(), "the state is damaged")?;
        let has_weapons = self.weapons().all(|weapon| catalog.weapon(weapon).is_some());
        require(has_weapons, "the state uses a weapon that the catalog lacks")?;
        let has_ships = self.ship_types().all(|kind| catalog.ship(kind).is_some());
        require(has_ships, "the state uses a ship type that the catalog lacks")?;
        let are_missiles =
            self.sim.missiles.iter().all(|missile| catalog[missile.weapon].def.kind == WeaponKind::Missile);
        require(are_missiles, "a missile in the state is another kind of weapon in the catalog")?;
        let Ships { bodies, hulls, arms, .. } = &self.sim.ships;
        for (((body, hull), arms), mind) in bodies.iter().zip(hulls).zip(arms).zip(&self.minds) {
            let kind = &catalog[body.kind];
            let fits = body.life == Life::Vacant || hull_fits(hull, kind) && arms_fit(arms, kind) && mind.fits(kind);
            require(fits, "a ship type in the state has other mounts or parts in the catalog")?;
            let moves_alike = (body.unit, body.has_facing) == (kind.def.unit, kind.rot().is_some());
            require(moves_alike, "a ship type in the state is another kind of unit in the catalog")?;
        }
        Ok(())
    }

    fn is_valid(&self) -> bool {
        let shooters = (self.shots.sources().filter_map(|source| source.by))
            .chain(self.sim.missiles.iter().map(|missile| missile.by))
            .chain(self.sim.missiles.waves.iter().map(|wave| wave.by))
            .chain(self.projectiles.iter().map(|projectile| projectile.by));
        let markers = self.sim.ships.hulls.iter().flat_map(|hull| hull.limpets.iter().copied());
        let mut teams =
            self.sim.ships.bodies.iter().map(|body| body.team).chain(shooters.map(|by| by.team)).chain(markers);
        self.sim.tick <= MOST_TICKS
            && self.sim.teams.is_valid()
            && self.sim.ships.is_valid()
            && self.sim.missiles.is_valid()
            && self.projectiles.iter().all(|projectile| projectile.is_valid(self.sim.now()))
            && self.gates.is_valid(self.sim.ships.bodies.len())
            && self.is_free_of_nan()
            && teams.all(|team| self.sim.teams.require(team).is_ok())
            && !self.has_ring_of_docks()
    }

    /// A chain of carriers that is longer than the list of ships must come back on itself.
    fn has_ring_of_docks(&self) -> bool {
        let bodies = &self.sim.ships.bodies;
        bodies.iter().any(|body| carriers(bodies, body.id).nth(bodies.len()).is_some())
    }

    /// Every ship type that it names.
    pub(super) fn ship_types(&self) -> impl Iterator<Item = ShipTypeId> {
        let to_come = self.script.iter().filter_map(|(_, command)| match command {
            WorldCommand::Spawn(spawn) => Some(spawn.kind),
            _ => None,
        });
        self.sim.ships.bodies.iter().map(|body| body.kind).chain(to_come)
    }

    /// Every weapon that it names, most of them many times.
    pub(super) fn weapons(&self) -> impl Iterator<Item = WeaponId> {
        (self.shots.sources().map(|source| source.weapon))
            .chain(self.sim.missiles.iter().map(|missile| missile.weapon))
            .chain(self.sim.missiles.waves.iter().map(|wave| wave.weapon))
            .chain(self.projectiles.iter().map(|projectile| projectile.weapon))
            .chain(self.sim.ships.arms.iter().flat_map(|arms| &arms.guns).map(|gun| gun.weapon))
            .chain(self.sim.ships.pilots.iter().filter_map(|pilot| pilot.armed))
            .chain(self.script.iter().filter_map(|(_, command)| match command {
                WorldCommand::SpawnShot(shot) => Some(shot.weapon),
                _ => None,
            }))
    }
}

fn hull_fits(hull: &Hull, kind: &ShipType) -> bool {
    let has_track = |(part, state): (&Part, &PartState)| {
        state.playing.is_none_or(|playing| usize::from(playing.track) < part.tracks.len())
    };
    (hull.parts.len(), hull.aims.len()) == (kind.parts.len(), kind.turrets.len())
        && kind.parts.iter().zip(&hull.parts).all(has_track)
}

fn arms_fit(arms: &Armament, kind: &ShipType) -> bool {
    /// More than the tracks of a wreck can call for while it burns.
    const MOST_CUED: u32 = 1 << 20;
    (arms.guns.len(), arms.turrets.len()) == (kind.mounts.len(), kind.turrets.len())
        && usize::from(arms.group) < kind.groups.len().max(1)
        && arms.nova.is_none_or(|(mount, _)| usize::from(mount) < kind.mounts.len())
        && arms.ejecting.iter().all(|&part| usize::from(part) < kind.parts.len())
        && arms.guns.iter().all(|gun| gun.cued <= MOST_CUED)
}
