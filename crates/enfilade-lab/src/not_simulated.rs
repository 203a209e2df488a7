//! The mark that a result carries when an imported unit in it does less than its game has it do.

use std::collections::BTreeMap;

use enfilade::ShipType;
use enfilade_content::{Scenario, printable};
use serde::{Deserialize, Serialize};

/// What is not simulated of the ships that took part in a result, by their keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotSimulated(pub BTreeMap<String, Vec<String>>);

impl NotSimulated {
    /// Of some types, which may repeat.
    pub fn of<'a>(kinds: impl IntoIterator<Item = &'a ShipType>) -> Self {
        let marked = kinds.into_iter().filter(|kind| !kind.not_simulated.is_empty());
        let marked: BTreeMap<_, _> = marked.map(|kind| (&kind.key, &kind.not_simulated)).collect();
        Self(marked.into_iter().map(|(key, gaps)| (key.clone(), gaps.clone())).collect())
    }

    /// Of the ships that a scenario spawns.
    pub fn in_scenario(scenario: &Scenario) -> Self {
        Self::of(scenario.ships().iter().map(|ship| &scenario.content.catalog[ship.kind]))
    }

    /// Whether every ship is simulated in full.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `KEY: this; that` for each ship, fit for a terminal.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, gaps)| printable(&format!("{key}: {}", gaps.join("; "))))
    }

    pub(crate) fn add(&mut self, more: &Self) {
        for (key, gaps) in &more.0 {
            let known = self.0.entry(key.clone()).or_default();
            gaps.iter().for_each(|gap| known.extend((!known.contains(gap)).then(|| gap.clone())));
        }
    }
}
