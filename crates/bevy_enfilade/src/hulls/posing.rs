//! Moves each hull and its pieces, and leaves out what is too small to see.

use bevy::light::NotShadowCaster;
use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::cut::{Cut, CutMaterial};
use super::{Hull, Piece, Sight, Workshop, focal_length};
use crate::origin::Origin;

/// The radius on screen, in pixels, under which a piece such as a far turret is neither moved nor drawn.
const SMALLEST_PIECE: f32 = 0.75;
/// The same for casting a shadow, which costs a drawing for each of the sun's cascades.
const SMALLEST_SHADOW: f32 = 12.0;

type Whole = MeshMaterial3d<StandardMaterial>;
/// A piece wears one or the other.
type Worn<'a> = AnyOf<(&'a Whole, (&'a MeshMaterial3d<CutMaterial>, &'a mut MeshTag))>;
type Posed<'a> = (&'a Piece, &'a mut Transform, &'a mut Visibility, Worn<'a>, Has<NotShadowCaster>);

pub(crate) fn pose(
    mut commands: Commands,
    sight: Sight,
    origin: Res<Origin>,
    mut hulls: Query<(&Hull, &Children, &mut Transform), Without<Piece>>,
    mut pieces: Query<Posed>,
    mut workshop: Workshop,
) {
    let (frame, camera) = (&sight.frame, sight.viewpoint.camera.unwrap_or_default());
    let focal = focal_length(camera.fov, camera.viewport.y);
    for (hull, children, mut transform) in &mut hulls {
        let Ok(index) = frame.ships.binary_search_by_key(&hull.ship.slot(), |ship| ship.id.slot()) else { continue };
        let (ship, look) = (&frame.ships[index], &sight.scene.ships[index]);
        let placed = origin.transform(ship.pose);
        let placed = placed.with_rotation(placed.rotation * look.wobble).with_scale(Vec3::ONE.with_z(look.stretch));
        transform.set_if_neq(placed);

        let kind = &frame.catalog()[ship.kind];
        let (radius, cut) = (kind.radius as f32, look.portal.and_then(|portal| Cut::new(portal, ship, kind)));
        let nearest = (ship.pose.position.distance(camera.pose.position) as f32 - radius).max(1.0);
        let pixels = |metres: f32| metres * focal / nearest;
        for &entity in children {
            let Ok((piece, mut transform, mut visibility, (whole, worn_cut), shadowless)) = pieces.get_mut(entity)
            else {
                continue;
            };
            let part = piece.part.map(|part| frame.parts_of(ship)[usize::from(part)]);
            let is_seen = look.opacity > 0.0 && pixels(piece.radius) >= SMALLEST_PIECE;
            let shown = is_seen && part.is_none_or(|part| part.shown);
            visibility.set_if_neq(if shown { Visibility::Inherited } else { Visibility::Hidden });
            if !shown {
                continue;
            }
            if let Some(part) = part {
                transform.set_if_neq(Origin::default().transform(part.pose));
            }
            let faded = workshop.faded(&piece.paint, look.opacity);
            let paint = faded.as_ref().unwrap_or(&piece.paint);
            let dark = if look.lit { None } else { workshop.dark(paint) };
            let paint = dark.as_ref().unwrap_or(paint);
            if let Some((cut, paint)) = cut.as_ref().and_then(|cut| Some((cut, workshop.cut(paint, cut)?))) {
                let tag = cut.tag(placed.rotation * (placed.scale * transform.translation));
                match worn_cut.filter(|(material, _)| material.0 == paint) {
                    Some((_, mut worn)) => _ = worn.set_if_neq(tag),
                    None => _ = commands.entity(entity).remove::<Whole>().insert((MeshMaterial3d(paint), tag)),
                }
            } else if whole.is_none_or(|material| material.0 != *paint) {
                commands.entity(entity).remove::<MeshMaterial3d<CutMaterial>>().insert(MeshMaterial3d(paint.clone()));
            }
            match (faded.is_none() && pixels(radius) >= SMALLEST_SHADOW, shadowless) {
                (true, true) => _ = commands.entity(entity).remove::<NotShadowCaster>(),
                (false, false) => _ = commands.entity(entity).insert(NotShadowCaster),
                _ => {}
            }
        }
    }
}
