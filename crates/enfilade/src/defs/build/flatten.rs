//! Flattens a ship's model, the models mounted on it and its turrets into one list of parts.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use crate::base::math::FORWARD;
use crate::base::{Checker, Named, Pose, WeaponId, limits, math};
use crate::defs::catalog::Catalog;
use crate::defs::models::{
    Attachment, AttachmentDef, AttachmentKind, Geometry, MIRROR, Model, ModelDef, Part, PartClass, PartDef, ShapeDef,
};
use crate::defs::turrets::{TurretDef, TurretKind};

/// What fitting needs to know of a part, and the finished type does not.
pub(crate) struct Draft {
    pub turret: Option<TurretDef>,
    pub slot: Option<u8>,
    /// The parts of each model that is mounted on it.
    pub mounted: Vec<Range<usize>>,
    /// The key that a warning about it points to.
    pub path: String,
}

#[derive(Default)]
pub(crate) struct Flattened {
    pub parts: Vec<Part>,
    pub drafts: Vec<Draft>,
    triangles: usize,
    bulk: usize,
}

/// Mounting a model copies its parts' attachments, points and keyframes, so their sum needs a bound as the parts' does.
const MOST_BULK: usize = 64 * limits::PARTS;

/// Where a model stands.
struct Site<'a> {
    parent: Option<u16>,
    pose: Pose,
    path: &'a str,
}

impl Flattened {
    pub fn is_over_limit(&self) -> bool {
        self.parts.len() > limits::PARTS || self.triangles > limits::TRIANGLES || self.bulk > MOST_BULK
    }

    pub fn find(&self, name: &str) -> Option<u16> {
        self.parts.iter().position(|part| part.name == name).map(|index| index as u16)
    }

    /// Turns a pose in the ship's frame into one in the frame of the part that `on` names.
    pub fn place(&self, on: Option<&str>, pose: Pose, check: &mut Checker) -> (Option<u16>, Pose) {
        let Some(name) = on else { return (None, pose) };
        let part = self.find(name);
        check.known("on", Named::Part, name, part.is_some());
        (part, part.map_or(pose, |part| self.parts[usize::from(part)].rest.inverse().then(&pose)))
    }

    pub fn add_hull(&mut self, model: &Model, catalog: &Catalog) -> Range<usize> {
        let own = self.add(model, &Site { parent: None, pose: Pose::IDENTITY, path: "model" }, catalog);
        for index in own.clone() {
            self.drafts[index].path = format!("model.parts.{index}");
        }
        own
    }

    /// Adds one of a ship's `turrets` as a mounted model.
    pub fn add_turret(
        &mut self,
        turret: &TurretDef,
        path: &str,
        catalog: &Catalog,
        check: &mut Checker,
    ) -> Range<usize> {
        if self.is_over_limit() {
            return self.parts.len()..self.parts.len();
        }
        let up = turret.up.normalize();
        let nose = [turret.facing.unwrap_or(FORWARD), DVec3::Y, FORWARD].iter().find_map(|way| math::across(*way, up));
        let pose = Pose { position: turret.at, rotation: math::facing(nose.unwrap_or(FORWARD), up) };
        let (parent, pose) = self.place(turret.on.as_deref(), pose, check);
        let site = Site { parent, pose, path };
        let mut model = match turret.model.as_ref().and_then(|key| catalog.compiled_model(key)) {
            Some(model) => Model { def: model.def.clone(), geometry: model.geometry.clone() },
            None => Model::new(bare_turret(turret, path)),
        };
        let parts = &mut model.def.parts;
        let base = parts.iter().position(|part| part.slot == Some(0) || part.turret.is_some()).unwrap_or(0);
        parts.iter_mut().for_each(|part| part.link = 1);
        if let Some(base) = parts.get_mut(base) {
            let up = math::turn_from_degrees(base.rotation).conjugate() * DVec3::Y;
            base.turret = Some(TurretDef { up, ..turret.clone() });
            base.armour = turret.armour.or(base.armour);
        }
        self.add(&model, &site, catalog)
    }

    fn add(&mut self, model: &Model, site: &Site, catalog: &Catalog) -> Range<usize> {
        let first = self.parts.len();
        if self.is_over_limit() {
            return first..first;
        }
        let defs = &model.def.parts;
        for (def, geometry) in defs.iter().zip(&model.geometry) {
            let own_parent = def.parent.as_ref().and_then(|name| defs.iter().position(|other| other.name == *name));
            self.push(def, geometry, own_parent.map(|parent| (first + parent) as u16), site);
        }
        self.join_assemblies(first, defs);
        for (index, def) in defs.iter().enumerate() {
            for (attachment, pose) in attachment_poses(def) {
                let Some(inner) = attachment.model.as_ref().and_then(|key| catalog.compiled_model(key)) else {
                    continue;
                };
                let mounted = self.add(inner, &Site { parent: Some((first + index) as u16), pose, ..*site }, catalog);
                self.drafts[first + index].mounted.push(mounted);
            }
        }
        first..first + defs.len()
    }

    fn push(&mut self, def: &PartDef, geometry: &Arc<Geometry>, own_parent: Option<u16>, site: &Site) {
        let pose = Pose { position: def.at, rotation: math::turn_from_degrees(def.rotation) };
        let (parent, local) =
            if own_parent.is_some() { (own_parent, pose) } else { (site.parent, site.pose.then(&pose)) };
        let attachment = |(def, pose): (&AttachmentDef, Pose)| {
            let weapon = def.weapon.as_deref().map(WeaponId::of);
            (def.kind != AttachmentKind::Model).then_some(Attachment { kind: def.kind, pose, size: def.size, weapon })
        };
        self.parts.push(Part {
            name: def.name.clone(),
            parent,
            rest: parent.map_or(local, |parent| self.parts[usize::from(parent)].rest.then(&local)),
            class: if def.turret.is_some() { PartClass::Turret } else { def.class },
            assembly: self.parts.len() as u16,
            armour: def.armour.filter(|_| !def.damaged).unwrap_or(0.0),
            damaged: def.damaged,
            moves: false,
            geometry: geometry.clone(),
            attachments: attachment_poses(def).filter_map(attachment).collect(),
            points: def.points.clone(),
            local,
            threshold: def.threshold,
            targetable: def.targetable,
            tracks: def.tracks.clone().into_iter().collect(),
            joint: None,
            has_fixed_guns: false,
            aim_point: None,
            core: 0.0,
        });
        self.triangles += geometry.triangle_count();
        self.bulk += def.attachments.len() + self.parts.last().map_or(0, Part::bulk);
        let slot = def.slot.or(def.turret.as_ref().map(|_| 0));
        self.drafts.push(Draft { turret: def.turret.clone(), slot, mounted: Vec::new(), path: site.path.to_owned() });
    }

    /// Joins the parts that share a link, and gives a turret its unlinked children: a model rarely says the obvious.
    fn join_assemblies(&mut self, first: usize, defs: &[PartDef]) {
        let parts = &mut self.parts[first..];
        let mut heads: Vec<usize> = Vec::with_capacity(defs.len());
        let mut is_turret = vec![false; defs.len()];
        for (index, def) in defs.iter().enumerate() {
            let linked = defs.iter().position(|other| def.link != 0 && other.link == def.link);
            let is_loose = def.armour.is_none() && parts[index].class != PartClass::Turret;
            let parent = def.parent.as_ref().and(parts[index].parent).map(|parent| heads[usize::from(parent) - first]);
            let head = linked.or(parent.filter(|&head| is_loose && is_turret[head])).unwrap_or(index);
            is_turret[head] |= parts[index].class == PartClass::Turret;
            heads.push(head);
        }
        for index in 0..defs.len() {
            let armoured = (0..defs.len()).find(|&other| heads[other] == heads[index] && parts[other].armour > 0.0);
            let holder = armoured.unwrap_or(heads[index]);
            parts[index].assembly = (first + holder) as u16;
            if holder != index {
                parts[index].armour = 0.0;
            }
        }
    }
}

fn attachment_poses(part: &PartDef) -> impl Iterator<Item = (&AttachmentDef, Pose)> {
    part.attachments.iter().flat_map(|def| {
        let pose =
            move |flip| Pose { position: def.at * flip, rotation: math::facing(def.facing * flip, def.up * flip) };
        [DVec3::ONE, MIRROR].into_iter().take(1 + usize::from(def.mirror)).map(move |flip| (def, pose(flip)))
    })
}

/// The model of a turret that names none.
fn bare_turret(turret: &TurretDef, name: &str) -> ModelDef {
    let muzzles = if turret.muzzles.is_empty() { &[DVec3::ZERO][..] } else { &turret.muzzles };
    let attachments = muzzles.iter().map(|&at| AttachmentDef { at, ..AttachmentDef::default() }).collect();
    let shapes = turret.armour.map(|_| ShapeDef::ellipsoid([turret.radius * 2.0; 3])).into_iter().collect();
    let base = PartDef { name: name.to_owned(), shapes, ..PartDef::default() };
    let parts = if turret.kind == TurretKind::Missile {
        vec![base, PartDef { parent: Some(name.to_owned()), slot: Some(1), attachments, ..PartDef::default() }]
    } else {
        vec![PartDef { attachments, ..base }]
    };
    ModelDef { parts }
}
