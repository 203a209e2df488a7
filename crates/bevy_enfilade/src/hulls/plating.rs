//! The plating's maps. Its dark lines become grooves, and each plate gets its own polish, so light plays on a hull.

use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use enfilade_looks::Picture;

use crate::view::Gallery;

/// The slope where white meets black.
const DEPTH: f32 = 2.2;

pub(super) struct Plating {
    pub colour: Handle<Image>,
    pub normals: Handle<Image>,
    pub finish: Handle<Image>,
}

impl Plating {
    pub fn new(gallery: &mut Gallery) -> Self {
        let picture = enfilade_looks::plating();
        let normals = derive(&picture, |shade| {
            let slope = Vec2::new(shade(-1, 0) - shade(1, 0), shade(0, 1) - shade(0, -1)) * DEPTH;
            slope.extend(1.0).normalize() * 0.5 + 0.5
        });
        // Green scales roughness and blue scales metal.
        let finish = derive(&picture, |shade| Vec3::new(1.0, (2.1 - 1.45 * shade(0, 0)).min(1.0), 1.0));
        let mut add = |picture, format| gallery.add(picture, format, ImageAddressMode::Repeat);
        Self {
            colour: add(picture, TextureFormat::Rgba8UnormSrgb),
            normals: add(normals, TextureFormat::Rgba8Unorm),
            finish: add(finish, TextureFormat::Rgba8Unorm),
        }
    }
}

/// A linear map with the picture's levels. Each texel is worked out from the shades at offsets from it.
fn derive(picture: &Picture, texel: impl Fn(&dyn Fn(i32, i32) -> f32) -> Vec3) -> Picture {
    let mut texels = Vec::with_capacity(picture.texels.len());
    for level in 0..picture.levels {
        let [width, height] = [picture.width, picture.height].map(|edge| (edge >> level).max(1) as i32);
        let source = &picture.texels[texels.len()..];
        for index in 0..width * height {
            let shade = |right: i32, down: i32| {
                let (x, y) = ((index + right).rem_euclid(width), (index / width + down).rem_euclid(height));
                f32::from(source[(y * width + x) as usize * 4 + 1]) / 255.0
            };
            texels.extend(LinearRgba::from_vec3(texel(&shade)).to_u8_array());
        }
    }
    Picture { texels, ..*picture }
}
