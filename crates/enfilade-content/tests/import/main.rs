//! Other games' files, imported and then loaded as any pack is. Every file here is the project's own.

mod chain;
mod dialect;
mod duels;
mod fights;
mod marks;
mod tables;

use std::path::Path;

use enfilade::{ShipDef, ShipTypeId, Weapon, WeaponId};
use enfilade_content::{Content, ImportOptions, Imported, Problems};

const RULES: &str = include_str!("rules.ini");

struct Loaded {
    imported: Imported,
    content: Content,
}

fn try_import(files: &[(&str, &[u8])], options: &ImportOptions) -> Result<Imported, Problems> {
    Imported::parse(&files.iter().map(|(name, bytes)| (Path::new(name), bytes)).collect::<Vec<_>>(), options)
}

fn load(files: &[(&str, &[u8])]) -> Loaded {
    let imported = try_import(files, &ImportOptions::default()).unwrap();
    let content = Content::parse(&imported.pack, "pack.toml").unwrap();
    assert!(content.warnings.is_empty(), "every import must pass a strict check:\n{}", content.warnings);
    Loaded { content, imported }
}

fn rules(text: &str) -> Loaded {
    load(&[("rules.ini", text.as_bytes())])
}

/// One vehicle, `A`. The text starts on line 4, in its section.
fn vehicle(text: &str) -> Loaded {
    rules(&format!("[VehicleTypes]\n1=A\n[A]\n{text}"))
}

impl Loaded {
    fn ship(&self, key: &str) -> &ShipDef {
        &self.content.catalog[ShipTypeId::of(key)].def
    }

    fn weapon(&self, key: &str) -> &Weapon {
        &self.content.catalog[WeaponId::of(key)]
    }

    fn ship_keys(&self) -> Vec<&str> {
        self.content.own_ships().map(|kind| kind.key.as_str()).collect()
    }

    #[track_caller]
    fn assert_warns(&self, phrases: &[&str]) {
        assert_has(&self.imported.warnings, phrases);
    }
}

#[track_caller]
fn assert_has(problems: &Problems, phrases: &[&str]) {
    let says_all = |text: String| phrases.iter().all(|phrase| text.contains(phrase));
    let mut texts = problems.iter().map(|problem| format!("{problem} {}", problem.cure().unwrap_or_default()));
    assert!(texts.any(says_all), "none has {phrases:?} among:\n{problems}");
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() <= 1e-6 * expected.abs(), "{value} is not {expected}");
}
