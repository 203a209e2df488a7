//! A texture with its mip levels.

use glam::{Vec2, Vec4};

/// A texture of 8-bit red, green and blue in sRGB, and linear alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The texels across its first level.
    pub width: u32,
    /// The texels down it.
    pub height: u32,
    /// Its mip levels, each half as wide and as high as the last.
    pub levels: u32,
    /// Four bytes a texel, row by row from the top, one level after another.
    pub texels: Vec<u8>,
}

impl Picture {
    pub(super) fn blank(width: u32, height: u32, levels: u32) -> Self {
        let count: u32 = (0..levels).map(|level| (width >> level) * (height >> level)).sum();
        Self { width, height, levels, texels: vec![0; count as usize * 4] }
    }

    /// Paints one square cell on every level. `paint` takes a point from -1 to 1, with `y` up, to a linear colour.
    pub(super) fn paint(&mut self, [column, row]: [u32; 2], side: usize, paint: impl Fn(Vec2) -> Vec4) {
        let point = |index: usize| (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
        let mut cell: Vec<_> =
            (0..side * side).map(|index| paint((point(index) * 2.0 - 1.0) * Vec2::new(1.0, -1.0))).collect();
        let mut start = 0;
        for level in 0..self.levels {
            let (side, width) = (side >> level, (self.width >> level) as usize);
            for (line, colours) in cell.chunks(side).enumerate() {
                let first = start + (row as usize * side + line) * width + column as usize * side;
                for (texel, colour) in self.texels[first * 4..].chunks_mut(4).zip(colours) {
                    let encoded = [srgb(colour.x), srgb(colour.y), srgb(colour.z), colour.w];
                    texel.copy_from_slice(&encoded.map(|channel| (channel * 255.0 + 0.5) as u8));
                }
            }
            start += width * (self.height >> level) as usize;
            let half = side / 2;
            let mean =
                |first: usize| (cell[first] + cell[first + 1] + cell[first + side] + cell[first + side + 1]) / 4.0;
            cell = (0..half * half).map(|index| mean(index / half * 2 * side + index % half * 2)).collect();
        }
    }
}

fn srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
