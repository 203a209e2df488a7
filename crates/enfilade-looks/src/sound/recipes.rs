//! The sounds that belong to no one weapon.

use enfilade::WeaponKind;
use glam::Vec2;

use crate::SoundDef;

const fn sweep(duration: f32, from: f32, to: f32) -> SoundDef {
    SoundDef { duration, pitch: Vec2::new(from, to), ..SoundDef::LASER }
}

const fn boom(duration: f32, from: f32, to: f32, reach: f32) -> SoundDef {
    SoundDef { noise: 1.0, thump: 0.8, volume: 0.9, reach, ..sweep(duration, from, to) }
}

pub const FLAK: SoundDef = SoundDef { volume: 0.6, ..boom(0.6, 1600.0, 140.0, 120.0) };
pub const EXPLOSION: SoundDef = boom(1.4, 1400.0, 70.0, 250.0);
pub const BLAST: SoundDef = SoundDef { flutter: 11.0, ..boom(2.4, 1800.0, 45.0, 400.0) };
pub const GREAT_BLAST: SoundDef =
    SoundDef { flutter: 6.0, volume: 1.0, reserved: true, ..boom(5.0, 700.0, 28.0, 3000.0) };
/// It grows with its ship, and at a radius of 150 m carries as far as a `GREAT_BLAST`.
pub const CAPITAL_BLAST: SoundDef = SoundDef { reach: 600.0, ..GREAT_BLAST };
pub const COLLISION: SoundDef = SoundDef { grit: 1.0, noise: 0.6, ..boom(0.7, 260.0, 90.0, 100.0) };
pub const ARMOUR_HIT: SoundDef =
    SoundDef { grit: 1.0, noise: 0.5, volume: 0.45, reach: 120.0, ..sweep(0.16, 1300.0, 900.0) };
pub const OWN_HULL_HIT: SoundDef = SoundDef { grit: 0.9, noise: 0.55, volume: 0.7, ..boom(0.4, 380.0, 190.0, 1.0) };
pub const OWN_SHIELD_HIT: SoundDef = SoundDef { noise: 0.4, flutter: 55.0, volume: 0.4, ..sweep(0.3, 350.0, 900.0) };
pub const SHIELDS_DOWN: SoundDef =
    SoundDef { flutter: 14.0, volume: 0.8, reach: 1500.0, reserved: true, ..sweep(2.0, 900.0, 50.0) };
pub const WARNING: SoundDef =
    SoundDef { grit: 0.1, noise: 0.0, thump: 0.0, flutter: 6.0, reserved: true, ..sweep(1.6, 880.0, 880.0) };
pub const COUNTERMEASURE: SoundDef = SoundDef { noise: 0.85, flutter: 28.0, volume: 0.4, ..sweep(0.45, 900.0, 3500.0) };
pub const ENGINE: SoundDef = SoundDef { grit: 0.15, noise: 0.8, thump: 0.0, ..sweep(2.0, 110.0, 110.0) };
pub const NOVA_CHARGE: SoundDef = SoundDef { noise: 0.1, thump: 0.0, flutter: 18.0, ..sweep(1.0, 300.0, 300.0) };

pub const GATE_OPEN: SoundDef = SoundDef { grit: 0.5, noise: 0.4, flutter: 16.0, ..boom(2.2, 45.0, 520.0, 1500.0) };
pub const GATE_CLOSE: SoundDef = SoundDef { pitch: Vec2::new(620.0, 35.0), ..GATE_OPEN };
pub const GATE_BLAST: SoundDef = SoundDef { reach: 1500.0, ..BLAST };
pub const WARP_PROJECT: SoundDef =
    SoundDef { grit: 0.7, thump: 0.2, flutter: 22.0, volume: 0.6, reach: 300.0, ..sweep(5.8, 70.0, 900.0) };
pub const WARP_OUT: SoundDef = SoundDef { noise: 0.65, ..boom(3.0, 90.0, 4200.0, 400.0) };
pub const WARP_IN: SoundDef = SoundDef { noise: 0.7, ..boom(2.6, 5000.0, 60.0, 700.0) };
pub const RIDE: SoundDef = SoundDef { noise: 0.8, flutter: 9.0, reserved: true, ..boom(5.0, 140.0, 1600.0, 1.0) };
pub const RIDE_RUMBLE: SoundDef = SoundDef { flutter: 17.0, volume: 0.7, ..boom(1.3, 220.0, 40.0, 1.0) };

/// The sound of a weapon whose look gives none.
pub fn firing(kind: WeaponKind) -> SoundDef {
    match kind {
        WeaponKind::Gun => SoundDef::LASER,
        WeaponKind::Beam => SoundDef { grit: 0.5, flutter: 60.0, reach: 400.0, ..sweep(0.6, 700.0, 420.0) },
        WeaponKind::Missile => SoundDef { noise: 0.92, thump: 0.5, reach: 120.0, ..sweep(1.1, 350.0, 1900.0) },
        WeaponKind::Projectile => boom(0.45, 420.0, 60.0, 250.0),
        WeaponKind::Nova => SoundDef { grit: 0.8, noise: 0.45, flutter: 24.0, ..boom(1.5, 1300.0, 55.0, 600.0) },
    }
}
