//! Lays a model's hand-written `parts` and `markers` over those of its file.

use std::sync::Arc;

use enfilade::limits::PARTS;
use serde_json::{Value as Json, json};

use super::markers::{Attachment, stem};
use super::parts::FilePart;
use crate::Problem;
use crate::document::{Node, Place, Reader, Table, Value};
use crate::problems::{nearest, suggest};

/// Warnings about one model's nodes. A few are enough to show what is wrong.
const SLIPS: usize = 20;

/// `engine` stands for `Engine` and `Engine.001` alike.
fn stands_for(written: &str, node: &str) -> bool {
    written.eq_ignore_ascii_case(node) || written.eq_ignore_ascii_case(stem(node))
}

/// Replaces the model's `parts` with the file's, changed as written, and then any new ones.
pub(super) fn apply(table: &mut Reader, path: &str, found: &[FilePart], file: &Place) -> Option<()> {
    let markers = written_markers(table, path, found);
    let mut slips = Vec::new();
    let mut parts: Vec<_> = found.iter().map(|part| tree_of(part, &markers, file, &mut slips)).collect();
    slips.into_iter().take(SLIPS).for_each(|[cause, cure]| table.warn(&format!("{path}.file"), cause, cure));
    let names: Vec<_> = found.iter().map(|part| part.name.as_str()).collect();
    let key = format!("{path}.parts");
    let written = table.get(&key).cloned();
    if let Some(other) = written.as_ref().filter(|parts| !matches!(parts.value, Value::List(_))) {
        let problem = table.problem(&key, format_args!("must be a list, not {}", other.describe()));
        table.push(problem.cured_by("write parts = [{ name = \"…\", … }]"));
    }
    if written.as_ref().is_some_and(|written| written.items().len() > PARTS) {
        table.error(&key, format_args!("may number at most {PARTS}"));
        return None;
    }
    for (index, part) in written.iter().flat_map(|parts| parts.items()).enumerate() {
        let name = part.name().unwrap_or_default();
        let matches: Vec<_> = (0..found.len()).filter(|&other| stands_for(name, names[other])).collect();
        matches.iter().for_each(|&other| change(&mut parts[other], part.clone(), &found[other]));
        if !matches.is_empty() {
            continue;
        }
        parts.push(part.clone());
        if table.is_full() {
            continue;
        }
        let stands_alone = ["shapes", "at", "parent", "attachments"].iter().any(|key| part.has(key));
        let problem = table.problem(&format!("{key}.{index}.name"), "is the name of no node in the file");
        if !stands_alone {
            table.push(problem.cured_by(suggest(name, names.iter().copied())));
        } else if let Some(near) = nearest(name, &names).filter(|_| !part.has("shapes") && !part.has("parent")) {
            table.push(problem.cured_by(format_args!("it is taken as a new part; did you mean `{near}`?")).harmless());
        }
    }
    table.get_mut(path)?.insert("parts", Node::new(Value::List(Arc::new(parts)), file));
    Some(())
}

fn written_markers(table: &mut Reader, path: &str, found: &[FilePart]) -> Table {
    let key = format!("{path}.markers");
    let Some(written) = table.get(&key).cloned() else { return Table::new() };
    let Value::Table(markers) = written.value else {
        table.error(&key, format_args!("must be a table, not {}", written.describe()));
        return Table::new();
    };
    let names = || found.iter().flat_map(|part| &part.attachments).map(|attachment| attachment.name.as_str());
    for (written, marker) in markers.iter().take(crate::limits::PROBLEMS) {
        if !names().any(|name| stands_for(written, name)) {
            let problem = Problem::new(format_args!("the file has no marker \"{written}\"")).at(&marker.place);
            table.push(problem.cured_by(suggest(written, names())));
        }
    }
    markers
}

fn tree_of<'a>(part: &'a FilePart, markers: &Table, file: &Place, slips: &mut Vec<&'a [String; 2]>) -> Node {
    slips.extend(&part.slips);
    let attachment = |Attachment { name, keys, doubt }: &'a Attachment| {
        let written = markers.iter().filter(|(written, _)| stands_for(written, name)).map(|(_, keys)| keys);
        if let Some(doubt) = doubt.as_ref().filter(|_| written.clone().next().is_none()) {
            slips.extend(&doubt.warning);
            return None;
        }
        let mut attachment = Node::from_json(keys, file);
        written.for_each(|keys| attachment.overlay(keys.clone()));
        Some(attachment)
    };
    let attachments = part.attachments.iter().filter_map(attachment).collect();
    let mut tree = Node::from_json(&Json::Object(part.keys.clone()), file);
    tree.insert("attachments", Node::new(Value::List(Arc::new(attachments)), file));
    stand_upright(&mut tree, part);
    tree
}

/// Attachments are added to the file's; every other key replaces the file's.
fn change(tree: &mut Node, mut written: Node, part: &FilePart) {
    written.remove("name");
    if let Some(Value::List(added)) = written.get_mut("attachments").map(|list| &mut list.value) {
        let own = tree.get("attachments").map_or(&[][..], Node::items);
        *added = Arc::new([own, added].concat());
    }
    tree.overlay(written);
    stand_upright(tree, part);
}

/// A turret yaws about the top of its node, so one that hangs under a hull needs no `up`.
fn stand_upright(tree: &mut Node, part: &FilePart) {
    if let Some(turret) = tree.get_mut("turret").filter(|turret| !turret.has("up")) {
        turret.insert("up", Node::from_json(&json!(part.up), &turret.place));
    }
}
