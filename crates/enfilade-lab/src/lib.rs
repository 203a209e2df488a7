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
//!
//! Every figure comes from running the simulation, and is the same on any number of threads. The `enfilade` command is a
//! thin layer over these:
//!
//! | To | Start with |
//! |---|---|
//! | Fight one battle, tick by tick or to its end | [`Fight`], which gives a [`Report`]; [`write_events`] logs it |
//! | Learn what a weapon or a ship really does | [`inspect`] |
//! | Find win rates over a grid of values, and resume or merge that work | [`sweep`] |
//! | Find the value that makes a fight fair | [`tune`] |
//! | Set every ship of a pack against every other | [`matchups`] |
//! | Record a battle, watch it, or check that it runs the same again | [`recording`] |
//! | Make a battle into a web page | [`Chronicle`] |
//!
//! A win rate is a [`Rate`], which carries its confidence interval. [`OutputFile`] writes a file whole or not at all,
//! and never over one of another kind.

mod batch;
mod chronicle;
mod error;
mod escapes;
mod fight;
pub mod figures;
pub mod inspect;
pub mod limits;
mod log;
pub mod matchups;
mod not_simulated;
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
pub use escapes::write_json;
pub use fight::Fight;
pub use log::write_events;
pub use not_simulated::NotSimulated;
pub use output_file::{FileKind, OutputFile, seal, write_whole};
pub use rate::Rate;
pub use report::{Ending, Fate, LostComponent, Report, ShipReport, TeamReport, WeaponReport, describe_rules};
pub use subject::Subject;
