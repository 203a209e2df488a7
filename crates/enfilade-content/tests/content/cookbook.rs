//! Each recipe of the cookbook is a file that does what the page says.

use std::fs;

use enfilade::glam::DVec3;
use enfilade::{Event, EventKind, ShipStatus};
use enfilade_content::{Battle, Options, Scenario};

const PAGE: &str = include_str!("../../../../docs/cookbook.md");
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cookbook");

struct Dish {
    battle: Battle,
    log: Vec<Event>,
}

impl Dish {
    fn of(recipe: &str) -> Self {
        let scenario = Scenario::load(format!("{FOLDER}/{recipe}.toml"), &Options::default()).unwrap();
        assert!(scenario.content.warnings.is_empty(), "{}", scenario.content.warnings);
        let (mut battle, mut log) = (scenario.start(), Vec::new());
        while !battle.is_over() {
            log.extend_from_slice(battle.world.tick());
        }
        Self { battle, log }
    }

    fn ship(&self, name: &str) -> Option<ShipStatus> {
        self.battle.world.ship(self.battle.ships().find(|(other, _)| *other == name)?.1).ok()
    }

    fn velocity(&self, name: &str) -> DVec3 {
        self.ship(name).unwrap().velocity
    }

    /// What each of these dummies lacks of its 1,000 armour, on its worst side.
    fn wear<const N: usize>(&self, names: [&str; N]) -> [f64; N] {
        names.map(|name| ((1000.0 - self.ship(name).unwrap().armour.min()) * 100.0).round() / 100.0)
    }

    fn firings(&self, name: &str) -> Vec<f64> {
        let is_its = |event: &&Event| matches!(event.kind, EventKind::Fired { by, .. } if self.battle.name(by.ship) == Some(name));
        self.log.iter().filter(is_its).map(|event| event.time).collect()
    }

    fn damage(&self) -> f64 {
        self.log.iter().map(|event| if let EventKind::Hit { damage, .. } = event.kind { damage } else { 0.0 }).sum()
    }
}

#[test]
fn each_recipe_on_the_page_is_the_text_of_the_file_that_it_links() {
    let recipes: Vec<_> = PAGE.split("```toml").skip(1).map(|rest| rest.split_once("```").unwrap()).collect();
    for (shown, after) in &recipes {
        let file = after.split_once("(cookbook/").unwrap().1.split_once(')').unwrap().0;
        assert!(fs::read_to_string(format!("{FOLDER}/{file}")).unwrap().contains(shown), "{file}");
    }
    assert_eq!(fs::read_dir(FOLDER).unwrap().count(), recipes.len());
}

#[test]
fn the_guns_do_the_damage_that_is_promised() {
    assert_eq!(Dish::of("shotgun").damage(), 9.0 * 9.0);
    assert_eq!(Dish::of("railgun").wear(["first", "second", "third", "fourth"]), [130.0, 130.0, 130.0, 0.0]);
    assert_eq!(Dish::of("burst").damage(), 3.0 * 20.0);
    assert_eq!(Dish::of("armour").wear(["ironclad", "kite"]), [75.0, 12.0]);
}

#[test]
fn the_minigun_stops_for_two_seconds_after_its_fortieth_round() {
    let times = Dish::of("minigun").firings("gunner");
    assert_eq!(times.len(), 40 + 32);
    assert!((times[40] - times[39] - 2.0).abs() < 1e-6);
}

#[test]
fn the_emp_and_the_leech_disable_and_drain() {
    let times = Dish::of("emp").firings("target");
    let silence = times.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
    assert!((4.0..4.15).contains(&silence), "{silence}");
    let target = Dish::of("leech").ship("target").unwrap();
    assert_eq!(
        [target.shields.sum(), target.charge.unwrap(), target.armour.min()].map(f64::round),
        [160.0, 20.0, 1000.0]
    );
}

#[test]
fn fuses_and_submunitions_reach_what_the_shot_misses() {
    assert_eq!(Dish::of("flak").wear(["target"]), [30.0]);
    assert_eq!(Dish::of("mine").wear(["pursuer"]), [150.0]);
    assert_eq!(Dish::of("cluster").damage(), 6.0 * 30.0);
    assert_eq!(Dish::of("minefield").damage(), 5.0 * 35.0);
}

#[test]
fn repairs_go_to_damaged_allies_alone() {
    assert_eq!(Dish::of("repair").wear(["hurt", "whole", "enemy"]), [0.0, 0.0, 60.0]);
    assert_eq!(Dish::of("first_aid").wear(["one", "two", "enemy"]), [60.0, 60.0, 100.0]);
}

#[test]
fn the_shockwave_pushes_and_the_tractor_pulls() {
    let wave = Dish::of("shockwave");
    assert!(wave.velocity("left").distance(DVec3::NEG_X * 40.0) < 0.01);
    assert!(wave.velocity("right").distance(DVec3::X * 40.0) < 0.01);
    assert!(Dish::of("tractor").velocity("target").distance(DVec3::Z * 24.0) < 0.01);
}

#[test]
fn the_limpet_uses_up_its_drone_and_the_script_clears_it() {
    let dish = Dish::of("limpet");
    let when = |is_it: fn(&EventKind) -> bool| dish.log.iter().find(|event| is_it(&event.kind)).map(|event| event.time);
    assert_eq!(when(|kind| matches!(kind, EventKind::Marked { .. })), Some(1.0));
    assert_eq!(when(|kind| matches!(kind, EventKind::Repaired { .. })), Some(4.0));
    assert!(dish.ship("gunner").is_none() && dish.ship("target").unwrap().limpet.is_none());
}

#[test]
fn parts_that_do_nothing_or_work_against_each_other_get_a_warning() {
    let odd = [
        ("damage = 1, cooling = 2", "has no effect without `heat`"),
        ("damage = 1, burst_gap = 2", "has no effect without a `burst`"),
        ("damage = 1, arm_time = 0.5", "has no effect without a `proximity`"),
        ("damage = 1, blast_radius = 9, wave = { radius = 9, duration = 1 }", "the `wave` carries the effects"),
        ("damage = 1, for = 'allies'", "which it only damages"),
        ("damage = -1, for = 'hostiles'", "which it repairs"),
        ("damage = 1, versus = { chitin = 2 } }\nships.bug = { armour_kind = 'chittin'", "did you mean `chitin`?"),
    ];
    for (keys, message) in odd {
        let content = crate::pack(&format!("weapons.odd = {{ speed = 9, lifetime = 1, fire_rate = 1, {keys} }}"));
        crate::assert_says(&content.warnings, &[message]);
    }
}

#[test]
fn a_projectile_that_could_never_be_fired_gets_a_warning() {
    for flight in ["minimum_range = 91", "anti_ground = false"] {
        let keys = format!("kind = 'projectile', range = 90, fire_rate = 1, damage = 1, projectile = {{ {flight} }}");
        crate::assert_says(&crate::pack(&format!("weapons.odd = {{ {keys} }}")).warnings, &["so it never fires"]);
    }
}

#[test]
fn a_weapon_cannot_split_into_itself_by_any_road() {
    let shell = |key, child| {
        format!("weapons.{key} = {{ speed = 9, lifetime = 1, split = {{ weapon = '{child}', count = 2 }} }}\n")
    };
    let problems = crate::try_pack(&(shell("hen", "egg") + &shell("egg", "hen"))).unwrap_err().to_string();
    assert!(problems.contains("leads back to the type that it is in"), "{problems}");
}
