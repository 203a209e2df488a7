//! The JSON Schema of packs and scenarios, and the field reference. Both come from the fields' doc comments.

mod file;
mod leniency;
mod reference;

pub use reference::reference;
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value as Json, json};

/// The JSON Schema of packs and scenarios, in draft 7, which editors' TOML support reads.
pub fn schema() -> Json {
    let mut root = plain_schema();
    leniency::allow(&mut root);
    root
}

/// With one way to write each thing, as the reference gives it.
fn plain_schema() -> Json {
    let mut settings = SchemaSettings::draft07();
    settings.transforms.insert(0, Box::new(RecursiveTransform(fit_to_toml)));
    let mut root = settings.into_generator().into_root_schema_for::<file::File>().to_value();
    let types = &mut root["definitions"];

    // The engine takes a ship's model whole. In a file it may also be a key, or come from glTF.
    let model = &mut types["Ship"]["properties"]["model"];
    let either = json!([{ "type": "string" }, { "$ref": "#/definitions/Model" }]);
    *model = json!({ "description": model["description"], "anyOf": either });
    // A rule's default is that of the rule set, which its description gives.
    for rule in types["Rules"]["properties"].as_object_mut().into_iter().flat_map(|rules| rules.values_mut()) {
        remove(rule, "default");
    }
    remove(types, "ModelDef");
    root["properties"]["format"]["enum"] = json!([crate::packs::FORMAT]);
    root
}

fn remove(table: &mut Json, key: &str) -> Option<Json> {
    table.as_object_mut()?.shift_remove(key)
}

/// TOML has no null, and a designer has no use for Rust's examples, links and number formats.
fn fit_to_toml(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.shift_remove("format");
    if let Some(Json::String(text)) = schema.get_mut("description") {
        *text = plain(text);
    }
    match schema.get_mut("default") {
        Some(Json::Null | Json::Object(_)) => drop(schema.shift_remove("default")),
        Some(default) => shorten(default),
        None => {}
    }
    for key in ["type", "enum", "anyOf"] {
        let Some(Json::Array(choices)) = schema.get_mut(key) else { continue };
        choices.retain(|choice| !choice.is_null() && choice != "null" && choice["type"] != "null");
        match choices.as_slice() {
            [only] if key == "type" => schema[key] = only.clone(),
            [Json::Object(only)] => {
                let only = only.clone();
                schema.shift_remove(key);
                schema.extend(only);
            }
            _ => {}
        }
    }
}

/// An `f32` of 0.3 arrives as 0.30000001192092896, 6 as 6.0, and a key that is left out as null.
fn shorten(value: &mut Json) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(shorten),
        Json::Object(entries) => {
            entries.retain(|_, value| !value.is_null());
            entries.values_mut().for_each(shorten);
        }
        Json::Number(number) => {
            let single = number.as_f64().filter(|&wide| f64::from(wide as f32) == wide);
            if let Some(short) = single.and_then(|wide| (wide as f32).to_string().parse().ok()) {
                *number = short;
            }
        }
        _ => {}
    }
}

/// A doc comment on one line, up to its first example, with each link to a Rust item reduced to its text.
fn plain(comment: &str) -> String {
    let prose = comment.split("```").next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    let mut pieces = prose.split("[`");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("`]").unwrap_or((piece, ""));
        let rest = rest.strip_prefix('(').and_then(|link| link.split_once(')')).map_or(rest, |(_, rest)| rest);
        text += &format!("`{name}`{rest}");
    }
    text
}
