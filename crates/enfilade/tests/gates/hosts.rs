//! Gates and warps move a ship that its host flies, and say when.

use crate::support::*;

const HOSTED: Systems = Systems { flight: false, collisions: false, damage: true };

/// A game's own flight model: 50 m/s along +X, from wherever it last had the ship.
struct Host {
    ship: ShipId,
    pose: Pose,
    has_it: bool,
    /// When each loan began and ended.
    changes: Vec<f64>,
}

impl Host {
    fn new(arena: &mut Arena, at: DVec3) -> Self {
        let ship = arena.put("red", fighter(), at, |spawn| Spawn { systems: HOSTED, tag: 77, ..spawn });
        Self { ship, pose: Pose::at(at), has_it: true, changes: Vec::new() }
    }

    /// It goes on sending moves whoever has the ship, as a careless host would.
    fn run(&mut self, arena: &mut Arena, seconds: f64) {
        let (rules, velocity) = (arena.world.rules(), DVec3::X * 50.0);
        let step = f64::from(rules.ticks_per_step) / f64::from(rules.tick_rate);
        for _ in 0..(seconds / step) as u32 {
            self.pose.position += velocity * step;
            arena.command(self.ship, Command::Move { pose: self.pose, velocity });
            let seen = arena.log.len();
            arena.step();
            for event in &arena.log[seen..] {
                match event.kind {
                    EventKind::TakenOver { tag: 77, .. } => assert!(std::mem::replace(&mut self.has_it, false)),
                    EventKind::HandedBack { tag: 77, pose, .. } => (self.pose, self.has_it) = (pose, true),
                    _ => continue,
                }
                self.changes.push(event.time);
            }
            assert_eq!(arena.ship(self.ship).taken_over, !self.has_it);
            if self.has_it {
                assert_at(arena.position(self.ship), self.pose.position, 1e-9);
            }
        }
    }
}

#[test]
fn a_jump_takes_a_hosts_ship_and_hands_it_back_beyond_the_far_gate() {
    for rules in every_clock() {
        let mut arena = Arena::new(rules);
        let [_, far] = [DVec3::ZERO, FAR].map(|at| arena.gate(at));
        let mut host = Host::new(&mut arena, ahead(300.0));
        host.run(&mut arena, 1.0);
        assert!(host.changes.is_empty());

        arena.order(host.ship, Order::JumpOut(far));
        host.run(&mut arena, 20.0);
        let [taken, back] = host.changes[..] else { panic!("it changed hands at {:?}", host.changes) };
        assert!(taken < 1.0 + arena.slack() && back > taken + RIDE + ARRIVAL, "from {taken} to {back}");
        assert!(host.pose.position.distance(FAR) < 1000.0, "it is at {}", host.pose.position);
    }
}

#[test]
fn a_hosts_ship_flies_out_of_a_warp_as_the_engines_own_would() {
    let mut arenas = [(); 2].map(|()| Arena::new(Rules::standard()));
    let marker = arenas.each_mut().map(|arena| arena.marker(FAR));
    let own = arenas[0].send(fighter(), DVec3::ZERO, warp_in(marker[0]));
    let mut host = Host::new(&mut arenas[1], DVec3::ZERO);
    arenas[1].order(host.ship, warp_in(marker[1]));

    let seconds = arenas[0].run_until(|arena| arena.count(|kind| matches!(kind, EventKind::JumpedIn { .. })) > 0);
    host.run(&mut arenas[1], seconds + 0.001);
    assert!(host.has_it && host.changes.len() == 2, "it changed hands at {:?}", host.changes);
    assert_at(host.pose.position, arenas[0].position(own), 1e-6);
    assert!(arenas[1].ship(host.ship).velocity.z < -70.0, "it leaves at about its top speed of 80 m/s");
}

#[test]
fn a_ship_is_handed_back_if_its_gate_goes_or_it_dies_on_the_way() {
    for victim_is_gate in [true, false] {
        let mut arena = Arena::new(Rules::standard());
        let [near, far] = [DVec3::ZERO, FAR].map(|at| arena.gate(at));
        let mut host = Host::new(&mut arena, ahead(300.0));
        arena.order(host.ship, Order::JumpOut(far));
        host.run(&mut arena, 0.5);
        assert!(!host.has_it);
        arena.command(if victim_is_gate { near } else { host.ship }, Command::Destroy);
        arena.step();
        assert_eq!(arena.count(|kind| matches!(kind, EventKind::HandedBack { .. })), 1);
    }
}

#[test]
fn a_carrier_has_a_hosts_ship_for_as_long_as_it_is_docked() {
    let mut arena = Arena::new(Rules::standard());
    let carrier = arena.put("red", dummy(20.0), DVec3::ZERO, |spawn| spawn.moving(DVec3::Y * 10.0));
    let mut host = Host::new(&mut arena, ahead(100.0));
    arena.command(host.ship, Command::Dock(Some(carrier)));
    host.run(&mut arena, 2.001);
    arena.command(host.ship, Command::Dock(None));
    host.run(&mut arena, 0.02);
    assert_eq!(host.changes.len(), 2);
    assert_at(host.pose.position, [0.0, 20.0, -100.0], 0.2);
}
