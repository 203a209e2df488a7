//! The parts of a ship type, and the models that they come from.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use super::def::{AttachmentKind, ModelDef, PartClass};
use super::geometry::Geometry;
use super::tracks::TrackDef;
use crate::base::{Pose, WeaponId};

/// One rigid piece of a ship type.
#[derive(Clone, Debug)]
pub struct Part {
    /// As its [`PartDef`](crate::PartDef) says. Copies of a mounted model share their names.
    pub name: String,
    /// The part that carries it.
    pub parent: Option<u16>,
    /// Its pose at rest, in the ship's frame.
    pub rest: Pose,
    /// What it is to its ship.
    pub class: PartClass,
    /// The part that holds the armour of its assembly, which may be itself.
    pub assembly: u16,
    /// Above 0 for a component.
    pub armour: f64,
    /// Turrets, missiles and pilots may pick it, if it is a component.
    pub targetable: bool,
    /// It is the wreck of its assembly, hidden until that is lost.
    pub damaged: bool,
    /// It can leave its `rest`, by a track or a turret, its own or an ancestor's.
    pub moves: bool,
    /// What is hit and drawn.
    pub geometry: Arc<Geometry>,
    /// What it carries, mounted models aside.
    pub attachments: Vec<Attachment>,
    /// Named lists of points, in its own frame.
    pub points: BTreeMap<String, Vec<DVec3>>,
    /// Its pose at rest, in its parent's frame.
    pub(crate) local: Pose,
    pub(crate) threshold: f64,
    pub(crate) tracks: Vec<(String, TrackDef)>,
    pub(crate) joint: Option<Joint>,
    /// It carries a gun that the trigger fires, which its tracks can fire too.
    pub(crate) has_fixed_guns: bool,
    /// The point that is aimed at to hit it, in the ship's frame, if that keeps still.
    pub(crate) aim_point: Option<DVec3>,
    /// The radius within which a shot at that point is all but sure to hit it.
    pub(crate) core: f64,
}

/// A point of a part that carries something.
#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    /// What it is.
    pub kind: AttachmentKind,
    /// In its part's frame.
    pub pose: Pose,
    /// The radius of a glow or a light, in metres.
    pub size: f64,
    pub(crate) weapon: Option<WeaponId>,
}

/// How a part follows a turret's angles. The axes are in the part's own frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub turret: u16,
    pub yaw_axis: Option<DVec3>,
    pub pitch_axis: Option<DVec3>,
}

impl Part {
    /// Its attachments, points, keyframes and names, roughly counted: what each copy of a mounted model holds anew.
    pub fn bulk(&self) -> usize {
        let name = |name: &str| 1 + name.len() / 32;
        let points = self.points.iter().map(|(key, points)| name(key) + points.len());
        let tracks = self.tracks.iter().map(|(key, it)| name(key) + it.keys.len() + it.fire.len() + it.eject.len());
        name(&self.name) + self.attachments.len() + points.chain(tracks).sum::<usize>()
    }

    pub(crate) fn track_named(&self, name: &str) -> Option<u16> {
        self.tracks.iter().position(|(own, _)| own == name).map(|index| index as u16)
    }

    pub(crate) fn attachments_of(&self, kind: AttachmentKind) -> impl Iterator<Item = &Attachment> {
        self.attachments.iter().filter(move |attachment| attachment.kind == kind)
    }
}

/// A checked model, with its triangles worked out once for every ship that mounts it.
#[derive(Debug)]
pub(crate) struct Model {
    pub def: ModelDef,
    pub geometry: Vec<Arc<Geometry>>,
}

impl Model {
    pub fn new(def: ModelDef) -> Self {
        Self { geometry: def.parts.iter().map(|part| Arc::new(Geometry::new(&part.shapes))).collect(), def }
    }
}

/// Mirrors a vector left to right.
pub(crate) const MIRROR: DVec3 = DVec3::new(-1.0, 1.0, 1.0);
