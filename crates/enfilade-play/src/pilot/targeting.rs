//! Choosing a target, and a component of it.

use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Command, PartClass, Relation, ShipStatus, Target};

use super::next_after;
use crate::input::{Action, Actions};
use crate::notices::Notices;
use crate::sortie::Seat;
use crate::tape::Helm;

/// Metres within which the component under the nose can be picked.
const PICKING_RANGE: f64 = 20_000.0;

pub fn choose(actions: Res<Actions>, seat: Res<Seat>, mut battle: Helm, mut notices: ResMut<Notices>) -> Result {
    let Some(own) = seat.ship.and_then(|id| battle.ship(id).ok()) else { return Ok(()) };
    let held = own.target.and_then(|target| still_valid(&battle, target));
    let whole = held.map(|target| Target::from(target.ship));
    let (choice, complaint) = if actions.pressed(Action::TargetAhead) {
        (ahead(&battle, &own), "No hostile ship")
    } else if actions.pressed(Action::NextHostile) {
        (next_after(&by_distance(&battle, &own, Relation::Hostile), whole), "No hostile ship")
    } else if actions.pressed(Action::NextFriend) {
        (next_after(&by_distance(&battle, &own, Relation::Ally), whole), "No friendly ship")
    } else if actions.pressed(Action::NextComponent) {
        (next_after(&whole.map_or(Vec::new(), |ship| components(&battle, ship)), held), "The target has no components")
    } else if held.is_some() && held == own.target {
        return Ok(());
    } else {
        (held.or_else(|| ahead(&battle, &own)), "")
    };
    match choice {
        Some(_) => battle.command(own.id, Command::Target(choice))?,
        None if complaint.is_empty() => {}
        None => notices.say(complaint),
    }
    Ok(())
}

/// The target, or its whole ship if only the component is gone.
fn still_valid(world: &enfilade::World, target: Target) -> Option<Target> {
    world.ship(target.ship).ok().filter(|ship| ship.targetable)?;
    let stands = |part: &u16| {
        world.parts(target.ship).into_iter().flatten().nth(usize::from(*part)).is_some_and(|part| part.shown)
    };
    Some(Target { part: target.part.filter(stands), ..target })
}

fn ranked(
    world: &enfilade::World,
    own: &ShipStatus,
    relation: Relation,
    cost: impl Fn(&ShipStatus) -> f64,
) -> Vec<Target> {
    let open =
        |ship: &ShipStatus| ship.targetable && ship.id != own.id && world.relation(own.team, ship.team) == relation;
    let mut ships: Vec<_> = world.ships().filter(open).map(|ship| (cost(&ship), ship.id)).collect();
    ships.sort_by(|a, b| a.0.total_cmp(&b.0));
    ships.into_iter().map(|(_, ship)| ship.into()).collect()
}

fn by_distance(world: &enfilade::World, own: &ShipStatus, relation: Relation) -> Vec<Target> {
    ranked(world, own, relation, |ship| ship.pose.position.distance(own.pose.position))
}

/// The hostile component under the nose, or else the hostile ship least far off it, with the nearer favoured.
fn ahead(world: &enfilade::World, own: &ShipStatus) -> Option<Target> {
    let (from, nose) = (own.pose.position, own.pose.forward());
    let struck = world.cast_ray(from, nose, PICKING_RANGE, Some(own.id)).and_then(|hit| {
        let ship = world.ship(hit.ship).ok().filter(|ship| world.relation(own.team, ship.team) == Relation::Hostile)?;
        let parts = &world.catalog().ship(ship.kind)?.parts;
        let holder = parts[usize::from(hit.part?)].assembly;
        let part = &parts[usize::from(holder)];
        Some(Target {
            ship: ship.id,
            part: (part.targetable && part.armour > 0.0 && part.class != PartClass::Hull).then_some(holder),
        })
    });
    let cost = |ship: &ShipStatus| {
        let way = ship.pose.position - from;
        (way.angle_between(nose) + 0.1) * way.length().sqrt()
    };
    struck
        .and_then(|target| still_valid(world, target))
        .or_else(|| ranked(world, own, Relation::Hostile, cost).first().copied())
}

/// A ship's standing components, those most worth shooting first, and then the whole ship again.
fn components(world: &enfilade::World, whole: Target) -> Vec<Target> {
    let kind = world.ship(whole.ship).ok().and_then(|ship| world.catalog().ship(ship.kind));
    let Some(kind) = kind.filter(|kind| kind.has_components()) else { return Vec::new() };
    let mut parts = kind.components.clone();
    parts.retain(|&part| kind.parts[usize::from(part)].targetable);
    parts.sort_by_key(|&part| match kind.parts[usize::from(part)].class {
        PartClass::ShieldGenerator => 0,
        PartClass::Engine => 1,
        PartClass::Turret => 3,
        PartClass::Hull => 4,
        _ => 2,
    });
    let targets = parts.into_iter().map(|part| Target { part: Some(part), ..whole });
    targets.filter(|&target| still_valid(world, target) == Some(target)).chain([whole]).collect()
}

#[cfg(test)]
mod tests {
    use bevy_enfilade::enfilade_content::Scenario;

    use super::*;

    const FORT: &str = r#"
        format = 1
        ships.dart = { radius = 5 }
        ships.fort.model.parts = [
            { name = "keel", class = "hull", armour = 90, shapes = [{ box = [40, 40, 40] }] },
            { name = "drive", class = "engine", armour = 9, at = [0, 0, 30], shapes = [{ box = [9, 9, 9] }] },
            { name = "dome", class = "shield_generator", armour = 9, at = [0, 30, 0], shapes = [{ box = [9, 9, 9] }] },
        ]
        spawn = [
            { name = "own", ship = "dart", team = "blue", at = [0, 0, 0], order = "drift" },
            { name = "near", ship = "dart", team = "red", at = [0, 0, 100], order = "drift" },
            { name = "fort", ship = "fort", team = "red", at = [0, 0, -500], order = "drift" },
        ]"#;

    #[test]
    fn the_nose_picks_the_component_under_it_and_the_cycle_skips_what_is_lost() {
        let (mut world, roster) = Scenario::parse(FORT, "fort.toml", &default()).unwrap().start().into_parts();
        world.tick();
        let [own, near, fort] = ["own", "near", "fort"].map(|name| roster.ship(name).unwrap());
        let [keel, drive, dome] = [0, 1, 2].map(|part| Target { ship: fort, part: Some(part) });
        let own = world.ship(own).unwrap();
        assert_eq!(ahead(&world, &own), Some(drive));
        assert_eq!(by_distance(&world, &own, Relation::Hostile), [near.into(), fort.into()]);
        assert_eq!(components(&world, fort.into()), [dome, drive, keel, fort.into()]);

        world.command(fort, Command::ComponentArmour { part: 1, armour: 0.0 }).unwrap();
        world.tick();
        assert_eq!(still_valid(&world, drive), Some(fort.into()));
        assert_eq!(components(&world, fort.into()), [dome, keel, fort.into()]);
    }
}
