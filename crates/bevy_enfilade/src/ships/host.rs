//! Hands the engine what the host decides: controls, and the poses of ships that it flies itself.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use enfilade::{Command, Controls, ShipId, Systems};

use super::driven::HostDriven;
use super::entities::{Ship, ShipEntities};
use crate::battle::Battle;
use crate::origin::{Origin, WorldPose};

/// Controls that are sent to this entity's ship before each tick. They steer it while its order is `Manual`.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct Pilot(pub Controls);

/// A jump, a warp or a carrier has this [`HostDriven`] entity's ship, so the plugin moves the entity.
///
/// The plugin adds and removes it. Have your own movement pass over entities that have it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct TakenOver;

/// Your game draws this entity's hull. The plugin still draws its shots, flashes, shields and engines.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct OwnHull;

type Driven<'a> = (Entity, Ref<'a, Ship>, &'a mut HostDriven, &'a Transform, Option<&'a WorldPose>);

pub(crate) fn hand_over(
    mut battle: ResMut<Battle>,
    origin: Res<Origin>,
    entities: Res<ShipEntities>,
    pilots: Query<(Entity, &Ship, &Pilot)>,
    mut driven: Query<Driven, Without<TakenOver>>,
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
        if last.is_none()
            && let Ok(status) = battle.ship(ship)
        {
            let collisions = battle.catalog()[status.kind].def.obstacle;
            send(&mut battle, ship, Command::Systems(Systems { flight: false, collisions, ..status.systems }));
        }
        let command = match (last, std::mem::take(&mut driven.teleported)) {
            (Some(from), false) => Command::Move { pose, velocity: (pose.position - from) * tick_rate },
            _ => Command::Teleport { pose, velocity: battle.ship(ship).map_or(DVec3::ZERO, |ship| ship.velocity) },
        };
        send(&mut battle, ship, command);
    }
}

type Carried<'a> =
    (Entity, Option<&'a Ship>, &'a mut HostDriven, &'a mut Transform, Option<&'a mut WorldPose>, Has<TakenOver>);

/// Goes by how each ship stands and not by events, so that it stays right across a rollback or a load.
pub(crate) fn carry(
    mut commands: Commands,
    battle: Res<Battle>,
    origin: Res<Origin>,
    entities: Res<ShipEntities>,
    mut driven: Query<Carried>,
) {
    for (entity, ship, mut driven, mut transform, pose, was_taken) in &mut driven {
        let ship =
            ship.filter(|ship| entities.holds(&battle, ship.0, entity)).and_then(|ship| battle.ship(ship.0).ok());
        let is_taken = ship.as_ref().is_some_and(|ship| ship.taken_over);
        if let Some(ship) = ship.filter(|_| is_taken || was_taken) {
            origin.put(ship.pose, &mut transform);
            pose.into_iter().for_each(|mut pose| pose.0 = ship.pose);
            driven.last = Some(ship.pose.position);
        }
        match (was_taken, is_taken) {
            (false, true) => _ = commands.entity(entity).insert(TakenOver),
            (true, false) => _ = commands.entity(entity).remove::<TakenOver>(),
            _ => {}
        }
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

pub(crate) fn hand_back(removal: On<Remove<HostDriven>>, mut fleet: Fleet, mut commands: Commands) {
    fleet.command(removal.entity, |systems| Command::Systems(Systems { damage: systems.damage, ..default() }));
    commands.entity(removal.entity).try_remove::<TakenOver>();
}

pub(crate) fn withdraw(removal: On<Remove<Ship>>, mut fleet: Fleet) {
    fleet.command(removal.entity, |_| Command::Remove);
}

#[derive(SystemParam)]
pub(crate) struct Fleet<'w, 's> {
    ships: Query<'w, 's, &'static Ship>,
    entities: Res<'w, ShipEntities>,
    battle: Option<ResMut<'w, Battle>>,
}

impl Fleet<'_, '_> {
    fn command(&mut self, entity: Entity, command: impl FnOnce(Systems) -> Command) {
        if let (Ok(&Ship(ship)), Some(battle)) = (self.ships.get(entity), &mut self.battle)
            && self.entities.holds(battle, ship, entity)
            && let Ok(status) = battle.ship(ship)
        {
            send(battle, ship, command(status.systems));
        }
    }
}
