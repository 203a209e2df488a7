//! The middle of the HUD: the gunsight, the lead cursor, the gauges round them and warnings.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Layer, Quadrant, Side};

use super::gunnery::Heat;
use super::{Blows, bearing, fresh};
use crate::camera::Lens;
use crate::canvas::theme::*;
use crate::canvas::{Canvas, Type, dial, regular};
use crate::scene::{Known, Live};

/// The radius of the gauges round the sight.
const RING: f32 = 118.0;
/// With no target the sight is drawn this many of the ship's radii ahead, which settles its parallax.
const RESTING_RANGE: f64 = 80.0;

pub fn draw(canvas: &mut Canvas, scene: &Live, own: &Known, lens: &Lens, blows: &Blows, stick: Vec2) {
    let now = scene.frame.time;
    let heat = Heat::of(scene, own);
    gauges(canvas, own, heat);
    for (quadrant, blow) in Quadrant::ALL.into_iter().zip(blows.taken) {
        if let Some((alpha, layer)) = fresh(blow, now, 0.7) {
            let colour = if layer == Layer::Shield { CYAN } else { RED }.with_alpha(alpha * alpha * 0.8);
            canvas.arc(canvas.centre(), RING + 76.0, [-22.0, 22.0].map(|side| bearing(quadrant) + side), 5.0, colour);
        }
    }
    warnings(canvas, own, heat, now);
    if stick.length() > 0.03 {
        canvas.ring(canvas.centre() + stick * (RING - 14.0), 3.0, 1.2, BRIGHT.with_alpha(0.5));
    }

    let (pose, lead) = (own.drawn.pose, lead(scene, own));
    let range = lead.map_or(own.kind.radius * RESTING_RANGE, |(point, ..)| point.distance(pose.position));
    let aim = pose.position + pose.forward() * range.max(own.kind.radius * 12.0);
    let Some(mut sight) = lens.project(aim) else { return };
    let mut colour = BRIGHT;
    if let Some((point, target, radius)) = lead
        && let Some(cursor) = lens.project(point)
    {
        if own.status.aiming_blind {
            canvas.dot(sight, 1.5, BRIGHT);
            canvas.text(canvas.centre() + Vec2::Y * 84.0, CAPTION.centred(), GREEN, "BLIND FIRE");
            sight = cursor;
        }
        if sight.distance(cursor) < lens.apparent(point, radius).max(5.0) {
            colour = GREEN;
        }
        if let Some(target) = lens.project(target).filter(|target| target.distance(cursor) > 24.0) {
            canvas.line(
                target.move_towards(cursor, 14.0),
                cursor.move_towards(target, 9.0),
                1.0,
                AMBER.with_alpha(0.4),
            );
        }
        canvas.outline(&regular(cursor, Vec2::splat(6.5), 4), 1.8, if colour == GREEN { GREEN } else { AMBER });
    }
    canvas.dot(sight, 1.4, colour);
    for angle in [90.0, 180.0, 270.0] {
        canvas.line(sight + dial(angle) * 11.0, sight + dial(angle) * 20.0, 1.6, colour);
    }
    canvas.arc(sight, 13.0, [-55.0, 55.0], 1.2, colour.with_alpha(0.6));
    if let Some((alpha, layer)) = fresh(blows.dealt, now, 0.25) {
        let colour = if layer == Layer::Shield { CYAN } else { AMBER }.with_alpha(alpha);
        for angle in [45.0, 135.0, 225.0, 315.0] {
            canvas.line(sight + dial(angle) * 15.0, sight + dial(angle) * 25.0, 2.2, colour);
        }
    }
}

/// Where to aim at a target that is no friend, with the target's middle and radius.
fn lead(scene: &Live, own: &Known) -> Option<(DVec3, DVec3, f64)> {
    let target = own.status.target?;
    let ship =
        scene.ship(target.ship).filter(|ship| ship.drawn.side != Side::Friendly || own.drawn.side != Side::Friendly)?;
    let (centre, radius) = scene.sphere(target)?;
    // The engine leads from the last tick, and the target is drawn a little before that.
    let behind = ship.drawn.pose.position - ship.status.pose.position;
    Some((scene.battle.lead_point(own.status.id, target)? + behind, centre, radius))
}

fn gauges(canvas: &mut Canvas, own: &Known, heat: Option<Heat>) {
    const LEFT: [f32; 2] = [246.0, 294.0];
    const RIGHT: [f32; 2] = [114.0, 66.0];
    let (centre, ship, def) = (canvas.centre(), &own.status, &own.kind.def);
    let mut reading = |side: f32, style: Type, figure: String, unit: &str| {
        let at = centre + Vec2::X * side * (RING + 14.0);
        canvas.text(at - Vec2::Y * 6.0, style, BRIGHT, figure);
        canvas.text(at + Vec2::Y * 9.0, if side < 0.0 { CAPTION.right() } else { CAPTION }, DIM, unit);
    };
    let speed = own.drawn.velocity.length();
    let charge = ship.charge.zip(def.gun_energy).map(|(charge, full)| charge / full.max(1e-9));
    reading(-1.0, STRONG.right(), format!("{speed:.0}"), "M/S");
    if let Some(share) = charge {
        reading(1.0, STRONG, format!("{:.0}", share * 100.0), "GUNS");
        canvas.gauge(centre, RING, RIGHT, 3.0, share, unless_low(share, AMBER));
    }
    if ship.nova_charge > 0.0 {
        canvas.gauge(centre, RING - 7.0, RIGHT, 4.0, ship.nova_charge, VIOLET);
    }
    if let Some(heat) = heat {
        canvas.gauge(centre, RING + 6.0, RIGHT, 3.0, heat.share, heat.colour());
    }
    let burning = own.drawn.throttle > 1.0;
    canvas.gauge(centre, RING, LEFT, 3.0, speed / def.max_speed.max(1e-9), if burning { BRIGHT } else { CYAN });
    let lever = dial(LEFT[0].lerp(LEFT[1], ship.controls.throttle));
    canvas.chevron(centre + lever * (RING + 3.0), -lever, 3.5, 1.5, BRIGHT);
    if def.afterburner_fuel > 0.0 {
        let fuel = ship.afterburner_fuel / def.afterburner_fuel;
        canvas.gauge(centre, RING - 6.0, LEFT, 1.2, fuel, unless_low(fuel, GREEN).with_alpha(0.6));
    }
}

fn warnings(canvas: &mut Canvas, own: &Known, heat: Option<Heat>, now: f64) {
    let text = if own.status.missile_warning {
        "MISSILE"
    } else if own.status.unpowered > 0.0 {
        "ENGINES DISABLED"
    } else if own.status.guns_disabled > 0.0 {
        "GUNS DISABLED"
    } else if heat.is_some_and(|heat| heat.overheated) {
        "OVERHEATED"
    } else if own.status.integrity < 0.25 {
        "HULL CRITICAL"
    } else {
        return;
    };
    let (at, colour) = (canvas.centre() - Vec2::Y * 146.0, RED.with_alpha(0.75 + 0.25 * (now * 12.0).sin() as f32));
    canvas.brackets(at, vec2(text.len() as f32 * 7.5 + 18.0, 16.0), 1.6, colour);
    canvas.text(at, HEADING.centred(), colour, text);
}
