//! A projectile's detonation, and the further blasts of a cluster.

use crate::EventKind;
use crate::dice::{Dice, Purpose};
use crate::effects::{Detonation, Strike};
use crate::events::Outbox;
use crate::surface::facing::way_of;
use crate::surface::scale::{CELL, LEPTON};
use crate::time::Time;
use crate::world::View;

/// Each further blast is thrown afresh from the first, by one to two cells.
pub(super) fn detonate(view: &View, first: Detonation, moment: Time, strikes: &mut Vec<Strike>, outbox: &mut Outbox) {
    first.list(view, strikes);
    let Some((weapon, shot)) = first.blow.weapon.zip(first.blow.shot) else { return };
    let mut dice = Dice::new(view.seed, shot.0.into(), moment, Purpose::Split);
    for _ in 1..view.catalog[weapon].def.projectile.cluster {
        let way = way_of(dice.between(0.0, 65536.0) as u16);
        let at = first.at + way * dice.between(1.0, 2.0) * CELL * LEPTON;
        let at = view.catalog.terrain().map_or(at, |terrain| at.with_y(at.y.max(terrain.height_at(at))));
        outbox.post(moment, EventKind::ShotBurst { shot, weapon, at });
        Detonation { at, direct: None, ..first }.list(view, strikes);
    }
}
