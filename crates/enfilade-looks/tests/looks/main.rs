//! The looks, checked as plain data.

mod battles;
mod beams;
mod explosions;
mod flashes;
mod hits;
mod hulls;
mod missiles;
mod pictures;
mod rig;
mod senses;
mod ships;
mod shots;
mod styles;
