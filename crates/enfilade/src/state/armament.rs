//! A ship's weapons as they now are.

use super::body::Body;
use super::gun::{Charge, Gun, keeps_time};
use super::pilot::Pilot;
use super::turret::TurretState;
use crate::base::{Span, Target, Time, WeaponId, clone_reusing};
use crate::defs::{Catalog, Mount, ShipType, Station, Status};
use crate::protocol::Hold;

#[derive(Debug)]
pub(crate) struct Armament {
    pub guns: Vec<Gun>,
    pub turrets: Vec<TurretState>,
    /// It means nothing on a ship whose charge is unlimited.
    pub charge: Charge,
    /// Some gun has a `held_since`.
    pub is_held: bool,
    pub rounds: Option<u32>,
    pub countermeasures: u32,
    pub group: u16,
    pub full_guns: bool,
    pub synchronised: bool,
    /// In a pair that fires in turn, the leader is next.
    pub leaders_turn: bool,
    /// Why none of the trigger's guns fired, if there is one reason for all.
    pub trigger_hold: Option<Hold>,
    pub aiming_blind: bool,
    /// The nova that is charging, and its charge.
    pub nova: Option<(u16, f64)>,
    pub lock: Lock,
    pub disabled: bool,
    pub free_arcs: bool,
    /// Some gun has a cue or a burn, so the step must look at them all.
    pub has_unfinished: bool,
    /// The parts whose tracks have called for spent cases.
    pub ejecting: Vec<u16>,
    pub last_fired: Time,
    /// The latest moment that a firing within a burst has been set for.
    pub burst_due: Time,
}
clone_reusing!(Armament: guns, turrets, ejecting);

impl Armament {
    pub fn new(kind: &ShipType, catalog: &Catalog) -> Self {
        Self {
            guns: kind.mounts.iter().map(|&Mount { weapon, station, .. }| Gun::new(weapon, station, catalog)).collect(),
            turrets: kind.turrets.iter().map(|_| TurretState::new()).collect(),
            charge: Charge::full(kind.def.gun_energy.unwrap_or(0.0)),
            is_held: false,
            rounds: kind.def.rounds,
            countermeasures: kind.def.countermeasures,
            group: 0,
            full_guns: kind.groups.len() != 1,
            synchronised: true,
            leaders_turn: true,
            trigger_hold: Some(Hold::TriggerUp),
            aiming_blind: false,
            nova: None,
            lock: Lock::default(),
            disabled: false,
            free_arcs: false,
            has_unfinished: false,
            ejecting: Vec::new(),
            last_fired: Time::ZERO,
            burst_due: Time::ZERO,
        }
    }

    /// Whether any of its mounts may be in the middle of a burst.
    pub fn may_be_bursting(&self, step: &Span) -> bool {
        self.burst_due > Time::ZERO && keeps_time(self.burst_due, step)
    }

    /// Ends every turret's rest, after a change that it could not have planned for.
    pub fn rouse_turrets(&mut self) {
        self.turrets.iter_mut().for_each(|turret| turret.next_run = Time::ZERO);
    }

    pub fn nova_charge(&self) -> f64 {
        self.nova.map_or(0.0, |(_, charge)| charge)
    }

    /// Why a mount did not fire in the last step.
    pub fn hold(&self, mount: usize, station: Station) -> Option<Hold> {
        let own = self.guns[mount].hold;
        match station {
            _ if own == Some(Hold::Charging) && self.nova.is_some() => own,
            Station::Fixed | Station::Spinning(_) => self.trigger_hold.or(own),
            Station::Aimed(turret) | Station::Launcher(turret) => self.turrets[usize::from(turret)].hold.or(own),
            Station::Rack => own,
        }
    }
}

/// Why a ship can fire nothing at all. With `fires_in_transit`, a journey or a cloak is no reason while it is in the
/// world.
pub(crate) fn silenced(body: &Body, disabled: bool, fires_in_transit: bool, now: Time) -> Option<Hold> {
    if !body.is_alive() {
        Some(Hold::Destroyed)
    } else if body.transit.hidden || !fires_in_transit && (body.jumping || body.transit.under_way) {
        Some(Hold::Jumping)
    } else if body.dock.is_some() {
        Some(Hold::Docked)
    } else if disabled || body.suffers(Status::GunsDisabled, now) {
        Some(Hold::Disabled)
    } else {
        (!fires_in_transit && body.devices.is_cloaked()).then_some(Hold::Cloaked)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lock {
    /// What it is closing on. While this is `None`, it is opening.
    pub subject: Option<(Target, WeaponId)>,
    pub progress: f64,
    /// The armed weapon needs no lock, and its target is where it could have one.
    pub is_in_sights: bool,
    /// When its progress was last brought up to date.
    pub tracked_to: Time,
}

impl Lock {
    pub fn progress(&self) -> Option<f64> {
        self.subject.map(|_| self.progress)
    }

    /// Whether it is complete, on the pilot's present target and for the weapon that is armed.
    pub fn is_held(&self, pilot: &Pilot) -> bool {
        self.progress() == Some(1.0) && self.subject == pilot.target.zip(pilot.armed)
    }
}
