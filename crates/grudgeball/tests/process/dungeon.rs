//! `grudgeball dungeon`.

use std::fs;
use std::process::Command;

const THREAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/thread.json");

/// What it printed, or else what it complained of.
fn dungeon(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grudgeball"));
    let output = command.arg("dungeon").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn it_prints_the_figures_and_a_floor_named_by_the_comments() {
    let first = dungeon(&[THREAD]).unwrap();
    assert!(first.contains("\nComments: 47\nFloors: 12\nMultiplier: 1.47\n"), "{first}");
    assert!(first.contains("“Salt & vinegar, and it is not close.” by malt_fan"), "{first}");
    let rows = first.lines().filter(|line| line.len() == 100 && line.starts_with('#'));
    assert_eq!(rows.count(), 80);
    assert_eq!(dungeon(&[THREAD, "--floor", "1"]).unwrap(), first);
    assert!(dungeon(&[THREAD, "--floor", "12"]).unwrap().contains("\nFloor 12: "));
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "Red \u{1b}[31m\u{9b}alert\nRing \u{7} the bell").unwrap();
    let printed = dungeon(&[file.path().to_str().unwrap()]).unwrap();
    assert!(printed.starts_with("Title: Red [31malert\n"), "{printed}");
    assert!(!printed.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn a_failure_names_its_cause() {
    for (arguments, cause) in [
        (&[THREAD, "--floor", "13"][..], "from 1 to 12"),
        (&[THREAD, "--floor", "0"], "from 1 to 12"),
        (&["absent.json"], "cannot read \"absent.json\""),
        (&["-"], "empty"),
    ] {
        let error = dungeon(arguments).unwrap_err();
        assert!(error.contains(cause), "no `{cause}` in: {error}");
    }
}
