//! What a node's name and `extras` say that it is.

use serde_json::{Map, Value as Json, json};

use super::extras::{Verdict, judge};
use super::gltf::SceneNode;
use super::turret_extras::{WEAPON_KEYS, takes};
use crate::problems::mistyped;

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

    /// Those that an extra may give.
    fn of(&self, extra: &str) -> &[Key<'a>] {
        if extra == "model" { &self.models } else { &self.weapons }
    }

    /// Other tools have a `weapon` and a `model` too. One that is ours but for a slip is left to be an error.
    fn is_foreign(&self, extra: &str, given: &str) -> bool {
        let (known, spelt) = (self.of(extra), words(given));
        let keys: Vec<_> = known.iter().map(|(key, _)| *key).collect();
        let is_known = known.iter().any(|(key, words)| *key == given || *words == spelt);
        !is_known && mistyped(spelt.trim_matches('_'), &keys).is_none()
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

fn is_kind(kind: &Json) -> bool {
    ATTACHMENTS.iter().any(|(_, known, _)| kind == known)
}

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

/// What a marker adds to a part.
pub(super) struct Attachment {
    /// Its node's.
    pub name: String,
    pub keys: Json,
    /// It may be no marker at all, so it is left out unless the pack's `markers` name it.
    pub doubt: Option<Doubt>,
}

pub(super) struct Doubt {
    /// With its cure, if the node may have been meant as a marker.
    pub warning: Option<[String; 2]>,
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
    fn spelt(&self, key: &str) -> Option<Json> {
        let extras = &self.node.extras;
        let value = extras
            .get(key)
            .or_else(|| extras.get("armor").filter(|_| key == "armour"))
            .filter(|value| !value.is_null())?;
        Some(match (key, value) {
            ("targetable" | "damaged" | "turret", Json::Number(number)) => json!(number.as_f64() != Some(0.0)),
            ("class" | "kind" | "turret", Json::String(word)) => json!(words(word).trim_matches('_')),
            _ => value.clone(),
        })
    }

    fn judge(&self, key: &str, value: &Json) -> Verdict {
        let in_turret = self.starts_with("turret") || (key != "turret" && (self.pitches() || self.is_turret()));
        judge(key, value, &CLASSES, in_turret)
    }

    /// An extra, unless it is another tool's.
    fn extra(&self, key: &str) -> Option<Json> {
        self.spelt(key).filter(|value| matches!(self.judge(key, value), Verdict::Ours))
    }

    /// A warning and its cure for each of these extras that seems meant for us, but cannot be read.
    fn slips(&self, keys: &[&str]) -> Vec<[String; 2]> {
        let slip = |key: &&str| {
            let value = self.spelt(key)?;
            let Verdict::Slip(wanted) = self.judge(key, &value) else { return None };
            Some(self.slip(key, &value, &wanted))
        };
        keys.iter().filter_map(slip).collect()
    }

    pub fn part_slips(&self) -> Vec<[String; 2]> {
        [self.slips(&PART_KEYS), self.slips(&["turret"])].concat()
    }

    pub fn turret_slips(&self) -> Vec<[String; 2]> {
        [self.slips(&TURRET_KEYS), self.foreign_slip("weapon").into_iter().collect(), self.sifted_turret().1].concat()
    }

    pub fn attachment_slips(&self) -> Vec<[String; 2]> {
        let foreign = match self.stated_kind().as_ref().and_then(Json::as_str) {
            Some("model") => self.foreign_slip("model"),
            Some("muzzle" | "rack") => self.foreign_slip("weapon"),
            _ => None,
        };
        self.slips(&["size"]).into_iter().chain(foreign).collect()
    }

    fn foreign_slip(&self, extra: &str) -> Option<[String; 2]> {
        Some(self.slip(extra, &self.foreign(extra)?, &format!("a {extra}'s key")))
    }

    fn slip(&self, key: &str, value: &Json, wanted: &str) -> [String; 2] {
        let cause = format!("whose `{key:.60}` of {:.60} is passed over", value.to_string());
        self.warning(&cause, format!("if it is meant for Enfilade, make it {wanted}"))
    }

    pub fn warning(&self, cause: &str, cure: String) -> [String; 2] {
        [format!("has a node \"{:.100}\" {cause}", self.node.name), cure]
    }

    fn extras(&self, keys: &[&str]) -> Map<String, Json> {
        keys.iter().filter_map(|&key| Some((key.to_owned(), self.extra(key)?))).collect()
    }

    /// The extras that are read. Another tool's is left blank if its mere presence counts, and is otherwise left out.
    pub fn own_extras(&self) -> Map<String, Json> {
        let mut own = self.extras(&[&PART_KEYS[..], &TURRET_KEYS, &["size"]].concat());
        own.extend(self.extra("kind").filter(is_kind).map(|kind| ("kind".to_owned(), kind)));
        if self.node.extras.contains_key("turret") {
            let turret = self.extra("turret").unwrap_or(json!(false));
            own.insert("turret".to_owned(), if turret.is_boolean() { turret } else { self.turret() });
        }
        for (extra, known) in [("weapon", &self.keys.weapons), ("model", &self.keys.models)] {
            if self.extra(extra).is_some_and(|given| given.is_string()) {
                let named = self.named(extra, known).filter(|_| self.foreign(extra).is_none());
                let named = named.filter(|named| known.iter().any(|(key, _)| named == key));
                own.insert(extra.to_owned(), named.unwrap_or(json!("")));
            }
        }
        own
    }

    /// A `weapon` or a `model` that is another tool's.
    fn foreign(&self, extra: &str) -> Option<Json> {
        self.extra(extra).filter(|given| given.as_str().is_some_and(|given| self.keys.is_foreign(extra, given)))
    }

    /// The key that an extra gives, or else the longest that is among the name's words.
    fn named(&self, extra: &str, known: &[Key]) -> Option<Json> {
        match self.extra(extra).filter(|_| self.foreign(extra).is_none()) {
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

    /// The kind of attachment that its `kind` or its name says that it is.
    fn stated_kind(&self) -> Option<Json> {
        let is_named = |(word, _, solid): &&(&str, &str, bool)| self.starts_with(word) && (*solid || self.is_point());
        let named = || ATTACHMENTS.iter().find(is_named).map(|(_, kind, _)| json!(kind));
        self.extra("kind").filter(is_kind).or_else(named)
    }

    /// The attachment that it marks, without its pose.
    pub fn attachment(&self) -> Option<Attachment> {
        let implied = [("model", "model"), ("weapon", "muzzle")].into_iter().find(|(extra, _)| {
            self.is_point() && self.extra(extra).is_some() && !self.is_turret() && !self.is_named_turret()
        });
        let stated = self.stated_kind();
        let implied = implied.filter(|_| stated.is_none());
        let kind = stated.or_else(|| implied.map(|(_, kind)| json!(kind)))?;
        let mut keys = json!({ "kind": kind, "size": self.extra("size") });
        if kind == "model" {
            keys["model"] =
                self.named("model", &self.keys.models).or_else(|| self.foreign("model").map(|_| Json::Null))?;
        } else if kind == "muzzle" || kind == "rack" {
            keys["weapon"] = json!(self.named("weapon", &self.keys.weapons));
        }
        let doubt = match implied {
            Some((extra, _)) => self.doubt_of_extra(extra),
            None if kind == "model" && keys["model"].is_null() => Some(Doubt { warning: None }),
            None if kind == "rack" && keys["weapon"].is_null() => self.doubt_of_rack(&mut keys),
            None => None,
        };
        Some(Attachment { name: self.node.name.clone(), keys, doubt })
    }

    /// The muzzle of a turret that is only an empty.
    pub fn bare_muzzle(&self) -> Attachment {
        Attachment { name: self.node.name.clone(), keys: json!({ "kind": "muzzle" }), doubt: None }
    }

    /// An empty is no marker just for another tool's `weapon` or `model`.
    fn doubt_of_extra(&self, extra: &str) -> Option<Doubt> {
        let cause =
            format!("whose `weapon`, \"{:.60}\", is unknown, so it is no muzzle", self.foreign(extra)?.as_str()?);
        let warning = || self.warning(&cause, "if it is one, give a weapon's key".to_owned());
        Some(Doubt { warning: (extra == "weapon").then(warning) })
    }

    /// Many things are called a rack. An empty whose weapon is misspelt gets that spelling, and so an error.
    fn doubt_of_rack(&self, keys: &mut Json) -> Option<Doubt> {
        const LONGEST_KEY: usize = 4;
        let known: Vec<_> = self.keys.weapons.iter().map(|(key, _)| *key).collect();
        let rest: Vec<_> = self.words.trim_matches('_').split('_').skip(1).take(LONGEST_KEY).collect();
        let mut spellings = (1..=rest.len()).rev().map(|count| rest[..count].join("_"));
        let cure = match spellings.find_map(|spelt| Some((mistyped(&spelt, &known)?, spelt))) {
            Some((_, spelt)) if self.is_point() => {
                keys["weapon"] = json!(spelt);
                return None;
            }
            Some((meant, _)) => Some(format!("did you mean `{meant}`?")),
            None => (self.is_point() || self.extra("kind").is_some_and(|kind| kind == "rack"))
                .then(|| "if it is one, put a weapon's key in its name".to_owned()),
        };
        Some(Doubt { warning: cure.map(|cure| self.warning("that names no weapon, so it is no rack", cure)) })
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
        Json::Object(self.sifted_turret().0)
    }

    /// Those, and a warning for each that is passed over.
    fn sifted_turret(&self) -> (Map<String, Json>, Vec<[String; 2]>) {
        let mut given: Vec<_> = self.extras(&TURRET_KEYS).into_iter().collect();
        given.extend(self.named("weapon", &self.keys.weapons).map(|weapon| ("weapon".to_owned(), weapon)));
        match self.extra("turret") {
            Some(Json::Object(keys)) => given.extend(keys.into_iter().filter(|(_, value)| !value.is_null())),
            Some(kind @ Json::String(_)) => given.push(("kind".to_owned(), kind)),
            _ => {}
        }
        let (mut turret, mut slips) = (Map::new(), Vec::new());
        for (key, value) in given {
            let weapon = value.as_str().filter(|_| WEAPON_KEYS.contains(&key.as_str()));
            if takes(&turret, &key, &value) && !weapon.is_some_and(|weapon| self.keys.is_foreign("weapon", weapon)) {
                turret.insert(key, value);
            } else {
                slips.push(self.slip(&key, &value, "one of a turret's keys, with a value that it can have"));
            }
        }
        (turret, slips)
    }
}
