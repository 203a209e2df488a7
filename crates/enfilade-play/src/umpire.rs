//! Starts each sortie, and keeps its score.

use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Catalog, EventKind, Frame, Side};
use bevy_enfilade::prelude::*;

use crate::camera::View;
use crate::clock::Clock;
use crate::notices::{self, Notices};
use crate::reel::{self, Reel};
use crate::sky;
use crate::sortie::{Next, Score, Seat, Sortie, Verdict};
use crate::stage::Stage;
use crate::tape::{self, Tape};

/// Starts the [`Next`] sortie, and keeps the [`Score`].
pub fn plugin(app: &mut App) {
    // Before the ticks, so that no system sees a new battle beside the old one's frame.
    app.add_systems(PreUpdate, begin_next.before(reel::roll))
        .add_systems(Update, keep_score.in_set(Stage::Act).after(notices::report));
}

/// Replaces the battle. The seat is in the spawn named, or else in the player's. It fails only to be recorded.
pub fn begin(sortie: Sortie, world: &mut World, follow: Option<&str>) -> Result<(), String> {
    let taped = take_over(sortie, world, follow);
    let is_seated = world.resource::<Seat>().ship.is_some();
    world.resource_mut::<View>().begin(is_seated);
    world.insert_resource(Clock::default());
    taped
}

fn take_over(sortie: Sortie, world: &mut World, follow: Option<&str>) -> Result<(), String> {
    world.resource_mut::<Notices>().begin(&sortie.scenario.name);
    world.resource_mut::<Notices>().mark(&enfilade_lab::NotSimulated::in_scenario(&sortie.scenario));
    if let Some(news) = world.remove_resource::<Battle>().and_then(|last| world.resource_mut::<Tape>().finish(&last)) {
        tape::tell(&mut world.resource_mut::<Notices>(), news);
    }
    world.remove_resource::<Reel>();
    world.remove_resource::<Footage>();
    let (mut opening, mut taped) = (Frame::default(), Ok(()));
    if let Some(film) = sortie.film.clone() {
        let (reel, footage) = Reel::new(film);
        opening.clone_from(&footage.frame);
        world.insert_resource(reel);
        world.insert_resource(footage);
    } else {
        let battle = Battle::from_scenario(&sortie.scenario);
        battle.write_frame(&mut opening, 1.0);
        taped = world.resource_mut::<Tape>().begin(&sortie, &battle);
        world.insert_resource(battle);
    }

    let flown = sortie.film.as_ref().and_then(|film| film.flown);
    let player = flown.or(opening.ships.iter().find(|ship| ship.player).map(|ship| ship.id));
    let followed = follow.and_then(|name| sortie.scenario.roster().ship(name));
    let offered = followed.is_none() && player.is_some();
    world.insert_resource(Seat { ship: followed.or(player), flying: false, offered });
    world.insert_resource(Score { fielded: count_sides(&opening, &sortie.scenario.content.catalog), ..default() });
    world.resource_mut::<DrawSettings>().original = sortie.options.original;
    sky::begin(world, &sortie);
    world.insert_resource(sortie);
    taped
}

fn begin_next(world: &mut World) {
    let taped = match world.remove_resource() {
        Some(Next::Afresh(sortie)) => {
            world.resource_mut::<View>().forget_choice();
            begin(sortie, world, None)
        }
        Some(Next::Edited(sortie)) => {
            let (seat, roster) = (world.resource::<Seat>(), world.resource::<Sortie>().scenario.roster().clone());
            let is_watching = !seat.flying && world.resource::<Score>().lost_at.is_none();
            let watched = seat.ship.filter(|_| is_watching).and_then(|ship| roster.name(ship));
            world.resource_mut::<View>().jump();
            world.resource_mut::<Clock>().hold();
            let taped = take_over(sortie, world, watched);
            world.resource_mut::<Notices>().say("Reloaded");
            taped
        }
        None => return,
    };
    if let Err(failure) = taped {
        tape::tell(&mut world.resource_mut::<Notices>(), Err(failure));
    }
}

fn count_sides(frame: &Frame, catalog: &Catalog) -> [usize; 2] {
    let mut counts = [0; 2];
    for ship in frame.ships.iter().filter(|ship| ship.wreck.is_none() && catalog[ship.kind].is_combatant()) {
        match ship.side {
            Side::Friendly => counts[0] += 1,
            Side::Hostile => counts[1] += 1,
            Side::Neutral => {}
        }
    }
    counts
}

fn keep_score(
    (battle, reel): (Option<Res<Battle>>, Option<Res<Reel>>),
    (frame, sortie): (Res<BattleFrame>, Res<Sortie>),
    mut events: MessageReader<BattleEvent>,
    mut seat: ResMut<Seat>,
    mut score: ResMut<Score>,
    notices: Res<Notices>,
) {
    for event in events.read() {
        match event.kind {
            EventKind::Fired { by, .. } if Some(by.ship) == seat.ship => score.shots += u32::from(reel.is_none()),
            EventKind::Destroyed { ship, .. } if Some(ship) == seat.ship => {
                (score.lost_at, seat.flying) = (Some(event.time), false);
                notices.log("ship lost");
            }
            EventKind::Destroyed { by: Some(by), .. } if Some(by.ship) == seat.ship => score.kills += 1,
            _ => {}
        }
    }
    score.alive = count_sides(&frame, frame.catalog());
    score.fielded = [0, 1].map(|side| score.fielded[side].max(score.alive[side]));
    let fought = || verdict_of(battle.as_ref()?, sortie.scenario.duration);
    if matches!(score.verdict, None | Some(Verdict::TimeUp))
        && let Some(verdict) = reel.map_or_else(fought, |reel| verdict_of_reel(&reel, score.alive))
        && score.verdict.replace(verdict) != Some(verdict)
    {
        notices.log(verdict.title());
    }
}

fn verdict_of(world: &enfilade::World, duration: f64) -> Option<Verdict> {
    match world.outcome().map(|outcome| outcome.winner.map(|team| world.side(team))) {
        Some(Some(Side::Friendly)) => Some(Verdict::Victory),
        Some(Some(_)) => Some(Verdict::Defeat),
        Some(None) => Some(Verdict::Draw),
        None => (world.time() >= duration).then_some(Verdict::TimeUp),
    }
}

/// A recording knows only whether it ended with no enemies left.
fn verdict_of_reel(reel: &Reel, alive: [usize; 2]) -> Option<Verdict> {
    let recording = &reel.film.recording;
    match alive {
        _ if !reel.is_over() => None,
        _ if !recording.is_decided() => (reel.time() >= recording.scenario().duration).then_some(Verdict::TimeUp),
        [0, 0] => Some(Verdict::Draw),
        [0, _] => Some(Verdict::Defeat),
        _ => Some(Verdict::Victory),
    }
}
