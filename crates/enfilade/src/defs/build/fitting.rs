//! Walks a ship's parts and fits their guns, racks and turrets.

use std::ops::Range;

use glam::DVec3;

use super::flatten::Flattened;
use crate::base::math::FORWARD;
use crate::base::{Checker, Pose, WeaponId, math};
use crate::defs::catalog::Catalog;
use crate::defs::models::{AttachmentKind, Joint, PartClass, lineage};
use crate::defs::ships::{Mount, Station};
use crate::defs::turrets::{Turret, TurretDef, TurretKind};

pub(crate) struct Fitter<'a> {
    pub catalog: &'a Catalog,
    pub model: Flattened,
    pub mounts: Vec<Mount>,
    pub turrets: Vec<Turret>,
    pub warnings: Checker,
}

/// A muzzle before it has a weapon for certain.
struct Muzzle {
    part: usize,
    pose: Pose,
    weapon: Option<WeaponId>,
}

impl Fitter<'_> {
    /// Fits the parts of one model, in order, each followed by the models mounted on it.
    pub fn fit_model(&mut self, model: Range<usize>) {
        for index in model.clone() {
            if self.model.parts[index].damaged {
                continue;
            }
            let parts = &self.model.parts;
            let assembly: Vec<_> = model
                .clone()
                .filter(|&other| parts[other].assembly == parts[index].assembly && !parts[other].damaged)
                .collect();
            if !assembly.iter().any(|&other| parts[other].class == PartClass::Turret) {
                self.fit_plain_part(index);
            } else if assembly.iter().find(|&&other| self.model.drafts[other].turret.is_some()) == Some(&index) {
                self.fit_turret(index, &assembly);
            }
        }
    }

    pub fn mount(&mut self, weapon: WeaponId, part: Option<u16>, pose: Pose, station: Station) {
        let rest = part.map_or(pose, |part| self.model.parts[usize::from(part)].rest.then(&pose));
        self.mounts.push(Mount { weapon, part, pose, rest, station, group: None, leads: true });
    }

    fn fit_plain_part(&mut self, index: usize) {
        for (kind, station) in [(AttachmentKind::Muzzle, Station::Fixed), (AttachmentKind::Rack, Station::Rack)] {
            for muzzle in self.muzzles(&[index], kind) {
                self.fit_muzzle(&muzzle, None, station);
            }
        }
        for mounted in self.model.drafts[index].mounted.clone() {
            self.fit_model(mounted);
        }
    }

    fn muzzles(&self, parts: &[usize], kind: AttachmentKind) -> Vec<Muzzle> {
        let of_part = |&part: &usize| {
            let attachments = self.model.parts[part].attachments_of(kind);
            attachments.map(move |muzzle| Muzzle { part, pose: muzzle.pose, weapon: muzzle.weapon })
        };
        parts.iter().flat_map(of_part).collect()
    }

    fn fit_muzzle(&mut self, muzzle: &Muzzle, turret_weapon: Option<WeaponId>, station: Station) {
        let weapon = muzzle.weapon.or(turret_weapon).or_else(|| {
            let fallback = self.catalog.weapons().next();
            let outcome = fallback.map_or("nothing".to_owned(), |weapon| format!("the {}", weapon.name()));
            self.warn(muzzle.part, &format!("has a muzzle that names no weapon, so it fires {outcome}"));
            fallback.map(|weapon| weapon.id)
        });
        if let Some(weapon) = weapon {
            self.mount(weapon, Some(muzzle.part as u16), muzzle.pose, station);
        }
    }

    fn warn(&mut self, part: usize, problem: &str) {
        let name = &self.model.parts[part].name;
        self.warnings.fault(&self.model.drafts[part].path, format_args!("(part \"{name}\") {problem}"));
    }

    fn fit_turret(&mut self, head: usize, assembly: &[usize]) {
        let Some(def) = self.model.drafts[head].turret.clone() else { return };
        let in_slot = |slot| assembly.iter().copied().find(|&part| self.model.drafts[part].slot == Some(slot));
        let slots: [Option<usize>; 5] = std::array::from_fn(|slot| in_slot(slot as u8));
        let Some(base) = slots[0] else {
            return self.warn(head, "is a turret with no base (slot 0), so it has no gun");
        };
        let mut muzzles = self.muzzles(assembly, AttachmentKind::Muzzle);
        if def.kind == TurretKind::Missile {
            let Some(launcher) = slots[1] else {
                return self.warn(head, "is a missile turret with no launcher (slot 1), so it has no gun");
            };
            if muzzles.is_empty() {
                muzzles.push(Muzzle { part: launcher, pose: Pose::IDENTITY, weapon: None });
            }
        }
        if def.kind != TurretKind::Aimed {
            muzzles.drain(..muzzles.len().saturating_sub(1));
        }
        let Some(last) = muzzles.last() else { return self.warn(head, "is a turret with no muzzle, so it has no gun") };
        let up = (self.model.parts[head].rest.rotation * def.up).normalize();
        let barrel = self.model.parts[last.part].rest.then(&last.pose).forward();

        let index = self.turrets.len() as u16;
        let station = match def.kind {
            TurretKind::Aimed => Station::Aimed(index),
            TurretKind::Spinning => Station::Spinning(index),
            TurretKind::Missile => Station::Launcher(index),
        };
        let first = self.mounts.len();
        let weapon = (!def.weapon.is_empty()).then(|| WeaponId::of(&def.weapon));
        muzzles.iter().for_each(|muzzle| self.fit_muzzle(muzzle, weapon, station));
        if self.mounts.len() == first {
            return;
        }
        if let Some(secondary) = def.secondary.as_deref().map(WeaponId::of) {
            for primary in first..self.mounts.len() {
                self.mounts.push(Mount { weapon: secondary, ..self.mounts[primary].clone() });
            }
        }
        // Yaw 0 is where the muzzles rest, which is what lets a tail turret aim backward.
        let zero = [barrel, FORWARD, DVec3::Y].iter().find_map(|way| math::across(*way, up)).unwrap_or(FORWARD);
        let rest = Pose { position: self.model.parts[base].rest.position, rotation: math::facing(zero, up) };
        if def.kind != TurretKind::Spinning {
            self.join(index, &def, &rest, &slots, assembly);
        }
        let mounts = first..self.mounts.len();
        let middle = self.mounts[mounts.clone()].iter().map(|mount| mount.rest.position).sum::<DVec3>();
        let rest_pitch = libm::asin(barrel.dot(up).clamp(-1.0, 1.0));
        self.turrets.push(Turret {
            level_offset: math::turn_about(DVec3::X, -rest_pitch) * rest.to_inner(middle / mounts.len() as f64),
            rest_pitch,
            turn_rate: def.radians_a_second(),
            slots: slots.map(|part| part.map(|part| part as u16)),
            parts: assembly.iter().map(|&part| part as u16).collect(),
            base: base as u16,
            def,
            mounts,
            rest,
        });
    }

    /// Hangs the assembly from its base, and gives the parts that turn their axes.
    fn join(&mut self, turret: u16, def: &TurretDef, rest: &Pose, slots: &[Option<usize>; 5], assembly: &[usize]) {
        let Some(base) = slots[0] else { return };
        for &part in assembly {
            if self.model.drafts[part].slot.is_some() && !self.descends(part, base) && !self.descends(base, part) {
                let local = self.model.parts[base].rest.inverse().then(&self.model.parts[part].rest);
                (self.model.parts[part].parent, self.model.parts[part].local) = (Some(base as u16), local);
            }
        }
        let cradle = slots[1].unwrap_or(base);
        let pitching = [Some(cradle), slots[2].filter(|&second| !self.descends(second, cradle))];
        for &part in assembly {
            let axis = |axis: DVec3| self.model.parts[part].rest.rotation.conjugate() * (rest.rotation * axis);
            let yaw_axis = (part == base).then(|| axis(DVec3::Y));
            let pitch_axis = (def.kind == TurretKind::Aimed && pitching.contains(&Some(part))).then(|| axis(DVec3::X));
            if yaw_axis.is_some() || pitch_axis.is_some() {
                self.model.parts[part].joint = Some(Joint { turret, yaw_axis, pitch_axis });
            }
        }
    }

    fn descends(&self, part: usize, ancestor: usize) -> bool {
        lineage(&self.model.parts, part).any(|step| step == ancestor)
    }
}
