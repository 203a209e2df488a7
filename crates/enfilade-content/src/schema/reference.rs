//! The schema as a page of Markdown.

use indexmap::IndexMap;
use serde_json::Value as Json;

const OPENING: &str = "\
# Field reference

Every key of [packs and scenarios](files.md). Figures are in metres, seconds and degrees, and a key with no stated
default is 0, off or empty. `scripts/reference` makes this page from the doc comments in the source.
";

/// Every key of packs and scenarios with its type, meaning and default, as Markdown.
pub fn reference() -> String {
    let root = super::plain_schema();
    let mut page = Page { types: &root["definitions"], paths: IndexMap::new() };
    page.visit(&root, "");
    let tables = page.paths.keys().filter(|name| page.types[name].get("properties").is_some());
    let contents: Vec<_> = tables.map(|name| link(name)).collect();
    let mut text = format!("{OPENING}\n{}\n\n## File\n\n{}", contents.join(" ·\n"), section(&root));
    for (name, paths) in &page.paths {
        text += &format!("\n## {}\n\nAt `{}`.\n\n{}", title(name), paths.join("`, `"), section(&page.types[name]));
    }
    text
}

struct Page<'a> {
    types: &'a Json,
    /// Where each named type is used, in the order that a reader meets them.
    paths: IndexMap<&'a str, Vec<String>>,
}

impl<'a> Page<'a> {
    fn visit(&mut self, schema: &'a Json, path: &str) {
        if let Some(name) = referent(schema) {
            let paths = self.paths.entry(name).or_default();
            paths.push(path.trim_start_matches('.').to_owned());
            if paths.len() == 1 {
                self.visit(&self.types[name], path);
            }
            return;
        }
        for (key, field) in schema["properties"].as_object().into_iter().flatten() {
            self.visit(field, &format!("{path}.{key}"));
        }
        for (keyword, step) in [("items", "[]"), ("additionalProperties", ".KEY")] {
            if schema[keyword].is_object() {
                self.visit(&schema[keyword], &format!("{path}{step}"));
            }
        }
        choices(schema).for_each(|choice| self.visit(choice, path));
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn choices(schema: &Json) -> impl Iterator<Item = &Json> {
    items(&schema["anyOf"]).chain(items(&schema["oneOf"]))
}

/// The name of the type that a schema stands for. Draft 7 wraps a described reference in `allOf`.
pub(super) fn referent(schema: &Json) -> Option<&str> {
    schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str())?.rsplit('/').next()
}

/// `WeaponKind` is "Weapon kind", and `MountDef` is "Mount".
fn title(name: &str) -> String {
    let mut title = String::new();
    for letter in name.trim_end_matches("Def").chars() {
        if letter.is_uppercase() && !title.is_empty() {
            title.extend([' ', letter.to_ascii_lowercase()]);
        } else {
            title.push(letter);
        }
    }
    title
}

fn link(name: &str) -> String {
    format!("[{}](#{})", title(name), title(name).to_lowercase().replace(' ', "-"))
}

fn description(schema: &Json) -> String {
    schema["description"].as_str().unwrap_or_default().replace('|', "\\|")
}

fn section(schema: &Json) -> String {
    let mut text = description(schema) + "\n\n";
    if let Some(fields) = schema["properties"].as_object() {
        text += "| Key | Type | Meaning |\n|---|---|---|\n";
        for (key, field) in fields {
            let is_required = items(&schema["required"]).any(|required| required == key);
            let note = if is_required { " Required.".to_owned() } else { unstated_default(field) };
            text += &format!("| `{key}` | {} | {}{note} |\n", sort(field), description(field));
        }
    } else {
        text += "| Value | Meaning |\n|---|---|\n";
        for choice in choices(schema).chain(schema.get("enum").map(|_| schema)) {
            text += &format!("| {} | {} |\n", sort(choice), description(choice));
        }
    }
    text
}

/// The real default, where the comment gives none and it is not 0, off or empty.
fn unstated_default(field: &Json) -> String {
    let default = field["default"].to_string().replace(',', ", ");
    let is_nothing = ["null", "0", "false", "\"\"", "[]", "[0, 0, 0]"].contains(&default.as_str());
    let is_stated = description(field).to_lowercase().contains("default");
    if is_nothing || is_stated { String::new() } else { format!(" Default: `{default}`.") }
}

/// What sort of value a schema takes, in a designer's words.
fn sort(schema: &Json) -> String {
    let values = items(&schema["enum"]).chain(schema.get("const")).map(|value| format!("`{value}`"));
    let listed: Vec<_> = values.chain(choices(schema).map(sort)).chain(referent(schema).map(link)).collect();
    let length = schema.get("maxItems").filter(|&most| *most == schema["minItems"]);
    match (schema["type"].as_str(), length) {
        _ if !listed.is_empty() => listed.join(" or "),
        (Some("array"), Some(length)) => format!("{length} × {}", sort(&schema["items"])),
        (Some("array"), None) => format!("list of {}", sort(&schema["items"])),
        (Some("object"), _) => format!("table of {}", sort(&schema["additionalProperties"])),
        (Some("boolean"), _) => "switch".to_owned(),
        (Some("integer"), _) => "whole number".to_owned(),
        (Some("string"), _) => "text".to_owned(),
        (other, _) => other.unwrap_or("anything").to_owned(),
    }
}
