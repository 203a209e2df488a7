//! Fitting a model's guns, its tracks, and hits on a fighter's parts.

use crate::support::*;

fn carrying(name: &str, attachments: impl Into<Vec<AttachmentDef>>) -> PartDef {
    PartDef { attachments: attachments.into(), ..block(name, DVec3::ZERO, [1.0; 3]) }
}

fn mounted(model: &str, at: [f64; 3], facing: DVec3) -> AttachmentDef {
    let model = Some(model.to_owned());
    AttachmentDef { kind: AttachmentKind::Model, model, at: at.into(), facing, ..AttachmentDef::default() }
}

/// Fits a ship from a catalog with "gun", "other", and a model "pod" that has a muzzle 1 m ahead of its pivot.
fn fit(parts: impl Into<Vec<PartDef>>) -> (Arena, ShipId) {
    let mut catalog = Catalog::new();
    for key in ["gun", "other"] {
        catalog.add_weapon(key, gun()).unwrap();
    }
    catalog.add_model("pod", ModelDef { parts: vec![carrying("pod", [muzzle("other", ahead(1.0))])] }).unwrap();
    let mut arena = Arena { world: World::new(catalog, Rules::original(), 7).unwrap(), log: Vec::new() };
    let ship = arena.shooter(built_of(parts));
    (arena, ship)
}

fn with_track(name: &str, track: TrackDef, part: PartDef) -> PartDef {
    PartDef { tracks: [(name.to_owned(), track)].into(), ..part }
}

#[test]
fn each_part_fits_its_own_muzzles_and_then_those_of_the_models_mounted_on_it() {
    let first = carrying("first", [mounted("pod", [5.0, 0.0, 0.0], DVec3::X), muzzle("gun", [1.0, 0.0, 0.0])]);
    let (arena, ship) = fit([first, carrying("second", [muzzle("gun", [2.0, 0.0, 0.0])])]);
    let mounts = &arena.kind(ship).mounts;
    assert_eq!(mounts.iter().map(|mount| mount.rest.position.x.round()).collect::<Vec<_>>(), [1.0, 6.0, 2.0]);
    assert_near!(degrees_between(mounts[1].rest.forward(), DVec3::X), 0);
}

#[test]
fn a_turrets_assembly_owns_its_muzzles_and_a_dummy_turret_fits_nothing() {
    for (turret, expected) in [(Some(TurretDef::default()), &[Station::Aimed(0)][..]), (None, &[])] {
        let base = PartDef {
            class: PartClass::Turret,
            turret,
            link: 3,
            ..carrying("base", [mounted("pod", [0.0; 3], DVec3::X)])
        };
        let (arena, ship) =
            fit([base, PartDef { link: 3, slot: Some(1), ..carrying("barrel", [muzzle("gun", DVec3::ZERO)]) }]);
        assert_eq!(arena.kind(ship).mounts.iter().map(|mount| mount.station).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn an_assembly_that_lacks_a_base_a_muzzle_or_a_launcher_gives_a_warning_and_no_gun() {
    let turret = |kind, slot, muzzles: &[AttachmentDef]| PartDef {
        turret: Some(TurretDef { kind, ..TurretDef::default() }),
        slot: Some(slot),
        ..carrying("turret", muzzles)
    };
    let muzzles = [muzzle("gun", DVec3::ZERO)];
    let cases = [
        (turret(TurretKind::Aimed, 1, &muzzles), "base"),
        (turret(TurretKind::Aimed, 0, &[]), "muzzle"),
        (turret(TurretKind::Spinning, 0, &[]), "muzzle"),
        (turret(TurretKind::Missile, 0, &muzzles), "launcher"),
    ];
    for (part, lack) in cases {
        let (mut arena, ship) = fit([part]);
        assert!(arena.kind(ship).warnings[0].problem.contains(lack));
        arena.enemy(dummy(5.0), ahead(100.0));
        arena.fire(ship, 3.0);
        assert_eq!(arena.fired(), 0);
    }
}

#[test]
fn a_muzzle_that_names_no_weapon_fires_the_first_one_with_a_warning() {
    let (mut arena, ship) = fit([carrying("hull", [AttachmentDef::default()])]);
    arena.fire(ship, 0.1);
    assert_eq!((arena.firings()[0].weapon, arena.kind(ship).warnings.len()), (WeaponId::of("gun"), 1));
}

#[test]
fn a_fighters_shield_is_its_sphere_and_with_that_down_only_its_parts_stop_a_shot() {
    let wings = built_of([-4.0, 4.0].map(|x| block("wing", [x, 0.0, 0.0], [2.0, 1.0, 2.0])));
    for rules in both_rules() {
        for (shield, x, expected) in [(50.0, 0.0, Some(None)), (0.0, 0.0, None), (0.0, 4.0, Some(Some(1)))] {
            let mut arena = Arena::with(rules.clone(), gun());
            let ship = arena.shooter(ShipDef { shield, ..wings.clone() });
            arena.shoot_from_ahead([x, 0.0, 0.0]);
            assert_eq!(arena.hits(ship).first().map(|hit| hit.contact.part), expected);
            assert_eq!(arena.world.shot_count(), usize::from(expected.is_none()));
        }
    }
}

#[test]
fn the_startup_track_plays_by_itself_and_stops_loops_or_turns_back_at_its_end() {
    for (mode, height) in [(TrackMode::Once, 10.0), (TrackMode::Loop, 2.0), (TrackMode::BackAndForth, 8.0)] {
        let keys = vec![Keyframe { time: 1.0, offset: DVec3::Y * 10.0, ..Keyframe::default() }];
        let lift =
            with_track("startup", TrackDef { length: 1.0, mode, keys, ..TrackDef::default() }, carrying("lift", []));
        let (mut arena, ship) = fit([lift, PartDef { parent: Some("lift".to_owned()), ..carrying("load", []) }]);
        arena.run(1.2);
        assert_near!(arena.part(ship, 1).pose.position.y, height);
    }
}

#[test]
fn a_tracks_events_fire_its_muzzles_and_throw_cases_on_each_lap_but_not_going_back_and_forth() {
    for (mode, laps) in [(TrackMode::Once, 1), (TrackMode::Loop, 4), (TrackMode::BackAndForth, 0)] {
        let track = TrackDef { length: 0.5, mode, fire: vec![0.0, 0.3], eject: vec![0.1], ..TrackDef::default() };
        let ejector = AttachmentDef { kind: AttachmentKind::Ejector, ..AttachmentDef::default() };
        let (mut arena, ship) =
            fit([with_track("salute", track, carrying("gun", [muzzle("gun", ahead(1.0)), ejector]))]);
        arena.command(ship, Command::PlayTrack { name: "salute".to_owned(), pace: 1.0 });
        arena.run(1.96);
        assert_eq!(
            (arena.fired(), arena.count(|kind| matches!(kind, EventKind::CaseEjected { .. }))),
            (2 * laps, laps)
        );
    }
}

#[test]
fn a_part_is_hit_where_its_track_has_taken_it() {
    let keys = vec![Keyframe { time: 0.5, offset: DVec3::Y * 300.0, ..Keyframe::default() }];
    let track = TrackDef { length: 0.5, keys, ..TrackDef::default() };
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(capital([with_track(
            "startup",
            track.clone(),
            component(PartClass::Plain, DVec3::X * 30.0, 99.0),
        )]));
        arena.run(1.0);
        [0.0, 300.0].into_iter().for_each(|y| arena.shoot_from_ahead([30.0, y, 0.0]));
        assert_eq!(arena.hits(ship).iter().map(|hit| hit.contact.at.y.round()).collect::<Vec<_>>(), [300.0]);
    }
}

#[test]
fn a_radius_gets_a_warning_only_if_it_is_too_small_for_a_model() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let dome = TurretDef { armour: Some(10.0), radius: 5.0, ..TurretDef::new("gun", DVec3::Y * 21.0) };
    let defs = [ShipDef { turrets: vec![dome], ..dummy(20.0) }, ShipDef { radius: Some(1.0), ..capital([]) }];
    let ships = defs.map(|def| arena.shooter(def));
    assert_eq!(ships.map(|ship| arena.kind(ship).warnings.len()), [0, 1]);
}

/// A ship whose one gun is fired by a track that loops from the start.
fn self_firing(length: f64) -> ShipDef {
    let track = TrackDef { length, mode: TrackMode::Loop, fire: vec![0.0], ..TrackDef::default() };
    let (tracks, attachments) = ([("startup".to_owned(), track)].into(), vec![muzzle("gun", DVec3::ZERO)]);
    built_of([PartDef { tracks, attachments, ..block("hull", DVec3::ZERO, [2.0; 3]) }])
}

#[test]
fn a_track_fires_no_faster_than_the_limit_on_fire_rates() {
    let mut arena = Arena::with(at_rate(100), gun());
    let ship = arena.shooter(self_firing(0.001));
    arena.command(ship, Command::PlayTrack { name: "startup".to_owned(), pace: 1000.0 });
    arena.run(0.1);
    assert_near!(arena.fired(), limits::FIRE_RATE * 0.1);
}

#[test]
fn a_track_fires_nothing_while_its_ship_is_out_of_the_world() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = arena.shooter(self_firing(0.5));
    arena.run(0.9);
    arena.command(ship, Command::Withdraw(true));
    arena.run(2.0);
    assert_eq!(arena.fired(), 2);
}
