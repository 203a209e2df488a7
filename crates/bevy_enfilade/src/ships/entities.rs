//! Keeps one entity for each ship.
//!
//! Entities are matched against the frame and not against events, so they stay right when a host ticks the world
//! itself or rolls it back.

use bevy::prelude::*;
use enfilade::ShipId;

use super::driven::HostDriven;
use crate::battle::{Battle, Serial};
use crate::frame::BattleFrame;
use crate::origin::{Origin, WorldPose};

/// This entity is that ship. The plugin adds it, and keeps the entity's `Transform` on the ship.
///
/// Despawn the entity, or remove this, and the ship leaves the battle.
#[derive(Component, Clone, Copy, Debug, Deref, PartialEq, Eq)]
#[component(immutable)]
#[require(Transform)]
pub struct Ship(pub ShipId);

/// The entity is despawned when its ship leaves the battle. Without this it only loses its [`Ship`].
///
/// The entities that the plugin makes have it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct DespawnWithShip;

/// Finds a ship's entity.
#[derive(Resource, Default)]
pub struct ShipEntities {
    battle: Option<u64>,
    slots: Vec<Option<(ShipId, Entity)>>,
    /// Ships that left in this frame's ticks.
    departed: Vec<(ShipId, Entity)>,
}

impl ShipEntities {
    /// The entity of a ship. One that has left is still found until the end of that frame's `Update`.
    pub fn get(&self, ship: ShipId) -> Option<Entity> {
        let departed = || self.departed.iter().find(|(id, _)| *id == ship).map(|(_, entity)| *entity);
        self.present(ship).or_else(departed)
    }

    fn present(&self, ship: ShipId) -> Option<Entity> {
        self.slots.get(ship.slot()).copied().flatten().filter(|(id, _)| *id == ship).map(|(_, entity)| entity)
    }

    /// Whether this entity stands for a ship of this battle, and not one of the last that had the same id.
    pub(crate) fn holds(&self, battle: &Battle, ship: ShipId, entity: Entity) -> bool {
        self.battle == Some(battle.serial().battle) && self.present(ship) == Some(entity)
    }

    pub(crate) fn insert(&mut self, ship: ShipId, entity: Entity) {
        if self.slots.len() <= ship.slot() {
            self.slots.resize(ship.slot() + 1, None);
        }
        self.departed.extend(self.slots[ship.slot()].replace((ship, entity)));
    }

    /// Lets every entity go at once, if the battle is not the one that they belong to.
    pub(crate) fn turn_to(&mut self, serial: Option<Serial>, commands: &mut Commands) {
        let battle = serial.map(|serial| serial.battle);
        if std::mem::replace(&mut self.battle, battle) != battle {
            self.slots.drain(..).flatten().chain(self.departed.drain(..)).for_each(|gone| release(gone, commands));
        }
    }
}

fn release((ship, entity): (ShipId, Entity), commands: &mut Commands) {
    commands.queue(move |world: &mut World| {
        // The host may have despawned it, or enlisted it again.
        let Ok(mut entity) = world.get_entity_mut(entity) else { return };
        if entity.get::<Ship>() != Some(&Ship(ship)) {
            return;
        }
        if entity.contains::<DespawnWithShip>() {
            entity.despawn();
        } else {
            entity.remove::<Ship>();
        }
    });
}

pub(crate) fn call_roll(
    mut commands: Commands,
    battle: Option<Res<Battle>>,
    frame: Res<BattleFrame>,
    mut entities: ResMut<ShipEntities>,
) {
    entities.turn_to(frame.serial, &mut commands);
    let ShipEntities { slots, departed, .. } = &mut *entities;
    let mut ships = frame.ships.iter().map(|ship| ship.id).peekable();
    for (slot, held) in slots.iter_mut().enumerate() {
        let ship = ships.next_if(|ship| ship.slot() == slot);
        departed.extend(held.take_if(|(id, _)| Some(*id) != ship));
    }
    for ship in &frame.ships {
        if entities.present(ship.id).is_none() {
            let mut entity = commands.spawn((Ship(ship.id), DespawnWithShip));
            if let Some(name) = battle.as_ref().and_then(|battle| battle.name_of(ship.id)) {
                entity.insert(Name::new(name.to_owned()));
            }
            entities.insert(ship.id, entity.id());
        }
    }
}

pub(crate) fn follow_ships(
    frame: Res<BattleFrame>,
    entities: Res<ShipEntities>,
    origin: Res<Origin>,
    mut placed: Query<(&mut Transform, Option<&mut WorldPose>), Without<HostDriven>>,
) {
    for ship in &frame.ships {
        if let Some((mut transform, pose)) = entities.present(ship.id).and_then(|entity| placed.get_mut(entity).ok()) {
            origin.put(ship.pose, &mut transform);
            if let Some(mut pose) = pose {
                pose.set_if_neq(WorldPose(ship.pose));
            }
        }
    }
}

pub(crate) fn any_departed(entities: Res<ShipEntities>) -> bool {
    !entities.departed.is_empty()
}

pub(crate) fn release_departed(mut commands: Commands, mut entities: ResMut<ShipEntities>) {
    entities.departed.drain(..).for_each(|gone| release(gone, &mut commands));
}
