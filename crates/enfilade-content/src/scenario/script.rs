//! A scenario's `[[script]]` lines, as the engine's commands.

use enfilade::limits::{AMOUNT, DURATION};
use enfilade::{Command, Device, Power, Quadrants, ShipId, ShipType, Station, WeaponId};
use serde::Deserialize;

use super::orders::{OrderName, order_commands, share_of};
use super::stage::Stage;
use crate::document::Reader;
use crate::limits;
use crate::packs::Section;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PowerName {
    Even,
    Shields,
    Guns,
    Engines,
}

/// A line may do several things. They are done in this order, so that a line can choose its guns and fire them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    #[serde(default)]
    time: f64,
    #[serde(rename = "ship")]
    _ship: String,

    team: Option<String>,
    shields: Option<f64>,
    armour: Option<f64>,
    charge: Option<f64>,
    rounds: Option<u32>,
    power: Option<PowerName>,
    ecm: Option<bool>,
    cloak: Option<bool>,
    spectral_shields: Option<bool>,
    blind_fire: Option<bool>,
    targetable: Option<bool>,
    disable_guns: Option<bool>,
    free_arcs: Option<bool>,
    group: Option<u16>,
    full_guns: Option<bool>,
    synchronise: Option<bool>,
    arm: Option<String>,
    play: Option<String>,
    dock: Option<String>,
    #[serde(default)]
    undock: bool,
    destroy_component: Option<String>,

    order: Option<OrderName>,
    #[serde(rename = "target")]
    _target: Option<String>,
    #[serde(rename = "component")]
    _component: Option<String>,
    turret_target: Option<bool>,
    turret: Option<u16>,

    fire: Option<f64>,
    #[serde(default)]
    launch: bool,
    #[serde(default)]
    countermeasure: bool,
    #[serde(default)]
    destroy: bool,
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
        let amounts = [("shields", self.shields), ("armour", self.armour), ("charge", self.charge)];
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

    fn settings(&self) -> impl Iterator<Item = Command> {
        let power = |name| [Power::EVEN, Power::SHIELDS, Power::GUNS, Power::ENGINES][name as usize];
        let stores = [
            self.shields.map(|shields| Command::Shields(Quadrants::all(shields))),
            self.armour.map(|armour| Command::Armour(Quadrants::all(armour))),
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
    pub(super) fn read_line(&mut self, table: &mut Reader) -> Option<()> {
        let line: Line = table.decode("", &[])?;
        line.check_figures(table);
        let (ships, targets) = (self.named(table, "ship"), self.targets(table));
        let (ships, targets) = (ships?, targets?);
        if line.arm.as_ref().is_some_and(|weapon| !self.types.has(Section::Weapons, weapon)) {
            table.unknown("arm", "weapon", self.types.keys(Section::Weapons));
            return None;
        }
        line.check_fittings(self.kind(ships.start), table);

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
        for (place, index) in ships.enumerate() {
            let ship = self.placed[index].id;
            let orders = order_commands(table, line.order, &targets, place, ship)?;
            let turrets = line.turret_target.map(|keeps| Command::TurretTarget {
                turret: line.turret,
                target: share_of(&targets, place).filter(|_| keeps),
            });
            for command in settings.iter().cloned().chain(orders).chain(turrets).chain(line.deeds()) {
                self.schedule(table, line.time, ship, command)?;
            }
        }
        Some(())
    }

    pub(super) fn schedule(&mut self, table: &mut Reader, time: f64, ship: ShipId, command: Command) -> Option<()> {
        if self.plan.script.len() == limits::COMMANDS {
            table.error("", format_args!("takes the script past the limit of {} commands", limits::COMMANDS));
            return None;
        }
        let tried = self.world.schedule(time, ship, command.clone());
        tried.map_err(|error| table.error("", format_args!("is refused: {error}"))).ok()?;
        self.plan.script.push((time, ship, command));
        Some(())
    }
}
