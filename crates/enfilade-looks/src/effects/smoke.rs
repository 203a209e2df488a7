//! The smoke of a damaged ship, and the fires of a wreck.

use enfilade::{ShipFrame, ShipId, ShipType};
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::bursts::FIGHTER_RADIUS;
use super::fireballs::{Film, Fireball};
use super::particles::{Pool, Template};
use super::source::Source;
use super::spray::Spray;
use crate::hulls::Kit;

/// Particles a second.
const RATE: f32 = 50.0;
const THIN: Template = Template {
    pool: Pool::Smoke,
    life: [0.7, 0.79],
    speed: [30.0, 36.0],
    spread: 0.1,
    radius: [0.375, 1.5, 3.0],
    colour: [[0.3; 3], [0.15; 3], [0.0; 3]],
    brightness: 0.12,
    ..Template::CLOUD
};
const THICK: Template =
    Template { life: [1.0, 1.09], radius: [0.625, 2.5, 5.0], colour: [[0.5; 3], [0.25; 3], [0.0; 3]], ..THIN };
const BLACK: Template = Template { radius: [0.75, 3.0, 6.0], cover: [0.9, 0.5, 0.0], ..THICK };
/// Each level of smoke, and the share of armour below which it starts.
const LEVELS: [(f64, Template); 3] = [(0.5, BLACK), (0.7, THICK), (0.9, THIN)];

/// The ships that are smoking, and when each last did.
#[derive(Debug, Default)]
pub(crate) struct Smoke(FxHashMap<ShipId, f64>);

impl Smoke {
    pub fn forget_stopped(&mut self, now: f64) {
        self.0.retain(|_, last| *last == now);
    }

    pub fn stream(&mut self, spray: &mut Spray, ship: &ShipFrame, kind: &ShipType, kit: &Kit) {
        let armour = if ship.wreck.is_some() { 0.0 } else { ship.armour.min() };
        let Some(mut level) = LEVELS.iter().position(|(below, _)| armour < *below) else { return };
        let radius = kind.radius as f32;
        let scale = (radius / FIGHTER_RADIUS / 2.0).max(1.0).sqrt();
        let detail = spray.view.detail(ship.pose.position, 20.0 * scale);
        if detail == 0.0 || !kind.is_combatant() {
            return;
        }
        if ship.wreck.is_none() && ship.shields.min() > 0.9 {
            if !self.0.contains_key(&ship.id) {
                return;
            }
            level = LEVELS.len() - 1;
        }
        self.0.insert(ship.id, spray.now);

        let aboard = Source::aboard(ship, spray.now);
        let vent = kit.engines.first().map_or(DVec3::ZERO, |engine| engine.rest);
        let (template, aft) = (LEVELS[level].1.sized(scale), -ship.pose.forward().as_vec3());
        let source = Source { at: ship.pose.to_outer(vent), ..aboard };
        spray.stream(source, RATE * detail, |spray, source| spray.emit(&template, source, Some(aft)));
        if level == 0 {
            // A great ship's fires keep to a believable size until it is breaking up.
            let (rate, size) = match ship.wreck {
                Some(_) => (10.0 * scale, radius / scale.sqrt()),
                None => (10.0, radius / scale),
            };
            spray.stream(aboard, rate * detail, |spray, source| {
                let random = &mut spray.random;
                let within = kit.landmarks.get(random.below(kit.landmarks.len())).copied().unwrap_or_default();
                let (radius, casts_light) = (size * random.between([0.1, 0.3]), ship.wreck.is_some() && scale > 1.0);
                let source = source.moved((ship.pose.rotation * within).as_vec3());
                spray.fireball(Fireball { film: Film::Sheet, radius, life: 0.9, casts_light }, source);
            });
        }
    }
}
