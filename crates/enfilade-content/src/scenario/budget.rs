//! Bounds what a short scenario can ask of a world, since one line can stand for a whole formation.

use enfilade::{Catalog, Command, ShipType, Station, WeaponDef, WeaponKind};

use super::Placed;
use crate::document::Reader;
use crate::limits;

#[derive(Default)]
pub(super) struct Budget {
    fittings: usize,
    rays: f64,
    commands: usize,
}

/// Shots a second, at its fastest. Each blast of a cluster counts as one.
fn rate(def: &WeaponDef) -> f64 {
    def.fire_rate.max(def.shortest_gap().map_or(0.0, f64::recip)) * f64::from(def.pellets * def.projectile.cluster)
}

/// Rays a second that a ship casts with every weapon firing. Shots and missiles have limits of their own.
fn rays(kind: &ShipType, catalog: &Catalog) -> f64 {
    let weapons = kind.mounts.iter().map(|mount| &catalog[mount.weapon].def);
    weapons.filter(|def| def.kind == WeaponKind::Beam || def.projectile.instant).map(rate).sum()
}

/// Refuses ships whose blasts could list more hits in a tick than memory holds. Racks soon run out, so they are spared.
pub(super) fn check_blasts(placed: &[Placed], catalog: &Catalog, file: &mut Reader) {
    let kinds = || placed.iter().map(|ship| &catalog[ship.kind]);
    let smallest = kinds().map(|kind| kind.radius).fold(f64::INFINITY, f64::min);
    let hits = |def: &WeaponDef| {
        let across = def.blast_radius / smallest;
        rate(def) * (across * across * across).min(placed.len() as f64)
    };
    let mounts = kinds().flat_map(|kind| &kind.mounts).filter(|mount| mount.station != Station::Rack);
    if mounts.map(|mount| hits(&catalog[mount.weapon].def)).sum::<f64>() > limits::BLAST_HITS as f64 {
        let cause = format!("the ships' blasts could pass the limit of {} hits a second", limits::BLAST_HITS);
        file.push(file.problem("", cause).cured_by("lower a `blast_radius`, or the `fire_rate` of its weapon"));
    }
}

impl Budget {
    /// Takes room for a spawn's ships, or reports that there is none.
    pub fn spawn(&mut self, kind: &ShipType, count: usize, catalog: &Catalog, table: &mut Reader) {
        let fittings = self.fittings + count * (kind.parts.len() + kind.mounts.len());
        let rays = self.rays + count as f64 * rays(kind, catalog);
        let past = "takes the scenario past the limit of";
        if fittings > limits::FITTINGS {
            table.error("count", format_args!("{past} {} parts and weapons, over all its ships", limits::FITTINGS));
        } else if rays > limits::RAYS as f64 {
            table.error("", format_args!("{past} {} beams and instant hits a second", limits::RAYS));
        } else {
            (self.fittings, self.rays) = (fittings, rays);
        }
    }

    /// Takes room for one command to one ship.
    pub fn command(&mut self, command: &Command, table: &mut Reader) -> Option<()> {
        self.commands(if let Command::Waypoints(places) = command { places.len().max(1) } else { 1 }, table)
    }

    pub fn commands(&mut self, count: usize, table: &mut Reader) -> Option<()> {
        self.commands = self.commands.saturating_add(count);
        if self.is_spent() {
            table.error("", format_args!("takes the script past the limit of {} commands", limits::COMMANDS));
        }
        (!self.is_spent()).then_some(())
    }

    pub fn is_spent(&self) -> bool {
        self.commands > limits::COMMANDS
    }
}

/// Refuses a long name at any of these keys, since each ship of a formation gets a copy.
pub(super) fn check_names(table: &mut Reader, keys: &[&str]) {
    for key in keys {
        if table.get(key).and_then(|name| name.text()).is_some_and(|name| name.len() > limits::NAME) {
            table.error(key, format_args!("is longer than the limit of {} bytes", limits::NAME));
        }
    }
}
