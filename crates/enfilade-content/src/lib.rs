//! Reads Enfilade's packs, scenarios and glTF models into a checked [`Catalog`](enfilade::Catalog), and holds the
//! stock pack.
//!
//! A pack is TOML, and the keys of its types are the fields of the engine's own definitions. A load reports every
//! fault that it can find at once, each with its file and line.
//!
//! ```
//! use enfilade_content::{Options, Scenario};
//!
//! let text = r#"
//!     format = 1
//!     duration = 5
//!
//!     [ships.drone]
//!     max_speed = 80
//!     guns = [{ weapon = "laser_cannon" }]
//!
//!     [[spawn]]
//!     name = "wing"
//!     ship = "drone"
//!     team = "red"
//!     count = 3
//! "#;
//! let mut battle = Scenario::parse(text, "drones.toml", &Options::default())?.start();
//! while !battle.is_over() {
//!     battle.world.tick();
//! }
//! assert!(battle.ship("wing.3").is_some());
//! # Ok::<(), enfilade_content::Problems>(())
//! ```

mod bundle;
mod bytes;
mod check;
mod disk;
mod document;
mod foreign;
mod import;
pub mod limits;
mod listing;
mod models;
mod names;
mod open;
mod packs;
mod problems;
mod scenario;
mod schema;
mod source;
mod stock;
mod text;

pub use bundle::{Addendum, Bundle, Spares};
pub use check::check;
pub use document::{NotASetting, Setting};
pub use import::{ArmourKinds, ImportOptions, Imported};
pub use listing::Listing;
pub use models::{GltfMaterials, GltfMesh, GltfShading};
pub use packs::Content;
pub use problems::{Problem, Problems};
pub use scenario::{Backdrops, Battle, Options, Placed, Roster, Scenario};
pub use schema::{reference, schema};
pub use stock::{StockScenario, stock_scenarios};
pub use text::{decode_text, is_printable, printable};
