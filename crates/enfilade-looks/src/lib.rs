//! Turns Enfilade's frames and events into plain data to draw and play: quads, triangles, lights, sounds and rumble.
//!
//! It knows no renderer, has random numbers of its own, and never writes to a world.
//!
//! ```
//! use std::sync::Arc;
//!
//! use enfilade::{Catalog, Frame, Rules, World};
//! use enfilade_looks::{Camera, Looks, Options, Scene};
//!
//! let mut world = World::new(Catalog::new(), Rules::default(), 1)?;
//! let mut looks = Looks::new(world.catalog().clone(), Arc::default(), Options::default());
//! let (mut frame, mut scene) = (Frame::default(), Scene::default());
//!
//! // Each tick:
//! looks.observe(world.tick());
//! // Each frame on the screen:
//! world.write_frame(&mut frame, 1.0);
//! looks.draw(&frame, &Camera::default(), &mut scene);
//! # Ok::<(), enfilade::Error>(())
//! ```
//!
//! What does not change is made once: the [`atlas`], the [`plating`], each ship type's [`hull_meshes`] and each
//! [sound](Looks::sound), and for a battle on a planet the [`LandMesh`].

mod art;
mod camera;
mod canvas;
mod effects;
mod hulls;
mod land;
mod looks;
mod options;
mod outfits;
mod random;
mod reactions;
mod scene;
mod sound;
mod styles;

pub use art::{Picture, Sprite, atlas, plating, soil, tunnel_texture};
pub use camera::Camera;
pub use effects::gates::{CameraCue, WarpView};
pub use hulls::{HullMesh, hull_meshes};
pub use land::{LandMesh, SOIL, has_land};
pub use looks::Looks;
pub use options::{Options, TunnelDetail};
pub use scene::{Feedback, Light, Quad, Scene, ShipLook, TunnelMesh, TunnelVertex, Vertex, Voice};
pub use sound::{Sound, SoundId};
pub use styles::{
    BackdropDef, BeamDef, FireballDef, FlashDef, Form, LightDef, LookDef, MaterialDef, ParticlesDef, PieceDef,
    PlanetDef, RumbleDef, SoundDef, SparksDef, Styles, Texture, TrailDef,
};
