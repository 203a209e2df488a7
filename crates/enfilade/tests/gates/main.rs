//! Gates and warps, checked through the public API alone. Each expected figure comes from the rules or from arithmetic.

mod any_sequence;
#[expect(dead_code, reason = "these tests need only some of it")]
#[path = "../behaviour/support.rs"]
mod arena;
mod arrivals;
mod collapse;
mod hosts;
mod interruptions;
mod jumps;
mod portals;
mod reinforcements;
mod stack;
mod support;
mod tunnels;
mod warps;
