//! A gate's collapse: its fireballs, its rays, and its lights going out.

use enfilade::{GateKind, ShipFrame, ShipId, TunnelFrame, TunnelKind, TunnelStage};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::colours::Palette;
use super::dice::Dice;
use super::rays;
use crate::canvas::Canvas;
use crate::effects::Effects;
use crate::effects::fireballs::{Film, Fireball};
use crate::effects::source::Source;
use crate::hulls::Kit;
use crate::sound::recipes;

const FIREBALLS: usize = 55;
/// Seconds that each lasts.
const LIFE: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
struct Collapse {
    fireballs: usize,
    is_dark: bool,
}

/// The gates that are collapsing, or have.
#[derive(Debug, Default)]
pub struct Collapses(FxHashMap<ShipId, Collapse>);

impl Collapses {
    pub fn forget_gone(&mut self, canvas: &Canvas) {
        self.0.retain(|&gate, _| canvas.frame.ship(gate).is_some());
    }

    /// Takes note of a tunnel that is not collapsing, which a gate may have again.
    pub fn forget(&mut self, gate: ShipId) {
        self.0.remove(&gate);
    }

    pub fn is_dark(&self, gate: ShipId) -> bool {
        !self.0.is_empty() && self.0.get(&gate).is_some_and(|collapse| collapse.is_dark)
    }
}

pub fn draw(canvas: &mut Canvas, effects: &mut Effects, tunnel: &TunnelFrame, gate: &ShipFrame, kit: &Kit) {
    let (Effects { spray, voices, senses, gates, .. }, strand) = (effects, gate.id.slot());
    let (dice, is_exploding) = (gates.dice, tunnel.stage == TunnelStage::Exploding);
    let unseen = Collapse { fireballs: if is_exploding { 0 } else { FIREBALLS }, is_dark: false };
    let collapse = gates.collapses.0.entry(gate.id).or_insert(unseen);
    collapse.is_dark = !is_exploding || dice.held(strand).share() < 0.3;
    if kit.cuts.is_empty() {
        return;
    }

    let radii = canvas.view.place(tunnel.pose.position).length() / tunnel.radius as f32;
    let mut blast = |point: usize, radii_between: [f32; 2], time: f64| {
        let at = rays::place(canvas, gate, &kit.cuts[point % kit.cuts.len()])?;
        let (source, radius) = (Source { at, drift: Vec3::ZERO, time }, spray.random.between(radii_between));
        spray.lit_fireball(Fireball { film: Film::Bang, radius, life: LIFE, casts_light: true }, source);
        if !canvas.original {
            spray.eruption(source, radius / 2.0);
            senses.near_blast(radii + 5.0, time);
        }
        Some(source)
    };
    let progress = if is_exploding { tunnel.progress } else { 1.0 };
    let due = (FIREBALLS as f64 * progress).round() as usize;
    for index in collapse.fireballs..due {
        let ago = (progress - (index as f64 + 0.5) / FIREBALLS as f64) * TunnelStage::EXPLODING;
        if let Some(source) = blast(index, [55.0, 85.0], dice.now - ago).filter(|_| (index + 1).is_multiple_of(7)) {
            voices.start(&recipes::GATE_BLAST, source);
        }
    }
    collapse.fireballs = collapse.fireballs.max(due);
    if tunnel.stage == TunnelStage::Burning {
        for time in dice.hits(0.05, strand) {
            let point = Dice { now: time, ..dice }.held(!strand).share() * FIREBALLS as f32;
            blast(point.round() as usize, [35.0, 45.0], time);
        }
    }

    let has_rays = tunnel.kind == TunnelKind::Fixed(GateKind::Prototype) || !canvas.original;
    if has_rays && matches!(tunnel.stage, TunnelStage::Exploding | TunnelStage::Burning) {
        flickering_rays(canvas, tunnel, gate, kit);
    }
}

/// Arcs that come and go along the hull. The standard looks also have some strike into the tunnel.
fn flickering_rays(canvas: &mut Canvas, tunnel: &TunnelFrame, gate: &ShipFrame, kit: &Kit) {
    let colour = Palette::of(tunnel.kind).glow.lerp(Vec3::ONE, 0.1);
    for ray in 0..if canvas.original { 8 } else { 11 } {
        // Each keeps its place for a third of a second, and they do not all move at once.
        let slow = Dice { now: (canvas.now + ray as f64 * 0.13) / 8.0, ..Dice::default() };
        let mut random = slow.held(gate.id.slot() * 16 + ray);
        let first = random.below(kit.cuts.len());
        let [from, next] = [first, first + 1 + random.below(3)].map(|point| &kit.cuts[point % kit.cuts.len()]);
        let inside = tunnel.pose.to_outer(random.in_cube().with_z(-1.5).as_dvec3() * tunnel.radius * 0.3);
        let to = if ray < 8 { rays::place(canvas, gate, next) } else { Some(inside) };
        if let (Some(from), Some(to), true) = (rays::place(canvas, gate, from), to, random.share() < 0.6) {
            rays::arc(canvas, [from, to], colour, ray as u32);
        }
    }
}
