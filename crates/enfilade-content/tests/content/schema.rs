//! The schema against the loader, over every key that either knows.

use std::collections::{BTreeMap, BTreeSet};

use enfilade_content::{Bundle, Problems, Scenario};
use serde_json::{Value, json};

use crate::gltf;

/// Takes the stock's place, which would be most of each load.
const STOCK: &str = "format = 1\nweapons.w = { speed = 1, lifetime = 1, fire_rate = 1, damage = 1 }\nships.s = {}";

struct Judge {
    schema: Value,
    schemas: boon::Schemas,
    index: boon::SchemaIndex,
}

impl Judge {
    fn new() -> Self {
        let (schema, mut schemas, mut compiler) =
            (enfilade_content::schema(), boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:enfilade", schema.clone()).unwrap();
        let index = compiler.compile("urn:enfilade", &mut schemas).unwrap();
        Self { schema, schemas, index }
    }

    fn takes(&self, file: &Value) -> bool {
        self.schemas.validate(file, self.index).is_ok()
    }

    /// What a field's schema refers to, or its table if it may also be a key.
    fn resolve<'a>(&'a self, field: &'a Value) -> &'a Value {
        let reference = [field, &field["allOf"][0], &field["anyOf"][1]].into_iter().find_map(|it| it["$ref"].as_str());
        reference.map_or(field, |reference| self.schema.pointer(&reference[1..]).unwrap())
    }

    /// The path and schema of every key. A table that is used in several places is entered once.
    fn keys(&self) -> Vec<(Vec<String>, &Value)> {
        let (mut open, mut seen, mut all) = (vec![(Vec::new(), &self.schema)], BTreeSet::new(), Vec::new());
        while !open.is_empty() {
            let (path, field) = open.remove(0);
            let kind = self.resolve(field);
            let named = kind["properties"].as_object().into_iter().flatten().map(|(key, inner)| (key.as_str(), inner));
            let unnamed = [("0", &kind["items"]), ("a", &kind["additionalProperties"])];
            if seen.insert(std::ptr::from_ref(kind)) {
                let inner = named.chain(unnamed).filter(|(_, inner)| inner.is_object());
                open.extend(inner.map(|(step, inner)| ([&path[..], &[step.to_owned()]].concat(), inner)));
            }
            all.push((path, field));
        }
        all
    }
}

fn load(file: &Value) -> Result<Scenario, Problems> {
    let texts = [
        ("0/a.toml", toml::to_string(file).unwrap()),
        ("0/a.gltf", gltf::scene(&[0], json!([{ "mesh": 0, "name": "a", "extras": { "kind": "light" } }])).to_string()),
    ];
    let files = texts.map(|(name, text)| (name, text.into_bytes()));
    let bundle = json!({ "options": {}, "stock": [["stock", STOCK]], "is_stock": false, "files": files, "links": {} });
    serde_json::from_value::<Bundle>(bundle).unwrap().load()
}

/// The loader's complaints about the form of a file. Ranges and names of types are beyond a schema.
fn faults_of_form(file: &Value) -> Vec<String> {
    let forms = [
        "unknown key",
        "unknown value",
        "must be a number",
        "must be a whole",
        "must be a list",
        "must be a table",
        "must be true",
        "must be text",
        "must be one of",
        "must extend",
    ];
    let problems = load(file).err().unwrap_or_default();
    let said = problems.iter().map(|problem| format!("{problem}; {}", problem.cure().unwrap_or_default()));
    said.filter(|said| forms.iter().any(|form| said.contains(form))).collect()
}

/// A sound scenario, with a value at a path.
fn file_with(path: &[String], value: Value) -> Value {
    let mut file = json!({
        "format": 1,
        "spawn": [{ "ship": "s", "team": "red" }],
        "script": [{ "ship": "s_1", "destroy": true }],
        "models": { "a": { "file": "a.gltf" } },
    });
    let mut inner = &mut file;
    for step in path {
        if step == "0" && !inner.is_array() {
            *inner = json!([null]);
        }
        inner = if step == "0" { &mut inner[0] } else { &mut inner[step] };
    }
    *inner = value;
    file
}

/// Whether the schema takes a value for a field, whatever the tables round it lack.
fn field_takes(judge: &Judge, field: &Value, value: &Value) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:field", judge.resolve(field).clone()).unwrap();
    let index = compiler.compile("urn:field", &mut schemas).unwrap();
    schemas.validate(value, index).is_ok()
}

/// The names that the loader lists when it is given a wrong one.
fn listed(faults: &[String]) -> BTreeSet<String> {
    let list = faults.iter().find_map(|fault| fault.split_once("; choose from ")).unwrap().1;
    list.trim_end_matches(" and others").split(", ").map(str::to_owned).collect()
}

#[test]
fn every_table_has_the_same_keys_in_both() {
    let judge = Judge::new();
    // A message lists only the first sixty.
    let weapon = serde_json::from_value::<enfilade::WeaponDef>(json!({ "?": 0 })).unwrap_err().to_string();
    let more = BTreeMap::from([(
        "weapons.a",
        weapon.split('`').skip(3).step_by(2).chain(["extends", "look"]).collect::<Vec<_>>(),
    )]);
    for (path, field) in judge.keys() {
        let Some(keys) = judge.resolve(field)["properties"].as_object() else { continue };
        let wrong = [&path[..], &["qqqqqq".to_owned()]].concat();
        let file = file_with(&wrong, json!(1));
        let mut known = listed(&faults_of_form(&file));
        known.extend(more.get(&*path.join(".")).into_iter().flatten().map(|&key| key.to_owned()));
        // It is the engine's, and a file that gives it is told to give a `file`.
        known.retain(|key| path != ["terrain"] || key != "map");
        assert_eq!(known, keys.keys().cloned().collect(), "{path:?}");
        assert!(!judge.takes(&file), "{path:?}");
    }
}

#[test]
fn every_choice_has_the_same_spellings_in_both() {
    let judge = Judge::new();
    let mut choices = 0;
    for (path, field) in judge.keys().into_iter().skip(1) {
        let faults = faults_of_form(&file_with(&path, json!("qqqqqq")));
        if !faults.iter().any(|fault| fault.contains("unknown value")) {
            continue;
        }
        let offered = judge.resolve(field)["anyOf"].as_array().unwrap().iter().filter_map(|it| it["const"].as_str());
        for word in listed(&faults).into_iter().chain(offered.map(str::to_owned)) {
            let spellings = [
                word.to_uppercase(),
                word.replace('_', " "),
                word.replace('_', "-"),
                word.replace('_', ""),
                format!("{word}s"),
                word,
            ];
            for value in spellings.map(Value::from) {
                let is_read = faults_of_form(&file_with(&path, value.clone())).is_empty();
                assert_eq!(field_takes(&judge, field, &value), is_read, "{path:?} = {value}");
            }
        }
        choices += 1;
    }
    assert!(choices >= 20);
}

#[test]
fn every_plain_key_takes_the_same_sorts_of_value_in_both_and_its_default() {
    let judge = Judge::new();
    let is_plain = |field: &Value| ["boolean", "integer", "number", "string"].iter().any(|sort| field["type"] == *sort);
    for (path, field) in judge.keys().into_iter().filter(|(path, _)| path.last().is_some_and(|step| step != "0")) {
        let sorts = [json!(true), json!(1), json!(1.0), json!(0.5), json!("a"), json!([1]), json!({})];
        for value in sorts.into_iter().filter(|_| is_plain(field)) {
            let is_read = faults_of_form(&file_with(&path, value.clone())).is_empty();
            assert_eq!(field_takes(&judge, field, &value), is_read, "{path:?} = {value}");
        }
        if let Some(default) = field.get("default") {
            assert_eq!(faults_of_form(&file_with(&path, default.clone())), [""; 0], "{path:?}");
        }
    }
}

#[test]
fn shorthands_and_inherited_keys_are_the_same_in_both() {
    let judge = Judge::new();
    let mixed = "weapons.a = { extends = 'w', mix = { weapon = 'w', share = 0.5 } }";
    let fiery = "looks.a.fireball = { radius = 1, duration = 1 }";
    for (text, is_sound) in [
        ("ships.b.model = { file = 'a.gltf', nose = '-Z', up = 'y', recentre = 'base' }", true),
        ("models.a.file = 'a.gltf'\nships.b.model = 'a'", true),
        ("models.a.file = 'a.gltf'\nships.b.model = { extends = 'a', length = 3 }", true),
        ("tick_rate = 30.0\ngravity = 9", true),
        (&format!("{mixed}\nweapons.b = {{ extends = 'a', mix.share = 0.9 }}"), true),
        (&format!("{fiery}\nlooks.b = {{ extends = 'a', fireball.radius = 2 }}"), true),
        ("weapons.b = { speed = 1, lifetime = 1, fire_rate = 1, mix.share = 0.9 }", false),
        ("looks.b.fireball.radius = 2", false),
        ("format = 2", false),
    ] {
        let file: Value = toml::from_str(&format!("{text}\nspawn = [{{ ship = 's', team = 'red' }}]")).unwrap();
        assert_eq!((judge.takes(&file), load(&file).is_ok()), (is_sound, is_sound), "{text}");
    }
}

#[test]
fn the_schema_takes_every_file_of_the_stock_and_the_cookbook() {
    let judge = Judge::new();
    let folders = ["stock", "stock/ships", "stock/scenarios", "../../docs/cookbook", "../../examples"];
    let entries = folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    for path in
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "toml"))
    {
        assert!(judge.takes(&toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap()), "{}", path.display());
    }
}
