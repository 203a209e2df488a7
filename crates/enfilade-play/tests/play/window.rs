//! A real window under Xvfb, with real key presses.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::Home;

/// Only a broken sandbox waits this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// A process and the lines that it prints. It is ended when this is dropped.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// The lines up to and including the next that starts like this.
    pub fn until(&self, start: &str) -> Vec<String> {
        let (mut lines, deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            lines.push(line.unwrap_or_else(|error| panic!("no `{start}` ({error}) after {lines:?}")));
        }
        lines
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// The sandbox on a display of its own.
pub struct Desk {
    pub sandbox: Running,
    display: String,
    _server: Running,
}

impl Desk {
    pub fn open(home: &Home, arguments: &str) -> Self {
        let server = Running::start(
            Command::new("Xvfb").args("-displayfd 1 -nolisten tcp -noreset -screen 0 320x180x24".split(' ')),
        );
        let display = format!(":{}", server.until("")[0]);
        let sandbox =
            Running::start(home.sandbox(arguments).args(["--log", "--size=320x180"]).env("DISPLAY", &display));
        sandbox.until("ready");
        let desk = Self { sandbox, display, _server: server };
        desk.xdotool("search --sync --name Enfilade windowfocus --sync");
        desk
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    /// Presses a key, and waits for its answer.
    pub fn press(&self, key: &str, answer: &str) -> Vec<String> {
        self.xdotool(&format!("key {key}"));
        self.sandbox.until(answer)
    }

    /// Holds a key until its answer comes.
    pub fn hold(&self, key: &str, answer: &str) -> Vec<String> {
        self.xdotool(&format!("keydown {key}"));
        let lines = self.sandbox.until(answer);
        self.xdotool(&format!("keyup {key}"));
        lines
    }
}

fn weapons_fired(lines: &[String]) -> Vec<&str> {
    let mut weapons: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("fired: ")).collect();
    weapons.dedup();
    weapons
}

#[test]
fn keys_change_group_fire_the_guns_win_the_battle_and_restart_it() {
    let home = Home::with_range("");
    let desk = Desk::open(&home, "range.toml");
    assert!(weapons_fired(&desk.press("g", "Guns: Needle")).is_empty());
    let first_group = [desk.hold("space", "fired"), desk.press("g", "Guns: Hammer")].concat();
    assert_eq!(weapons_fired(&first_group), ["Needle"]);
    assert_eq!(weapons_fired(&desk.hold("space", "pilot destroyed mark")), ["Hammer"]);
    desk.sandbox.until("VICTORY");

    desk.press("F5", "scenario: Range");
    desk.sandbox.until("You have pilot");
    desk.press("g", "Guns: Needle");
}

#[test]
fn a_paused_battle_moves_one_tick_a_step() {
    let home = Home::with_range("");
    let desk = Desk::open(&home, "range.toml");
    let tick = |lines: Vec<String>| lines.last().unwrap().rsplit(' ').next().unwrap().parse::<u64>().unwrap();
    let paused_at = tick(desk.press("p", "paused"));
    desk.press("period", "stepped");
    desk.press("period", "stepped");
    assert_eq!(tick(desk.press("p", "resumed")), paused_at + 2);
}

#[test]
fn a_player_who_dies_is_told_and_can_pick_another_scenario() {
    let home = Home::with_range("[[script]]\ntime = 0.5\nship = \"pilot\"\ndestroy = true");
    let mut desk = Desk::open(&home, "range.toml");
    desk.sandbox.until("ship lost");
    desk.sandbox.until("DEFEAT");
    desk.press("Return", "No friendly fighter");

    desk.press("Escape", "menu: resume");
    desk.press("Down", "menu: restart");
    desk.press("Down", "menu: skirmish");
    assert_ne!(desk.press("Return", "scenario: ").last().unwrap(), "scenario: Range");
    desk.press("Escape", "menu: resume");
    desk.press("Up", "menu: quit");
    desk.xdotool("key Return");
    assert!(desk.sandbox.child.wait().unwrap().success());
}

#[test]
fn a_key_rebound_on_the_help_screen_is_saved_in_the_configuration_folder() {
    let home = Home::with_range("");
    let desk = Desk::open(&home, "range.toml");
    desk.press("F1", "menu: nose up");
    desk.press("Right", "menu: fire guns");
    desk.press("Return", "menu: press a key");
    desk.press("9", "menu: fire guns");
    desk.press("Escape", "menu: closed");
    desk.hold("9", "fired");
    let saved = std::fs::read_to_string(home.path("enfilade/controls.toml")).unwrap();
    assert_eq!(saved, "fire = [\"9\", \"MouseLeft\", \"PadRightTrigger2\"]\n");
}
