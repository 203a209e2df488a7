//! Muzzle flashes.

use enfilade::{Catalog, ShipId, Shooter, WeaponId, WeaponKind};
use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::canvas::Canvas;
use crate::outfits::{Outfit, Outfits, shot_light};
use crate::{FlashDef, Quad, Sprite};

const MOST_FLASHES: usize = 2048;
const BRIGHTNESS: f32 = 4.0;
/// A flash's light reaches this many times its length.
const LIGHT_REACH: f32 = 2.5;

/// The muzzles that are lit, by ship and mount.
#[derive(Debug, Default)]
pub(crate) struct Flashes(FxHashMap<(ShipId, u16), Flash>);

#[derive(Debug)]
struct Flash {
    weapon: WeaponId,
    lit: f64,
}

impl FlashDef {
    /// Its full width and length.
    fn size(&self) -> (f32, f32) {
        let (width, length) = if self.heavy { (8.0, 12.0) } else { (1.2, 6.0) };
        (self.width.unwrap_or(width), self.length.unwrap_or(length))
    }
}

impl Flashes {
    pub fn light(&mut self, canvas: &Canvas, by: &Shooter, outfit: &Outfit, at: DVec3, time: f64) {
        let flash = &outfit.look.flash;
        let shows =
            matches!(outfit.kind, WeaponKind::Gun | WeaponKind::Projectile) && canvas.age(time) < flash.duration;
        if shows && self.0.len() < MOST_FLASHES && canvas.view.pixels(at, flash.size().1) > 2.0 {
            self.0.extend(by.mount.map(|mount| ((by.ship, mount), Flash { weapon: outfit.weapon, lit: time })));
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, catalog: &Catalog, outfits: &Outfits) {
        self.0.retain(|&(ship, mount), flash| flash.draw(canvas, catalog, outfits, ship, mount).is_some());
    }
}

impl Flash {
    /// `None` once it is out.
    fn draw(&self, canvas: &mut Canvas, catalog: &Catalog, outfits: &Outfits, ship: ShipId, mount: u16) -> Option<()> {
        let outfit = outfits.get(self.weapon)?;
        let (def, age) = (&outfit.look.flash, canvas.age(self.lit));
        if age >= def.duration || def.heavy && canvas.original {
            return None;
        }
        let ship = canvas.frame.ship(ship)?;
        let muzzle = canvas.muzzle(ship, catalog.ship(ship.kind)?.mounts.get(usize::from(mount))?)?;
        let left = 1.0 - age / def.duration;
        let (width, length) = def.size();
        let (half_width, length) = (width / 2.0 * left, length * left);
        let (at, turn) = (canvas.view.place(muzzle.position), muzzle.rotation.as_quat());
        let colour = if def.heavy { shot_light(ship.side, ship.player) } else { outfit.colour(ship.side) };
        if !canvas.original {
            canvas.light(at, colour / colour.max_element().max(1e-6), left, length * LIGHT_REACH);
        }
        if !canvas.view.sees(at, length + half_width) {
            return Some(());
        }

        let picture = (age * 100.0) as usize % 3;
        let (burst, plume) = match def.flickers {
            true => (Sprite::FLICKER_BURST.frame(picture), Sprite::FLICKER_PLUME.frame(picture)),
            false => (Sprite::BURST, Sprite::PLUME),
        };
        // It dims much faster than it shrinks, so that steady fire throbs.
        let brightness = BRIGHTNESS * (0.1 + left.powi(5));
        let core = colour.lerp(Vec3::ONE, if def.heavy { 0.5 } else { 0.2 }) * brightness * 2.0;
        if !canvas.original {
            canvas.glow(Sprite::FLARE, at, half_width * 3.0, colour * BRIGHTNESS * 2.0 * left.powi(10));
        }
        let quads = &mut canvas.scene.particles;
        quads.push(Quad::new(burst, at, turn * Vec3::Y * half_width, half_width, core).across(turn * Vec3::X));
        let along = turn * Vec3::NEG_Z * length / 2.0;
        let blades = [Vec3::Y, Vec3::new(0.866, 0.5, 0.0), Vec3::new(0.866, -0.5, 0.0)];
        quads.extend(
            blades.map(|way| Quad::new(plume, at + along, along, half_width, colour * brightness).across(turn * way)),
        );
        Some(())
    }
}
