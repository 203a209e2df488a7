//! Fights Enfilade's scenarios and measures what happens.
//!
//! ```
//! use enfilade_content::{Options, Scenario};
//!
//! let scenario = Scenario::load("skirmish", &Options { duration: Some(20.0), ..Options::default() })?;
//! let report = enfilade_lab::Fight::new(&scenario).finish();
//! assert!(report.ships.iter().any(|ship| ship.shots_fired > 0));
//! # Ok::<(), enfilade_content::Problems>(())
//! ```

mod batch;
mod chronicle;
mod error;
mod fight;
pub mod figures;
pub mod inspect;
pub mod limits;
mod log;
pub mod matchups;
mod output_file;
pub mod page;
mod rate;
pub mod recording;
mod report;
mod shot_set;
mod subject;
pub mod sweep;
mod tally;
pub mod tune;

pub use batch::Progress;
pub use chronicle::Chronicle;
pub use error::Error;
pub use fight::Fight;
pub use log::write_events;
pub use output_file::{OutputFile, write_whole};
pub use rate::Rate;
pub use report::{Ending, Fate, LostComponent, Report, ShipReport, TeamReport, WeaponReport, describe_rules};
pub use subject::Subject;
