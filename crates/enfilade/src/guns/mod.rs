//! A ship's weapons as they now are, and the step that fires them.

mod blind_fire;
pub(crate) mod firing;
mod line_of_fire;
pub(crate) mod mount;
mod nova;
pub(crate) mod phase;
mod rhythm;
mod selection;
pub(crate) mod step;
mod volley;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::rhythm::Heat;
use crate::beams::Burn;
use crate::missiles::racks::Lock;
use crate::time::Time;
use crate::turrets::TurretState;
use crate::weapons::lead::Aimer;
use crate::{Catalog, Hold, Mount, MountScale, ShipType, Station, WeaponId};

/// One mount.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Gun {
    pub weapon: WeaponId,
    pub scale: MountScale,
    pub ready_at: Time,
    /// Firings still to come in its burst.
    burst_left: u32,
    pub heat: Heat,
    /// Why it did not fire when it was last asked to.
    pub hold: Option<Hold>,
    /// What was last in its line of fire, and when it looks again.
    pub blocked: Option<(Hold, Time)>,
    /// How long its trigger has been held in all, which decides the shots that are heard.
    held_for: Time,
    /// Missiles left, in a rack or a missile turret.
    pub stock: u32,
    /// Free shots that tracks have called for.
    pub cued: u32,
    source_hint: u32,
    pub burn: Option<Burn>,
}

impl Gun {
    pub fn new(weapon: WeaponId, station: Station, catalog: &Catalog) -> Self {
        Self {
            weapon,
            scale: MountScale::default(),
            ready_at: Time::ZERO,
            burst_left: 0,
            heat: Heat::default(),
            hold: Some(Hold::TriggerUp),
            blocked: None,
            held_for: Time::ZERO,
            stock: if station == Station::Rack { catalog[weapon].def.rack_size } else { 0 },
            cued: 0,
            source_hint: u32::MAX,
            burn: None,
        }
    }

    /// Takes another weapon. The mount keeps its scale, and a swap is no way round the refire or the heat.
    pub fn swap(&mut self, new: Self) {
        *self = Self { scale: self.scale, ready_at: self.ready_at, heat: self.heat, ..new };
    }

    pub fn aimer<'a>(&self, catalog: &'a Catalog, position: DVec3, velocity: DVec3) -> Aimer<'a> {
        Aimer { weapon: &catalog[self.weapon], position, velocity, speed_scale: self.scale.speed }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Armament {
    pub guns: Vec<Gun>,
    pub turrets: Vec<TurretState>,
    /// It means nothing on a ship whose charge is unlimited.
    pub charge: f64,
    pub rounds: Option<u32>,
    pub countermeasures: u32,
    pub group: u16,
    pub full_guns: bool,
    pub synchronised: bool,
    /// In a pair that fires in turn, the leader is next.
    leaders_turn: bool,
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
    burst_due: Time,
}
crate::world::clone_reusing!(Armament: guns, turrets, ejecting);

impl Armament {
    pub fn new(kind: &ShipType, catalog: &Catalog) -> Self {
        Self {
            guns: kind.mounts.iter().map(|&Mount { weapon, station, .. }| Gun::new(weapon, station, catalog)).collect(),
            turrets: kind.turrets.iter().map(TurretState::new).collect(),
            charge: kind.def.gun_energy.unwrap_or(0.0),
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
