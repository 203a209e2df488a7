//! What a run changes about a scenario.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::document::Edit;
use crate::{Problem, Setting};

/// Changes to a scenario as it is loaded. Each beats what the file says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Starts from the `original` rules. The scenario's own `[rules]` still apply.
    pub original: bool,
    /// In place of its `seed`.
    pub seed: Option<u64>,
    /// Ticks a second.
    pub tick_rate: Option<u32>,
    /// Seconds.
    pub duration: Option<f64>,
    /// Values to put at dotted keys, in order.
    pub sets: Vec<Setting>,
}

impl Options {
    /// Every option is an edit of the file, so it is checked as the file is.
    pub(super) fn edits(&self, folder: &Path) -> Result<Vec<Edit>, Problem> {
        let sets =
            self.sets.iter().map(|Setting { key, value }| (format!("--set {key}={value}"), &**key, value.clone()));
        let named = [
            ("--seed", "seed", self.seed.map(|seed| seed.to_string())),
            ("--tick-rate", "tick_rate", self.tick_rate.map(|rate| rate.to_string())),
            ("--duration", "duration", self.duration.map(|seconds| format!("{seconds:?}").to_lowercase())),
        ];
        let named = named.into_iter().filter_map(|(option, key, value)| Some((option.to_owned(), key, value?)));
        sets.chain(named).map(|(option, key, value)| Edit::new(&option, key, &value, folder)).collect()
    }
}
