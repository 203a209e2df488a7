//! One pull of the trigger, followed until all that it fired has ended.

use enfilade::{Command, Contact, EventKind, Frame, Layer, Quadrants, ShipId, ShotId, WeaponDef, WeaponKind};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::stand::{STORE, Trial};
use super::tidy;
use crate::{Error, Rate};

/// Seconds for which anything is followed.
const LONGEST_FLIGHT: f64 = 300.0;

/// What one firing does to its target, on average, with all its pellets and submunitions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effects {
    /// Damage to a shield that is up.
    pub shield_damage: f64,
    /// Damage to bare armour.
    pub hull_damage: f64,
    /// Armour restored.
    pub repair: f64,
    /// Shield taken from every quadrant.
    pub shield_drain: f64,
    /// Gun charge taken.
    pub charge_drain: f64,
    /// Metres a second added to its velocity.
    pub push: f64,
    /// Seconds for which it drifts.
    pub unpowered: f64,
    /// Seconds for which it cannot fire.
    pub guns_disabled: f64,
    /// The share of its top speed that a limpet takes, if one is attached.
    pub limpet: Option<f64>,
}

/// What came of some volleys.
#[derive(Default)]
pub(super) struct Landed {
    firings: u64,
    /// Shots that reached the first target, by themselves or by any of their submunitions.
    pub hits: Rate,
    /// The most targets that one volley reached.
    pub ships: usize,
    /// On the first target, summed over the firings.
    sums: Effects,
}

/// The shots of the volley under way.
#[derive(Default)]
struct Shots {
    /// The shot from the muzzle that each submunition comes from.
    roots: FxHashMap<ShotId, ShotId>,
    landed: FxHashSet<ShotId>,
    ships: FxHashSet<ShipId>,
}

impl Shots {
    fn root(&self, shot: ShotId) -> ShotId {
        self.roots.get(&shot).copied().unwrap_or(shot)
    }

    /// Whether it is on the first target.
    fn touch(&mut self, contact: &Contact, trial: &Trial) -> bool {
        self.ships.extend(Some(contact.ship).filter(|ship| *ship != trial.shooter));
        let is_first = contact.ship == trial.targets[0];
        self.landed.extend(contact.shot.filter(|_| is_first).map(|shot| self.root(shot)));
        is_first
    }
}

impl Landed {
    /// Fires one more volley of the shooter's weapon, which is `def`.
    pub fn fire(&mut self, mut trial: Trial, def: &WeaponDef, is_shielded: bool) -> Result<(), Error> {
        let target = trial.targets[0];
        let full = if is_shielded { STORE } else { 0.0 };
        trial.world.command(target, Command::Shields(Quadrants::all(full)))?;
        let pull = if def.kind == WeaponKind::Nova { def.charge_time + 0.1 } else { 1e-6 };
        trial.world.command(trial.shooter, Command::Fire(pull))?;
        let gaps = f64::from(def.burst - 1) * (def.burst_gap + def.burst_jitter) + def.burst_gaps.iter().sum::<f64>();
        let firing = pull + gaps + def.sustain + 0.1;
        // A mine that lies still has done all that it will once it is armed.
        let flight = if def.mine && def.speed == 0.0 { def.arm_time + 0.2 } else { LONGEST_FLIGHT };

        let (mut shots, mut frame, mut last_event) = (Shots::default(), Frame::default(), 0.0);
        while trial.time() < firing.min(LONGEST_FLIGHT) + if shots.ships.is_empty() { flight } else { LONGEST_FLIGHT } {
            trial.world.tick();
            self.count(&trial, def, &mut shots)?;
            let world = &trial.world;
            last_event = if world.events().is_empty() { last_event } else { trial.time() };
            // Submunitions and waves leave a step after the event that releases them.
            if trial.time() > firing.max(last_event + 0.1) && world.shot_count() + world.missile_count() == 0 {
                world.write_frame(&mut frame, 1.0);
                if frame.waves.is_empty() && frame.missiles.is_empty() {
                    break;
                }
            }
        }
        let ship = trial.world.ship(target)?;
        // Damage falls on one quadrant, and a drain on all four.
        let drain = ship.shields.map(|shield| full - shield).min();
        self.sums.shield_drain += drain;
        self.sums.shield_damage -= 4.0 * drain;
        self.sums.charge_drain += STORE - ship.charge.unwrap_or(STORE);
        self.sums.limpet = self.sums.limpet.or(ship.limpet);
        self.hits.count += shots.landed.len() as u64;
        self.ships = self.ships.max(shots.ships.len());
        Ok(())
    }

    fn count(&mut self, trial: &Trial, def: &WeaponDef, shots: &mut Shots) -> Result<(), Error> {
        let mut touched_at = None;
        for event in trial.world.events() {
            match event.kind {
                EventKind::Fired { .. } => {
                    self.firings += 1;
                    self.hits.of += u64::from(def.pellets);
                }
                EventKind::Split { parent, shot, count, .. } => {
                    let root = shots.root(parent);
                    shots.roots.extend((0..count).map(|index| (ShotId(shot.0.wrapping_add(index)), root)));
                }
                EventKind::Hit { ref contact, layer, damage } if shots.touch(contact, trial) => {
                    let Effects { shield_damage, hull_damage, .. } = &mut self.sums;
                    *(if layer == Layer::Shield { shield_damage } else { hull_damage }) += damage;
                    touched_at = Some(event.time);
                }
                EventKind::Glanced { ref contact, .. } if shots.touch(contact, trial) => touched_at = Some(event.time),
                EventKind::Pushed { ref contact, gain } if shots.touch(contact, trial) => {
                    self.sums.push += gain.length();
                }
                EventKind::Repaired { ship, amount, .. } if ship == trial.targets[0] => self.sums.repair += amount,
                _ => {}
            }
        }
        if let Some(since) = touched_at.map(|time| trial.world.time() - time) {
            let ship = trial.world.ship(trial.targets[0])?;
            let Effects { unpowered, guns_disabled, .. } = &mut self.sums;
            for (longest, left) in [(unpowered, ship.unpowered), (guns_disabled, ship.guns_disabled)] {
                *longest = longest.max(if left > 0.0 { left + since } else { 0.0 });
            }
        }
        Ok(())
    }

    /// For one firing.
    pub fn effects(&self) -> Effects {
        let (sums, each) = (&self.sums, |sum: f64| tidy(sum / self.firings.max(1) as f64));
        Effects {
            shield_damage: each(sums.shield_damage),
            hull_damage: each(sums.hull_damage),
            repair: each(sums.repair),
            shield_drain: each(sums.shield_drain),
            charge_drain: each(sums.charge_drain),
            push: each(sums.push),
            unpowered: tidy(sums.unpowered),
            guns_disabled: tidy(sums.guns_disabled),
            limpet: sums.limpet,
        }
    }
}
