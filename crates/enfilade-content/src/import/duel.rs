//! A fight between two imported ships, so that a modder needs to write no scenario.

use std::fmt::Write;

use super::fighters::Fighter;
use super::pack::{Figure, Pack, Text};
use crate::Problem;
use crate::problems::suggest;

const HARMLESS: &str = "in the duel, these have no weapon that can harm the other";
const SECONDS: u32 = 300;
/// Ships that can both move start this far beyond their longest reach, but no more than `FARTHEST` metres apart.
const APPROACH: f64 = 1.2;
const FARTHEST: f64 = 2000.0;

fn find<'a>(name: &str, fighters: &'a [Fighter]) -> Result<&'a Fighter, Problem> {
    let exact = fighters.iter().find(|fighter| fighter.key == name);
    exact.or_else(|| fighters.iter().find(|fighter| fighter.key.eq_ignore_ascii_case(name))).ok_or_else(|| {
        Problem::new(format_args!("the duel names \"{name}\", which is none of the imported units"))
            .cured_by(suggest(name, fighters.iter().map(|fighter| fighter.key.as_str())))
    })
}

pub(super) fn add(names: &[String; 2], pack: &mut Pack) -> Result<(), Problem> {
    let (red, blue) = (find(names[0].trim(), &pack.fighters)?, find(names[1].trim(), &pack.fighters)?);
    let reaches = [red.reach_against(blue), blue.reach_against(red)].into_iter().flatten();
    let apart = if red.moves && blue.moves {
        reaches.fold(0.0, f64::max) * APPROACH
    } else {
        // One that cannot close in must have the other in reach from the start.
        reaches.reduce(f64::min).unwrap_or(0.0) / APPROACH
    };
    let half = (apart.min(FARTHEST).max((red.radius + blue.radius) * APPROACH) / 2.0).ceil();
    let name = format!("{} against {}", red.key, blue.key);
    let _ = writeln!(pack.heading, "name = {}\nduration = {SECONDS}", Text(&name));
    for (team, own, other, side) in [("red", red, blue, 1.0), ("blue", blue, red, -1.0)] {
        let _ = writeln!(
            pack.heading,
            "\n[[spawn]]\nname = \"{team}\"\nship = {}\nteam = \"{team}\"\nat = [0, 0, {}]\nfacing = [0, 0, {}]",
            Text(&own.key),
            Figure(half * side),
            Figure(-side),
        );
        if own.reach_against(other).is_none() {
            pack.notes.add(HARMLESS, &own.key, None);
        }
    }
    Ok(())
}
