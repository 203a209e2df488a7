//! Ships as entities.

pub(crate) mod enlist;
pub(crate) mod entities;
pub(crate) mod host;
#[cfg(feature = "draw")]
pub(crate) mod meshes;
