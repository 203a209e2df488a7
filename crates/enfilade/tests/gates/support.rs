//! Gates, travellers, and the moments of their orders.

pub use crate::arena::*;

/// Seconds, each of them ten over its rate.
pub const OPENING: f64 = 10.0 / 9.0;
pub const RIDE: f64 = 10.0 / 2.5;
pub const ARRIVAL: f64 = 10.0 / 2.0;
pub const SLOW_ARRIVAL: f64 = 10.0 / 0.13;
pub const FADE: f64 = 10.0 / 6.0;
pub const PROJECTING: f64 = 10.0 / 3.0;
pub const EXTENDING: f64 = 10.0 / 4.0;
pub const ENTERING: f64 = 10.0 / 2.7;
pub const EMERGING: f64 = 10.0 / 4.5;
pub const SETTLING: f64 = 10.0 / 5.0;

/// Where the far gate or marker stands.
pub const FAR: DVec3 = DVec3::new(0.0, 0.0, -20_000.0);

pub fn every_clock() -> [Rules; 4] {
    [at_rate(30), Rules::standard(), at_rate(120), Rules::original()]
}

pub fn fighter() -> ShipDef {
    ShipDef { max_speed: 80.0, ..dummy(5.0) }
}

/// A ship with components, which is one box.
pub fn hulk(size: [f64; 3]) -> ShipDef {
    let hull = PartDef { class: PartClass::Hull, armour: Some(THICK), ..block("hull", DVec3::ZERO, size) };
    ShipDef { max_speed: 20.0, ..built_of([hull]) }
}

pub fn slow(def: ShipDef) -> ShipDef {
    ShipDef { warp: WarpDef { slow_arrival: true, ..def.warp }, ..def }
}

/// Its hull, a ring that turns 36° a second and its force field, all well clear of its tunnel.
pub fn gate(kind: GateKind) -> ShipDef {
    let turn = Keyframe { time: 10.0, rotation: DVec3::Z * 360.0, ..Keyframe::default() };
    let track = TrackDef { length: 10.0, mode: TrackMode::Loop, keys: vec![turn], ..TrackDef::default() };
    let parts = [
        PartDef { class: PartClass::Hull, ..block("hull", [0.0, 400.0, 0.0], [20.0; 3]) },
        PartDef { tracks: [("startup".to_owned(), track)].into(), ..block("ring", [0.0, -400.0, 0.0], [20.0; 3]) },
        PartDef { class: PartClass::ForceField, ..block("field", [0.0, 450.0, 0.0], [20.0; 3]) },
    ];
    ShipDef { obstacle: true, gate: Some(GateDef { kind, radius: None }), ..built_of(parts) }
}

pub fn marker() -> ShipDef {
    ShipDef { marker: true, ..ShipDef::default() }
}

pub fn warp_out(target: ShipId) -> Order {
    Order::WarpOut { target, sequence: 0 }
}

pub fn warp_in(target: ShipId) -> Order {
    Order::WarpIn { target, sequence: 0 }
}

#[track_caller]
pub fn assert_at(actual: DVec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= tolerance, "it is at {actual}, and should be at {expected}");
}

impl Arena {
    pub fn gate(&mut self, at: impl Into<DVec3>) -> ShipId {
        self.still("neutral", gate(GateKind::Prototype), at)
    }

    pub fn marker(&mut self, at: impl Into<DVec3>) -> ShipId {
        self.still("neutral", marker(), at)
    }

    #[track_caller]
    pub fn order(&mut self, ship: ShipId, order: Order) {
        self.command(ship, Command::Order(order));
    }

    /// A red ship with an order on top of drifting.
    pub fn send(&mut self, def: ShipDef, at: impl Into<DVec3>, order: Order) -> ShipId {
        let ship = self.still("red", def, at);
        self.order(ship, order);
        ship
    }

    /// Two ticks; or under the original rules four steps, since each stage may take one more.
    pub fn slack(&self) -> f64 {
        let rules = self.world.rules();
        (if rules.instant_steps_take_a_tick { 16.0 } else { 2.0 }) / f64::from(rules.tick_rate)
    }

    pub fn position(&self, ship: ShipId) -> DVec3 {
        self.ship(ship).pose.position
    }

    pub fn drawn(&self, ship: ShipId) -> ShipFrame {
        self.frame().ship(ship).unwrap().clone()
    }

    pub fn stage(&self, ship: ShipId) -> Option<TransitStage> {
        Some(self.frame().ship(ship)?.transit?.stage)
    }

    pub fn tunnel(&self, owner: ShipId) -> Option<TunnelFrame> {
        self.frame().tunnels.into_iter().find(|tunnel| tunnel.owner == owner)
    }

    fn when(&self, is_wanted: impl Fn(&EventKind) -> bool) -> Option<f64> {
        self.log.iter().find(|event| is_wanted(&event.kind)).map(|event| event.time)
    }

    pub fn cued(&self, of: ShipId, wanted: Cue) -> Option<f64> {
        self.when(|event| matches!(*event, EventKind::Cue { ship, cue, .. } if ship == of && cue == wanted))
    }

    pub fn jumped_in(&self, of: ShipId) -> Option<f64> {
        self.when(|event| matches!(*event, EventKind::JumpedIn { ship, .. } if ship == of))
    }

    pub fn ended(&self, of: ShipId, wanted: Order) -> Option<f64> {
        self.when(|event| *event == EventKind::OrderEnded { ship: of, order: wanted })
    }

    /// Runs until a cue, and returns its time.
    #[track_caller]
    pub fn await_cue(&mut self, ship: ShipId, cue: Cue) -> f64 {
        self.run_until(|arena| arena.cued(ship, cue).is_some());
        self.cued(ship, cue).unwrap()
    }

    /// Runs until a ship has come in, and returns the time of that.
    #[track_caller]
    pub fn await_arrival(&mut self, ship: ShipId) -> f64 {
        self.run_until(|arena| arena.jumped_in(ship).is_some());
        self.jumped_in(ship).unwrap()
    }

    /// It is in the world, whole and targetable, and answers its throttle.
    #[track_caller]
    pub fn assert_free(&mut self, ship: ShipId) {
        let (status, drawn) = (self.ship(ship), self.drawn(ship));
        assert!(!status.hidden && status.targetable, "{status:?}");
        assert_eq!((drawn.hidden, drawn.portal, drawn.transit), (false, None, None));
        let pose = Pose::at(DVec3::new(1e6, 1e4 * ship.slot() as f64, 0.0));
        let controls = Controls { throttle: 1.0, ..Controls::default() };
        let away = Command::Teleport { pose, velocity: DVec3::ZERO };
        self.commands(ship, [Command::Order(Order::Manual), away, Command::Controls(controls)]);
        self.run(0.4);
        assert!(self.position(ship).z < -0.1, "it is frozen");
    }
}
