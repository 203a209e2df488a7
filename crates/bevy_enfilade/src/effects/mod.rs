//! Draws everything that glows, in one pass of seven draw calls, however much of it there is.
//!
//! Nothing here is an entity. Each list of the scene is copied once, straight into its own vertex buffer.

mod pass;
mod pipeline;

use bevy::asset::embedded_asset;
use bevy::core_pipeline::core_3d::main_transparent_pass_3d;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy::render::extract_component::ExtractComponentPlugin;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_resource::{SpecializedRenderPipelines, TextureFormat};
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems};
use bytemuck::{Pod, Zeroable};

use crate::view::{Gallery, Watching};

/// A soft dot whose size is set on the screen.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Point {
    /// Relative to the camera with a last figure of 1, or with 0 a direction.
    pub position: [f32; 4],
    /// Linear, at its middle.
    pub colour: Vec3,
    /// In pixels of a screen 1,080 high.
    pub radius: f32,
}

/// A planet, infinitely far away.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Globe {
    pub toward: Vec3,
    /// The sine of the angle from its middle to its edge.
    pub radius: f32,
    pub toward_sun: Vec3,
    pub colour: Vec3,
}

/// What is too far away to have a mesh.
#[derive(Resource, Default)]
pub(crate) struct Distance {
    pub stars: Vec<Point>,
    pub planet: Option<Globe>,
    /// Ships that have no hull.
    pub specks: Vec<Point>,
}

#[derive(Resource, Clone, ExtractResource)]
#[extract_app(RenderApp)]
struct Atlas {
    sprites: Handle<Image>,
    tunnel: Handle<Image>,
}

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "effects.wesl");
    embedded_asset!(app, "planet.wesl");
    app.add_plugins(ExtractComponentPlugin::<Watching>::default());
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    app.add_plugins(ExtractResourcePlugin::<Atlas>::default()).add_systems(Startup, paint_atlas);
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<pass::Buffers>()
        .init_gpu_resource::<SpecializedRenderPipelines<pipeline::EffectsPipeline>>()
        .add_systems(RenderStartup, pipeline::create)
        .add_systems(ExtractSchedule, pass::upload)
        .add_systems(Render, pass::prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core3d, pass::draw.after(main_transparent_pass_3d).in_set(Core3dSystems::MainPass));
}

fn paint_atlas(mut commands: Commands, mut gallery: Gallery) {
    let sprites = gallery.add(enfilade_looks::atlas(), TextureFormat::Rgba8UnormSrgb, ImageAddressMode::ClampToEdge);
    let tunnel = gallery.add(enfilade_looks::tunnel_texture(), TextureFormat::Rgba8UnormSrgb, ImageAddressMode::Repeat);
    commands.insert_resource(Atlas { sprites, tunnel });
}
