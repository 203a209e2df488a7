//! Draws the ground of a battle that has any.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageAddressMode;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use enfilade::{Catalog, Pose};
use enfilade_looks::LandMesh;

use crate::battle::Serial;
use crate::frame::BattleFrame;
use crate::origin::{Origin, WorldPose};
use crate::view::{Backdrop, Gallery};

/// The entity that draws a battle's terrain, or the plain that its surface units stand on. Give it a material of your
/// own, or hide it, if your game draws its own ground.
#[derive(Component, Debug)]
#[require(WorldPose = WorldPose(Pose::IDENTITY))]
pub struct Land {
    serial: Option<Serial>,
    catalog: Arc<Catalog>,
    soil: [Color; 3],
}

pub(super) fn lay(
    mut commands: Commands,
    (frame, origin, backdrop): (Res<BattleFrame>, Res<Origin>, Option<Res<Backdrop>>),
    laid: Option<Single<(Entity, &mut Land)>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut gallery: Gallery,
    mut paint: Local<Option<Handle<StandardMaterial>>>,
) {
    let (catalog, soil) = (frame.catalog(), backdrop.map_or(Backdrop::default().soil, |backdrop| backdrop.soil));
    // A plain stays when its last unit has gone.
    let stays = laid.as_ref().is_some_and(|laid| laid.1.serial == frame.serial && laid.1.catalog.terrain().is_none());
    let is_wanted = stays || enfilade_looks::has_land(&frame, catalog);
    if let Some((entity, mut land)) = laid.map(Single::into_inner) {
        let [was, is] = [&land.catalog, catalog].map(|catalog| catalog.terrain().map(|terrain| &terrain.def));
        if is_wanted && land.soil == soil && (Arc::ptr_eq(&land.catalog, catalog) || was == is) {
            (land.serial, land.catalog) = (frame.serial, catalog.clone());
            return;
        }
        commands.entity(entity).despawn();
    }
    if !is_wanted {
        return;
    }
    let paint = paint.get_or_insert_with(|| {
        let grain = gallery.add(enfilade_looks::soil(), TextureFormat::Rgba8UnormSrgb, ImageAddressMode::Repeat);
        materials.add(StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..grain.into() })
    });
    let land = LandMesh::new(catalog.terrain(), soil.map(|colour| colour.to_linear().to_vec3()));
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, land.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, land.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, land.uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, land.colours)
        .with_inserted_indices(Indices::U32(land.indices));
    let land = Land { serial: frame.serial, catalog: catalog.clone(), soil };
    commands.spawn((land, Mesh3d(meshes.add(mesh)), MeshMaterial3d(paint.clone()), origin.transform(Pose::IDENTITY)));
}
