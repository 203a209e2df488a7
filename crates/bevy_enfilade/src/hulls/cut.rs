//! Cuts a hull by its portal.
//!
//! The plane travels in each mesh's tag, so a fleet that is warping still shares its materials and its draw calls.

use std::f32::consts::{PI, TAU};

use bevy::asset::embedded_asset;
use bevy::mesh::MeshTag;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use enfilade::{Portal, ShipFrame, ShipType};

const SHADER: &str = "embedded://bevy_enfilade/hulls/cut.wesl";
/// The linear colour of the edge: a portal's light, and a wreck's molten metal.
const EDGES: [Vec3; 2] = [Vec3::new(0.25, 0.55, 1.0), Vec3::new(1.0, 0.2, 0.025)];

pub(super) type CutMaterial = ExtendedMaterial<StandardMaterial, Edge>;
pub(super) type CutKey = (u32, bool);

#[derive(Asset, AsBindGroup, Clone, Debug, TypePath)]
pub(crate) struct Edge {
    /// Its colour, and then [`Cut::reach`].
    #[uniform(100)]
    colour_and_reach: Vec4,
}

impl MaterialExtension for Edge {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "cut.wesl");
    app.add_plugins(MaterialPlugin::<CutMaterial>::default());
}

/// A portal as one hull's shader knows it.
pub(super) struct Cut {
    /// The normal's bearing and its angle from +Y, in ten bits each.
    angles: [u32; 2],
    /// As those say it is, so that every piece of the hull is cut by the same plane.
    normal: Vec3,
    /// Metres that the ship's origin stands above the plane.
    height: f32,
    /// Metres within which all of the hull lies, however it is stretched.
    reach: f32,
    is_wreck: bool,
}

impl Cut {
    /// `None` while the whole ship is clear of the portal.
    pub fn new(portal: Portal, ship: &ShipFrame, kind: &ShipType) -> Option<Self> {
        let reach = kind.radius as f32 * if kind.has_components() { 2.0 } else { 6.0 };
        let (normal, height) = (portal.normal.as_vec3(), portal.height(ship.pose.position) as f32);
        let turns =
            [normal.z.atan2(normal.x).rem_euclid(TAU) / TAU * 1024.0, normal.angle_between(Vec3::Y) / PI * 1022.0];
        let angles = turns.map(|steps| steps.round() as u32 & 1023);
        let (level, tilt) = (Vec2::from_angle(angles[0] as f32 * TAU / 1024.0), angles[1] as f32 * PI / 1022.0);
        let normal = (level * tilt.sin()).extend(tilt.cos()).xzy();
        (height < reach).then_some(Self { angles, normal, height, reach, is_wreck: ship.wreck.is_some() })
    }

    /// The tag of a mesh whose origin is this far from its ship's, along the world's axes.
    pub fn tag(&self, offset: Vec3) -> MeshTag {
        let height = ((self.height + offset.dot(self.normal)) / self.reach).clamp(-1.0, 1.0);
        MeshTag::with_type::<Self>(
            self.angles[0] << 22 | self.angles[1] << 12 | ((height + 1.0) * 2047.0).round() as u32,
        )
    }

    /// Cuts with the same key can share a material.
    pub fn key(&self) -> CutKey {
        (self.reach.to_bits(), self.is_wreck)
    }

    pub fn material(&self, mut base: StandardMaterial) -> CutMaterial {
        // Only a masked material may leave holes in its shadow. The inside of a solid hull shows, as its cut face.
        if base.alpha_mode == AlphaMode::Opaque {
            base.alpha_mode = AlphaMode::Mask(0.0);
            base.cull_mode = None;
        }
        base.opaque_render_method = bevy::material::OpaqueRendererMethod::Forward;
        let colour_and_reach = EDGES[usize::from(self.is_wreck)].extend(self.reach);
        CutMaterial { base, extension: Edge { colour_and_reach } }
    }
}
