//! A battle's content in one value, with nothing else of the files that it came from.

mod height_map;
mod spares;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use enfilade::{ShipType, ShipTypeId};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
pub use spares::{Addendum, Spares};

use crate::disk::{Archive, Disk};
use crate::document::{Node, Origin, Source, Value, write_entry};
use crate::packs::{FORMAT, SCENARIO_KEYS};
use crate::scenario::Written;
use crate::{Options, Problem, Problems, Scenario, limits};

/// The one folder of a bundle's files.
const FOLDER: &str = "0";
const HEIGHT_MAP: &str = "terrain.png";

/// All that a battle needs. It is `serde` data, and loads the same battle on any machine, without reading a file.
///
/// It is written afresh from what was loaded: one scenario with its settings applied, the types that its ships use,
/// their models' geometry and paint, and the ground. No path, comment, other type or metadata is copied into it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    options: Options,
    /// As an archive's. Release 0.1.0 kept the files as they were, with the stock pack and the links between them.
    stock: Vec<(String, String)>,
    /// The scenario is one of that stock.
    is_stock: bool,
    /// The scenario, and then the rest.
    files: Vec<(String, ByteBuf)>,
    links: BTreeMap<String, usize>,
    #[serde(skip)]
    spares: Option<Spares>,
}

impl Bundle {
    /// Loads a scenario as [`Scenario::load`] does, and keeps what its battle needs.
    pub fn gather(name_or_path: impl AsRef<Path>, options: &Options) -> Result<(Scenario, Self), Problems> {
        let disk = Disk::Noting(Arc::default());
        let source = Scenario::find(name_or_path.as_ref(), &disk)?;
        let (scenario, Written { top, types }) = Scenario::read(&source, options, disk.clone())?;
        let mut files = vec![(format!("{FOLDER}/scenario.toml"), ByteBuf::from(outline(&scenario, top)))];
        if let Some(map) = scenario.content.catalog.terrain().and_then(|terrain| terrain.def.map.as_ref()) {
            files.push((format!("{FOLDER}/{HEIGHT_MAP}"), height_map::encode(map).map_err(Problem::new)?.into()));
        }
        let options = Options { sets: Vec::new(), ..options.clone() };
        let (stock, links) = Default::default();
        let mut bundle = Self { options, stock, is_stock: false, files, links, spares: None };
        let mut spares = Spares::new(types, scenario.content.clone(), disk);
        let kinds: Vec<_> = scenario.ships().iter().map(|ship| ship.kind).collect();
        bundle.add(spares.take(&kinds, &[])?.unwrap_or_default());
        bundle.check(&scenario, &kinds)?;
        Ok((scenario, Self { spares: Some(spares), ..bundle }))
    }

    /// It is better to refuse at once than to write a recording that does not play.
    fn check(&self, scenario: &Scenario, kinds: &[ShipTypeId]) -> Result<(), Problems> {
        let refusal = |why: &str| Problem::new(format_args!("the scenario cannot go into a recording, since {why}"));
        let failure = |problems| Problems::from(refusal("what it uses does not load by itself")).and(problems);
        let copy = self.clone().load().map_err(failure)?.content.catalog;
        let mut kinds = kinds.to_vec();
        kinds.sort_unstable();
        kinds.dedup();
        let own = kinds.into_iter().map(|kind| &scenario.content.catalog[kind]);
        match own.into_iter().find(|kind| !copy.ship(kind.id).is_some_and(|copy| is_built_alike(kind, copy))) {
            Some(kind) => {
                let why = format!("the model of `{}` reads differently without the types that are not used", kind.key);
                Err(refusal(&why).cured_by("name its nodes for the weapons and models that they carry").into())
            }
            None => Ok(()),
        }
    }

    /// The options that the scenario is loaded with. Its settings have been written into it, so they are not listed.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The types that it was gathered beside and does not hold. They do not travel with it.
    pub fn take_spares(&mut self) -> Option<Spares> {
        self.spares.take()
    }

    /// Takes in types from its spares, in the order that they were taken.
    pub fn add(&mut self, Addendum { text, files }: Addendum) {
        self.files.iter_mut().take(1).for_each(|(_, scenario)| scenario.extend_from_slice(text.as_bytes()));
        self.files.extend(files.into_iter().map(|(name, bytes)| (format!("{FOLDER}/{name}"), bytes)));
    }

    /// Loads the scenario. It has no warnings, since nobody can mend it.
    pub fn load(self) -> Result<Scenario, Problems> {
        let Self { options, stock, is_stock, files, links, .. } = self;
        let texts = stock.iter().map(|(_, text)| text.len() as u64);
        if stock.len() > limits::PACKS || texts.sum::<u64>() > limits::FILE_SIZE {
            return Err(Problem::new("its stock pack is past the limits").into());
        }
        let main = PathBuf::from(files.first().map_or("", |(path, _)| path));
        let disk = Disk::Packed(Arc::new(Archive { stock, files, links }));
        let mut source = disk.source(&main)?;
        if is_stock {
            source = Source::new(source.name(), source.text(), &source.folder, Origin::Stock);
        }
        let mut scenario = Scenario::from_disk(&source, &options, disk)?;
        (scenario.content.files, scenario.content.warnings) = Default::default();
        Ok(scenario)
    }
}

/// The scenario's file, without its types.
fn outline(scenario: &Scenario, mut top: Node) -> String {
    let place = top.place.clone();
    let words = |text: &str| Node::new(Value::Text(text.to_owned()), &place);
    if let Some(file) = top.get_mut("terrain").and_then(|terrain| terrain.get_mut("file")) {
        *file = words(HEIGHT_MAP);
    }
    let mut text = format!("format = {FORMAT}\n");
    write_entry(&mut text, &["name"], &words(&scenario.name));
    write_entry(&mut text, &["description"], &words(&scenario.description));
    for key in SCENARIO_KEYS {
        top.get(key).into_iter().for_each(|node| write_entry(&mut text, &[key], node));
    }
    text
}

/// A node's name may name any weapon or model, so a glTF file is the one thing that the others could bear on.
fn is_built_alike(kind: &ShipType, copy: &ShipType) -> bool {
    let mounts = |kind: &ShipType| kind.mounts.iter().map(|it| (it.weapon, it.station, it.rest)).collect::<Vec<_>>();
    let parts = |kind: &ShipType| kind.parts.iter().map(|it| (it.class, it.armour, it.rest)).collect::<Vec<_>>();
    kind.bounds == copy.bounds && mounts(kind) == mounts(copy) && parts(kind) == parts(copy)
}
