//! Makes ships of the host's own entities.

use bevy::ecs::query::QueryData;
use bevy::math::DVec3;
use bevy::prelude::*;
use enfilade::{Order, ShipTypeId, Spawn, Systems};

use super::driven::HostDriven;
use super::entities::{Ship, ShipEntities};
use super::host::Pilot;
use crate::battle::Battle;
use crate::origin::{Origin, WorldPose};

/// Makes this entity a ship as the next tick starts, where its [`WorldPose`] or else its `Transform` puts it.
///
/// The entity should have no parent. It trades this for a [`Ship`], whose events carry `Entity::to_bits` as their
/// tag. If the engine refuses it, the reason is logged and sent as an [`EnlistRefused`]. On an entity that is a ship
/// already, it waits until that ship has left.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Enlist {
    /// The key of its ship type.
    pub kind: String,
    /// The name of its team.
    pub team: String,
    /// Its first order. Default: `Manual` with a [`Pilot`] or [`HostDriven`], and otherwise `Fight`.
    pub order: Option<Order>,
    /// Metres a second.
    pub velocity: DVec3,
    /// It has a player's reserves, blind fire and sounds.
    pub player: bool,
    /// Your game decides what hits do to it, and hears of each as [`Glanced`](enfilade::EventKind::Glanced).
    pub keeps_damage: bool,
}

impl Enlist {
    /// A ship at rest, of this type and team.
    pub fn new(kind: impl Into<String>, team: impl Into<String>) -> Self {
        let (kind, team) = (kind.into(), team.into());
        Self { kind, team, order: None, velocity: DVec3::ZERO, player: false, keeps_damage: false }
    }

    /// Gives it a first order.
    pub fn ordered(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Starts it moving.
    pub fn moving(self, velocity: impl Into<DVec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Makes it a player's.
    pub fn player(self) -> Self {
        Self { player: true, ..self }
    }

    /// Leaves its damage to your game.
    pub fn keeping_damage(self) -> Self {
        Self { keeps_damage: true, ..self }
    }
}

/// An entity could not be made a ship, and has lost its [`Enlist`].
#[derive(Message, Clone, Debug, PartialEq)]
pub struct EnlistRefused {
    /// The entity.
    pub entity: Entity,
    /// Why.
    pub reason: String,
}

/// Holds an [`Enlist`] back until its ship type is made.
#[derive(Component, Default)]
pub(crate) struct AwaitingType;

#[derive(QueryData)]
pub(crate) struct Recruit {
    entity: Entity,
    enlist: &'static Enlist,
    transform: &'static Transform,
    pose: Option<&'static WorldPose>,
    piloted: Has<Pilot>,
    host_driven: Has<HostDriven>,
}

pub(crate) fn enlist(
    mut commands: Commands,
    recruits: Query<Recruit, (Without<AwaitingType>, Without<Ship>)>,
    origin: Res<Origin>,
    mut battle: ResMut<Battle>,
    mut entities: ResMut<ShipEntities>,
) {
    entities.turn_to(Some(battle.serial()), &mut commands);
    // Archetypes come in no promised order, and the order of spawning decides the ships' ids.
    let mut recruits: Vec<_> = recruits.iter().collect();
    recruits.sort_by_key(|recruit| recruit.entity.index_u32());
    for recruit in recruits {
        match spawn(&recruit, &origin, &mut battle) {
            Ok(ship) => {
                commands.entity(recruit.entity).remove::<Enlist>().insert(Ship(ship));
                entities.insert(ship, recruit.entity);
            }
            Err(reason) => refuse(recruit.entity, reason, &mut commands),
        }
    }
}

pub(crate) fn refuse(entity: Entity, reason: String, commands: &mut Commands) {
    error!("{entity} cannot enlist: {reason}");
    commands.entity(entity).remove::<Enlist>();
    commands.write_message(EnlistRefused { entity, reason });
}

pub(crate) fn find_type<'a>(battle: &'a Battle, key: &str) -> Result<&'a enfilade::ShipType, String> {
    battle.catalog().ship(ShipTypeId::of(key)).ok_or_else(|| format!("the battle has no ship type `{key}`"))
}

fn spawn(recruit: &RecruitItem, origin: &Origin, battle: &mut Battle) -> Result<enfilade::ShipId, String> {
    let enlist = recruit.enlist;
    let kind = find_type(battle, &enlist.kind)?.id;
    let team = battle.team(&enlist.team).map_err(|error| error.to_string())?;
    let usual = if recruit.piloted || recruit.host_driven { Order::Manual } else { Order::Fight(None) };
    let spawn = Spawn {
        pose: recruit.pose.map_or_else(|| origin.pose(recruit.transform), |pose| pose.0),
        velocity: enlist.velocity,
        order: enlist.order.unwrap_or(usual),
        player: enlist.player,
        systems: Systems { damage: !enlist.keeps_damage, ..default() },
        tag: recruit.entity.to_bits(),
        ..Spawn::new(kind, team, DVec3::ZERO)
    };
    battle.spawn(spawn).map_err(|error| error.to_string())
}
