//! Moves ships by their controls, each by its motion model.

pub(crate) mod carrying;
pub(crate) mod flight;
pub(crate) mod ground;
