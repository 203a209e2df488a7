//! How often a fighting pilot thinks. In between, the controls stay where they were put.

use serde::{Deserialize, Serialize};

/// Seconds between thoughts while aiming or dodging. It is the same at any tick rate, as near as whole steps allow.
const INTENT: f64 = 1.0 / 15.0;
/// Neighbouring slots think in the same step, so that the others' memory is left alone.
const TOGETHER: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pace {
    /// Every step, for an order that must come to rest on a bearing.
    Exact,
    #[default]
    Intent,
    /// Half as often, with nothing to aim at yet.
    Easy,
}

impl Pace {
    pub const ALL: [Self; 3] = [Self::Exact, Self::Intent, Self::Easy];

    /// Steps between thoughts.
    pub fn steps(self, step_seconds: f64) -> u32 {
        let intent = ((INTENT / step_seconds + 1e-6) as u32).max(1);
        [1, intent, 2 * intent][self as usize]
    }
}

/// The step of a pilot's next thought. A fleet's are spread over the steps of a period.
pub(super) fn next_thought(step: u64, slot: usize, period: u32) -> u64 {
    let (period, turn) = (u64::from(period), (slot / TOGETHER) as u64);
    step + period - (step + turn) % period
}
