//! A frame and events made by hand, seen from the origin down -Z with the stock looks.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade::{
    Catalog, Contact, Event, EventId, EventKind, Frame, Layer, Quadrant, Rules, ShipDef, ShipFrame, ShipId, Shooter,
    ShotFrame, ShotId, Side, Spawn, TunnelFrame, TunnelKind, TunnelStage, WeaponDef, WeaponId, WeaponKind, World,
};
use enfilade_looks::{Camera, LookDef, Looks, Options, Quad, Scene, Sprite, Styles, TunnelVertex};
use glam::{DVec3, Vec3};

pub const GUNS: [&str; 14] = [
    "laser_cannon",
    "pulse_cannon",
    "messon_blaster",
    "proton_cannon",
    "gattling_lasers",
    "tachyon_cannon",
    "neutron_particle_gun",
    "collapser_guns",
    "gattling_plasma_cannon",
    "vulcan_battery",
    "turret_flak",
    "turret_lasers",
    "allied_huge_gun",
    "coalition_huge_gun",
];

/// A fighter of radius 5, with one muzzle 2 m to the right on a part of its own.
pub const FIGHTER: &str = r#"
    radius = 5
    shield = 100
    armour = 100
    max_speed = 100
    guns = [{ weapon = "laser_cannon", at = [2, 0, -1], on = "body" }]
    [[model.parts]]
    name = "body"
    shapes = [{ box = [4, 1, 6] }]
    attachments = [{ kind = "engine", at = [0, 0, 3], size = 0.5 }]
"#;

/// A hull 130 m from corner to corner, a generator and a force field.
pub const CAPITAL: &str = r#"
    armour = 1000
    [[model.parts]]
    name = "hull"
    class = "hull"
    armour = 1000
    shapes = [{ box = [120, 40, 30] }]
    [[model.parts]]
    name = "generator"
    class = "shield_generator"
    armour = 100
    at = [0, 30, 0]
    shapes = [{ box = [6, 8, 24] }]
    [[model.parts]]
    name = "field"
    class = "force_field"
    at = [0, -40, 0]
    shapes = [{ box = [30, 20, 1] }]
"#;

pub fn stock_styles() -> Styles {
    #[derive(serde::Deserialize)]
    struct Pack {
        looks: BTreeMap<String, LookDef>,
    }
    let pack: Pack = toml::from_str(include_str!("../../../enfilade-content/stock/looks.toml")).unwrap();
    let mut styles = Styles::default();
    pack.looks.into_iter().for_each(|(key, look)| styles.add_look(&key, look).unwrap());
    styles
}

/// Every gun's shots last 2 s.
pub fn catalog() -> Catalog {
    let gun = WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 5.0, damage: 8.0, ..WeaponDef::default() };
    let reaching = |kind, range| WeaponDef { kind, range, fire_rate: 1.0, damage: 8.0, ..WeaponDef::default() };
    let missile = WeaponDef { kind: WeaponKind::Missile, ..gun.clone() };
    let others = [
        ("unstyled", gun.clone()),
        ("nova_cannon", WeaponDef { fire_rate: 0.0, ..reaching(WeaponKind::Nova, 400.0) }),
        ("standard_laser", reaching(WeaponKind::Beam, 300e3)),
        ("cutting_beam", WeaponDef { sustain: 0.9, ..reaching(WeaponKind::Beam, 1000.0) }),
        ("jack_hammer", missile.clone()),
        ("bandit", missile),
    ];
    let mut catalog = Catalog::new();
    for (key, def) in GUNS.map(|key| (key, gun.clone())).into_iter().chain(others) {
        catalog.add_weapon(key, def).unwrap();
    }
    catalog
}

pub struct Rig {
    pub world: World,
    pub looks: Looks,
    pub frame: Frame,
    pub camera: Camera,
    pub scene: Scene,
    events: u64,
}

impl Rig {
    pub fn new() -> Self {
        let world = World::new(catalog(), Rules::default(), 1).unwrap();
        let looks = Looks::new(world.catalog().clone(), Arc::new(stock_styles()), Options::default());
        Self { world, looks, frame: Frame::default(), camera: Camera::default(), scene: Scene::default(), events: 0 }
    }

    pub fn original() -> Self {
        let mut rig = Self::new();
        rig.looks.options.original = true;
        rig
    }

    /// Adds a ship this many metres ahead, and makes the frame afresh.
    pub fn ship(&mut self, def: &str, ahead: f64) -> ShipId {
        let key = format!("type_{}", self.frame.ships.len());
        let kind = self.world.add_ship(&key, toml::from_str::<ShipDef>(def).unwrap()).unwrap();
        let team = self.world.team("blue").unwrap();
        let id = self.world.spawn(Spawn::new(kind, team, DVec3::NEG_Z * ahead)).unwrap();
        self.world.write_frame(&mut self.frame, 1.0);
        self.looks.set_content(self.world.catalog(), &Arc::new(stock_styles()));
        id
    }

    pub fn first_ship(&mut self) -> &mut ShipFrame {
        &mut self.frame.ships[0]
    }

    /// Adds a friendly shot this many metres ahead, flying to the right.
    pub fn shot(&mut self, weapon: &str, ahead: f64) -> &mut ShotFrame {
        self.frame.shots.push(ShotFrame {
            id: ShotId(self.frame.shots.len() as u32),
            weapon: WeaponId::of(weapon),
            side: Side::Friendly,
            player: false,
            position: DVec3::NEG_Z * ahead,
            velocity: Vec3::X * 400.0,
            age: 0.0,
        });
        self.frame.shots.last_mut().unwrap()
    }

    pub fn shooter(&self, ship: ShipId) -> Shooter {
        Shooter { ship, team: self.frame.ship(ship).unwrap().team, player: false, mount: Some(0), tag: 0 }
    }

    /// Something happens at the frame's time, in a tick of its own.
    pub fn happen(&mut self, kind: EventKind) {
        self.events += 1;
        self.looks.observe(&[Event { id: EventId { tick: self.events, index: 0 }, time: self.frame.time, kind }]);
    }

    pub fn fire(&mut self, ship: ShipId, weapon: &str) {
        let (by, muzzle) = (self.shooter(ship), self.frame.ship(ship).unwrap().pose);
        let (weapon, velocity) = (WeaponId::of(weapon), DVec3::NEG_Z * 400.0);
        self.happen(EventKind::Fired { by, weapon, shot: ShotId(0), muzzle, velocity, heard: true });
    }

    /// A contact on a face that looks at the camera.
    pub fn contact(&self, ship: ShipId, weapon: &str, local: [f64; 3], part: Option<u16>) -> Contact {
        Contact {
            ship,
            tag: 0,
            by: None,
            weapon: Some(WeaponId::of(weapon)),
            shot: Some(ShotId(0)),
            at: self.frame.ship(ship).unwrap().pose.to_outer(local.into()),
            local: local.into(),
            normal: DVec3::Z,
            quadrant: Quadrant::Aft,
            part,
        }
    }

    /// A laser's hit on a fighter's tail.
    pub fn hit(&mut self, ship: ShipId, layer: Layer, damage: f64) {
        let (local, part) = if layer == Layer::Shield { ([0.0, 0.0, 5.0], None) } else { ([0.0, 0.0, 3.0], Some(0)) };
        self.happen(EventKind::Hit { contact: self.contact(ship, "laser_cannon", local, part), layer, damage });
    }

    pub fn draw(&mut self, time: f64) -> &Scene {
        self.frame.time = time;
        self.looks.draw(&self.frame, &self.camera, &mut self.scene);
        &self.scene
    }

    /// The particles last drawn with any of a run of sprites.
    pub fn particles(&self, first: Sprite, run: usize) -> Vec<Quad> {
        self.scene.particles.iter().filter(|quad| (first..first.frame(run)).contains(&quad.sprite)).copied().collect()
    }
}

/// A quad's full width and length.
pub fn size(quad: &Quad) -> [f32; 2] {
    [2.0 * quad.half_width, 2.0 * quad.along.length()]
}

#[track_caller]
pub fn assert_near<const N: usize>(found: impl Into<[f32; N]>, wanted: [f32; N]) {
    let found = found.into();
    let near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= 0.005 * wanted.abs().max(1.0));
    assert!(near, "found {found:?}, wanted {wanted:?}");
}

impl Rig {
    /// Gives a ship a tunnel whose mouth is where it is, and which runs away from the camera.
    pub fn tunnel(&mut self, owner: ShipId, kind: TunnelKind, radius: f64) -> &mut TunnelFrame {
        let (pose, stage) = (self.frame.ship(owner).unwrap().pose, TunnelStage::Open);
        self.frame.tunnels =
            vec![TunnelFrame { owner, kind, pose, radius, extra_depth: 0.0, age: 0.0, stage, progress: 0.0 }];
        &mut self.frame.tunnels[0]
    }

    /// Draws the first tunnel at a stage.
    pub fn stage(&mut self, stage: TunnelStage, progress: f64) -> &Scene {
        (self.frame.tunnels[0].stage, self.frame.tunnels[0].progress) = (stage, progress);
        self.draw(self.frame.time)
    }

    /// A ring of a tunnel that has this many segments, without the vertex that closes it.
    pub fn ring(&self, ring: usize, segments: usize) -> &[TunnelVertex] {
        &self.scene.tunnels.vertices[ring * (segments + 1)..][..segments]
    }
}
