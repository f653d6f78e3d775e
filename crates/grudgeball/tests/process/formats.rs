//! What each released format stored still opens. These fixtures are never written again.
//!
//! In each, Ada played the demo day on 2026-12-24, planted a spike, began a dungeon, and
//! dropped one marble the next morning. Rosa came by SSH and left a party on its first floor.
//! From `format-2` on, Ada also pasted a thread, which Mallory flagged before being banned.
//! `format-3` is that community four days on, with five more players, feuds and settings.
//! `format-4` is its folder a day later, as a killed server left it: Ada's drop is in the journal.
//! `format-5` is its backup after one more day and one more drop, which packed her career.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use grudgeball_catacombs::records::{Identity, Records};
use grudgeball_core::grudgeball::Run;
use grudgeball_core::grudgeball::wire::{BoardAnswer, Replay};
use grudgeball_platform::self_host::SelfHost;
use grudgeball_store::EmbeddedStore;
use grudgeball_store::clock::ManualClock;
use jiff::Timestamp;
use serde_json::{Value, from_value, json};

use crate::support::{Launch, Player, Visit, assert_answers, command, launch};

const MOD_TOKEN: &str = "a-moderator-token-for-tests";

struct Fixture {
    folder: &'static str,
    adas_cookie: &'static str,
    adas_score: u32,
    rosas_key: &'static str,
    /// Checks what earlier formats lack.
    check_more: fn(&Player),
}

const FIXTURES: [Fixture; 2] = [
    Fixture {
        folder: "format-1",
        adas_cookie: "grudgeball=XFABNWw6sOpJY6xLWP4rhhRAkkkywN5SMrIdLuany8s=71f6081eb32fe6cc",
        adas_score: 4480,
        rosas_key: "SHA256:d1Ut8NqSo6E5ijGR//O+kNs5TtDuf+cN+rifFdWoypY",
        check_more: |_| (),
    },
    Fixture {
        folder: "format-2",
        adas_cookie: "grudgeball=U6OZyegLyPOfi3UMUGZ+NdLD7QeWphAMCbEObhRzk/8=c84e4c45e8929ebd",
        adas_score: 3040,
        rosas_key: "SHA256:HMWwFn8yccTMLXMe8J07B76HVQokga1+Lyd5h7N12ck",
        check_more: check_moderation,
    },
];

impl Fixture {
    fn path(&self, name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(self.folder).join(name)
    }

    fn copy(&self) -> Launch {
        let launch = launch();
        fs::create_dir(launch.data_dir()).unwrap();
        fs::copy(self.path("data/grudgeball.redb"), launch.data_dir().join("grudgeball.redb"))
            .unwrap();
        launch
    }

    fn restore(&self) -> Launch {
        let launch = launch();
        let (file, dir) = (self.path("community.backup"), launch.data_dir());
        command(&["restore", file.to_str().unwrap(), "--data-dir", dir.to_str().unwrap()]).unwrap();
        launch
    }
}

#[tokio::test]
async fn a_data_folder_of_each_format_opens() {
    for fixture in &FIXTURES {
        let launch = fixture.copy();
        check_ada(fixture, &launch);
        check_rosa(fixture, &launch).await;
    }
}

#[tokio::test]
async fn a_backup_of_each_format_restores() {
    for fixture in &FIXTURES {
        let launch = fixture.restore();
        check_ada(fixture, &launch);
        check_rosa(fixture, &launch).await;
    }
}

#[test]
fn formats_3_to_5_give_the_answers_that_they_gave() {
    let [_, earlier] = FIXTURES;
    let [third, fourth, fifth] =
        ["format-3", "format-4", "format-5"].map(|folder| Fixture { folder, ..earlier });
    for (fixture, launch, day) in [
        (&third, third.copy(), "2026-12-29"),
        (&third, third.restore(), "2026-12-29"),
        (&fourth, fourth.copy(), "2026-12-30"),
        (&fifth, fifth.restore(), "2026-12-31"),
    ] {
        let server = launch.variable("CLOCK_START", &format!("{day}T10:30:00Z")).start();
        assert_eq!(server.visitor().get("/api/board").code(), "NOT_INVITED");
        let ada = server.visitor().with("cookie", fixture.adas_cookie);
        assert_answers(&ada, &fixture.path("answers.json"));
    }
}

fn check_moderation(moderator: &Player) {
    assert_eq!(moderator.get("/api/mod/bans").ok()["bans"][0]["name"], "Mallory");
    let flagged = &moderator.get("/api/mod/texts").ok()["texts"][0];
    assert_eq!([&flagged["text"], &flagged["author"]], ["Where do lost socks go?", "Ada"]);
}

fn check_ada(fixture: &Fixture, launch: &Launch) {
    let server = launch.variable("MOD_TOKEN", MOD_TOKEN).start();
    let ada = server.visitor().with("cookie", fixture.adas_cookie);
    let me = ada.me();
    let facts = json!([me["name"], me["marblesLeft"], me["streak"], me["bestScore"]]);
    assert_eq!(facts, json!(["Ada", 2, 2, fixture.adas_score]));

    assert_eq!(ada.get("/api/report").ok()["reports"][0]["object"]["name"], "Old Faithful");
    let best = &ada.get("/api/leaderboards?tab=depth").ok()["top"][0];
    assert_eq!(replayed_score(&ada, best), fixture.adas_score);
    let yesterday = ada.get("/api/board?day=2026-12-24").ok();
    let objects = yesterday["board"]["objects"].as_array().unwrap();
    let regret = objects.iter().find(|object| object["name"] == "Greg's Regret");
    assert_eq!(regret.unwrap()["kills"], 315);
    assert_eq!(ada.get("/api/crawler/progress").ok()["progress"]["save"]["thread"], "cellar");
    assert_eq!(ada.release("next").ok()["marblesLeft"], 1);
    (fixture.check_more)(&server.visitor().with("authorization", &format!("Bearer {MOD_TOKEN}")));
}

/// What a ladder's row scores when its run is played again, which must be what the row says.
fn replayed_score(player: &Player, row: &Value) -> u32 {
    let Replay { board, revision, inputs, .. } = from_value(row["replay"].clone()).unwrap();
    let answer = player.get(&format!("/api/board?id={board}&revision={revision}")).ok();
    let BoardAnswer { board } = from_value(answer).unwrap();
    let score = Run::replay(&board.layout(), &inputs).score(board.cruelty);
    assert_eq!(row["value"], score);
    score
}

async fn check_rosa(fixture: &Fixture, launch: &Launch) {
    let noon: Timestamp = "2026-12-25T12:00:00Z".parse().unwrap();
    let clock = Arc::new(ManualClock::new(noon.as_millisecond()));
    let store = Arc::new(EmbeddedStore::open(launch.data_dir(), clock.clone()).unwrap());
    let records = Records::new(SelfHost::open(store, clock, Vec::new(), None).await.unwrap());
    let rosa = Identity::ssh_key(fixture.rosas_key);
    assert_eq!(records.profile(&rosa).await.unwrap().unwrap().name, "Rosa");
    assert_eq!(records.saved_for(&rosa).await.unwrap().len(), 1);
}
