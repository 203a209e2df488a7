//! What a frame and the events show of gates and warps.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::base::{Pose, ShipId};
use crate::defs::GateKind;

/// A plane that cuts a ship. What lies behind it is not there: it is not drawn, hit or bumped into.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portal {
    /// A point of the plane.
    pub point: DVec3,
    /// The unit normal, toward the side that is there.
    pub normal: DVec3,
}

impl Portal {
    /// The plane across a tunnel at a depth, whose mouth's side is there.
    pub(crate) fn across(tunnel: &Pose, depth: f64) -> Self {
        Self { point: tunnel.position + tunnel.forward() * depth, normal: -tunnel.forward() }
    }

    /// Metres from the plane to a point: negative behind it.
    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.point).dot(self.normal)
    }

    /// Takes it from a pose's frame to the outer one.
    pub(crate) fn moved(&self, pose: &Pose) -> Self {
        Self { point: pose.to_outer(self.point), normal: pose.rotation * self.normal }
    }
}

/// What a tunnel belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TunnelKind {
    /// A gate, or an object that one was opened at.
    Fixed(GateKind),
    /// One ship's warp.
    Warp {
        /// Metres between its rings: 9, or 40 for a ship with components.
        spacing: f64,
    },
    /// A ship's standing projection, which leads nowhere.
    Projection,
}

/// What a tunnel is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TunnelStage {
    /// A fixed tunnel grows, for 10/9 s.
    Opening,
    /// A fixed tunnel or a projection stands.
    Open,
    /// A fixed tunnel shrinks, for 10/9 s.
    Closing,
    /// A collapse begins with fireballs round the gate, for 10 s.
    Exploding,
    /// Then the tunnel burns and the gate shakes, for 20 s or 40 s. A ship that is caught holds it at its end.
    Burning,
    /// Then the tunnel fades, for 10/6 s.
    Fading,
    /// What a collapsed prototype keeps. It shows nothing, but ships still go through it.
    Dead,
    /// Beams draw a warp tunnel ahead of its ship, for 10/3 s.
    Projecting,
    /// Then its rings move out, for 2.5 s.
    Extending,
    /// Then the ship goes in and the tunnel fades, for 10/2.7 s.
    Entering,
    /// A warp tunnel swells and shrinks as its ship comes out, for 10/4.5 s.
    Emerging,
}

impl TunnelStage {
    /// Seconds that [`Exploding`](Self::Exploding) lasts.
    pub const EXPLODING: f64 = 10.0;
    /// Seconds that [`Projecting`](Self::Projecting) lasts.
    pub const PROJECTING: f64 = 10.0 / 3.0;
    /// Seconds that [`Extending`](Self::Extending) lasts.
    pub const EXTENDING: f64 = 2.5;
    /// Seconds that [`Emerging`](Self::Emerging) lasts.
    pub const EMERGING: f64 = 10.0 / 4.5;
}

/// A tunnel in a [`Frame`](crate::Frame).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TunnelFrame {
    /// The gate, the object that it was opened at, or the ship that warps or projects. Each has at most one of a kind.
    pub owner: ShipId,
    /// What it belongs to.
    pub kind: TunnelKind,
    /// Its mouth, in the world. It runs along this pose's -Z.
    pub pose: Pose,
    /// Metres: a fixed tunnel's mouth, or a warp's full size.
    pub radius: f64,
    /// Metres by which all its rings stand deeper.
    pub extra_depth: f64,
    /// Seconds since it was made.
    pub age: f64,
    /// What it is doing.
    pub stage: TunnelStage,
    /// How far through that it is, from 0 to 1. It is 0 for a stage that has no end.
    pub progress: f64,
}

/// Where a ship is in a jump or a warp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TransitStage {
    /// It waits its turn at a gate, at either end.
    Queueing,
    /// It is drawn down a gate's tunnel.
    Pulled,
    /// It is between gates, for 4 s.
    Riding,
    /// It comes out of a gate, for 5 s or 77 s.
    Arriving,
    /// It turns to face where it will warp to.
    Aligning,
    /// As its tunnel's stage of the same name.
    Projecting,
    /// As its tunnel's stage of the same name.
    Extending,
    /// As its tunnel's stage of the same name.
    Entering,
    /// As its tunnel's stage of the same name. The ship is hidden for the first 0.4 of it.
    Emerging,
    /// It flies on from a warp, for 2 s.
    Settling,
}

/// A ship's jump or warp in a [`Frame`](crate::Frame).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransitFrame {
    /// Where it is.
    pub stage: TransitStage,
    /// How far through that it is, from 0 to 1. It is 0 for a stage of no set length.
    pub progress: f64,
    /// Seconds since that stage began.
    pub elapsed: f64,
    /// The mouth of the tunnel that it is using, which runs along this pose's -Z.
    pub tunnel: Pose,
}

/// A moment of a gate or warp order that has a sound, a flash or a change of camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    /// A tunnel starts to open.
    Opens,
    /// A tunnel starts to close.
    Closes,
    /// A ship has gone down a gate's tunnel, and is out of the world.
    RideBegins,
    /// Its ride is over.
    RideEnds,
    /// A ship starts to come out of a gate.
    Arrives,
    /// A ship is aligned, and starts to project its warp tunnel.
    Projects,
    /// It starts into that tunnel.
    WarpsOut,
    /// It has warped to itself, and so leaves the battle alive. It is removed next.
    Departs,
    /// Its arrival begins.
    WarpsIn,
    /// A collapse begins.
    Collapses,
    /// Its fireballs are over, and the tunnel starts to burn.
    Burns,
    /// It is over.
    Collapsed,
    /// A ship that a collapse caught is cut in two.
    Splits,
}
