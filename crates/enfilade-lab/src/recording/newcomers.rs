//! A recording holds only the types that its battle uses, so those that a host brings in are added as they appear.

use std::io::{self, Write};

use enfilade::{Command, EventKind, ShipTypeId, WeaponId};
use enfilade_content::Spares;
use rustc_hash::FxHashSet;

use super::blocks::{BlockWriter, kind};
use super::column::put_record;
use super::{Ordered, Sample};

pub(super) struct Newcomers {
    spares: Option<Spares>,
    /// Those that have been seen.
    ships: FxHashSet<ShipTypeId>,
    weapons: FxHashSet<WeaponId>,
}

impl Newcomers {
    pub fn new(spares: Option<Spares>) -> Self {
        Self { spares, ships: FxHashSet::default(), weapons: FxHashSet::default() }
    }

    /// Writes the types that these have and that the recording lacks.
    pub fn write<W: Write>(
        &mut self,
        blocks: &mut BlockWriter<W>,
        orders: &[Ordered],
        samples: &[Sample],
    ) -> io::Result<()> {
        let Some(spares) = &mut self.spares else { return Ok(()) };
        let fitted = orders.iter().filter_map(|order| match order.command {
            Command::Weapon { weapon, .. } => Some(weapon),
            _ => None,
        });
        let seen = samples.iter().flat_map(|Sample { frame, holds, events, .. }| {
            let flying = frame.shots.iter().map(|shot| shot.weapon).chain(frame.missiles.iter().map(|it| it.weapon));
            let fired = events.iter().filter_map(|event| match event.kind {
                EventKind::Fired { weapon, .. } => Some(weapon),
                _ => None,
            });
            flying.chain(fired).chain(holds.iter().map(|held| held.weapon))
        });
        let weapons: Vec<_> = fitted.chain(seen).filter(|&weapon| self.weapons.insert(weapon)).collect();
        let kinds = samples.iter().flat_map(|sample| &sample.frame.ships).map(|ship| ship.kind);
        let ships: Vec<_> = kinds.filter(|&kind| self.ships.insert(kind)).collect();
        if ships.is_empty() && weapons.is_empty() {
            return Ok(());
        }
        let addendum = spares.take(&ships, &weapons).map_err(|problem| io::Error::other(problem.to_string()))?;
        addendum.map_or(Ok(()), |addendum| {
            let mut bytes = Vec::new();
            put_record(&mut bytes, &addendum);
            blocks.write(kind::ADDENDUM, [0; 2], &bytes)
        })
    }
}
