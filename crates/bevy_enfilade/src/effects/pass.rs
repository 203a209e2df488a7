//! Uploads the scene's lists, and draws each with one call.

use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::{ExtractedView, ViewDepthStencilTexture, ViewTarget, ViewUniformOffset, ViewUniforms};
use bytemuck::Pod;

use super::pipeline::{EffectsPipeline, Key, Shape};
use super::{Atlas, Distance};
use crate::view::{BattleScene, Watching};

/// Stars, the planet, tunnels, specks, triangles, particles and shots, in the order that they are drawn.
const SHAPES: [Shape; 7] =
    [Shape::Point, Shape::Globe, Shape::Tunnel, Shape::Point, Shape::Triangle, Shape::Quad, Shape::Quad];

#[derive(Resource, Default)]
pub(super) struct Buffers {
    lists: [List; SHAPES.len()],
    tunnel_indices: List,
}

#[derive(Default)]
struct List {
    buffer: Option<Buffer>,
    count: u32,
}

impl List {
    fn fill<T: Pod>(&mut self, items: &[T], device: &RenderDevice, queue: &RenderQueue) {
        // A device refuses a larger buffer, and a picture that lacks some shots is better than none.
        let most = device.limits().max_buffer_size;
        let items = &items[..items.len().min((most / size_of::<T>() as u64) as usize)];
        self.count = items.len() as u32;
        if items.is_empty() {
            return;
        }
        let size = size_of_val(items) as u64;
        self.buffer.take_if(|buffer| buffer.size() < size);
        let buffer = self.buffer.get_or_insert_with(|| {
            device.create_buffer(&BufferDescriptor {
                label: Some("enfilade_effects"),
                size: size.next_power_of_two().min(most),
                usage: BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }
}

/// It runs during extraction, which saves copying the lists into the render world first.
pub(super) fn upload(
    scene: Extract<Res<BattleScene>>,
    distance: Extract<Res<Distance>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut buffers: ResMut<Buffers>,
) {
    buffers.tunnel_indices.fill(&scene.tunnels.indices, &device, &queue);
    let [stars, planet, tunnels, specks, triangles, particles, shots] = &mut buffers.lists;
    tunnels.fill(&scene.tunnels.vertices, &device, &queue);
    stars.fill(&distance.stars, &device, &queue);
    planet.fill(distance.planet.as_slice(), &device, &queue);
    specks.fill(&distance.specks, &device, &queue);
    triangles.fill(&scene.triangles, &device, &queue);
    particles.fill(&scene.particles, &device, &queue);
    shots.fill(&scene.shots, &device, &queue);
}

#[derive(Component)]
pub(super) struct Prepared {
    pipelines: [CachedRenderPipelineId; SHAPES.len()],
    bindings: BindGroup,
}

pub(super) fn prepare(
    mut commands: Commands,
    views: Query<(Entity, &ExtractedView, &Msaa), With<Watching>>,
    (pipeline, cache): (Res<EffectsPipeline>, Res<PipelineCache>),
    mut variants: ResMut<SpecializedRenderPipelines<EffectsPipeline>>,
    (atlas, images): (Res<Atlas>, Res<RenderAssets<GpuImage>>),
    uniforms: Res<ViewUniforms>,
    device: Res<RenderDevice>,
) {
    let [Some(atlas), Some(tunnel)] = [&atlas.sprites, &atlas.tunnel].map(|image| images.get(image)) else { return };
    let Some(uniforms) = uniforms.uniforms.binding() else { return };
    for (entity, view, msaa) in &views {
        let key = |shape| Key { shape, format: view.target_format, samples: msaa.samples() };
        let entries = BindGroupEntries::sequential((
            uniforms.clone(),
            &atlas.texture_view,
            &atlas.sampler,
            &tunnel.texture_view,
            &tunnel.sampler,
        ));
        let layout = cache.get_bind_group_layout(&pipeline.layout);
        commands.entity(entity).insert(Prepared {
            pipelines: SHAPES.map(|shape| variants.specialize(&cache, &pipeline, key(shape))),
            bindings: device.create_bind_group("enfilade_effects", &layout, &entries),
        });
    }
}

type View = (
    &'static Prepared,
    &'static ExtractedCamera,
    &'static ViewTarget,
    &'static ViewDepthStencilTexture,
    &'static ViewUniformOffset,
    Option<&'static MainPassResolutionOverride>,
);

pub(super) fn draw(
    view: ViewQuery<View, With<Watching>>,
    buffers: Res<Buffers>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let (prepared, camera, target, depth, uniform, resolution) = view.into_inner();
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("enfilade_effects"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    if let Some(viewport) = Viewport::from_viewport_and_override(camera.viewport.as_ref(), resolution) {
        pass.set_camera_viewport(&viewport);
    }
    pass.set_bind_group(0, &prepared.bindings, &[uniform.offset]);
    for ((list, shape), pipeline) in buffers.lists.iter().zip(SHAPES).zip(prepared.pipelines) {
        let (Some(buffer), Some(pipeline), 1..) = (&list.buffer, cache.get_render_pipeline(pipeline), list.count)
        else {
            continue;
        };
        pass.set_render_pipeline(pipeline);
        pass.set_vertex_buffer(0, buffer.slice(..));
        match shape {
            Shape::Tunnel => {
                let List { buffer: Some(indices), count } = &buffers.tunnel_indices else { continue };
                pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
                pass.draw_indexed(0..*count, 0, 0..1);
            }
            Shape::Triangle => pass.draw(0..list.count, 0..1),
            _ => pass.draw(0..4, 0..list.count),
        }
    }
}
