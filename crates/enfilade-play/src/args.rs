//! The command line.

use std::path::PathBuf;

use bevy::math::{DVec3, UVec2};
use bevy_enfilade::enfilade_content::{Options, Setting};
use clap::{Parser, ValueEnum};

/// The longest side of a picture, which every GPU can draw.
const LONGEST_SIDE: u32 = 8192;
/// The latest moment of a picture, in seconds.
const LATEST: f64 = 3600.0;

/// Fly in a space battle, watch one, or take its picture.
#[derive(Parser)]
#[command(version)]
pub struct Args {
    /// A scenario file, which is loaded again whenever it is saved; a stock scenario's name; or a recording
    #[arg(default_value = "siege")]
    pub scenario: PathBuf,
    /// Use the original rules and looks
    #[arg(long)]
    pub original: bool,
    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change a key of the scenario, such as weapons.needle.hull_damage=9
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<Setting>,
    /// Record the battle, with your input. After a restart the name gains -2, -3 and so on
    #[arg(long, value_name = "FILE", conflicts_with = "screenshot")]
    pub record: Option<PathBuf>,
    /// Read and keep the key bindings here, and not in the user's configuration folder
    #[arg(long, value_name = "FILE")]
    pub controls: Option<PathBuf>,
    /// Print each notice, and each shot of the ship that is followed
    #[arg(long)]
    pub log: bool,

    /// The size of the window or the picture
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size, help_heading = "View")]
    pub size: UVec2,
    /// The camera [default: chase, or spectator if there is no ship to follow]
    #[arg(long, help_heading = "View")]
    pub camera: Option<Rig>,
    /// Watch the spawn of this name, and leave the player's ship to its orders
    #[arg(long, value_name = "NAME", help_heading = "View")]
    pub follow: Option<String>,
    /// Put a free camera here, in metres: in the world, or with --follow in that ship's frame
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, conflicts_with = "camera")]
    #[arg(help_heading = "View")]
    pub eye: Option<DVec3>,
    /// Point it here, in the same frame [default: 0,0,0]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "eye")]
    #[arg(help_heading = "View")]
    pub look_at: Option<DVec3>,
    /// The height of the view, in degrees
    #[arg(long, value_name = "DEGREES", default_value_t = 55.0, help_heading = "View")]
    #[arg(value_parser = |text: &str| between(text, 1.0, 150.0))]
    pub fov: f64,
    /// Hide the HUD
    #[arg(long, help_heading = "View")]
    pub no_hud: bool,
    /// Show turret arcs, hit shapes and why each weapon is not firing
    #[arg(long, help_heading = "View")]
    pub inspector: bool,
    /// Open a menu
    #[arg(long, value_name = "PAGE", help_heading = "View")]
    pub menu: Option<Page>,

    /// Write a picture, .png or .jpg, and exit. This needs no display
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    pub screenshot: Option<PathBuf>,
    /// The moment of the picture
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0, requires = "screenshot", help_heading = "Pictures")]
    #[arg(value_parser = |text: &str| between(text, 0.0, LATEST))]
    pub at: f64,
}

/// A way to carry the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Rig {
    /// Behind the ship
    Chase,
    /// In the pilot's seat
    Cockpit,
    /// Wherever the fighting is
    Spectator,
    /// Flown by the user
    Free,
}

/// A page of the menu.
#[derive(Clone, Copy, ValueEnum)]
pub enum Page {
    /// The list of scenarios
    Scenarios,
    /// The key bindings
    Controls,
}

impl Args {
    /// How to load the scenario.
    pub fn options(&self) -> Options {
        Options { original: self.original, seed: self.seed, sets: self.sets.clone(), ..Options::default() }
    }
}

fn between(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}"))
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (64..=LONGEST_SIDE).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected a size such as 1280x720, with sides from 64 to {LONGEST_SIDE}"))
}

fn point(text: &str) -> Result<DVec3, String> {
    let figures = text.split(',').map(|figure| between(figure, -1e12, 1e12)).collect::<Result<Vec<_>, _>>()?;
    Ok(DVec3::from_array(figures.try_into().map_err(|_| "expected three numbers, such as 10,4,-25")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Args, clap::Error> {
        Args::try_parse_from(std::iter::once("enfilade-play").chain(line.split_whitespace()))
    }

    #[test]
    fn no_argument_means_the_siege_in_a_window() {
        let args = parsed("").unwrap();
        assert_eq!((args.scenario, args.screenshot), ("siege".into(), None));
    }

    #[test]
    fn a_point_may_start_with_a_minus() {
        assert_eq!(parsed("--eye -1,2.5,3").unwrap().eye, Some(DVec3::new(-1.0, 2.5, 3.0)));
    }

    #[test]
    fn figures_that_cannot_be_drawn_are_wrong_usage() {
        let lines = ["--size 0x0", "--size 99999x100", "--eye 1,2", "--eye nan,0,0", "--fov 180", "--at 3"];
        for line in lines.into_iter().chain(["--screenshot a.png --at inf", "--screenshot a.png --at=-1"]) {
            assert_eq!(parsed(line).err().map(|error| error.exit_code()), Some(2), "{line}");
        }
    }
}
