//! A ship's sheet: all its weapons firing at once, on its own charge and rounds.

use enfilade::glam::DVec3;
use enfilade::{ShipDef, ShipType, Station, WeaponId};
use indexmap::IndexMap;
use serde::Serialize;

use super::rhythm::{MountRhythm, Rhythm};
use super::stand::{Stand, dummy};
use super::{Effects, WeaponSheet, tidy};
use crate::{Error, Subject};

/// What a ship can deal out to one target that holds still, ahead or abeam, whichever brings more to bear.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShipSheet {
    /// What people call it.
    pub name: String,
    /// What it does in the game that it was imported from, and does not do here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_simulated: Vec<String>,
    /// Metres a second.
    pub max_speed: f64,
    /// Of each quadrant.
    pub shield: f64,
    /// Of each quadrant, or of its one pool, or of its weakest hull.
    pub armour: f64,
    /// Seconds to turn right round, if it turns by a `rot`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about_face: Option<f64>,
    /// How many mounts it has of each weapon.
    pub weapons: IndexMap<String, usize>,
    /// Damage a second to bare armour, until charge or heat first holds it back. Racks are left out.
    pub burst_dps: f64,
    /// The same in the long run, for as long as it has rounds.
    pub sustained_dps: f64,
    /// As `burst_dps`, to a shield.
    pub burst_shield_dps: f64,
    /// As `sustained_dps`, to a shield.
    pub sustained_shield_dps: f64,
    /// Armour that it restores a second, in the long run.
    pub repair_per_second: f64,
    /// Damage to bare armour of all that its racks hold.
    pub rack_damage: f64,
    /// Seconds until its charge fails to cover a volley, if it ever does.
    pub time_to_drain: Option<f64>,
    /// Seconds until a mount overheats, if one does.
    pub time_to_overheat: Option<f64>,
    /// Seconds until it runs out of rounds, if it does.
    pub time_to_empty: Option<f64>,
    /// Seconds to kill the chosen target from `distance`, if it can.
    pub time_to_kill: Option<f64>,
    /// Metres from which it fired, if it has anything but racks.
    pub distance: Option<f64>,
}

impl ShipSheet {
    /// `sheets` has each of its weapons.
    pub(super) fn measure(
        subject: &Subject,
        kind: &ShipType,
        sheets: &IndexMap<String, WeaponSheet>,
        target: Option<&ShipType>,
    ) -> Result<Self, Error> {
        let (catalog, def) = (&subject.catalog, &kind.def);
        let sheet = |weapon: WeaponId| &sheets[&catalog[weapon].key];
        let vital = kind.parts.iter().filter(|part| part.class == enfilade::PartClass::Hull && part.armour > 0.0);
        let mut ship = Self {
            name: kind.name().to_owned(),
            not_simulated: kind.not_simulated.clone(),
            max_speed: def.max_speed,
            shield: def.shield,
            armour: vital.map(|part| part.armour).reduce(f64::min).unwrap_or(def.armour),
            about_face: kind.about_face(),
            ..Self::default()
        };
        for mount in &kind.mounts {
            let weapon = &catalog[mount.weapon];
            *ship.weapons.entry(weapon.key.clone()).or_default() += 1;
            if mount.station == Station::Rack {
                ship.rack_damage += f64::from(weapon.def.rack_size) * sheet(weapon.id).firing.hull_damage;
            }
        }
        let guns =
            kind.mounts.iter().filter(|mount| mount.station != Station::Rack).map(|mount| &catalog[mount.weapon]);
        let Some(first) = guns.clone().next() else { return Ok(ship) };

        // Within reach of every weapon that is aimed, and outside the least range of the first.
        let reaches = guns.filter(|gun| !gun.def.mine).map(|gun| sheet(gun.id).reach.unwrap_or(0.0).min(gun.range()));
        let half = reaches.filter(|reach| *reach > 0.0).reduce(f64::min).unwrap_or(2.0) / 2.0;
        let least = first.def.projectile.minimum_range;
        let distance = tidy(if half > least { half } else { least.midpoint(first.range()) }.max(0.0));

        let mut dummy = dummy(&first.def, def.unit.is_some(), target);
        if def.unit.is_none() {
            // So that turrets on its back and on its belly can both see it.
            dummy = ShipDef { radius: dummy.radius.map(|radius| radius.max(kind.radius)), ..dummy };
        }
        let per_second = |rhythm: &Rhythm, rate: fn(&MountRhythm) -> f64, effect: fn(&Effects) -> f64| {
            tidy(rhythm.mounts.iter().map(|mount| rate(mount) * effect(&sheet(mount.weapon).firing)).sum())
        };
        let [burst, sustained]: [fn(&MountRhythm) -> f64; 2] = [|it| it.burst_rate, |it| it.sustained_rate];
        let [hull, shield]: [fn(&Effects) -> f64; 2] = [|it| it.hull_damage, |it| it.shield_damage];
        let mut stand = Stand::ship(subject, kind.id, dummy)?;
        let thinned = stand.thinned()?;
        let mut rhythm = Rhythm::measure(thinned.set_out(distance, 1, 0)?)?;
        let has_side_arcs = def.unit.is_none() && !kind.turrets.is_empty();
        for bearing in [DVec3::X, DVec3::NEG_X].into_iter().filter(|_| has_side_arcs) {
            let mut abeam = thinned.clone();
            abeam.bearing = bearing;
            let mut other = Rhythm::measure(abeam.set_out(distance, 1, 0)?)?;
            for (mount, fitted) in other.mounts.iter_mut().zip(&kind.mounts) {
                if matches!(fitted.station, Station::Fixed | Station::Spinning(_)) {
                    (mount.burst_rate, mount.sustained_rate) = (0.0, 0.0);
                }
            }
            if per_second(&other, sustained, hull) > per_second(&rhythm, sustained, hull) {
                (stand.bearing, rhythm) = (bearing, other);
            }
        }

        let burst_dps = per_second(&rhythm, burst, hull);
        let can_harm = kind.mounts.iter().any(|mount| sheet(mount.weapon).firing.hull_damage > 0.0);
        Ok(Self {
            burst_dps,
            sustained_dps: per_second(&rhythm, sustained, hull),
            burst_shield_dps: per_second(&rhythm, burst, shield),
            sustained_shield_dps: per_second(&rhythm, sustained, shield),
            repair_per_second: per_second(&rhythm, sustained, |it| it.repair),
            time_to_drain: rhythm.drained.map(tidy),
            time_to_overheat: rhythm.mounts.iter().filter_map(|mount| mount.overheated).reduce(f64::min).map(tidy),
            time_to_empty: rhythm.emptied.map(tidy),
            time_to_kill: target.filter(|_| can_harm).map(|it| stand.time_to_kill(it, distance)).transpose()?.flatten(),
            distance: Some(distance),
            ..ship
        })
    }
}
