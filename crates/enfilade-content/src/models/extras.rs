//! Tells the `extras` that are meant for Enfilade from other tools' extras of the same names.
//!
//! glTF lets any tool write any extra. So one is ours only if its value is one that its key can have.

use enfilade::limits::{AMOUNT, SIZE};
use enfilade::{PartClass, TurretKind};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::turret_extras::takes;
use crate::problems::mistyped;

pub(super) enum Verdict {
    Ours,
    Foreign,
    /// It looks meant for us, and must be this.
    Slip(String),
}

/// For a value as a pack would spell it. `in_turret` says that its node is known to be a piece of a turret.
pub(super) fn judge(key: &str, value: &Json, classes: &[&str], in_turret: bool) -> Verdict {
    let within = |low: f64, high: f64| value.as_f64().is_some_and(|number| (low..=high).contains(&number));
    let is_whole = value.as_f64().is_some_and(|number| number.fract() == 0.0);
    let text = value.as_str().unwrap_or_default().trim();
    let is_figure = value.is_number() || text.parse::<f64>().is_ok();
    let (fits, looks_ours, wanted) = match key {
        "class" if PartClass::deserialize(value).is_ok() => return Verdict::Ours,
        "class" => return mistyped(text, classes).map_or(Verdict::Foreign, |near| Verdict::Slip(format!("`{near}`"))),
        "armour" => (within(f64::MIN_POSITIVE, AMOUNT), is_figure, "a number above 0"),
        "threshold" => (within(0.0, AMOUNT), is_figure, "a number from 0"),
        "size" => (within(0.0, SIZE), is_figure, "a number of metres"),
        "link" => (is_whole && within(0.0, u32::MAX.into()), in_turret, "a whole number"),
        "slot" => (is_whole && within(0.0, u8::MAX.into()), in_turret, "a whole number"),
        "targetable" | "damaged" => {
            let is_switch = ["true", "false", "yes", "no"].iter().any(|word| text.eq_ignore_ascii_case(word));
            (value.is_boolean(), is_figure || is_switch, "1 or 0")
        }
        "turret" => (in_turret || is_turret(value), true, "1, a kind of turret or a table of a turret's keys"),
        "yaw" | "pitch" => (value.as_array().is_some_and(|limits| limits.len() == 2), true, "a list of two limits"),
        "turn_rate" | "rot" | "inaccuracy" | "magazine" => (value.is_number(), true, "a number"),
        "weapon" | "model" => (value.is_string(), false, "text"),
        _ => return Verdict::Ours,
    };
    match (fits, looks_ours) {
        (true, _) => Verdict::Ours,
        (false, true) => Verdict::Slip(wanted.to_owned()),
        (false, false) => Verdict::Foreign,
    }
}

fn is_turret(value: &Json) -> bool {
    match value {
        Json::Object(keys) => keys.is_empty() || keys.iter().any(|(key, value)| takes(&Map::new(), key, value)),
        _ => value.is_boolean() || TurretKind::deserialize(value).is_ok(),
    }
}
