//! Carries out ships' orders. AI only reads the world, and sets its own ship's controls for the next step.

pub(crate) mod driving;
pub(crate) mod flying;

use serde::{Deserialize, Serialize};

use self::driving::{DriveContext, Driver};
use self::flying::Fight;
use crate::ai::driving::targets::Presence;
use crate::base::{SHIPS_A_JOB, for_each_run};
use crate::defs::ShipType;
use crate::query::View;
use crate::state::{Armament, Drive, Pilot};

/// What a ship's AI keeps in mind between thoughts. It can always start afresh.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mind {
    fight: Option<Fight>,
    driver: Driver,
}

impl Mind {
    /// Whether a stored one suits its ship.
    pub fn fits(&self, kind: &ShipType) -> bool {
        self.fight.as_ref().is_none_or(|fight| fight.fits(kind))
    }
}

pub(crate) fn run(
    view: &View,
    arms: &[Armament],
    pilots: &mut [Pilot],
    drives: &mut [Option<Box<Drive>>],
    minds: &mut [Mind],
) {
    let (presence, now) = (&drives.iter().any(Option::is_some).then(|| Presence::of(view)), view.step.end);
    let columns = (pilots, (drives, minds));
    for_each_run(view.threads, SHIPS_A_JOB, columns, &mut Vec::new(), |first, (pilots, (drives, minds)), ()| {
        for (((pilot, drive), mind), slot) in pilots.iter_mut().zip(drives).zip(minds).zip(first..) {
            let (body, arms) = (&view.bodies[slot], &arms[slot]);
            if let (Some(drive), Some(presence)) = (drive, presence) {
                if (now >= drive.next_thought || drive.order != Some(pilot.stack.top())) && body.is_alive() {
                    let kind = &view.catalog[body.kind];
                    mind.driver.think(&mut DriveContext { view, slot, body, kind, arms, drive, presence, now }, pilot);
                }
            } else if view.step.index >= pilot.thinks_at {
                flying::think(view, slot, arms, pilot, &mut mind.fight);
            }
        }
    });
}
