//! A scenario's `[[script]]` lines, as the engine's commands.

use enfilade::limits::{AMOUNT, DURATION};
use enfilade::{Command, Device, Power, Quadrants, ShipId, ShipType, Station, WeaponId};
use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::budget::check_names;
use super::orders::{OrderName, order_commands, share_of};
use super::stage::{Stage, Timed};
use crate::document::Reader;
use crate::packs::Section;

/// Where a ship's power goes.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(rename = "Power")]
#[serde(rename_all = "snake_case")]
enum PowerName {
    /// A third each.
    Even,
    /// Most to the shields.
    Shields,
    /// Most to the guns.
    Guns,
    /// Most to the engines.
    Engines,
}

/// What one spawn does at one time. Several things are done in this order, so a line can choose guns and fire them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ScriptLine")]
pub(crate) struct Line {
    /// Seconds from the start.
    #[serde(default)]
    time: f64,
    /// A spawn's name, or one ship of a formation.
    #[serde(rename = "ship")]
    _ship: String,

    /// Moves it to this team.
    team: Option<String>,
    /// Sets its shield, in every quadrant.
    shields: Option<f64>,
    /// Sets its armour, in every quadrant.
    armour: Option<f64>,
    /// Restores up to this much armour to each quadrant and component, and clears its limpets.
    repair: Option<f64>,
    /// Sets its guns' charge.
    charge: Option<f64>,
    /// Sets its ammunition.
    rounds: Option<u32>,
    /// Shares out its power.
    power: Option<PowerName>,
    /// Switches its ECM.
    ecm: Option<bool>,
    /// Switches its cloak.
    cloak: Option<bool>,
    /// Switches its spectral shields.
    spectral_shields: Option<bool>,
    /// Switches its blind fire.
    blind_fire: Option<bool>,
    /// Lets others pick it as a target.
    targetable: Option<bool>,
    /// Stops its weapons.
    disable_guns: Option<bool>,
    /// Frees its turrets from their `arc` masks.
    free_arcs: Option<bool>,
    /// Selects a gun group, numbered from 0, and turns full guns off.
    group: Option<u16>,
    /// Fires every group.
    full_guns: Option<bool>,
    /// Fires a pair of guns together, and not in turn.
    synchronise: Option<bool>,
    /// The weapon whose racks `launch` uses.
    arm: Option<String>,
    /// Plays every track of this name.
    play: Option<String>,
    /// Fixes it, where it stands, to the spawn of this name.
    dock: Option<String>,
    /// Lets it go from its dock.
    #[serde(default)]
    undock: bool,
    /// Destroys the part of this name.
    destroy_component: Option<String>,

    /// Goes on top of the ship's stack of orders. The one below resumes when it ends.
    order: Option<OrderName>,
    /// Replaces a surface unit's waypoints, in metres.
    #[schemars(with = "Option<Vec<[f64; 3]>>")]
    waypoints: Option<Vec<DVec3>>,
    /// As a spawn's. Without an `order` it changes only the aim.
    #[serde(rename = "target")]
    _target: Option<String>,
    /// A part of the `target`, by name.
    #[serde(rename = "component")]
    _component: Option<String>,
    /// `true` gives the `target` to its turrets; `false` lets them choose again.
    turret_target: Option<bool>,
    /// Limits `turret_target` to one turret, numbered from 0.
    turret: Option<u16>,

    /// Holds the trigger for this many seconds, over `[time, time + fire)`.
    fire: Option<f64>,
    /// Launches one missile.
    #[serde(default)]
    launch: bool,
    /// Drops one countermeasure.
    #[serde(default)]
    countermeasure: bool,
    /// Destroys it, to nobody's credit.
    #[serde(default)]
    destroy: bool,
    /// Takes it away whole.
    #[serde(default)]
    remove: bool,
}

impl Line {
    fn devices(&self) -> [(&'static str, Device, Option<bool>); 4] {
        [
            ("ecm", Device::Ecm, self.ecm),
            ("cloak", Device::Cloak, self.cloak),
            ("spectral_shields", Device::SpectralShields, self.spectral_shields),
            ("blind_fire", Device::BlindFire, self.blind_fire),
        ]
    }

    fn check_figures(&self, table: &mut Reader) {
        let times = [("time", Some(self.time)), ("fire", self.fire)].map(|(key, value)| (key, value, DURATION));
        let amounts =
            [("shields", self.shields), ("armour", self.armour), ("repair", self.repair), ("charge", self.charge)];
        for (key, value, most) in times.into_iter().chain(amounts.map(|(key, value)| (key, value, AMOUNT))) {
            table.require_between(key, value.unwrap_or(0.0), 0.0, most);
        }
        if self.turret.is_some() && self.turret_target.is_none() {
            table.error("turret", "needs `turret_target`");
        }
        if self.turret_target == Some(true) && !table.node.has("target") {
            table.error("turret_target", "needs a `target`");
        }
        if table.node.table().is_some_and(|keys| keys.keys().all(|key| key == "time" || key == "ship"))
            && !table.has_errors()
        {
            table.push(
                table.problem("", "does nothing").cured_by("give it `fire`, `order`, `destroy` or another action"),
            );
        }
    }

    /// The engine drops a scheduled command that it refuses, so what a ship can never do is reported here.
    fn check_fittings(&self, kind: &ShipType, table: &mut Reader) {
        let def = &kind.def;
        let mut needs = |key: &str, given: bool, fitted: bool, what: &str| {
            if given && !fitted {
                table.error(key, format_args!("cannot work: the ship type `{}` has {what}", kind.key));
            }
        };
        for ((key, _, on), fitted) in
            self.devices().into_iter().zip([def.ecm, def.cloak, def.spectral_shields, def.blind_fire])
        {
            needs(key, on == Some(true), fitted, "no such device");
        }
        for (key, index, count) in
            [("group", self.group, kind.groups.len()), ("turret", self.turret, kind.turrets.len())]
        {
            let has = format!("{count} of them, numbered from 0");
            needs(key, index.is_some(), usize::from(index.unwrap_or(0)) < count, &has);
        }
        let carries = |key: &String| {
            kind.mounts.iter().any(|mount| mount.station == Station::Rack && mount.weapon == WeaponId::of(key))
        };
        needs("arm", self.arm.is_some(), self.arm.iter().all(carries), "no rack of that weapon");
    }

    fn warn_if_idle(&self, kind: &ShipType, table: &mut Reader) {
        let lacks = |what: &str| format!("does nothing: the ship type `{}` has no {what}", kind.key);
        if self.fire.is_some() && kind.groups.is_empty() {
            table.warn(
                "fire",
                lacks("fixed guns"),
                "give it `guns`; turrets fire by themselves, and racks on `launch`",
            );
        }
        if self.launch && !kind.mounts.iter().any(|mount| mount.station == Station::Rack) {
            table.warn("launch", lacks("racks"), "give it `racks`");
        }
        if self.countermeasure && kind.def.countermeasures == 0 {
            table.warn("countermeasure", lacks("countermeasures"), "give it `countermeasures`");
        }
    }

    fn settings(&self) -> impl Iterator<Item = Command> {
        let power = |name| [Power::EVEN, Power::SHIELDS, Power::GUNS, Power::ENGINES][name as usize];
        let stores = [
            self.shields.map(|shields| Command::Shields(Quadrants::all(shields))),
            self.armour.map(|armour| Command::Armour(Quadrants::all(armour))),
            self.repair.map(Command::Repair),
            self.charge.map(Command::Charge),
            self.rounds.map(|rounds| Command::Rounds(Some(rounds))),
            self.power.map(power).map(Command::Power),
        ];
        let devices = self.devices().map(|(_, device, on)| Some(Command::Device(device, on?)));
        let switches = [
            self.targetable.map(Command::Targetable),
            self.disable_guns.map(Command::DisableGuns),
            self.free_arcs.map(Command::FreeArcs),
            self.group.map(Command::SelectGroup),
            self.full_guns.map(Command::FullGuns),
            self.synchronise.map(Command::Synchronise),
            self.arm.as_deref().map(WeaponId::of).map(Command::Arm),
            self.play.clone().map(|name| Command::PlayTrack { name, pace: 1.0 }),
            self.undock.then_some(Command::Dock(None)),
        ];
        stores.into_iter().chain(devices).chain(switches).flatten()
    }

    fn deeds(&self) -> impl Iterator<Item = Command> {
        let deeds = [
            self.fire.map(Command::Fire),
            self.launch.then_some(Command::Launch),
            self.countermeasure.then_some(Command::DropCountermeasure),
            self.destroy.then_some(Command::Destroy),
            self.remove.then_some(Command::Remove),
        ];
        deeds.into_iter().flatten()
    }
}

impl Stage<'_> {
    /// `number` counts the spawns' tables too.
    pub(super) fn read_line(&mut self, table: &mut Reader, number: usize) -> Option<()> {
        let line: Line = table.decode("", &[])?;
        line.check_figures(table);
        check_names(table, &["team", "play"]);
        let ships = self.named(table, "ship");
        let targets = self.targets(table, ships.as_ref().map_or(0, |ships| ships.len()));
        let (ships, targets) = (ships?, targets?);
        if line.arm.as_ref().is_some_and(|weapon| !self.types.has(Section::Weapons, weapon)) {
            table.unknown("arm", "weapon", self.types.keys(Section::Weapons));
            return None;
        }
        line.check_fittings(self.kind(ships.start), table);
        line.warn_if_idle(self.kind(ships.start), table);

        let mut settings: Vec<_> = line.settings().collect();
        if let Some(team) = &line.team {
            settings.push(Command::Team(self.team(table, "team", team)?));
        }
        if line.dock.is_some() {
            settings.push(Command::Dock(Some(self.placed[self.named(table, "dock")?.start].id)));
        }
        if line.destroy_component.is_some() {
            let part = self.component(table, "destroy_component", ships.start)?;
            settings.push(Command::ComponentArmour { part, armour: 0.0 });
        }
        if table.has_errors() {
            return None;
        }
        let routes = line.waypoints.as_ref().map_or(Some(Vec::new()), |it| self.routes(table, it, ships.clone()))?;
        self.doubt_gates(table, ships.start, line.order, &targets);
        if settings.is_empty() && line.deeds().next().is_none() && line.order.is_none() && targets.is_empty() {
            // It may give no command at all, but it still visits each ship.
            self.budget.commands(ships.len(), table)?;
        }
        let ends = line.destroy || line.remove;
        self.timeline.push(Timed { table: number, time: line.time, ships: ships.clone(), order: line.order, ends });
        for (place, index) in ships.enumerate() {
            let ship = self.placed[index].id;
            let orders = order_commands(table, line.order, &targets, place, ship)?;
            let turrets = line.turret_target.map(|keeps| Command::TurretTarget {
                turret: line.turret,
                target: share_of(&targets, place).filter(|_| keeps),
            });
            for command in
                settings.iter().chain(routes.get(place)).cloned().chain(orders).chain(turrets).chain(line.deeds())
            {
                self.schedule(table, line.time, ship, command)?;
            }
        }
        Some(())
    }

    pub(super) fn schedule(&mut self, table: &mut Reader, time: f64, ship: ShipId, command: Command) -> Option<()> {
        self.budget.command(&command, table)?;
        let tried = self.world.schedule(time, ship, command.clone());
        tried.map_err(|error| table.error("", format_args!("is refused: {error}"))).ok()?;
        self.plan.script.push((time, ship, command));
        Some(())
    }
}
