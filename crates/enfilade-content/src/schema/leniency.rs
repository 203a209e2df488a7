//! The other ways to write a thing that the loader takes, so that an editor does not mark them as mistakes.

use serde_json::{Map, Value as Json, json};

use super::reference::referent;

pub(super) fn allow(root: &mut Json) {
    allow_inherited_keys(&mut root["definitions"]);
    allow_spellings(root);
}

/// A table within a type needs all its keys only if the type extends none.
fn allow_inherited_keys(types: &mut Json) {
    let plain = types.clone();
    let heirs = plain.as_object().into_iter().flatten().filter(|(_, kind)| kind["properties"].get("extends").is_some());
    for (name, kind) in heirs {
        let mut needs = Map::new();
        for (key, field) in kind["properties"].as_object().into_iter().flatten() {
            if let Some((inner, required)) =
                referent(field).and_then(|inner| Some((inner, plain[inner].get("required")?)))
            {
                needs.insert(key.clone(), json!({ "required": required }));
                super::remove(&mut types[inner], "required");
            }
        }
        if !needs.is_empty() {
            (types[name]["if"], types[name]["else"]) =
                (json!({ "required": ["extends"] }), json!({ "properties": needs }));
        }
    }
}

/// A choice may be in any letter case, with a space or a hyphen for an underscore. The plain ones stay, for completion.
fn allow_spellings(schema: &mut Json) {
    match schema {
        Json::Array(items) => items.iter_mut().for_each(allow_spellings),
        Json::Object(entries) => {
            entries.values_mut().for_each(allow_spellings);
            for key in ["oneOf", "enum"] {
                let Some(Json::Array(choices)) = entries.get(key) else { continue };
                let words = choices.iter().map(|choice| choice.get("const").unwrap_or(choice).as_str().map(pattern));
                let Some(words) = words.collect::<Option<Vec<_>>>() else { continue };
                let mut choices = if key == "enum" { vec![json!({ "enum": choices })] } else { choices.clone() };
                choices.push(json!({ "type": "string", "pattern": format!(r"^\s*({})\s*$", words.join("|")) }));
                entries.shift_remove(key);
                entries.insert("anyOf".to_owned(), choices.into());
            }
        }
        _ => {}
    }
}

/// JSON Schema's patterns have no flag for letter case.
fn pattern(word: &str) -> String {
    let piece = |letter: char| match letter {
        '_' => "[ _-]".to_owned(),
        // An axis needs no sign.
        '+' => r"\+?".to_owned(),
        'a'..='z' => format!("[{}{letter}]", letter.to_ascii_uppercase()),
        _ => letter.to_string(),
    };
    word.chars().map(piece).collect()
}
