//! Sheets, checked against arithmetic.

use enfilade_lab::Subject;
use enfilade_lab::inspect::{Sheets, WeaponSheet};

const GUN: &str = "speed = 400, lifetime = 0.5, fire_rate = 5";

fn measure(pack: &str, target: Option<&str>) -> Sheets {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, format!("format = 1\n{}", pack.replace("GUN", GUN))).unwrap();
    let subject = Subject::open(file.path(), false).unwrap();
    Sheets::measure(&subject, target.map(|key| subject.ship(key).unwrap()), &|_, _| {}).unwrap()
}

fn weapon(keys: &str) -> WeaponSheet {
    measure(&format!("weapons.it = {{ {keys} }}"), None).weapons["it"].clone()
}

#[track_caller]
fn assert_near(measured: impl Into<Option<f64>>, expected: f64, share: f64) {
    let measured = measured.into().unwrap();
    assert!((measured - expected).abs() <= share * expected.abs(), "{measured} is not {expected}");
}

#[test]
fn a_ship_fires_at_its_guns_rate_until_the_charge_drains_and_then_at_the_recharge() {
    let pack = r#"
        weapons.it = { GUN, shield_damage = 8, hull_damage = 6, energy = 4 }
        ships.dart = { gun_energy = 100, gun_recharge = 10, guns = [{ weapon = "it" }] }
        ships.flat = { gun_energy = 20, guns = [{ weapon = "it" }] }
        ships.drone = { shield = 16, armour = 30 }"#;
    let sheets = measure(pack, Some("drone"));
    let (gun, dart, flat) = (&sheets.weapons["it"], &sheets.ships["dart"], &sheets.ships["flat"]);
    assert_eq!((gun.firing.shield_damage, gun.burst_dps, gun.reach), (8.0, 30.0, Some(200.0)));
    // Two shots for the shield and five for the armour, the last of which flies 100 m.
    assert_near(gun.time_to_kill, 6.0 / 5.0 + 0.25, 1e-4);
    assert_eq!((dart.burst_dps, dart.burst_shield_dps), (30.0, 40.0));
    assert_near(dart.sustained_dps, 10.0 / 4.0 * 6.0, 1e-3);
    // Each firing leaves it 2 the poorer, so the 50th finds only 2.
    assert_near(dart.time_to_drain, 49.0 / 5.0, 5e-3);
    assert_eq!((flat.burst_dps, flat.sustained_dps, flat.time_to_kill), (30.0, 0.0, None));
}

#[test]
fn rounds_run_out_and_racks_are_summed() {
    let pack = r#"
        weapons.it = { GUN, damage = 2, rounds = 1 }
        weapons.dart = { kind = "missile", speed = 200, lifetime = 2, fire_rate = 1, damage = 50, rack_size = 3 }
        ships.it = { rounds = 61, guns = [{ weapon = "it" }], racks = [{ weapon = "dart" }, { weapon = "dart" }] }"#;
    let sheets = measure(pack, None);
    assert_near(sheets.ships["it"].time_to_empty, 60.0 / 5.0, 5e-3);
    assert_eq!((sheets.ships["it"].sustained_dps, sheets.ships["it"].rack_damage), (10.0, 300.0));
    assert_eq!(sheets.weapons["dart"].homing, Some(true));
}

#[test]
fn heat_and_bursts_set_the_real_rate() {
    let hot = weapon("GUN, damage = 10, heat = 0.1, cooling = 3");
    assert_eq!((hot.burst_dps, hot.time_to_overheat, hot.time_to_cool), (50.0, Some(1.8), Some(3.0)));
    assert_near(hot.sustained_dps, 100.0 / (1.8 + 3.0), 1e-4);
    assert_near(weapon("GUN, damage = 10, burst = 3, burst_gap = 0.05").sustained_dps, 30.0 / 0.3, 1e-4);
    assert_near(weapon("GUN, damage = 10, reload_jitter = 0.1").sustained_rate, 1.0 / 0.25, 0.1);
}

#[test]
fn hits_fall_with_the_share_of_the_cone_that_the_target_fills() {
    let shotgun = weapon("GUN, damage = 2, pellets = 8, spread = 5");
    assert_eq!(shotgun.firing.hull_damage, 16.0);
    for at in &shotgun.by_distance[..4] {
        let filled = (1.0 - (5.5 / (at.distance + 5.5)).asin().cos()) / (1.0 - 5f64.to_radians().cos());
        assert!((at.hit_share - filled.min(1.0)).abs() < 0.06, "{at:?}");
        assert_near(at.damage, 16.0 * at.hit_share, 1e-4);
    }
}

#[test]
fn a_beam_fades_and_armour_kinds_scale_it() {
    let beam = r#"kind = "beam", range = 1000, falloff_start = 500, falloff_floor = 0.2, fire_rate = 1, damage = 100"#;
    let beam = weapon(&format!("{beam}, sustain = 0.5, pierce = 2, versus = {{ heavy = 0.25, kin = -1 }}"));
    assert_eq!(beam.by_distance.iter().map(|at| at.damage).collect::<Vec<_>>(), [100.0, 100.0, 100.0, 60.0, 21.6]);
    assert_eq!((beam.versus["heavy"], beam.versus["kin"], beam.ships_struck), (25.0, -100.0, 3));
}

#[test]
fn effects_other_than_damage_are_measured() {
    let status = r#"status = { kind = "guns_disabled", duration = 4 }"#;
    let odd = weapon(&format!("GUN, damage = 1, shield_drain = 7, charge_drain = 9, push = 3, {status}")).firing;
    assert_eq!([odd.shield_damage, odd.shield_drain, odd.charge_drain, odd.push], [1.0, 7.0, 9.0, 3.0]);
    assert_eq!((odd.guns_disabled, odd.unpowered), (4.0, 0.0));
    assert_eq!(weapon("GUN, limpet = { slow = 0.35 }").firing.limpet, Some(0.35));
    let pack = "weapons.it = { GUN, repair = 6 }\nships.tender = { turrets = [{ weapon = \"it\", at = [0, 0, -6] }] }";
    assert_eq!(measure(pack, None).ships["tender"].repair_per_second, 30.0);
}

#[test]
fn mines_and_submunitions_count_what_they_really_deliver() {
    let mine = weapon("mine = true, lifetime = 600, fire_rate = 1, proximity = 20, blast_radius = 40, damage = 100");
    assert_eq!((mine.reach, mine.by_distance[2].distance, mine.by_distance[2].damage), (Some(20.0), 10.0, 75.0));
    // A ship sets it off from 20 m, half way to the edge of its blast.
    assert_near(mine.firing.hull_damage, 50.0, 0.02);
    let pack = r#"
        weapons.shard = { GUN, damage = 3 }
        weapons.shell = { GUN, proximity = 50, split = { weapon = "shard", count = 4 } }"#;
    let shell = &measure(pack, None).weapons["shell"];
    assert_eq!((shell.firing.hull_damage, shell.by_distance[2].hit_share), (12.0, 1.0));
    assert_near(shell.reach, 400.0, 0.01);
}

#[test]
fn a_surface_unit_lobs_and_homes_its_projectiles_onto_the_target() {
    let pack = r#"
        weapons.shell = { kind = "projectile", range = 200, fire_rate = 0.5, damage = 40, projectile.arcing = true }
        weapons.sam = { kind = "projectile", range = 300, fire_rate = 1, damage = 9, speed = 60, projectile = { rot = 20, anti_air = true, anti_ground = false } }
        ships.tank = { unit = "vehicle", radius = 4, rot = 5, turrets = [{ weapon = "shell" }] }
        ships.site = { unit = "building", radius = 4, guns = [{ weapon = "sam" }] }"#;
    let sheets = measure(pack, Some("tank"));
    assert_eq!((sheets.weapons["shell"].reach, sheets.weapons["shell"].homing), (Some(200.0), Some(false)));
    assert_near(sheets.ships["tank"].sustained_dps, 20.0, 0.02);
    assert!(sheets.ships["tank"].time_to_kill > Some(4.0));
    assert_eq!((sheets.ships["site"].time_to_kill, sheets.weapons["sam"].time_to_kill), (None, None));
    let sheets = measure(pack, None);
    assert_eq!((sheets.weapons["sam"].firing.hull_damage, sheets.weapons["sam"].homing), (9.0, Some(true)));
    assert_near(sheets.ships["site"].sustained_dps, 9.0, 0.02);
}

#[test]
fn a_rate_is_measured_without_following_every_pellet() {
    // In full it would fill the world with shots, which would then hold the gun back.
    let pack = r#"
        weapons.it = { speed = 400, lifetime = 2, fire_rate = 10000, pellets = 1000, spread = 3, damage = 1 }
        ships.it.guns = [{ weapon = "it" }]"#;
    let sheets = measure(pack, None);
    assert_near(sheets.weapons["it"].sustained_rate, 1e4, 1e-3);
    assert_near(sheets.ships["it"].sustained_dps, 1e7, 1e-3);
}
