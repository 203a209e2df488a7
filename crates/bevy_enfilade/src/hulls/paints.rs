//! The materials of hulls, shared so that Bevy batches the ships that wear them.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::Side;
use enfilade_looks::Styles;

use super::cut::{Cut, CutKey, CutMaterial};
use super::plating::Plating;
use crate::view::Gallery;

/// A cloak fades a hull in this many steps.
const FADES: f32 = 32.0;

#[derive(Default)]
pub(super) struct Paints {
    plating: Option<Plating>,
    named: HashMap<(String, u8), Handle<StandardMaterial>>,
    faded: HashMap<(AssetId<StandardMaterial>, u8), Handle<StandardMaterial>>,
    dark: HashMap<AssetId<StandardMaterial>, Handle<StandardMaterial>>,
    cut: HashMap<(AssetId<StandardMaterial>, CutKey), Handle<CutMaterial>>,
}

impl Paints {
    pub fn clear(&mut self) {
        self.named.clear();
        self.faded.clear();
        self.dark.clear();
        self.cut.clear();
    }

    pub fn named(
        &mut self,
        name: &str,
        side: Side,
        styles: &Styles,
        materials: &mut Assets<StandardMaterial>,
        gallery: &mut Gallery,
    ) -> Handle<StandardMaterial> {
        let make = || {
            let def = styles.material(name);
            let colour = LinearRgba::from_vec3(def.colour_for(side));
            let plating = def.plated.then(|| &*self.plating.get_or_insert_with(|| Plating::new(gallery)));
            materials.add(StandardMaterial {
                base_color: colour.with_alpha(def.opacity).into(),
                base_color_texture: plating.map(|plating| plating.colour.clone()),
                normal_map_texture: plating.map(|plating| plating.normals.clone()),
                metallic_roughness_texture: plating.map(|plating| plating.finish.clone()),
                emissive: colour * def.glow,
                metallic: def.metal,
                perceptual_roughness: def.roughness,
                alpha_mode: if def.opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque },
                ..default()
            })
        };
        self.named.entry((name.to_owned(), side as u8)).or_insert_with(make).clone()
    }

    pub fn dark(
        &mut self,
        paint: &Handle<StandardMaterial>,
        materials: &mut Assets<StandardMaterial>,
    ) -> Option<Handle<StandardMaterial>> {
        if !self.dark.contains_key(&paint.id()) {
            let lit = materials.get(paint).filter(|lit| lit.emissive.to_vec3() != Vec3::ZERO)?.clone();
            let dark = StandardMaterial { emissive: LinearRgba::BLACK, base_color: lit.base_color.darker(0.6), ..lit };
            self.dark.insert(paint.id(), materials.add(dark));
        }
        self.dark.get(&paint.id()).cloned()
    }

    pub fn cut(
        &mut self,
        paint: &Handle<StandardMaterial>,
        cut: &Cut,
        whole: &Assets<StandardMaterial>,
        materials: &mut Assets<CutMaterial>,
    ) -> Option<Handle<CutMaterial>> {
        let whole = whole.get(paint)?;
        let make = || materials.add(cut.material(whole.clone()));
        Some(self.cut.entry((paint.id(), cut.key())).or_insert_with(make).clone())
    }

    pub fn faded(
        &mut self,
        paint: &Handle<StandardMaterial>,
        opacity: f32,
        materials: &mut Assets<StandardMaterial>,
    ) -> Option<Handle<StandardMaterial>> {
        let step = (opacity * FADES).ceil();
        let key = (paint.id(), step as u8);
        if !self.faded.contains_key(&key) {
            let mut material = materials.get(paint)?.clone();
            material.base_color.set_alpha(material.base_color.alpha() * step / FADES);
            material.alpha_mode = AlphaMode::Blend;
            self.faded.insert(key, materials.add(material));
        }
        self.faded.get(&key).cloned()
    }
}
