//! A scenario's `[[backdrop]]` tables: its first sky, and those that arrivals bring.

use enfilade::{Order, ShipId, ShipStatus};
use enfilade_looks::BackdropDef;

use super::stage::Stage;
use crate::document::Reader;

/// The skies of a scenario. The simulation never sees them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backdrops {
    /// Each with the spawn that it is found at, or none for the first.
    skies: Vec<(Option<ShipId>, BackdropDef)>,
}

impl Backdrops {
    /// The sky that the scenario starts under, if it gives one.
    pub fn first(&self) -> Option<&BackdropDef> {
        self.at(None)
    }

    /// The sky that a ship is about to come out under, while it is out of the world or arriving. Keep it afterwards.
    pub fn awaiting(&self, ship: &ShipStatus) -> Option<&BackdropDef> {
        match ship.order {
            Order::JumpOut(target) if ship.hidden => self.at(Some(target)),
            Order::JumpIn(target) | Order::WarpIn { target, .. } => self.at(Some(target)),
            _ => None,
        }
    }

    /// The sky that is found at a spawn.
    pub fn found_at(&self, spawn: ShipId) -> Option<&BackdropDef> {
        self.at(Some(spawn))
    }

    fn at(&self, place: Option<ShipId>) -> Option<&BackdropDef> {
        self.skies.iter().find(|(at, _)| *at == place).map(|(_, sky)| sky)
    }
}

impl Stage<'_> {
    pub fn read_backdrop(&mut self, table: &mut Reader) -> Option<()> {
        let sky = table.decode::<BackdropDef>("", &["at"])?;
        if let Err(error) = sky.check() {
            table.refused("", error, |_| Vec::new());
        }
        let places: Vec<_> = if table.node.has("at") {
            table.decode::<String>("at", &[])?;
            self.placed[self.named(table, "at")?].iter().map(|ship| Some(ship.id)).collect()
        } else {
            vec![None]
        };
        let skies = &mut self.plan.backdrops;
        if skies.at(places[0]).is_some() {
            let problem = table.problem("at", "is a second sky for the same place");
            table.push(problem.cured_by("give each [[backdrop]] but the first an `at` of its own"));
            return None;
        }
        skies.skies.extend(places.into_iter().map(|place| (place, sky)));
        Some(())
    }
}
