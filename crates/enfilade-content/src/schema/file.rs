//! The shape of a whole file: the engine's definitions, and the keys that the loader reads around them.
//!
//! The loader takes a file apart key by key, so as to report every fault. These types only describe it.
#![expect(dead_code, reason = "only their schemas are used")]

use std::collections::BTreeMap;

use enfilade::{AttachmentDef, ModelDef, Rules, ShipDef, TerrainDef, WeaponDef};
use enfilade_looks::{BackdropDef, LookDef, MaterialDef};
use schemars::JsonSchema;

use crate::models::Import;
use crate::packs::Heading;
use crate::scenario::{Line, SpawnDef};

/// A pack of types, or a scenario, which also spawns ships. Its plain keys must come before the first `[heading]`, or
/// TOML puts them inside that.
#[derive(JsonSchema)]
#[schemars(title = "Enfilade pack or scenario", deny_unknown_fields)]
pub(super) struct File {
    #[schemars(flatten)]
    heading: Heading,
    /// Seconds after which the battle ends, rounded up to a whole tick. Default: 600.
    duration: Option<f64>,
    /// The same seed gives the same battle.
    seed: Option<u64>,
    /// Lists of teams, such as `[["red", "gold"]]`. All other teams are hostile, apart from the team `neutral`.
    allies: Option<Vec<Vec<String>>>,
    /// Starts from the `original` rules, and not the `standard` ones.
    original: Option<bool>,
    /// Short for `rules.tick_rate`.
    tick_rate: Option<u32>,
    /// Short for `rules.gravity`.
    gravity: Option<f64>,
    /// Ground for the battle to be fought over. Default: none.
    terrain: Option<Terrain>,
    /// Weapon types, by key.
    weapons: Option<BTreeMap<String, Weapon>>,
    /// Ship types, by key.
    ships: Option<BTreeMap<String, Ship>>,
    /// Models that ships, turrets and other models can use, by key.
    models: Option<BTreeMap<String, Model>>,
    /// The ships that a scenario starts with.
    spawn: Option<Vec<SpawnDef>>,
    /// What happens to them at set times.
    script: Option<Vec<Line>>,
    /// Rules that are set singly, over `standard` or `original`.
    rules: Option<Rules>,
    /// Skies, which the simulation never sees.
    backdrop: Option<Vec<Backdrop>>,
    /// How weapons look and sound, by key.
    looks: Option<BTreeMap<String, Look>>,
    /// What shapes are painted with, by key.
    materials: Option<BTreeMap<String, Material>>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Terrain {
    /// A PNG height map, relative to this file, with -Z at its top. Black is y = 0. Default: generated hills.
    file: Option<String>,
    #[schemars(flatten)]
    def: TerrainDef,
}

#[derive(JsonSchema)]
struct Extends {
    /// The key of another of its sort, from which it takes the keys that it does not give.
    extends: Option<String>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Weapon {
    #[schemars(flatten)]
    extends: Extends,
    #[schemars(flatten)]
    def: WeaponDef,
    /// A key of `looks`. Default: the look with the weapon's own key, or with that of its nearest ancestor.
    look: Option<String>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Ship {
    #[schemars(flatten)]
    extends: Extends,
    #[schemars(flatten)]
    def: ShipDef,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Model {
    #[schemars(flatten)]
    extends: Extends,
    #[schemars(flatten)]
    import: Import,
    /// With a `file`: changes to its markers, by name.
    markers: Option<BTreeMap<String, AttachmentDef>>,
    #[schemars(flatten)]
    def: ModelDef,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Look {
    #[schemars(flatten)]
    extends: Extends,
    #[schemars(flatten)]
    def: LookDef,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Material {
    #[schemars(flatten)]
    extends: Extends,
    #[schemars(flatten)]
    def: MaterialDef,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Backdrop {
    /// The spawn at which the player finds this sky, on arriving by a gate or a warp. Leave it out for the first sky.
    at: Option<String>,
    #[schemars(flatten)]
    def: BackdropDef,
}
