//! The looks' pictures as Bevy's images.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::renderer::RenderAdapterInfo;
use enfilade_looks::Picture;
use wgpu_types::DeviceType;

#[derive(SystemParam)]
pub(crate) struct Gallery<'w> {
    images: ResMut<'w, Assets<Image>>,
    adapter: Option<Res<'w, RenderAdapterInfo>>,
}

impl Gallery<'_> {
    pub fn add(&mut self, picture: Picture, format: TextureFormat, edges: ImageAddressMode) -> Handle<Image> {
        let size = Extent3d { width: picture.width, height: picture.height, depth_or_array_layers: 1 };
        let mut image = Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
        image.texture_descriptor.mip_level_count = picture.levels;
        image.data = Some(picture.texels);
        // Mesa's software renderer can take minutes over one frame's anisotropic filtering.
        let is_software = self.adapter.as_ref().is_some_and(|adapter| adapter.device_type == DeviceType::Cpu);
        let anisotropy_clamp = if is_software { 1 } else { 8 };
        let mut sampler = ImageSamplerDescriptor { anisotropy_clamp, ..ImageSamplerDescriptor::linear() };
        sampler.set_address_mode(edges);
        image.sampler = ImageSampler::Descriptor(sampler);
        self.images.add(image)
    }
}
