//! Projectiles: shells that fall under gravity, missiles that hug the ground, and shots that strike at once.

pub(crate) mod def;
