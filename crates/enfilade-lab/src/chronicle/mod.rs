//! A battle's report: one HTML page, from a live battle or a recording.

mod courses;
mod map;
mod strength;
mod tables;
mod tracers;

use std::collections::BTreeMap;

use enfilade::{Hold, WeaponId, World};
use enfilade_content::{Battle, Scenario};
use serde_json::json;

use self::courses::Courses;
use self::map::Plane;
use self::tracers::Tracers;
use crate::recording::{Recording, RecordingError, Sample, Sampler};
use crate::tally::Tally;
use crate::{Ending, Report, page};

const TEMPLATE: &str = concat!(
    include_str!("page.html"),
    "{% block style %}{% raw %}",
    include_str!("page.css"),
    "{% endraw %}{% endblock %}{% block script %}<script>{% raw %}",
    include_str!("battle.js"),
    include_str!("painter.js"),
    include_str!("controls.js"),
    "{% endraw %}</script>{% endblock %}",
);

/// Follows a battle, and then tells it as a page: an animated map, strength over time, weapons and kills.
///
/// It thins what it keeps as the battle goes on, so the page stays at a few megabytes however large or long that is.
///
/// ```
/// use enfilade_content::{Options, Scenario};
/// use enfilade_lab::{Chronicle, Fight};
///
/// let scenario = Scenario::load("skirmish", &Options { duration: Some(5.0), ..Options::default() })?;
/// let mut fight = Fight::new(&scenario);
/// let mut chronicle = Chronicle::new(&scenario, fight.battle());
/// while fight.tick().is_some() {
///     chronicle.after_tick(&fight.battle().world);
/// }
/// chronicle.end(&fight.battle().world);
/// assert!(chronicle.page(&fight.finish()).starts_with("<!doctype html>"));
/// # Ok::<(), enfilade_content::Problems>(())
/// ```
pub struct Chronicle {
    scenario: Scenario,
    plane: Plane,
    courses: Courses,
    tracers: Tracers,
    holds: BTreeMap<(WeaponId, Option<Hold>), f64>,
    sampler: Sampler,
    sample: Sample,
}

impl Chronicle {
    /// Begins with a battle that a scenario has just started.
    pub fn new(scenario: &Scenario, battle: &Battle) -> Self {
        let mut chronicle = Self::blank(scenario, battle);
        chronicle.take_sample(&battle.world, false);
        chronicle
    }

    fn blank(scenario: &Scenario, battle: &Battle) -> Self {
        let plane = Plane::of(&battle.world);
        Self {
            scenario: scenario.clone(),
            plane,
            courses: Courses::new(battle, plane),
            tracers: Tracers::new(plane),
            holds: BTreeMap::new(),
            sampler: Sampler::default(),
            sample: Sample::default(),
        }
    }

    /// Follows the tick that has just run.
    pub fn after_tick(&mut self, world: &World) {
        if self.sampler.note(world, &mut self.sample) {
            self.take_sample(world, false);
        }
    }

    /// Notes how the battle ended.
    pub fn end(&mut self, world: &World) {
        self.take_sample(world, true);
    }

    fn take_sample(&mut self, world: &World, is_last: bool) {
        self.sampler.take(world, &mut self.sample);
        self.follow(is_last);
        self.sample.events.clear();
    }

    fn follow(&mut self, is_last: bool) {
        self.courses.follow(&self.sample, is_last);
        self.tracers.follow(&self.sample, &self.scenario.content.catalog);
        for held in &self.sample.holds {
            *self.holds.entry((held.weapon, held.hold)).or_default() += held.seconds;
        }
    }

    /// The page of a recording. It shows what was recorded, whatever today's rules would make of the battle.
    pub fn page_of(recording: &Recording) -> Result<String, RecordingError> {
        let scenario = recording.scenario();
        // It is never ticked: it only gives the names and types.
        let battle = scenario.start();
        let (mut chronicle, mut tally) = (Self::blank(scenario, &battle), Tally::new(&battle));
        let (mut samples, mut teams) = (recording.samples(), vec![usize::MAX; scenario.ships().len()]);
        while samples.read(&mut chronicle.sample)? {
            chronicle.follow(chronicle.sample.tick == recording.ticks());
            for event in &chronicle.sample.events {
                tally.count_one(&battle, event.time, &event.kind);
            }
            for ship in &chronicle.sample.frame.ships {
                battle.roster.index(ship.id).into_iter().for_each(|index| teams[index] = usize::from(ship.team.0));
            }
        }
        let ending = match recording.end() {
            Some(end) if end.is_decided => Ending::Decided,
            Some(_) if recording.ticks() >= battle.last_tick() => Ending::Duration,
            _ => Ending::Stopped,
        };
        let mut report = tally.into_report(&battle, scenario.name.clone(), scenario.seed);
        for (ship, team) in report.ships.iter_mut().zip(teams) {
            scenario.teams().get(team).into_iter().for_each(|team| ship.team.clone_from(team));
        }
        Ok(chronicle.page(&Report {
            time: recording.duration(),
            ticks: recording.ticks(),
            winner: recording.winner().map(str::to_owned),
            ending,
            teams: crate::tally::teams(&report.ships),
            ..report
        }))
    }

    /// The page, given what came of the battle.
    pub fn page(&self, report: &Report) -> String {
        let (catalog, teams) = (&self.scenario.content.catalog, self.scenario.teams());
        let colours = crate::page::team_colours(teams);
        let colour_of = teams.iter().map(String::as_str).zip(colours.iter().copied()).collect();
        let sum = |of: fn(&crate::TeamReport) -> f64| report.teams.iter().map(of).sum::<f64>();
        let context = json!({
            "title": report.scenario,
            "result": report.result(),
            "description": self.scenario.description.split_whitespace().collect::<Vec<_>>().join(" "),
            "not_simulated": report.not_simulated,
            "rules": crate::describe_rules(&self.scenario.rules),
            "seed": report.seed,
            "time": report.time,
            "ships": sum(|team| team.ships as f64) as u64,
            "destroyed": report.ships.iter().filter(|ship| ship.combatant && ship.fate == crate::Fate::Destroyed).count(),
            "shots": sum(|team| team.shots_fired as f64) as u64,
            "damage": sum(|team| team.damage_dealt).round(),
            "view": self.plane.describe(),
            "ships_shown": self.courses.shown(),
            "ships_in_all": report.ships.len(),
            "one_shot_in": self.tracers.one_in(),
            "strength": self.courses.strength().chart(self.courses.times(), teams, &colours, report),
            "weapons": tables::weapons(report),
            "holds": tables::holds(&self.holds, catalog),
            "kills": tables::kills(report, catalog, &colour_of),
            "battle": {
                "duration": report.time,
                "times": self.courses.times(),
                "teams": teams.iter().zip(&colours).map(|(name, colour)| json!({ "name": name, "colour": colour })).collect::<Vec<_>>(),
                "kinds": map::kinds(&self.scenario),
                "ships": self.courses.to_json(report),
                "tracers": self.tracers.to_json(),
                "ground": catalog.terrain().map(map::ground),
            },
        });
        page::render(TEMPLATE, &context)
    }
}

/// Keeps the first item, the third and so on.
fn halve<T>(list: &mut Vec<T>) {
    let mut is_kept = false;
    list.retain(|_| {
        is_kept = !is_kept;
        is_kept
    });
}
