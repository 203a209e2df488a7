//! The embedded pack and scenarios.

use std::path::Path;
use std::sync::Arc;

use crate::document::{Node, Origin, Source};

macro_rules! embed {
    ($folder:literal: $($name:literal),+) => {
        &[$((
            $name,
            concat!("stock/", $folder, $name, ".toml"),
            include_str!(concat!("../stock/", $folder, $name, ".toml")),
        )),+]
    };
}

/// Name, path and text.
type File = (&'static str, &'static str, &'static str);

const PACKS: &[File] = embed!("":
    "weapons", "looks", "materials", "turrets", "models", "markers", "surface", "armoury",
    "ships/petrel", "ships/avocet", "ships/skua", "ships/gannet", "ships/albatross", "ships/heron",
    "ships/earwig", "ships/stag", "ships/weevil", "ships/goliath", "ships/lanternfly", "ships/rocks",
    "ships/pelican", "ships/haulers", "ships/glowworm", "ships/proto_gate", "ships/advanced_gate",
    "ships/vehicles", "ships/garrison"
);
const SCENARIOS: &[File] = embed!("scenarios/":
    "skirmish", "gallery", "armada", "siege", "lasers", "gates", "warp", "collapse", "surface",
    "armoury"
);

/// A scenario that is built in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StockScenario {
    /// What [`Scenario::load`](crate::Scenario::load) knows it by.
    pub name: &'static str,
    /// What happens in it.
    pub description: String,
}

/// The scenarios that are built in.
pub fn stock_scenarios() -> Vec<StockScenario> {
    let describe = |file| Some(Node::parse(&source(file)).ok()?.get("description")?.text()?.to_owned());
    SCENARIOS
        .iter()
        .map(|file| StockScenario { name: file.0, description: describe(file).unwrap_or_default() })
        .collect()
}

fn source((_, path, text): &File) -> Arc<Source> {
    Source::new(path, text, Path::new(""), Origin::Stock)
}

pub(crate) fn packs() -> impl Iterator<Item = Arc<Source>> {
    PACKS.iter().map(source)
}

pub(crate) fn scenario(name: &str) -> Option<Arc<Source>> {
    SCENARIOS.iter().find(|file| file.0 == name).map(source)
}

pub(crate) fn scenario_names<'a>() -> impl Iterator<Item = &'a str> {
    SCENARIOS.iter().map(|file| file.0)
}
