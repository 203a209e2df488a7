//! The promises that hold however a battle is run: on any threads and vectors, from a snapshot, and without allocating.

mod battle;
mod brute_force;
mod repeatability;
mod resources;
mod rollback;
mod saves;
