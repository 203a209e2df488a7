//! The colours of a tunnel's rings, and the wipes that burn and fade them.

use enfilade::{GateKind, TunnelFrame, TunnelKind, TunnelStage};
use glam::{Vec3, Vec4, vec3};

use super::ease::{lin, smooth};
use super::shape::Grid;

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// The mouth, the middle, the end and the ring before the last, in 256ths.
    ramp: [Vec3; 4],
    /// The linear colour of its highlights, and of the light that it casts.
    pub glow: Vec3,
}

pub const BLUE: Palette = Palette {
    ramp: [vec3(236.0, 236.0, 170.0), vec3(51.0, 110.0, 197.0), vec3(12.0, 0.0, 80.0), vec3(30.0, 15.0, 160.0)],
    glow: vec3(0.1, 0.36, 1.0),
};
pub const RED: Palette = Palette {
    ramp: [vec3(256.0, 256.0, 220.0), vec3(197.0, 110.0, 51.0), vec3(80.0, 0.0, 12.0), vec3(160.0, 15.0, 30.0)],
    glow: vec3(1.0, 0.16, 0.04),
};

impl Palette {
    pub fn of(kind: TunnelKind) -> Self {
        match kind {
            TunnelKind::Fixed(GateKind::Prototype) | TunnelKind::Warp { .. } => BLUE,
            TunnelKind::Fixed(GateKind::Advanced) | TunnelKind::Projection => RED,
        }
    }

    /// A ring's colour and cover. Without highlights it is grey.
    pub fn ring(&self, ring: usize, bands: usize, highlights: bool) -> Vec4 {
        let ([mouth, middle, end, deep], along) = (self.ramp.map(|colour| colour / 256.0), ring as f32 / bands as f32);
        let colour = match (highlights, ring + 1 == bands) {
            _ if ring == 0 || ring == bands => return Vec4::ZERO,
            (false, true) => Vec3::splat(0.5),
            (false, false) => Vec3::splat(1.0 - along),
            (true, true) => deep,
            (true, false) if along < 0.3 => mouth.lerp(middle, along / 0.3),
            (true, false) => middle.lerp(end, ((along - 0.3) / 0.7).sqrt()),
        };
        colour.extend(1.0)
    }
}

/// The colour of most rings, and of the one before the last.
type Wipe = [Vec3; 2];
const BURN: Wipe = [vec3(1.0, 0.3, 0.5), vec3(0.0, 0.25, 0.5)];
const FADE: Wipe = [vec3(0.6, 0.7, 0.7), vec3(0.15, 0.5, 0.4)];
/// The linear colour of a burning tunnel's light.
pub const BURNING: Vec3 = vec3(1.0, 0.14, 0.01);

/// How far a tunnel has faded, from 0 to 1.
pub fn faded(tunnel: &TunnelFrame) -> f32 {
    match tunnel.stage {
        TunnelStage::Fading => tunnel.progress as f32,
        TunnelStage::Entering => ((tunnel.progress as f32 - 0.3) / 0.7).max(0.0),
        TunnelStage::Dead => 1.0,
        _ => 0.0,
    }
}

pub fn is_burnt(tunnel: &TunnelFrame) -> bool {
    matches!(tunnel.stage, TunnelStage::Burning | TunnelStage::Fading | TunnelStage::Dead)
}

/// Fills `colours` with those of a grid's vertices, ring by ring.
pub fn paint(colours: &mut Vec<Vec4>, palette: &Palette, grid: Grid, highlights: bool) {
    colours.clear();
    for ring in 0..=grid.bands {
        colours.extend(std::iter::repeat_n(palette.ring(ring, grid.bands, highlights), grid.segments));
    }
}

/// Burns and fades a tunnel's colours, as its stage says.
pub fn wipe(colours: &mut [Vec4], tunnel: &TunnelFrame, grid: Grid, original: bool) {
    if is_burnt(tunnel) {
        let pace = if tunnel.kind == TunnelKind::Fixed(GateKind::Prototype) { 1000.0 } else { 2000.0 };
        let progress = if tunnel.stage == TunnelStage::Burning { tunnel.progress } else { 1.0 };
        let share = (1.0 + (pace * progress).sin() as f32) / 2.0;
        if original {
            sweep(colours, grid, BURN, share, 0.0);
        } else {
            // The burn sweeps to and fro eight times a second, which in full is a strobe and hard on the eyes.
            sweep(colours, grid, BURN, 1.0, 1.0);
            sweep(colours, grid, BURN, share, if tunnel.stage == TunnelStage::Burning { 0.78 } else { 1.0 });
        }
    }
    if faded(tunnel) > 0.0 {
        sweep(colours, grid, FADE, faded(tunnel), 0.0);
    }
}

/// Recolours a share of the vertices: brightest where it has just reached, and `darkest` far behind that.
fn sweep(colours: &mut [Vec4], grid: Grid, wipe: Wipe, share: f32, darkest: f32) {
    let count = (colours.len() + 1) as f32;
    let reach = count * share;
    let inner = colours.iter_mut().enumerate().take(grid.bands * grid.segments).skip(grid.segments);
    for (index, colour) in inner.take_while(|(index, _)| *index as f32 <= reach) {
        let behind = ((reach - index as f32) / (count - reach).max(1e-6)).min(1.0);
        let level = lin(darkest, 1.0, smooth(1.0, 0.0, behind));
        *colour = wipe[usize::from(index / grid.segments + 1 == grid.bands)].extend(1.0) * level;
    }
}
