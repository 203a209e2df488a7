//! Makes each ship type's meshes once, when the first of its ships comes near.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::{ShipFrame, ShipType, ShipTypeId};
use enfilade_content::Content;

use super::cut::{Cut, CutMaterial};
use super::gltf::GltfFiles;
use super::paints::Paints;
use super::{Piece, meshes};
use crate::battle::Serial;
use crate::frame::BattleFrame;
use crate::view::{Gallery, Readiness, Stage};

/// What has been made for this battle's ships.
#[derive(Resource, Default)]
pub(crate) struct Models {
    serial: Option<Serial>,
    types: HashMap<ShipTypeId, Vec<Pattern>>,
    /// By the address of a glTF surface's triangles, which the copies of a mounted model share. They are held, so that
    /// no others get that address.
    from_files: HashMap<usize, (Arc<enfilade::Mesh>, Handle<Mesh>)>,
    paints: Paints,
}

/// A [`Piece`] before its ship's side is known.
struct Pattern {
    part: Option<u16>,
    mesh: Handle<Mesh>,
    paint: Paint,
}

enum Paint {
    Named(String),
    Own(Handle<StandardMaterial>),
}

#[derive(SystemParam)]
pub(crate) struct Workshop<'w, 's> {
    models: ResMut<'w, Models>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    cut_materials: ResMut<'w, Assets<CutMaterial>>,
    gallery: Gallery<'w>,
    files: GltfFiles<'w, 's>,
    stage: Res<'w, Stage>,
    readiness: Res<'w, Readiness>,
}

impl Workshop<'_, '_> {
    /// Forgets the last battle's types, whose keys may mean something else now.
    pub(super) fn turn_to(&mut self, frame: &BattleFrame) {
        if self.models.serial != frame.serial {
            self.models.serial = frame.serial;
            self.models.types.clear();
            self.models.from_files.clear();
            self.models.paints.clear();
            self.files.forget();
            self.readiness.hold();
        }
    }

    /// The pieces of a ship's hull, or `None` while its files are loading.
    pub(super) fn pieces(&mut self, ship: &ShipFrame, frame: &BattleFrame) -> Option<Vec<(Handle<Mesh>, Piece)>> {
        let kind = &frame.catalog()[ship.kind];
        if !self.models.types.contains_key(&ship.kind) {
            self.readiness.hold();
            let patterns = self.patterns(kind, frame.content())?;
            self.models.types.insert(ship.kind, patterns);
        }
        let Models { types, paints, .. } = &mut *self.models;
        let piece = |pattern: &Pattern| {
            let paint = match &pattern.paint {
                Paint::Own(paint) => paint.clone(),
                Paint::Named(name) => {
                    paints.named(name, ship.side, &self.stage.styles, &mut self.materials, &mut self.gallery)
                }
            };
            let radius = pattern.part.map_or(kind.radius, |part| kind.parts[usize::from(part)].geometry.radius) as f32;
            (pattern.mesh.clone(), Piece { radius, part: pattern.part, paint })
        };
        Some(types[&ship.kind].iter().map(piece).collect())
    }

    /// A paint as a cloak shows it, or `None` for a solid ship.
    pub(super) fn faded(&mut self, paint: &Handle<StandardMaterial>, opacity: f32) -> Option<Handle<StandardMaterial>> {
        (opacity < 1.0).then(|| self.models.paints.faded(paint, opacity, &mut self.materials)).flatten()
    }

    /// A paint without its glow.
    pub(super) fn dark(&mut self, paint: &Handle<StandardMaterial>) -> Option<Handle<StandardMaterial>> {
        self.models.paints.dark(paint, &mut self.materials)
    }

    /// A paint that a portal cuts.
    pub(super) fn cut(&mut self, paint: &Handle<StandardMaterial>, cut: &Cut) -> Option<Handle<CutMaterial>> {
        self.models.paints.cut(paint, cut, &self.materials, &mut self.cut_materials)
    }

    fn patterns(&mut self, kind: &ShipType, content: Option<&Content>) -> Option<Vec<Pattern>> {
        let source = |material: &str| content?.gltf_mesh(material);
        let surfaces = kind.parts.iter().zip(0..).flat_map(|(part, index)| {
            part.geometry.surfaces.iter().filter_map(move |surface| Some((index, surface, source(&surface.material)?)))
        });
        // Every file is asked for before any is waited for.
        if surfaces
            .clone()
            .filter(|(_, _, source)| content.is_some_and(|content| self.files.is_loading(content, &source.file)))
            .count()
            > 0
        {
            return None;
        }
        let mut patterns = Vec::new();
        for (part, surface, source) in surfaces {
            let own = self.files.material(source);
            let material = own.as_ref().and_then(|own| self.materials.get(own));
            let hit = &surface.mesh;
            let make = || (hit.clone(), self.meshes.add(meshes::of_file(hit, source.shading(), material)));
            let mesh = self.models.from_files.entry(Arc::as_ptr(hit).addr()).or_insert_with(make).1.clone();
            let paint = own.map_or_else(|| Paint::Named(surface.material.clone()), Paint::Own);
            patterns.push(Pattern { part: Some(part), mesh, paint });
        }
        for hull in enfilade_looks::hull_meshes(kind).into_iter().filter(|hull| source(&hull.material).is_none()) {
            let (part, paint) = (hull.part, Paint::Named(hull.material.clone()));
            patterns.push(Pattern { part, mesh: self.meshes.add(meshes::of_shapes(hull)), paint });
        }
        Some(patterns)
    }
}
