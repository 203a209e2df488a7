//! `enfilade check`.

use std::path::PathBuf;

use enfilade_content::printable;
use enfilade_lab::figures::counted;

use crate::failure::{self, Failure};

#[derive(clap::Args)]
pub struct Check {
    /// Packs, scenarios or importable files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn execute(self) -> Result<(), Failure> {
        let mut is_sound = true;
        for file in &self.files {
            let problems = enfilade_content::check(file);
            failure::show_all(&problems);
            let errors = problems.iter().filter(|problem| problem.is_error()).count();
            let warnings = problems.iter().len() - errors;
            is_sound &= errors == 0 && (warnings == 0 || !self.strict);
            let name = printable(&file.display().to_string());
            let verdict = format!("{name}: {}, {}", counted(errors, "error"), counted(warnings, "warning"));
            failure::print(|out| writeln!(out, "{verdict}"))?;
        }
        if is_sound { Ok(()) } else { Err(Failure::Input(Default::default())) }
    }
}
