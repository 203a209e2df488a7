//! The engine's promises, checked through its public API alone. Each expected figure comes from the rules or from
//! arithmetic, and never from the engine's own output.

mod beams;
mod collisions;
mod combinations;
mod commands;
mod components;
mod countermeasures;
mod damage;
mod devices;
mod errors;
mod flight;
mod fuses;
mod groups;
mod guns;
mod hosts;
mod invariance;
mod launchers;
mod ledger;
mod line_of_fire;
mod missiles;
mod models;
mod nova;
mod odd_content;
mod orders;
mod rhythm;
mod shots;
mod stored_states;
mod storm;
mod support;
mod tactics;
mod turret_aim;
mod turret_choice;
mod turret_fire;
mod victory;
mod warheads;
