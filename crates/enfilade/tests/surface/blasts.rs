//! Clusters, the ways that a blast weakens, and pulses that stun.

use crate::support::*;

/// A building at the origin fires once at another 100 m ahead, with more at these distances to the side of that.
fn strike(weapon: WeaponDef, beside: &[f64]) -> (Arena, Vec<ShipId>) {
    let mut arena = Arena::of(weapon);
    let ship = arena.shooter(fixed(post()));
    let places = [0.0].iter().chain(beside).map(|&side| ahead(100.0) + DVec3::X * side);
    let targets: Vec<_> = places.map(|at| arena.enemy(post(), at)).collect();
    arena.shoot(ship, targets[0]);
    arena.run(3.0);
    (arena, targets)
}

#[test]
fn a_cluster_is_that_many_blasts_of_which_the_later_fall_one_to_two_cells_away() {
    for mut weapon in [instant(), throwing(arcing()), seeker(seeking(8))] {
        (weapon.projectile.cluster, weapon.blast_radius, weapon.blast_floor) = (5, 60.0, 1.0);
        let (arena, targets) = strike(weapon, &[]);
        assert_eq!((arena.hits(targets[0]).len(), arena.damage(targets[0])), (5, 50.0));
        let is_scattered = |at: DVec3| (25.6..51.2).contains(&at.distance(arena.place(targets[0])));
        assert_eq!(arena.count(|kind| matches!(*kind, EventKind::ShotBurst { at, .. } if is_scattered(at))), 4);
    }
}

#[test]
fn a_blast_weakens_to_its_floor_evenly_or_by_steps() {
    let even = WeaponDef { blast_radius: 40.0, blast_floor: 0.2, ..instant() };
    let stepped = WeaponDef { blast_step: Some(6.0), ..even.clone() };
    // The hulls are 4 m nearer than the middles, which are 1, 3, 6 and 8 whole steps away.
    for (weapon, expected) in [(even, [8.8, 6.8, 3.2, 0.0]), (stepped, [10.0, 10.0 / 3.0, 2.0, 0.0])] {
        let (arena, targets) = strike(weapon, &[10.0, -20.0, 38.0, -50.0]);
        targets[1..].iter().zip(expected).for_each(|(&ship, damage)| assert_near!(arena.damage(ship), damage));
    }
}

#[test]
fn a_stunned_unit_neither_drives_nor_fires_unless_it_is_immune() {
    for (immune_to, is_stunned) in
        [(vec![], true), (vec![Status::Stunned], false), (vec![Status::Unpowered, Status::GunsDisabled], false)]
    {
        let status = Some(StatusDef { kind: Status::Stunned, duration: 4.0, player_duration: None });
        let mut arena = Arena::of(WeaponDef { fire_rate: 5.0, damage: 0.01, ..instant() });
        arena.weapon("pulse", WeaponDef { damage: 0.0, status, ..instant() });
        let pulser = arena.enemy(ShipDef { guns: vec![MountDef::new("pulse", DVec3::ZERO)], ..post() }, ahead(150.0));
        let tank = arena.fighter(ShipDef { immune_to, ..turreted(vehicle()) }, DVec3::ZERO);
        arena.command(tank, Command::Waypoints(vec![ahead(120.0)]));
        arena.shoot(pulser, tank);
        arena.run(0.2);
        let progress = |arena: &Arena| (arena.place(tank), arena.hits(pulser).len());
        let before = progress(&arena);
        arena.run(3.7);
        let during = progress(&arena);
        assert_eq!((during.0 == before.0, during.1 == before.1), (is_stunned, is_stunned));
        arena.run(1.0);
        let after = progress(&arena);
        assert!(after.0 != during.0 && after.1 > during.1 && arena.damage(tank) == 0.0);
    }
}

#[test]
fn the_least_damage_holds_only_within_four_steps_of_a_stepped_blast() {
    let weapon = WeaponDef { blast_radius: 60.0, blast_step: Some(6.0), min_damage: Some(8.0), ..instant() };
    // 10 over 3 steps is under the least, and 10 over 5 is spared it.
    let (arena, targets) = strike(weapon, &[-20.0, 32.0]);
    assert_eq!([arena.damage(targets[1]), arena.damage(targets[2])], [8.0, 2.0]);
}
