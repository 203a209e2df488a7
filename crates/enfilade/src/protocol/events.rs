//! What happened in a tick.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::orders::Order;
use super::transit::Cue;
use crate::base::{Pose, ShipId, ShipTypeId, ShotId, TeamId, WeaponId};
use crate::defs::Quadrant;

/// An event's place in a run of the battle. To know an event again after a rollback, use [`Repeats`](crate::Repeats).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EventId {
    /// The tick, counted from 0.
    pub tick: u64,
    /// Its place among that tick's events.
    pub index: u32,
}

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Its name. A tick's events are in order of time, and a cause comes before its effect.
    pub id: EventId,
    /// Its own moment within the tick, in seconds since the world began.
    pub time: f64,
    /// What it was.
    pub kind: EventKind,
}

/// Who fired something, as they were then. The ship may have left the world since.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shooter {
    /// The ship.
    pub ship: ShipId,
    /// Its team.
    pub team: TeamId,
    /// It was a player's.
    pub player: bool,
    /// An index into its type's [`mounts`](crate::ShipType::mounts). A collision or a host's own shot has none.
    pub mount: Option<u16>,
    /// The host's own tag for the ship.
    pub tag: u64,
}

/// What a hit damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// A quadrant's shield, or the reserve behind it.
    Shield,
    /// A quadrant's armour.
    Armour,
    /// A component.
    Component,
}

/// Where something touched a ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// The ship struck.
    pub ship: ShipId,
    /// The host's own tag for it.
    pub tag: u64,
    /// Who fired, or the other ship of a collision.
    pub by: Option<Shooter>,
    /// What was fired. A collision has none.
    pub weapon: Option<WeaponId>,
    /// The shot, missile or beam. It is the same for every layer and ship that one of them strikes.
    pub shot: Option<ShotId>,
    /// The point, in the world.
    pub at: DVec3,
    /// The same point in the ship's frame.
    pub local: DVec3,
    /// The surface's outward normal, in the world.
    pub normal: DVec3,
    /// The side of the ship.
    pub quadrant: Quadrant,
    /// An index into its type's [`parts`](crate::ShipType::parts), unless it was the bubble or a sphere.
    pub part: Option<u16>,
}

/// Why a contact damaged nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Harmless {
    /// Spectral shields stopped it.
    Spectral,
    /// A shield stopped a weapon that does shields no damage.
    Shielded,
    /// It struck an obstacle, a wreck, a force field or a part that takes no damage or none so slight.
    Unyielding,
    /// The weapon does no damage. It may have had other effects.
    NoDamage,
    /// The host keeps this ship's damage for itself.
    HostDecides,
}

/// How a destroyed ship ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Demise {
    /// It tumbles on for 2 to 4 s, and then blows up.
    SpinsOut,
    /// It bursts at once.
    Bursts,
    /// It stops, and then blows up.
    Halts,
    /// A ship with components: it burns for 4 s, and then blows up.
    BreaksUp,
    /// A collapsing gate cut it in two: the half that came through burns for 50 s, and then blows up.
    Split,
}

/// How a missile ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MissileEnd {
    /// It struck something, or came near enough to its target.
    Struck,
    /// Its flight time ran out.
    Expired,
    /// Its target is gone, or it cannot turn tightly enough to reach it.
    LostTarget,
    /// It caught a countermeasure.
    Decoyed,
    /// Its hit points ran out.
    ShotDown,
}

/// What an [`Event`] was. Positions and velocities are in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// A ship came into the world.
    Spawned {
        /// The ship.
        ship: ShipId,
        /// Its type.
        kind: ShipTypeId,
        /// Its team.
        team: TeamId,
    },
    /// A weapon of any kind fired, once however many pellets it threw.
    Fired {
        /// Who, and from which mount.
        by: Shooter,
        /// What left the muzzle.
        weapon: WeaponId,
        /// The first shot, missile or beam of the firing. Further pellets take the next ids.
        shot: ShotId,
        /// The muzzle at that moment.
        muzzle: Pose,
        /// The velocity of that first shot or missile.
        velocity: DVec3,
        /// It makes a sound.
        heard: bool,
    },
    /// A beam, an instant of a sustained one, a nova or an instant projectile was cast.
    Beam {
        /// Who, and from which mount.
        by: Shooter,
        /// The weapon.
        weapon: WeaponId,
        /// The same for every instant of a sustained beam.
        shot: ShotId,
        /// Its start.
        from: DVec3,
        /// Its impact, or its full range.
        to: DVec3,
        /// It ended on something.
        struck: bool,
        /// A nova's charge, from 0 to 1; otherwise 1.
        charge: f64,
    },
    /// One layer of a ship was damaged.
    Hit {
        /// Where, and by what.
        contact: Contact,
        /// The layer.
        layer: Layer,
        /// What that layer lost.
        damage: f64,
    },
    /// Something struck a ship and damaged nothing.
    Glanced {
        /// Where, and by what.
        contact: Contact,
        /// Why it did no harm.
        why: Harmless,
        /// The fraction of the weapon's figures that it came with, after scaling and falloff.
        strength: f64,
    },
    /// A shot burst: its fuse was set off, its life ran out with `airburst` or a `split`, or its warhead struck
    /// something. Each further blast of a projectile's `cluster` is one too.
    ShotBurst {
        /// The shot.
        shot: ShotId,
        /// Its weapon.
        weapon: WeaponId,
        /// Where.
        at: DVec3,
    },
    /// A shot or a beam struck a missile.
    MissileHit {
        /// The missile.
        missile: ShotId,
        /// Who fired at it.
        by: Option<Shooter>,
        /// The shot or beam.
        shot: ShotId,
        /// Where.
        at: DVec3,
    },
    /// A missile or a projectile ended.
    MissileEnded {
        /// The missile.
        missile: ShotId,
        /// Its weapon.
        weapon: WeaponId,
        /// Where.
        at: DVec3,
        /// How.
        end: MissileEnd,
    },
    /// A ship dropped a countermeasure.
    CountermeasureDropped {
        /// The ship.
        ship: ShipId,
        /// The countermeasure.
        countermeasure: ShotId,
    },
    /// A countermeasure ended.
    CountermeasureEnded {
        /// The countermeasure.
        countermeasure: ShotId,
        /// Where.
        at: DVec3,
    },
    /// An ejector threw a spent case.
    CaseEjected {
        /// The ship.
        ship: ShipId,
        /// The ejector, which points the way that the case flies.
        ejector: Pose,
    },
    /// Two ships bounced off each other. Their damage follows as hits.
    Collided {
        /// The two ships.
        ships: [ShipId; 2],
        /// Where.
        at: DVec3,
        /// What the first gained, and the second lost, in tonne-metres a second.
        impulse: DVec3,
    },
    /// A component was lost, with its assembly and whatever was mounted on it.
    ComponentLost {
        /// The ship.
        ship: ShipId,
        /// An index into its type's [`parts`](crate::ShipType::parts).
        part: u16,
        /// Who did it.
        by: Option<Shooter>,
        /// The middle of the part.
        at: DVec3,
    },
    /// A ship was destroyed. Its wreck stays in the world, touching nothing, for at least one more tick.
    Destroyed {
        /// The ship.
        ship: ShipId,
        /// Who did it, unless a command did.
        by: Option<Shooter>,
        /// How it will end.
        demise: Demise,
    },
    /// A ship left the world, and its id is now stale.
    Removed {
        /// The ship.
        ship: ShipId,
        /// Its type.
        kind: ShipTypeId,
        /// Where it was.
        pose: Pose,
        /// How it was moving.
        velocity: DVec3,
        /// How its wreck blew up, or `None` if a command took it away whole.
        demise: Option<Demise>,
    },
    /// A gate or warp order came to one of its moments.
    Cue {
        /// The ship or gate that has the order.
        ship: ShipId,
        /// Which moment.
        cue: Cue,
        /// Where the ship was.
        at: DVec3,
    },
    /// A ship has come through a gate or out of a warp.
    JumpedIn {
        /// The ship.
        ship: ShipId,
        /// The gate, unless it warped.
        gate: Option<ShipId>,
    },
    /// A jump, a warp or a carrier is now moving a ship that its host flies. [`Move`](crate::Command::Move) does
    /// nothing until it is handed back.
    TakenOver {
        /// The ship.
        ship: ShipId,
        /// The host's own tag for it.
        tag: u64,
    },
    /// The host flies this ship again, and should put its own body here first.
    HandedBack {
        /// The ship.
        ship: ShipId,
        /// The host's own tag for it.
        tag: u64,
        /// Where it is.
        pose: Pose,
        /// Metres a second.
        velocity: DVec3,
    },
    /// A weapon pushed a ship that its host flies. The engine leaves it to the host to apply.
    Pushed {
        /// Where, and by what.
        contact: Contact,
        /// What its velocity should gain, in metres a second. Times its mass, this is the impulse.
        gain: DVec3,
    },
    /// An order finished and left the stack.
    OrderEnded {
        /// The ship.
        ship: ShipId,
        /// The order.
        order: Order,
    },
    /// A shot or a missile released its submunitions, which fly from the next step.
    Split {
        /// Who fired it.
        by: Shooter,
        /// The shot or missile.
        parent: ShotId,
        /// The submunitions' weapon.
        weapon: WeaponId,
        /// The first of them. The others take the next ids.
        shot: ShotId,
        /// How many the world had room for.
        count: u32,
        /// Where.
        at: DVec3,
    },
    /// A ship regained armour, or lost its limpets.
    Repaired {
        /// The ship.
        ship: ShipId,
        /// Who did it, unless a command did.
        by: Option<Shooter>,
        /// The most that any one quadrant or component regained.
        amount: f64,
    },
    /// A limpet fixed itself to a ship.
    Marked {
        /// The ship.
        ship: ShipId,
        /// Whose it is.
        by: Shooter,
    },
}
