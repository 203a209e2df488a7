//! `enfilade schema`.

use crate::failure::{self, Failure};

#[derive(clap::Args)]
pub struct Schema {
    /// Print the field reference as Markdown in its place
    #[arg(long)]
    markdown: bool,
}

impl Schema {
    pub fn execute(self) -> Result<(), Failure> {
        failure::print(|out| match self.markdown {
            true => write!(out, "{}", enfilade_content::reference()),
            false => writeln!(out, "{:#}", enfilade_content::schema()),
        })
    }
}
