//! A projectile's detonation, and the further blasts of a cluster.

use crate::base::{CELL, LEPTON, Purpose, Rng, Time, way_of};
use crate::protocol::EventKind;
use crate::query::View;
use crate::state::EventQueue;
use crate::systems::hits::PendingHit;
use crate::systems::hits::detonation::Detonation;

/// Each further blast is thrown afresh from the first, by one to two cells.
pub(crate) fn detonate(
    view: &View,
    first: Detonation,
    moment: Time,
    hits: &mut Vec<PendingHit>,
    events: &mut EventQueue,
) {
    first.list(view, hits);
    let Some((weapon, shot)) = first.payload.weapon.zip(first.payload.shot) else { return };
    let mut rng = Rng::new(view.seed, shot.0.into(), moment, Purpose::Split);
    for _ in 1..view.catalog[weapon].def.projectile.cluster {
        let way = way_of(rng.between(0.0, 65536.0) as u16);
        let at = first.at + way * rng.between(1.0, 2.0) * CELL * LEPTON;
        let at = view.catalog.terrain().map_or(at, |terrain| at.with_y(at.y.max(terrain.height_at(at))));
        events.post(moment, EventKind::ShotBurst { shot, weapon, at });
        Detonation { at, direct: None, ..first }.list(view, hits);
    }
}
