//! Facings, projectiles, terrain and surface units, through the public API alone.
//!
//! Expected figures come from the rules or from arithmetic. A lepton is 0.1 m, and a frame a 15th of a second.

mod aircraft;
#[expect(dead_code, reason = "these tests need only some of it")]
#[path = "../behaviour/support.rs"]
mod arena;
mod blasts;
mod driving;
mod facings;
mod homing;
mod shells;
mod support;
mod terrain;
