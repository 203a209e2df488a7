//! What a ship is and where it is.

use glam::{DQuat, DVec3};

use super::devices::Devices;
use super::stats::Stats;
use crate::base::{Pose, ShipId, ShipTypeId, TeamId, Time, prefetch};
use crate::defs::{Catalog, Power, Rules, ShipType, Station, Status, UnitKind};
use crate::protocol::{Demise, Portal, ShipScale, Shooter, Spawn, Systems};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Life {
    /// The slot holds no ship.
    Vacant,
    Alive,
    Wreck {
        demise: Demise,
        until: Time,
    },
}

/// What a jump or a warp is doing to a ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transit {
    /// It fires nothing.
    pub under_way: bool,
    /// Only its order moves it.
    pub frozen: bool,
    /// It is out of the world.
    pub hidden: bool,
    pub untargetable: bool,
    /// It bumps into nothing.
    pub intangible: bool,
    /// In the world or, once the ship is a wreck and the cut goes with it, in the ship's frame.
    pub portal: Option<Portal>,
}

impl Transit {
    pub const NONE: Self =
        Self { under_way: false, frozen: false, hidden: false, untargetable: false, intangible: false, portal: None };
    /// Out of the world.
    pub const AWAY: Self =
        Self { under_way: true, frozen: true, hidden: true, untargetable: true, intangible: true, portal: None };
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Body {
    // What other ships read of it comes first, to share cache lines.
    pub life: Life,
    pub id: ShipId,
    pub kind: ShipTypeId,
    pub velocity: DVec3,
    pub team: TeamId,
    pub player: bool,
    pub targetable: bool,
    pub jumping: bool,
    /// A command has taken it out of the world until it arrives.
    pub withdrawn: bool,
    /// It turns by a facing, so it is driven and not flown.
    pub has_facing: bool,
    pub unit: Option<UnitKind>,
    /// At the end of the step.
    pub pose: Pose,
    pub systems: Systems,
    /// Its host flies it, but for now the engine must.
    pub has_authority: bool,
    /// At the start of the step.
    pub previous: Pose,
    pub throttle: f64,
    pub transit: Transit,
    pub devices: Devices,
    /// When each `Status` wears off.
    pub statuses: [Time; 2],
    /// Radians a second about its own axes.
    pub spin: DVec3,
    pub stats: Stats,
    /// Seconds of afterburner.
    pub fuel: f64,
    /// Where the host wants it at the end of the next step.
    pub destination: Option<Pose>,
    /// The ship that carries it, and its pose in that ship's frame.
    pub dock: Option<(ShipId, Pose)>,
    pub tag: u64,
    pub power: Power,
    pub scale: ShipScale,
}

/// The ship or wreck with this id.
#[inline]
pub(crate) fn find_body(bodies: &[Body], id: ShipId) -> Option<&Body> {
    bodies.get(id.slot()).filter(|body| body.id == id && body.life != Life::Vacant)
}

/// A ship, the ship that it is docked to, and so on.
pub(crate) fn carriers(bodies: &[Body], ship: ShipId) -> impl Iterator<Item = ShipId> {
    std::iter::successors(Some(ship), |&id| Some(find_body(bodies, id)?.dock?.0))
}

impl Body {
    pub fn new(id: ShipId, spawn: &Spawn, kind: &ShipType, catalog: &Catalog, rules: &Rules) -> Self {
        let racks =
            kind.mounts.iter().filter(|mount| mount.station == Station::Rack).map(|rack| &catalog[rack.weapon].def);
        let carried_fuel: f64 = racks.map(|def| def.afterburner_fuel * f64::from(def.rack_size)).sum();
        let pose = Pose { rotation: spawn.pose.rotation.normalize(), ..spawn.pose };
        Self {
            life: Life::Alive,
            kind: kind.id,
            team: spawn.team,
            player: spawn.player,
            targetable: kind.is_combatant(),
            jumping: false,
            withdrawn: false,
            transit: Transit::NONE,
            has_facing: kind.rot().is_some(),
            unit: kind.def.unit,
            systems: spawn.systems,
            has_authority: false,
            previous: pose,
            pose,
            id,
            tag: spawn.tag,
            velocity: spawn.velocity,
            spin: DVec3::ZERO,
            throttle: 0.0,
            fuel: kind.def.afterburner_fuel + carried_fuel,
            power: Power::EVEN,
            stats: Stats::default(),
            scale: ShipScale::default(),
            devices: Devices::new(&kind.def, rules.fighters_start_with_ecm && !spawn.player && !kind.has_components()),
            statuses: [Time::ZERO; 2],
            destination: None,
            dock: None,
        }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// Whether the engine moves it, and not its host.
    #[inline]
    pub fn is_flown_here(&self) -> bool {
        self.systems.flight || self.has_authority
    }

    /// Whether it is there to be touched.
    #[inline]
    pub fn is_present(&self) -> bool {
        self.is_alive() && !self.transit.hidden
    }

    /// Whether a point of it is on the side of its portal that is there.
    pub fn shows(&self, point: DVec3) -> bool {
        self.transit.portal.is_none_or(|portal| portal.height(point) >= 0.0)
    }

    /// A docked ship shares its carrier's transit, and must leave that too.
    pub fn undock(&mut self) {
        if self.dock.take().is_some() {
            self.leave_transit();
        }
    }

    pub fn set_withdrawn(&mut self, withdrawn: bool) {
        self.withdrawn = withdrawn;
        self.leave_transit();
    }

    /// A wreck keeps its cut, and stays hidden if it was.
    pub fn leave_transit(&mut self) {
        if self.is_alive() {
            self.transit = if self.withdrawn { Transit::AWAY } else { Transit::NONE };
        }
    }

    pub fn is_valid_target(&self, even_cloaked: bool) -> bool {
        self.is_present()
            && self.targetable
            && !self.transit.untargetable
            && (even_cloaked || !self.devices.is_cloaked())
    }

    pub fn suffers(&self, status: Status, now: Time) -> bool {
        self.statuses[status.timers()].iter().all(|&until| now < until)
    }

    #[inline]
    pub fn pose_at(&self, fraction: f64) -> Pose {
        if fraction == 1.0 { self.pose } else { self.previous.blend(&self.pose, fraction) }
    }

    #[inline]
    pub fn rotation_at(&self, fraction: f64) -> DQuat {
        if fraction == 0.0 { self.previous.rotation } else { self.pose_at(fraction).rotation }
    }

    /// The velocity of one of its points, given from its centre in the world's axes.
    pub fn velocity_at(&self, arm: DVec3) -> DVec3 {
        self.velocity + (self.pose.rotation * self.spin).cross(arm)
    }

    /// It stops when it is not driven, unless it was given a velocity to drift at.
    pub fn is_on_the_ground(&self) -> bool {
        self.unit.is_some_and(|unit| unit != UnitKind::Aircraft)
    }

    /// Whether its heading, seen from above, changed in this step.
    pub fn has_yawed(&self) -> bool {
        self.previous.rotation != self.pose.rotation && {
            let [from, to] = [self.previous, self.pose].map(|pose| pose.forward().with_y(0.0));
            from.cross(to).y.abs() > 1e-9 || from.dot(to) < 0.0
        }
    }

    /// Starts to bring what other ships read of it into the cache.
    #[inline]
    pub fn prefetch_outline(&self) {
        prefetch(&self.life);
        prefetch(&self.pose);
        prefetch(&self.transit);
        prefetch(&self.devices);
    }

    pub fn shooter(&self, mount: Option<u16>) -> Shooter {
        Shooter { ship: self.id, team: self.team, player: self.player, mount, tag: self.tag }
    }
}
