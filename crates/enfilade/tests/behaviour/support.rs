//! A world that keeps its events, and the ships and weapons that most tests start from.

pub use enfilade::glam::DVec3;
pub use enfilade::*;

pub const TICK_RATES: [u32; 5] = [20, 30, 60, 64, 240];
/// More armour than any test can wear through.
pub const THICK: f64 = 1e6;

/// Asserts that two figures are within a tolerance, which by default allows only for rounding.
macro_rules! assert_near {
    ($actual:expr, $expected:expr) => {
        assert_near!($actual, $expected, 1e-4)
    };
    ($actual:expr, $expected:expr, $tolerance:expr) => {{
        let (actual, expected) = ($actual as f64, $expected as f64);
        let what = stringify!($actual);
        assert!((actual - expected).abs() <= $tolerance as f64, "{what} is {actual}, and should be {expected}");
    }};
}
pub(crate) use assert_near;

pub fn at_rate(tick_rate: u32) -> Rules {
    Rules { tick_rate, ..Rules::standard() }
}

pub fn both_rules() -> [Rules; 2] {
    [Rules::standard(), Rules::original()]
}

/// The point at a distance, this many degrees to the left of -Z and this many above the level.
pub fn bearing(yaw: f64, pitch: f64, distance: f64) -> DVec3 {
    math::turn_from_degrees(DVec3::new(pitch, yaw, 0.0)) * ahead(distance)
}

pub fn ahead(distance: f64) -> DVec3 {
    DVec3::NEG_Z * distance
}

pub fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees()
}

/// A free gun: 8 damage, 400 m/s for 2 s, and 5 a second, which is a whole number of steps under both rule sets.
pub fn gun() -> WeaponDef {
    WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 5.0, damage: 8.0, ..WeaponDef::default() }
}

/// 200 damage once a second, in full to 75 km and fading to 300 km.
pub fn beam() -> WeaponDef {
    let (range, falloff_start) = (300_000.0, Some(75_000.0));
    WeaponDef { kind: WeaponKind::Beam, damage: 200.0, fire_rate: 1.0, range, falloff_start, ..WeaponDef::default() }
}

/// 100 damage at 100 m/s for 20 s, from a pod of 20, with no need of a lock.
pub fn missile() -> WeaponDef {
    WeaponDef { kind: WeaponKind::Missile, damage: 100.0, speed: 100.0, lifetime: 20.0, rack_size: 20, ..gun() }
}

/// A sphere with thick armour and nothing else.
pub fn dummy(radius: f64) -> ShipDef {
    ShipDef { radius: Some(radius), armour: THICK, ecm: false, ..ShipDef::default() }
}

pub fn shielded(shield: f64) -> ShipDef {
    ShipDef { shield, ..dummy(5.0) }
}

pub fn rock(radius: f64) -> ShipDef {
    ShipDef { obstacle: true, ..dummy(radius) }
}

/// A ship with fixed guns, each at an offset to the right.
pub fn armed(guns: &[(&str, f64)]) -> ShipDef {
    ShipDef { guns: guns.iter().map(|&(weapon, x)| MountDef::new(weapon, [x, 0.0, 0.0])).collect(), ..dummy(5.0) }
}

/// A ship with one fixed "gun" at its centre.
pub fn gunship() -> ShipDef {
    armed(&[("gun", 0.0)])
}

/// A ship with one rack of "missile" at its centre.
pub fn bomber() -> ShipDef {
    ShipDef { racks: vec![MountDef::new("missile", DVec3::ZERO)], ..dummy(5.0) }
}

/// A turret that fires "gun" from 2 m above its ship's centre.
pub fn turret() -> TurretDef {
    TurretDef::new("gun", [0.0, 2.0, 0.0])
}

/// A speck of a hull that carries one turret, and blocks almost nothing.
pub fn fort(turret: TurretDef) -> ShipDef {
    ShipDef { turrets: vec![turret], ..dummy(0.1) }
}

pub fn block(name: &str, at: impl Into<DVec3>, size: [f64; 3]) -> PartDef {
    PartDef { name: name.to_owned(), at: at.into(), shapes: vec![ShapeDef::cuboid(size)], ..PartDef::default() }
}

/// A 10 m cube with armour of its own.
pub fn component(class: PartClass, at: impl Into<DVec3>, armour: f64) -> PartDef {
    PartDef { class, armour: Some(armour), ..block(&format!("{class:?}"), at, [10.0; 3]) }
}

pub fn built_of(parts: impl Into<Vec<PartDef>>) -> ShipDef {
    ShipDef { radius: None, model: Some(ModelDef { parts: parts.into() }), ..dummy(1.0) }
}

/// A ship with components: a hull of 2,000 armour at its centre, which is part 0, and then these parts.
pub fn capital(parts: impl IntoIterator<Item = PartDef>) -> ShipDef {
    built_of([component(PartClass::Hull, DVec3::ZERO, 2000.0)].into_iter().chain(parts).collect::<Vec<_>>())
}

pub fn muzzle(weapon: &str, at: impl Into<DVec3>) -> AttachmentDef {
    AttachmentDef { weapon: Some(weapon.to_owned()), at: at.into(), ..AttachmentDef::default() }
}

#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub time: f64,
    pub by: Shooter,
    pub weapon: WeaponId,
    pub muzzle: Pose,
    pub velocity: DVec3,
    pub heard: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub time: f64,
    pub contact: Contact,
    pub layer: Layer,
    pub damage: f64,
}

pub struct Arena {
    pub world: World,
    /// Every event so far.
    pub log: Vec<Event>,
}

impl Arena {
    pub fn new(rules: Rules) -> Self {
        Self { world: World::new(Catalog::new(), rules, 7).unwrap(), log: Vec::new() }
    }

    /// An arena that knows one weapon, as "missile" if it is one and otherwise as "gun".
    pub fn with(rules: Rules, weapon: WeaponDef) -> Self {
        let mut arena = Self::new(rules);
        arena.weapon(if weapon.kind == WeaponKind::Missile { "missile" } else { "gun" }, weapon);
        arena
    }

    pub fn weapon(&mut self, key: &str, def: WeaponDef) -> WeaponId {
        self.world.add_weapon(key, def).unwrap()
    }

    /// A drifting ship of a new type, which `adjust` may change before it is spawned.
    pub fn put(&mut self, team: &str, def: ShipDef, at: impl Into<DVec3>, adjust: impl Fn(Spawn) -> Spawn) -> ShipId {
        let key = format!("type {}", self.world.catalog().ships().len());
        let (kind, team) = (self.world.add_ship(&key, def).unwrap(), self.world.team(team).unwrap());
        self.world.spawn(adjust(Spawn::new(kind, team, at).ordered(Order::Drift))).unwrap()
    }

    pub fn still(&mut self, team: &str, def: ShipDef, at: impl Into<DVec3>) -> ShipId {
        self.put(team, def, at, |spawn| spawn)
    }

    /// A red ship at the origin.
    pub fn shooter(&mut self, def: ShipDef) -> ShipId {
        self.still("red", def, DVec3::ZERO)
    }

    /// A red ship at the origin, in a player's hands.
    pub fn player(&mut self, def: ShipDef) -> ShipId {
        self.put("red", def, DVec3::ZERO, |spawn| Spawn { player: true, ..spawn.ordered(Order::Manual) })
    }

    pub fn enemy(&mut self, def: ShipDef, at: impl Into<DVec3>) -> ShipId {
        self.still("blue", def, at)
    }

    pub fn moving_enemy(&mut self, def: ShipDef, at: impl Into<DVec3>, velocity: DVec3) -> ShipId {
        self.put("blue", def, at, |spawn| spawn.moving(velocity).facing(velocity))
    }

    #[track_caller]
    pub fn command(&mut self, ship: ShipId, command: Command) {
        self.world.command(ship, command).unwrap();
    }

    #[track_caller]
    pub fn commands(&mut self, ship: ShipId, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.command(ship, command));
    }

    pub fn teleport(&mut self, ship: ShipId, to: impl Into<DVec3>) {
        self.command(ship, Command::Teleport { pose: Pose::at(to.into()), velocity: DVec3::ZERO });
    }

    pub fn aim_at(&mut self, ship: ShipId, target: ShipId) {
        self.command(ship, Command::Target(Some(target.into())));
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * f64::from(self.world.rules().tick_rate)).round() as u32 {
            self.log.extend_from_slice(self.world.tick());
        }
    }

    /// Runs the ticks of one step, and returns its seconds.
    pub fn step(&mut self) -> f64 {
        let seconds = f64::from(self.world.rules().ticks_per_step) / f64::from(self.world.rules().tick_rate);
        self.run(seconds);
        seconds
    }

    /// Runs until something is so, and returns how long that took.
    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> f64 {
        let start = self.world.time();
        while !done(self) {
            assert!(self.world.time() < start + 120.0, "it never happened");
            self.step();
        }
        self.world.time() - start
    }

    /// Holds a ship's trigger, and runs for that long.
    pub fn fire(&mut self, ship: ShipId, seconds: f64) {
        self.command(ship, Command::Fire(seconds));
        self.run(seconds);
    }

    /// Fires one shot of "gun" from nobody, at 400 m/s.
    pub fn loose(&mut self, from: impl Into<DVec3>, toward: impl Into<DVec3>) {
        let (position, weapon) = (from.into(), WeaponId::of("gun"));
        let velocity = (toward.into() - position).normalize() * 400.0;
        self.world.spawn_shot(LooseShot { weapon, owner: None, position, velocity, lifetime: None }).unwrap();
    }

    /// Shoots at a point from 40 m ahead of it, and waits for the shot to get there.
    pub fn shoot_from_ahead(&mut self, point: impl Into<DVec3>) {
        let point = point.into();
        self.loose(point + ahead(40.0), point);
        self.run(0.2);
    }

    #[track_caller]
    pub fn ship(&self, ship: ShipId) -> ShipStatus {
        self.world.ship(ship).unwrap()
    }

    pub fn is_alive(&self, ship: ShipId) -> bool {
        self.world.ship(ship).is_ok_and(|ship| ship.alive)
    }

    pub fn kind(&self, ship: ShipId) -> &ShipType {
        &self.world.catalog()[self.ship(ship).kind]
    }

    /// The first turret of a ship.
    pub fn turret(&self, ship: ShipId) -> TurretStatus {
        self.world.turrets(ship).unwrap().next().unwrap()
    }

    /// Why a ship's first mount is not firing.
    pub fn hold(&self, ship: ShipId) -> Option<Hold> {
        self.world.mounts(ship).unwrap().next().unwrap().hold
    }

    pub fn part(&self, ship: ShipId, part: usize) -> PartStatus {
        self.world.parts(ship).unwrap().nth(part).unwrap()
    }

    pub fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        self.world.write_frame(&mut frame, 1.0);
        frame
    }

    pub fn count(&self, is_wanted: impl Fn(&EventKind) -> bool) -> usize {
        self.log.iter().filter(|event| is_wanted(&event.kind)).count()
    }

    pub fn firings(&self) -> Vec<Firing> {
        let firing = |&Event { time, kind, .. }: &Event| match kind {
            EventKind::Fired { by, weapon, muzzle, velocity, heard, .. } => {
                Some(Firing { time, by, weapon, muzzle, velocity, heard })
            }
            _ => None,
        };
        self.log.iter().filter_map(firing).collect()
    }

    pub fn fired(&self) -> usize {
        self.firings().len()
    }

    /// The mount of each firing, in order.
    pub fn mounts_fired(&self) -> Vec<u16> {
        self.firings().iter().filter_map(|firing| firing.by.mount).collect()
    }

    pub fn hits(&self, ship: ShipId) -> Vec<Strike> {
        let strike = |&Event { time, kind, .. }: &Event| match kind {
            EventKind::Hit { contact, layer, damage } if contact.ship == ship => {
                Some(Strike { time, contact, layer, damage })
            }
            _ => None,
        };
        self.log.iter().filter_map(strike).collect()
    }

    /// All the damage that a ship has taken, on every layer.
    pub fn damage(&self, ship: ShipId) -> f64 {
        self.hits(ship).iter().map(|hit| hit.damage).sum()
    }

    /// Why each harmless contact was so.
    pub fn glances(&self) -> Vec<Harmless> {
        let why = |event: &Event| if let EventKind::Glanced { why, .. } = event.kind { Some(why) } else { None };
        self.log.iter().filter_map(why).collect()
    }

    /// When, where and how each missile ended.
    pub fn missile_ends(&self) -> Vec<(f64, DVec3, MissileEnd)> {
        let end = |event: &Event| match event.kind {
            EventKind::MissileEnded { at, end, .. } => Some((event.time, at, end)),
            _ => None,
        };
        self.log.iter().filter_map(end).collect()
    }
}
