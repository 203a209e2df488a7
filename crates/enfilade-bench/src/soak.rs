//! The stock `siege` for a simulated day, with every lost ship replaced, to show that memory stays flat.

use std::io::Write;

use enfilade::{EventKind, Spawn};
use enfilade_content::{Options, Scenario};

use crate::Result;

const HOURS: u64 = 24;

pub fn run(out: &mut impl Write) -> Result<()> {
    let mut world = Scenario::load("siege", &Options::default())?.start().world;
    let opening = world
        .ships()
        .map(|ship| (ship.id, Spawn { pose: ship.pose, ..Spawn::new(ship.kind, ship.team, ship.pose.position) }));
    let (mut ships, mut respawns): (Vec<_>, _) = (opening.collect(), 0);
    writeln!(out, "Hour  Respawns  Resident kB  Save kB")?;
    for hour in 1..=HOURS {
        for _ in 0..3600 * world.rules().tick_rate {
            let is_any_lost = world.tick().iter().any(|event| matches!(event.kind, EventKind::Removed { .. }));
            for (id, spawn) in ships.iter_mut().take_while(|_| is_any_lost) {
                if world.ship(*id).is_err() {
                    (*id, respawns) = (world.spawn(*spawn)?, respawns + 1);
                }
            }
        }
        writeln!(out, "{hour:4}  {respawns:8}  {:>11}  {:7}", resident_kilobytes()?, world.save().len() / 1000)?;
    }
    Ok(())
}

/// Only Linux has this file.
fn resident_kilobytes() -> Result<String> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("the system gives no resident size")?;
    Ok(line.trim().trim_end_matches(" kB").to_owned())
}
