//! Tells the keys of a turret that are meant for Enfilade from another tool's.

use std::sync::LazyLock;

use enfilade::{Catalog, ModelDef, TurretDef};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::problems::mistyped;

const KINDS: [&str; 3] = ["aimed", "spinning", "missile"];
/// The keys that name a weapon, which only a pack can bear out.
pub(super) const WEAPON_KEYS: [&str; 2] = ["weapon", "secondary"];

/// Whether a turret that has `others` can take a key too. A near misspelling is taken, so as to be an error.
pub(super) fn takes(others: &Map<String, Json>, key: &str, value: &Json) -> bool {
    static USUAL: LazyLock<Json> = LazyLock::new(|| json!(TurretDef::default()));
    let known: Vec<_> = USUAL.as_object().into_iter().flat_map(Map::keys).map(String::as_str).collect();
    match value.as_str() {
        _ if !known.contains(&key) => mistyped(&key.to_lowercase(), &known).is_some(),
        text if WEAPON_KEYS.contains(&key) => text.is_some(),
        Some(kind) if key == "kind" => mistyped(&kind.to_lowercase(), &KINDS).is_some(),
        _ => {
            let is_figure =
                |key: &&String| known.contains(&key.as_str()) && *key != "kind" && !WEAPON_KEYS.contains(&key.as_str());
            let mut turret: Map<_, _> =
                others.keys().filter(is_figure).map(|key| (key.clone(), others[key].clone())).collect();
            turret.insert(key.to_owned(), value.clone());
            is_sound(turret)
        }
    }
}

/// The engine is asked, so that its limits are written once.
fn is_sound(turret: Map<String, Json>) -> bool {
    let model = with_whole_numbers(json!({ "parts": [{ "turret": turret }] }));
    ModelDef::deserialize(model).is_ok_and(|model| Catalog::new().add_model("turret", model).is_ok())
}

/// As a pack is read, in which `6.0` will do for a count and a key that is null is not there.
fn with_whole_numbers(value: Json) -> Json {
    match value {
        Json::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Json::Object(keys) => {
            let given = keys.into_iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (key, with_whole_numbers(value))).collect()
        }
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map_or(value, |whole| json!(whole as i64)),
    }
}
