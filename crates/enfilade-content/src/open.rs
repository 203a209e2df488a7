//! Content from a file of any sort.

use std::path::Path;

use crate::foreign::needs_import;
use crate::{Content, Imported, Problems};

impl Content {
    /// As [`load`](Self::load), but a file that can be imported will do too.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let path = path.as_ref();
        if !needs_import(path) {
            return Self::load(path);
        }
        let Imported { pack, warnings, .. } = Imported::read(&[path], &Default::default())?;
        let mut content = Self::parse(&pack, format!("the import of {}", path.display()))?;
        content.files = path.canonicalize().into_iter().collect();
        content.warnings = warnings.and(content.warnings);
        Ok(content)
    }
}
