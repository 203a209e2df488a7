//! Ship and weapon sheets. Their figures come from firing each weapon in the simulation, and not from formulas.
//!
//! ```
//! use enfilade_lab::Subject;
//! use enfilade_lab::inspect::Sheets;
//!
//! let mut subject = Subject::open("stock".as_ref(), false)?;
//! subject.narrow(&["laser_cannon".to_owned()])?;
//! let sheets = Sheets::measure(&subject, None, &|_, _| {})?;
//! assert_eq!(sheets.weapons["laser_cannon"].reach, Some(800.0));
//! # Ok::<(), enfilade_lab::Error>(())
//! ```

mod rhythm;
mod ship;
mod stand;
mod volley;
mod weapon;

use enfilade::ShipTypeId;
use indexmap::IndexMap;
use serde::Serialize;
pub use ship::ShipSheet;
pub use volley::Effects;
pub use weapon::{AtDistance, WeaponSheet};

use crate::batch::{self, Meter};
use crate::sweep::axis::rounded;
use crate::{Error, NotSimulated, Progress, Subject};

/// What ships and weapons really do. As JSON it is what `enfilade inspect --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sheets {
    /// The key of the ship that they were fired at, unless it was a plain sphere.
    pub target: Option<String>,
    /// By key.
    pub ships: IndexMap<String, ShipSheet>,
    /// By key.
    pub weapons: IndexMap<String, WeaponSheet>,
    /// What is not simulated of the ships that took part. JSON leaves it out if it is empty.
    #[serde(skip_serializing_if = "NotSimulated::is_empty")]
    pub not_simulated: NotSimulated,
}

impl Sheets {
    /// Measures a subject's ships and weapons, on the current `rayon` pool.
    ///
    /// With a `target`, shots meet its size, evasion and kind of armour, and each sheet has the time to kill it.
    pub fn measure(subject: &Subject, target: Option<ShipTypeId>, progress: Progress) -> Result<Self, Error> {
        let Subject { catalog, ships, weapons, .. } = subject;
        let target = target.map(|id| &catalog[id]);
        let mut not_simulated = NotSimulated::of(ships.iter().map(|&id| &catalog[id]).chain(target));
        let marked = weapons.iter().map(|&id| &catalog[id]).filter(|weapon| !weapon.def.not_simulated.is_empty());
        not_simulated.add(&NotSimulated(marked.map(|it| (it.key.clone(), it.def.not_simulated.clone())).collect()));
        let meter = Meter::new(0, Some((ships.len() + weapons.len()) as u64), progress);
        let weapons = batch::each(0..weapons.len() as u64, |index| {
            let weapon = &catalog[weapons[index as usize]];
            Ok((weapon.key.clone(), WeaponSheet::measure(subject, weapon, target).inspect(|_| meter.step())?))
        })?;
        let weapons = weapons.into_iter().collect();
        let ships = batch::each(0..ships.len() as u64, |index| {
            let kind = &catalog[ships[index as usize]];
            Ok((kind.key.clone(), ShipSheet::measure(subject, kind, &weapons, target).inspect(|_| meter.step())?))
        })?;
        Ok(Self {
            target: target.map(|kind| kind.key.clone()),
            ships: ships.into_iter().collect(),
            weapons,
            not_simulated,
        })
    }
}

/// Drops the digits that come only from the clock's nanoseconds and from sums.
fn tidy(figure: f64) -> f64 {
    if figure.abs() < 1e-9 { 0.0 } else { rounded(figure, figure, 6) }
}
