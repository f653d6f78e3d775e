//! A community that upgrades from 0.1.0 in the middle of a day.
//!
//! In `fixtures/format-1-midday`, eight players played and planted for two days. By 11:00 on the
//! third, five had planted again, and Fay had spent her marbles. `answers.json` is what 0.1.0 then
//! told Ada.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::{Launch, Visit, assert_answers, command, launch};

const ADA: &str = "grudgeball=Jd66LRS/MgnAQKBp9Q7jtUFJyxJ3GtQK7claYZUWj8c=6fbbf4847e8d9c64";
const FAY: &str = "grudgeball=4WqeyEgHw8GEyIWsGyV+lfJRzPXJALuLmuVbTIQr6ng=1c997c67ed184ba1";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/format-1-midday").join(name)
}

fn upgraded() -> Launch {
    let launch = launch().variable("CLOCK_START", "2026-12-25T11:30:00Z");
    let (file, dir) = (fixture("community.backup"), launch.data_dir());
    command(&["restore", file.to_str().unwrap(), "--data-dir", dir.to_str().unwrap()]).unwrap();
    launch
}

#[test]
fn its_boards_ladders_and_reports_read_as_they_did() {
    let launch = upgraded();
    let server = launch.start();
    let ada = server.visitor().with("cookie", ADA);
    assert_answers(&ada, &fixture("answers.json"));
}

#[test]
fn its_queue_takes_more_and_goes_live_and_its_days_become_floors() {
    let launch = upgraded();
    let server = launch.start();
    let fay = server.visitor().with("cookie", FAY);
    fay.post("/api/place", fay.legal_coins().remove(0)).ok();
    let queued = fay.planted();
    assert_eq!(queued.len(), 6);
    drop(server);

    let server = launch.variable("CLOCK_START", "2026-12-26T12:00:00Z").start();
    let fay = fay.at(&server);
    let board = fay.board();
    assert!(queued.iter().all(|object| board["objects"].as_array().unwrap().contains(object)));
    let floor = fay.get("/api/board?id=2026-12-25-floor").ok()["board"].take();
    assert!(floor["objects"].as_array().unwrap().iter().any(|it| it["name"] == "Ada's Second"));
    assert_eq!(json!([board["rulesVersion"], floor["rulesVersion"]]), json!([1, 1]));
    drop(server);

    let server = launch.variable("CLOCK_START", "2026-12-27T12:00:00Z").start();
    let board = fay.at(&server).board();
    assert_eq!(board["rulesVersion"], 2);
    assert!(board["objects"].as_array().unwrap().iter().any(|it| it["name"] == "Ada's Third"));
}
