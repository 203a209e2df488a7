//! Makes each ship type's meshes once, when the first of its ships comes near.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use enfilade::{ShipFrame, ShipType, ShipTypeId};
use enfilade_content::Content;
use enfilade_looks::HullMesh;

use super::Piece;
use super::cut::{Cut, CutMaterial};
use super::gltf::GltfFiles;
use super::paints::Paints;
use crate::battle::Serial;
use crate::draw::{Gallery, Stage};
use crate::{BattleFrame, Readiness};

/// What has been made for this battle's ships.
#[derive(Resource, Default)]
pub(crate) struct Models {
    serial: Option<Serial>,
    types: HashMap<ShipTypeId, Vec<Pattern>>,
    paints: Paints,
}

/// A [`Piece`] before its ship's side is known.
struct Pattern {
    part: Option<u16>,
    offset: Transform,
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
            (pattern.mesh.clone(), Piece { radius, part: pattern.part, offset: pattern.offset, paint })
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
        let (mut patterns, mut from_files) = (Vec::new(), HashSet::new());
        let surfaces = kind.parts.iter().zip(0..).flat_map(|(part, index)| {
            let source = move |surface: &'_ enfilade::Surface| content?.gltf_mesh(&surface.material);
            part.geometry.surfaces.iter().filter_map(move |surface| Some((index, &surface.material, source(surface)?)))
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
        for (part, name, source) in surfaces {
            let Some((mesh, material)) = self.files.primitive(source, &mut self.meshes, &self.materials) else {
                continue;
            };
            let paint = Paint::Own(self.models.paints.own(name, material, &mut self.materials));
            let offset = Transform::from_matrix(source.transform.as_mat4());
            patterns.push(Pattern { part: Some(part), offset, mesh, paint });
            from_files.insert(name);
        }
        for hull in enfilade_looks::hull_meshes(kind).into_iter().filter(|hull| !from_files.contains(&hull.material)) {
            let (part, paint) = (hull.part, Paint::Named(hull.material.clone()));
            patterns.push(Pattern { part, offset: Transform::IDENTITY, mesh: self.meshes.add(mesh_of(hull)), paint });
        }
        Some(patterns)
    }
}

fn mesh_of(hull: HullMesh) -> Mesh {
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, hull.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, hull.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, hull.uvs)
        .with_inserted_indices(Indices::U32(hull.indices));
    // Without tangents the plating is only flat.
    mesh.generate_tangents().ok();
    mesh
}
