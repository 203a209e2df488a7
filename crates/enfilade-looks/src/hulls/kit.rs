//! What effects need to know of a ship type, worked out when it is first seen.

use std::sync::OnceLock;

use enfilade::{AttachmentKind, Pose, ShipType, ShipTypeId};
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{Fitting, HullMesh, hull_meshes, stand_ins};
use crate::random::Random;

#[derive(Debug)]
pub(crate) struct Kit {
    pub engines: Vec<Fitting>,
    pub lamps: Vec<Fitting>,
    pub projectors: Vec<Fitting>,
    /// Where a collapse's fireballs go off.
    pub cuts: Vec<Fitting>,
    /// The ends of a burning core's rays, in pairs.
    pub core: Vec<Fitting>,
    /// Points on its skin, in its frame, where fires can break out.
    pub landmarks: Vec<DVec3>,
    hull: OnceLock<Vec<HullMesh>>,
}

#[derive(Debug, Default)]
pub(crate) struct Kits(FxHashMap<ShipTypeId, Kit>);

impl Kits {
    pub fn of(&mut self, kind: &ShipType) -> &Kit {
        self.0.entry(kind.id).or_insert_with(|| Kit::new(kind))
    }
}

impl Kit {
    fn new(kind: &ShipType) -> Self {
        let fittings = |wanted| {
            kind.parts.iter().zip(0..).flat_map(move |(part, index)| {
                part.attachments.iter().filter(move |it| it.kind == wanted).map(move |it| Fitting {
                    part: Some(index),
                    pose: it.pose,
                    rest: part.rest.to_outer(it.pose.position),
                    size: it.size as f32,
                })
            })
        };
        let mut engines: Vec<_> = fittings(AttachmentKind::Engine).filter(|engine| engine.size > 0.0).collect();
        if engines.is_empty() {
            engines.extend(stand_ins::engine(kind));
        }
        Self {
            engines,
            lamps: fittings(AttachmentKind::Light).collect(),
            projectors: fittings(AttachmentKind::Projector).collect(),
            cuts: points(kind, "cut"),
            core: points(kind, "core"),
            landmarks: landmarks(kind),
            hull: OnceLock::new(),
        }
    }

    pub fn hull(&self, kind: &ShipType) -> &[HullMesh] {
        self.hull.get_or_init(|| hull_meshes(kind))
    }
}

/// Every part's points of one name.
fn points(kind: &ShipType, name: &str) -> Vec<Fitting> {
    let listed = kind.parts.iter().zip(0..).flat_map(|(part, index)| {
        let fitting =
            move |&at| Fitting { part: Some(index), pose: Pose::at(at), rest: part.rest.to_outer(at), size: 0.0 };
        part.points.get(name).into_iter().flatten().map(fitting)
    });
    listed.collect()
}

/// Points spread evenly over a hull's area.
fn landmarks(kind: &ShipType) -> Vec<DVec3> {
    const COUNT: f64 = 128.0;
    let triangles = || {
        kind.parts.iter().filter(|part| !part.damaged).flat_map(|part| {
            part.geometry.surfaces.iter().flat_map(move |surface| {
                let place = move |corner: u32| part.rest.to_outer(surface.mesh.vertices[corner as usize].as_dvec3());
                surface.mesh.triangles.iter().map(move |triangle| triangle.map(place))
            })
        })
    };
    let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).length();
    let total: f64 = triangles().map(area).sum();
    let (mut random, mut points) = (Random::default(), Vec::new());
    for [a, b, c] in triangles() {
        for _ in 0..random.about((COUNT * area([a, b, c]) / total) as f32) {
            points.push(a.lerp(b.lerp(c, random.share().into()), random.share().sqrt().into()));
        }
    }
    points
}
