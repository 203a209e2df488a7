//! The looks, checked as plain data.

mod battles;
mod beams;
mod collapses;
mod explosions;
mod flashes;
mod hits;
mod hulls;
mod journeys;
mod missiles;
mod pictures;
mod rig;
mod senses;
mod ships;
mod shots;
mod styles;
mod tunnels;
mod warheads;
