//! The scenario at each point of a sweep's grid.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use enfilade_content::{Options, Scenario, Setting, printable};
use itertools::Itertools;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::Axis;
use crate::batch::{self, Contest};
use crate::{Error, NotSimulated};

/// Points that are kept loaded at once.
pub(super) const HELD: usize = 128;

/// A scenario to load again and again with other values.
pub(crate) struct Variants {
    path: PathBuf,
    options: Options,
    /// Each file that has been read, as it was the first time.
    stamps: Mutex<BTreeMap<PathBuf, Option<(u64, SystemTime)>>>,
}

impl Variants {
    pub fn new<'a>(path: &Path, options: &Options, keys: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let mut seen = BTreeSet::new();
        for key in keys {
            let cause = match key {
                "seed" => "the seeds are given by --seeds and --seed",
                "duration" if options.duration.is_some() => "--duration sets it",
                "tick_rate" | "rules.tick_rate" if options.tick_rate.is_some() => "--tick-rate sets it",
                "original" if options.original => "--original sets it",
                _ if !seen.insert(key) => "it is varied already",
                _ => continue,
            };
            return Err(Error::refused(format!("cannot vary `{key}`: {cause}")));
        }
        Ok(Self { path: path.to_owned(), options: options.clone(), stamps: Mutex::default() })
    }

    /// It fails if a file has been saved since an earlier load, which would mix two versions in one result.
    pub fn load(&self, values: impl IntoIterator<Item = Setting>) -> Result<Contest, Error> {
        let mut options = self.options.clone();
        options.sets.extend(values);
        let scenario = Scenario::load(&self.path, &options)?;
        for file in &scenario.content.files {
            let stamp = file.metadata().and_then(|found| Ok((found.len(), found.modified()?))).ok();
            if *self.stamps.lock().expect("no panic holds it").entry(file.clone()).or_insert(stamp) != stamp {
                let name = file.file_name().unwrap_or_default().display();
                return Err(Error::refused(format!("{name} was changed while it was being measured")));
            }
        }
        Ok(Contest::new(scenario))
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.stamps.lock().expect("no panic holds it").keys().cloned().collect()
    }

    /// A value with each path in it cut down to its file's name.
    fn without_folders(&self, value: &str) -> String {
        let folder = self.path.parent().unwrap_or(&self.path);
        let cut = |text: &str| {
            // A load takes either slash on every system.
            let name = text.rsplit_once(['/', '\\']).filter(|_| folder.join(text.replace('\\', "/")).is_file());
            name.map_or(text, |(_, name)| name).to_owned()
        };
        cut(value).split('"').map(|part| cut(part).split('\'').map(cut).join("'")).join("\"")
    }
}

/// Every combination of the axes' values. The last axis changes fastest.
pub(super) struct Grid {
    pub variants: Variants,
    axes: Vec<Axis>,
    /// For each axis, its values as results show them. Those may go to a stranger, so they name no folder.
    labels: Vec<Vec<String>>,
}

/// What loading each value once has shown.
pub(super) struct Survey {
    pub teams: Vec<String>,
    pub digest: u64,
    /// Some ship is not simulated in full.
    pub has_marks: bool,
    /// Some of the points, the first among them.
    pub loaded: BTreeMap<u64, Contest>,
}

impl Grid {
    pub fn new(variants: Variants, axes: Vec<Axis>) -> Self {
        let labels = axes.iter().map(|axis| {
            let labels: Vec<_> = axis.values.iter().map(|value| printable(&variants.without_folders(value))).collect();
            // Such as two versions of one file.
            let is_ambiguous = !labels.iter().all_unique();
            let number = |(label, place)| if is_ambiguous { format!("{label} ({place})") } else { label };
            labels.into_iter().zip(1_usize..).map(number).collect()
        });
        Self { labels: labels.collect(), variants, axes }
    }

    pub fn labels(&self, point: u64) -> Vec<String> {
        pick(self.labels.iter(), point)
    }

    pub fn load(&self, point: u64) -> Result<Contest, Error> {
        let keys = self.axes.iter().map(|axis| axis.key.clone());
        let values = pick(self.axes.iter().map(|axis| &axis.values), point);
        self.variants.load(keys.zip(values).map(|(key, value)| Setting { key, value }))
    }

    /// Loads each value of each axis, with the other axes at their first, so that a wrong one is refused at once.
    pub fn survey(&self) -> Result<Survey, Error> {
        let (mut points, mut stride) = (vec![0], 1);
        for axis in self.axes.iter().rev() {
            points.extend((1..axis.values.len() as u64).map(|value| value * stride));
            stride *= axis.values.len() as u64;
        }
        let seen = batch::each(0..points.len() as u64, |index| {
            let contest = self.load(points[index as usize])?;
            let is_marked = !NotSimulated::in_scenario(&contest.scenario).is_empty();
            Ok((digest(&contest), contest.teams.clone(), is_marked, (index < HELD as u64).then_some(contest)))
        })?;
        let has_marks = seen.iter().any(|(_, _, is_marked, _)| *is_marked);
        let (mut teams, mut loaded, mut all) = (Vec::new(), BTreeMap::new(), Xxh3::new());
        for (point, (digest, own_teams, _, contest)) in points.into_iter().zip(seen) {
            all.update(&digest.to_le_bytes());
            all.update(self.labels(point).join("\0").as_bytes());
            loaded.extend(contest.map(|contest| (point, contest)));
            for team in own_teams {
                teams.extend((!teams.contains(&team)).then_some(team));
            }
        }
        Ok(Survey { teams, digest: all.digest(), has_marks, loaded })
    }
}

/// One of each axis's texts.
fn pick<'a>(axes: impl DoubleEndedIterator<Item = &'a Vec<String>>, mut point: u64) -> Vec<String> {
    let mut picked = Vec::new();
    for texts in axes.rev() {
        picked.insert(0, texts[(point % texts.len() as u64) as usize].clone());
        point /= texts.len() as u64;
    }
    picked
}

/// Of all that decides a battle. Comments, looks, line endings and paths are no part of it, so machines agree on it.
fn digest(contest: &Contest) -> u64 {
    let Contest { scenario, world, .. } = contest;
    let catalog = world.catalog();
    let weapons: Vec<_> = catalog.weapons().map(|weapon| (&weapon.key, &weapon.def)).collect();
    let ships: BTreeMap<_, _> =
        scenario.ships().iter().map(|ship| (&catalog[ship.kind].key, &catalog[ship.kind].def)).collect();
    let (models, terrain) = (catalog.models().collect::<Vec<_>>(), catalog.terrain().map(|terrain| &terrain.def));
    let all = (env!("CARGO_PKG_VERSION"), world.hash(), scenario.duration, weapons, ships, models, terrain);
    xxh3_64(&rmp_serde::to_vec(&all).expect("definitions are plain data"))
}
