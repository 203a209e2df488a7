//! Every type's table as it was written, and what it comes to once `extends` is applied.

use indexmap::IndexMap;

use crate::document::{Node, Reader};
use crate::problems::suggest;
use crate::{Problem, limits};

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
pub(super) struct Version<'a> {
    pub section: Section,
    pub key: &'a str,
    pub index: usize,
}

/// The tables that one type is made from.
#[derive(Default)]
struct Ancestry<'a> {
    /// Its own, and then those that it extends in turn.
    chain: Vec<Version<'a>>,
    /// Those that their `model`s extend.
    models: Vec<Version<'a>>,
}

#[derive(Debug, Default)]
pub(crate) struct Types {
    sections: [IndexMap<String, Vec<Node>>; 5],
}

impl Types {
    pub fn add(&mut self, section: Section, key: String, table: Node) {
        self.sections[section as usize].entry(key).or_default().push(table);
    }

    /// The table that was written last.
    pub(super) fn last_mut(&mut self, section: Section, key: &str) -> Option<&mut Node> {
        self.sections[section as usize].get_mut(key)?.last_mut()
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
    }

    /// Whether a table of the type's own key gives this field, and not just one of another key that it extends.
    pub fn gives(&self, section: Section, key: &str, field: &str) -> bool {
        let mut tables = self.versions(section, key).iter().rev();
        tables.find(|table| table.has(field) || !extends_itself(table, key)).is_some_and(|table| table.has(field))
    }

    /// The tables that have been written under a key, in order.
    pub(super) fn versions(&self, section: Section, key: &str) -> &[Node] {
        self.sections[section as usize].get(key).map_or(&[], Vec::as_slice)
    }

    fn last<'a>(&self, section: Section, key: &'a str) -> Version<'a> {
        Version { section, key, index: self.versions(section, key).len() - 1 }
    }

    /// A type's whole table, and its key followed by those of its ancestors.
    pub fn resolve<'a>(&'a self, section: Section, key: &'a str) -> Result<(Reader, Vec<&'a str>), Problem> {
        let mut ancestry = Ancestry::default();
        let node = self.flatten(self.last(section, key), &mut ancestry)?;
        let lineage = ancestry.chain.iter().map(|version| version.key).collect();
        Ok((Reader::new(node, format_args!("{}.{key}", section.key())), lineage))
    }

    /// Every table that a type takes anything from.
    pub(super) fn sources<'a>(&'a self, section: Section, key: &'a str) -> Vec<Version<'a>> {
        let mut ancestry = Ancestry::default();
        self.flatten(self.last(section, key), &mut ancestry).ok();
        [ancestry.chain, ancestry.models].concat()
    }

    /// The whole of one version, if it is sound.
    pub(super) fn whole(&self, version: Version) -> Option<Node> {
        self.flatten(version, &mut Ancestry::default()).ok()
    }

    fn flatten<'a>(&'a self, version: Version<'a>, ancestry: &mut Ancestry<'a>) -> Result<Node, Problem> {
        let Version { section, key, index } = version;
        let path = format!("{}.{key}", section.key());
        let mut node = self.versions(section, key)[index].clone();
        if node.table().is_none() {
            let problem = Problem::new(format_args!("must be a table, not {}", node.describe()));
            let cure = format!("each {} has a heading of its own, such as [{}.NAME]", section.noun(), section.key());
            return Err(problem.about(&path).at(&node.place).cured_by(cure));
        }
        ancestry.chain.push(version);
        let names_a_model = node.get("model").is_some_and(|model| model.text().is_some() || model.has("extends"));
        let replaces_model = names_a_model || node.get("model").is_some_and(|model| model.has("file"));
        if section == Section::Ships {
            self.flatten_model(&mut node, &path, ancestry)?;
        }
        if let Some(extends) = node.remove("extends") {
            let mut base = self.flatten(self.parent(section, &extends, &path, &ancestry.chain)?, ancestry)?;
            if replaces_model {
                base.remove("model");
            }
            // Two types with one name could not be told apart in a summary.
            if extends.text() != Some(key) {
                base.remove("name");
            }
            node = inherit(base, node);
        }
        Ok(node)
    }

    /// A ship's `model` may be a model's key, or extend one.
    fn flatten_model<'a>(&'a self, ship: &mut Node, path: &str, ancestry: &mut Ancestry<'a>) -> Result<(), Problem> {
        let Some(model) = ship.get_mut("model") else { return Ok(()) };
        spell_out(model);
        if let Some(extends) = model.remove("extends") {
            let parent = self.parent(Section::Models, &extends, &format!("{path}.model"), &[])?;
            let mut own = Ancestry::default();
            *model = inherit(self.flatten(parent, &mut own)?, model.clone());
            ancestry.models.append(&mut own.chain);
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

/// Whether a table builds on the one that it replaces.
pub(super) fn extends_itself(table: &Node, key: &str) -> bool {
    table.get("extends").and_then(Node::text) == Some(key)
}

/// `model = "KEY"` is short for a table that extends that model.
pub(super) fn spell_out(model: &mut Node) {
    if model.text().is_some() {
        let table = Node::empty_table(&model.place);
        let key = std::mem::replace(model, table);
        model.insert("extends", key);
    }
}

fn inherit(mut base: Node, own: Node) -> Node {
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
