//! Carries out ships' orders. AI only reads the world, and sets its own ship's controls for the next step.

pub(crate) mod driving;
pub(crate) mod flying;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::driving::{DriveContext, Driver};
use self::flying::Fight;
use crate::base::{Due, SHIPS_A_JOB, ShipId, Time, for_each_run, prefetch};
use crate::defs::ShipType;
use crate::protocol::{Controls, Order, Role};
use crate::query::View;
use crate::state::{Armament, Drive, Pilot, Wakes};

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

/// What the gun phase goes by, of all that a thought can change.
fn wishes(pilot: &Pilot, arms: &Armament) -> impl PartialEq + use<> {
    let Controls { fire, nova, held_groups, .. } = pilot.controls;
    let presses = (pilot.wants_launch, pilot.wants_countermeasure);
    (fire, nova, held_groups, presses, pilot.armed, pilot.target, pilot.stack.top(), arms.lock.is_held(pilot))
}

/// Runs the top order of each ship whose thought is due, and lists the orders that end.
pub(crate) fn run(view: &View, ships: AiColumns, minds: &mut [Mind], ended: &mut Vec<Vec<(ShipId, Order)>>) {
    let (presence, step) = (&OnceLock::new(), &view.step);
    let columns = (((ships.pilots, ships.arms), (ships.drives, ships.wakes)), minds);
    for_each_run(
        view.threads,
        SHIPS_A_JOB,
        columns,
        ended,
        |first, (((pilots, arms), (drives, wakes)), minds), ended| {
            for (row, near, far) in Due::among(wakes, |wakes| wakes.ai < step.end).iter() {
                if let Some(far) = far {
                    prefetch(&view.bodies[first + far]);
                    prefetch(&view.hulls[first + far]);
                    prefetch(&pilots[far]);
                    prefetch(&arms[far]);
                    prefetch(&minds[far]);
                    drives[far].iter().for_each(|drive| prefetch(&**drive));
                }
                if let Some(near) = near {
                    prefetch(&arms[near].guns[..]);
                    pilots[near]
                        .target
                        .and_then(|target| view.bodies.get(target.ship.slot()))
                        .into_iter()
                        .for_each(prefetch);
                }
                let (slot, pilot, arms, mind) = (first + row, &mut pilots[row], &mut arms[row], &mut minds[row]);
                let (body, before, mut drive) = (&view.bodies[slot], wishes(pilot, arms), drives[row].as_deref_mut());
                let was_firing = pilot.controls.fire;
                let goes_on = match &mut drive {
                    _ if !body.is_alive() => true,
                    Some(drive) => {
                        let (kind, now) = (&view.catalog[body.kind], step.end);
                        let is_due = now >= drive.next_thought || drive.order != Some(pilot.stack.top());
                        !is_due
                            || mind
                                .driver
                                .think(&mut DriveContext { view, slot, body, kind, arms, drive, presence, now }, pilot)
                    }
                    None => step.index < pilot.thinks_at || flying::think(view, slot, arms, pilot, &mut mind.fight),
                };
                if !goes_on {
                    ended.push((body.id, pilot.stack.pop()));
                    pilot.begin_order();
                    drive.iter_mut().for_each(|drive| drive.halt_unless_ordered(pilot.stack.top()));
                }
                let (wakes, length) = (&mut wakes[row], step.end - step.start);
                if before != wishes(pilot, arms) {
                    wakes.guns = Time::ZERO;
                    // The trigger spins barrels.
                    wakes.turrets = if was_firing == pilot.controls.fire { wakes.turrets } else { Time::ZERO };
                }
                wakes.ai = match drive {
                    _ if !goes_on => Time::ZERO,
                    _ if !body.is_alive() => Time::NEVER,
                    Some(drive) => drive.next_thought - Time(1),
                    None if pilot.thinks_at > step.index => {
                        step.end + Time((pilot.thinks_at - step.index - 1).saturating_mul(length.0 - 1))
                    }
                    None if pilot.stack.top().role() == Role::Passive => Time::NEVER,
                    None => Time::ZERO,
                };
            }
        },
    );
}

/// The columns that AI writes.
pub(crate) struct AiColumns<'a> {
    pub pilots: &'a mut [Pilot],
    pub arms: &'a mut [Armament],
    pub drives: &'a mut [Option<Box<Drive>>],
    pub wakes: &'a mut [Wakes],
}
