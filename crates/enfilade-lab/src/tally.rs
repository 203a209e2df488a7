//! Keeps the score from events alone, so that a quiet tick costs nothing however many ships there are.

use enfilade::{Contact, Cue, EventKind, Harmless, Order, Quadrants, ShipId, Shooter, ShotId, WeaponId, World};
use enfilade_content::{Battle, Placed};
use rustc_hash::FxHashMap;

use crate::shot_set::ShotSet;
use crate::{Ending, Fate, LostComponent, NotSimulated, Report, ShipReport, TeamReport, WeaponReport};

pub(crate) struct Tally {
    /// In the roster's order.
    ships: Vec<ShipReport>,
    /// What last damaged each ship.
    last_blows: Vec<Option<WeaponId>>,
    weapons: FxHashMap<WeaponId, WeaponReport>,
    landed: ShotSet,
    /// Ships on their way out of the battle by warp.
    departing: Vec<ShipId>,
    pub survivors: usize,
}

fn blank(battle: &Battle, ship: &Placed) -> ShipReport {
    let kind = &battle.world.catalog()[ship.kind];
    ShipReport {
        name: ship.name.clone(),
        kind: kind.key.clone(),
        team: ship.team.clone(),
        combatant: kind.is_combatant(),
        alive: true,
        fate: Fate::Survived,
        lost_at: None,
        destroyed_by: None,
        destroyed_with: None,
        hidden: false,
        jumps: 0,
        warps: 0,
        position: [0.0; 3],
        velocity: [0.0; 3],
        shields: Quadrants::default(),
        armour: Quadrants::default(),
        integrity: 0.0,
        shots_fired: 0,
        hits: 0,
        kills: 0,
        damage_dealt: 0.0,
        damage_taken: 0.0,
        components_lost: Vec::new(),
    }
}

impl Tally {
    pub fn new(battle: &Battle) -> Self {
        let ships: Vec<_> = battle.roster.placed().iter().map(|ship| blank(battle, ship)).collect();
        let weapons = battle.world.catalog().weapons().map(|weapon| {
            let (key, name) = (weapon.key.clone(), weapon.name().to_owned());
            (weapon.id, WeaponReport { weapon: key, name, pellets: weapon.def.pellets, ..WeaponReport::default() })
        });
        Self {
            last_blows: vec![None; ships.len()],
            survivors: ships.iter().filter(|ship| ship.combatant).count(),
            weapons: weapons.collect(),
            landed: ShotSet::default(),
            departing: Vec::new(),
            ships,
        }
    }

    fn shooter(&mut self, battle: &Battle, by: Option<Shooter>) -> Option<&mut ShipReport> {
        Some(&mut self.ships[battle.roster.index(by?.ship)?])
    }

    fn weapon(&mut self, weapon: Option<WeaponId>) -> Option<&mut WeaponReport> {
        self.weapons.get_mut(&weapon?)
    }

    /// Counts the events of the last tick.
    pub fn count(&mut self, battle: &Battle) {
        for event in battle.world.events() {
            self.count_one(battle, event.time, &event.kind);
        }
    }

    /// It gives up on an event about a ship that the scenario did not spawn.
    pub fn count_one(&mut self, battle: &Battle, time: f64, event: &EventKind) -> Option<()> {
        let name = |by: Option<Shooter>| Some(battle.name(by?.ship)?.to_owned());
        match *event {
            EventKind::Fired { by, weapon, shot, .. } => {
                let weapon = self.weapons.get_mut(&weapon)?;
                weapon.shots_fired += 1;
                self.landed.fired(shot, weapon.pellets);
                self.shooter(battle, Some(by))?.shots_fired += 1;
            }
            EventKind::Split { weapon, shot, count, .. } => {
                self.weapons.get_mut(&weapon)?.shots_fired += u64::from(count);
                self.landed.fired(shot, count.min(enfilade::limits::SUBMUNITIONS));
            }
            EventKind::Hit { ref contact, damage, .. } => self.count_damage(battle, contact, damage)?,
            EventKind::Glanced { ref contact, why, .. } => {
                let struck = &self.ships[battle.roster.index(contact.ship)?];
                if why != Harmless::Unyielding || struck.combatant && struck.alive {
                    self.count_hit(battle, contact.by, contact.weapon, contact.shot?)?;
                }
            }
            EventKind::MissileHit { by, shot, .. } => self.count_hit(battle, by, mounted_weapon(battle, by), shot)?,
            EventKind::ComponentLost { ship, part, by, .. } => {
                let index = battle.roster.index(ship)?;
                let part = battle.world.catalog()[battle.roster.placed()[index].kind].parts.get(usize::from(part))?;
                let lost = LostComponent { name: part.name.clone(), class: part.class, time, by: name(by) };
                self.ships[index].components_lost.push(lost);
            }
            EventKind::Destroyed { ship, by, .. } => {
                self.note_state(battle, ship);
                let index = self.lose(battle, ship, Fate::Destroyed, time)?;
                self.ships[index].destroyed_by = name(by);
                let weapon = by.and(self.last_blows[index]).and_then(|weapon| self.weapons.get(&weapon));
                self.ships[index].destroyed_with = weapon.map(|weapon| weapon.weapon.clone());
                self.shooter(battle, by)?.kills += 1;
                self.weapon(self.last_blows[index])?.kills += 1;
            }
            EventKind::Removed { ship, pose, velocity, .. } => {
                let index = self.lose(battle, ship, Fate::Removed, time)?;
                (self.ships[index].position, self.ships[index].velocity) = (pose.position.into(), velocity.into());
            }
            EventKind::JumpedIn { ship, gate } => {
                let report = &mut self.ships[battle.roster.index(ship)?];
                *(if gate.is_some() { &mut report.jumps } else { &mut report.warps }) += 1;
            }
            EventKind::Cue { ship, cue: Cue::WarpsOut, .. } => {
                if matches!(battle.world.ship(ship).ok()?.order, Order::WarpOut { target, .. } if target == ship) {
                    self.departing.push(ship);
                }
            }
            EventKind::Cue { ship, cue: Cue::Departs, at } => {
                let index = self.lose(battle, ship, Fate::Departed, time)?;
                self.ships[index].position = at.into();
            }
            _ => {}
        }
        Some(())
    }

    fn count_damage(&mut self, battle: &Battle, contact: &Contact, damage: f64) -> Option<()> {
        let struck = battle.roster.index(contact.ship)?;
        self.ships[struck].damage_taken += damage;
        self.last_blows[struck] = contact.weapon;
        self.weapon(contact.weapon)?.damage += damage;
        self.shooter(battle, contact.by)?.damage_dealt += damage;
        self.count_hit(battle, contact.by, contact.weapon, contact.shot?)
    }

    fn count_hit(
        &mut self,
        battle: &Battle,
        by: Option<Shooter>,
        weapon: Option<WeaponId>,
        shot: ShotId,
    ) -> Option<()> {
        if self.landed.hit(shot) {
            self.shooter(battle, by)?.hits += 1;
            self.weapon(weapon)?.hits += 1;
        }
        Some(())
    }

    /// The ship's index, unless it has left the battle already.
    fn lose(&mut self, battle: &Battle, ship: ShipId, fate: Fate, time: f64) -> Option<usize> {
        let index = battle.roster.index(ship).filter(|&index| self.ships[index].fate == Fate::Survived)?;
        let report = &mut self.ships[index];
        (report.alive, report.fate, report.lost_at) = (fate == Fate::Departed, fate, Some(time));
        self.survivors -= usize::from(report.combatant);
        Some(index)
    }

    /// Copies a ship's state from the world, unless it has been lost.
    pub fn note_state(&mut self, battle: &Battle, ship: ShipId) {
        let (Some(index), Ok(status)) = (battle.roster.index(ship), battle.world.ship(ship)) else { return };
        let report = &mut self.ships[index];
        if report.fate == Fate::Survived {
            report.hidden = status.hidden;
            (report.position, report.velocity) = (status.pose.position.into(), status.velocity.into());
            (report.shields, report.armour, report.integrity) = (status.shields, status.armour, status.integrity);
            battle.world.team_name(status.team).unwrap_or_default().clone_into(&mut report.team);
        }
    }

    pub fn note_departing(&mut self, battle: &Battle) {
        self.departing.retain(|&ship| battle.world.ship(ship).is_ok());
        for index in 0..self.departing.len() {
            self.note_state(battle, self.departing[index]);
        }
    }

    pub fn into_report(mut self, battle: &Battle, scenario: String, seed: u64) -> Report {
        let world = &battle.world;
        battle.ships().for_each(|(_, ship)| self.note_state(battle, ship));
        let ending = match world.outcome() {
            Some(_) => Ending::Decided,
            None if battle.is_over() => Ending::Duration,
            None => Ending::Stopped,
        };
        let weapons = world.catalog().weapons().filter_map(|weapon| self.weapons.remove(&weapon.id));
        Report {
            scenario,
            seed,
            time: world.time(),
            ticks: world.ticks(),
            ending,
            winner: winner(world),
            hash: world.hash(),
            weapons: weapons.filter(|weapon| weapon.shots_fired + weapon.hits > 0).collect(),
            teams: teams(&self.ships),
            ships: self.ships,
            not_simulated: NotSimulated::of(battle.roster.placed().iter().map(|ship| &world.catalog()[ship.kind])),
        }
    }
}

/// The surviving team's name, or among allies that of the first to spawn.
pub(crate) fn winner(world: &World) -> Option<String> {
    let team = world.outcome().map_or_else(|| world.leading_team(), |outcome| outcome.winner)?;
    world.team_name(team).map(str::to_owned)
}

/// A scenario's script never swaps a weapon, so a mount holds what its type gave it.
fn mounted_weapon(battle: &Battle, by: Option<Shooter>) -> Option<WeaponId> {
    let kind = battle.roster.placed()[battle.roster.index(by?.ship)?].kind;
    Some(battle.world.catalog()[kind].mounts.get(usize::from(by?.mount?))?.weapon)
}

pub(crate) fn teams(ships: &[ShipReport]) -> Vec<TeamReport> {
    let mut teams = Vec::new();
    let mut places = FxHashMap::default();
    for ship in ships.iter().filter(|ship| ship.combatant) {
        let place = *places.entry(&ship.team).or_insert_with(|| {
            teams.push(TeamReport { name: ship.team.clone(), ..TeamReport::default() });
            teams.len() - 1
        });
        teams[place].add(ship);
    }
    teams
}
