//! The sandbox as a user runs it. These tests need Xvfb, xdotool and a Vulkan driver; Mesa's software one will do.
#![cfg(target_os = "linux")]

mod messages;
mod pictures;
mod recordings;
mod window;

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// A player with two gun groups, facing a hulk that only the second can break.
const RANGE: &str = r#"
format = 1
name = "Range"
duration = 3600

[weapons.needle]
name = "Needle"
kind = "gun"
speed = 400
lifetime = 2
fire_rate = 10
hull_damage = 0.001

[weapons.hammer]
name = "Hammer"
kind = "gun"
speed = 900
lifetime = 2
fire_rate = 4
hull_damage = 5000

[ships.dart]
radius = 6
guns = [
    { weapon = "needle", at = [-3, 0, -7] },
    { weapon = "needle", at = [3, 0, -7] },
    { weapon = "hammer", at = [0, 0, -7] },
]

[ships.hulk]
model.parts = [{ shapes = [{ ellipsoid = [80, 80, 80], sides = 32 }] }]
armour = 1000

[[spawn]]
name = "pilot"
ship = "dart"
team = "blue"
at = [0, 0, 0]
order = "drift"
player = true

[[spawn]]
name = "mark"
ship = "hulk"
team = "red"
at = [0, 0, -300]
order = "drift"
"#;

/// A folder that stands in for the user's own.
struct Home(TempDir);

impl Home {
    /// It holds `range.toml`, which is [`RANGE`] with more lines.
    fn with_range(more: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        std::fs::write(home.path("range.toml"), format!("{RANGE}\n{more}")).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The sandbox, run here with no display.
    fn sandbox(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_enfilade-play"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("XDG_CONFIG_HOME", self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }
}
