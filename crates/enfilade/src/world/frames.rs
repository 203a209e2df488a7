//! Fills a `Frame` from the live world.

use super::World;
use crate::base::Time;
use crate::base::math::lerp;
use crate::protocol::{
    CountermeasureFrame, Device, Frame, MissileFrame, PartFrame, ShipFrame, ShotFrame, Side, WaveFrame,
};
use crate::query::{PosedHull, View};
use crate::state::{Life, PartState};

impl World {
    /// Fills a frame, reusing its memory. `blend` runs from 0, as the last tick began, to 1, as it ended.
    pub fn write_frame(&self, frame: &mut Frame, blend: f64) {
        let view = self.view();
        let blend = if blend.is_nan() { 1.0 } else { blend.clamp(0.0, 1.0) };
        let moment = if self.state.sim.tick == 0 { Time::ZERO } else { view.tick.moment(blend) };
        frame.time = moment.seconds();
        self.write_ships(frame, &view, moment);
        self.write_gates(frame, &view, moment);
        self.write_shots(frame, &view, moment);
        self.write_missiles(frame, &view, moment);
    }

    fn write_ships(&self, frame: &mut Frame, view: &View, moment: Time) {
        frame.ships.clear();
        frame.parts.clear();
        for (slot, body) in view.bodies.iter().enumerate().filter(|(_, body)| body.life != Life::Vacant) {
            let ship = PosedHull { moment, track_lag: (view.step.end - moment).seconds(), ..view.posed(slot) };
            let first_part = frame.parts.len() as u32;
            let part =
                |(state, index): (&PartState, u16)| PartFrame { pose: ship.part_pose(index), shown: state.shown };
            frame.parts.extend(ship.hull.parts.iter().zip(0..).map(part));
            let fraction_of = |full: f64| move |left: f64| if full > 0.0 { (left / full).clamp(0.0, 1.0) } else { 0.0 };
            let (armour, full_armour) = ship.hull.shown_armour(ship.kind);
            let pose = body.pose_at(view.step.fraction(moment));
            frame.ships.push(ShipFrame {
                id: body.id,
                kind: body.kind,
                team: body.team,
                side: view.teams.side(body.team),
                player: body.player,
                tag: body.tag,
                pose,
                velocity: body.velocity,
                throttle: body.throttle,
                shields: ship.hull.shields.map(fraction_of(ship.kind.def.shield)),
                armour: armour.map(fraction_of(full_armour)),
                cloak: body.devices.cloak,
                spectral: body.devices.is_on(Device::SpectralShields),
                shield_generator: ship.hull.has_generator,
                nova_charge: self.state.sim.ships.arms[slot].nova_charge(),
                wreck: if let Life::Wreck { demise, .. } = body.life { Some(demise) } else { None },
                hidden: body.transit.hidden,
                portal: body.transit.portal.map(|portal| if body.is_alive() { portal } else { portal.moved(&pose) }),
                transit: None,
                parts: first_part..frame.parts.len() as u32,
            });
        }
    }

    fn write_gates(&self, frame: &mut Frame, view: &View, moment: Time) {
        let gates = &self.state.gates;
        gates.write_tunnels(
            &mut frame.tunnels,
            view.bodies,
            view.catalog,
            view.rules,
            moment,
            view.step.fraction(moment),
        );
        for (id, transit) in gates.transits(moment) {
            if let Ok(index) = frame.ships.binary_search_by_key(&id.slot, |ship| ship.id.slot) {
                let ship = &mut frame.ships[index];
                ship.transit = (ship.id == id && ship.wreck.is_none()).then_some(transit);
            }
        }
    }

    fn write_shots(&self, frame: &mut Frame, view: &View, moment: Time) {
        let (fraction, seconds) = (view.step.fraction(moment), view.step.seconds);
        let steps_a_second = 1.0 / seconds;
        frame.shots.clear();
        frame.shots.reserve(self.state.shots.len());
        self.state.shots.iter(view.step.index).for_each(|(id, source, flight)| {
            // A shot that is not yet born at this moment is left out.
            if flight.age + fraction >= 0.0 {
                frame.shots.push(ShotFrame {
                    id,
                    weapon: source.weapon,
                    side: source.by.map_or(Side::Neutral, |by| view.teams.side(by.team)),
                    player: source.by.is_some_and(|by| by.player),
                    position: flight.start + flight.travel * fraction,
                    velocity: (flight.travel * steps_a_second).as_vec3(),
                    age: ((flight.age + fraction) * seconds) as f32,
                });
            }
        });
    }

    fn write_missiles(&self, frame: &mut Frame, view: &View, moment: Time) {
        let (missiles, fraction) = (&self.state.sim.missiles, view.step.fraction(moment));
        frame.missiles.clear();
        frame.missiles.extend(missiles.iter().map(|missile| MissileFrame {
            id: missile.id,
            weapon: missile.weapon,
            side: view.teams.side(missile.by.team),
            pose: missile.previous.blend(&missile.pose, fraction),
            velocity: missile.velocity,
            throttle: missile.throttle,
            age: (moment - missile.launched).seconds(),
            target: missile.target.map(|target| target.ship),
        }));
        frame.missiles.extend(self.state.projectiles.iter().map(|projectile| projectile.frame(view, moment)));
        frame.countermeasures.clear();
        frame.countermeasures.extend(missiles.countermeasures.iter().map(|decoy| CountermeasureFrame {
            id: decoy.id,
            position: decoy.position_at(moment),
            age: (moment - decoy.dropped).seconds(),
        }));
        frame.waves.clear();
        frame.waves.extend(missiles.waves.iter().filter_map(|wave| {
            let def = self.catalog[wave.weapon].def.wave?;
            let progress = ((moment - wave.began).seconds() / def.duration).min(1.0);
            Some(WaveFrame {
                id: wave.id,
                weapon: wave.weapon,
                centre: wave.centre,
                radius: lerp(0.0, def.radius, progress),
                progress,
            })
        }));
    }
}
