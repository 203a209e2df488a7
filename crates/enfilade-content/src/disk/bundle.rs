//! A scenario's files, in one value.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use toml_parser::lexer::TokenKind;

use super::{Disk, Notes, lock};
use crate::document::{Origin, Source, too_large};
use crate::{Options, Problem, Problems, Scenario, limits, stock};

/// All that a scenario was loaded from: its files, the stock pack of the day and its options. It is `serde` data, and
/// loads the same scenario on any machine, without reading a file.
///
/// It holds nothing but content: no comment, no name of a folder above the scenario's, and no model's outside pictures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    options: Options,
    /// Each name and text.
    stock: Vec<(String, String)>,
    /// The scenario is one of the stock.
    is_stock: bool,
    /// The scenario, and then the rest. Each path is its folder's number and its own name, such as `0/duel.toml`.
    files: Vec<(String, ByteBuf)>,
    /// From a folder's number and a path as it is written there, to an index into `files`.
    links: BTreeMap<String, usize>,
}

impl Bundle {
    /// Loads a scenario as [`Scenario::load`] does, and keeps what it read.
    pub fn gather(name_or_path: impl AsRef<Path>, options: &Options) -> Result<(Scenario, Self), Problems> {
        let notes = Arc::new(Mutex::new(Notes { kept: Some(Vec::new()), ..Notes::default() }));
        let disk = Disk::Noting(notes.clone());
        let source = Scenario::find(name_or_path.as_ref(), &disk)?;
        let scenario = Scenario::from_disk(&source, options, disk)?;
        let Notes { named, kept, doubts } = std::mem::take(&mut *lock(&notes));
        if let Some(doubt) = doubts.into_iter().next() {
            return Err(Problem::new(doubt).into());
        }

        let is_stock = source.origin == Origin::Stock;
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut folders = IndexSet::from([real(&source.folder.join("."))]);
        let mut within =
            |folder: &Path, name: &str| format!("{}/{name}", folders.insert_full(real(&folder.join("."))).0);
        let mut files = IndexMap::new();
        let mut keep = |identity: PathBuf, folder: &Path, path: &Path, bytes: Vec<u8>| {
            let name = within(folder, &path.file_name().unwrap_or_default().to_string_lossy());
            files.entry(identity).or_insert((name, ByteBuf::from(bytes)));
        };
        if is_stock {
            keep(PathBuf::new(), &source.folder, Path::new(source.name()), source.text().into());
        }
        for (path, bytes) in kept.into_iter().flatten() {
            keep(real(&path), path.parent().unwrap_or(&path), &path, bytes);
        }
        let link = |(folder, written): &(PathBuf, String)| {
            let index = files.get_index_of(&real(&folder.join(written)))?;
            Some((within(folder, written), index))
        };
        let links = named.iter().filter_map(link).collect();
        let stock = stock::packs().map(|pack| (pack.name().to_owned(), pack.text().to_owned())).collect();
        Ok((scenario, Self { options: options.clone(), stock, is_stock, files: files.into_values().collect(), links }))
    }

    /// The options that the scenario is loaded with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Loads the scenario.
    pub fn load(self) -> Result<Scenario, Problems> {
        let texts = self.stock.iter().map(|(_, text)| text.len() as u64);
        if self.stock.len() > limits::PACKS || texts.sum::<u64>() > limits::FILE_SIZE {
            return Err(Problem::new("its stock pack is past the limits").into());
        }
        let main = PathBuf::from(self.files.first().map_or("", |(path, _)| path));
        let (options, is_stock, disk) = (self.options.clone(), self.is_stock, Disk::Bundled(Arc::new(self)));
        let mut source = Source::read_from(&disk, &main)?;
        if is_stock {
            source = Source::new(source.name(), source.text(), &source.folder, Origin::Stock);
        }
        let mut scenario = Scenario::from_disk(&source, &options, disk)?;
        scenario.content.files.clear();
        Ok(scenario)
    }

    pub(super) fn stock_packs(&self) -> Vec<Arc<Source>> {
        self.stock.iter().map(|(name, text)| Source::new(name, text, Path::new(""), Origin::Stock)).collect()
    }

    pub(super) fn locate(&self, folder: &Path, written: &str) -> PathBuf {
        let link = format!("{}/{written}", folder.display());
        self.links.get(&link).and_then(|&index| self.files.get(index)).map_or(&link, |(path, _)| path).into()
    }

    pub(super) fn bytes(&self, path: &Path) -> io::Result<&[u8]> {
        let found = self.files.iter().find(|(own, _)| path == Path::new(own));
        found.map(|(_, bytes)| &bytes[..]).ok_or_else(|| io::Error::other("the recording does not hold it"))
    }

    pub(super) fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.bytes(path)?;
        if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes.to_vec()) }
    }
}

/// Any file of nothing but comments loads as a pack, so they must not travel.
pub(crate) fn without_comments(toml: &[u8]) -> Vec<u8> {
    let text = std::str::from_utf8(toml).unwrap_or_default();
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() != TokenKind::Comment);
    tokens.flat_map(|token| &toml[token.span().start()..token.span().end()]).copied().collect()
}
