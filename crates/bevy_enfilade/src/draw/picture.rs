//! The looks' pictures as Bevy's images.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use enfilade_looks::Picture;

pub(crate) fn image_of(picture: Picture, edges: ImageAddressMode) -> Image {
    let size = Extent3d { width: picture.width, height: picture.height, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.mip_level_count = picture.levels;
    image.data = Some(picture.texels);
    let mut sampler = ImageSamplerDescriptor { anisotropy_clamp: 8, ..ImageSamplerDescriptor::linear() };
    sampler.set_address_mode(edges);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
