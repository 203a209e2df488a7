//! That no crate's modules form a cycle, and that the engine's are in their layers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// The engine's, lowest first.
const LAYERS: [&str; 8] = ["base", "defs", "protocol", "state", "query", "systems", "ai", "world"];

/// From the crate's root.
type Name = Vec<String>;

/// One file.
#[derive(Default)]
struct Module {
    defines: BTreeSet<String>,
    /// What it brings into scope, each by its new name. A glob's is `*`.
    imports: Vec<(String, Name)>,
    /// Every path that it writes.
    paths: Vec<Name>,
    /// The types that it gives methods of their own.
    extends: Vec<String>,
}

impl Module {
    fn import(&mut self, mut path: Name, tree: &UseTree) {
        let (name, last) = match tree {
            UseTree::Path(step) => return self.import([path, vec![step.ident.to_string()]].concat(), &step.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(path.clone(), tree)),
            UseTree::Name(name) if name.ident == "self" => (path.last().unwrap().clone(), None),
            UseTree::Name(name) => (name.ident.to_string(), Some(&name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), Some(&rename.ident)),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend(last.map(ToString::to_string));
        self.paths.push(path.clone());
        self.imports.push((name, path));
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(import) => return self.import(Vec::new(), &import.tree),
            Item::Impl(block) => {
                if let (None, syn::Type::Path(extended)) = (&block.trait_, &*block.self_ty) {
                    self.extends.push(extended.path.segments[0].ident.to_string());
                }
                None
            }
            Item::Const(it) => Some(&it.ident),
            Item::Enum(it) => Some(&it.ident),
            Item::Fn(it) => Some(&it.sig.ident),
            Item::Macro(it) => it.ident.as_ref(),
            Item::Struct(it) => Some(&it.ident),
            Item::Trait(it) => Some(&it.ident),
            Item::Type(it) => Some(&it.ident),
            _ => None,
        };
        self.defines.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(name: &str) -> Self {
        let mut read = Self::default();
        read.read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src")), &[]);
        read
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let is_parent = stem == "mod" || parent.is_empty() && ["lib", "main"].contains(&stem);
            let name = if is_parent { parent.to_vec() } else { [parent, &[stem.to_owned()]].concat() };
            if path.is_dir() {
                self.read_folder(&path, &name);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.add(name, &std::fs::read_to_string(path).unwrap());
            }
        }
    }

    fn add(&mut self, name: Name, source: &str) {
        self.0.entry(name).or_default().visit_file(&syn::parse_file(source).unwrap());
    }

    /// The module that defines what a path names, through any re-exports, unless that is in another crate.
    fn resolve(&self, from: &[String], path: &[String], depth: u32) -> Option<Name> {
        let Some((first, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let (module, child) = (self.0.get(from).filter(|_| depth < 12)?, [from, &path[..1]].concat());
        match first.as_str() {
            "crate" => self.resolve(&[], rest, depth),
            "self" => self.resolve(from, rest, depth),
            "super" => self.resolve(from.split_last()?.1, rest, depth),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest, depth),
            _ if module.defines.contains(first) => Some(from.to_vec()),
            _ => module.imports.iter().find_map(|(name, source)| match name.as_str() {
                "*" if source.len() > 1 => self.resolve(from, &[source, path].concat(), depth + 4),
                _ if name == first && source[0] != *first => self.resolve(from, &[source, rest].concat(), depth + 1),
                _ => None,
            }),
        }
    }

    /// Each use of one module by another, as the two siblings that hold them. A folder's files may all use its own.
    fn uses(&self) -> BTreeSet<(Name, Name)> {
        let used = self.0.iter().flat_map(|(name, module)| module.paths.iter().map(move |path| (name, path)));
        let siblings = |(from, path): (&Name, &Name)| {
            let to = self.resolve(from, path, 0)?;
            let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
            Some((from[..=fork].to_vec(), to[..=fork].to_vec()))
        };
        used.filter_map(siblings).collect()
    }

    /// The uses that are left once every module that only uses others, or is only used, has been taken away.
    fn cycles(&self) -> Vec<String> {
        let mut uses = self.uses();
        loop {
            let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.iter().cloned().unzip();
            if users == used {
                return uses.iter().map(|(from, to)| format!("{} uses {}", from.join("::"), to.join("::"))).collect();
            }
            uses.retain(|(from, to)| used.contains(from) && users.contains(to));
        }
    }
}

#[test]
fn a_cycle_is_found_even_through_a_re_export() {
    let mut tangled = Crate::default();
    tangled.add(Vec::new(), "pub use self::a::*;");
    tangled.add(vec!["a".to_owned()], "pub struct A(crate::b::B);");
    tangled.add(vec!["b".to_owned()], "use crate::A; pub struct B;");
    tangled.add(vec!["c".to_owned()], "use super::b::B;");
    assert_eq!(tangled.cycles(), ["a uses b", "b uses a"]);
}

#[test]
fn no_modules_form_a_cycle() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").read_dir().unwrap();
    let names = crates.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let cycles = |name: String| Crate::read(&name).cycles().into_iter().map(move |cycle| format!("{name}: {cycle}"));
    assert_eq!(names.flat_map(cycles).collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn the_engine_uses_only_lower_layers_and_gives_methods_only_to_a_layers_own_types() {
    let engine = Crate::read("enfilade");
    let layer = |name: &Name| LAYERS.iter().position(|layer| *layer == name[0]).expect("every folder is a layer");
    let uses = engine.uses();
    assert!(uses.contains(&(vec!["ai".to_owned()], vec!["query".to_owned()])));
    for (from, to) in &uses {
        assert!(layer(from) >= layer(to), "{from:?} uses {to:?}");
    }
    // Otherwise a lower layer could call up through one. `world` completes the public API.
    for (name, module) in engine.0.iter().filter(|(name, _)| name.first().is_some_and(|top| top != "world")) {
        for extended in &module.extends {
            let home = engine.resolve(name, std::slice::from_ref(extended), 0).unwrap();
            assert_eq!(layer(&home), layer(name), "{name:?} extends {extended}");
        }
    }
}
