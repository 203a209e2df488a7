//! Each weapon's look, worked out once so that drawing a shot is a few multiplications.

use std::hash::BuildHasher;

use enfilade::{Audience, Catalog, Side, Weapon, WeaponId, WeaponKind};
use glam::Vec3;
use rustc_hash::FxBuildHasher;

use crate::canvas::Paint;
use crate::sound::recipes;
use crate::{BeamDef, FlashDef, Form, LookDef, PieceDef, SoundDef, Sprite, Styles, Texture, TrailDef};

const BLUE: Vec3 = Vec3::new(0.06, 0.35, 1.0);
const ORANGE: Vec3 = Vec3::new(1.0, 0.22, 0.03);
const BLUE_LIGHT: Vec3 = Vec3::new(0.0, 0.5, 1.0);
const ORANGE_LIGHT: Vec3 = Vec3::new(1.0, 0.5, 0.0);
/// A distant shot fades in this many steps.
const FADE_STEPS: usize = 32;

/// A weapon's look, with what it leaves unsaid filled in.
#[derive(Clone, Debug)]
pub(crate) struct Outfit {
    pub weapon: WeaponId,
    pub kind: WeaponKind,
    pub sustained: bool,
    pub radius: f32,
    pub look: LookDef,
    pub sound: SoundDef,
    /// The share of a shot's life that a second is.
    pub ageing: f32,
    /// The radius round a shot that holds its pieces and its light.
    pub extent: f32,
    pub far: FarForm,
}

/// The one quad that stands for a whole shot.
#[derive(Clone, Debug, Default)]
pub(crate) struct FarForm {
    pub half_width: f32,
    pub half_length: f32,
    /// It is never shorter than this many of its widths.
    pub slenderness: f32,
    pub ahead: f32,
    paints: [[Paint; FADE_STEPS]; 2],
}

impl Outfit {
    fn new(weapon: &Weapon, styles: &Styles) -> Self {
        let look = styles.look_of(weapon).cloned().unwrap_or_else(|| usual_look(weapon));
        let girth = |piece: &PieceDef| piece.width / 2.0 + piece.offset.length() + piece.stray.max_element();
        let reach = |piece: &PieceDef| {
            let ahead = piece.ahead.abs().max(piece.hostile_ahead.unwrap_or(0.0).abs());
            girth(piece) + piece.long_side() + ahead + piece.stray_ahead
        };
        let mut outfit = Self {
            weapon: weapon.id,
            kind: weapon.def.kind,
            sustained: weapon.def.sustain > 0.0,
            radius: if weapon.def.kind == WeaponKind::Projectile {
                1.5 * look.trail.width
            } else {
                weapon.radius() as f32
            },
            sound: look.sound.unwrap_or(recipes::firing(weapon.def.kind)),
            ageing: 1.0 / weapon.def.lifetime.max(1e-3) as f32,
            extent: look.pieces.iter().map(reach).fold(look.light.reach, f32::max),
            far: FarForm::default(),
            look,
        };
        if let Some(piece) = outfit.look.pieces.first() {
            let paint =
                |side, step: usize| Paint::from(outfit.piece_light(piece, side, step as f32 / FADE_STEPS as f32));
            outfit.far = FarForm {
                half_width: girth(piece),
                half_length: piece.long_side() / 2.0,
                slenderness: if piece.is_long() { 5.0 } else { 1.5 },
                ahead: piece.ahead + if piece.runs_forward() { piece.length / 2.0 } else { 0.0 },
                paints: [Side::Friendly, Side::Hostile].map(|side| std::array::from_fn(|step| paint(side, step))),
            };
        }
        outfit
    }

    pub fn colour(&self, side: Side) -> Vec3 {
        match side {
            Side::Hostile => self.look.hostile_colour.or(self.look.colour).unwrap_or(ORANGE),
            _ => self.look.colour.unwrap_or(BLUE),
        }
    }

    /// Its colour at its full brightness.
    pub fn light(&self, side: Side) -> Vec3 {
        self.colour(side) * self.look.brightness
    }

    /// What is left of each channel once a share of a shot's life has gone.
    pub fn fade(&self, side: Side, spent: f32) -> Vec3 {
        let end = self.look.hostile_fades_to.filter(|_| side == Side::Hostile).unwrap_or(self.look.fades_to);
        Vec3::ONE.lerp(end, spent.clamp(0.0, 1.0))
    }

    pub fn piece_light(&self, piece: &PieceDef, side: Side, spent: f32) -> Vec3 {
        let colour = piece.colour.filter(|_| side != Side::Hostile).unwrap_or(self.colour(side));
        colour * self.fade(side, spent) * self.look.brightness * piece.brightness
    }

    #[inline]
    pub fn far_paint(&self, side: Side, age: f32) -> Paint {
        let step = (age * self.ageing * FADE_STEPS as f32) as u32 as usize;
        self.far.paints[usize::from(side == Side::Hostile)][step.min(FADE_STEPS - 1)]
    }
}

/// A projectile with no look of its own is gunpowder, and not a bolt of light.
fn usual_look(weapon: &Weapon) -> LookDef {
    if weapon.def.kind != WeaponKind::Projectile {
        return LookDef::default();
    }
    // A rifle's tracer is thin, and a cannon's broad.
    let bore = (weapon.hull_damage() as f32 / 100.0).clamp(0.1, 1.0).sqrt();
    let heals = weapon.audience() == Audience::Allies;
    LookDef {
        colour: Some(if heals { Vec3::new(0.15, 1.0, 0.3) } else { Vec3::new(1.0, 0.5, 0.14) }),
        beam: BeamDef { width: Some(0.35 * bore), duration: Some(0.14) },
        trail: TrailDef { width: 0.45, rings: 6, ..TrailDef::default() },
        flash: FlashDef { width: Some(2.2 * bore), length: Some(4.5 * bore), ..FlashDef::default() },
        ..LookDef::default()
    }
}

/// The colour of an ordinary shot's light.
pub(crate) fn shot_light(side: Side, player: bool) -> Vec3 {
    if side == Side::Hostile && !player { ORANGE_LIGHT } else { BLUE_LIGHT }
}

impl PieceDef {
    fn runs_forward(&self) -> bool {
        matches!(self.form, Form::Bolt | Form::Shell)
    }

    pub(crate) fn is_long(&self) -> bool {
        self.runs_forward() || self.form == Form::Blade
    }

    fn long_side(&self) -> f32 {
        if self.is_long() { self.length } else { self.width }
    }

    pub(crate) fn sprite(&self) -> Sprite {
        match self.texture.unwrap_or(if self.is_long() { Texture::Bolt } else { Texture::Flare }) {
            Texture::Bolt => Sprite::BOLT,
            Texture::Tracer => Sprite::TRACER,
            Texture::Plasma => Sprite::PLASMA,
            Texture::Helix => Sprite::HELIX,
            Texture::Ripple => Sprite::RIPPLE,
            Texture::Glow => Sprite::GLOW,
            Texture::Flare => Sprite::FLARE,
            Texture::Orb => Sprite::ORB,
            Texture::Ring => Sprite::RING,
            Texture::Diamond => Sprite::DIAMOND,
        }
    }
}

/// Every weapon's outfit, in a table so sparse that the first place tried is nearly always right.
#[derive(Clone, Debug)]
pub(crate) struct Outfits {
    all: Vec<Outfit>,
    /// Indices into `all`. Its length is a power of two.
    slots: Vec<u32>,
}

impl Outfits {
    pub fn new(catalog: &Catalog, styles: &Styles) -> Self {
        let all: Vec<_> = catalog.weapons().map(|weapon| Outfit::new(weapon, styles)).collect();
        let mut slots = vec![u32::MAX; (all.len() * 64).next_power_of_two()];
        let mask = slots.len() - 1;
        for (outfit, index) in all.iter().zip(0..) {
            let mut slot = FxBuildHasher.hash_one(outfit.weapon) as usize & mask;
            while slots[slot] != u32::MAX {
                slot = (slot + 1) & mask;
            }
            slots[slot] = index;
        }
        Self { all, slots }
    }

    #[inline]
    pub fn get(&self, weapon: WeaponId) -> Option<&Outfit> {
        let mut slot = FxBuildHasher.hash_one(weapon) as usize;
        loop {
            let outfit = self.all.get(self.slots[slot & (self.slots.len() - 1)] as usize)?;
            if outfit.weapon == weapon {
                return Some(outfit);
            }
            slot = slot.wrapping_add(1);
        }
    }
}
