//! Weapons put together at random from every part are either refused by name, or fight soundly from any mount.

use crate::storm::Whim;
use crate::support::*;

const SEEDS: u16 = 150;
const MOST_SHOTS: u32 = 3000;
const SECONDS: f64 = 6.0;

/// Each part is there by chance, whether or not it suits the others.
pub fn invent(whim: &mut Whim, earlier: &[String]) -> WeaponDef {
    let mut def =
        whim.pick(&[gun(), gun(), gun(), WeaponDef { range: 500.0, falloff_start: None, ..beam() }, missile()]);
    let (size, figure) = (whim.pick(&[1.0, 20.0, 300.0]), whim.pick(&[0.0, 0.3, 25.0]));
    let kind = whim.pick(&[Status::Unpowered, Status::GunsDisabled]);
    let child = (!earlier.is_empty()).then(|| whim.pick(earlier));
    (def.damage, def.fire_rate) = (whim.pick(&[-10.0, 0.0, 6.0, 6.0, 40.0]), whim.pick(&[0.7, 4.0, 30.0]));
    let parts: [&dyn Fn(&mut WeaponDef); 20] = [
        &|def| def.energy = figure,
        &|def| def.rounds = 2,
        &|def| (def.heat, def.cooling, def.resume_heat) = (0.3, 1.0, 0.4),
        &|def| (def.burst, def.burst_gap, def.burst_jitter, def.reload_jitter) = (3, 0.02, 0.05, 0.1),
        &|def| (def.pellets, def.spread) = (5, figure),
        &|def| def.pierce = 2,
        &|def| (def.proximity, def.blast_radius) = (size, 2.0 * size),
        &|def| def.blast_radius = size,
        &|def| def.airburst = def.kind == WeaponKind::Gun,
        &|def| (def.mine, def.speed, def.proximity, def.blast_radius) = (true, figure, size, 3.0 * size),
        &|def| def.arm_time = figure / 20.0,
        &|def| def.wave = Some(WaveDef { radius: 2.5 * size, duration: 0.5, fades: figure > 0.0 }),
        &|def| def.split = child.clone().map(|weapon| SplitDef { weapon, count: 4, spread: 90.0 }),
        &|def| def.audience = Some(Audience::Allies),
        &|def| (def.shield_drain, def.charge_drain) = (figure, size),
        &|def| def.push = 10.0 - figure,
        &|def| def.status = Some(StatusDef { kind, duration: figure, player_duration: None }),
        &|def| def.limpet = Some(LimpetDef { slow: 0.5, removes_firer: size == 1.0 }),
        &|def| (def.versus, def.whole_damage) = ([("plate".to_owned(), figure - 1.0)].into(), true),
        &|def| def.sustain = if def.kind == WeaponKind::Beam { 0.02 } else { 0.0 },
    ];
    parts.into_iter().filter(|_| whim.pick(&[true, false, false, false, false])).for_each(|part| part(&mut def));
    def
}

pub fn carrier(whim: &mut Whim, weapon: &str) -> ShipDef {
    let hull = whim.pick(&[dummy(6.0), capital([component(PartClass::Engine, DVec3::Z * 12.0, 60.0)])]);
    let mut def = ShipDef { max_speed: 70.0, shield: 20.0, armour: 300.0, rounds: Some(400), ..hull };
    (def.gun_energy, def.gun_recharge, def.armour_kind) =
        (Some(90.0), Some(2.0), whim.pick(&[None, Some("plate".to_owned())]));
    let turret = |kind| vec![TurretDef { kind, ..TurretDef::new(weapon, DVec3::Y * 8.0) }];
    match whim.pick(&[0, 1, 2, 3, 4]) {
        0 => def.guns = armed(&[(weapon, -2.0), (weapon, 2.0)]).guns,
        1 => def.racks = vec![MountDef::new(weapon, DVec3::ZERO)],
        2 => def.turrets = turret(TurretKind::Aimed),
        3 => def.turrets = turret(TurretKind::Spinning),
        _ => def.turrets = turret(TurretKind::Missile),
    }
    def
}

/// Returns the arena, and how many weapons were refused on the way to four that were not.
fn field(seed: u16) -> (Arena, usize) {
    let mut whim = Whim::new(seed);
    let rules =
        whim.pick(&[Rules::standard(), at_rate(20), Rules { friendly_fire: false, ..at_rate(144) }, Rules::original()]);
    let mut arena = Arena::new(Rules { max_shots: rules.max_shots.min(MOST_SHOTS), max_missiles: 200, ..rules });
    let (mut keys, mut refused) = (Vec::new(), 0);
    while keys.len() < 4 {
        let key = format!("weapon {}", keys.len());
        match arena.world.add_weapon(&key, invent(&mut whim, &keys)) {
            Ok(_) => keys.push(key),
            Err(Error::Invalid(faults)) if faults.iter().all(|fault| !fault.path.is_empty()) => refused += 1,
            Err(error) => panic!("seed {seed}: {error} names no key"),
        }
    }
    for (key, x) in keys.iter().zip([-60.0, -20.0, 20.0, 60.0]) {
        for (team, z) in [("red", 90.0), ("blue", -90.0)] {
            let fighting = |spawn: Spawn| spawn.facing([0.0, 0.0, -z]).ordered(Order::Fight(None));
            let ship = arena.put(team, carrier(&mut whim, key), [x, 0.0, z], fighting);
            arena.commands(ship, [Command::Armour(Quadrants::all(200.0)), Command::Fire(2.0), Command::Launch]);
        }
    }
    (arena, refused)
}

fn assert_sound(arena: &Arena, seed: u16) {
    let (world, rules) = (&arena.world, arena.world.rules());
    assert!(world.shot_count() <= rules.max_shots as usize && world.missile_count() <= 200, "seed {seed}");
    for ship in world.ships() {
        let most = Quadrant::ALL.map(|side| ship.shields[side] <= 20.0 && ship.armour[side] <= 2000.0);
        let least = rules.negative_shields || ship.shields.min() >= 0.0 && ship.armour.min() >= 0.0;
        let is_finite = ship.pose.position.is_finite() && ship.velocity.is_finite();
        assert!(
            is_finite && least && most == [true; 4] && (0.0..=90.0).contains(&ship.charge.unwrap()),
            "seed {seed}: {ship:?}"
        );
        assert!(world.mounts(ship.id).unwrap().filter_map(|mount| mount.heat).all(|heat| (0.0..=1.0).contains(&heat)));
    }
}

/// What must hold of the events, by the definitions alone.
fn assert_lawful(arena: &Arena, seed: u16) {
    let catalog = arena.world.catalog();
    for event in &arena.log {
        let EventKind::Hit { contact, layer, damage } = event.kind else { continue };
        let Some(def) = contact.weapon.map(|weapon| &catalog[weapon].def) else { continue };
        assert_ne!(contact.by.map(|by| by.ship), def.wave.is_none().then_some(contact.ship), "seed {seed}");
        let most = match layer {
            Layer::Shield => def.damage.max(4.0 * def.shield_drain),
            _ => def.damage * def.versus.values().fold(1.0, |most, &factor| factor.max(most)),
        };
        assert!(damage <= most + 1e-6 || arena.world.rules().negative_shields, "seed {seed}: {event:?}");
    }
    let mut firings = arena.firings();
    firings.sort_by_key(|firing| (firing.by.ship, firing.by.mount));
    for pair in firings.windows(2).filter(|pair| pair[0].by == pair[1].by && !arena.world.rules().rounded_refire) {
        let def = &catalog[pair[0].weapon].def;
        let least = if def.burst > 1 { def.burst_gap } else { 1.0 / def.fire_rate };
        assert!(pair[1].time - pair[0].time >= least - 1e-6, "seed {seed}: {pair:?}");
    }
}

#[test]
fn random_weapons_fight_soundly_and_run_on_alike_from_a_save() {
    let (mut refusals, mut seen) = (0, [0; 5]);
    for seed in 0..SEEDS {
        let (mut arena, refused) = field(seed);
        arena.run(1.0);
        let mut loaded = World::load(arena.world.catalog().clone(), &arena.world.save()).unwrap();
        while arena.world.time() < SECONDS {
            arena.run(0.25);
            assert_sound(&arena, seed);
        }
        (loaded.ticks()..arena.world.ticks()).for_each(|_| _ = loaded.tick());
        assert_eq!(loaded.hash(), arena.world.hash(), "seed {seed}");
        assert_lawful(&arena, seed);
        refusals += refused;
        seen[0] += arena.count(|kind| matches!(kind, EventKind::Hit { .. })).min(1);
        seen[1] += arena.count(|kind| matches!(kind, EventKind::ShotBurst { .. })).min(1);
        seen[2] += arena.count(|kind| matches!(kind, EventKind::Split { .. })).min(1);
        seen[3] += arena.count(|kind| matches!(kind, EventKind::Repaired { .. })).min(1);
        seen[4] += arena.count(|kind| matches!(kind, EventKind::Marked { .. })).min(1);
    }
    assert!(
        refusals > 50 && seen.iter().all(|&fights| fights > 15),
        "{refusals} refusals; fights with each event: {seen:?}"
    );
}

#[test]
fn a_piercing_emp_shotgun_works_on_a_spinning_turret() {
    let status = Some(StatusDef { kind: Status::GunsDisabled, duration: 9.0, player_duration: None });
    let mut arena = Arena::with(Rules::standard(), WeaponDef { pellets: 6, spread: 1.0, pierce: 1, status, ..gun() });
    let ship = arena.shooter(fort(TurretDef { kind: TurretKind::Spinning, ..turret() }));
    let row = [100.0, 200.0, 300.0].map(|distance| arena.enemy(dummy(9.0), ahead(distance)));
    arena.command(ship, Command::Fire(0.01));
    arena.run(2.0);
    assert_eq!(
        row.map(|ship| (arena.damage(ship), arena.ship(ship).guns_disabled > 7.0)),
        [(48.0, true), (48.0, true), (0.0, false)]
    );
}
