//! A game server with its own flight model, and no Bevy, gains guns, turrets, shields and gates.
//!
//! This file is the game as it was. `combat.rs` is all that it takes to add the engine.
//!
//! `cargo run --release -p enfilade-content --example headless`

mod combat;

use enfilade::glam::DVec3;

use crate::combat::Combat;

const DT: f64 = 1.0 / 60.0;

/// The game's own idea of a ship.
#[derive(Default)]
struct Craft {
    class: &'static str,
    faction: &'static str,
    position: DVec3,
    velocity: DVec3,
    nose: DVec3,
    firing: bool,
    /// Something other than its own engines is moving it.
    carried: bool,
    hits_taken: u32,
    lost: bool,
}

impl Craft {
    fn new(class: &'static str, faction: &'static str, position: [f64; 3]) -> Self {
        Self { class, faction, position: position.into(), nose: DVec3::NEG_Z, ..Self::default() }
    }

    fn fly(&mut self) {
        const DRAG: f64 = 0.5;
        if !self.carried {
            self.velocity -= self.velocity * DRAG * DT;
            self.position += self.velocity * DT;
        }
    }

    fn attack(&mut self, target: DVec3) {
        const THRUST: f64 = 20.0;
        self.nose = (target - self.position).normalize_or(self.nose);
        self.velocity += self.nose * THRUST * DT;
        self.firing = true;
    }
}

/// A raider strafes a warship for 15 s, and then flees through a gate.
fn serve() -> enfilade::Result<[Craft; 4]> {
    let mut crafts = [
        Craft::new("weevil", "raiders", [0.0, 60.0, 1100.0]),
        Craft::new("heron", "navy", [0.0, 0.0, 0.0]),
        Craft::new("proto_gate", "neutral", [0.0, 1500.0, 1000.0]),
        Craft::new("proto_gate", "neutral", [0.0, 0.0, -40_000.0]),
    ];
    let mut combat = Combat::new(&crafts)?;
    for tick in 0..45 * 60 {
        match tick {
            ..900 => crafts[0].attack(crafts[1].position),
            900 => combat.jump(0, 3)?,
            _ => crafts[0].firing = false,
        }
        crafts.iter_mut().for_each(Craft::fly);
        combat.tick(&mut crafts);
    }
    Ok(crafts)
}

fn main() -> enfilade::Result<()> {
    for Craft { class, position, hits_taken, lost, .. } in serve()? {
        println!("{class}: {} at {position:.0}, after {hits_taken} hits", if lost { "lost" } else { "alive" });
    }
    Ok(())
}

#[test]
fn the_raider_trades_fire_and_escapes_in_under_50_lines() {
    let [raider, warship, _, far_gate] = serve().unwrap();
    assert!(raider.hits_taken > 0 && warship.hits_taken > 0, "{} and {} hits", raider.hits_taken, warship.hits_taken);
    assert!(!raider.lost && !raider.carried && raider.position.distance(far_gate.position) < 1000.0);
    assert!(include_str!("combat.rs").lines().count() < 50);
}
