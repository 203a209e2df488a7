//! Events as JSON Lines, with names in place of ids.

use std::io::{self, Write};

use enfilade::{
    Contact, Cue, Event, EventKind, Harmless, Layer, MissileEnd, PartClass, Quadrant, ShipId, Shooter, WeaponId,
};
use enfilade_content::Battle;
use serde::Serialize;

#[derive(Serialize)]
struct Line<'a> {
    time: f64,
    #[serde(flatten)]
    entry: Entry<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Entry<'a> {
    ShotFired {
        ship: &'a str,
        weapon: &'a str,
        shot: u32,
        mount: Option<u16>,
        at: [f64; 3],
    },
    Hit {
        #[serde(flatten)]
        touch: Touch<'a>,
        layer: Layer,
        damage: f64,
    },
    Glanced {
        #[serde(flatten)]
        touch: Touch<'a>,
        why: Harmless,
    },
    MissileEnded {
        weapon: &'a str,
        shot: u32,
        end: MissileEnd,
        at: [f64; 3],
    },
    ShotBurst {
        weapon: &'a str,
        shot: u32,
        at: [f64; 3],
    },
    Split {
        ship: &'a str,
        weapon: &'a str,
        parent: u32,
        shot: u32,
        count: u32,
        at: [f64; 3],
    },
    Repaired {
        ship: &'a str,
        by: Option<&'a str>,
        amount: f64,
    },
    Marked {
        ship: &'a str,
        by: &'a str,
    },
    CountermeasureDropped {
        ship: &'a str,
    },
    Collided {
        ship: &'a str,
        with: &'a str,
        at: [f64; 3],
    },
    ComponentLost {
        ship: &'a str,
        by: Option<&'a str>,
        part: &'a str,
        class: PartClass,
    },
    Destroyed {
        ship: &'a str,
        by: Option<&'a str>,
    },
    Removed {
        ship: &'a str,
    },
    JumpedIn {
        ship: &'a str,
        gate: Option<&'a str>,
    },
    Cue {
        ship: &'a str,
        cue: Cue,
        at: [f64; 3],
    },
    OrderEnded {
        ship: &'a str,
        order: &'static str,
    },
}

#[derive(Serialize)]
struct Touch<'a> {
    ship: &'a str,
    by: Option<&'a str>,
    weapon: Option<&'a str>,
    shot: Option<u32>,
    at: [f64; 3],
    quadrant: Quadrant,
    part: Option<&'a str>,
}

/// Writes a line for each event of a battle's last tick, apart from those that only matter to its looks.
pub fn write_events(battle: &Battle, out: &mut impl Write) -> io::Result<()> {
    for &Event { time, ref kind, .. } in battle.world.events() {
        if let Some(entry) = Names(battle).entry(kind) {
            serde_json::to_writer(&mut *out, &Line { time, entry })?;
            out.write_all(b"\n")?;
        }
    }
    Ok(())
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

    fn touch(self, contact: &Contact) -> Option<Touch<'a>> {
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

    fn entry(self, event: &EventKind) -> Option<Entry<'a>> {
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
