//! A ship of a scenario.

use enfilade::{ShipId, ShipTypeId};

/// One ship as its scenario spawns it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placed {
    /// Its spawn's name, and in a formation its number: `red.3`.
    pub name: String,
    /// Its team's name.
    pub team: String,
    /// Its type.
    pub kind: ShipTypeId,
    /// It is a player's.
    pub player: bool,
    /// Its id in every world that the scenario starts.
    pub id: ShipId,
    /// Which of the scenario's spawns it is from, counted from 0.
    pub spawn: usize,
}
