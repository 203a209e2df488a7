//! How wide and how deep each ring of a tunnel stands, in metres.

use std::f32::consts::PI;

use enfilade::{TunnelFrame, TunnelKind, TunnelStage};

use super::ease::{lin, smooth, square};
use crate::TunnelDetail;

/// Metres from a warp tunnel's origin to its first ring.
pub const LEAD: f32 = 8.0;
/// The radius of a standing projection's mouth.
const PROJECTION_RADIUS: f32 = 825.565;

impl TunnelDetail {
    pub(super) fn grid(self) -> Grid {
        let (segments, bands) = match self {
            Self::Low => (9, 6),
            Self::Medium => (12, 8),
            Self::High => (16, 12),
        };
        Grid { segments, bands }
    }
}

/// Rings run from 0 to `bands`.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub segments: usize,
    pub bands: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub radius: f32,
    pub depth: f32,
}

/// A tunnel's outline at one moment.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub tunnel: &'a TunnelFrame,
    pub bands: f32,
}

impl Shape<'_> {
    /// A ring, or a place between two.
    pub fn ring(&self, ring: f32) -> Ring {
        // The last band is flat.
        let (inner, age) = (ring.min(self.bands - 1.0), self.tunnel.age);
        let narrowed = |mouth: f32| mouth / 1.2f32.powf(ring);
        let Ring { radius, depth } = match self.tunnel.kind {
            TunnelKind::Fixed(_) => {
                let wave = 3.0 * (f64::from(inner) + 0.1 * age).sin() as f32;
                Ring { radius: narrowed(self.tunnel.radius as f32), depth: 15.0 * inner + wave }
            }
            TunnelKind::Warp { spacing } => {
                let Ring { radius, depth } = self.warp_ring(inner, spacing as f32);
                Ring { radius: radius * lin(1.0, 1.5, ring - inner), depth }
            }
            TunnelKind::Projection => {
                return Ring { radius: narrowed(PROJECTION_RADIUS), depth: inner * inner * reach(age) + 440.0 };
            }
        };
        Ring { radius: radius * self.scale(), depth: (depth + self.tunnel.extra_depth as f32) * self.scale() }
    }

    /// How much of its size a fixed tunnel has, as it opens or closes.
    pub fn scale(&self) -> f32 {
        match self.tunnel.stage {
            TunnelStage::Opening => smooth(0.0001, 1.0, self.tunnel.progress as f32),
            TunnelStage::Closing => smooth(1.0, 0.0001, self.tunnel.progress as f32),
            _ => 1.0,
        }
    }

    /// The radius that nothing of it much exceeds, and the depths between which it lies.
    pub fn bounds(&self) -> (f32, [f32; 2]) {
        let (radius, extra) = (self.tunnel.radius as f32, self.tunnel.extra_depth as f32);
        match self.tunnel.kind {
            TunnelKind::Fixed(_) => (radius, [0.0, extra + 15.0 * self.bands]),
            TunnelKind::Warp { spacing } => (1.5 * radius, [extra, extra + 2.0 * self.bands * spacing as f32 + LEAD]),
            TunnelKind::Projection => (PROJECTION_RADIUS, [440.0, self.ring(self.bands).depth]),
        }
    }

    /// The ring that a warp's beams are drawing, this far through their work.
    pub fn front(&self, spacing: f32, progress: f32) -> Ring {
        Ring { radius: self.warp_radius(progress), depth: self.bands * spacing * progress.sqrt() }
    }

    fn warp_radius(&self, share: f32) -> f32 {
        self.tunnel.radius as f32 * smooth(0.05, 1.0, share)
    }

    fn warp_ring(&self, ring: f32, spacing: f32) -> Ring {
        let (bands, progress) = (self.bands, self.tunnel.progress as f32);
        let place = |rings: f32| rings * spacing + LEAD;
        match self.tunnel.stage {
            TunnelStage::Projecting => self.projected(ring, spacing, progress),
            TunnelStage::Emerging => {
                let (share, swell) = (ring / bands, 2.0 * progress.min(1.0 - progress));
                let wave = 0.9 + 0.1 * (PI * (1.0 + progress / (1.0 - share))).cos();
                Ring {
                    radius: smooth(0.0005, self.warp_radius(share), swell),
                    depth: lin(place(ring + 1.0), place(2.0 * bands - ring), wave),
                }
            }
            // The narrow end passes through the wide one, so that the horn becomes a funnel.
            stage => {
                let (rest, start) = (self.projected(ring, spacing, 1.0), ring / (bands - 1.0));
                let progress = if stage == TunnelStage::Extending { progress } else { 1.0 };
                if start > progress || start >= 1.0 {
                    return rest;
                }
                let moved = (progress - start) / (1.0 - start);
                Ring { depth: smooth(place(ring + 1.0), place(2.0 * bands - 2.0 - ring), moved), ..rest }
            }
        }
    }

    /// Each ring travels with the front until that has passed its place, and is left there.
    fn projected(&self, ring: f32, spacing: f32, progress: f32) -> Ring {
        let left_at = (((ring.max(1.0) + 1.0) * spacing + LEAD) / (self.bands * spacing)).powi(2);
        let (front, share) = (self.front(spacing, progress.min(left_at)), ring.min(1.0));
        Ring { radius: lin(self.warp_radius(0.0), front.radius, share), depth: lin(LEAD, front.depth.max(LEAD), share) }
    }
}

/// The metres by which a standing projection has drawn itself out, this long after it began.
pub fn reach(age: f64) -> f32 {
    square(0.0, 25.0, (age / 5.0).min(1.0) as f32)
}
