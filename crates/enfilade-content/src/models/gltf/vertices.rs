//! A primitive's triangles and the attributes of their vertices, morphed, in its mesh's space.

use enfilade::limits::TRIANGLES;

use super::accessor::{Accessor, Data, broken};
use super::document::Primitive;
use super::extensions::{DRACO, refusal};

const LIST: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(super) fn too_many_triangles() -> String {
    format!("it has more than {TRIANGLES} triangles")
}

/// How many triangles a primitive has, found without reading them. Points and lines have none.
pub(super) fn triangle_count(data: &Data, primitive: &Primitive) -> Result<usize, String> {
    let (Some(&positions), mode @ LIST..=FAN) = (primitive.attributes.get("POSITION"), primitive.mode.unwrap_or(LIST))
    else {
        return Ok(0);
    };
    let corners = data.count(primitive.indices.unwrap_or(positions))?;
    if data.count(positions)? > 3 * TRIANGLES {
        return Err(too_many_triangles());
    }
    if data.document.accessors[positions].buffer_view.is_none() && primitive.extensions.get(DRACO).is_some() {
        return Err(refusal(DRACO));
    }
    Ok(if mode == LIST { corners / 3 } else { corners.saturating_sub(2) })
}

pub(super) struct Vertices<'a> {
    data: &'a Data<'a>,
    primitive: &'a Primitive,
    weights: &'a [f32],
    /// The length of each attribute's accessor.
    count: usize,
    /// The elements that the triangles use. Primitives may share accessors, each using a few.
    pub used: Vec<u32>,
    /// Indices into `used`.
    pub triangles: Vec<[u32; 3]>,
}

impl<'a> Vertices<'a> {
    /// For a primitive that has triangles.
    pub fn new(data: &'a Data, primitive: &'a Primitive, weights: &'a [f32]) -> Result<Self, String> {
        let positions = primitive.attributes["POSITION"];
        let count = data.count(positions)?;
        let corners: Vec<u32> = match primitive.indices {
            Some(index) => {
                let indices = data.open(index, &[1], data.count(index)?)?;
                if !indices.is_whole() {
                    return Err(broken(index, "indices must be whole numbers"));
                }
                (0..indices.count).map(|corner| indices.get(corner, [0.0])[0] as u32).collect()
            }
            None => (0..count as u32).collect(),
        };
        let mut used = corners.clone();
        used.sort_unstable();
        used.dedup();
        if used.last().is_some_and(|&last| last as usize >= count) {
            return Err(broken(positions, "a triangle names a vertex that it lacks"));
        }
        let corners: Vec<_> = corners.iter().map(|corner| used.partition_point(|used| used < corner) as u32).collect();
        let windows = corners.array_windows();
        let triangles = match primitive.mode {
            Some(STRIP) => {
                let wound =
                    |(index, &[a, b, c]): (usize, &[u32; 3])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] };
                windows.enumerate().map(wound).collect()
            }
            Some(FAN) => windows.map(|&[_, b, c]| [corners[0], b, c]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        };
        Ok(Self { data, primitive, weights, count, used, triangles })
    }

    /// An attribute as it is stored, if the primitive has it.
    pub fn accessor(&self, name: &str, lanes: &[usize]) -> Result<Option<Accessor<'a>>, String> {
        self.primitive.attributes.get(name).map(|&index| self.open(index, lanes)).transpose()
    }

    fn open(&self, index: usize, lanes: &[usize]) -> Result<Accessor<'a>, String> {
        let accessor = self.data.open(index, lanes, self.used.len())?;
        if accessor.count < self.count { Err(broken(index, "it is shorter than its mesh")) } else { Ok(accessor) }
    }

    /// An attribute of each vertex that is used, morphed. Lanes that the file leaves out are 1, as a colour's alpha is.
    pub fn attribute<const N: usize>(&self, name: &str, lanes: &[usize]) -> Result<Option<Vec<[f32; N]>>, String> {
        let Some(base) = self.accessor(name, lanes)? else { return Ok(None) };
        let targets = self.data.unless_broken(self.targets(name, N).map(Some)).unwrap_or_default();
        let morphed = |&vertex: &u32| {
            let mut value = base.get(vertex as usize, [1.0; N]);
            for (target, weight) in &targets {
                let shift = target.get(vertex as usize, [0.0; N]);
                value.iter_mut().zip(shift).for_each(|(value, shift)| *value += weight * shift);
            }
            value.map(|lane| lane as f32)
        };
        Ok(Some(self.used.iter().map(morphed).collect()))
    }

    /// The morph targets that move an attribute, with their weights. A tangent's have no fourth lane.
    fn targets(&self, name: &str, lanes: usize) -> Result<Vec<(Accessor<'a>, f64)>, String> {
        self.data.spend(self.primitive.targets.len())?;
        let weighted = self.primitive.targets.iter().zip(self.weights).filter(|(_, weight)| **weight != 0.0);
        weighted
            .filter_map(|(target, &weight)| Some((*target.get(name)?, weight)))
            .map(|(index, weight)| Ok((self.open(index, &[lanes, lanes.min(3)])?, f64::from(weight))))
            .collect()
    }
}
