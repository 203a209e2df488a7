//! The whole tick of a battle over hills between 10,000 of the stock surface units.

use enfilade::glam::DVec3;
use enfilade::{Command, ShipScale, ShipTypeId, Spawn, TerrainDef, World};
use enfilade_content::Content;

use crate::Result;
use crate::battle::single_threaded;
use crate::report::Report;

/// A company of 100: each rank's type, how many are in it, and its metres from the middle of its field.
const COMPANY: [(&str, u32, f64); 7] = [
    ("trooper", 20, 70.0),
    ("lancer", 10, 85.0),
    ("badger", 30, 110.0),
    ("porcupine", 20, 150.0),
    ("bastion", 2, 180.0),
    ("ox", 12, 210.0),
    ("kestrel", 6, 300.0),
];
/// Metres along a rank.
const FRONTAGE: f64 = 400.0;
/// The fields on each of which two companies meet, along X and along Z, and the metres from one to the next.
const FIELDS: (u32, u32) = (10, 5);
const FIELD: DVec3 = DVec3::new(500.0, 0.0, 1000.0);
/// Long enough for the first lobbed shells to land.
const WARM_UP: u32 = 300;

pub fn battle(ticks: Option<u32>) -> Result<Report> {
    let mut catalog = (*Content::stock().catalog).clone();
    catalog.set_terrain(TerrainDef { size: [7000.0; 2], height: 50.0, ..TerrainDef::default() })?;
    let mut world = single_threaded(catalog)?;
    let centred = |place: u32, of: u32| f64::from(place) - f64::from(of - 1) / 2.0;
    for field in 0..FIELDS.0 * FIELDS.1 {
        let middle = DVec3::new(centred(field % FIELDS.0, FIELDS.0), 0.0, centred(field / FIELDS.0, FIELDS.1)) * FIELD;
        for (team, back) in [("blue", DVec3::Z), ("red", DVec3::NEG_Z)] {
            let team = world.team(team)?;
            for (kind, count, depth) in COMPANY {
                for place in 0..count {
                    let at = middle + back * depth + DVec3::X * centred(place, count) * FRONTAGE / f64::from(count);
                    let unit = world.spawn(Spawn::new(ShipTypeId::of(kind), team, at).facing(-back))?;
                    // Every hit is worked out in full, but none kills, so the battle keeps its size.
                    world.command(unit, Command::Scale(ShipScale { damage_taken: 1e-6, ..ShipScale::default() }))?;
                }
            }
        }
    }
    (0..WARM_UP).for_each(|_| _ = world.tick());
    Ok(crate::live::whole_ticks("surface", &mut world, ticks.unwrap_or(600).into(), World::missile_count))
}
