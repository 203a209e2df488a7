//! Makes a part of each node of a glTF scene, and an attachment of each marker.
//!
//! A part's pivot is its node's origin, but its axes are the ship's and its unit is the metre: the node's own turn and
//! scale go into its triangles. Keys written by hand then mean the same on every part.

use std::collections::BTreeSet;

use enfilade::limits::SIZE;
use glam::DVec3;
use serde_json::{Map, Value as Json, json};

use super::GltfFile;
use super::frame::Frame;
use super::markers::{Attachment, Doubt, Keys, Marker};

/// A part as the file gives it.
pub(super) struct FilePart {
    pub name: String,
    /// The keys that a pack would give it, apart from its shapes and attachments.
    pub keys: Map<String, Json>,
    pub attachments: Vec<Attachment>,
    /// Warnings about the extras of its node and of its markers, each with its cure.
    pub slips: Vec<[String; 2]>,
    /// The top of its node, which is its yaw axis if it is a turret.
    pub up: DVec3,
    /// In the ship's frame.
    pub pivot: DVec3,
    pub node: Option<usize>,
    parent: Option<usize>,
}

/// The part that carries the markers which have no parent.
const LOOSE_MARKERS: &str = "markers";

#[derive(Default)]
struct Tree {
    parts: Vec<FilePart>,
    names: BTreeSet<String>,
}

impl Tree {
    fn add(&mut self, name: &str, parent: Option<usize>, pivot: DVec3, mut keys: Map<String, Json>) -> usize {
        let mut unique = name.to_owned();
        for copy in 1.. {
            if self.names.insert(unique.clone()) {
                break;
            }
            unique = format!("{name}.{copy:03}");
        }
        let carrier = parent.map(|parent| &self.parts[parent]);
        keys.insert("name".to_owned(), json!(unique));
        keys.insert("parent".to_owned(), json!(carrier.map(|carrier| &carrier.name)));
        keys.insert("at".to_owned(), json!(pivot - carrier.map_or(DVec3::ZERO, |carrier| carrier.pivot)));
        let attachments = Vec::new();
        self.parts.push(FilePart {
            name: unique,
            keys,
            attachments,
            slips: Vec::new(),
            up: DVec3::Y,
            pivot,
            parent,
            node: None,
        });
        self.parts.len() - 1
    }
}

pub(super) fn of_file(file: &GltfFile, frame: &Frame, keys: &Keys) -> Vec<FilePart> {
    let markers: Vec<_> = file.nodes.iter().map(|node| Marker::new(node, keys)).collect();
    let mut tree = Tree::default();
    let mut carriers: Vec<usize> = Vec::new();
    let mut loose = None;
    for (index, (node, marker)) in file.nodes.iter().zip(&markers).enumerate() {
        let origin = (frame.transform * node.transform).w_axis.truncate();
        let [nose, up] = frame.bearings(node.transform);
        let parent = node.parent.map(|parent| carriers[parent]);
        let mut attachment = marker.attachment();
        let carrier = if marker.is_point() && attachment.is_some() {
            parent
                .unwrap_or_else(|| *loose.get_or_insert_with(|| tree.add(LOOSE_MARKERS, None, DVec3::ZERO, Map::new())))
        } else {
            // A camera, a sun or the origin of a surveyed model may be farther off than any ship is large.
            let pivot = if origin.abs().cmple(DVec3::splat(SIZE / 2.0)).all() { origin } else { DVec3::ZERO };
            let added = tree.add(&node.name, parent, pivot, marker.part());
            let part = &mut tree.parts[added];
            (part.node, part.up) = (Some(index), up);
            part.slips = marker.part_slips();
            if marker.is_point() && (marker.is_turret() || marker.is_named_turret()) {
                attachment = Some(marker.bare_muzzle());
            }
            added
        };
        if let Some(mut attachment) = attachment {
            let part = &mut tree.parts[carrier];
            for (key, vector) in [("at", origin - part.pivot), ("facing", nose), ("up", up)] {
                attachment.keys[key] = json!(vector);
            }
            if !(origin - part.pivot).abs().cmple(DVec3::splat(SIZE)).all() {
                let cause = "that is farther off than any ship is large, so it is no marker";
                let warning = marker.warning(cause, "if it is one, move it to the ship".to_owned());
                attachment.doubt = Some(Doubt { warning: Some(warning) });
            }
            part.slips.extend(marker.attachment_slips());
            part.attachments.push(attachment);
        }
        carriers.push(carrier);
    }
    find_turrets(&mut tree.parts, &markers);
    tree.parts
}

/// A muzzle's turret is the nearest part above it that claims to be one. The last pitching part between is its cradle.
fn find_turrets(parts: &mut [FilePart], markers: &[Marker]) {
    let marker = |part: &FilePart| part.node.map(|node| &markers[node]);
    for part in parts.iter_mut() {
        if let Some(marker) = marker(part).filter(|marker| marker.is_turret()) {
            part.keys.insert("turret".to_owned(), marker.turret());
        }
    }
    let mut cradles: Vec<(usize, usize)> = Vec::new();
    for armed in 0..parts.len() {
        if !parts[armed].attachments.iter().any(|attachment| attachment.keys["kind"] == "muzzle") {
            continue;
        }
        let mut cradle = None;
        let mut climbing = Some(armed);
        while let Some((index, found)) = climbing.and_then(|index| Some((index, marker(&parts[index])?))) {
            if found.is_turret() || found.is_named_turret() {
                parts[index].keys.entry("turret").or_insert_with(|| found.turret());
                cradles.extend(cradle.map(|cradle| (index, cradle)).filter(|pair| !cradles.contains(pair)));
                break;
            }
            cradle = if found.pitches() { Some(index) } else { cradle };
            climbing = parts[index].parent;
        }
    }
    for (place, &(base, cradle)) in cradles.iter().enumerate() {
        let earlier = cradles[..place].iter().filter(|(other, _)| *other == base).count();
        if earlier < 2 {
            parts[cradle].keys.entry("slot").or_insert(json!(earlier + 1));
        }
    }
    for part in parts.iter_mut().filter(|part| part.keys.contains_key("turret")) {
        part.slips.extend(marker(part).into_iter().flat_map(Marker::turret_slips));
    }
}
