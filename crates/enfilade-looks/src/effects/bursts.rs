//! What impacts and explosions are made of.

use enfilade::{Demise, Pose, ShipType};
use glam::{Vec2, Vec3};

use super::fireballs::{Film, Fireball};
use super::particles::{Pool, Template};
use super::source::Source;
use super::spray::Spray;
use crate::{SparksDef, Sprite};

/// Metres within which a flak shell bursts in full.
const FLAK_DETAIL_DISTANCE: f32 = 100.0;
/// The radius of the ship that explosions are sized for.
pub(super) const FIGHTER_RADIUS: f32 = 5.5;

const FLAK_SMOKE: Template = Template {
    pool: Pool::Smoke,
    life: [1.5, 1.59],
    speed: [1.4, 1.75],
    radius: [0.42, 1.05, 1.19],
    colour: [[0.5; 3], [0.25; 3], [0.0; 3]],
    cover: [0.9, 0.6, 0.0],
    brightness: 0.25,
    ..Template::CLOUD
};
const CASE: Template = Template {
    pool: Pool::Solids,
    life: [1.0, 1.09],
    speed: [10.0; 2],
    spread: 0.25,
    radius: [0.15; 3],
    colour: [[1.0; 3]; 3],
    cover: [1.0; 3],
    sprites: (Sprite::CASE, 8),
    spin: 15.0,
    ..Template::GLOW
};
const FRAGMENT: Template = Template {
    life: [2.5, 4.0],
    speed: [6.0, 12.0],
    spread: 0.6,
    radius: [0.5, 0.5, 0.0],
    colour: [[1.0, 0.55, 0.3], [0.3; 3], [0.3; 3]],
    sprites: (Sprite::FRAGMENT, 4),
    spin: 5.0,
    ..CASE
};
const PUFF: Template = Template {
    speed: [10.0, 12.0],
    spread: 0.25,
    radius: [0.5, 0.75, 1.0],
    colour: [[1.0, 0.35, 0.05], [0.35, 0.07, 0.01], [0.0; 3]],
    brightness: 1.5,
    ..Template::CLOUD
};
const FLAME: Template = Template {
    life: [5.0, 5.99],
    speed: [20.0, 25.0],
    radius: [0.0, 1.0, 4.0],
    colour: [[1.0, 0.6, 0.25], [0.3, 0.15, 0.05], [0.0; 3]],
    brightness: 2.0,
    sprites: (Sprite::FLARE, 1),
    ..Template::GLOW
};
const BLAST_FLAME: Template = Template { speed: [200.0, 500.0], ..FLAME };
pub(super) const SPARKLE: Template =
    Template { life: [1.0, 5.99], speed: [0.0, 7.0], radius: [0.0, 0.25, 0.25], brightness: 3.0, ..Template::GLOW };
const GLARE: Template = Template {
    life: [0.3; 2],
    radius: [0.7, 1.0, 0.8],
    colour: [[1.0, 0.85, 0.65], [0.3, 0.17, 0.07], [0.0; 3]],
    brightness: 10.0,
    sprites: (Sprite::FLARE, 1),
    ..Template::GLOW
};
const BURNING_BITS: SparksDef = SparksDef {
    count: 25,
    width: 0.35,
    length: 3.5,
    colour: [Vec3::new(1.0, 0.55, 0.15), Vec3::new(0.6, 0.05, 0.0)],
    life: 2.0,
    speed_kept: 0.4,
    speed: Vec2::new(15.0, 60.0),
    spread: 0.0,
};

impl Spray {
    /// One fireball with a light.
    pub fn pop(&mut self, source: Source, radius: f32, life: f32) {
        self.fireball(Fireball { film: Film::Bang, radius, life, casts_light: true }, source);
    }

    /// The brief glare of a hit, in the colour of what struck.
    pub fn glint(&mut self, source: Source, colour: Vec3, shot_radius: f32) {
        if !self.original {
            let colour = [colour.lerp(Vec3::ONE, 0.25), colour * 0.3, Vec3::ZERO].map(Vec3::into);
            let glint = Template { life: [0.2; 2], colour, ..GLARE }.sized(2.0 + 2.0 * shot_radius);
            // Off the hull a little, so that half of it is not buried.
            let lift = -self.view.place(source.at).normalize_or_zero() * glint.radius[0] / 2.0;
            self.emit(&glint, source.moved(lift), None);
        }
    }

    pub fn case(&mut self, source: Source, way: Vec3) {
        if self.view.pixels(source.at, CASE.radius[0]) > 0.5 {
            self.emit(&CASE, source, Some(way));
        }
    }

    pub fn puffs(&mut self, source: Source, normal: Option<Vec3>) {
        self.burst(&PUFF, 20, 12.0, source, normal);
    }

    /// A chunk of rock.
    pub fn chip(&mut self, source: Source, normal: Option<Vec3>) {
        self.burst(&Template { colour: [[0.4, 0.34, 0.28]; 3], ..FRAGMENT }, 1, 12.0, source, normal);
    }

    pub fn flak(&mut self, source: Source) {
        let flash = |radius, life, casts_light| Fireball { film: Film::Flak, radius, life, casts_light };
        if self.view.place(source.at).length() >= FLAK_DETAIL_DISTANCE {
            return self.fireball(flash(6.0, 0.4, true), source);
        }
        self.fireball(flash(2.8, 1.3, true), source);
        let late = source.later(self.random.between([0.2, 0.39]));
        self.fireball(flash(2.45, 1.3, false), late);
        for _ in 0..30 {
            match self.random.below(200) {
                0 => self.sparks(&SparksDef { count: 1, ..BURNING_BITS }, source, None),
                _ => self.emit(&FLAK_SMOKE, source, None),
            }
        }
        for index in 0..20 {
            let random = &mut self.random;
            let film = if index < 10 { [Film::Bang, Film::Sheet][random.below(2)] } else { Film::Flak };
            let ball = Fireball { film, ..flash(random.between([0.14, 0.7]), random.between([0.5, 1.19]), false) };
            let source = Source { drift: random.direction() * 10.5, ..source.later(random.between([0.0, 0.19])) };
            self.lit_fireball(ball, source);
        }
    }

    /// The end of a missile of this radius.
    pub fn warhead(&mut self, source: Source, radius: f32) {
        self.pop(source, 3.0 * radius, 1.0);
        self.glare(source, 8.0 * radius);
        self.burst(&SPARKLE, 50, 7.0, source, None);
    }

    pub fn lost_part(&mut self, source: Source, radius: f32) {
        if radius > 0.0 {
            let scale = (radius / FIGHTER_RADIUS).max(1.0).sqrt();
            self.pop(source, radius, 1.5);
            self.burst(&FLAME.scaled(scale), 200, radius, source, None);
            self.wreckage(source, radius.min(40.0));
        }
    }

    /// What a fireball of this radius throws off a hull.
    pub fn eruption(&mut self, source: Source, radius: f32) {
        for _ in 0..3 {
            let (drift, delay) = (self.random.direction() * radius, self.random.between([0.05, 0.4]));
            let ball = Fireball { film: Film::Sheet, radius: 1.7 * radius, life: 2.2, casts_light: false };
            self.fireball(ball, Source { drift, ..source }.later(delay));
        }
        self.burst(&Template { life: [1.5, 3.0], ..FLAME }.scaled(2.5), 40, radius, source, None);
        self.wreckage(source, radius);
    }

    /// One tongue of a fire that streams along a unit vector.
    pub fn blaze(&mut self, source: Source, radius: f32, way: Vec3) {
        let (radius, drift) = (radius * self.random.between([0.5, 1.3]), source.drift + way * radius * 1.5);
        self.fireball(
            Fireball { film: Film::Sheet, radius, life: 1.4, casts_light: false },
            Source { drift, ..source },
        );
        let ember = Template { life: [1.5, 3.5], spread: 1.5, ..FLAME }.scaled((radius / FIGHTER_RADIUS).sqrt());
        self.burst(&ember, 3, radius, source, Some(way));
    }

    pub fn ship_end(&mut self, source: Source, kind: &ShipType, pose: &Pose, demise: Demise) {
        let radius = kind.radius as f32;
        let scale = (radius / FIGHTER_RADIUS).max(1.0).sqrt();
        // What is left of a ship slows at once, or its fireball would fly on like a comet.
        let source = Source { drift: source.drift / 4.0, ..source };
        if demise == Demise::Bursts {
            for _ in 0..self.random.about(18.0 * self.view.detail(source.at, 4.0 * radius)).max(1) {
                let random = &mut self.random;
                let source = source.moved(random.direction() * random.share() * 0.3 * radius);
                let source = source.later(random.between([0.0, 0.09]));
                self.pop(source, 0.8 * radius, 1.5);
            }
            self.burst(&FLAME.scaled(scale), 200, radius, source, None);
        } else {
            self.pop(source, radius, 1.5);
            self.burst(&BLAST_FLAME.sized(scale), 400, radius, source, None);
            if self.random.below(4) == 0 || demise == Demise::BreaksUp {
                let (film, life) =
                    (Film::Ring(self.random.direction()), self.random.between([1.0, 1.49]) * scale.sqrt());
                self.fireball(Fireball { film, radius: 10.0 * radius, life, casts_light: false }, source);
            }
        }
        if !self.original {
            self.billow(source, kind, pose, scale);
        }
        self.burst(&SPARKLE.scaled(scale), 150, radius, source, None);
        self.wreckage(source, radius);
    }

    /// Fireballs that roll outward from all along a hull.
    fn billow(&mut self, source: Source, kind: &ShipType, pose: &Pose, scale: f32) {
        let radius = kind.radius as f32;
        for _ in 0..self.random.about(7.0 * scale.min(5.0) * self.view.detail(source.at, 3.0 * radius)) {
            let random = &mut self.random;
            let within = kind.bounds.centre() + kind.bounds.size() * random.in_cube().as_dvec3() * 0.4;
            let life = random.between([0.7, 1.6]) * scale.sqrt();
            let film = [Film::Bang, Film::Sheet][random.below(2)];
            let radius = radius * random.between([0.7, 1.8]) / scale.sqrt();
            let drift = source.drift + random.direction() * radius * 1.5 * random.share() / life;
            let source = Source { at: pose.to_outer(within), drift, ..source }
                .later(random.share().powi(2) * 0.35 * scale.sqrt());
            self.fireball(Fireball { film, radius, life, casts_light: false }, source);
        }
    }

    /// The glare, burning bits and fragments of something that had this radius.
    pub(super) fn wreckage(&mut self, source: Source, radius: f32) {
        let scale = (radius / FIGHTER_RADIUS).max(0.5).powf(0.7);
        let SparksDef { width, length, speed, .. } = BURNING_BITS;
        let bits = SparksDef { width: width * scale, length: length * scale, speed: speed * scale, ..BURNING_BITS };
        self.glare(source, 5.0 * radius);
        self.sparks(&bits, source, None);
        self.burst(&Template { speed: [6.0, 25.0], ..FRAGMENT }.scaled(scale), 16, radius, source, None);
    }

    fn glare(&mut self, source: Source, radius: f32) {
        if !self.original {
            self.emit(&GLARE.sized(radius), source, None);
        }
    }
}
