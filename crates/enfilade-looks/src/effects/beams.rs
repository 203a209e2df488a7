//! Beams, from the muzzle to the impact or to their full range.

use enfilade::{Catalog, Contact, ShipId, ShotId, WeaponKind};
use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::beam_event::Beam;
use super::nova;
use crate::Sprite;
use crate::canvas::{Canvas, Knot};
use crate::outfits::{Outfit, Outfits};
use crate::random::waver;

const MOST_BEAMS: usize = 4096;
/// Seconds between the sparks and flares of a sustained beam.
const SPLASH_PERIOD: f64 = 0.12;

#[derive(Debug)]
struct Shown {
    beam: Beam,
    /// The ship that it ends on, and where in that ship's frame.
    anchor: Option<(ShipId, DVec3)>,
    splashed: Option<f64>,
}

#[derive(Debug, Default)]
pub(crate) struct Beams(FxHashMap<ShotId, Shown>);

impl Beams {
    pub fn cast(&mut self, id: ShotId, beam: Beam) {
        if let Some(shown) = self.0.get_mut(&id) {
            (shown.beam, shown.anchor) = (beam, None);
        } else if self.0.len() < MOST_BEAMS {
            self.0.insert(id, Shown { beam, anchor: None, splashed: None });
        }
    }

    /// Pins a beam's end to what it struck, and says whether this contact should throw sparks.
    pub fn land(&mut self, contact: &Contact, time: f64) -> bool {
        let Some(shown) = contact.shot.and_then(|id| self.0.get_mut(&id)) else { return true };
        // It does not end on a ship that it pierced, or that only its blast reached.
        let end = shown.beam.to;
        if contact.at.distance(end) <= 1.0 + 1e-3 * shown.beam.from.distance(end) {
            shown.anchor = Some((contact.ship, contact.local));
        }
        let due = shown.splashed.is_none_or(|last| last == time || time - last >= SPLASH_PERIOD);
        if due {
            shown.splashed = Some(time);
        }
        due
    }

    pub fn draw(&mut self, canvas: &mut Canvas, catalog: &Catalog, outfits: &Outfits) {
        self.0.retain(|id, shown| match outfits.get(shown.beam.weapon) {
            Some(outfit) if outfit.kind == WeaponKind::Nova => nova::draw(canvas, &shown.beam, outfit).is_some(),
            Some(outfit) => shown.draw(canvas, catalog, outfit, *id).is_some(),
            None => false,
        });
    }
}

impl Shown {
    /// `None` once it is over.
    fn draw(&self, canvas: &mut Canvas, catalog: &Catalog, outfit: &Outfit, id: ShotId) -> Option<()> {
        /// Seconds that a beam stays at full brightness, which bridges the ticks of a sustained one.
        const HOLD: f32 = 0.05;
        let (beam, def) = (&self.beam, &outfit.look.beam);
        let (age, duration) =
            (canvas.age(beam.time), def.duration.unwrap_or(if outfit.sustained { 0.1 } else { 0.35 }));
        if age >= duration {
            return None;
        }
        let left = ((duration - age) / (duration - HOLD).max(1e-3)).min(1.0);
        let muzzle = canvas
            .frame
            .ship(beam.by.ship)
            .and_then(|ship| canvas.muzzle(ship, catalog.ship(ship.kind)?.mounts.get(usize::from(beam.by.mount?))?));
        let anchor = self.anchor.and_then(|(ship, local)| Some(canvas.frame.ship(ship)?.pose.to_outer(local)));
        let (from, to) = (muzzle.map_or(beam.from, |muzzle| muzzle.position), anchor.unwrap_or(beam.to));

        let throb = 1.0 + 0.15 * waver(canvas.now, 40.0, id.0);
        let half_width = def.width.unwrap_or(1.5) / 2.0 * (0.5 + 0.5 * left) * throb;
        let light = outfit.light(beam.side) * left * left;
        line(canvas, from, to, half_width, light, if beam.struck { 1.0 } else { 0.2 });
        // However far off, its ends flare, or a hit could not be told from a miss.
        let least_pixels = if canvas.original || outfit.kind == WeaponKind::Projectile { 0.0 } else { 14.0 * left };
        for (end, size) in [(from, 5.0), (to, 9.0)].into_iter().take(1 + usize::from(beam.struck)) {
            let (at, radius) = (canvas.view.place(end), half_width * size);
            let lifted = at - at.normalize_or_zero() * (radius / 2.0).min(at.length() / 2.0);
            canvas.glow(Sprite::FLARE, lifted, radius.max(canvas.view.pixel * at.length() * least_pixels), light);
            if !canvas.original {
                canvas.light(lifted, outfit.colour(beam.side), left, radius * 4.0);
            }
        }
        Some(())
    }
}

/// A straight ribbon whose far end has `end` of its light.
///
/// It has a knot where it passes the camera and others ever farther from there, so that it can be both true to its
/// width nearby and visible hundreds of kilometres on.
fn line(canvas: &mut Canvas, from: DVec3, to: DVec3, half_width: f32, light: Vec3, end: f32) {
    let (view, length) = (canvas.view, from.distance(to));
    let Some(way) = (to - from).try_normalize() else { return };
    if !view.sees(view.place(from.midpoint(to)), length as f32 / 2.0 + half_width) {
        return;
    }
    let nearest = (view.eye - from).dot(way).clamp(0.0, length);
    let gap = view.eye.distance(from + way * nearest).max(1.0);
    let next = |&along: &f64| {
        let step = ((along - nearest).abs() * if along < nearest { 0.75 } else { 3.0 }).max(gap);
        (along < length).then(|| (along + step).min(if along < nearest { nearest } else { length }))
    };
    let knots = std::iter::successors(Some(0.0), next).map(|along| Knot {
        at: view.place(from + way * along),
        along: way.as_vec3(),
        half_width,
        light: light * (1.0 + (end - 1.0) * (along / length) as f32),
    });
    canvas.ribbon(Sprite::BOLT, 0.25, knots.take(64));
}
