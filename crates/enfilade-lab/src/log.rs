//! Events as JSON Lines, with names in place of ids.

use std::io::{self, Write};

use enfilade::{
    Contact, Cue, Event, EventKind, Harmless, Layer, MissileEnd, PartClass, Quadrant, ShipId, Shooter, WeaponId,
};
use enfilade_content::Battle;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::write_json;

/// `S` is a name: borrowed to write a line, and owned to read one.
#[derive(Serialize, Deserialize)]
struct Line<S> {
    time: f64,
    #[serde(flatten)]
    entry: Entry<S>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Entry<S> {
    ShotFired {
        ship: S,
        weapon: S,
        shot: u32,
        mount: Option<u16>,
        at: [f64; 3],
    },
    Hit {
        #[serde(flatten)]
        touch: Touch<S>,
        layer: Layer,
        damage: f64,
    },
    Glanced {
        #[serde(flatten)]
        touch: Touch<S>,
        why: Harmless,
    },
    MissileEnded {
        weapon: S,
        shot: u32,
        end: MissileEnd,
        at: [f64; 3],
    },
    ShotBurst {
        weapon: S,
        shot: u32,
        at: [f64; 3],
    },
    Split {
        ship: S,
        weapon: S,
        parent: u32,
        shot: u32,
        count: u32,
        at: [f64; 3],
    },
    Repaired {
        ship: S,
        by: Option<S>,
        amount: f64,
    },
    Marked {
        ship: S,
        by: S,
    },
    CountermeasureDropped {
        ship: S,
    },
    Collided {
        ship: S,
        with: S,
        at: [f64; 3],
    },
    ComponentLost {
        ship: S,
        by: Option<S>,
        part: S,
        class: PartClass,
    },
    Destroyed {
        ship: S,
        by: Option<S>,
    },
    Removed {
        ship: S,
    },
    JumpedIn {
        ship: S,
        gate: Option<S>,
    },
    Cue {
        ship: S,
        cue: Cue,
        at: [f64; 3],
    },
    OrderEnded {
        ship: S,
        order: S,
    },
}

#[derive(Serialize, Deserialize)]
struct Touch<S> {
    ship: S,
    by: Option<S>,
    weapon: Option<S>,
    shot: Option<u32>,
    at: [f64; 3],
    quadrant: Quadrant,
    part: Option<S>,
}

/// Writes a line for each event of a battle's last tick, apart from those that only matter to its looks.
pub fn write_events(battle: &Battle, out: &mut impl Write) -> io::Result<()> {
    for &Event { time, ref kind, .. } in battle.world.events() {
        if let Some(entry) = Names(battle).entry(kind) {
            write_json(out, &Line { time, entry })?;
        }
    }
    Ok(())
}

/// Whether a line has just the fields of one of these, which another program's log would not.
pub(crate) fn is_event(line: &str) -> bool {
    let again = serde_json::from_str::<Line<String>>(line).and_then(serde_json::to_value);
    again.is_ok_and(|again| line.parse::<Value>().is_ok_and(|given| given == again))
}

#[derive(Clone, Copy)]
struct Names<'a>(&'a Battle);

impl<'a> Names<'a> {
    fn shooter(self, by: Option<Shooter>) -> Option<&'a str> {
        self.0.name(by?.ship)
    }

    fn weapon(self, weapon: WeaponId) -> &'a str {
        &self.0.world.catalog()[weapon].key
    }

    fn part(self, ship: ShipId, part: u16) -> Option<&'a enfilade::Part> {
        let kind = self.0.roster.placed()[self.0.roster.index(ship)?].kind;
        self.0.world.catalog()[kind].parts.get(usize::from(part))
    }

    fn touch(self, contact: &Contact) -> Option<Touch<&'a str>> {
        Some(Touch {
            ship: self.0.name(contact.ship)?,
            by: self.shooter(contact.by),
            weapon: contact.weapon.map(|weapon| self.weapon(weapon)),
            shot: contact.shot.map(|shot| shot.0),
            at: contact.at.into(),
            quadrant: contact.quadrant,
            part: contact.part.and_then(|part| self.part(contact.ship, part)).map(|part| part.name.as_str()),
        })
    }

    fn entry(self, event: &EventKind) -> Option<Entry<&'a str>> {
        let name = |ship| self.0.name(ship);
        Some(match *event {
            EventKind::Fired { by, weapon, shot, muzzle, .. } => Entry::ShotFired {
                ship: name(by.ship)?,
                weapon: self.weapon(weapon),
                shot: shot.0,
                mount: by.mount,
                at: muzzle.position.into(),
            },
            EventKind::Hit { ref contact, layer, damage, .. } => {
                Entry::Hit { touch: self.touch(contact)?, layer, damage }
            }
            EventKind::Glanced { ref contact, why, .. } => Entry::Glanced { touch: self.touch(contact)?, why },
            EventKind::MissileEnded { missile, weapon, at, end, .. } => {
                Entry::MissileEnded { weapon: self.weapon(weapon), shot: missile.0, end, at: at.into() }
            }
            EventKind::ShotBurst { shot, weapon, at } if self.0.world.catalog()[weapon].has_warhead() => {
                Entry::ShotBurst { weapon: self.weapon(weapon), shot: shot.0, at: at.into() }
            }
            EventKind::Split { by, parent, weapon, shot, count, at } => Entry::Split {
                ship: name(by.ship)?,
                weapon: self.weapon(weapon),
                parent: parent.0,
                shot: shot.0,
                count,
                at: at.into(),
            },
            EventKind::Repaired { ship, by, amount } => {
                Entry::Repaired { ship: name(ship)?, by: self.shooter(by), amount }
            }
            EventKind::Marked { ship, by } => Entry::Marked { ship: name(ship)?, by: name(by.ship)? },
            EventKind::CountermeasureDropped { ship, .. } => Entry::CountermeasureDropped { ship: name(ship)? },
            EventKind::Collided { ships, at, .. } => {
                Entry::Collided { ship: name(ships[0])?, with: name(ships[1])?, at: at.into() }
            }
            EventKind::ComponentLost { ship, part, by, .. } => {
                let part = self.part(ship, part)?;
                Entry::ComponentLost { ship: name(ship)?, by: self.shooter(by), part: &part.name, class: part.class }
            }
            EventKind::Destroyed { ship, by, .. } => Entry::Destroyed { ship: name(ship)?, by: self.shooter(by) },
            EventKind::Removed { ship, demise: None, .. } => Entry::Removed { ship: name(ship)? },
            EventKind::JumpedIn { ship, gate } => Entry::JumpedIn { ship: name(ship)?, gate: gate.and_then(name) },
            EventKind::Cue { ship, cue, at } => Entry::Cue { ship: name(ship)?, cue, at: at.into() },
            EventKind::OrderEnded { ship, order } => Entry::OrderEnded { ship: name(ship)?, order: order.name() },
            _ => return None,
        })
    }
}
