//! Whatever a host commands in the thick of a battle, the world stays sound.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::*;

pub const WEAPONS: [&str; 6] = ["gun", "flak", "lance", "nova", "missile", "wave"];

/// An arena with every kind of weapon, and a ship of each of these types, which between them have every station.
fn armoury(rules: Rules) -> Arena {
    let mut arena = Arena::new(rules);
    let status = Some(StatusDef { kind: Status::Unpowered, duration: 1.0, player_duration: None });
    let weapons = [
        WeaponDef { energy: 2.0, pierce: 1, ..gun() },
        WeaponDef { pellets: 3, spread: 4.0, rounds: 1, airburst: true, shortest_life: 0.0, push: 3.0, ..gun() },
        WeaponDef { damage: 20.0, sustain: 0.7, ..beam() },
        WeaponDef { kind: WeaponKind::Nova, range: 400.0, damage: 90.0, charge_time: 0.5, ..WeaponDef::default() },
        WeaponDef { hit_points: Some(5.0), blast_radius: 40.0, guidance: Guidance::Proportional, ..missile() },
        WeaponDef {
            wave: Some(WaveDef { radius: 200.0, duration: 1.0, fades: true }),
            status,
            picks_target: true,
            ..missile()
        },
    ];
    WEAPONS.into_iter().zip(weapons).for_each(|(key, def)| _ = arena.weapon(key, def));
    let turret = |kind, weapon, y| TurretDef { kind, ..TurretDef::new(weapon, DVec3::Y * y) };
    let turrets = vec![
        turret(TurretKind::Aimed, "lance", 8.0),
        turret(TurretKind::Spinning, "flak", 0.0),
        turret(TurretKind::Missile, "wave", -8.0),
    ];
    let armoured = turrets.iter().map(|turret| TurretDef { armour: Some(40.0), ..turret.clone() }).collect();
    let parts = [(PartClass::Engine, 12.0), (PartClass::ShieldGenerator, -12.0)];
    let big = capital(parts.map(|(class, z)| component(class, DVec3::Z * z, 60.0)));
    let small = built_of([block("hull", DVec3::ZERO, [8.0, 2.0, 9.0])]);
    for (hull, turrets) in [(dummy(5.0), turrets), (small, vec![]), (big, armoured), (rock(20.0), vec![])] {
        arena.shooter(ShipDef {
            guns: armed(&[("gun", -2.0), ("gun", 2.0), ("nova", 0.0)]).guns,
            racks: bomber().racks,
            turrets,
            max_speed: 80.0,
            shield: 30.0,
            shield_recharge: Some(5.0),
            armour: 150.0,
            gun_energy: Some(40.0),
            gun_recharge: Some(4.0),
            rounds: Some(30),
            cloak: true,
            spectral_shields: true,
            blind_fire: true,
            ..hull
        });
    }
    arena
}

pub struct Whim(TestRng);

impl Whim {
    pub fn new(seed: u16) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::XorShift, &(seed + 1).to_le_bytes().repeat(8)))
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.0.random_range(0..from.len())].clone()
    }

    /// Coarse, so that ships often share a line or a place.
    pub fn place(&mut self) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.pick(&[-120.0, 0.0, 7.0, 90.0])))
    }

    pub fn command(&mut self, ships: &[ShipId], teams: &[TeamId]) -> Command {
        let (other, index, on) = (self.pick(ships), self.pick(&[0, 1, 2, 3, 5]), self.pick(&[true, false]));
        let (factor, weapon) = (self.pick(&[0.0, 0.001, 1.0, 30.0]), WeaponId::of(self.pick(&WEAPONS)));
        let target = Some(Target { ship: other, part: on.then_some(index) });
        let (pose, velocity) = (Pose::at(self.place()), self.place());
        let stick = self.pick(&[-9.0, 0.0, 1.0]);
        let controls =
            Controls { yaw: stick, throttle: stick, balance: stick, fire: on, launch: on, ..Controls::default() };
        let order =
            self.pick(&[Order::Manual, Order::Drift, Order::Fight(None), Order::Fight(target), Order::Face(other)]);
        let commands = [
            Command::Controls(controls),
            Command::Fire(factor),
            Command::Launch,
            Command::DropCountermeasure,
            Command::Target(target),
            Command::NextGroup,
            Command::FullGuns(on),
            Command::Synchronise(on),
            Command::Arm(weapon),
            Command::Device(self.pick(&[Device::Ecm, Device::Cloak, Device::SpectralShields]), on),
            Command::Order(order),
            Command::ReplaceOrders(order),
            Command::TurretTarget { turret: None, target },
            Command::DisableGuns(on),
            Command::Move { pose, velocity },
            Command::Teleport { pose, velocity },
            Command::Dock(on.then_some(other)),
            Command::Systems(Systems { flight: on, ..Systems::default() }),
            Command::Team(self.pick(teams)),
            Command::Player(on),
            Command::Armour(Quadrants::all(factor)),
            Command::ComponentArmour { part: index, armour: factor },
            Command::Weapon { mount: index, weapon },
            Command::Weapon { mount: index + 1, weapon },
            Command::Scale(ShipScale {
                speed: factor,
                turn_rate: factor,
                gun_recharge: factor,
                ..ShipScale::default()
            }),
            Command::ScaleMount { mount: None, scale: MountScale { fire_rate: factor, ..MountScale::default() } },
            Command::ScaleMount {
                mount: None,
                scale: MountScale { speed: factor, energy: factor, ..MountScale::default() },
            },
            Command::Destroy,
            Command::Remove,
        ];
        self.pick(&commands)
    }
}

#[test]
fn a_storm_of_commands_leaves_every_figure_a_number_and_every_event_in_its_tick() {
    let mut hits = 0;
    for (rules, seed) in [at_rate(20), at_rate(60), Rules::original()].into_iter().cycle().zip(0..60) {
        let mut arena = armoury(rules);
        let mut whim = Whim::new(seed);
        let teams = ["red", "blue", "neutral"].map(|name| arena.world.team(name).unwrap());
        let (mut ships, kinds): (Vec<_>, Vec<_>) = arena.world.ships().map(|ship| (ship.id, ship.kind)).unzip();
        for _ in 0..1500 {
            if arena.world.ships().count() < 12 {
                ships.push(arena.world.spawn(Spawn::new(whim.pick(&kinds), whim.pick(&teams), whim.place())).unwrap());
            }
            let recent = &ships[ships.len().saturating_sub(16)..];
            let _ = arena.world.command(whim.pick(recent), whim.command(recent, &teams));
            let start = arena.world.time();
            let events = arena.world.tick().to_vec();
            assert!(events.is_sorted_by_key(|event| event.time));
            let tick = start - 1e-9..arena.world.time() + 1e-9;
            assert_eq!(events.iter().find(|event| !tick.contains(&event.time)), None, "seed {seed}");
            arena.log.extend(events);
            for ship in arena.world.ships() {
                let sum = (ship.pose.position + ship.velocity).element_sum() + ship.shields.sum() + ship.armour.sum();
                assert!(sum.is_finite() && ship.pose.rotation.is_normalized(), "seed {seed}: {ship:?}");
            }
        }
        let story = format!("{:?} {:?}", arena.log, arena.frame());
        assert!(!story.contains("NaN") && !story.contains("inf"), "seed {seed}");
        hits += arena.count(|kind| matches!(kind, EventKind::Hit { .. }));
    }
    assert!(hits > 3000, "{hits} hits is not much of a battle");
}
