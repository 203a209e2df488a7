//! What came of a battle. As JSON it is what `enfilade run --json` prints.

use enfilade::{Quadrants, Rules};
use serde::{Serialize, Serializer};

use crate::NotSimulated;
use crate::figures::{count, counted, figure};

/// What came of a battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The scenario's name.
    pub scenario: String,
    /// The seed that it ran with.
    pub seed: u64,
    /// Seconds that it ran for.
    pub time: f64,
    /// Ticks that it ran for.
    pub ticks: u64,
    /// Why it ended.
    pub ending: Ending,
    /// The surviving team, or among allies the first to spawn.
    pub winner: Option<String>,
    /// Of the whole final state. In JSON it is 16 hexadecimal digits.
    #[serde(serialize_with = "hexadecimal")]
    pub hash: u64,
    /// Teams with combatants, in the order that they spawned.
    pub teams: Vec<TeamReport>,
    /// In the order that they spawned.
    pub ships: Vec<ShipReport>,
    /// Those that fired, in the catalog's order.
    pub weapons: Vec<WeaponReport>,
    /// What is not simulated of the ships that took part. JSON leaves it out if it is empty.
    #[serde(skip_serializing_if = "NotSimulated::is_empty")]
    pub not_simulated: NotSimulated,
}

impl Report {
    /// Who won and when, as a sentence.
    pub fn result(&self) -> String {
        let time = figure((self.time * 10.0).round() / 10.0);
        let winners = self.teams.iter().find(|team| Some(&team.name) == self.winner.as_ref());
        match (winners, self.ending) {
            (Some(team), _) => {
                let left = format!("{} of {}", count(team.survivors), counted(team.ships, "ship"));
                format!("Team {} wins after {time} s, with {left} left.", team.name)
            }
            (None, Ending::Decided) => format!("No winner: no team was left after {time} s."),
            (None, Ending::Stopped) => format!("No winner: stopped at {time} s."),
            (None, Ending::Duration) => format!("No winner: time ran out at {time} s."),
        }
    }
}

/// Such as `standard rules at 60 Hz`.
pub fn describe_rules(rules: &Rules) -> String {
    let is = |set: Rules| Rules { tick_rate: rules.tick_rate, ..set } == *rules;
    let name =
        [("standard", Rules::standard()), ("original", Rules::original())].into_iter().find(|(_, set)| is(set.clone()));
    format!("{} rules at {} Hz", name.map_or("custom", |(name, _)| name), rules.tick_rate)
}

fn hexadecimal<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}

/// Why a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// No enemies were left.
    Decided,
    /// It ran for its duration.
    Duration,
    /// Its recording stops before either.
    Stopped,
}

/// What became of a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// It was still there at the end, or in transit.
    Survived,
    /// It warped out of the battle: it is alive, but counts for no side.
    Departed,
    /// It was destroyed.
    Destroyed,
    /// A command took it away whole.
    Removed,
}

/// One ship's battle. Its state is that at the end, or at the moment when it left the battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShipReport {
    /// Its name in the scenario.
    pub name: String,
    /// Its type's key.
    #[serde(rename = "type")]
    pub kind: String,
    /// The team that it ended on.
    pub team: String,
    /// It is no obstacle or marker.
    pub combatant: bool,
    /// It survived or departed.
    pub alive: bool,
    /// What became of it.
    pub fate: Fate,
    /// When it was destroyed, departed or was removed, in seconds.
    pub lost_at: Option<f64>,
    /// The ship that destroyed it.
    pub destroyed_by: Option<String>,
    /// The key of the weapon that did, unless it was a collision or a command.
    pub destroyed_with: Option<String>,
    /// It ended between gates, in a warp, or yet to arrive.
    pub hidden: bool,
    /// Its arrivals through a gate.
    pub jumps: u64,
    /// Its arrivals by warp.
    pub warps: u64,
    /// Metres.
    pub position: [f64; 3],
    /// Metres a second.
    pub velocity: [f64; 3],
    /// Each quadrant's shield.
    pub shields: Quadrants,
    /// Each quadrant's armour. With components, all four are the weakest hull's.
    pub armour: Quadrants,
    /// What is left of its weakest quadrant or hull, from 0 to 1.
    pub integrity: f64,
    /// Firings of every weapon, each counted once however many pellets it threw.
    pub shots_fired: u64,
    /// Shots, pellets, missiles and beams that struck a ship or a missile, each counted once.
    pub hits: u64,
    /// Ships that it destroyed, on any side.
    pub kills: u64,
    /// What its weapons took from shields, armour and components.
    pub damage_dealt: f64,
    /// What its shields, armour and components lost, collisions included.
    pub damage_taken: f64,
    /// In the order that they were lost.
    pub components_lost: Vec<LostComponent>,
}

/// A component that was shot off.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LostComponent {
    /// The part's name.
    pub name: String,
    /// What it was to its ship.
    pub class: enfilade::PartClass,
    /// Seconds.
    pub time: f64,
    /// The ship that did it.
    pub by: Option<String>,
}

/// The sums over a team's combatants.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TeamReport {
    /// Its name.
    pub name: String,
    /// Ships that ended on it, alive or not.
    pub ships: usize,
    /// Those that survived, and are still in the battle.
    pub survivors: usize,
    /// Those that left it alive.
    pub departed: usize,
    /// As a ship's.
    pub shots_fired: u64,
    /// As a ship's.
    pub hits: u64,
    /// As a ship's.
    pub kills: u64,
    /// As a ship's.
    pub damage_dealt: f64,
}

impl TeamReport {
    /// Counts a ship in.
    pub fn add(&mut self, ship: &ShipReport) {
        self.ships += 1;
        self.survivors += usize::from(ship.fate == Fate::Survived);
        self.departed += usize::from(ship.fate == Fate::Departed);
        self.shots_fired += ship.shots_fired;
        self.hits += ship.hits;
        self.kills += ship.kills;
        self.damage_dealt += ship.damage_dealt;
    }
}

/// One weapon type's battle, over all the ships that fired it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WeaponReport {
    /// Its key.
    pub weapon: String,
    /// What people call it.
    pub name: String,
    /// As a ship's.
    pub shots_fired: u64,
    /// Shots a firing.
    pub pellets: u32,
    /// As a ship's.
    pub hits: u64,
    /// Ships that it dealt the last blow to.
    pub kills: u64,
    /// What it took from shields, armour and components.
    pub damage: f64,
}

impl WeaponReport {
    /// The share of its shots that hit, from 0 to 1.
    pub fn accuracy(&self) -> f64 {
        self.hits as f64 / (self.shots_fired * u64::from(self.pellets)).max(1) as f64
    }
}
