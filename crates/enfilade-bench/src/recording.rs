//! A run of the engine as the peers see it: `f32`, and measured from the scene's centre.

use std::sync::Arc;

use enfilade::Mesh;
use enfilade::glam::{Quat, Vec3};

/// What can be struck: the spheres, and then the instances.
#[derive(Clone, Default)]
pub struct Bodies {
    /// Each sphere is the ship of its own index.
    pub radii: Vec<f32>,
    pub meshes: Vec<Arc<Mesh>>,
    /// Hulls and turrets, which share meshes.
    pub instances: Vec<Instance>,
}

#[derive(Clone, Copy)]
pub struct Instance {
    pub ship: u32,
    pub mesh: usize,
}

impl Bodies {
    pub fn instance(&self, body: u32) -> Option<&Instance> {
        (body as usize).checked_sub(self.radii.len()).map(|index| &self.instances[index])
    }

    pub fn ship_of(&self, body: u32) -> u32 {
        self.instance(body).map_or(body, |instance| instance.ship)
    }
}

/// Where a body is.
#[derive(Clone, Copy)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
}

/// A beam, or a shot's flight in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub from: Vec3,
    /// A unit vector.
    pub direction: Vec3,
    pub length: f32,
}

/// One tick.
pub struct Moment {
    /// One for each body.
    pub places: Vec<Place>,
    /// In order of firing.
    pub segments: Vec<Segment>,
    /// The ship that the engine found each segment to strike.
    pub struck: Vec<Option<u32>>,
}

pub struct Recording {
    pub bodies: Bodies,
    pub moments: Vec<Moment>,
}
