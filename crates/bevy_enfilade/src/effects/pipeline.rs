//! The pipelines, which differ only in their shaders and in how they read their vertices.

use bevy::asset::load_embedded_asset;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::view::ViewUniform;
use bevy::shader::ShaderDefVal;
use enfilade_looks::Sprite;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Point,
    Globe,
    Tunnel,
    Triangle,
    Quad,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub shape: Shape,
    pub format: TextureFormat,
    pub samples: u32,
}

#[derive(Resource)]
pub(super) struct EffectsPipeline {
    pub layout: BindGroupLayoutDescriptor,
    shader: Handle<Shader>,
    planet_shader: Handle<Shader>,
}

pub(super) fn create(mut commands: Commands, assets: Res<AssetServer>) {
    let entries = BindGroupLayoutEntries::sequential(
        ShaderStages::VERTEX_FRAGMENT,
        (
            uniform_buffer::<ViewUniform>(true),
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
        ),
    );
    commands.insert_resource(EffectsPipeline {
        layout: BindGroupLayoutDescriptor::new("enfilade_effects", &entries),
        shader: load_embedded_asset!(assets.as_ref(), "effects.wesl"),
        planet_shader: load_embedded_asset!(assets.as_ref(), "planet.wesl"),
    });
}

impl SpecializedRenderPipeline for EffectsPipeline {
    type Key = Key;

    fn specialize(&self, key: Key) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32x2, Float32x3, Float32x4, Sint8x4, Unorm8x4};
        let (vertex, fragment, formats) = match key.shape {
            Shape::Point => ("point", "soft_dot", vec![Float32x4, Float32x4]),
            Shape::Globe => ("globe", "gas_giant", vec![Float32x4, Float32x3, Float32x3]),
            Shape::Triangle => ("triangle", "textured", vec![Float32x3, Float32x2, Float32x4]),
            Shape::Tunnel => ("tunnel", "swirl", vec![Float32x4, Float32x4, Float32x4, Float32x3]),
            Shape::Quad => ("quad", "textured", vec![Float32x4, Float32x4, Unorm8x4, Sint8x4]),
        };
        let (step, topology) = match key.shape {
            Shape::Tunnel | Shape::Triangle => (VertexStepMode::Vertex, PrimitiveTopology::TriangleList),
            _ => (VertexStepMode::Instance, PrimitiveTopology::TriangleStrip),
        };
        let shader = if key.shape == Shape::Globe { &self.planet_shader } else { &self.shader };
        let shader_defs = vec![
            ShaderDefVal::UInt("COLUMNS".into(), Sprite::COLUMNS),
            ShaderDefVal::UInt("ROWS".into(), Sprite::ROWS),
        ];
        RenderPipelineDescriptor {
            label: Some(format!("enfilade_{vertex}s").into()),
            layout: vec![self.layout.clone()],
            vertex: VertexState {
                shader: shader.clone(),
                shader_defs: shader_defs.clone(),
                entry_point: Some(vertex.into()),
                buffers: vec![VertexBufferLayout::from_vertex_formats(step, formats)],
                ..default()
            },
            primitive: PrimitiveState { topology, ..default() },
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: key.samples, ..default() },
            fragment: Some(FragmentState {
                shader: shader.clone(),
                shader_defs,
                entry_point: Some(fragment.into()),
                targets: vec![Some(ColorTargetState {
                    format: key.format,
                    blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: ColorWrites::ALL,
                })],
                ..default()
            }),
            ..default()
        }
    }
}
