//! Read-only views of the battle as it is drawn in this frame. A [`Scene`] is there for a recording too.

use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{
    Catalog, Part, PartClass, Pose, ShipFrame, ShipId, ShipStatus, ShipType, Target, WeaponId,
};
use bevy_enfilade::prelude::*;

use crate::canvas::clipped;
use crate::sortie::{Seat, Sortie};

/// The frame and the seat.
#[derive(SystemParam)]
pub struct Scene<'w> {
    /// The battle as it is drawn.
    pub frame: Res<'w, BattleFrame>,
    /// The ship that is followed.
    pub seat: Res<'w, Seat>,
    /// Where its names come from.
    pub sortie: Res<'w, Sortie>,
    /// The battle as of the last tick, which is up to a tick later. A recording has none.
    pub live: Option<Res<'w, Battle>>,
}

/// What can be seen of one ship.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    /// As it is drawn.
    pub drawn: &'a ShipFrame,
    /// Its type.
    pub kind: &'a ShipType,
}

/// A [`Scene`] of a battle that is being fought, for instruments that read more than can be seen.
#[derive(SystemParam)]
pub struct Live<'w> {
    scene: Scene<'w>,
    /// As of the last tick.
    pub battle: Res<'w, Battle>,
}

/// All that is known of one ship in a battle that is being fought.
#[derive(Clone, Copy, Deref)]
pub struct Known<'a> {
    #[deref]
    seen: Seen<'a>,
    /// As of the last tick.
    pub status: ShipStatus,
}

impl<'w> Deref for Live<'w> {
    type Target = Scene<'w>;

    fn deref(&self) -> &Scene<'w> {
        &self.scene
    }
}

impl Live<'_> {
    /// A ship or a wreck.
    pub fn ship(&self, id: ShipId) -> Option<Known<'_>> {
        Some(Known { seen: self.scene.ship(id)?, status: self.battle.ship(id).ok()? })
    }

    /// The seat's ship, while it is alive.
    pub fn own(&self) -> Option<Known<'_>> {
        self.ship(self.scene.own()?.drawn.id)
    }
}

impl Seen<'_> {
    /// It is not a wreck.
    pub fn is_alive(&self) -> bool {
        self.drawn.wreck.is_none()
    }
}

impl Scene<'_> {
    /// A ship or a wreck.
    pub fn ship(&self, id: ShipId) -> Option<Seen<'_>> {
        let drawn = self.frame.ship(id)?;
        Some(Seen { drawn, kind: self.frame.catalog().ship(drawn.kind)? })
    }

    /// The seat's ship, while it is alive.
    pub fn own(&self) -> Option<Seen<'_>> {
        self.ship(self.seat.ship?).filter(Seen::is_alive)
    }

    /// The live ships nearest to one that its instruments can see, in no order.
    pub fn nearest(&self, to: &Seen, most: usize) -> Vec<(&ShipFrame, &ShipType)> {
        let seen = |ship: &&ShipFrame| {
            ship.wreck.is_none() && !ship.hidden && !to.drawn.hidden && ship.cloak == 0.0 && ship.id != to.drawn.id
        };
        let typed =
            self.frame.ships.iter().filter(seen).filter_map(|ship| Some((ship, self.frame.catalog().ship(ship.kind)?)));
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
        self.sortie.callsign(id)
    }
}

/// What a weapon is called.
pub fn weapon_name(catalog: &Catalog, id: WeaponId) -> String {
    clipped(catalog.weapon(id).map_or("", |weapon| weapon.name()), 24)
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
