//! The user's hands on a ship: taking it over, and flying it.

mod rumble;
mod switches;
mod targeting;

use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Command, Controls, Order, ShipId, ShipStatus, Side};
use bevy_enfilade::prelude::*;
pub use switches::{chosen_guns, missiles};

use crate::args::Rig;
use crate::camera::View;
use crate::input::{Action, Actions, Hands};
use crate::notices::Notices;
use crate::sortie::{Score, Seat, Sortie};
use crate::stage::Stage;
use crate::tape::Helm;

/// Seconds for the throttle to go from shut to full.
const THROTTLE_TIME: f32 = 1.2;
/// The throttle of a ship that is taken over at rest.
const CRUISE: f32 = 0.7;
/// Counts of the mouse that push the stick right over.
const MOUSE_THROW: f32 = 170.0;
/// Seconds in which the mouse's stick springs most of the way back.
const MOUSE_SPRING: f32 = 0.22;
/// The share of a turn that also rolls the ship into it.
const BANK: f32 = 0.25;

/// Lets the user take a ship and fly it.
pub fn plugin(app: &mut App) {
    let at_the_controls = (fly, switches::throw, targeting::choose).chain().run_if(|seat: Res<Seat>| seat.flying);
    app.insert_resource(Hands { mouse_steers: true, stick: Vec2::ZERO, throttle: 0.0, set_at: 0 })
        .add_systems(
            Update,
            (watch_next, (change_seat, at_the_controls).chain().run_if(resource_exists::<Battle>))
                .chain()
                .in_set(Stage::Act),
        )
        .add_systems(Update, rumble::play);
}

/// The ship after `current`, going round.
fn next_after<T: Copy + PartialEq>(list: &[T], current: Option<T>) -> Option<T> {
    let next = list.iter().position(|&item| Some(item) == current).map_or(0, |index| index + 1);
    list.get(next).or(list.first()).copied()
}

/// The ship for the user to take over: the one that is watched if it is friendly, or else a friendly fighter.
fn ship_to_fly(world: &enfilade::World, watched: Option<ShipId>) -> Option<ShipStatus> {
    let rank = |ship: &ShipStatus| {
        let kind = world.catalog().ship(ship.kind).filter(|kind| kind.is_combatant())?;
        let (is_watched, is_fighter) = (Some(ship.id) == watched, !kind.has_components() && kind.def.max_speed > 0.0);
        let is_open = ship.alive && world.side(ship.team) == Side::Friendly && (is_fighter || is_watched);
        is_open.then_some((!is_watched, kind.groups.is_empty()))
    };
    world.ships().filter_map(|ship| Some((rank(&ship)?, ship))).min_by_key(|(rank, _)| *rank).map(|(_, ship)| ship)
}

fn change_seat(
    (actions, sortie): (Res<Actions>, Res<Sortie>),
    mut battle: Helm,
    (mut seat, mut hands): (ResMut<Seat>, ResMut<Hands>),
    (mut view, mut score): (ResMut<View>, ResMut<Score>),
    mut notices: ResMut<Notices>,
) -> Result {
    if actions.pressed(Action::MouseSteering) {
        hands.mouse_steers = !hands.mouse_steers;
        notices.say(format_args!("Mouse steering {}", switches::on_or_off(hands.mouse_steers)));
    }
    let alive = seat.ship.filter(|&id| battle.ship(id).is_ok_and(|ship| ship.alive));
    seat.flying &= alive.is_some();
    let offered = std::mem::take(&mut seat.offered);
    if let Some(id) = alive.filter(|_| seat.flying) {
        if actions.pressed(Action::Autopilot) {
            battle.command(id, Command::ReplaceOrders(Order::Fight(None)))?;
            seat.flying = false;
            notices.say("Autopilot on");
        }
        return Ok(());
    }

    if !offered && !actions.pressed(Action::Autopilot) {
        return Ok(());
    }
    let on_camera = view.subject.filter(|&id| battle.ship(id).is_ok_and(|ship| !is_capital(&battle, &ship)));
    let Some(ship) = ship_to_fly(&battle, alive.or(on_camera)) else {
        notices.say("No friendly fighter is left to fly");
        return Ok(());
    };
    let others: Vec<_> = battle.ships().filter(|other| other.alive && other.player && other.id != ship.id).collect();
    for other in others {
        battle.command(other.id, Command::Player(false))?;
    }
    battle.command(ship.id, Command::Player(true))?;
    battle.command(ship.id, Command::ReplaceOrders(Order::Manual))?;
    (hands.throttle, hands.stick) = (ship.controls.throttle.max(CRUISE), Vec2::ZERO);
    (seat.ship, seat.flying) = (Some(ship.id), true);
    notices.say(format_args!("You have {}", sortie.callsign(ship.id)));
    score.lost_at = None;
    if !offered {
        view.rig = view.flying_rig;
    }
    Ok(())
}

fn watch_next(
    (actions, frame, sortie): (Res<Actions>, Res<BattleFrame>, Res<Sortie>),
    (mut seat, mut view, mut score): (ResMut<Seat>, ResMut<View>, ResMut<Score>),
    mut notices: ResMut<Notices>,
) {
    if seat.flying || !actions.pressed(Action::NextShip) {
        return;
    }
    let fighting = frame.ships.iter().filter(|ship| ship.wreck.is_none() && frame.catalog()[ship.kind].is_combatant());
    if let Some(next) = next_after(&fighting.map(|ship| ship.id).collect::<Vec<_>>(), seat.ship) {
        (seat.ship, score.lost_at, view.rig) = (Some(next), None, view.flying_rig);
        notices.say(format_args!("Watching {}", sortie.callsign(next)));
    }
}

fn is_capital(world: &enfilade::World, ship: &ShipStatus) -> bool {
    world.catalog().ship(ship.kind).is_some_and(|kind| kind.has_components())
}

fn fly(
    (actions, time): (Res<Actions>, Res<Time<Real>>),
    (seat, view): (Res<Seat>, Res<View>),
    mut hands: ResMut<Hands>,
    mut battle: Helm,
) -> Result {
    use Action::*;
    let Some(ship) = seat.ship.and_then(|id| battle.ship(id).ok()) else { return Ok(()) };
    if ship.order != Order::Manual {
        return Ok(());
    }
    // The free camera has the flight controls, and the ship keeps its course.
    let idle = Actions::default();
    let flight = if view.rig == Rig::Free { &idle } else { &actions };
    let seconds = time.delta_secs().min(0.25);
    let push = if hands.mouse_steers { flight.mouse / MOUSE_THROW } else { Vec2::ZERO };
    hands.stick = (hands.stick * (-seconds / MOUSE_SPRING).exp() + push).clamp_length_max(1.0);
    hands.throttle = (hands.throttle + flight.axis(Slower, Faster) * seconds / THROTTLE_TIME).clamp(0.0, 1.0);

    // Frames may come faster than steps, so a press stays down until a step has seen it.
    let step = battle.ticks() / u64::from(battle.rules().ticks_per_step);
    let unseen = if std::mem::replace(&mut hands.set_at, step) == step { ship.controls } else { Controls::default() };
    let yaw = (flight.axis(TurnLeft, TurnRight) + hands.stick.x).clamp(-1.0, 1.0);
    let controls = Controls {
        pitch: (flight.axis(NoseDown, NoseUp) - hands.stick.y).clamp(-1.0, 1.0),
        yaw,
        roll: (flight.axis(RollLeft, RollRight) + yaw * BANK).clamp(-1.0, 1.0),
        strafe: flight.axis(SlideLeft, SlideRight),
        throttle: hands.throttle,
        afterburner: flight.held(Afterburner),
        reverse: flight.held(Reverse),
        fire: actions.held(Fire) || unseen.fire,
        nova: actions.held(Nova),
        balance: actions.axis(ShieldsAft, ShieldsFore),
        ..Controls::default()
    };
    Ok(battle.command(ship.id, Command::Controls(controls))?)
}
