//! What a save holds, by name. Any change here needs a new `FORMAT`, and a migration from the last.
//!
//! Times are nanoseconds since the world began. Public types, such as poses and orders, have their own `serde` forms.

use std::collections::VecDeque;
use std::ops::Range;

use glam::{DVec2, DVec3, I64Vec3, IVec3};
use serde::{Deserialize, Serialize};

use super::record::{Record, record, variants};
use crate::ai::Mind;
use crate::base::{Digest, Facing, Pose, Rng, ShipId, ShipTypeId, ShotId, Target, TeamId, Time, WeaponId};
use crate::defs::{Aim, GateDef, Playback, Power, Quadrants, Rules, Skill, UnitKind};
use crate::protocol::{
    Controls, Demise, EventKind, Hold, LauncherState, MissileEnd, MountScale, Order, Portal, Relation, ShipScale,
    Shooter, Systems, TunnelStage, WorldCommand,
};
use crate::state::{
    AimTarget, Armament, Body, Burn, Charge, Countermeasure, Devices, Drive, EventQueue, Gun, Heat, Hull, Life, Lock,
    Missile, Missiles, Motor, PartState, Pilot, Plan, Progress, Ships, Sim, Slew, Stack, Stats, Team, Teams, Threat,
    Transit, TurretState, Wakes, Wave,
};
use crate::systems::hits::Source;
use crate::systems::projectiles::falling::Falling;
use crate::systems::projectiles::homing::Homing;
use crate::systems::projectiles::{Course, Ending, Projectile};
use crate::systems::shots::unpacked::UnpackedShot;
use crate::systems::shots::{Note, Shots};
use crate::systems::transit::jumps::{Coming, JumpIn, JumpOut, Leaving};
use crate::systems::transit::landmarks::Landmarks;
use crate::systems::transit::tunnels::{Collapse, Mouth, Tunnel};
use crate::systems::transit::warps::{Departing, WarpIn, WarpOut};
use crate::systems::transit::{Gates, Job, Work};
use crate::world::state::State;

/// All but what the AI has in mind.
#[derive(Serialize, Deserialize)]
pub(super) struct BattleRecord {
    seed: u64,
    rules: Rules,
    tick: u64,
    teams: TeamsRecord,
    /// By slot, vacant ones too.
    ships: Vec<ShipRecord>,
    free_slots: Vec<u32>,
    census: Vec<u32>,
    disturbed: Vec<u32>,
    wrecks: Vec<(ShipId, u64)>,
    shots: Vec<ShotRecord>,
    missiles: MissilesRecord,
    projectiles: Vec<ProjectileRecord>,
    gates: GatesRecord,
    novas: VecDeque<Time>,
    next_id: ShotId,
    script: VecDeque<(Time, WorldCommand)>,
    /// Those that commands have caused since the last tick.
    events: Vec<(Time, EventKind)>,
}

#[derive(Serialize, Deserialize)]
struct ShipRecord {
    body: BodyRecord,
    hull: HullRecord,
    arms: ArmamentRecord,
    pilot: PilotRecord,
    drive: Option<DriveRecord>,
}

record! {
    TeamsRecord = Teams { teams as Vec<TeamRecord>, fielded: Vec<TeamId>, first_players: Option<TeamId>, revision: u64 }
    TeamRecord = Team { name: String, neutral: bool, exceptions: Vec<(TeamId, Relation)> }

    BodyRecord = Body {
        id: ShipId, kind: ShipTypeId, team: TeamId, tag: u64, life as LifeRecord, player: bool, targetable: bool,
        jumping: bool, withdrawn: bool, has_facing: bool, unit: Option<UnitKind>, systems: Systems, has_authority: bool,
        previous: Pose, pose: Pose, velocity: DVec3, spin: DVec3, throttle: f64, fuel: f64, power: Power,
        scale: ShipScale, devices as DevicesRecord, statuses: [Time; 2],
        transit as TransitRecord, destination: Option<Pose>, dock: Option<(ShipId, Pose)>;
        stats = Stats::default()
    }
    DevicesRecord = Devices { on: [bool; 4], spent: [f64; 4], cloak: f64 }
    TransitRecord = Transit {
        under_way: bool, frozen: bool, hidden: bool, untargetable: bool, intangible: bool, portal: Option<Portal>
    }
    HullRecord = Hull {
        shields: Quadrants, armour: Quadrants, reserves: [f64; 2], parts as Vec<PartRecord>, aims as Vec<SlewRecord>,
        engines: f64, has_generator: bool, threat as Option<ThreatRecord>, waved_at: Option<Time>,
        limpets: Vec<TeamId>, slowed: f64
    }
    PartRecord = PartState { armour: f64, shown: bool, playing as Option<PlaybackRecord> }
    PlaybackRecord = Playback { track: u16, time: f64, pace: f64, looped: bool }
    ThreatRecord = Threat { attacker: ShipId, damage: f64, last_hit: Time }
    ArmamentRecord = Armament {
        guns as Vec<GunRecord>, turrets as Vec<TurretRecord>, charge as ChargeRecord, rounds: Option<u32>,
        countermeasures: u32, is_held: bool,
        group: u16, full_guns: bool, synchronised: bool, leaders_turn: bool, trigger_hold: Option<Hold>,
        aiming_blind: bool, nova: Option<(u16, f64)>, lock as LockRecord, disabled: bool, free_arcs: bool,
        has_unfinished: bool, ejecting: Vec<u16>, last_fired: Time, burst_due: Time
    }
    GunRecord = Gun {
        weapon: WeaponId, scale: MountScale, ready_at: Time, burst_left: u32, heat as HeatRecord, hold: Option<Hold>,
        blocked: Option<(Hold, Time)>, held_for: Time, held_since: Option<Time>, stock: u32, cued: u32,
        burn as Option<BurnRecord>; source_hint = u32::MAX
    }
    ChargeRecord = Charge { level: f64, since: Time, rate: f64, full: f64 }
    HeatRecord = Heat { level: f64, cools_from: Time, locked_until: Time }
    BurnRecord = Burn { shot: ShotId, rng: Rng, began: Time, cast_to: Time, until: Time }
    LockRecord = Lock { subject: Option<(Target, WeaponId)>, progress: f64, is_in_sights: bool, tracked_to: Time }
    TurretRecord = TurretState {
        next_run: Time, aim_target: Option<AimTarget>, ordered: Option<Target>, timer: Time, was_in_reach: bool,
        on_target_since: Option<Time>, hold: Option<Hold>, has_fired: bool, uses_secondary: bool, spin: f64,
        launcher: LauncherState, plan as PlanRecord; guns_due = Time::ZERO
    }
    SlewRecord = Slew { from: Aim, to: Aim, onward: Aim, times: [Time; 3] }
    PlanRecord = Plan { target: Option<AimTarget>, goal: Aim, made: Time, lasts: Time, motor as MotorRecord }
    PilotRecord = Pilot {
        stack as StackRecord, skill: Skill, controls: Controls, held: Range<Time>, wants_launch: bool,
        wants_countermeasure: bool, target: Option<Target>, armed: Option<WeaponId>, warned_until: Time,
        thinks_at: u64
    }
    StackRecord = Stack { top: Order, below: Vec<Order>, progress as ProgressRecord }
    DriveRecord = Drive {
        facing: Facing, is_fresh: bool, placed: Option<(Pose, u16)>, bank: f64, pace: Option<f64>, way_left: f64,
        nudge: DVec3, order: Option<Order>, next_thought: Time, waypoints: Vec<DVec3>
    }

    ShotRecord = UnpackedShot {
        id: ShotId, source as SourceRecord, base: I64Vec3, velocity: IVec3, first_step: u32, last_step: u32, birth: u16,
        end: u16, bursts: bool, fuse: f64, is_wide: bool, note as Option<NoteRecord>
    }
    SourceRecord = Source { by: Option<Shooter>, weapon: WeaponId, strength: f64 }
    NoteRecord = Note { passed: Vec<ShipId>, candidates: Option<Vec<ShipId>>, candidate_parts: Vec<(ShipId, Vec<u16>)> }

    MissilesRecord = Missiles {
        slots as Vec<Option<MissileRecord>>, free: Vec<u32>, countermeasures as Vec<CountermeasureRecord>,
        waves as Vec<WaveRecord>
    }
    MissileRecord = Missile {
        id: ShotId, by: Shooter, weapon: WeaponId, strength: f64, launched: Time, previous: Pose, pose: Pose,
        velocity: DVec3, spin: DVec2, stick: DVec2, throttle: f64, target: Option<Target>, decoy: Option<ShotId>,
        hit_points: Option<f64>, turned: DVec3, claims: u32
    }
    CountermeasureRecord = Countermeasure { id: ShotId, dropped: Time, start: DVec3, velocity: DVec3, is_spent: bool }
    WaveRecord = Wave { id: ShotId, by: Shooter, weapon: WeaponId, strength: f64, centre: DVec3, began: Time }

    ProjectileRecord = Projectile {
        id: ShotId, by: Shooter, weapon: WeaponId, strength: f64, launched: Time, due: Time, muzzle: DVec3, frames: u32,
        from: DVec3, to: DVec3, has_ground: bool, course as CourseRecord, ending as Option<EndingRecord>
    }
    EndingRecord = Ending { struck: Option<Target>, end: MissileEnd }
    FallingRecord = Falling { velocity: DVec3, fall: f64, bounces: u8 }
    HomingRecord = Homing {
        target: Option<Target>, yaw: u16, pitch: i32, speed: f64, cruise: f64, is_launching: bool, fuse: DVec3,
        from_fuse: f64, flown: f64, gained: f64, frames_judged: u32
    }

    GatesRecord = Gates { tunnels as Vec<TunnelRecord>, jobs as Vec<JobRecord>, spread: i8, landmarks as LandmarksRecord }
    LandmarksRecord = Landmarks { poses: Vec<(ShipId, Pose)> }
    TunnelRecord = Tunnel {
        owner: ShipId, def: GateDef, offset: DVec3, made: Time, is_dead: bool, doing: Option<(TunnelStage, Time, f64)>,
        exit_free: Time, arrivals_free: Time
    }
    JobRecord = Job { ship: ShipId, order: Order, since: Time, work as WorkRecord }
    MouthRecord = Mouth { gate: ShipId, pose: Pose, portal_depth: f64 }
    JumpOutRecord = JumpOut { mouth as MouthRecord, goal: DVec3, stage as LeavingRecord }
    JumpInRecord = JumpIn {
        mouth as MouthRecord, came_from: Option<ShipId>, is_away: bool, start: DVec3, end: DVec3, seconds: f64,
        stage as ComingRecord
    }
    WarpOutRecord = WarpOut { stage as DepartingRecord, tunnel: Pose, made: Time, destination: Pose, corridor: Vec<ShipId> }
    WarpInRecord = WarpIn { tunnel: Pose, lane: (DVec3, DVec3), is_carried: bool, is_settling: bool }
}

variants! {
    LifeRecord = Life { Vacant, Alive, Wreck { demise: Demise, until: Time } }
    MotorRecord = Motor { Unstarted, Servo { drift: Aim }, Facing { facing: Facing, datum: i32 } }
    ProgressRecord = Progress { NotStarted, Started }
    CourseRecord = Course { Falling(falling as FallingRecord), Homing(homing as HomingRecord) }
    WorkRecord = Work {
        Open, Close, Collapse(stage as CollapseRecord), Project, JumpOut(jump as JumpOutRecord),
        JumpIn(jump as JumpInRecord), WarpOut(warp as WarpOutRecord), WarpIn(warp as WarpInRecord)
    }
    CollapseRecord = Collapse { Exploding, Burning, Fading }
    LeavingRecord = Leaving { Queueing, Pulled { from: DVec3, seconds: f64 }, Riding }
    ComingRecord = Coming { Queueing, Arriving, Caught }
    DepartingRecord = Departing { Aligning, Projecting, Extending, Entering }
}

impl BattleRecord {
    pub fn of(state: &State) -> Self {
        let State { sim, shots, projectiles, gates, novas, script, minds: _ } = state;
        let Sim { seed, rules, tick, teams, ships, wrecks, missiles, next_id, events } = sim;
        let ship = |slot: usize| ShipRecord {
            body: Record::store(&ships.bodies[slot]),
            hull: Record::store(&ships.hulls[slot]),
            arms: Record::store(&ships.arms[slot]),
            pilot: Record::store(&ships.pilots[slot]),
            drive: ships.drives[slot].as_deref().map(Record::store),
        };
        Self {
            seed: *seed,
            rules: rules.clone(),
            tick: *tick,
            teams: Record::store(teams),
            ships: (0..ships.bodies.len()).map(ship).collect(),
            free_slots: ships.free.clone(),
            census: ships.census.clone(),
            disturbed: ships.disturbed.clone(),
            wrecks: wrecks.clone(),
            shots: shots
                .unpack()
                .map(|(shot, note)| Record::store(&UnpackedShot { note: note.cloned(), ..shot }))
                .collect(),
            missiles: Record::store(missiles),
            projectiles: Record::store(projectiles),
            gates: Record::store(gates),
            novas: novas.clone(),
            next_id: *next_id,
            script: script.clone(),
            events: events.posted.clone(),
        }
    }

    /// A hash of all that [`of`](Self::of) would keep, and of the minds. Netcode takes one every tick.
    pub fn hash(state: &State) -> u64 {
        let State { sim, shots, projectiles, gates, novas, script, minds } = state;
        let Sim { seed, rules, tick, teams, ships, wrecks, missiles, next_id, events } = sim;
        let mut digest = Digest::new();
        digest.add(&(seed, rules, tick, wrecks, next_id, &events.posted, novas, script, minds));
        digest.add(&(&ships.free, &ships.census, &ships.disturbed, shots.len()));
        TeamsRecord::hash(teams, &mut digest);
        Vec::<BodyRecord>::hash(&ships.bodies, &mut digest);
        Vec::<HullRecord>::hash(&ships.hulls, &mut digest);
        Vec::<ArmamentRecord>::hash(&ships.arms, &mut digest);
        Vec::<PilotRecord>::hash(&ships.pilots, &mut digest);
        ships.drives.iter().flatten().for_each(|drive| DriveRecord::hash(drive, &mut digest));
        for (shot, note) in shots.unpack() {
            ShotRecord::hash(&shot, &mut digest);
            note.into_iter().for_each(|note| NoteRecord::hash(note, &mut digest));
        }
        MissilesRecord::hash(missiles, &mut digest);
        Vec::<ProjectileRecord>::hash(projectiles, &mut digest);
        GatesRecord::hash(gates, &mut digest);
        digest.finish()
    }

    /// Ships that `minds` does not reach start their thoughts afresh.
    pub fn into_state(self, mut minds: Vec<Mind>) -> State {
        let Self { seed, rules, tick, wrecks, novas, next_id, script, .. } = self;
        let mut ships =
            Ships { free: self.free_slots, census: self.census, disturbed: self.disturbed, ..Ships::default() };
        minds.resize_with(self.ships.len(), Mind::default);
        for ship in self.ships {
            ships.bodies.push(ship.body.restore());
            ships.wakes.push(Wakes::NOW);
            ships.hulls.push(ship.hull.restore());
            ships.arms.push(ship.arms.restore());
            ships.pilots.push(ship.pilot.restore());
            ships.drives.push(ship.drive.restore().map(Box::new));
        }
        let step = tick / u64::from(rules.ticks_per_step.max(1));
        let shots = Shots::pack(self.shots.into_iter().map(Record::restore), step);
        let (teams, missiles, events) =
            (self.teams.restore(), self.missiles.restore(), EventQueue { posted: self.events });
        let sim = Sim { seed, rules, tick, teams, ships, wrecks, missiles, next_id, events };
        State { sim, shots, projectiles: self.projectiles.restore(), gates: self.gates.restore(), novas, minds, script }
    }
}
