//! Gates and warps. Nearly all of it follows from the frame alone, so it is right at once after a seek.

mod collapse;
mod colours;
pub(crate) mod cues;
mod dice;
mod ease;
mod mesh;
mod passages;
mod projectors;
mod rays;
mod shape;
mod tunnels;
mod views;
mod worm;

use enfilade::{Catalog, ShipFrame, ShipType, TunnelKind, TunnelStage};
pub use views::{CameraCue, WarpView};

use super::spray::Spray;
use super::{Effects, engines};
use crate::canvas::Canvas;
use crate::hulls::{Kit, Kits};
use crate::sound::recipes;
use crate::{Options, ShipLook};

/// The chance that a ride rumbles, at each throw of the dice.
const RUMBLE: f32 = 0.025;

#[derive(Debug, Default)]
pub(crate) struct Gates {
    dice: dice::Dice,
    loom: tunnels::Loom,
    collapses: collapse::Collapses,
}

impl Gates {
    /// `since` is the moment of the last frame.
    pub fn begin(&mut self, canvas: &Canvas, since: f64) {
        self.dice = dice::Dice { since, now: canvas.now, by_frame: canvas.original };
        self.loom.sway.clear();
        self.collapses.forget_gone(canvas);
    }

    /// A ship's look, with what gates and warps do to it.
    pub fn look(&self, ship: &ShipFrame, kind: &ShipType, look: ShipLook) -> ShipLook {
        let (stretch, lit) = (passages::stretch(ship, kind), !self.collapses.is_dark(ship.id));
        let is_behind =
            |portal: enfilade::Portal| portal.height(ship.pose.position) < -kind.radius * f64::from(stretch);
        ShipLook {
            hidden: ship.hidden || ship.portal.is_some_and(is_behind),
            portal: ship.portal,
            stretch,
            lit,
            ..look
        }
    }
}

/// Draws every tunnel, with its beams and its collapse.
pub(crate) fn draw(canvas: &mut Canvas, catalog: &Catalog, kits: &mut Kits, effects: &mut Effects, options: &Options) {
    use TunnelStage::{Burning, Dead, Exploding, Fading, Projecting};
    for tunnel in &canvas.frame.tunnels {
        let owner = || canvas.frame.ship(tunnel.owner).and_then(|ship| Some((ship, catalog.ship(ship.kind)?)));
        let mut strength = 1.0;
        match (tunnel.kind, tunnel.stage) {
            (TunnelKind::Fixed(_), _) if owner().is_some_and(|(gate, _)| gate.hidden) => continue,
            (TunnelKind::Fixed(_), Exploding | Burning | Fading | Dead) => {
                if let Some((gate, kind)) = owner() {
                    collapse::draw(canvas, effects, tunnel, gate, kits.of(kind));
                }
            }
            (TunnelKind::Fixed(_), _) => effects.gates.collapses.forget(tunnel.owner),
            (TunnelKind::Warp { spacing }, Projecting) => {
                let shape = shape::Shape { tunnel, bands: options.tunnel_detail.grid().bands as f32 };
                if let Some((ship, kind)) = owner() {
                    projectors::warp(canvas, &mut effects.spray, shape, spacing as f32, ship, kits.of(kind));
                }
            }
            (TunnelKind::Warp { .. }, _) => {}
            (TunnelKind::Projection, _) => {
                projectors::standing(canvas, &effects.gates.dice, tunnel);
                // It is only an image, and its beams show against it.
                strength = 0.4 * projectors::flicker(&effects.gates.dice, tunnel, 6);
            }
        }
        if tunnel.stage != Dead && strength > 0.0 {
            effects.gates.loom.draw(canvas, tunnel, options, strength);
        }
    }
}

/// Draws what a portal adds to a ship, and a gate's burning core.
pub(crate) fn adorn(canvas: &mut Canvas, spray: &mut Spray, ship: &ShipFrame, kind: &ShipType, kit: &Kit) {
    if ship.hidden || canvas.view.pixels(ship.pose.position, kind.radius as f32) < 0.5 {
        return;
    }
    rays::core(canvas, ship, kit);
    let Some(portal) = ship.portal else { return };
    if ship.wreck.is_some() {
        passages::burn(canvas, spray, ship, kind, kit, &portal);
    } else {
        passages::arrival_flashes(canvas, ship, kind, &portal);
        passages::crossing(canvas, ship, kind, &portal);
    }
}

/// While the viewer's ship is between gates, replaces all that was drawn with that ship and the worm.
pub(crate) fn ride(canvas: &mut Canvas, catalog: &Catalog, kits: &mut Kits, effects: &mut Effects, options: &Options) {
    let Some(rider) = worm::rider(canvas) else { return };
    canvas.wipe();
    for (look, ship) in canvas.scene.ships.iter_mut().zip(&canvas.frame.ships) {
        *look = ShipLook { hidden: ship.id != rider.id, portal: None, ..*look };
    }
    worm::draw(canvas, &mut effects.gates.loom, rider, options);
    let Some(kind) = catalog.ship(rider.kind) else { return };
    if rider.cloak == 0.0 {
        engines::draw(canvas, &ShipFrame { portal: None, throttle: 1.0, ..rider.clone() }, kits.of(kind));
    }
    for time in effects.gates.dice.hits(RUMBLE, rider.id.slot()) {
        effects.senses.flash(0.4, time);
        effects.senses.quake(time);
        effects.voices.start_aboard(&recipes::RIDE_RUMBLE, kind.radius, time);
    }
}
