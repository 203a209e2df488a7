//! `enfilade import`.

use std::io::Write;
use std::path::PathBuf;

use enfilade_content::{ArmourKinds, ImportOptions, Imported, printable};
use enfilade_lab::figures::counted;
use enfilade_lab::{FileKind, OutputFile, seal};

use crate::failure::{self, Failure};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Import {
    /// rules.ini files, each overriding those before it, or gunstats.bin, missilestats.bin and shipstats.bin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The pack to write; `-` is standard output
    #[arg(short, long, value_name = "PACK.toml")]
    out: PathBuf,
    /// Make the pack a scenario too, in which these two units fight
    #[arg(long, value_name = "UNIT,UNIT", value_parser = two_units)]
    duel: Option<[String; 2]>,
    /// 5 for Tiberian Sun, or 11 for Red Alert 2 [default: as most warheads have]
    #[arg(long, value_name = "N", value_parser = armour_kinds)]
    armour_kinds: Option<ArmourKinds>,
    /// Name everything that a remark is about, and not only the first few
    #[arg(short, long)]
    verbose: bool,
}

fn two_units(text: &str) -> Result<[String; 2], &'static str> {
    text.split_once(',').map(|pair| <[_; 2]>::from(pair).map(str::to_owned)).ok_or("give two ids with a comma between")
}

fn armour_kinds(text: &str) -> Result<ArmourKinds, &'static str> {
    match text {
        "5" => Ok(ArmourKinds::Five),
        "11" => Ok(ArmourKinds::Eleven),
        _ => Err("give 5 or 11"),
    }
}

impl Import {
    pub fn execute(self) -> Result<(), Failure> {
        let options = ImportOptions { duel: self.duel.clone(), armour_kinds: self.armour_kinds, verbose: self.verbose };
        let imported = Imported::read(&self.files, &options)?;
        let pack = Output::create(FileKind::import(&imported.pack), Some(&self.out), &self.files)?;
        pack.finish(|| seal::import(&imported.pack))?;
        // Each warning stands for many lines, so quoting the first would only bury the rest.
        for warning in imported.warnings.iter() {
            let _ = writeln!(std::io::stderr(), "warning: {warning}");
        }
        if OutputFile::is_standard_output(&self.out) {
            let _ = self.summarise(&imported, &mut std::io::stderr());
            return Ok(());
        }
        failure::print(|out| self.summarise(&imported, out))
    }

    fn summarise(&self, imported: &Imported, out: &mut dyn Write) -> std::io::Result<()> {
        let pack = printable(&self.out.display().to_string());
        let count = |&(number, noun): &(usize, &str)| match noun {
            "infantry" | "aircraft" => format!("{number} {noun}"),
            _ => counted(number, noun),
        };
        let counts: Vec<_> = imported.counts.iter().map(count).collect();
        writeln!(out, "Wrote {pack}: {}.", if counts.is_empty() { "no types".to_owned() } else { counts.join(", ") })?;
        let marked = ("Not simulated, and marked so in the pack", &imported.not_simulated);
        for (title, lines) in [("Left out", &imported.left_out), marked] {
            if !lines.is_empty() {
                writeln!(out, "{title}:")?;
            }
            lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
        match (&self.duel, &imported.rivals) {
            (Some(_), _) => writeln!(out, "Fight the duel with `enfilade run {pack}`."),
            (None, Some(rivals)) => {
                writeln!(out, "For a fight, add `--duel {}` and run the pack.", printable(&rivals.join(",")))
            }
            (None, None) => Ok(()),
        }
    }
}
