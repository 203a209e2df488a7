//! Times a whole import against `configparser` alone reading the same file.
//!
//! `cargo bench -p enfilade-content --bench import -- RULES.ini`. With no file it makes one of 750 kB.

use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use configparser::ini::{Ini, IniDefault};
use enfilade_content::{ImportOptions, Imported};

const ROUNDS: usize = 41;

/// In a large mod's proportions: most keys and sections are of no use to the engine.
fn made_up_rules() -> Vec<u8> {
    let mut text = "[VehicleTypes]\n".to_owned();
    (0..900).for_each(|unit| writeln!(text, "{unit}=UNIT{unit}").unwrap());
    for unit in 0..900 {
        let gun = unit % 250;
        writeln!(text, "\n; Unit {unit}\n[UNIT{unit}]\nName=Unit {unit}\nStrength=300\nArmor=heavy").unwrap();
        writeln!(text, "Speed=6\nROT=5\nTurret=yes\nPrimary=Gun{gun}").unwrap();
        (0..19).for_each(|key| writeln!(text, "OtherSetting{key}=VALUE{unit} ; why").unwrap());
        writeln!(text, "[Animation{unit}]\nImage=ANIM{unit}\nRate=400\nLoopCount=3").unwrap();
    }
    for gun in 0..250 {
        writeln!(text, "[Gun{gun}]\nDamage=70\nROF=80\nRange=6.75\nSpeed=30\nProjectile=P{gun}\nWarhead=W{gun}")
            .unwrap();
        writeln!(text, "[P{gun}]\nROT=8\nAA=yes\n[W{gun}]\nVerses=25%,65%,75%,100%,60%\nSpread=3").unwrap();
    }
    text.into_bytes()
}

fn configparser_alone(bytes: &[u8]) {
    let mut dialect = IniDefault::default();
    (dialect.case_sensitive, dialect.comment_symbols, dialect.delimiters) = (true, vec![';'], vec!['=']);
    black_box(Ini::new_from_defaults(dialect).read(String::from_utf8_lossy(bytes).into_owned()).unwrap());
}

fn import(bytes: &[u8]) {
    black_box(Imported::parse(&[(Path::new("rules.ini"), bytes)], &ImportOptions::default()).unwrap());
}

fn main() {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let bytes = path.map_or_else(made_up_rules, |path| std::fs::read(path).expect("cannot read the file"));
    // They take turns, so that a change in the machine's load falls on both.
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (work, times) in [configparser_alone, import].iter().zip(&mut times) {
            let start = Instant::now();
            work(&bytes);
            times.push(start.elapsed());
        }
    }
    let [alone, whole] = times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e3);
    println!("{} kB, medians of {ROUNDS}", bytes.len() / 1000);
    println!("configparser alone {alone:.2} ms\nimport {whole:.2} ms\nratio {:.2} (target: 3 or less)", whole / alone);
}
