//! Gives a hull to each ship that is large enough on screen, and a speck to every other.
//!
//! A hull is a few of Bevy's mesh entities, so Bevy lights, shadows, culls and batches it. It stands apart from its
//! ship's entity, which may be the host's, with a scale and children of its own.

pub(crate) mod cut;
mod gltf;
mod meshes;
mod models;
mod paints;
mod plating;
mod posing;

use bevy::prelude::*;
use enfilade::{ShipFrame, ShipId, ShipTypeId, Side};
pub(crate) use models::Models;
use models::Workshop;
pub(crate) use posing::pose;

use crate::battle::Serial;
use crate::effects::{Distance, Point};
use crate::frame::BattleFrame;
use crate::ships::entities::Ship;
use crate::ships::host::OwnHull;
use crate::view::{BattleScene, DrawSettings, Viewpoint};

/// The parent of the meshes that the plugin draws for a ship. It exists while that ship is large enough on screen.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform, Visibility)]
pub struct Hull {
    /// The ship.
    pub ship: ShipId,
    serial: Option<Serial>,
    kind: ShipTypeId,
    side: Side,
}

/// One mesh of a hull.
#[derive(Component)]
pub(crate) struct Piece {
    /// The part that it moves and is lost with.
    part: Option<u16>,
    /// Metres from that part's pivot to its farthest point, or else the ship's radius.
    radius: f32,
    /// Its material when the ship is solid.
    paint: Handle<StandardMaterial>,
}

/// The radius on screen, in pixels, at which a ship gains a hull.
const SMALLEST_HULL: f32 = 1.5;
/// A ship that has a hull counts as this much larger, so that one on the edge does not flicker.
const INCUMBENCY: f32 = 1.25;

#[derive(Clone, Copy, Default, PartialEq)]
enum Form {
    #[default]
    Unseen,
    Speck,
    Whole,
}

/// Scratch space, by slot.
#[derive(Default)]
pub(crate) struct Casting {
    forms: Vec<Form>,
    hulls: Vec<Option<Entity>>,
    /// The rank and the slot of each ship that is large enough for a hull.
    ranked: Vec<(f32, usize)>,
}

#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Sight<'w> {
    frame: Res<'w, BattleFrame>,
    scene: Res<'w, BattleScene>,
    viewpoint: Res<'w, Viewpoint>,
    settings: Res<'w, DrawSettings>,
}

pub(crate) fn choose(
    mut commands: Commands,
    sight: Sight,
    hulls: Query<(Entity, &Hull)>,
    own: Query<&Ship, With<OwnHull>>,
    mut workshop: Workshop,
    mut distance: ResMut<Distance>,
    mut casting: Local<Casting>,
) {
    let frame = &sight.frame;
    let slots = frame.ships.last().map_or(0, |ship| ship.id.slot() + 1);
    casting.hulls.clear();
    casting.hulls.resize(slots, None);
    for (entity, hull) in &hulls {
        let fits = |ship: &ShipFrame| (frame.serial, ship.kind, ship.side) == (hull.serial, hull.kind, hull.side);
        if frame.ship(hull.ship).is_some_and(fits) {
            casting.hulls[hull.ship.slot()] = Some(entity);
        } else {
            commands.entity(entity).despawn();
        }
    }
    casting.forms.clear();
    casting.forms.resize(slots, if sight.viewpoint.camera.is_some() { Form::Speck } else { Form::Unseen });
    for hidden in own.iter().map(|ship| ship.0).chain(sight.viewpoint.cockpit).filter_map(|ship| frame.ship(ship)) {
        casting.forms[hidden.id.slot()] = Form::Unseen;
    }
    let camera = sight.viewpoint.camera.unwrap_or_default();
    casting.promote(&sight, &camera);

    workshop.turn_to(frame);
    distance.specks.clear();
    for (index, ship) in frame.ships.iter().enumerate() {
        match (casting.forms[ship.id.slot()], casting.hulls[ship.id.slot()]) {
            (Form::Whole, Some(_)) => {}
            (Form::Whole, None) => build(ship, frame, &mut workshop, &mut commands),
            (form, hull) => {
                if let Some(hull) = hull {
                    commands.entity(hull).despawn();
                }
                if form == Form::Speck {
                    distance.specks.push(speck(ship, sight.scene.ships[index].opacity, frame, &camera));
                }
            }
        }
    }
}

impl Casting {
    /// Makes whole the largest of the specks, within the budget.
    fn promote(&mut self, sight: &Sight, camera: &enfilade_looks::Camera) {
        let (forward, focal) = (camera.pose.forward().as_vec3(), focal_length(camera.fov, camera.viewport.y));
        self.ranked.clear();
        for (ship, look) in sight.frame.ships.iter().zip(&sight.scene.ships) {
            let (slot, kind) = (ship.id.slot(), &sight.frame.catalog()[ship.kind]);
            if look.hidden || kind.def.marker && kind.is_sphere {
                self.forms[slot] = Form::Unseen;
            }
            let offset = (ship.pose.position - camera.pose.position).as_vec3();
            let favour = if self.hulls[slot].is_some() { INCUMBENCY } else { 1.0 };
            let size = kind.radius as f32 * focal / offset.length() * favour;
            if self.forms[slot] == Form::Speck && size >= SMALLEST_HULL {
                // What is behind the camera can only cast a shadow, so it is the first to go.
                self.ranked.push((if offset.dot(forward) < 0.0 { size / 4.0 } else { size }, slot));
            }
        }
        if self.ranked.len() > sight.settings.hulls {
            self.ranked.select_nth_unstable_by(sight.settings.hulls, |a, b| b.0.total_cmp(&a.0));
            self.ranked.truncate(sight.settings.hulls);
        }
        self.ranked.iter().for_each(|&(_, slot)| self.forms[slot] = Form::Whole);
    }
}

/// Pixels that a metre covers at a metre's distance.
fn focal_length(fov: f32, height: f32) -> f32 {
    height / 2.0 / (fov / 2.0).tan()
}

fn speck(ship: &ShipFrame, opacity: f32, frame: &BattleFrame, camera: &enfilade_looks::Camera) -> Point {
    const RADIUS: f32 = 2.5;
    let offset = (ship.pose.position - camera.pose.position).as_vec3();
    let size = frame.catalog()[ship.kind].radius as f32 * focal_length(camera.fov, 1080.0) / offset.length().max(1.0);
    let colour = match ship.side {
        Side::Friendly => Vec3::new(0.4, 0.6, 1.0),
        Side::Neutral => Vec3::splat(0.45),
        Side::Hostile => Vec3::new(1.0, 0.45, 0.3),
    };
    // It fades far more slowly than its area shrinks, or a distant fleet would vanish.
    let brightness = (size / RADIUS).min(1.0).sqrt() * opacity;
    Point { position: offset.extend(1.0).into(), colour: colour * brightness, radius: size.clamp(RADIUS, 2.0 * RADIUS) }
}

fn build(ship: &ShipFrame, frame: &BattleFrame, workshop: &mut Workshop, commands: &mut Commands) {
    let Some(pieces) = workshop.pieces(ship, frame) else { return };
    let hull = commands.spawn(Hull { ship: ship.id, serial: frame.serial, kind: ship.kind, side: ship.side }).id();
    for (mesh, piece) in pieces {
        commands.spawn((ChildOf(hull), Mesh3d(mesh), MeshMaterial3d(piece.paint.clone()), piece));
    }
}
