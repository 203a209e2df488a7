//! Defines a gun and a fighter, and fights one against another.

use enfilade::{Catalog, EventKind, MountDef, Rules, ShipDef, Spawn, WeaponDef, World};

fn main() -> enfilade::Result<()> {
    let mut catalog = Catalog::new();
    let needle = WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 5.5, damage: 8.0, ..WeaponDef::default() };
    catalog.add_weapon("needle", needle)?;
    let guns = vec![MountDef::new("needle", [-2.0, 0.0, -2.0]), MountDef::new("needle", [2.0, 0.0, -2.0])];
    let dart = ShipDef { max_speed: 80.0, shield: 60.0, armour: 80.0, guns, ..ShipDef::default() };
    let dart = catalog.add_ship("dart", dart)?;

    let mut world = World::new(catalog, Rules::standard(), 7)?;
    let (red, blue) = (world.team("red")?, world.team("blue")?);
    world.spawn(Spawn::new(dart, red, [0.0, 0.0, 600.0]))?;
    world.spawn(Spawn::new(dart, blue, [200.0, 50.0, 0.0]))?;

    while world.outcome().is_none() && world.time() < 300.0 {
        for event in world.tick() {
            if let EventKind::Hit { contact, layer, damage } = event.kind {
                println!("{:6.2} s: ship {} lost {damage} {layer:?}", event.time, contact.ship.slot());
            }
        }
    }
    let winner = world.leading_team().and_then(|team| world.team_name(team));
    println!("winner: {}", winner.unwrap_or("nobody"));
    assert!(world.outcome().is_some());
    Ok(())
}
