//! The pictures, all painted by code.

mod curves;
mod fire;
mod picture;
mod plating;
mod soil;
mod sprites;
mod tunnel;

use bytemuck::{Pod, Zeroable};
pub(crate) use curves::ramp;
use glam::Vec2;
pub use picture::Picture;
pub use plating::plating;
pub use soil::soil;
pub use tunnel::tunnel_texture;

/// A cell of the [`atlas`], numbered along its rows from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Sprite(pub u8);

impl Sprite {
    /// The cells across the atlas.
    pub const COLUMNS: u32 = 16;
    /// The cells down it.
    pub const ROWS: u32 = 8;

    /// A soft ball.
    pub const GLOW: Self = Self(1);
    /// A hot point with rays.
    pub const FLARE: Self = Self(2);
    /// A smooth rod with a hot core.
    pub const BOLT: Self = Self(3);
    /// A bright head and a long tail.
    pub const TRACER: Self = Self(4);
    /// A ragged tongue of flame.
    pub const PLASMA: Self = Self(5);
    /// Two strands that wind round a core.
    pub const HELIX: Self = Self(6);
    /// A row of pulses.
    pub const RIPPLE: Self = Self(7);
    /// A ball of lightning.
    pub const ORB: Self = Self(8);
    /// A ring.
    pub const RING: Self = Self(9);
    /// A hollow diamond.
    pub const DIAMOND: Self = Self(10);
    /// A broad, soft line, for what is a few pixels wide.
    pub const STREAK: Self = Self(11);
    /// A spark.
    pub const SPARK: Self = Self(12);
    /// A flame from the side, with its root at the bottom.
    pub const PLUME: Self = Self(13);
    /// A muzzle's flame from ahead.
    pub const BURST: Self = Self(14);
    /// A shield's hexagons.
    pub const CELLS: Self = Self(15);
    /// The rim of a ball.
    pub const BUBBLE: Self = Self(16);
    /// A blast's ring.
    pub const SHOCK: Self = Self(17);
    /// The first of four clouds.
    pub const SMOKE: Self = Self(18);
    /// The first of four pieces of wreckage.
    pub const FRAGMENT: Self = Self(22);
    /// The first of three frames of a muzzle's flame from ahead.
    pub const FLICKER_BURST: Self = Self(26);
    /// The first of three frames of it from the side.
    pub const FLICKER_PLUME: Self = Self(29);
    /// The first of sixteen frames of a round fireball.
    pub const BANG: Self = Self(32);
    /// The first of nine frames of a ragged fireball.
    pub const SHEET: Self = Self(48);
    /// The first of nine frames of a flak shell's flash.
    pub const FLAK: Self = Self(57);
    /// The first of eight spent cases.
    pub const CASE: Self = Self(66);
    /// A thin thread of light.
    pub const STRAND: Self = Self(74);
    /// Plain white. It has no neighbours, as it would show along the edge of a small, bright one.
    pub const SOLID: Self = Self(110);

    /// A later picture of a run that starts with this one.
    pub const fn frame(self, index: usize) -> Self {
        Self(self.0 + index as u8)
    }

    /// The atlas coordinates of a point of the cell, where `x` runs from -1 to 1 rightward and `y` upward.
    pub fn uv(self, x: f32, y: f32) -> Vec2 {
        let (column, row) = (u32::from(self.0) % Self::COLUMNS, u32::from(self.0) / Self::COLUMNS);
        (Vec2::new(column as f32, row as f32) + 0.5 + 0.5 * Vec2::new(x, -y))
            / Vec2::new(Self::COLUMNS as f32, Self::ROWS as f32)
    }
}

/// Paints every [`Sprite`], with colour already multiplied by cover. Sample it clamped, with its mip levels.
pub fn atlas() -> Picture {
    /// Its smallest level has cells of 8 texels, whose dark rims still keep them apart.
    const LEVELS: u32 = 5;
    let mut atlas = Picture::blank(Sprite::COLUMNS * 128, Sprite::ROWS * 128, LEVELS);
    for (first, count, paint) in sprites::PAINTERS {
        for index in 0..count {
            let cell = u32::from(first.frame(index).0);
            atlas.paint([cell % Sprite::COLUMNS, cell / Sprite::COLUMNS], 128, |at| {
                paint(at, index as f32) * ramp(0.98, 0.86, at.abs().max_element())
            });
        }
    }
    atlas
}
