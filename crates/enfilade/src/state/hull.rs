//! A ship's shields, armour and parts.

use super::teams::Teams;
use super::turret::Slew;
use crate::base::{ShipId, TeamId, Time, clone_reusing};
use crate::defs::{HullKind, Part, PartClass, Playback, Quadrant, Quadrants, ShipType};
use crate::protocol::{Condition, Relation};

/// Seconds after which the tally of recent damage starts again.
const RECENT: u64 = 5;
/// Shield moved between the ends in a second, as a fraction of a quadrant's.
const BALANCE_RATE: f64 = 100.0 / 24.0;
/// What the receiving shield holds, and its reserve as much again, as a fraction of a quadrant's.
const BALANCE_CAP: f64 = 5.0 / 6.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PartState {
    pub armour: f64,
    pub shown: bool,
    pub playing: Option<Playback>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub attacker: ShipId,
    pub damage: f64,
    pub last_hit: Time,
}

#[derive(Debug)]
pub(crate) struct Hull {
    pub shields: Quadrants,
    pub armour: Quadrants,
    /// Fore and aft.
    pub reserves: [f64; 2],
    pub parts: Vec<PartState>,
    /// By turret.
    pub aims: Vec<Slew>,
    /// The fraction of its engines that is left.
    pub engines: f64,
    pub has_generator: bool,
    pub threat: Option<Threat>,
    /// When a wave last struck it.
    pub waved_at: Option<Time>,
    /// The teams whose limpets it carries, and the fraction of its top speed that the worst of those takes.
    pub limpets: Vec<TeamId>,
    pub slowed: f64,
}
clone_reusing!(Hull: parts, aims, limpets);

impl Hull {
    pub fn new(kind: &ShipType) -> Self {
        let part = |part: &Part| {
            let playing = part.track_named("startup").map(|track| Playback { track, pace: 1.0, ..Playback::default() });
            PartState { armour: part.armour, shown: !part.damaged, playing }
        };
        let mut hull = Self {
            shields: Quadrants::all(kind.def.shield),
            armour: Quadrants::all(kind.def.armour),
            reserves: [0.0; 2],
            parts: kind.parts.iter().map(part).collect(),
            aims: kind.turrets.iter().map(|turret| Slew::still(turret.first_aim())).collect(),
            engines: 1.0,
            has_generator: false,
            threat: None,
            waved_at: None,
            limpets: Vec::new(),
            slowed: 0.0,
        };
        hull.count_parts(kind);
        hull
    }

    /// Works out what its remaining parts give it.
    pub fn count_parts(&mut self, kind: &ShipType) {
        let of_class =
            |class| kind.parts.iter().zip(&self.parts).filter(move |(part, _)| part.class == class && !part.damaged);
        let left = |class| of_class(class).filter(|(_, state)| state.shown).count();
        let engines = of_class(PartClass::Engine).count();
        self.has_generator = left(PartClass::ShieldGenerator) > 0;
        self.engines = if engines == 0 { 1.0 } else { left(PartClass::Engine) as f64 / engines as f64 };
    }

    /// Whether any part is left that can be struck and damaged. A model need not have a hull that can.
    pub fn has_anything_to_lose(&self, kind: &ShipType) -> bool {
        let is_armoured = |part: &Part| !part.damaged && kind.parts[usize::from(part.assembly)].armour > 0.0;
        let mut left = kind.parts.iter().zip(&self.parts).filter(|(_, state)| state.shown);
        left.any(|(part, _)| is_armoured(part) && part.geometry.triangle_count() > 0)
    }

    /// The reverse of [`shown_armour`](Self::shown_armour): a ship with components takes the least on each hull.
    pub fn set_armour(&mut self, kind: &ShipType, armour: Quadrants) {
        if kind.hulls().next().is_none() {
            self.armour = if kind.def.hull == HullKind::Pool { Quadrants::all(armour.min()) } else { armour };
        }
        kind.hulls().for_each(|part| self.parts[part].armour = armour.min());
    }

    pub fn is_shown(&self, part: Option<u16>) -> bool {
        part.is_none_or(|part| self.parts.get(usize::from(part)).is_some_and(|part| part.shown))
    }

    #[inline]
    pub fn condition(&self, kind: &ShipType) -> Condition {
        if kind.def.hull == HullKind::Pool {
            return Condition { shields: 1.0, guns: 1.0, speed: self.engines };
        }
        let scale = 1.0 / kind.def.armour;
        let left = self.armour.map(|armour| if armour >= kind.def.armour { 1.0 } else { (armour * scale).max(0.0) });
        Condition {
            shields: left.sum() / 4.0,
            guns: left.fore / 2.0 + (left.left + left.right) / 4.0,
            speed: (0.25 + 0.75 * left.aft) * self.engines,
        }
    }

    /// Its armour and what that is when whole. A ship with components shows its weakest hull on every side.
    pub fn shown_armour(&self, kind: &ShipType) -> (Quadrants, f64) {
        let hulls = kind.hulls().map(|part| (self.parts[part].armour, kind.parts[part].armour));
        match hulls.min_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1))) {
            Some((left, full)) => (Quadrants::all(left), full),
            None => (self.armour, kind.def.armour),
        }
    }

    pub fn integrity(&self, kind: &ShipType) -> f64 {
        let (armour, full) = self.shown_armour(kind);
        (armour.min() / full).clamp(0.0, 1.0)
    }

    pub fn reserve(&mut self, quadrant: Quadrant) -> Option<&mut f64> {
        match quadrant {
            Quadrant::Fore => Some(&mut self.reserves[0]),
            Quadrant::Aft => Some(&mut self.reserves[1]),
            Quadrant::Left | Quadrant::Right => None,
        }
    }

    /// Returns whether there may be more to regain.
    pub fn recharge(&mut self, full: f64, gain: f64) -> bool {
        if gain == 0.0 || self.shields.min() >= full {
            return false;
        }
        // What one end holds beyond its fraction, the other cannot regain.
        let cap = |other: f64, reserve: f64| full - (other + reserve - full).max(0.0);
        let (fore, aft) = (cap(self.shields.aft, self.reserves[1]), cap(self.shields.fore, self.reserves[0]));
        let caps = Quadrants { fore, aft, ..Quadrants::all(full) };
        for quadrant in Quadrant::ALL {
            let shield = &mut self.shields[quadrant];
            *shield = (*shield + gain).min(caps[quadrant]).max(*shield);
        }
        true
    }

    /// Moves shield toward the nose, or with a negative `push` toward the tail.
    pub fn balance(&mut self, kind: &ShipType, push: f64, seconds: f64) {
        let ends = [(Quadrant::Fore, 0), (Quadrant::Aft, 1)];
        let [(to, to_reserve), (from, from_reserve)] = if push > 0.0 { ends } else { [ends[1], ends[0]] };
        let cap = kind.def.shield * BALANCE_CAP;
        let held = self.shields[to] + self.reserves[to_reserve];
        let available = if self.shields[from] > 0.0 { self.shields[from] + self.reserves[from_reserve] } else { 0.0 };
        let moved = (push.abs() * kind.def.shield * BALANCE_RATE * seconds).min(available).min(2.0 * cap - held);
        if moved <= 0.0 {
            return;
        }
        let out_of_reserve = moved.min(self.reserves[from_reserve]);
        self.reserves[from_reserve] -= out_of_reserve;
        self.shields[from] -= moved - out_of_reserve;
        self.shields[to] = (self.shields[to] + moved).min(cap);
        self.reserves[to_reserve] = held + moved - self.shields[to];
    }

    pub fn needs_repair(&self, kind: &ShipType) -> bool {
        let is_worn = |&part: &u16| self.is_worn(kind, part);
        !self.limpets.is_empty() || self.armour.min() < kind.def.armour || kind.components.iter().any(is_worn)
    }

    /// Whether a component is there, and short of its full armour.
    pub fn is_worn(&self, kind: &ShipType, part: u16) -> bool {
        let state = &self.parts[usize::from(part)];
        state.shown && state.armour < kind.parts[usize::from(part)].armour
    }

    /// Allies share their marks.
    pub fn is_marked_by(&self, team: TeamId, teams: &Teams) -> bool {
        self.limpets.iter().any(|&other| teams.relation(team, other) == Relation::Ally)
    }

    pub fn remember(&mut self, attacker: ShipId, damage: f64, now: Time) {
        let earlier = self.recent_threat(now).map_or(0.0, |threat| threat.damage);
        self.threat = Some(Threat { attacker, damage: earlier + damage, last_hit: now });
    }

    pub fn recent_threat(&self, now: Time) -> Option<Threat> {
        let window = |time: Time| time.0 / (RECENT * Time::from_seconds(1.0).0);
        self.threat.filter(|threat| window(threat.last_hit) == window(now))
    }
}
