//! What a node's name and `extras` say that it is.

use serde_json::{Map, Value as Json, json};

use super::gltf_file::SceneNode;

/// The keys that a node may name.
pub(super) struct Keys<'a> {
    weapons: Vec<Key<'a>>,
    models: Vec<Key<'a>>,
}

/// A key, and its words.
type Key<'a> = (&'a str, String);

impl<'a> Keys<'a> {
    pub fn new(weapons: Vec<&'a str>, models: Vec<&'a str>) -> Self {
        let spelt = |keys: Vec<&'a str>| keys.into_iter().map(|key| (key, words(key))).collect();
        Self { weapons: spelt(weapons), models: spelt(models) }
    }
}

/// A first word, the attachment that it makes, and whether it does so on a node that has a mesh too.
const ATTACHMENTS: [(&str, &str, bool); 11] = [
    ("muzzle", "muzzle", true),
    ("gun", "muzzle", false),
    ("hardpoint", "muzzle", false),
    ("rack", "rack", true),
    ("ejector", "ejector", true),
    ("projector", "projector", true),
    ("engine", "engine", false),
    ("thruster", "engine", false),
    ("exhaust", "engine", false),
    ("light", "light", false),
    ("mount", "model", false),
];
const CLASSES: [&str; 5] = ["hull", "cockpit", "engine", "shield_generator", "force_field"];
const PITCHING: [&str; 4] = ["pitch", "barrel", "barrels", "cradle"];
const PART_KEYS: [&str; 7] = ["class", "armour", "threshold", "targetable", "damaged", "link", "slot"];
const TURRET_KEYS: [&str; 6] = ["turn_rate", "rot", "yaw", "pitch", "inaccuracy", "magazine"];

/// A name without the `.001` that Blender gives a copy.
pub(super) fn stem(name: &str) -> &str {
    let is_count = |suffix: &str| !suffix.is_empty() && suffix.bytes().all(|letter| letter.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, suffix)| is_count(suffix)).map_or(name, |(stem, _)| stem)
}

/// A name's words in lower case, each between underscores: `ShieldGenerator2.L` is `_shield_generator_2_l_`.
fn words(name: &str) -> String {
    let mut words = String::from("_");
    let mut last = '_';
    for letter in name.chars().chain(['_']) {
        let starts_a_word = last.is_lowercase() && letter.is_uppercase() || last.is_numeric() != letter.is_numeric();
        if (starts_a_word || !letter.is_alphanumeric()) && !words.ends_with('_') {
            words.push('_');
        }
        words.extend(letter.to_lowercase().filter(|letter| letter.is_alphanumeric()));
        last = letter;
    }
    words
}

/// A node, read as the keys that a pack would give.
pub(super) struct Marker<'a> {
    node: &'a SceneNode,
    words: String,
    keys: &'a Keys<'a>,
}

impl<'a> Marker<'a> {
    pub fn new(node: &'a SceneNode, keys: &'a Keys<'a>) -> Self {
        Self { node, words: words(stem(&node.name)), keys }
    }

    fn starts_with(&self, word: &str) -> bool {
        self.words[1..].strip_prefix(word).is_some_and(|rest| rest.starts_with('_'))
    }

    /// An extra as a pack would spell it. Blender writes a switch as 0 or 1, and people write words in any case.
    fn extra(&self, key: &str) -> Option<Json> {
        let extras = &self.node.extras;
        let value = extras.get(key).or_else(|| extras.get("armor").filter(|_| key == "armour"))?;
        Some(match (key, value) {
            ("targetable" | "damaged" | "turret", Json::Number(number)) => json!(number.as_f64() != Some(0.0)),
            ("class" | "kind" | "turret", Json::String(word)) => json!(words(word).trim_matches('_')),
            _ => value.clone(),
        })
    }

    fn extras(&self, keys: &[&str]) -> Map<String, Json> {
        keys.iter().filter_map(|&key| Some((key.to_owned(), self.extra(key)?))).collect()
    }

    /// The key that an extra gives, or else the longest that is among the name's words.
    fn named(&self, extra: &str, known: &[Key]) -> Option<Json> {
        match self.extra(extra) {
            Some(Json::String(given)) if known.iter().all(|(key, _)| *key != given) => {
                let spelt = words(&given);
                Some(json!(known.iter().find(|(_, words)| *words == spelt).map_or(&*given, |(key, _)| key)))
            }
            Some(given) => Some(given),
            None => {
                let held = known.iter().filter(|(key, words)| !key.is_empty() && self.words.contains(words));
                held.max_by_key(|(key, _)| key.len()).map(|(key, _)| json!(key))
            }
        }
    }

    /// Whether it is a bare point, and so no part.
    pub fn is_point(&self) -> bool {
        self.node.mesh.is_none() && self.node.is_leaf
    }

    /// The attachment that it marks, without its pose.
    pub fn attachment(&self) -> Option<Json> {
        let is_named = |(word, _, solid): &&(&str, &str, bool)| self.starts_with(word) && (*solid || self.is_point());
        let is_kind = |kind: &Json| ATTACHMENTS.iter().any(|(_, known, _)| kind == known);
        let implied = [("model", "model"), ("weapon", "muzzle")].into_iter().find(|(extra, _)| {
            self.is_point() && self.node.extras.contains_key(*extra) && !self.is_turret() && !self.is_named_turret()
        });
        let kind = (self.extra("kind").filter(is_kind))
            .or_else(|| ATTACHMENTS.iter().find(is_named).map(|(_, kind, _)| json!(kind)))
            .or_else(|| implied.map(|(_, kind)| json!(kind)))?;
        let mut attachment = json!({ "kind": kind, "size": self.extra("size") });
        if kind == "model" {
            attachment["model"] = self.named("model", &self.keys.models)?;
        } else if kind == "muzzle" || kind == "rack" {
            attachment["weapon"] = json!(self.named("weapon", &self.keys.weapons));
        }
        Some(attachment)
    }

    /// The keys that it has as a part.
    pub fn part(&self) -> Map<String, Json> {
        let mut part = self.extras(&PART_KEYS);
        if let Some(class) = CLASSES.iter().find(|class| self.starts_with(class)) {
            part.entry("class").or_insert(json!(class));
        }
        part
    }

    /// Whether its `extras` make it a turret's base.
    pub fn is_turret(&self) -> bool {
        self.extra("turret").is_some_and(|turret| turret != false)
    }

    /// Whether its name would make it a turret's base, given a muzzle.
    pub fn is_named_turret(&self) -> bool {
        self.starts_with("turret") && !self.pitches() && !self.node.extras.contains_key("turret")
    }

    pub fn pitches(&self) -> bool {
        self.words.split('_').any(|word| PITCHING.contains(&word))
    }

    /// The keys that it has as a turret.
    pub fn turret(&self) -> Json {
        let mut turret = self.extras(&TURRET_KEYS);
        turret.extend(self.named("weapon", &self.keys.weapons).map(|weapon| ("weapon".to_owned(), weapon)));
        match self.extra("turret") {
            Some(Json::Object(keys)) => turret.extend(keys),
            Some(kind @ Json::String(_)) => turret.extend([("kind".to_owned(), kind)]),
            _ => {}
        }
        Json::Object(turret)
    }
}
