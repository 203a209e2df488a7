//! Everything that is wrong with a file, whatever sort it is.

use std::path::Path;

use crate::disk::Disk;
use crate::document::Node;
use crate::foreign::needs_import;
use crate::packs::SCENARIO_KEYS;
use crate::{Content, Options, Problems, Scenario};

/// Every error and warning in a pack, a scenario or an importable file. A stock scenario's name will do too.
pub fn check(path: impl AsRef<Path>) -> Problems {
    let path = path.as_ref();
    let warnings = || {
        if needs_import(path) {
            return Ok(Content::open(path)?.warnings);
        }
        if !path.exists() {
            return Ok(Scenario::load(path, &Options::default())?.content.warnings);
        }
        let source = Disk::Plain.source(path)?;
        let root = Node::parse(&source)?;
        if SCENARIO_KEYS.iter().any(|key| root.has(key)) {
            Ok(Scenario::from_source(&source, &Options::default())?.content.warnings)
        } else {
            Ok(Content::from_source(&source)?.warnings)
        }
    };
    warnings().unwrap_or_else(|problems: Problems| problems)
}
