//! The records of Catacombs, as its terminals use them.

use std::collections::BTreeSet;

use axum::http::HeaderMap;
use axum::http::header::COOKIE;
use grudgeball_catacombs::records::{Identity, Member, Pace, Party, Profile, Records};
use grudgeball_catacombs::rules::{Achievement, Class, Phase, Recruit, Run, bot};
use grudgeball_core::{fold_name, player_name};
use grudgeball_store::clock::Clock;
use grudgeball_store::{Call, Fault, Store, Write};
use serde_json::json;

use crate::support::{App, DAY_MS, Player};

pub(crate) async fn named(records: &Records, name: &str) -> Identity {
    let who = Identity::ssh_key(&format!("SHA256:{name}+/key"));
    records.set_name(&who, name, None).await.unwrap();
    who
}

async fn profile(records: &Records, who: &Identity) -> Profile {
    records.profile(who).await.unwrap().unwrap()
}

/// A new run for these people, under these names.
pub(crate) async fn set_out(records: &Records, people: &[(&Identity, &str)]) -> (Party, Run) {
    let recruits = people.iter().zip(Class::ALL);
    let recruits = recruits.map(|(it, class)| Recruit { name: it.1.into(), class, is_bot: false });
    let members = people.iter().map(|(who, _)| Member::Person((*who).clone())).collect();
    let party = Party { code: records.new_code().await.unwrap(), members, pace: Pace::Brisk };
    (party, Run::new(records.new_seed(), &Vec::from_iter(recruits)).unwrap())
}

/// Plays until the party arrives on a floor, or the run ends.
pub(crate) fn descend(run: &mut Run, depth: u32) {
    while !run.is_over() && run.floor().depth() < depth {
        (0..run.heroes().len()).for_each(|seat| drop(bot::play(run, seat)));
        if *run.phase() == Phase::Exploring {
            bot::lead(run)
        } else {
            run.advance()
        };
    }
}

pub(crate) async fn write(app: &App, writes: Vec<Write>) {
    let (watch, _) = app.store.watch(&[writes[0].key().clone()], &[]).await.unwrap();
    watch.commit(writes).await.unwrap();
}

/// How many saved parties there are, and how many codes they hold.
fn parties_and_codes(app: &App) -> [usize; 2] {
    [":party:", ":code:"].map(|kind| app.stored().keys().filter(|key| key.contains(kind)).count())
}

fn names(run: &Run) -> Vec<&str> {
    run.heroes().iter().map(|hero| hero.name.as_str()).collect()
}

#[tokio::test]
async fn a_key_keeps_its_name_and_names_are_shared_with_the_site() {
    let app = App::new().await;
    let (records, key) = (app.catacombs(), Identity::ssh_key("SHA256:a"));
    assert_eq!(records.profile(&key).await, Ok(None));
    for name in ["Ada", " Countess   Ada "] {
        records.set_name(&key, name, None).await.unwrap();
    }
    assert_eq!(profile(&app.sibling().await.catacombs(), &key).await.name, "Countess Ada");
    assert_eq!(
        app.post("/api/session", json!({ "name": "countess ada" })).await.code(),
        "NAME_TAKEN"
    );

    let cookie = |text: &str| HeaderMap::from_iter([(COOKIE, text.parse().unwrap())]);
    let browser = records.browser(&cookie(&app.player("Ada").await.cookie)).unwrap();
    assert_eq!(profile(&records, &browser).await.name, "Ada");
    assert_eq!(records.browser(&cookie("grudgeball=ssh:SHA256:a")), None);
}

#[tokio::test]
async fn a_bad_or_taken_name_is_refused_to_keys_and_guests_alike() {
    let app = App::new().await;
    let records = app.catacombs();
    named(&records, "Ada").await;
    let before = app.stored();
    for who in [records.guest(), Identity::ssh_key("SHA256:b")] {
        for name in ["", "ADA", "red\u{1b}[31m", "up\u{202e}", "sh1t", &"x".repeat(100_000)] {
            assert!(records.set_name(&who, name, None).await.is_err(), "{name:?}");
        }
    }
    let suggested = records.suggest_name().await.unwrap();
    assert_eq!(records.set_name(&records.guest(), &suggested, None).await.unwrap().name, suggested);
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn a_party_goes_on_from_its_floor_on_another_server_for_a_week() {
    let app = App::new().await;
    let records = app.catacombs();
    let (ada, guest) = (named(&records, "Ada").await, records.guest());
    let (party, mut run) = set_out(&records, &[(&guest, "Gus"), (&ada, "Ada")]).await;
    descend(&mut run, 3);
    records.save(&party, &run, || true).await.unwrap();

    let later = app.sibling().await.catacombs();
    let by_code = later.saved_by_code(&party.code.to_lowercase()).await.unwrap().unwrap();
    for saved in [&by_code, &later.saved_for(&ada).await.unwrap()[0]] {
        assert_eq!((saved.run.floor().depth(), saved.run.heroes()), (3, run.heroes()));
        assert_eq!((&saved.party.code, &saved.party.members[1]), (&party.code, &party.members[1]));
        assert!(matches!(&saved.party.members[0], Member::Person(who) if who.is_guest()));
    }
    app.clock.advance(7 * DAY_MS + 1_000);
    assert!(later.saved_by_code(&party.code).await.unwrap().is_none());
    assert!(later.saved_for(&ada).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_run_counts_once_though_answers_are_lost_and_its_end_deletes_the_save() {
    let app = App::new().await;
    let records = app.catacombs();
    let ada = named(&records, "Ada").await;
    let (party, mut run) = set_out(&records, &[(&ada, "Ada")]).await;
    for depth in [1, 4, u32::MAX] {
        descend(&mut run, depth);
        app.inject(
            |call| if let Call::Commit(_) = call { Fault::FailAfter } else { Fault::Proceed },
        );
        records.save(&party, &run, || true).await.unwrap_err();
        app.inject(|_| Fault::Proceed);
        records.save(&party, &run, || true).await.unwrap();
    }
    let Profile { runs, wins, best, achievements, .. } = profile(&records, &ada).await;
    assert_eq!((runs, wins), (1, u32::from(*run.phase() == Phase::Won)));
    assert_eq!((best.unwrap().score, &achievements), (run.score(), &run.heroes()[0].achievements));
    assert!(!app.stored().keys().any(|key| key.contains(":party:") || key.contains(":code:")));
}

#[tokio::test]
async fn an_achievement_is_news_once_and_a_worse_run_spoils_no_record() {
    let records = App::new().await.catacombs();
    let ada = named(&records, "Ada").await;
    for (depth, is_news) in [(3, true), (2, false)] {
        let (party, mut run) = set_out(&records, &[(&ada, "Ada")]).await;
        descend(&mut run, depth);
        let earned = records.save(&party, &run, || true).await.unwrap().earned;
        assert_eq!(earned.contains(&(0, Achievement::Unbroken)), is_news);
    }
    let Profile { runs, best, .. } = profile(&records, &ada).await;
    assert_eq!((runs, best.unwrap().depth), (2, 3));
}

#[tokio::test]
async fn the_rankings_show_the_best_fifteen_and_your_own_place() {
    let records = App::new().await.catacombs();
    let mut last = records.guest();
    for (name, depth) in ('A'..='Q').map(|it| (format!("Delver {it}"), 2 + u32::from(it != 'Q'))) {
        last = named(&records, &name).await;
        let (party, mut run) = set_out(&records, &[(&last, &name)]).await;
        descend(&mut run, depth);
        records.save(&party, &run, || true).await.unwrap();
    }
    let rankings = records.rankings(&last).await.unwrap();
    assert!(rankings.top.iter().map(|row| row.rank).eq(1..=15));
    assert!(rankings.top.is_sorted_by(|above, below| above.best.score >= below.best.score));
    assert_eq!(rankings.you.map(|row| (row.rank, row.name)), Some((17, "Delver Q".into())));
    assert_eq!(records.rankings(&records.guest()).await.unwrap().you, None);
}

#[tokio::test]
async fn deleting_ones_data_leaves_no_trace_even_if_the_party_plays_on() {
    let app = App::new().await;
    let records = app.catacombs();
    let (ada, bob) = (named(&records, "Adaline").await, named(&records, "Bob").await);
    let mut games = Vec::new();
    for _ in 0..10 {
        let (party, mut run) = set_out(&records, &[(&ada, "Adaline"), (&bob, "Bob")]).await;
        descend(&mut run, 2);
        records.save(&party, &run, || true).await.unwrap();
        games.push((party, run));
    }
    assert_eq!(records.saved_for(&ada).await.unwrap().len(), 8);
    let has_trace = || {
        let (stored, bytes) = (format!("{:?}", app.stored()), format!("{:?}", b"Adaline"));
        stored.to_lowercase().contains("adaline") || stored.contains(bytes.trim_matches(['[', ']']))
    };
    assert!(has_trace());
    records.erase(&ada).await.unwrap();
    assert!(!has_trace());
    records.save(&games[9].0, &games[9].1, || true).await.unwrap();
    assert!(!has_trace());

    let saved = records.saved_for(&bob).await.unwrap().remove(0);
    assert_eq!((&saved.party.members[0], names(&saved.run)), (&Member::Bot, vec!["Brom", "Bob"]));
    assert_eq!(records.profile(&ada).await, Ok(None));
}

#[tokio::test]
async fn a_banned_player_is_refused_and_their_name_is_shown_nowhere() {
    let app = App::new().await;
    let records = app.catacombs();
    let ada = named(&records, "Ada").await;
    let (party, mut run) = set_out(&records, &[(&ada, "Ada")]).await;
    descend(&mut run, 2);
    records.save(&party, &run, || true).await.unwrap();
    app.moderate("/api/mod/ban", json!({ "target": "Ada" })).await.ok();

    assert!(
        records.profile(&ada).await.is_err() && records.set_name(&ada, "Eve", None).await.is_err()
    );
    let rankings = records.rankings(&records.guest()).await.unwrap();
    assert!(rankings.top.iter().all(|row| row.name != "Ada"));
    assert_eq!(names(&records.saved_by_code(&party.code).await.unwrap().unwrap().run), ["Brom"]);
}

#[tokio::test]
async fn every_server_of_a_community_has_the_one_host_key() {
    let app = App::new().await;
    let (one, other) = (app.catacombs(), app.sibling().await.catacombs());
    app.inject(|_| Fault::Yield(2));
    let (first, second) = tokio::join!(one.host_key_seed(), other.host_key_seed());
    assert_eq!((&first, &first), (&second, &one.host_key_seed().await));
    assert!(BTreeSet::from(first.unwrap()).len() > 16);
}

#[tokio::test]
async fn a_companion_keeps_its_seat_in_a_saved_party() {
    let records = App::new().await.catacombs();
    let ada = named(&records, "Ada").await;
    let (mut party, run) = set_out(&records, &[(&ada, "Ada"), (&records.guest(), "Brom")]).await;
    party.members[1] = Member::Bot;
    records.save(&party, &run, || true).await.unwrap();
    assert_eq!(records.saved_by_code(&party.code).await.unwrap().unwrap().party, party);
    assert!(records.saved_by_code(&party.code[1..]).await.unwrap().is_none());
}

#[tokio::test]
async fn a_suggested_name_is_accepted_among_50_000_players_by_either_door() {
    let app = App::new().await;
    let records = app.catacombs();
    let hold = |seed: u64| {
        let key = format!("gb:name:{}", fold_name(&player_name(seed, (seed % 5) as u8)));
        // Format 1, and the id "x".
        Write::Set { key, value: vec![1, 0xa1, b'x'], ttl_s: None }
    };
    write(&app, (0..50_000).map(hold).collect()).await;
    for _ in 0..300 {
        let name = records.suggest_name().await.unwrap();
        records.set_name(&Identity::ssh_key(&name), &name, None).await.unwrap();

        // A browser is offered the name under which the site signed it up.
        let browser = Player::from_session(&app, &app.post("/api/session", json!({})).await);
        browser.post("/api/session", json!({ "name": browser.me().await.name })).await.ok();
    }
}

#[tokio::test]
async fn a_party_of_guests_is_saved_from_its_second_floor() {
    let app = App::new().await;
    let records = app.catacombs();
    let guests = [records.guest(), records.guest()];
    let (party, mut run) = set_out(&records, &[(&guests[0], "Gus"), (&guests[1], "Gil")]).await;
    for (depth, kept) in [(1, 0), (2, 1)] {
        descend(&mut run, depth);
        assert!(!records.save(&party, &run, || true).await.unwrap().is_party_refused);
        assert_eq!(parties_and_codes(&app), [kept; 2]);
    }
}

#[tokio::test]
async fn a_saved_party_goes_with_the_last_player_who_could_go_on_with_it() {
    let app = App::new().await;
    let records = app.catacombs();
    let (ada, bob) = (named(&records, "Ada").await, named(&records, "Bob").await);
    for _ in 0..20 {
        let (party, run) = set_out(&records, &[(&ada, "Ada"), (&bob, "Bob")]).await;
        records.save(&party, &run, || true).await.unwrap();
    }
    assert_eq!(parties_and_codes(&app), [8, 8]);
    records.erase(&ada).await.unwrap();
    assert_eq!(records.saved_for(&bob).await.unwrap().len(), 8);
    records.erase(&bob).await.unwrap();
    assert!(!app.stored().keys().any(|key| key.starts_with("gb:catacombs:")));
}

#[tokio::test]
async fn a_full_store_refuses_only_new_parties_and_only_until_one_lapses() {
    let app = App::new().await;
    let records = app.catacombs();
    let (ada, bob) = (named(&records, "Ada").await, named(&records, "Bob").await);
    let (old_party, old_run) = set_out(&records, &[(&ada, "Ada")]).await;
    records.save(&old_party, &old_run, || true).await.unwrap();
    let lapses_ms = app.clock.now_ms() + DAY_MS;
    let listed = |seed| Write::SortedAdd("gb:catacombs:parties".into(), seed, lapses_ms);
    write(&app, (1..100_000).map(|seed| listed(seed.to_string())).collect()).await;

    let (party, mut run) = set_out(&records, &[(&bob, "Bob")]).await;
    descend(&mut run, 2);
    assert!(records.save(&party, &run, || true).await.unwrap().is_party_refused);
    assert_eq!(profile(&records, &bob).await.best.unwrap().score, run.score());
    assert!(!records.save(&old_party, &old_run, || false).await.unwrap().is_party_refused);

    app.clock.advance(DAY_MS);
    records.save(&party, &run, || true).await.unwrap();
    assert_eq!(records.saved_for(&bob).await.unwrap().len(), 1);
    assert_eq!(profile(&records, &bob).await.runs, 1);
}
