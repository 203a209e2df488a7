//! Hands the engine what the host decides: controls, and the poses of ships that it flies itself.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use enfilade::{Command, Controls, ShipId, Systems};

use crate::{Battle, Origin, Ship, ShipEntities, WorldPose};

/// Controls that are sent to this entity's ship before each tick. They steer it while its order is `Manual`.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct Pilot(pub Controls);

/// Your game moves this entity, and its ship follows. The engine still runs its weapons, shields and damage.
///
/// Move its `Transform`, or its [`WorldPose`] if it has one, in `FixedUpdate`. Its velocity is worked out from that.
/// The ship's flight and collisions are off until this is removed.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct HostDriven {
    /// Where it was last handed over.
    last: Option<DVec3>,
    teleported: bool,
}

impl HostDriven {
    /// Makes its next move a jump, which sweeps nothing on the way and keeps its velocity.
    pub fn teleport(&mut self) {
        self.teleported = true;
    }
}

/// Your game draws this entity's hull. The plugin still draws its shots, flashes, shields and engines.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct OwnHull;

type Driven<'a> = (Entity, Ref<'a, Ship>, &'a mut HostDriven, &'a Transform, Option<&'a WorldPose>);

pub(crate) fn hand_over(
    mut battle: ResMut<Battle>,
    origin: Res<Origin>,
    entities: Res<ShipEntities>,
    pilots: Query<(Entity, &Ship, &Pilot)>,
    mut driven: Query<Driven>,
) {
    for (entity, &Ship(ship), pilot) in &pilots {
        if entities.holds(&battle, ship, entity) {
            send(&mut battle, ship, Command::Controls(pilot.0));
        }
    }
    let tick_rate = f64::from(battle.rules().tick_rate);
    for (entity, enlisted, mut driven, transform, pose) in &mut driven {
        let ship = enlisted.0;
        if !entities.holds(&battle, ship, entity) {
            continue;
        }
        let pose = pose.map_or_else(|| origin.pose(transform), |pose| pose.0);
        let last = driven.last.replace(pose.position).filter(|_| !enlisted.is_changed());
        if last.is_none() {
            send(&mut battle, ship, Command::Systems(Systems { flight: false, collisions: false, ..default() }));
        }
        let command = match (last, std::mem::take(&mut driven.teleported)) {
            (Some(from), false) => Command::Move { pose, velocity: (pose.position - from) * tick_rate },
            _ => Command::Teleport { pose, velocity: battle.ship(ship).map_or(DVec3::ZERO, |ship| ship.velocity) },
        };
        send(&mut battle, ship, command);
    }
}

/// A ship that has just died refuses commands, which is no fault. A living one refuses only bad numbers.
fn send(battle: &mut Battle, ship: ShipId, command: Command) {
    if let Err(error) = battle.command(ship, command)
        && battle.ship(ship).is_ok_and(|ship| ship.alive)
    {
        warn_once!("a ship refused what its entity asked of it: {error}");
    }
}

pub(crate) fn hand_back(removal: On<Remove, HostDriven>, mut fleet: Fleet) {
    fleet.command(removal.entity, Command::Systems(Systems::default()));
}

pub(crate) fn withdraw(removal: On<Remove, Ship>, mut fleet: Fleet) {
    fleet.command(removal.entity, Command::Remove);
}

#[derive(SystemParam)]
pub(crate) struct Fleet<'w, 's> {
    ships: Query<'w, 's, &'static Ship>,
    entities: Res<'w, ShipEntities>,
    battle: Option<ResMut<'w, Battle>>,
}

impl Fleet<'_, '_> {
    fn command(&mut self, entity: Entity, command: Command) {
        if let (Ok(&Ship(ship)), Some(battle)) = (self.ships.get(entity), &mut self.battle)
            && self.entities.holds(battle, ship, entity)
        {
            send(battle, ship, command);
        }
    }
}
