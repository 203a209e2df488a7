//! The head-up display. Each module draws one instrument on the canvas, from the battle as it is now.

mod banners;
mod cockpit;
mod defences;
mod gunnery;
mod markers;
mod radar;
mod sight;
mod silhouette;
mod tally;
mod target;

pub use banners::prompts;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{EventKind, Layer, Quadrant};
use bevy_enfilade::prelude::*;
use silhouette::Silhouettes;

use crate::args::Rig;
use crate::camera::View;
use crate::canvas::Canvas;
use crate::input::Hands;
use crate::menu;
use crate::notices::Notices;
use crate::scene::{Live, Scene};
use crate::sortie::{Score, Seat, Sortie};
use crate::stage::Stage;

/// Between the panels and the edge of the screen.
pub const MARGIN: f32 = 16.0;
/// The size of the panels in the two lower corners.
const CONSOLE: Vec2 = Vec2::new(318.0, 146.0);

/// Draws the HUD.
pub fn plugin(app: &mut App) {
    app.init_resource::<Blows>()
        .add_systems(Update, note_blows.in_set(Stage::Act))
        .add_systems(Update, draw.in_set(Stage::Instruments).run_if(menu::is_closed))
        .add_systems(Update, banners::draw_result.in_set(Stage::Overlays).run_if(menu::is_closed));
}

/// Whether the HUD is up.
#[derive(Resource)]
pub struct Hud {
    /// Without it only the cockpit's frame is drawn.
    pub shown: bool,
}

/// When the seat's ship last took and dealt damage.
#[derive(Resource, Default)]
struct Blows {
    taken: [Option<(f64, Layer)>; 4],
    dealt: Option<(f64, Layer)>,
}

/// How fresh a blow is, from 1 down to 0 over `seconds`, unless it has faded.
fn fresh(blow: Option<(f64, Layer)>, now: f64, seconds: f64) -> Option<(f32, Layer)> {
    let (time, layer) = blow?;
    (now < time + seconds).then_some(((1.0 - (now - time) / seconds).min(1.0) as f32, layer))
}

/// The angle of a quadrant's middle on a dial.
fn bearing(quadrant: Quadrant) -> f32 {
    match quadrant {
        Quadrant::Fore => 0.0,
        Quadrant::Right => 90.0,
        Quadrant::Aft => 180.0,
        Quadrant::Left => 270.0,
    }
}

fn note_blows(seat: Res<Seat>, sortie: Res<Sortie>, mut events: MessageReader<BattleEvent>, mut blows: ResMut<Blows>) {
    if sortie.is_changed() {
        *blows = Blows::default();
    }
    for event in events.read() {
        let EventKind::Hit { contact, layer, .. } = event.kind else { continue };
        if Some(contact.ship) == seat.ship {
            blows.taken[contact.quadrant as usize] = Some((event.time, layer));
        } else if contact.by.is_some_and(|by| Some(by.ship) == seat.ship) {
            blows.dealt = Some((event.time, layer));
        }
    }
}

fn draw(
    (scene, live): (Scene, Option<Live>),
    (hud, view, blows, hands): (Res<Hud>, Res<View>, Res<Blows>, Option<Res<Hands>>),
    (sortie, score, notices, feedback): (Res<Sortie>, Res<Score>, Res<Notices>, Res<Feedback>),
    mut silhouettes: Local<Silhouettes>,
    mut canvas: ResMut<Canvas>,
) {
    let (canvas, silhouettes) = (&mut *canvas, &mut *silhouettes);
    silhouettes.keep_for(scene.frame.catalog());
    if let Some(cue) = view.cue {
        return cockpit::letterbox(canvas, cue.letterbox);
    }
    let own = scene.own().filter(|_| view.is_aboard());
    if own.is_some() {
        cockpit::tint(canvas, feedback.tint);
    }
    // A recording does not hold what the instruments read.
    let flown = live.as_ref().filter(|_| own.is_some()).and_then(|live| Some((live, live.own()?)));
    let lens = view.lens(canvas);
    if let (Some(own), true) = (own.as_ref().filter(|own| !own.drawn.hidden), hud.shown) {
        canvas.keylined(|canvas| match &flown {
            Some((live, own)) => markers::draw(canvas, live, own, &lens),
            None => markers::draw_near(canvas, &scene, own, None, &lens),
        });
    }
    if own.is_some() && view.rig == Rig::Cockpit {
        cockpit::frame(canvas);
    }
    if !hud.shown {
        return;
    }
    tally::draw(canvas, &sortie, &score, scene.frame.time);
    notices.draw_feed(canvas, vec2(MARGIN + 4.0, 104.0), scene.frame.time);
    if let Some((live, own)) = &flown {
        let stick = hands.filter(|_| scene.seat.flying).map_or(Vec2::ZERO, |hands| hands.stick);
        canvas.keylined(|canvas| sight::draw(canvas, live, own, &lens, &blows, stick));
        defences::draw(canvas, live, own, silhouettes);
        gunnery::draw(canvas, live, own, silhouettes);
        radar::draw(canvas, live, own);
        target::draw(canvas, live, own, silhouettes);
    } else if let Some(subject) = view.subject.and_then(|id| scene.ship(id)) {
        target::draw_subject(canvas, &scene, &subject, silhouettes);
    }
}
