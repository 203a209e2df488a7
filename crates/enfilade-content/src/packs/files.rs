//! Gathers the types of the stock pack, of a file and of the packs that it loads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use enfilade_looks::Styles;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::extends::{Section, Types};
use super::settings;
use crate::disk::Disk;
use crate::document::{Edit, Node, Origin, Place, Reader, Source, Value};
use crate::{Problem, Problems, limits};

/// The version of the file format that this crate reads.
pub(crate) const FORMAT: u32 = 1;

/// The keys that only a scenario reads. A scenario that is loaded as a pack gives just its types.
pub(crate) const SCENARIO_KEYS: [&str; 11] = [
    "duration",
    "seed",
    "original",
    "tick_rate",
    "rules",
    "allies",
    "spawn",
    "script",
    "backdrop",
    "gravity",
    "terrain",
];

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Heading {
    /// The version of the file format: 1.
    format: Option<u32>,
    /// What people call it. Default: the file's name.
    pub name: Option<String>,
    /// What happens in it.
    pub description: String,
    /// Other files whose types it uses, relative to this one. They may have `packs` too; each file is read once. Only
    /// types are taken from them.
    packs: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Library {
    pub types: Types,
    pub files: Vec<PathBuf>,
    pub problems: Problems,
    pub disk: Disk,
    /// The files that each file names in its `packs`, by their own paths.
    pub(super) loads: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// What packs say that only a scenario can.
    pub(super) dropped: Vec<(&'static str, Node)>,
}

impl Library {
    pub fn with_stock(disk: Disk) -> Result<Self, Problems> {
        let mut library = Self { disk, ..Self::default() };
        let place = Place::new(&Source::new("the built-in materials", "", Path::new(""), Origin::Stock), 0..0);
        for (name, material) in Styles::default().materials() {
            library.types.add(Section::Materials, name.to_owned(), Node::from_json(&json!(material), &place));
        }
        for source in library.disk.stock_packs() {
            library.add(Node::parse(&source)?)?;
        }
        Ok(library)
    }

    /// Adds the file that the user named, with their settings. It returns what is left once the types are out.
    pub fn add_main(&mut self, source: &Arc<Source>, edits: Vec<Edit>) -> Result<(Heading, Reader), Problems> {
        let mut root = Node::parse(source)?;
        self.note(&source.path);
        let (typed, others): (Vec<_>, _) = edits.into_iter().partition(|edit| Section::named(&edit.steps[0]).is_some());
        for edit in others {
            edit.apply(&mut root, 0).unwrap_or_else(|problem| self.problems.push(problem));
        }
        let rest = self.add(root).map_err(|fatal| std::mem::take(&mut self.problems).and(fatal))?;
        settings::apply(typed, &mut self.types, source, &mut self.problems);
        self.warn_of_dropped_keys(&rest.1.node);
        self.warn_of_replacements();
        Ok(rest)
    }

    /// The one name of a file, which need not be on the disk.
    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        self.disk.canonical(path).unwrap_or_else(|_| path.to_owned())
    }

    /// Whether the file is new.
    fn note(&mut self, path: &Path) -> bool {
        let new = self.disk.canonical(path).ok().filter(|path| !self.files.contains(path));
        self.files.extend(new.clone());
        new.is_some()
    }

    /// It fails on a fault that would make every later message misleading.
    fn add(&mut self, root: Node) -> Result<(Heading, Reader), Problems> {
        let mut file = Reader::new(root, "");
        let others: Vec<_> = Section::ALL.map(Section::key).into_iter().chain(SCENARIO_KEYS).collect();
        let is_marked = file.node.has("format");
        let heading: Heading = file.decode("", &others).unwrap_or_default();
        if let Some(format) = heading.format.filter(|&format| format != FORMAT) {
            let cause = format!("is {format}, but this version reads only format {FORMAT}");
            return Err(file.problem("format", cause).into());
        }
        if !is_marked {
            let problem = file.problem("", "the file does not say which format it is in");
            file.push(problem.cured_by(format_args!("start it with `format = {FORMAT}`")).harmless());
        }
        file.report(&mut self.problems);
        let mut fatal = Problems::default();
        for (index, pack) in heading.packs.iter().enumerate() {
            if let Err(problems) = self.add_pack(&file, &format!("packs.{index}"), pack) {
                fatal = fatal.and(problems);
            }
            if fatal.is_full() {
                break;
            }
        }
        for section in Section::ALL {
            match file.node.remove(section.key()) {
                Some(Node { value: Value::Table(types), .. }) => {
                    types.into_iter().for_each(|(key, table)| self.types.add(section, key, table));
                }
                Some(other) => {
                    let problem = Problem::new(format_args!("must be a table, not {}", other.describe()));
                    let cure = format!("start each {} with [{}.NAME]", section.noun(), section.key());
                    fatal.push(problem.about(section.key()).at(&other.place).cured_by(cure));
                }
                None => {}
            }
        }
        if fatal.is_empty() { Ok((heading, file)) } else { Err(fatal) }
    }

    fn add_pack(&mut self, file: &Reader, key: &str, written: &str) -> Result<(), Problems> {
        let place = &file.get(key).unwrap_or(&file.node).place;
        let path = self.disk.find(place, written).map_err(|cause| file.problem(key, cause))?;
        if self.files.len() > limits::PACKS {
            return Err(file.problem(key, format_args!("is past the limit of {} packs", limits::PACKS)).into());
        }
        let [loader, loaded] = [&file.node.place.source.path, &path].map(|path| self.identity(path));
        self.loads.entry(loader).or_default().insert(loaded);
        if self.note(&path) {
            let source = self.disk.source(&path).map_err(|problem| problem.at(place))?;
            let (_, mut rest) = self.add(Node::parse(&source)?)?;
            self.dropped.extend(SCENARIO_KEYS.into_iter().filter_map(|key| Some((key, rest.node.remove(key)?))));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{SCENARIO_KEYS, Section};

    #[test]
    fn the_schema_has_every_key_of_a_file() {
        let schema = crate::schema();
        for key in Section::ALL.map(Section::key).into_iter().chain(SCENARIO_KEYS) {
            assert!(schema["properties"].get(key).is_some(), "`{key}` needs a field in schema/file.rs");
        }
    }
}
