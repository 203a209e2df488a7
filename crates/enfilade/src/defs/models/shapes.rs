//! The simple shapes that a part can be made of, and their triangles.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::math::turn_from_degrees;
use crate::base::{Checker, Pose, limits};

const MOST_SIDES: u32 = 256;

/// Triangles, wound counter-clockwise as seen from outside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// Metres.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f32; 3]>"))]
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u32; 3]>,
}

/// A cross-section of a loft.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Section {
    /// Its centre.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// Its width and height.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub size: DVec2,
}

/// One solid of a part, in metres. Give exactly one of `box`, `ellipsoid`, `cylinder`, `loft` and `mesh`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ShapeDef {
    /// A box of this width, height and length.
    #[serde(rename = "box")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 3]>"))]
    pub cuboid: Option<DVec3>,
    /// An ellipsoid of this width, height and length.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 3]>"))]
    pub ellipsoid: Option<DVec3>,
    /// A cylinder along Z of this width, height and length.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 3]>"))]
    pub cylinder: Option<DVec3>,
    /// A skin over two or more sections that lie across Z: a fuselage, a cone or a swept wing.
    pub loft: Option<Vec<Section>>,
    /// Triangles.
    pub mesh: Option<Arc<Mesh>>,
    /// Flat sides round an ellipsoid, cylinder or loft, from 3 to 256. Default: 16, or 8 for a loft.
    pub sides: Option<u32>,
    /// Its centre, in its part's frame.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// Degrees about X, Y and Z. Z is applied first, then X, then Y.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub rotation: DVec3,
    /// There is another, mirrored left to right in its part's frame.
    pub mirror: bool,
    /// What it is painted with. The simulation only passes this on.
    pub material: String,
}

impl ShapeDef {
    /// A box about its part's pivot.
    pub fn cuboid(size: impl Into<DVec3>) -> Self {
        Self { cuboid: Some(size.into()), ..Self::default() }
    }

    /// An ellipsoid about its part's pivot.
    pub fn ellipsoid(size: impl Into<DVec3>) -> Self {
        Self { ellipsoid: Some(size.into()), ..Self::default() }
    }

    /// Triangles in its part's frame.
    pub fn mesh(mesh: impl Into<Arc<Mesh>>) -> Self {
        Self { mesh: Some(mesh.into()), ..Self::default() }
    }

    pub(crate) fn check(&self, check: &mut Checker) {
        let sized = [("box", self.cuboid), ("ellipsoid", self.ellipsoid), ("cylinder", self.cylinder)];
        let given = sized.iter().filter(|(_, size)| size.is_some()).count()
            + usize::from(self.loft.is_some())
            + usize::from(self.mesh.is_some());
        check.require("", given == 1, "must give exactly one of `box`, `ellipsoid`, `cylinder`, `loft` and `mesh`");
        for (key, size) in sized {
            let size = size.unwrap_or(DVec3::ONE).to_array();
            check.each(key, &size, |length, check| check.positive("", *length, limits::SIZE));
        }
        if let Some(sections) = &self.loft {
            check.require("loft", (2..=1000).contains(&sections.len()), "needs from 2 to 1000 sections");
            check.each("loft", sections, |section, check| {
                check.vector("at", section.at, limits::SIZE);
                check.each("size", &section.size.to_array(), |size, check| check.between("", *size, 0.0, limits::SIZE));
            });
        }
        if let Some(mesh) = &self.mesh {
            let sane = mesh.vertices.iter().all(|vertex| vertex.abs().cmple(Vec3::splat(limits::SIZE as f32)).all());
            check.require("mesh.vertices", sane, format_args!("must be numbers within {} m", limits::SIZE));
            let inside = mesh.triangles.iter().flatten().all(|&corner| (corner as usize) < mesh.vertices.len());
            check.require("mesh.triangles", inside, "name a vertex that the mesh lacks");
        }
        check.between("sides", self.sides.map(f64::from), 3.0, f64::from(MOST_SIDES));
        check.vector("at", self.at, limits::SIZE);
        check.vector("rotation", self.rotation, 1e6);
    }

    /// No fewer than the triangles that it makes, found without making them.
    pub fn most_triangles(&self) -> usize {
        let sides = self.sides();
        let sections =
            if self.ellipsoid.is_some() { rings(sides) as usize } else { self.loft.as_ref().map_or(2, Vec::len) };
        let solid = self.mesh.as_ref().map_or(sections.saturating_mul(2 * sides as usize), |mesh| mesh.triangles.len());
        solid.saturating_mul(1 + usize::from(self.mirror))
    }

    fn sides(&self) -> u32 {
        let default = if self.loft.is_some() { 8 } else { 16 };
        if self.cuboid.is_some() { 4 } else { self.sides.unwrap_or(default).min(MOST_SIDES) }
    }

    /// Its triangles in its part's frame.
    pub(crate) fn triangulate(&self) -> Arc<Mesh> {
        let solid = self.mesh.clone().unwrap_or_else(|| Arc::new(self.skin()));
        if self.at == DVec3::ZERO && self.rotation == DVec3::ZERO && !self.mirror {
            return solid;
        }
        let pose = Pose { position: self.at, rotation: turn_from_degrees(self.rotation) };
        let mut vertices: Vec<_> = solid.vertices.iter().map(|at| pose.to_outer(at.as_dvec3()).as_vec3()).collect();
        let mut triangles = solid.triangles.clone();
        if self.mirror {
            let count = vertices.len();
            vertices.extend_from_within(..);
            vertices[count..].iter_mut().for_each(|vertex| vertex.x = -vertex.x);
            triangles.extend(solid.triangles.iter().map(|&[a, b, c]| [a, c, b].map(|corner| corner + count as u32)));
        }
        Arc::new(Mesh { vertices, triangles })
    }

    /// Every simple shape is a loft.
    fn skin(&self) -> Mesh {
        let ends = |size: DVec3| [-0.5, 0.5].map(|end| Section { at: DVec3::Z * size.z * end, size: size.truncate() });
        let sides = self.sides();
        if let Some(size) = self.cuboid.or(self.cylinder) {
            loft(&ends(size), sides)
        } else if let Some(size) = self.ellipsoid {
            let rings = rings(sides);
            let section = |ring: u32| {
                let (sin, cos) = libm::sincos(PI * f64::from(ring) / f64::from(rings));
                let girth = if ring == rings { 0.0 } else { sin };
                Section { at: DVec3::Z * size.z * -0.5 * cos, size: size.truncate() * girth }
            };
            loft(&(0..=rings).map(section).collect::<Vec<_>>(), sides)
        } else {
            loft(self.loft.as_deref().unwrap_or_default(), sides)
        }
    }
}

/// The bands of an ellipsoid, from end to end.
fn rings(sides: u32) -> u32 {
    sides.div_ceil(4) * 2
}

fn loft(sections: &[Section], sides: u32) -> Mesh {
    // A flat side lies along the bottom, and the outline is stretched to fill each section's size.
    let corner = |side: u32| {
        let (sin, cos) = libm::sincos(TAU * (f64::from(side) + 0.5) / f64::from(sides));
        DVec2::new(sin, -cos)
    };
    let outline: Vec<_> = (0..sides).map(corner).collect();
    let extent = outline.iter().fold(DVec2::ZERO, |extent, corner| extent.max(corner.abs())) * 2.0;
    let mut sections = sections.to_vec();
    if sections[0].at.z > sections[sections.len() - 1].at.z {
        sections.reverse();
    }
    let ring = |section: &Section| {
        let (at, scale) = (section.at, section.size / extent);
        outline.iter().map(move |corner| (at + (*corner * scale).extend(0.0)).as_vec3())
    };
    let vertices: Vec<_> = sections.iter().flat_map(ring).collect();
    let last = vertices.len() as u32 - sides;
    let band = (0..last).flat_map(|here| {
        let next = here - here % sides + (here + 1) % sides;
        [[here, next, next + sides], [here, next + sides, here + sides]]
    });
    let caps = (1..sides - 1).flat_map(|side| [[0, side + 1, side], [last, last + side, last + side + 1]]);
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| vertices[corner as usize]);
        (b - a).cross(c - a) != Vec3::ZERO
    };
    let triangles = band.chain(caps).filter(has_area).collect();
    Mesh { vertices, triangles }
}
