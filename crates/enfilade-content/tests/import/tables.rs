//! StarLancer's tables. A unit is a centimetre, a tick a 100th of a second and a step a 25th.

use enfilade::WeaponKind;
use enfilade_content::ImportOptions;

use crate::{assert_has, assert_near, duels, load, try_import};

/// A table of blank records, but for these. Each name has junk after its end.
fn table(records: usize, filled: &[(usize, &str, &[f32])]) -> Vec<u8> {
    let mut bytes = vec![0; records * 352];
    for (index, name, fields) in filled {
        let name = name.bytes().chain([0]).chain(std::iter::repeat(0xcd)).take(64);
        let record = name.chain(fields.iter().flat_map(|field| field.to_le_bytes()));
        bytes[index * 352..].iter_mut().zip(record).for_each(|(byte, value)| *byte = value);
    }
    bytes
}

fn guns() -> Vec<u8> {
    let figures: &[f32] = &[150.9, 1600.0, 8.5, 6.0, 5.5, 2.9];
    table(15, &[0, 7, 10, 11, 12].map(|index| (index, if index == 0 { "Needler" } else { "Big Gun" }, figures)))
}

const FIGHTER: [f32; 15] = [320.0, 0.9, 0.08, 0.8, 0.1, 0.85, 0.15, 0.7, 10.9, 14.0, 60.0, 0.0, 120.0, 5.0, 1000.0];

#[test]
fn a_guns_figures_come_from_its_record_and_its_nature_from_its_place() {
    let loaded = load(&[("GUNSTATS.BIN", &guns())]);
    assert!(loaded.content.warnings.is_empty(), "{}", loaded.content.warnings);
    let first = loaded.weapon("Needler");
    assert_eq!((first.def.speed, first.def.lifetime, first.def.fire_rate), (400.0, 1.5, 5.5));
    assert_eq!((first.shield_damage(), first.hull_damage(), first.def.energy, first.def.rounds), (8.5, 6.0, 2.0, 0));
    assert_eq!((loaded.weapon("Big Gun").def.energy, loaded.weapon("Big Gun").def.rounds), (0.0, 1));
    assert_eq!(loaded.weapon("Big Gun_10").def.kind, WeaponKind::Nova);
    assert_eq!(loaded.weapon("Big Gun_11").def.mix.as_ref().unwrap().weapon, "Big Gun_12");
}

#[test]
fn a_missiles_figures_come_from_its_record() {
    let figures: &[f32] = &[500.0, 0.14, 50.0, 250.0, 200.0, 300.0, 35.0, 160_000.0, 180.0];
    let missiles = table(16, &[(0, "Dumb", figures), (1, "Smart", figures), (12, "Spare", &[])]);
    let loaded = load(&[("missilestats.bin", &missiles)]);
    let smart = &loaded.weapon("Smart").def;
    assert_eq!((smart.speed, smart.lifetime, smart.lock_time, smart.lock_range), (125.0, 50.0, Some(3.0), 1600.0));
    assert_eq!((smart.decoy_chance, smart.component_damage, smart.rack_size), (0.35, Some(180.0), 3));
    assert_near(smart.turn_rate, 3.5_f64.to_degrees());
    assert_eq!((loaded.weapon("Dumb").def.lock_time, loaded.content.own_weapons().count()), (None, 2));
    assert!(loaded.imported.left_out[0].contains("Spare"));
}

#[test]
fn a_ships_figures_come_from_its_record_and_it_fights() {
    let ships = table(256, &[(3, "Hawk Moth", &FIGHTER), (255, "Hulk", &[0.0, 0.9])]);
    let files = [("my ships.bin", &ships[..]), ("gunstats.bin", &guns())];
    let loaded = load(&files);
    let moth = loaded.ship("Hawk Moth");
    assert_eq!((moth.max_speed, moth.shield, moth.armour, moth.shield_recharge), (80.0, 59.0, 83.0, Some(10.0)));
    assert_eq!([moth.inertia, moth.yaw_inertia, moth.pitch_inertia, moth.roll_inertia], [0.9, 0.8, 0.85, 0.7]);
    assert_eq!((moth.gun_energy, moth.gun_recharge, moth.rounds), (Some(120.0), Some(5.0), Some(1000)));
    for (rate, radians) in [(moth.yaw_rate, 2.0), (moth.pitch_rate, 2.5), (moth.roll_rate, 3.75_f64)] {
        assert_near(rate, radians.to_degrees());
    }
    assert_eq!((loaded.ship("Hulk").shield, loaded.ship("Hulk").yaw_rate), (0.0, 0.0));
    assert_eq!(duels::fight(&duels::import(&files, ["Hulk", "Hawk Moth"]).unwrap()).0, "blue");
}

#[test]
fn any_figures_make_a_pack_that_loads() {
    for figure in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, -1.0] {
        let fields = [figure; 15];
        let full = |count| table(count, &(0..15).map(|index| (index, "raptor", &fields[..])).collect::<Vec<_>>());
        let loaded =
            load(&[("gunstats.bin", &full(15)), ("missilestats.bin", &full(16)), ("shipstats.bin", &full(256))]);
        assert_eq!((loaded.content.own_weapons().count(), loaded.ship_keys().len()), (25, 15), "{figure}");
    }
}

#[test]
fn a_table_of_the_wrong_size_is_refused_with_the_cause() {
    for (name, size, cause) in [
        ("gunstats.bin", 5000, "truncated: it has 5000 bytes"),
        ("gunstats.bin", 0, "truncated"),
        ("ShipStats.bin", 5280, "truncated"),
        ("gunstats.bin", 5632, "too long"),
        ("other.bin", 100, "no stat table's"),
    ] {
        assert_has(&try_import(&[(name, &vec![0; size])], &ImportOptions::default()).unwrap_err(), &[name, cause]);
    }
}
