//! Finds the faults of a ship type, with its mounts, turrets and model.

use glam::DVec3;

use super::check_weapon::check_weapon;
use crate::base::{Checker, Named, WeaponId, limits};
use crate::defs::catalog::Catalog;
use crate::defs::models::{AttachmentDef, AttachmentKind, ModelDef, PartDef, ShapeDef};
use crate::defs::ships::{GateDef, MountDef, ShipDef, UnitKind, WarpDef};
use crate::defs::turrets::{Priorities, TurretDef, TurretKind};

impl ShipDef {
    pub(crate) fn check(&self, catalog: &Catalog, check: &mut Checker) {
        check.positive("radius", self.radius, limits::SIZE);
        check.positive("mass", self.mass, limits::AMOUNT);
        check.between("max_speed", self.max_speed, 0.0, limits::SPEED);
        for (key, rate) in [("pitch_rate", self.pitch_rate), ("yaw_rate", self.yaw_rate), ("roll_rate", self.roll_rate)]
        {
            check.between(key, rate, 0.0, 1800.0);
        }
        check.share("inertia", self.inertia);
        check.share("pitch_inertia", self.pitch_inertia);
        check.share("yaw_inertia", self.yaw_inertia);
        check.share("roll_inertia", self.roll_inertia);
        check.duration("afterburner_fuel", self.afterburner_fuel);
        check.amount("shield", self.shield);
        check.positive("shield_recharge", self.shield_recharge, limits::AMOUNT);
        check.positive("armour", self.armour, limits::AMOUNT);
        check.between("evasion", self.evasion, 0.0, 1e6);
        check.amount("gun_energy", self.gun_energy);
        check.positive("gun_recharge", self.gun_recharge, limits::AMOUNT);
        self.check_unit(check);
        check_transit(self.gate.as_ref(), &self.warp, check);
        check.each("guns", &self.guns, |gun, check| gun.check(catalog, check));
        check.each("racks", &self.racks, |rack, check| rack.check(catalog, check));
        check.each("turrets", &self.turrets, |turret, check| turret.check_placed(catalog, check));
        if let Some(model) = &self.model {
            check.within("model", |check| model.check(catalog, check));
        }
    }

    fn check_unit(&self, check: &mut Checker) {
        check.between("altitude", self.altitude, 0.0, limits::SIZE);
        let flies = self.unit == Some(UnitKind::Aircraft);
        check.require("altitude", flies || self.altitude.is_none(), "needs `unit = \"aircraft\"`");
        check.require("hovers", flies || !self.hovers, "needs `unit = \"aircraft\"`");
        check.require("halts_to_fire", self.unit.is_some() || !self.halts_to_fire, "needs a `unit`");
        check.require("halts_to_fire", !self.is_plane() || !self.halts_to_fire, "needs `hovers` on an aircraft");
    }
}

fn check_transit(gate: Option<&GateDef>, warp: &WarpDef, check: &mut Checker) {
    check.positive("gate.radius", gate.and_then(|gate| gate.radius), limits::SIZE);
    check.positive("warp.size", warp.size, limits::SIZE);
    check.between("warp.extra_depth", warp.extra_depth, 0.0, limits::SIZE);
}

impl MountDef {
    fn check(&self, catalog: &Catalog, check: &mut Checker) {
        check_weapon(&self.weapon, catalog, check);
        check.vector("at", self.at, limits::SIZE);
        check.direction("facing", self.facing);
    }
}

impl TurretDef {
    fn check_placed(&self, catalog: &Catalog, check: &mut Checker) {
        match &self.model {
            Some(model) => check.known("model", Named::Model, model, catalog.model(model).is_some()),
            None => check.require("weapon", !self.weapon.is_empty(), "must be given"),
        }
        check.vector("at", self.at, limits::SIZE);
        check.direction("facing", self.facing.unwrap_or(DVec3::X));
        check.each("muzzles", &self.muzzles, |muzzle, check| check.vector("", *muzzle, limits::SIZE));
        check.require("muzzles", self.muzzles.is_empty() || self.model.is_none(), "cannot be given with a `model`");
        check.positive("armour", self.armour, limits::AMOUNT);
        check.positive("radius", self.radius, limits::SIZE);
        self.check_aim(catalog, check);
    }

    fn check_on_part(&self, catalog: &Catalog, check: &mut Checker) {
        let default = Self::default();
        macro_rules! not_here {
            ($($key:ident),+) => {$(
                check.require(stringify!($key), self.$key == default.$key, "is only for a ship's `turrets`");
            )+};
        }
        not_here!(at, facing, model, muzzles, on, armour, radius, mirror);
        self.check_aim(catalog, check);
    }

    fn check_aim(&self, catalog: &Catalog, check: &mut Checker) {
        if !self.weapon.is_empty() {
            check_weapon(&self.weapon, catalog, check);
        }
        if let Some(secondary) = &self.secondary {
            check.known("secondary", Named::Weapon, secondary, catalog.weapon(WeaponId::of(secondary)).is_some());
            check.require("secondary", self.kind == TurretKind::Aimed, "is only for an aimed turret");
        }
        check.direction("up", self.up);
        check.between("turn_rate", self.turn_rate, 0.0, 1e9);
        check.require("rot", self.rot.is_none() || self.turn_rate.is_none(), "cannot be given with `turn_rate`");
        for (key, [low, high], most) in [("yaw", self.yaw.unwrap_or_default(), 360.0), ("pitch", self.pitch, 90.0)] {
            check.each(key, &[low, high], |limit, check| check.between("", *limit, -most, most));
            if low > high {
                check.fault(key, "must give its lesser limit first");
            }
        }
        check.between("inaccuracy", self.inaccuracy, 0.0, 1e6);
        let Priorities { fighters, missiles, hulls, turrets, engines, shield_generators, other_components } =
            self.priorities;
        check.within("priorities", |check| {
            check.amount("fighters", fighters);
            check.amount("missiles", missiles);
            check.amount("hulls", hulls);
            check.amount("turrets", turrets);
            check.amount("engines", engines);
            check.amount("shield_generators", shield_generators);
            check.amount("other_components", other_components);
        });
        check.between("magazine", f64::from(self.magazine), 1.0, 1e6);
        check.duration("launch_wait", self.launch_wait);
        check.share("launch_chance", self.launch_chance);
    }
}

impl ModelDef {
    pub(crate) fn check(&self, catalog: &Catalog, check: &mut Checker) {
        if self.parts.len() > limits::PARTS {
            return check.fault("parts", format_args!("may number at most {}", limits::PARTS));
        }
        let shapes = self.parts.iter().flat_map(|part| &part.shapes);
        if shapes.map(ShapeDef::most_triangles).fold(0, usize::saturating_add) > limits::TRIANGLES {
            return check.fault("parts", format_args!("may have at most {} triangles in all", limits::TRIANGLES));
        }
        for (index, part) in self.parts.iter().enumerate() {
            check.within(format_args!("parts.{index}"), |check| {
                part.check(catalog, check);
                let Some(parent) = &part.parent else { return };
                let found = self.parts.iter().position(|other| other.name == *parent);
                check.known("parent", Named::Part, parent, found.is_some());
                check.require("parent", found.is_none_or(|found| found < index), "must name an earlier part");
            });
        }
    }
}

impl PartDef {
    fn check(&self, catalog: &Catalog, check: &mut Checker) {
        check.vector("at", self.at, limits::SIZE);
        check.vector("rotation", self.rotation, 1e6);
        check.positive("armour", self.armour, limits::AMOUNT);
        check.amount("threshold", self.threshold);
        if let Some(turret) = &self.turret {
            check.within("turret", |check| turret.check_on_part(catalog, check));
        }
        check.each("shapes", &self.shapes, ShapeDef::check);
        check.each("attachments", &self.attachments, |attachment, check| attachment.check(catalog, check));
        for (name, points) in &self.points {
            check.each(&format!("points.{name}"), points, |point, check| check.vector("", *point, limits::SIZE));
        }
        for (name, track) in &self.tracks {
            check.within(format_args!("tracks.{name}"), |check| track.check(check));
        }
    }
}

impl AttachmentDef {
    fn check(&self, catalog: &Catalog, check: &mut Checker) {
        check.vector("at", self.at, limits::SIZE);
        check.direction("facing", self.facing);
        check.direction("up", self.up);
        check.between("size", self.size, 0.0, limits::SIZE);
        if self.weapon.is_some() || self.kind == AttachmentKind::Rack {
            check_weapon(self.weapon.as_deref().unwrap_or_default(), catalog, check);
            let fires = matches!(self.kind, AttachmentKind::Muzzle | AttachmentKind::Rack);
            check.require("weapon", fires, "is only for a muzzle or a rack");
        }
        match (&self.model, self.kind == AttachmentKind::Model) {
            (Some(model), true) => check.known("model", Named::Model, model, catalog.model(model).is_some()),
            (Some(_), false) => check.fault("model", "needs `kind = \"model\"`"),
            (None, true) => check.fault("model", "must be given"),
            (None, false) => {}
        }
    }
}
