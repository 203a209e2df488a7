//! What the sandbox says when it cannot run.

use std::process::Command;

use crate::Home;

/// What a run that must exit with 1 said.
fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{said}");
    said
}

#[test]
fn with_no_display_it_says_so_in_one_line() {
    let said = complaint(&mut Home::with_range("").sandbox(""));
    assert!(said.lines().count() == 1 && said.contains("no display") && said.contains("--screenshot"), "{said}");
}

#[test]
fn with_no_gpu_it_says_so_in_one_line_and_writes_nothing() {
    let home = Home::with_range("");
    let drivers = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|list| (list, home.path("no-driver.json")));
    let said = complaint(home.sandbox("--screenshot out.png").envs(drivers));
    assert!(said.lines().count() == 1 && said.contains("no GPU"), "{said}");
    assert!(!home.path("out.png").exists());
}

#[test]
fn a_mistake_in_the_input_is_named() {
    let home = Home::with_range("");
    std::fs::write(home.path("keys.toml"), "fire = [\"Spcae\"]").unwrap();
    std::fs::write(home.path("mine.png"), "a drawing").unwrap();
    for (arguments, cause) in [
        ("range.toml --screenshot mine.png", "left as it was"),
        ("nowhere.toml", "nowhere.toml"),
        ("range.toml --follow nobody", "has pilot, mark"),
        ("range.toml --screenshot out.gif", ".png or .jpg"),
        ("range.toml --controls keys.toml", "`Spcae`"),
    ] {
        let said = complaint(&mut home.sandbox(arguments));
        assert!(said.contains(cause), "{arguments}: {said}");
    }
}
