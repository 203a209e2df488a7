use enfilade::WeaponId;
use enfilade_content::{Content, Options, Scenario, stock_scenarios};

use crate::weapon;

#[test]
fn every_stock_scenario_loads_without_a_warning_under_both_rule_sets() {
    for stock in stock_scenarios() {
        assert!(!stock.description.is_empty(), "{}", stock.name);
        for original in [false, true] {
            let scenario = Scenario::load(stock.name, &Options { original, ..Options::default() }).unwrap();
            assert!(scenario.content.warnings.is_empty(), "{}", scenario.content.warnings);
            assert!(!scenario.start().is_over());
        }
    }
}

#[test]
fn no_stock_ship_has_a_warning() {
    for kind in Content::stock().catalog.ships() {
        assert_eq!(kind.warnings, [], "{}", kind.key);
    }
}

#[test]
fn fighters_guns_have_the_published_figures() {
    // Life in hundredths of a second, centimetres a 25th of a second, shield, hull, shots a second, energy.
    let published = [
        ("laser_cannon", [200.0, 1600.0, 8.0, 8.0, 5.5, 2.0]),
        ("pulse_cannon", [300.0, 1400.0, 8.0, 8.0, 8.0, 3.0]),
        ("messon_blaster", [150.0, 1300.0, 9.0, 9.0, 8.0, 2.0]),
        ("proton_cannon", [200.0, 1500.0, 12.0, 11.0, 6.0, 3.0]),
        ("gattling_lasers", [140.0, 1800.0, 8.5, 6.0, 10.0, 2.0]),
        ("tachyon_cannon", [400.0, 1400.0, 20.0, 15.0, 5.0, 5.0]),
        ("neutron_particle_gun", [200.0, 1300.0, 35.0, 30.0, 2.0, 15.0]),
        ("collapser_guns", [200.0, 1400.0, 25.0, 25.0, 6.0, 0.0]),
        ("gattling_plasma_cannon", [200.0, 1200.0, 10.0, 7.0, 5.0, 0.0]),
        ("vulcan_battery", [300.0, 1700.0, 30.0, 35.0, 2.0, 0.0]),
    ];
    let content = Content::stock();
    for (key, [life, speed, shield, hull, rate, energy]) in published {
        let gun = &content.catalog[WeaponId::of(key)];
        let ours = [
            gun.def.lifetime,
            gun.def.speed,
            gun.shield_damage(),
            gun.hull_damage(),
            gun.def.fire_rate,
            gun.def.energy,
        ];
        assert_eq!(ours, [life / 100.0, speed * 25.0 / 100.0, shield, hull, rate, energy], "{key}");
        assert_eq!(gun.def.rounds, u32::from(energy == 0.0), "{key}");
    }
}

#[test]
fn the_special_guns_and_lasers_have_the_published_figures() {
    let content = Content::stock();
    let flak = weapon(&content, "turret_flak");
    assert_eq!((flak.shortest_life, flak.mix.as_ref().unwrap().share), (0.2, 0.4));
    assert!((flak.scatter.to_radians() - 0.06).abs() < 1e-12);
    let reaches = ["allied_huge_gun", "coalition_huge_gun"].map(|key| weapon(&content, key).radius);
    assert_eq!(reaches, [Some(12.0), Some(30.0)]);
    assert_eq!(weapon(&content, "nova_cannon").range, 400.0);
    let laser = weapon(&content, "standard_laser");
    assert_eq!((laser.range, laser.falloff_start, laser.falloff_floor), (300e3, Some(75e3), 0.1));
}
