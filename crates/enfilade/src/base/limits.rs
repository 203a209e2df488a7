//! The bounds on what the engine accepts. Each is far above real use, and input past one is refused.

/// Ships in a world.
pub const SHIPS: usize = 200_000;
/// Shots in flight. At the limit a gun holds fire and pays nothing.
pub const SHOTS: usize = 4_000_000;
/// Missiles in flight.
pub const MISSILES: usize = 200_000;
/// Waves spreading at once. Any more are lost.
pub const WAVES: usize = 10_000;
/// Teams in a world.
pub const TEAMS: usize = 4096;
/// Parts in a ship, with those of its mounted models.
pub const PARTS: usize = 4096;
/// Weapon mounts on a ship.
pub const MOUNTS: usize = 1024;
/// Triangles in a ship.
pub const TRIANGLES: usize = 2_000_000;
/// Orders on a ship's stack.
pub const ORDERS: usize = 20;
/// Ticks a second.
pub const TICK_RATES: std::ops::RangeInclusive<u32> = 20..=240;
/// Metres from the origin, along any axis.
pub const POSITION: f64 = 1e12;
/// Metres: the size of a ship or a blast.
pub const SIZE: f64 = 1e6;
/// Metres: the range of a beam or a lock.
pub const RANGE: f64 = 1e10;
/// Metres a second.
pub const SPEED: f64 = 1e5;
/// Seconds: any duration.
pub const DURATION: f64 = 1e7;
/// Firings a second.
pub const FIRE_RATE: f64 = 1e4;
/// Shots a firing.
pub const PELLETS: u32 = 1000;
/// Firings in a burst.
pub const BURST: u32 = 1000;
/// Submunitions that one firing can come to, with every pellet and every generation counted.
pub const SUBMUNITIONS: u32 = 1000;
/// Metres a second squared.
pub const GRAVITY: f64 = 1e4;
/// Samples along each side of a height map.
pub const TERRAIN_SIDE: usize = 4097;
/// Waypoints that a ship is given at once.
pub const WAYPOINTS: usize = 1024;
/// Any other figure: damage, armour, energy, mass.
pub const AMOUNT: f64 = 1e24;
