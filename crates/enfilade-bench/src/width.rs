//! Awkward scenes, each small and large, to show a cost that grows faster than the battle does.

use std::io::Write;
use std::path::Path;

use enfilade::{Execution, World};
use enfilade_content::{Options, Scenario};

use crate::{Result, live};

const SIZES: [usize; 2] = [200, 5000];

/// Makes a scenario of about this many ships.
type Maker = fn(usize) -> String;

const SCENES: [(&str, Maker); 9] = [
    ("plain", |ships| two_sides(ships, "formation = 'wall'\nspacing = 150", 600.0)),
    ("original", |ships| two_sides(ships, "formation = 'wall'\nspacing = 150", 600.0)),
    ("point", |ships| two_sides(ships, "formation = 'wall'\nspacing = 0", 0.0)),
    ("spread", |ships| {
        two_sides(ships, &format!("formation = 'wall'\nspacing = {}", 1e9 / (ships as f64).sqrt()), 600.0)
    }),
    ("gnats", gnats),
    ("focus", focus),
    ("missiles", missiles),
    ("teams", teams),
    ("arrivals", arrivals),
];

/// Times every scene. With `keep`, its file is also written there, for timing through the command and the plugin.
pub fn run(only: Option<&str>, keep: Option<&Path>, out: &mut impl Write) -> Result<()> {
    if only.is_some_and(|only| SCENES.iter().all(|(name, _)| *name != only)) {
        return Err(format!("the awkward scenes are {}", SCENES.map(|(name, _)| name).join(", ")).into());
    }
    for (name, make) in SCENES.into_iter().filter(|(name, _)| only.is_none_or(|only| only == *name)) {
        for ships in SIZES {
            let text = format!("format = 1\nduration = 5\n{}", make(ships));
            if let Some(folder) = keep {
                std::fs::write(folder.join(format!("{name}-{ships}.toml")), &text)?;
            }
            let mut battle = load(name, &text)?.start();
            battle.world.set_execution(Execution { threads: false, ..Execution::default() });
            let ticks = battle.last_tick();
            let in_flight = |world: &World| world.shot_count() + world.missile_count();
            writeln!(out, "{}", live::whole_ticks(name, &mut battle.world, ticks, in_flight))?;
        }
    }
    Ok(())
}

fn load(name: &str, text: &str) -> Result<Scenario> {
    Ok(Scenario::parse(text, "width.toml", &Options { original: name == "original", ..Options::default() })?)
}

fn spawn(name: &str, ship: &str, team: &str, count: usize, keys: &str) -> String {
    format!("[[spawn]]\nname = '{name}'\nship = '{ship}'\nteam = '{team}'\ncount = {count}\n{keys}\n")
}

fn two_sides(ships: usize, formation: &str, z: f64) -> String {
    spawn("blue", "petrel", "blue", ships / 2, &format!("{formation}\nat = [0, 0, {z}]"))
        + &spawn("red", "earwig", "red", ships / 2, &format!("{formation}\nat = [0, 0, {}]\nfacing = [0, 0, 1]", -z))
}

/// One ship of 20 km, with the others fighting along its flank, inside its sphere.
fn gnats(ships: usize) -> String {
    "[ships.leviathan]\narmour = 1e9\n[[ships.leviathan.model.parts]]\nname = 'hull'\nclass = 'hull'\n\
     shapes = [{ ellipsoid = [20000, 12000, 2000], sides = 64 }]\n\
     [[spawn]]\nship = 'leviathan'\nteam = 'red'\nat = [0, 0, -1800]\norder = 'drift'\n"
        .to_owned()
        + &two_sides(ships, "formation = 'wall'\nspacing = 150", 500.0)
}

/// Every ship is a turret, and there is one target.
fn focus(ships: usize) -> String {
    "[ships.fort]\nradius = 2\nturrets = [{ weapon = 'turret_lasers', at = [0, 0, -3], up = [0, 0, -1] }]\n\
     [ships.butt]\nradius = 30\narmour = 1e12\n\
     [[spawn]]\nship = 'butt'\nteam = 'red'\nat = [0, 0, -900]\norder = 'drift'\n"
        .to_owned()
        + &spawn("forts", "fort", "blue", ships, "formation = 'wall'\nspacing = 20\norder = 'drift'")
}

/// Two missiles for each ship are launched at once, and stay in flight.
fn missiles(ships: usize) -> String {
    let script = |side: &str| format!("[[script]]\ntime = 0.1\nship = '{side}'\nlaunch = true\n");
    let side = |team: &str, keys: &str| spawn(team, "carrier", team, ships / 2, &format!("formation = 'wall'\n{keys}"));
    "[weapons.pair]\nextends = 'solomon'\npellets = 2\nspread = 5\nhit_points = 10\n\
     [ships.carrier]\nextends = 'petrel'\nracks = [{ weapon = 'pair' }]\n"
        .to_owned()
        + &side("blue", "at = [0, 0, 1500]")
        + &side("red", "at = [0, 0, -1500]\nfacing = [0, 0, 1]")
        + &script("blue")
        + &script("red")
}

/// A team for every five ships.
fn teams(ships: usize) -> String {
    let wing = |team: usize| {
        let at = [team % 10, team / 10 % 10, team / 100].map(|place| place * 500);
        spawn(&format!("wing{team}"), "petrel", &format!("team{team}"), 5, &format!("at = {at:?}"))
    };
    (0..ships / 5).map(wing).collect()
}

/// Every ship warps to one point in one tick.
fn arrivals(ships: usize) -> String {
    "[[spawn]]\nname = 'beacon'\nship = 'nav_point'\n".to_owned()
        + &spawn("fleet", "petrel", "blue", ships, "formation = 'wall'\norder = 'warp_in'\ntarget = 'beacon'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_loads_with_the_ships_asked_for_and_at_most_one_more() {
        for (name, make) in SCENES {
            let ships = load(name, &format!("format = 1\n{}", make(20))).unwrap().ships().len();
            assert!((20..=21).contains(&ships), "{name}");
        }
    }
}
