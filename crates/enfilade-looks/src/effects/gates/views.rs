//! The cameras that a player's warp is watched from.

use enfilade::{Catalog, Frame, Pose, ShipId, TransitStage, TunnelStage, math};
use glam::{DQuat, DVec3};

use crate::{Options, TunnelDetail};

/// The radius of the largest ship that the cameras stand at their usual distance from.
const FIGHTER_RADIUS: f64 = 8.0;

/// One of a warp's three views.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarpView {
    /// It swings slowly round behind the ship while the tunnel is drawn.
    Projection,
    /// It stays there while the ship goes in.
    Departure,
    /// It waits by the far tunnel, and rolls as it follows the ship out.
    Arrival,
}

/// Where the camera should be while a player's ship warps. Ignore the player's camera keys for as long as there is one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraCue {
    /// Which view.
    pub view: WarpView,
    /// In the world.
    pub pose: Pose,
    /// The angle from the bottom of the picture to the top, in radians.
    pub fov: f32,
    /// The share of the picture's height that is black at the top, and again at the bottom.
    pub letterbox: f32,
}

impl CameraCue {
    /// The view of a ship in this frame, if it is warping. It depends on no earlier frame.
    pub fn of(ship: ShipId, frame: &Frame, catalog: &Catalog, options: &Options) -> Option<Self> {
        let ship = frame.ship(ship)?;
        let (transit, kind) = (ship.transit?, catalog.ship(ship.kind)?);
        let (view, seconds) = match transit.stage {
            TransitStage::Projecting => (WarpView::Projection, transit.elapsed),
            TransitStage::Extending => (WarpView::Projection, TunnelStage::PROJECTING + transit.elapsed),
            TransitStage::Entering => (WarpView::Departure, TunnelStage::PROJECTING + TunnelStage::EXTENDING),
            TransitStage::Emerging => (WarpView::Arrival, transit.elapsed),
            TransitStage::Settling => (WarpView::Arrival, TunnelStage::EMERGING + transit.elapsed),
            _ => return None,
        };
        let (tunnel, scale) = (transit.tunnel, (kind.radius / FIGHTER_RADIUS).max(1.0));
        let pose = if view == WarpView::Arrival {
            let depth = if options.tunnel_detail == TunnelDetail::High { 100.0 } else { 30.0 };
            // On the axis, the ship flies through the camera.
            let aside =
                if options.original { DVec3::ZERO } else { DVec3::new(34.0, 10.0, 42.0) * (scale / 2.5).max(1.0) };
            let position = tunnel.to_outer(aside + DVec3::NEG_Z * depth);
            let way = (ship.pose.position - position).normalize_or(tunnel.forward());
            let rotation = math::facing(way, tunnel.rotation * DVec3::Y) * DQuat::from_rotation_z(0.3 * seconds);
            Pose { position, rotation }
        } else {
            let rotation = tunnel.rotation * DQuat::from_rotation_y(0.05 * seconds - 0.5);
            Pose { position: tunnel.position + rotation * DVec3::new(0.0, 3.5, 20.0) * scale, rotation }
        };
        let letterbox = if view == WarpView::Projection { 0.1 * seconds.min(1.0) as f32 } else { 0.1 };
        Some(Self { view, pose, fov: 64f32.to_radians(), letterbox })
    }
}
