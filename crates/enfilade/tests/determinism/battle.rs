//! A battle that uses every phase: fighters with guns and missiles, and capital ships with turrets and beams.

use enfilade::glam::DVec3;
use enfilade::{
    Catalog, Guidance, ModelDef, MountDef, PartClass, PartDef, Rules, ShapeDef, ShipDef, ShipTypeId, Spawn, TurretDef,
    WeaponDef, WeaponKind, World,
};

pub fn catalog() -> Catalog {
    let gun =
        WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 20.0, damage: 3.0, spread: 1.0, ..WeaponDef::default() };
    let flak = WeaponDef { pellets: 4, scatter: 3.0, shortest_life: 0.2, airburst: true, speed: 3000.0, ..gun.clone() };
    let beam = WeaponDef {
        kind: WeaponKind::Beam,
        range: 900.0,
        fire_rate: 1.0,
        damage: 30.0,
        sustain: 0.4,
        ..WeaponDef::default()
    };
    let missile = WeaponDef {
        kind: WeaponKind::Missile,
        guidance: Guidance::Proportional,
        speed: 150.0,
        lifetime: 6.0,
        fire_rate: 1.0,
        rack_size: 20,
        damage: 40.0,
        blast_radius: 20.0,
        hit_points: Some(5.0),
        ..WeaponDef::default()
    };
    let fighter = ShipDef {
        max_speed: 80.0,
        shield: 60.0,
        armour: 30.0,
        shield_recharge: Some(10.0),
        guns: vec![MountDef::new("gun", [-2.0, 0.0, -3.0]), MountDef::new("gun", [2.0, 0.0, -3.0])],
        racks: vec![MountDef::new("missile", [0.0, -1.0, 0.0])],
        ..ShipDef::default()
    };
    let hull = PartDef {
        class: PartClass::Hull,
        shapes: vec![ShapeDef::ellipsoid([40.0, 30.0, 200.0])],
        ..PartDef::default()
    };
    let turret =
        |weapon, z| TurretDef { armour: Some(30.0), inaccuracy: 5.0, ..TurretDef::new(weapon, [0.0, 17.0, z]) };
    let cruiser = ShipDef {
        max_speed: 20.0,
        armour: 3000.0,
        model: Some(ModelDef { parts: vec![hull] }),
        turrets: vec![turret("flak", -20.0), turret("beam", 0.0), turret("gun", 20.0)],
        ..ShipDef::default()
    };
    let mut catalog = Catalog::new();
    for (key, def) in [("gun", gun), ("flak", flak), ("beam", beam), ("missile", missile)] {
        catalog.add_weapon(key, def).unwrap();
    }
    catalog.add_ship("fighter", fighter).unwrap();
    catalog.add_ship("cruiser", cruiser).unwrap();
    catalog
}

/// Two walls of `side` by `side` ships, facing each other at close range.
pub fn battle(rules: Rules, side: u32, seed: u64) -> World {
    let mut world = World::new(catalog(), rules, seed).unwrap();
    for (name, z) in [("red", 250.0), ("blue", -250.0)] {
        let team = world.team(name).unwrap();
        for index in 0..side * side {
            let kind = ShipTypeId::of(if index % 9 == 4 { "cruiser" } else { "fighter" });
            let at = DVec3::new(f64::from(index % side) * 70.0, f64::from(index / side) * 70.0, z);
            world.spawn(Spawn::new(kind, team, at).facing([0.0, 0.0, -z])).unwrap();
        }
    }
    world
}

pub fn run(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.tick();
    }
}
