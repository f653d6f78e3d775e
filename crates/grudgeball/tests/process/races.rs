//! Many requests at once for something that only some can have.

use std::collections::BTreeMap;
use std::sync::Barrier;
use std::thread;

use grudgeball_testkit::RedisServer;
use serde_json::json;

use crate::support::{Answer, Player, Server, Visit, launch_demo, spend_marbles};

const RACERS: usize = 12;

/// Runs `race` on the embedded store, then on two servers of one Redis, which share no lock.
fn on_both_stores(race: impl Fn(&[Server])) {
    race(&[launch_demo().start()]);
    let redis = RedisServer::start();
    race(&[(); 2].map(|()| launch_demo().variable("REDIS_URL", &redis.url()).start()));
}

/// One player on many connections, spread over the servers.
fn many_tabs(player: &Player, servers: &[Server]) -> Vec<Player> {
    servers.iter().cycle().take(RACERS).map(|server| player.at(server)).collect()
}

fn at_once(racers: &[Player], request: impl Fn(usize, &Player) -> Answer + Sync) -> Vec<Answer> {
    // Connecting first leaves nothing but the request after the gun.
    racers.iter().for_each(|racer| assert_eq!(racer.get("/healthz").status(), 200));
    let gun = Barrier::new(racers.len());
    let run = |lane| {
        gun.wait();
        request(lane, &racers[lane])
    };
    thread::scope(|scope| {
        let lanes: Vec<_> = (0..racers.len()).map(|lane| scope.spawn(move || run(lane))).collect();
        lanes.into_iter().map(|lane| lane.join().unwrap()).collect()
    })
}

#[track_caller]
fn assert_winners(answers: &[Answer], winners: usize, refusal: &str) {
    let mut tally = BTreeMap::new();
    for answer in answers {
        *tally.entry(answer.code()).or_default() += 1;
    }
    assert_eq!(tally, [("ok".into(), winners), (refusal.into(), RACERS - winners)].into());
}

#[test]
fn three_marbles() {
    on_both_stores(|servers| {
        let ada = servers[0].player();
        let answers =
            at_once(&many_tabs(&ada, servers), |lane, tab| tab.release(&lane.to_string()));
        assert_winners(&answers, 3, "NO_MARBLES");
        assert_eq!(ada.me()["marblesLeft"], 0);
    });
}

#[test]
fn one_run_sent_many_times() {
    on_both_stores(|servers| {
        let ada = servers[0].player();
        let tabs = many_tabs(&ada, servers);
        let drops = at_once(&tabs, |_, tab| tab.release("same"));
        assert!(drops.iter().all(|drop| drop.ok() == drops[0].ok()));
        ada.release("next").ok();
        Player::watch_the_fall();
        for result in at_once(&tabs, |_, tab| tab.finish("same")) {
            assert_eq!(result.ok()["score"], 3510);
        }
        let next = ada.finish("next").ok();
        assert_eq!((&next["killer"]["kills"], &next["marblesLeft"]), (&json!(314), &json!(1)));
    });
}

#[test]
fn one_cell() {
    on_both_stores(|servers| {
        let players: Vec<_> = servers.iter().cycle().take(RACERS).map(Server::player).collect();
        spend_marbles(&players);
        let coin = players[0].legal_coins().remove(0);
        let answers = at_once(&players, |_, player| player.post("/api/place", coin.clone()));
        assert_winners(&answers, 1, "CELL_TAKEN");
        for (player, answer) in players.iter().zip(&answers) {
            assert_eq!(player.me()["staked"], answer.status() == 200);
        }
    });
}

#[test]
fn one_stake() {
    on_both_stores(|servers| {
        let players = [servers[0].player(), servers[0].player()];
        spend_marbles(&players);
        let [ada, bob] = &players;
        let before = ada.planted().len();
        let bobs = bob.post("/api/place", bob.legal_coins().remove(0)).ok()["object"].take();

        let coins = ada.legal_coins();
        let answers = at_once(&many_tabs(ada, servers), |lane, tab| match lane % 3 {
            0 => tab.post("/api/back", json!({"objectId": bobs["id"]})),
            _ => tab.post("/api/place", coins[lane].clone()),
        });
        assert_winners(&answers, 1, "ALREADY_PLACED");
        let planted = ada.planted();
        let backed = planted.iter().find(|object| object["id"] == bobs["id"]).unwrap();
        let backers = backed["backers"].as_u64().unwrap() as usize;
        assert_eq!(planted.len() + backers, before + 2, "one stake of Bob's and one of Ada's");
    });
}
