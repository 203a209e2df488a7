//! A fleet that warps all at once, and a sky full of tunnels. Every ship and tunnel is in view.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Command, Order, ShipId, ShipTypeId, Spawn};
use bevy_enfilade::enfilade_content::Content;
use bevy_enfilade::prelude::*;

use super::{Offscreen, measure, shots};

const FLEET: usize = 1000;
const TUNNELS: usize = 100;

fn spawn(battle: &mut Battle, key: &str, at: DVec3, order: Order) -> Result<ShipId> {
    let team = battle.team("blue")?;
    let ship = battle.spawn(Spawn::new(ShipTypeId::of(key), team, at))?;
    battle.command(ship, Command::ReplaceOrders(order))?;
    Ok(ship)
}

/// Plays on to a moment, in frames short enough that no particle is missed, and measures it.
fn measure_at(offscreen: &mut Offscreen, seconds: f64, name: &str, tunnels: usize) {
    while offscreen.app.world().resource::<Battle>().time() < seconds {
        offscreen.advance(15);
    }
    measure(offscreen, name);
    let (frame, scene) =
        (offscreen.app.world().resource::<BattleFrame>(), offscreen.app.world().resource::<BattleScene>());
    assert_eq!(frame.tunnels.len(), tunnels);
    println!("    {} tunnel vertices and {} particles", scene.tunnels.vertices.len(), scene.particles.len());
}

/// Fighters from 0.6 to 2.6 km ahead: adrift, and then at each stage of leaving.
pub fn warps(offscreen: &mut Offscreen) -> Result {
    for warping in [false, true] {
        let mut battle = Battle::empty(Content::stock(), 1);
        let target = spawn(&mut battle, "nav_point", DVec3::NEG_Z * 1e7, Order::Drift)?;
        for ((at, _), sequence) in shots(FLEET).zip(0..) {
            spawn(&mut battle, "petrel", at, if warping { Order::WarpOut { target, sequence } } else { Order::Drift })?;
        }
        offscreen.app.insert_resource(battle);
        let stages = [(2.5, "projecting"), (5.0, "extending"), (7.0, "at their portals")];
        for (seconds, stage) in if warping { &stages[..] } else { &[(0.5, "adrift")] } {
            measure_at(offscreen, *seconds, &format!("{FLEET} ships {stage}"), if warping { FLEET } else { 0 });
        }
    }
    offscreen.app.world_mut().remove_resource::<Battle>();
    Ok(())
}

/// Tunnels of 241 m at nav points: from 0.6 to 2.6 km ahead, where they fill the view, and then ten times as far.
pub fn tunnels(offscreen: &mut Offscreen) -> Result {
    for (scale, name) in [(1.0, "near"), (10.0, "far")] {
        let mut battle = Battle::empty(Content::stock(), 1);
        for (at, _) in shots(TUNNELS) {
            spawn(&mut battle, "nav_point", at * scale, Order::GateOpen)?;
        }
        offscreen.app.insert_resource(battle);
        measure_at(offscreen, 1.5, &format!("{TUNNELS} tunnels, {name}"), TUNNELS);
    }
    offscreen.app.world_mut().remove_resource::<Battle>();
    Ok(())
}
