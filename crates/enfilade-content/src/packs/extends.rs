//! Every type's table as it was written, and what it comes to once `extends` and settings are applied.

use indexmap::IndexMap;

use crate::document::{Edit, Node, Reader};
use crate::problems::suggest;
use crate::{Problem, Problems, limits};

/// A table of types in a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Weapons,
    Models,
    Ships,
    Looks,
    Materials,
}

impl Section {
    pub const ALL: [Self; 5] = [Self::Weapons, Self::Models, Self::Ships, Self::Looks, Self::Materials];

    pub fn key(self) -> &'static str {
        ["weapons", "models", "ships", "looks", "materials"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        self.key().trim_end_matches('s')
    }

    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.key() == key)
    }
}

/// One of the tables that have been written under a key. The last replaces the others.
#[derive(Clone, Copy, PartialEq)]
struct Version<'a> {
    section: Section,
    key: &'a str,
    index: usize,
}

#[derive(Default)]
pub(crate) struct Types {
    sections: [IndexMap<String, Vec<Node>>; 5],
    edits: Vec<Edit>,
}

impl Types {
    pub fn add(&mut self, section: Section, key: String, table: Node) {
        self.sections[section as usize].entry(key).or_default().push(table);
    }

    /// Takes settings whose first step is a section.
    pub fn edit(&mut self, edits: Vec<Edit>, problems: &mut Problems) {
        for edit in edits {
            let (Some(section), place) = (Section::named(&edit.steps[0]), &edit.value.place) else { continue };
            match &edit.steps[1..] {
                [] => problems.push(Problem::new("needs a type's key after it").about(section.key()).at(place)),
                [key] => self.add(section, key.clone(), edit.value),
                [key, last] if last == "extends" => {
                    let table = self.versions(section, key).last().cloned();
                    let mut table = table.unwrap_or_else(|| Node::empty_table(place));
                    table.insert(last, edit.value);
                    let versions = self.sections[section as usize].entry(key.clone()).or_default();
                    versions.pop_if(|old| !old.place.is_stock());
                    versions.push(table);
                }
                _ => self.edits.push(edit),
            }
        }
        for Edit { steps, value } in &self.edits {
            let Some(section) = Section::named(&steps[0]).filter(|&section| !self.has(section, &steps[1])) else {
                continue;
            };
            let problem = Problem::new(format_args!("there is no {} \"{}\"", section.noun(), steps[1]));
            problems.push(problem.at(&value.place).cured_by(suggest(&steps[1], self.keys(section))));
        }
    }

    /// In the order that they were first written.
    pub fn keys(&self, section: Section) -> impl Iterator<Item = &str> {
        self.sections[section as usize].keys().map(String::as_str)
    }

    pub fn has(&self, section: Section, key: &str) -> bool {
        !self.versions(section, key).is_empty()
    }

    /// Whether a user's file or setting wrote or changed a type.
    pub fn is_users(&self, section: Section, key: &str) -> bool {
        self.versions(section, key).last().is_some_and(|table| !table.place.is_stock())
            || self.edits.iter().any(|edit| edit.steps[0] == section.key() && edit.steps[1] == key)
    }

    /// Whether a type's own table or a setting gives this field.
    pub fn gives(&self, section: Section, key: &str, field: &str) -> bool {
        self.versions(section, key).last().is_some_and(|table| table.has(field))
            || self.edits.iter().any(|edit| edit.steps == [section.key(), key, field])
    }

    fn versions(&self, section: Section, key: &str) -> &[Node] {
        self.sections[section as usize].get(key).map_or(&[], Vec::as_slice)
    }

    /// A type's whole table, and its key followed by those of its ancestors.
    pub fn resolve<'a>(&'a self, section: Section, key: &'a str) -> Result<(Reader, Vec<&'a str>), Problem> {
        let mut chain = Vec::new();
        let node = self.flatten(Version { section, key, index: self.versions(section, key).len() - 1 }, &mut chain)?;
        let lineage = chain.iter().map(|version| version.key).collect();
        Ok((Reader::new(node, format_args!("{}.{key}", section.key())), lineage))
    }

    fn flatten<'a>(&'a self, version: Version<'a>, chain: &mut Vec<Version<'a>>) -> Result<Node, Problem> {
        let Version { section, key, index } = version;
        let path = format!("{}.{key}", section.key());
        let mut node = self.versions(section, key)[index].clone();
        if node.table().is_none() {
            let problem = Problem::new(format_args!("must be a table, not {}", node.describe()));
            let cure = format!("each {} has a heading of its own, such as [{}.NAME]", section.noun(), section.key());
            return Err(problem.about(&path).at(&node.place).cured_by(cure));
        }
        chain.push(version);
        let names_a_model = node.get("model").is_some_and(|model| model.text().is_some() || model.has("extends"));
        let replaces_model = names_a_model || node.get("model").is_some_and(|model| model.has("file"));
        self.flatten_model(section, &mut node, &path)?;
        if let Some(extends) = node.remove("extends") {
            let mut base = self.flatten(self.parent(section, &extends, &path, chain)?, chain)?;
            if replaces_model {
                base.remove("model");
            }
            node = inherit(base, node);
        }
        if index + 1 == self.versions(section, key).len() {
            for edit in self.edits.iter().filter(|edit| edit.steps[0] == section.key() && edit.steps[1] == key) {
                edit.apply(&mut node, 2)?;
                self.flatten_model(section, &mut node, &path)?;
            }
        }
        Ok(node)
    }

    /// A ship's `model` may be a model's key, or extend one.
    fn flatten_model(&self, section: Section, ship: &mut Node, path: &str) -> Result<(), Problem> {
        let Some(model) = ship.get_mut("model").filter(|_| section == Section::Ships) else { return Ok(()) };
        let empty = Node::empty_table(&model.place);
        let extends =
            if model.text().is_some() { Some(std::mem::replace(model, empty)) } else { model.remove("extends") };
        if let Some(extends) = extends {
            let parent = self.parent(Section::Models, &extends, &format!("{path}.model"), &[])?;
            *model = inherit(self.flatten(parent, &mut Vec::new())?, model.clone());
        }
        Ok(())
    }

    fn parent(&self, section: Section, extends: &Node, path: &str, chain: &[Version]) -> Result<Version<'_>, Problem> {
        let problem = |cause: String| Problem::new(cause).about(path).at(&extends.place);
        let noun = section.noun();
        let Some(name) = extends.text() else {
            return Err(problem(format!("must extend a {noun}'s key, not {}", extends.describe())));
        };
        let Some((key, versions)) = self.sections[section as usize].get_key_value(name) else {
            let cause = format!("extends an unknown {noun}, \"{name}\"");
            if [".glb", ".gltf"].iter().any(|ending| name.to_lowercase().ends_with(ending)) {
                return Err(problem(cause).cured_by(format!("to load a file, write `model = {{ file = \"{name}\" }}`")));
            }
            return Err(problem(cause).cured_by(suggest(name, self.keys(section))));
        };
        let index = match chain.last() {
            // A type that extends its own key builds on the one that it replaces.
            Some(child) if child.key == key => child.index.saturating_sub(1),
            // Replacing one stock type does not change its stock relatives.
            _ if extends.place.is_stock() => 0,
            _ => versions.len() - 1,
        };
        let parent = Version { section, key, index };
        if let Some(start) = chain.iter().position(|earlier| *earlier == parent) {
            return Err(self.cycle(chain[start..].to_vec()));
        }
        if chain.len() > limits::DEPTH {
            return Err(problem(format!("is in a chain of more than {} `extends`", limits::DEPTH)));
        }
        Ok(parent)
    }

    /// Every member finds the cycle, so it is told from the same one each time and comes out as one message.
    fn cycle(&self, mut members: Vec<Version>) -> Problem {
        let first = (0..members.len()).min_by_key(|&index| members[index].key).unwrap_or(0);
        members.rotate_left(first);
        let Version { section, key, index } = members[0];
        let table = &self.versions(section, key)[index];
        let keys: Vec<_> = members.iter().map(|member| member.key).collect();
        Problem::new(format_args!("is in an `extends` cycle: {} → {key}", keys.join(" → ")))
            .about(&format!("{}.{key}", section.key()))
            .at(&table.get("extends").unwrap_or(table).place)
            .cured_by("take `extends` out of one of them")
    }
}

fn inherit(mut base: Node, own: Node) -> Node {
    // Two types with one name could not be told apart in a summary.
    base.remove("name");
    forget_size(&mut base, &own);
    if let (Some(base), Some(own)) = (base.get_mut("model"), own.get("model")) {
        forget_size(base, own);
    }
    base.overlay(own);
    base
}

/// A model's `length` and `scale` are two ways to say one thing, so either replaces both.
fn forget_size(base: &mut Node, own: &Node) {
    if base.has("file") && (own.has("length") || own.has("scale")) {
        base.remove("length");
        base.remove("scale");
    }
}
