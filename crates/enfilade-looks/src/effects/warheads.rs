//! What a weapon's parts look like at work: blasts, the opening of a shell, repairs and statuses.

use enfilade::{Catalog, ShipId};
use glam::{Vec2, Vec3};

use super::particles::{Pool, Template};
use super::source::Source;
use super::spray::Spray;
use crate::canvas::Canvas;
use crate::{SparksDef, Sprite};

const MOST_AFFLICTED: usize = 256;
/// Arcs a second on a ship that suffers a status.
const ARC_RATE: f32 = 45.0;

const SHELL_OF_FIRE: Template = Template {
    life: [0.35; 2],
    radius: [0.2, 0.85, 1.0],
    brightness: 0.45,
    sprites: (Sprite::SHOCK, 1),
    ..Template::GLOW
};
const FLASH: Template = Template {
    life: [0.25; 2],
    radius: [0.6, 1.0, 0.7],
    brightness: 6.0,
    sprites: (Sprite::FLARE, 1),
    ..Template::GLOW
};
const SOOT: Template = Template {
    pool: Pool::Smoke,
    life: [1.4, 2.2],
    speed: [0.03, 0.12],
    radius: [0.08, 0.2, 0.24],
    colour: [[0.6, 0.4, 0.25], [0.25; 3], [0.0; 3]],
    cover: [0.7, 0.45, 0.0],
    brightness: 0.25,
    ..Template::CLOUD
};
const MOTE: Template = Template {
    life: [0.5, 0.9],
    speed: [0.5, 2.5],
    radius: [0.1, 0.5, 0.0],
    brightness: 4.0,
    sprites: (Sprite::FLARE, 1),
    ..Template::GLOW
};
const ARC: Template = Template {
    life: [0.06, 0.16],
    radius: [0.3, 0.45, 0.35],
    brightness: 2.5,
    sprites: (Sprite::ORB, 1),
    spin: 8.0,
    ..Template::GLOW
};

impl Template {
    fn tinted(self, colour: Vec3) -> Self {
        Self { colour: [colour.lerp(Vec3::ONE, 0.2), colour * 0.45, Vec3::ZERO].map(Vec3::into), ..self }
    }
}

impl Spray {
    /// A blast, whose ring stops where its effects do. Only one that does damage burns.
    pub fn blast(&mut self, source: Source, radius: f32, colour: Vec3, burns: bool) {
        self.emit(&SHELL_OF_FIRE.sized(radius).tinted(colour), source, None);
        self.opening(source, radius * 0.6, colour);
        if burns {
            self.pop(source, radius * 0.35, 0.8);
            self.burst(&SOOT.scaled(radius), 6, radius, source, None);
        }
    }

    /// The flash and the flying splinters of a casing that opens.
    pub fn opening(&mut self, source: Source, radius: f32, colour: Vec3) {
        self.emit(&FLASH.sized(radius).tinted(colour), source, None);
        let splinters = SparksDef {
            count: 18,
            width: radius * 0.03,
            length: radius * 0.25,
            colour: [colour.lerp(Vec3::ONE, 0.4), colour * 0.2],
            life: 0.5,
            speed_kept: 0.1,
            speed: Vec2::new(2.0, 5.0) * radius,
            spread: 0.0,
        };
        self.sparks(&splinters, source, None);
    }

    /// Motes that rise from a spot that is being mended.
    pub fn mending(&mut self, source: Source, colour: Vec3) {
        for _ in 0..self.random.about(6.0 * self.view.detail(source.at, 5.0)) {
            let source = source.moved(self.random.direction() * 3.0);
            self.emit(&MOTE.tinted(colour), source, None);
        }
    }
}

#[derive(Debug)]
struct Affliction {
    ship: ShipId,
    colour: Vec3,
    until: f64,
}

/// The ships that a weapon has left unpowered or disabled, over which arcs crawl meanwhile.
#[derive(Debug, Default)]
pub(crate) struct Afflictions(Vec<Affliction>);

impl Afflictions {
    pub fn add(&mut self, ship: ShipId, colour: Vec3, until: f64) {
        if let Some(known) = self.0.iter_mut().find(|known| known.ship == ship) {
            (known.colour, known.until) = (colour, known.until.max(until));
        } else if self.0.len() < MOST_AFFLICTED {
            self.0.push(Affliction { ship, colour, until });
        }
    }

    pub fn draw(&mut self, canvas: &Canvas, catalog: &Catalog, spray: &mut Spray) {
        self.0.retain(|&Affliction { ship, colour, until }| {
            let ship =
                canvas.frame.ship(ship).filter(|ship| canvas.now < until && ship.wreck.is_none() && !ship.hidden);
            let Some((ship, kind)) = ship.and_then(|ship| Some((ship, catalog.ship(ship.kind)?))) else { return false };
            let (size, radius) = (kind.bounds.size(), kind.radius as f32);
            let arc = ARC.sized(radius.min(30.0)).tinted(colour);
            let rate = if canvas.view.cockpit == Some(ship.id) { 0.0 } else { ARC_RATE };
            spray.stream(Source::aboard(ship, canvas.now), rate, |spray, source| {
                let within = kind.bounds.centre() + size * spray.random.in_cube().as_dvec3() * 0.35;
                spray.emit(&arc, source.moved((ship.pose.rotation * within).as_vec3()), None);
            });
            true
        });
    }
}
