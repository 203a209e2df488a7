//! The units, projectiles and ground that these tests start from.

pub use crate::arena::*;

pub const FRAME: f64 = 1.0 / 15.0;
/// Degrees in a step of `rot`.
pub const STEP: f64 = 360.0 / 256.0;
/// Metres a second in a lepton a frame.
pub const LEPTONS: f64 = 1.5;
/// 6 leptons a frame squared.
pub const GRAVITY: f64 = 135.0;

/// 10 damage every 10 s, out to 6.75 cells.
pub fn throwing(projectile: ProjectileDef) -> WeaponDef {
    let (kind, projectile) = (WeaponKind::Projectile, ProjectileDef { gravity: GRAVITY, ..projectile });
    WeaponDef { kind, range: 172.8, fire_rate: 0.1, damage: 10.0, projectile, ..WeaponDef::default() }
}

pub fn instant() -> WeaponDef {
    throwing(ProjectileDef { instant: true, ..ProjectileDef::default() })
}

pub fn arcing() -> ProjectileDef {
    ProjectileDef { arcing: true, ..ProjectileDef::default() }
}

pub fn seeking(rot: i32) -> ProjectileDef {
    ProjectileDef { rot, ..ProjectileDef::default() }
}

/// It cruises at 76 leptons a frame.
pub fn seeker(projectile: ProjectileDef) -> WeaponDef {
    WeaponDef { speed: 76.0 * LEPTONS, range: 500.0, ..throwing(projectile) }
}

/// Unarmed, with a radius of 4 m. A vehicle's or a building's centre is 2 m up.
pub fn unit(kind: UnitKind, rot: i32) -> ShipDef {
    ShipDef { unit: Some(kind), rot: Some(rot), hull: HullKind::Pool, ..dummy(4.0) }
}

pub fn post() -> ShipDef {
    unit(UnitKind::Building, 0)
}

/// With "gun" fixed at its centre.
pub fn fixed(def: ShipDef) -> ShipDef {
    ShipDef { guns: vec![MountDef::new("gun", DVec3::ZERO)], ..def }
}

/// With "gun" on a turret at its centre.
pub fn turreted(def: ShipDef) -> ShipDef {
    ShipDef { turrets: vec![TurretDef::new("gun", DVec3::ZERO)], ..def }
}

/// A vehicle with a `rot` of 5 that makes 15 m/s.
pub fn vehicle() -> ShipDef {
    ShipDef { max_speed: 15.0, ..unit(UnitKind::Vehicle, 5) }
}

/// Flat but for a ridge across -Z, which is `height` high 200 m out and falls to nothing 50 m either side.
pub fn ridge(height: f64) -> TerrainDef {
    let samples = (0..21).flat_map(|row| [if row == 6 { u16::MAX } else { 0 }; 2]).collect();
    TerrainDef { size: [1000.0; 2], height, map: Some(HeightMap { columns: 2, samples }), ..TerrainDef::default() }
}

impl Arena {
    pub fn over(terrain: TerrainDef, weapon: WeaponDef) -> Self {
        let mut catalog = Catalog::new();
        catalog.set_terrain(terrain).unwrap();
        catalog.add_weapon("gun", weapon).unwrap();
        Self { world: World::new(catalog, Rules::standard(), 7).unwrap(), log: Vec::new() }
    }

    pub fn of(weapon: WeaponDef) -> Self {
        let mut arena = Self::new(Rules::standard());
        arena.weapon("gun", weapon);
        arena
    }

    /// A red ship that fights.
    pub fn fighter(&mut self, def: ShipDef, at: impl Into<DVec3>) -> ShipId {
        self.put("red", def, at, |spawn| spawn.ordered(Order::Fight(None)))
    }

    /// Fires a ship's fixed gun at a target once, however it faces, as the next tick begins.
    pub fn shoot(&mut self, ship: ShipId, target: ShipId) {
        self.aim_at(ship, target);
        self.command(ship, Command::Fire(0.001));
    }

    /// The first projectile as each of the next frames ends, for as long as it flies.
    pub fn flight(&mut self, frames: usize) -> Vec<MissileFrame> {
        let next = |_| {
            self.run(FRAME);
            self.frame().missiles.first().copied()
        };
        (0..frames).map_while(next).collect()
    }

    pub fn place(&self, ship: ShipId) -> DVec3 {
        self.ship(ship).pose.position
    }
}

/// Degrees counter-clockwise from -Z, seen from above.
pub fn yaw_of(way: DVec3) -> f64 {
    libm::atan2(-way.x, -way.z).to_degrees()
}

pub fn pitch_of(way: DVec3) -> f64 {
    90.0 - degrees_between(way, DVec3::Y)
}
