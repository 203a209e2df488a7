//! A read-only view of the battle as it is drawn in this frame.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Part, PartClass, Pose, ShipFrame, ShipId, ShipStatus, ShipType, Target, WeaponId};
use bevy_enfilade::prelude::*;

use crate::canvas::clipped;
use crate::sortie::Seat;

/// The battle, its frame and the seat.
#[derive(SystemParam)]
pub struct Scene<'w> {
    /// As of the last tick.
    pub battle: Res<'w, Battle>,
    /// As it is drawn, which is up to a tick earlier.
    pub frame: Res<'w, BattleFrame>,
    /// The ship that is followed.
    pub seat: Res<'w, Seat>,
}

/// All that is known of one ship.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    /// As of the last tick.
    pub status: ShipStatus,
    /// As it is drawn.
    pub drawn: &'a ShipFrame,
    /// Its type.
    pub kind: &'a ShipType,
}

impl Scene<'_> {
    /// A ship or a wreck.
    pub fn ship(&self, id: ShipId) -> Option<Seen<'_>> {
        let drawn = self.frame.ship(id)?;
        Some(Seen { status: self.battle.ship(id).ok()?, drawn, kind: self.battle.catalog().ship(drawn.kind)? })
    }

    /// The seat's ship, while it is alive.
    pub fn own(&self) -> Option<Seen<'_>> {
        self.ship(self.seat.ship?).filter(|ship| ship.status.alive)
    }

    /// The live ships nearest to one that its instruments can see, in no order.
    pub fn nearest(&self, to: &Seen, most: usize) -> Vec<(&ShipFrame, &ShipType)> {
        let seen = |ship: &&ShipFrame| {
            ship.wreck.is_none() && !ship.hidden && !to.drawn.hidden && ship.cloak == 0.0 && ship.id != to.status.id
        };
        let typed = self
            .frame
            .ships
            .iter()
            .filter(seen)
            .filter_map(|ship| Some((ship, self.battle.catalog().ship(ship.kind)?)));
        let mut ships: Vec<_> = typed.filter(|(_, kind)| kind.is_combatant()).collect();
        let distance = |ship: &ShipFrame| ship.pose.position.distance_squared(to.drawn.pose.position);
        if ships.len() > most {
            ships.select_nth_unstable_by(most, |a, b| distance(a.0).total_cmp(&distance(b.0)));
            ships.truncate(most);
        }
        ships
    }

    /// Where a ship's part is drawn.
    pub fn part_pose(&self, ship: &ShipFrame, part: u16) -> Pose {
        ship.pose.then(&self.frame.parts_of(ship)[usize::from(part)].pose)
    }

    /// The middle and radius of a ship or a component.
    pub fn sphere(&self, target: Target) -> Option<(DVec3, f64)> {
        let Seen { drawn, kind, .. } = self.ship(target.ship)?;
        Some(target.part.map_or((drawn.pose.position, kind.radius), |part| {
            let bounds = kind.parts[usize::from(part)].geometry.bounds;
            (self.part_pose(drawn, part).to_outer(bounds.centre()), bounds.size().length() / 2.0)
        }))
    }

    /// What a ship is called.
    pub fn callsign(&self, id: ShipId) -> String {
        callsign(&self.battle, id)
    }
}

/// A ship's name in its scenario, or else its type's.
pub fn callsign(battle: &Battle, id: ShipId) -> String {
    let kind = || Some(battle.catalog().ship(battle.ship(id).ok()?.kind)?.name());
    clipped(battle.name_of(id).or_else(kind).unwrap_or("a ship"), 22)
}

/// What a weapon is called.
pub fn weapon_name(world: &enfilade::World, id: WeaponId) -> String {
    clipped(world.catalog().weapon(id).map_or("", |weapon| weapon.name()), 24)
}

/// What a component is called.
pub fn part_name(part: &Part) -> String {
    let name = match part.class {
        PartClass::Hull => "hull",
        PartClass::Engine => "engine",
        PartClass::ShieldGenerator => "shield generator",
        PartClass::Turret => "turret",
        _ => &part.name.replace('_', " "),
    };
    clipped(name, 18)
}

/// A distance, to a precision that suits it.
pub fn distance_text(metres: f64) -> String {
    match metres {
        ..999.5 => format!("{metres:.0} m"),
        ..99_950.0 => format!("{:.1} km", metres / 1000.0),
        _ => format!("{:.0} km", metres / 1000.0),
    }
}
