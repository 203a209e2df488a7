//! Questions about the state, none of which changes it: where things are, what a ray hits, where to aim.

mod lead;
mod nearest;
mod posed;
mod raycast;
mod space;
mod targeting;
mod view;

pub(crate) use self::lead::*;
pub(crate) use self::nearest::*;
pub(crate) use self::posed::*;
pub(crate) use self::raycast::*;
pub(crate) use self::space::*;
pub(crate) use self::targeting::*;
pub(crate) use self::view::*;
