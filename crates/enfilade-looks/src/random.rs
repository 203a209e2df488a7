//! The looks' own random numbers, and smooth noise.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

/// A SplitMix64 stream.
#[derive(Clone, Debug, Default)]
pub(crate) struct Random(pub u64);

impl Random {
    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, range: impl Into<Vec2>) -> f32 {
        let range = range.into();
        range.x + (range.y - range.x) * self.share()
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.between([-1.0, 1.0])
    }

    pub fn angle(&mut self) -> f32 {
        self.share() * TAU
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f32) as usize
    }

    /// A whole number that is `mean` on average.
    pub fn about(&mut self, mean: f32) -> u32 {
        mean as u32 + u32::from(self.share() < mean.fract())
    }

    /// From -1 to 1 on each axis.
    pub fn in_cube(&mut self) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed())
    }

    pub fn direction(&mut self) -> Vec3 {
        let z = self.signed();
        (Vec2::from_angle(self.angle()) * (1.0 - z * z).sqrt()).extend(z)
    }
}

/// Smooth noise from 0 to 1, with about one bump a unit.
pub(crate) fn noise(at: Vec3) -> f32 {
    // Truncation is quicker than `floor`, and the same once everything is positive.
    let at = at + 256.0;
    let cell = at.as_ivec3();
    let inside = at - cell.as_vec3();
    let ease = inside * inside * (3.0 - 2.0 * inside);
    let corner = |x: i32, y: i32, z: i32| {
        let spread = |cell: i32, step: i32, prime: u32| (cell.wrapping_add(step) as u32).wrapping_mul(prime);
        let key = spread(cell.x, x, 0x8DA6_B343) ^ spread(cell.y, y, 0xD816_3841) ^ spread(cell.z, z, 0xCB1A_B31F);
        ((key ^ key >> 15).wrapping_mul(0x2C1B_3C6D) >> 8) as f32 / (1 << 24) as f32
    };
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
    let row = |y, z| mix(corner(0, y, z), corner(1, y, z), ease.x);
    let sheet = |z| mix(row(0, z), row(1, z), ease.y);
    mix(sheet(0), sheet(1), ease.z)
}

/// Four octaves of [`noise`], from 0 to 1.
pub(crate) fn clouds(at: Vec3) -> f32 {
    // Each octave is turned, so that their grids do not line up.
    let finer = |at: Vec3| Vec3::new(1.6 * at.x + 1.2 * at.y, 1.6 * at.y - 1.2 * at.x, 1.7 * at.z) + 3.7;
    [0.5, 0.27, 0.15, 0.08].iter().fold((0.0, at), |(sum, at), weight| (sum + weight * noise(at), finer(at))).0
}

/// From -1 to 1, changing smoothly `rate` times a second. Each `strand` is unlike the others.
pub(crate) fn waver(time: f64, rate: f64, strand: u32) -> f32 {
    2.0 * noise(Vec3::new((time * rate % 4096.0) as f32, (strand % 4096) as f32, 0.0)) - 1.0
}
