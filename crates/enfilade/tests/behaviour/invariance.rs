//! What must not change when a whole battle is moved, set moving, or run at another tick rate.

use crate::support::*;

/// Guns, a turret and a beam against drifting spheres, a fighter's parts and a capital ship. It gives each ship's hits.
fn drive_by(rules: Rules, offset: DVec3, common: DVec3) -> Vec<Vec<Strike>> {
    let mut arena = Arena::with(rules, WeaponDef { inherit_velocity: Some(1.0), fire_rate: 7.3, ..gun() });
    arena.weapon("lance", beam());
    let mut put = |team, def, at: [f64; 3], velocity: [f64; 3]| {
        arena.put(team, def, offset + DVec3::from(at), |spawn| {
            spawn.facing(velocity).moving(common + DVec3::from(velocity))
        })
    };
    let shooter = put("red", armed(&[("gun", -2.0), ("gun", 2.0), ("lance", 0.0)]), [0.0; 3], [0.0, 0.0, -5.0]);
    let targets = [
        put("neutral", shielded(30.0), [-41.0, 1.0, -150.0], [31.0, 0.0, 0.0]),
        put(
            "neutral",
            built_of([block("hull", DVec3::ZERO, [9.0, 3.0, 12.0])]),
            [62.0, 0.0, -300.0],
            [-23.0, 0.1, 9.0],
        ),
        put("neutral", capital([]), [0.3, -29.0, -500.0], [0.0, 7.0, 0.0]),
        put("blue", dummy(6.0), [9000.0, 30.0, -300.0], [40.0, 0.0, 10.0]),
    ];
    put("red", fort(TurretDef { rot: Some(0), ..turret() }), [9000.0, 0.0, 0.0], [-2.0, 0.0, 0.0]);
    arena.command(shooter, Command::Fire(5.0));
    arena.run(7.0);
    targets.map(|target| arena.hits(target)).to_vec()
}

#[track_caller]
fn assert_same_hits(expected: &[Vec<Strike>], actual: &[Vec<Strike>]) {
    for (expected, actual) in expected.iter().zip(actual) {
        assert!(expected.len() >= 4);
        assert_eq!(actual.len(), expected.len());
        for (expected, actual) in expected.iter().zip(actual) {
            assert_eq!((actual.layer, actual.damage), (expected.layer, expected.damage));
            assert_near!(actual.time, expected.time, 1e-3);
            assert_near!(actual.contact.local.distance(expected.contact.local), 0, 0.05);
        }
    }
}

#[test]
fn a_scene_keeps_its_hits_when_it_is_moved_a_million_kilometres() {
    for rules in both_rules() {
        let home = drive_by(rules.clone(), DVec3::ZERO, DVec3::ZERO);
        for offset in [DVec3::X * 1e9, DVec3::new(-6e8, 3e8, -7e8)] {
            assert_same_hits(&home, &drive_by(rules.clone(), offset, DVec3::ZERO));
        }
    }
}

#[test]
fn a_scene_keeps_its_hits_under_a_common_velocity_that_its_shots_inherit() {
    let at_rest = drive_by(Rules::standard(), DVec3::ZERO, DVec3::ZERO);
    for common in [ahead(400.0), ahead(-400.0), DVec3::new(7000.0, -2000.0, 3000.0)] {
        assert_same_hits(&at_rest, &drive_by(Rules::standard(), DVec3::ZERO, common));
    }
}

#[test]
fn scripted_fire_keeps_its_hits_at_every_tick_rate() {
    let usual = drive_by(Rules::standard(), DVec3::ZERO, DVec3::ZERO);
    for tick_rate in TICK_RATES {
        // The last target is the turret's, which starts to fire only as a tick begins.
        assert_same_hits(&usual[..3], &drive_by(at_rate(tick_rate), DVec3::ZERO, DVec3::ZERO));
    }
}
