//! Paints the nebula, and the soft light that it sheds.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};

use super::noise::cloudy;
use super::stars;
use crate::effects::Point;
use crate::view::Backdrop;

/// The luminance of a white texel. The sky is dim, so that its eight bits go to the darks and shots stand out.
pub(super) const SKY_BRIGHTNESS: f32 = 560.0;
/// The same for the light on hulls, which is far more than the sky could give: a black side reads as a hole.
pub(super) const LIGHT_BRIGHTNESS: f32 = 520.0;

pub(super) struct Painting {
    pub sky: Image,
    pub light: Image,
    pub stars: Vec<Point>,
}

pub(super) fn paint(backdrop: &Backdrop) -> Painting {
    let nebula = Nebula {
        seed: backdrop.seed.wrapping_mul(16),
        colours: backdrop.nebula.map(|colour| colour.to_linear().to_vec3()),
        sun: backdrop.toward_sun(),
        sunlight: backdrop.sunlight.to_linear().to_vec3(),
    };
    Painting {
        sky: cube(512, |way| nebula.colour(way)),
        light: cube(16, |way| nebula.light(way)),
        stars: stars::scatter(nebula.seed, |way| nebula.belt(way), nebula.sun, nebula.sunlight),
    }
}

pub(super) struct Nebula {
    pub seed: u32,
    colours: [Vec3; 2],
    pub sun: Vec3,
    pub sunlight: Vec3,
}

impl Nebula {
    /// The clouds lie in a belt round this axis, aslant, so that some cross every level view.
    const POLE: Vec3 = Vec3::new(0.36, 0.9, -0.25);

    /// How deep in the belt a direction lies, from 0 to 1.
    pub fn belt(&self, way: Vec3) -> f32 {
        let latitude = way.dot(Self::POLE) + 0.22 * cloudy(way * 0.7, 2, self.seed);
        1.0 / (1.0 + 6.0 * latitude * latitude).powi(2)
    }

    fn colour(&self, way: Vec3) -> Vec3 {
        let noise = |at, layers, salt| cloudy(at, layers, self.seed + salt);
        // Bending the space that the clouds are drawn in gives them their wisps.
        let bent = way + Vec3::from([1, 2, 3].map(|salt| noise(way * 1.8, 3, salt))) * 0.05;
        let belt = self.belt(bent);
        // A logistic curve has no flat top or bottom, so there is detail in the faint gas and in the cores.
        let gas = 1.0 / (1.0 + (2.5 - 2.1 * belt - 2.1 * noise(bent * 1.4, 7, 4)).exp());
        let dust = (noise(bent * 2.2, 7, 5) + belt * 0.25 - 0.12).max(0.0);
        let clear = (-5.5 * dust * dust.sqrt()).exp();
        let hue = self.colours[0].lerp(self.colours[1], (noise(bent * 0.8, 3, 6) + gas * 0.2).smoothstep(-0.1, 0.65));
        let core = (hue + hue.max_element() * Vec3::new(0.8, 0.75, 0.5)) * gas.powi(6) * 0.8;
        let haze = self.colours[0] * Vec3::new(1.6, 0.7, 1.0) * (0.014 + 0.03 * belt);
        let halo = self.sunlight * 0.9 / (1.0 + 170.0 * way.distance_squared(self.sun)).powf(1.4);
        (hue * gas * gas * 0.55 + core) * clear + haze * (0.5 + 0.5 * clear) + halo
    }

    /// Cool from the side away from the sun and warm from below, so that every face of a hull differs from the next.
    fn light(&self, way: Vec3) -> Vec3 {
        let from = |source: Vec3| (0.5 + 0.5 * way.dot(source.normalize_or_zero())).powi(3);
        let side = self.sun.cross(Vec3::Y);
        let cool = (self.colours[0] * 0.6 + 0.3) * from(side * 0.6 + Vec3::Y * 0.9 - self.sun);
        let warm = (self.colours[1] * 0.3 + 0.06) * from(-side * 0.6 - Vec3::Y);
        cool + warm + 0.04
    }
}

/// A cube map with this many texels along an edge.
pub(super) fn cube(edge: u32, colour: impl Fn(Vec3) -> Vec3) -> Image {
    let mut texels = Vec::with_capacity((edge * edge * 6 * 4) as usize);
    let across = |texel: u32| (texel as f32 + 0.5) / edge as f32 * 2.0 - 1.0;
    for face in 0..6 {
        for (u, v) in (0..edge * edge).map(|texel| (across(texel % edge), across(texel / edge))) {
            // Bevy looks up a cube map with Z reversed.
            let faces = [[1.0, -v, u], [-1.0, -v, -u], [u, 1.0, -v], [u, -1.0, v], [u, -v, -1.0], [-u, -v, 1.0]];
            let linear = LinearRgba::from_vec3(colour(Vec3::from(faces[face]).normalize()));
            texels.extend(Srgba::from(linear).to_u8_array());
        }
    }
    let size = Extent3d { width: edge, height: edge, depth_or_array_layers: 6 };
    let view = TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() };
    Image {
        texture_view_descriptor: Some(view),
        sampler: ImageSampler::linear(),
        ..Image::new(size, TextureDimension::D2, texels, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD)
    }
}
