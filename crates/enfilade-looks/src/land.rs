//! The ground as a mesh that is ready to upload.

use enfilade::{Catalog, Frame, Terrain};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::art::ramp;
use crate::random::{Random, clouds, noise};

/// The most lines of the mesh across the terrain, each way.
const MOST_LINES: usize = 1025;
/// Beyond the terrain each line is this much farther than the last, out to `HORIZON` metres.
const WIDENING: f64 = 1.22;
const HORIZON: f64 = 60_000.0;
/// The side of the middle of a plain, in metres, and its lines.
const PLAIN: (f64, usize) = (1600.0, 161);
/// Metres across the [`soil`](crate::soil) picture.
const TILE: f32 = 23.0;
/// Square metres to a stone, and the most stones.
const STONE_AREA: f64 = 170.0;
const MOST_STONES: f64 = 12_000.0;

/// The colours of the land unless a [backdrop](crate::BackdropDef) gives others: valleys, heights and steep slopes.
pub const SOIL: [Vec3; 3] =
    [Vec3::new(0.085, 0.125, 0.035), Vec3::new(0.26, 0.195, 0.095), Vec3::new(0.16, 0.13, 0.11)];

/// Whether a battle has ground: terrain, or the plain that surface units stand on when there is none.
pub fn has_land(frame: &Frame, catalog: &Catalog) -> bool {
    /// A fleet is not searched for one tank.
    const SAMPLE: usize = 64;
    let mut kinds = frame.ships.iter().take(SAMPLE).filter_map(|ship| catalog.ship(ship.kind));
    catalog.terrain().is_some() || kinds.any(|kind| kind.def.unit.is_some())
}

/// The ground out to the horizon, in the world's frame, with stones strewn over it that nothing collides with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LandMesh {
    /// Metres.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors.
    pub normals: Vec<[f32; 3]>,
    /// In the [`soil`](crate::soil) picture, which repeats.
    pub uvs: Vec<[f32; 2]>,
    /// Linear red, green, blue and 1, which multiply that picture.
    pub colours: Vec<[f32; 4]>,
    /// Three to a triangle, counter-clockwise from above.
    pub indices: Vec<u32>,
}

/// Terrain or a plain, and its colours.
struct Land<'a> {
    terrain: Option<&'a Terrain>,
    soil: [Vec3; 3],
    /// Metres between the mesh's lines.
    spacing: f64,
}

impl LandMesh {
    /// With no terrain it is the plain y = 0. `soil` is as [`SOIL`].
    pub fn new(terrain: Option<&Terrain>, soil: [Vec3; 3]) -> Self {
        let (size, samples) = terrain.map_or(([PLAIN.0; 2], [PLAIN.1; 2]), |it| (it.def.size, it.samples()));
        // A coarse map is cut finer, since its cells are curved and the mesh's triangles are flat.
        let cells = samples.map(|count| ((count - 1) * (128 / count + 1)).min(MOST_LINES - 1));
        let land = Land { terrain, soil, spacing: (size[0] / cells[0] as f64).max(size[1] / cells[1] as f64) };
        let [xs, zs] = [0, 1].map(|axis| lines(size[axis], cells[axis]));
        let mut mesh = Self::default();
        for place in zs.iter().flat_map(|&z| xs.iter().map(move |&x| DVec2::new(x, z))) {
            let (at, normal) = land.surface(place);
            mesh.push(at, normal, land.colour(at, normal));
        }
        let columns = xs.len() as u32;
        for corner in
            (0..zs.len() as u32 - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column))
        {
            mesh.indices.extend([0, columns, 1, 1, columns, columns + 1].map(|step| corner + step));
        }
        let mut random = Random(7);
        for _ in 0..(size[0] * size[1] / STONE_AREA).min(MOST_STONES) as u32 {
            let place = Vec2::new(random.signed(), random.signed()).as_dvec2() * DVec2::from(size) / 2.0;
            mesh.strew(&land, place, &mut random);
        }
        mesh
    }

    fn push(&mut self, at: Vec3, normal: Vec3, colour: Vec3) {
        self.positions.push(at.into());
        self.normals.push(normal.into());
        self.uvs.push((at.xz() / TILE).into());
        self.colours.push(colour.extend(1.0).into());
    }

    /// A stone on bare ground, or a shrub on green. They come in drifts, and are too low to pass for cover.
    fn strew(&mut self, land: &Land, place: DVec2, random: &mut Random) {
        const SIDES: u32 = 5;
        let (at, up) = land.surface(place);
        if random.share() > 4.0 * (noise(at / 45.0) - 0.35) {
            return;
        }
        let is_shrub = random.share() > land.dryness(at);
        let colour = if is_shrub { land.soil[0] * 0.6 } else { land.soil[2] * 1.5 } * random.between([0.7, 1.2]);
        let (radius, turn, first) = (0.4 + random.share().powi(3) * 1.2, random.angle(), self.positions.len() as u32);
        self.push(at + up * radius * 0.7, up, colour);
        for (height, width, shade) in [(0.5, 0.7, 0.9), (-0.15, 1.0, 0.45)] {
            for side in 0..SIDES {
                let out = Vec2::from_angle(turn - std::f32::consts::TAU * side as f32 / SIDES as f32);
                let out = Vec3::new(out.x, 0.0, out.y).reject_from_normalized(up) * random.between([0.7, 1.2]);
                self.push(
                    at + (out * width + up * height) * radius,
                    (out + up * (height + 0.4)).normalize(),
                    colour * shade,
                );
            }
        }
        for (a, b) in (0..SIDES).map(|side| (1 + side, 1 + (side + 1) % SIDES)) {
            self.indices.extend([0, a, b, a, a + SIDES, b, b, a + SIDES, b + SIDES].map(|corner| first + corner));
        }
    }
}

/// Where the mesh's lines cross one axis: evenly over the terrain, and then ever more sparsely.
fn lines(side: f64, cells: usize) -> Vec<f64> {
    let spacing = side / cells as f64;
    let next = |&beyond: &f64| (beyond < HORIZON).then_some(beyond * WIDENING + spacing);
    let outer: Vec<_> = std::iter::successors(Some(spacing), next).map(|beyond| side / 2.0 + beyond).collect();
    let inner = (0..=cells).map(|line| line as f64 * spacing - side / 2.0);
    outer.iter().rev().map(|line| -line).chain(inner).chain(outer.iter().copied()).collect()
}

impl Land<'_> {
    fn height(&self, at: DVec3) -> f64 {
        self.terrain.map_or(0.0, |terrain| terrain.height_at(at))
    }

    fn surface(&self, place: DVec2) -> (Vec3, Vec3) {
        let at = DVec3::new(place.x, 0.0, place.y);
        let normal = self.terrain.map_or(DVec3::Y, |terrain| terrain.normal_at(at, self.spacing));
        (at.with_y(self.height(at)).as_vec3(), normal.as_vec3())
    }

    /// How far a place stands above what is round it: about 1 on a crest, and -1 in a hollow.
    fn prominence(&self, at: Vec3) -> f32 {
        let (at, reach) = (at.as_dvec3(), 7.0 * self.spacing);
        let round = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|way| self.height(at + way * reach));
        ((at.y - round.iter().sum::<f64>() / 4.0) / (0.09 * reach)).clamp(-1.0, 1.0) as f32
    }

    /// From 0 where water gathers, to 1 on the heights.
    fn dryness(&self, at: Vec3) -> f32 {
        let height =
            self.terrain.filter(|terrain| terrain.def.height > 0.0).map_or(0.25, |it| at.y / it.def.height as f32);
        let patches = clouds(wrapped(at / 110.0)) - 0.5 + (clouds(wrapped(at / 17.0)) - 0.5) * 0.45;
        ramp(0.1, 0.75, 0.14 + height * 0.85 + self.prominence(at) * 0.2 + patches * 1.25)
    }

    fn colour(&self, at: Vec3, normal: Vec3) -> Vec3 {
        let [green, dry, rock] = self.soil;
        let grain = clouds(wrapped(at / 9.0));
        let strata = 0.75 + 0.5 * noise(wrapped(at * Vec3::new(0.02, 0.5, 0.02)));
        let bare = ramp(0.34, 0.56, normal.xz().length() + (grain - 0.5) * 0.3);
        // Hollows see less of the sky.
        let openness = 1.0 + 0.2 * self.prominence(at);
        green.lerp(dry, self.dryness(at)).lerp(rock * strata, bare) * openness * (0.85 + 0.3 * grain)
    }
}

/// Keeps a place within the range over which the noise is smooth.
fn wrapped(at: Vec3) -> Vec3 {
    ((at + 20.0).rem_euclid(Vec3::splat(80.0)) - 40.0).abs() - 20.0
}
