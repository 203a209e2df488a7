//! Whatever legal figures a designer writes, the world stays sound.

use crate::storm::{WEAPONS, Whim};
use crate::support::*;

const TINY: f64 = 1e-9;

impl Whim {
    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.pick(&[false, false, true]).then(|| make(self))
    }

    fn several<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(&[0, 1, 2, 3])).map(|_| make(self)).collect()
    }

    /// Above 0: as often ordinary as at either end of its range.
    fn figure(&mut self, usual: f64, most: f64) -> f64 {
        self.pick(&[TINY, usual, usual, usual, most])
    }

    fn figure_or_zero(&mut self, usual: f64, most: f64) -> f64 {
        self.pick(&[0.0, 0.0, TINY, usual, usual, most])
    }

    fn way(&mut self) -> DVec3 {
        self.pick(&[DVec3::NEG_Z, DVec3::NEG_Z, DVec3::Y, DVec3::X, DVec3::Z * TINY, DVec3::splat(limits::AMOUNT)])
    }

    fn weapon(&mut self) -> WeaponDef {
        let effects = WeaponDef {
            damage: self.figure_or_zero(8.0, limits::AMOUNT),
            shield_damage: self.maybe(|whim| whim.figure_or_zero(8.0, limits::AMOUNT)),
            repair: self.figure_or_zero(0.0, limits::AMOUNT),
            shield_drain: self.figure_or_zero(0.0, limits::AMOUNT),
            push: self.figure_or_zero(-3.0, limits::SPEED),
            ..WeaponDef::default()
        };
        let fired = WeaponDef {
            fire_rate: self.figure(7.0, 200.0),
            pellets: self.pick(&[1, 1, 3]),
            spread: self.figure_or_zero(2.0, 180.0),
            energy: self.figure_or_zero(3.0, limits::AMOUNT),
            rounds: self.pick(&[0, 1, 2, u32::MAX]),
            ..effects.clone()
        };
        let flying = WeaponDef {
            speed: self.figure(300.0, limits::SPEED),
            lifetime: self.figure(2.0, limits::DURATION),
            inherit_velocity: self.maybe(|whim| whim.pick(&[0.0, 1.0])),
            radius: self.maybe(|whim| whim.figure_or_zero(2.0, limits::SIZE)),
            ..fired.clone()
        };
        let range = self.figure(500.0, limits::RANGE);
        let missile = WeaponDef {
            kind: WeaponKind::Missile,
            guidance: self.pick(&[Guidance::Pursuit, Guidance::Proportional, Guidance::Straight]),
            launch: self.pick(&[Launch::Pod, Launch::Rail, Launch::Jettison]),
            turn_rate: self.figure_or_zero(200.0, 1e6),
            lock_range: range,
            rack_size: 9,
            picks_target: self.pick(&[false, true]),
            blast_radius: self.figure_or_zero(40.0, limits::SIZE),
            hit_points: self.maybe(|whim| whim.figure(5.0, limits::AMOUNT)),
            wave: self.maybe(|whim| WaveDef {
                radius: whim.figure(200.0, limits::SIZE),
                duration: whim.figure(1.0, limits::DURATION),
                fades: true,
            }),
            ..flying.clone()
        };
        let sustain = (self.pick(&[0.0, TINY, 1.0]) / fired.fire_rate).min(limits::DURATION);
        let kinds = [
            WeaponDef { pierce: self.pick(&[0, 1000]), shortest_life: self.pick(&[0.0, 1.0]), ..flying },
            WeaponDef { kind: WeaponKind::Beam, range, sustain, falloff_start: Some(0.0), ..fired },
            WeaponDef { kind: WeaponKind::Nova, range, charge_time: self.pick(&[0.02, 0.5, 1e7]), ..effects },
            missile,
        ];
        self.pick(&kinds)
    }

    fn part(&mut self) -> PartDef {
        let sheet = |vertices: [glam::Vec3; 3]| Mesh { vertices: vertices.to_vec(), triangles: vec![[0, 1, 2]] };
        let shapes = [
            ShapeDef::cuboid([(); 3].map(|()| self.figure(9.0, 1e4))),
            ShapeDef::cuboid([9.0; 3]),
            ShapeDef::mesh(sheet([glam::Vec3::X * 9.0, glam::Vec3::Y * 9.0, glam::Vec3::ZERO])),
            ShapeDef::mesh(sheet([glam::Vec3::ONE; 3])),
            ShapeDef::mesh(Mesh::default()),
        ];
        let track = |whim: &mut Self| {
            let keys = vec![Keyframe { time: 0.0, rotation: whim.place(), offset: whim.place() }];
            let mode = whim.pick(&[TrackMode::Once, TrackMode::Loop, TrackMode::BackAndForth]);
            let track = TrackDef { length: whim.pick(&[0.001, 1.0]), mode, keys, ..TrackDef::default() };
            (whim.pick(&["startup", "fire"]).to_owned(), track)
        };
        PartDef {
            at: self.place() / 10.0,
            class: self.pick(&[PartClass::Plain, PartClass::Hull, PartClass::Engine, PartClass::Turret]),
            link: self.pick(&[0, 0, 1]),
            armour: self.maybe(|whim| whim.figure(30.0, limits::AMOUNT)),
            damaged: self.pick(&[false, false, false, true]),
            shapes: self.several(|whim| whim.pick(&shapes)),
            tracks: self.maybe(track).into_iter().collect(),
            ..PartDef::default()
        }
    }

    fn turret(&mut self) -> TurretDef {
        TurretDef {
            kind: self.pick(&[TurretKind::Aimed, TurretKind::Aimed, TurretKind::Spinning, TurretKind::Missile]),
            up: self.way(),
            facing: self.maybe(Self::way),
            muzzles: self.several(|whim| whim.place() / 50.0),
            armour: self.maybe(|_| 20.0),
            turn_rate: self.maybe(|whim| whim.figure_or_zero(90.0, 1e9)),
            yaw: self.maybe(|whim| whim.pick(&[[0.0, TINY], [-360.0, 360.0], [100.0, 300.0]])),
            pitch: self.pick(&[[-90.0, 90.0], [-90.0, 90.0], [90.0, 90.0], [0.0, 0.0]]),
            inaccuracy: self.figure_or_zero(5.0, 1e6),
            ..TurretDef::new(self.pick(&WEAPONS), self.place() / 10.0)
        }
    }

    fn ship(&mut self, recharges: bool) -> ShipDef {
        let mount = |whim: &mut Self| MountDef { facing: whim.way(), ..MountDef::new(whim.pick(&WEAPONS), DVec3::X) };
        let (inertia, turn_rate) = (self.pick(&[0.0, 0.9, 0.9, 1.0]), self.figure_or_zero(130.0, 1800.0));
        ShipDef {
            radius: self.maybe(|whim| whim.pick(&[1e-6, 20.0, limits::SIZE])),
            model: self.pick(&[false, true]).then(|| ModelDef { parts: self.several(Self::part) }),
            mass: self.maybe(|whim| whim.figure(10.0, limits::AMOUNT)),
            obstacle: self.pick(&[false, false, false, false, true]),
            max_speed: self.figure_or_zero(80.0, limits::SPEED),
            inertia,
            yaw_inertia: self.pick(&[inertia, 0.85]),
            pitch_rate: turn_rate,
            yaw_rate: self.pick(&[turn_rate, 130.0]),
            roll_rate: self.pick(&[turn_rate, 130.0]),
            afterburner_fuel: self.figure_or_zero(5.0, limits::DURATION),
            shield: self.figure_or_zero(30.0, limits::AMOUNT),
            shield_recharge: self.maybe(|whim| whim.figure(5.0, limits::AMOUNT)),
            armour: self.figure(500.0, limits::AMOUNT),
            gun_energy: Some(self.pick(&[0.0, 40.0, 40.0, 1e6])),
            gun_recharge: recharges.then(|| self.figure(3.0, limits::AMOUNT)),
            rounds: Some(self.pick(&[0, 25, 1000])),
            guns: self.several(mount),
            racks: self.several(mount),
            turrets: self.several(Self::turret),
            blind_fire: true,
            ..ShipDef::default()
        }
    }
}

/// Eight ships of odd types in a heap, under each rule set in turn.
fn odd_battle(seed: u16, recharges: bool) -> (Arena, Whim, Vec<ShipId>) {
    let rules = [at_rate(20), at_rate(60), Rules::original()][usize::from(seed % 3)].clone();
    let mut arena = Arena::new(Rules { max_shots: 500, max_missiles: 100, pay_for_lost_shots: false, ..rules });
    let mut whim = Whim::new(seed);
    WEAPONS.into_iter().for_each(|key| _ = arena.weapon(key, whim.weapon()));
    let mut ships = Vec::new();
    while ships.len() < 8 {
        // A model may come out too small or too large to be legal.
        let Ok(kind) = arena.world.add_ship(&ships.len().to_string(), whim.ship(recharges)) else { continue };
        let team = arena.world.team(whim.pick(&["red", "blue"])).unwrap();
        let spawn = Spawn::new(kind, team, whim.place()).moving(whim.place()).facing(whim.way());
        ships.push(arena.world.spawn(spawn).unwrap());
    }
    (arena, whim, ships)
}

#[test]
fn odd_figures_under_a_storm_of_commands_stay_numbers_and_a_snapshot_runs_on_identically() {
    let mut hits = 0;
    for seed in 0..150 {
        let (Arena { mut world, .. }, mut whim, ships) = odd_battle(seed, true);
        for round in 0..12 {
            let teams = ["red", &format!("newcomers {round}")].map(|name| world.team(name).unwrap());
            (0..5).for_each(|_| _ = world.command(whim.pick(&ships), whim.command(&ships, &teams)));
            let mut events: Vec<_> = (0..9).flat_map(|_| world.tick().to_vec()).collect();
            hits += events.iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count();
            let mut snapshot = world.clone();
            assert_eq!(world.tick(), snapshot.tick(), "seed {seed}");
            assert_eq!(world.hash(), snapshot.hash(), "seed {seed}");
            events.truncate(200);
            let events = format!("{events:?}");
            assert!(!events.contains("NaN") && !events.contains("inf"), "seed {seed}: {events}");
        }
        let state = format!("{:?}", world.state());
        let context = state.find("NaN").map(|at| &state[at.saturating_sub(300)..at]);
        assert_eq!(context, None, "seed {seed}");
    }
    assert!(hits > 500, "{hits} hits is not much of a battle");
}

#[test]
fn every_round_and_all_the_charge_that_a_ship_loses_left_one_of_its_muzzles() {
    let mut paid = 0;
    for seed in 0..90 {
        let (mut arena, _, ships) = odd_battle(seed, false);
        for &ship in &ships {
            arena.commands(ship, [Command::Fire(9.0), Command::Launch]);
        }
        arena.run(2.0);
        let (firings, turrets_pay) = (arena.firings(), arena.world.rules().turrets_use_weapon_rate);
        for ship in arena.world.ships() {
            let kind = arena.kind(ship.id);
            let (mut energy, mut rounds) = (0.0, 0);
            for firing in firings.iter().filter(|firing| firing.by.ship == ship.id) {
                let def = &arena.world.catalog()[firing.weapon].def;
                let cost = match kind.mounts[usize::from(firing.by.mount.unwrap())].station {
                    Station::Fixed | Station::Rack => (def.energy, def.rounds),
                    _ if !turrets_pay && def.kind == WeaponKind::Beam => (def.energy, 0),
                    Station::Aimed(_) | Station::Launcher(_) if !turrets_pay => (0.0, 0),
                    Station::Spinning(_) if !turrets_pay && def.kind != WeaponKind::Nova => (0.0, 1),
                    _ => (def.energy, def.rounds),
                };
                (energy, rounds) = (energy + cost.0, rounds + cost.1);
            }
            assert_eq!(ship.rounds.map(|left| left + rounds), kind.def.rounds, "seed {seed}");
            assert_near!(ship.charge.unwrap() + energy, kind.def.gun_energy.unwrap());
            paid += rounds;
        }
    }
    assert!(paid > 1000, "only {paid} rounds were fired");
}
