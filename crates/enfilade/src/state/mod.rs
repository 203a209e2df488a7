//! The data that systems share, and the bookkeeping that keeps it whole.

mod armament;
mod body;
mod devices;
mod drive;
mod event_queue;
mod gun;
mod hull;
mod missiles;
mod orders;
mod pilot;
mod selection;
mod ships;
mod sim;
mod stats;
mod teams;
mod turret;

pub(crate) use self::armament::*;
pub(crate) use self::body::*;
pub(crate) use self::devices::*;
pub(crate) use self::drive::*;
pub(crate) use self::event_queue::*;
pub(crate) use self::gun::*;
pub(crate) use self::hull::*;
pub(crate) use self::missiles::*;
pub(crate) use self::orders::*;
pub(crate) use self::pilot::*;
pub(crate) use self::ships::*;
pub(crate) use self::sim::*;
pub(crate) use self::stats::*;
pub(crate) use self::teams::*;
pub(crate) use self::turret::*;
