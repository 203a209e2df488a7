//! Writes settings into the types, just as a designer would write them in the scenario.

use std::sync::Arc;

use super::Used;
use super::extends::{Section, Types, Version, extends_itself, spell_out};
use crate::document::{Edit, Node, Source, Value};
use crate::problems::suggest;
use crate::{Problem, Problems};

/// Takes the settings whose first step is a section. `main` is the scenario.
pub(super) fn apply(mut edits: Vec<Edit>, types: &mut Types, main: &Arc<Source>, problems: &mut Problems) {
    // Those that can make a type come first, so that others may change it in any order.
    edits.sort_by_key(|edit| !makes_a_type(edit));
    for edit in edits {
        write(&edit, types, main).unwrap_or_else(|problem| problems.push(problem));
    }
}

fn makes_a_type(edit: &Edit) -> bool {
    edit.steps.len() == 2 || edit.steps.len() == 3 && edit.steps[2] == "extends"
}

fn write(edit: &Edit, types: &mut Types, main: &Arc<Source>) -> Result<(), Problem> {
    let (Some(section), place) = (Section::named(&edit.steps[0]), &edit.value.place) else { return Ok(()) };
    let Some(key) = edit.steps.get(1) else {
        return Err(Problem::new("needs a type's key after it").about(section.key()).at(place));
    };
    if !types.has(section, key) && !makes_a_type(edit) {
        let problem = Problem::new(format_args!("there is no {} \"{key}\"", section.noun()));
        return Err(problem.at(place).cured_by(suggest(key, types.keys(section))));
    }
    let is_scenarios = |table: &Node| table.place.is_option() || Arc::ptr_eq(&table.place.source, main);
    if !types.versions(section, key).last().is_some_and(is_scenarios) {
        let mut table = Node::empty_table(place);
        table.insert("extends", Node::new(Value::Text(key.clone()), place));
        types.add(section, key.clone(), table);
    }
    let path = &edit.steps[2..];
    let whole = (path.len() > 1).then(|| Some(types.resolve(section, key).ok()?.0.node)).flatten();
    let Some(table) = types.last_mut(section, key) else { return Ok(()) };
    if section == Section::Ships && path.len() > 1 && path[0] == "model" {
        table.get_mut("model").into_iter().for_each(spell_out);
    }
    if let Some(whole) = whole {
        copy_inherited(table, &whole, path, edit);
    }
    edit.apply(table, 2)
}

/// A list is replaced whole, so to change an item of an inherited one is to write it all out.
fn copy_inherited(table: &mut Node, whole: &Node, path: &[String], edit: &Edit) {
    let [step, _, ..] = path else { return };
    let Some(inherited) = whole.table().and_then(|keys| keys.get(step)) else { return };
    if !table.has(step) {
        table.insert(
            step,
            inherited.table().map_or_else(|| inherited.clone(), |_| Node::empty_table(&edit.value.place)),
        );
    }
    if let Some(inner) = table.get_mut(step) {
        copy_inherited(inner, inherited, &path[1..], edit);
    }
}

/// Warns of a setting that changes a stock type which a battle has only by way of another, since that keeps its figures.
pub(crate) fn warn_of_stock_heirs(types: &Types, used: &Used, problems: &mut Problems) {
    let is_set = |&Version { section, key, .. }: &Version| {
        types.versions(section, key).last().is_some_and(|table| table.place.is_option() && extends_itself(table, key))
    };
    let sources = used
        .keys()
        .flat_map(|(section, key)| types.sources(section, key).into_iter().map(move |it| (it, section, key)));
    let set: Vec<_> = sources.filter(|(version, ..)| is_set(version)).collect();
    let mut unreached: Vec<_> = set.iter().collect();
    for (reached, ..) in set.iter().filter(|(it, ..)| it.index + 1 == types.versions(it.section, it.key).len()) {
        unreached.retain(|(other, ..)| (other.section, other.key) != (reached.section, reached.key));
    }
    for (version, section, heir) in unreached {
        let Some(table) = types.versions(version.section, version.key).last() else { continue };
        let cause =
            format!("has no effect on this battle: the stock {} `{heir}` keeps its own figures", section.noun());
        let cure = format!("set the key in `{}.{heir}`", section.key());
        problems.push(Problem::new(cause).at(&table.place).cured_by(cure).harmless());
    }
}
