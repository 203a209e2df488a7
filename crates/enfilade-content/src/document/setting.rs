//! Changes to a file that are given beside it, as `--set` gives them.

use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use super::spelling::{key_steps, respelt_within};
use super::{Node, Origin, Place, Source, Value};
use crate::problems::suggest;
use crate::{Problem, limits};

/// A value to put at a dotted key, such as `weapons.needle.hull_damage`. It parses from `KEY=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    /// An item of a list goes by its `name`, or by its index from 0.
    pub key: String,
    /// As TOML writes it, though text needs no quotes.
    pub value: String,
}

/// Text that is not of the form `KEY=VALUE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write it as KEY=VALUE, such as weapons.laser_cannon.damage=12")]
pub struct NotASetting;

impl FromStr for Setting {
    type Err = NotASetting;

    fn from_str(text: &str) -> Result<Self, NotASetting> {
        let (key, value) = text.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or(NotASetting)?;
        Ok(Self { key: key.trim().to_owned(), value: value.trim().to_owned() })
    }
}

/// A setting, ready to apply.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub steps: Vec<String>,
    pub value: Node,
}

impl Edit {
    /// `option` names it in messages. A path in its value is relative to `folder`, as if it were in the file.
    pub fn new(option: &str, key: &str, value: &str, folder: &Path) -> Result<Self, Problem> {
        let source = Source::new(option, value, folder, Origin::Option);
        let place = Place::new(&source, 0..0);
        let steps = key_steps(key);
        if steps.len() > limits::DEPTH || steps.iter().any(String::is_empty) {
            let cause = format!("a key is from 1 to {} names with a dot between each", limits::DEPTH);
            return Err(Problem::new(cause).at(&place));
        }
        let text = respelt_within(source.text());
        let value = match DeValue::parse(&text) {
            Ok(toml) => Node::from_toml(toml, &source),
            Err(error) if value.starts_with(['[', '{', '"']) => {
                return Err(Problem::new(format_args!("the value is not valid TOML: {}", error.message())).at(&place));
            }
            Err(_) => Node::new(Value::Text(value.to_owned()), &place),
        };
        Ok(Self { steps, value })
    }

    /// Puts the value into the tree that the first `depth` steps lead to, adding any tables on the way.
    pub fn apply(&self, mut node: &mut Node, mut depth: usize) -> Result<(), Problem> {
        while depth < self.steps.len() {
            let problem =
                |cause: String| Problem::new(cause).about(&self.steps[..depth].join(".")).at(&self.value.place);
            let rest = &self.steps[depth..];
            let (step, used) = match &node.value {
                Value::Table(_) => (rest[0].clone(), 1),
                Value::List(items) => find_item(items, rest, self.steps[..depth] == ["spawn"]).ok_or_else(|| {
                    let label = |(index, item): (usize, &Node)| item.name().map_or(index.to_string(), str::to_owned);
                    let labels: Vec<_> = items.iter().enumerate().map(label).collect();
                    problem(format!("has no item `{}`", rest[0]))
                        .cured_by(suggest(&rest[0], labels.iter().map(String::as_str)))
                })?,
                _ => return Err(problem(format!("is {}, so it has no `{}`", node.describe(), rest[0]))),
            };
            if !node.has(&step) {
                node.insert(&step, Node::empty_table(&self.value.place));
            }
            let Some(inner) = node.get_mut(&step) else { return Ok(()) };
            (node, depth) = (inner, depth + used);
        }
        *node = self.value.clone();
        Ok(())
    }
}

/// What the spawn with this index is called if it gives no name.
pub(crate) fn spawn_name(ship: &str, index: usize) -> String {
    format!("{ship}_{}", index + 1)
}

/// The index of the item that the first steps name, and how many of them do, since a name may hold dots.
fn find_item(items: &[Node], steps: &[String], are_spawns: bool) -> Option<(String, usize)> {
    let usual_name = |index: usize| Some(spawn_name(items[index].get("ship").filter(|_| are_spawns)?.text()?, index));
    let name_of = |index: usize| items[index].name().map(str::to_owned).or_else(|| usual_name(index));
    let by_name = (1..=steps.len()).rev().find_map(|used| {
        let name = steps[..used].join(".");
        Some(((0..items.len()).find(|&index| name_of(index).as_ref() == Some(&name))?, used))
    });
    let by_index = || steps[0].parse().ok().filter(|&index| index < items.len()).map(|index| (index, 1));
    by_name.or_else(by_index).map(|(index, used)| (index.to_string(), used))
}
