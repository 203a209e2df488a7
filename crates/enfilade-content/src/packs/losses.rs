//! Warnings of what one file says that is lost when it is loaded with others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Library;
use super::extends::{Section, Version, extends_itself};
use crate::document::Node;
use crate::names::{difference, twins};
use crate::{Problem, limits};

impl Library {
    /// `main` is what the file that loads the packs says itself.
    pub(super) fn warn_of_dropped_keys(&mut self, main: &Node) {
        for (key, node) in std::mem::take(&mut self.dropped) {
            if !is_repeated(&node, main.get(key).or_else(|| main.get("rules")?.get(key))) {
                let problem = Problem::new("is passed over, since only types are taken from a pack");
                let cure = format!("move it to the scenario, {}", main.place.source.name());
                self.problems.push(problem.about(key).at(&node.place).cured_by(cure).harmless());
            }
        }
    }

    pub(super) fn warn_of_replacements(&mut self) {
        let mut found = Vec::new();
        let mut reach = BTreeMap::new();
        for section in Section::ALL {
            for key in self.types.keys(section) {
                for index in 1..self.types.versions(section, key).len() {
                    if found.len() < limits::PROBLEMS {
                        found.extend(self.replacement(Version { section, key, index }, &mut reach));
                    }
                }
            }
            for (_, key, twin) in twins(self.types.keys(section)) {
                let problem = Problem::new(format_args!("is another {} than `{twin}`", section.noun()));
                let problem = problem.about(&format!("{}.{key}", section.key())).cured_by(difference(key, twin));
                found.push(problem.at(&self.types.versions(section, key)[0].place));
            }
        }
        found.into_iter().for_each(|problem| self.problems.push(problem.harmless()));
    }

    /// What is amiss in one table's taking the place of the one before. `reach` keeps what each pack is found to load.
    fn replacement(&self, version: Version, reach: &mut BTreeMap<PathBuf, BTreeSet<PathBuf>>) -> Option<Problem> {
        let Version { section, key, index } = version;
        let [earlier, later] = [index - 1, index].map(|index| &self.types.versions(section, key)[index]);
        if later.place.is_stock() || extends_itself(later, key) {
            return None;
        }
        let path = &later.place.source.path;
        let knows_it = earlier.place.is_stock()
            || later.place.is_option()
            || reach
                .entry(path.clone())
                .or_insert_with(|| self.loaded_by(path))
                .contains(&self.identity(&earlier.place.source.path));
        let noun = section.noun();
        let problem = Problem::new(if !knows_it {
            format!("replaces the {noun} of that key in {}, for every ship", earlier.place)
        } else if earlier.place.is_stock() {
            format!("replaces the stock {noun} whole, so it loses {}", self.lost_keys(version)?)
        } else {
            format!("replaces the {noun} of {} whole, so it loses {}", earlier.place, self.lost_keys(version)?)
        });
        let cure = format!("add `extends = \"{key}\"` to build on that one, or give this one another key");
        Some(problem.about(&format!("{}.{key}", section.key())).at(&later.place).cured_by(cure))
    }

    /// The keys of the table before that one with no `extends` drops, if it drops any.
    fn lost_keys(&self, version: Version) -> Option<String> {
        let later = &self.types.versions(version.section, version.key)[version.index];
        if later.has("extends") {
            return None;
        }
        let whole = self.types.whole(Version { index: version.index - 1, ..version })?;
        let is_lost = |field: &&str| !["name", "look"].contains(field) && !later.has(field);
        let lost: Vec<_> = whole.table()?.keys().map(String::as_str).filter(is_lost).collect();
        let (some, rest) = lost.split_at(lost.len().min(6));
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        (!lost.is_empty()).then(|| format!("`{}`{more}", some.join("`, `")))
    }

    /// The packs that a file loads, theirs included.
    fn loaded_by(&self, file: &Path) -> BTreeSet<PathBuf> {
        let (mut found, mut open) = (BTreeSet::new(), vec![self.identity(file)]);
        while let Some(file) = open.pop() {
            open.extend(
                self.loads.get(&file).into_iter().flatten().filter(|&pack| found.insert(pack.clone())).cloned(),
            );
        }
        found
    }
}

/// Whether the scenario says the same itself, so that nothing is lost.
fn is_repeated(node: &Node, own: Option<&Node>) -> bool {
    own.is_some_and(|own| match node.table() {
        Some(keys) => keys.iter().all(|(key, node)| is_repeated(node, own.get(key))),
        None => node.to_string() == own.to_string(),
    })
}
