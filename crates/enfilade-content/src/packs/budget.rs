//! Bounds the work of a load. A short file can name a large type many times over, by `extends` or by mounting it.

use enfilade::{ModelDef, Part, ShipType};

use crate::document::{Node, Reader, Value};
use crate::limits;

/// What a table costs beside its keys, and a part or a mount once it is fitted, in values.
const TABLE: usize = 8;
const FITTING: usize = 32;
/// An error may have been costly to find and to suggest a cure for, even if it is one that was already reported.
const ERROR: usize = limits::EXPANSION / limits::PROBLEMS / 2;
/// Triangles that are searched for blocked turrets in one load. Each turret counts for `TURRET_SURVEY` more.
const SURVEY: usize = 4_000_000;
const TURRET_SURVEY: usize = 1000;

#[derive(Default)]
pub(super) struct Budget {
    values: usize,
    triangles: usize,
    surveyed: usize,
}

fn weight(node: &Node) -> usize {
    let letters = |text: &str| text.len() / 16;
    1 + match &node.value {
        Value::Text(text) => letters(text),
        Value::List(items) => items.iter().map(weight).sum(),
        Value::Table(table) => TABLE + table.iter().map(|(key, node)| letters(key) + weight(node)).sum::<usize>(),
        _ => 0,
    }
}

fn triangles(kind: &ShipType) -> usize {
    let meshes = kind.parts.iter().flat_map(|part| &part.geometry.surfaces).map(|surface| &surface.mesh);
    meshes.map(|mesh| 1 + mesh.triangles.len().max(mesh.vertices.len())).sum()
}

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.values > limits::EXPANSION || self.triangles > limits::TRIANGLES
    }

    fn spend(&mut self, values: usize, table: &mut Reader) {
        let had_room = !self.is_spent();
        self.values = self.values.saturating_add(values);
        if had_room && self.is_spent() {
            let cause = format!("takes the types past the limit of {} values in all", limits::EXPANSION);
            table.push(table.problem("", cause).cured_by("each `extends` or mounted model counts as a copy"));
        }
    }

    /// For a type's table, with all that it inherits.
    pub fn read(&mut self, table: &mut Reader) {
        self.spend(weight(&table.node), table);
    }

    /// Too many errors end the load, with no further one to say so.
    pub fn refuse(&mut self, errors: usize) {
        self.values = self.values.saturating_add(errors * ERROR);
    }

    /// For a model, before its shapes are made into triangles.
    pub fn shape(&mut self, model: &ModelDef, table: &mut Reader) {
        let shapes = || model.parts.iter().flat_map(|part| &part.shapes);
        let all = shapes().map(|shape| 1 + shape.most_triangles()).fold(0, usize::saturating_add);
        let attachments = model.parts.iter().map(|part| part.attachments.len()).sum::<usize>();
        self.spend(FITTING * (model.parts.len() + attachments) + TABLE * shapes().count() + all / 16, table);
        let made = shapes().filter(|shape| shape.mesh.is_none()).map(|shape| shape.most_triangles());
        self.triangles = made.fold(self.triangles, usize::saturating_add);
        if self.triangles > limits::TRIANGLES {
            table.error("", format_args!("takes the shapes past the limit of {} triangles in all", limits::TRIANGLES));
        }
    }

    /// For a ship that has been built. Fitting compares each part with each, and pairing each gun with each.
    pub fn fit(&mut self, kind: &ShipType, table: &mut Reader) {
        let (parts, mounts) = (kind.parts.len(), kind.mounts.len());
        let bulk = kind.parts.iter().map(Part::bulk).sum::<usize>();
        let pairs = mounts * mounts / 2 + parts * parts / 32;
        self.spend(FITTING * (parts + mounts) + 2 * bulk + pairs + triangles(kind) / 16, table);
    }

    /// Whether there is time to look for a ship's blocked turrets.
    pub fn allows_survey(&mut self, kind: &ShipType) -> bool {
        if !kind.turrets.is_empty() {
            self.surveyed = self.surveyed.saturating_add(triangles(kind) + TURRET_SURVEY * kind.turrets.len());
        }
        self.surveyed <= SURVEY
    }
}
