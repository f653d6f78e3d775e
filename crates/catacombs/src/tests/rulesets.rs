//! Stored runs say under which rules they were played.

use grudgeball_core::Day;
use grudgeball_store::record::{decode, encode};
use grudgeball_store::{Field, Hash, Store, Write};

use super::support::{SECOND, Server};
use crate::records::{Best, Identity, Pace};
use crate::rules::{Achievement, Checkpoint, Class, Hero, Item, Relic, Ruleset, Seat};

/// A party's code, its checkpoint as a list of fields, its guests and its pace.
type StoredRun = (String, (u64, u32, Vec<Hero>, u32, u16, Option<Day>), Vec<(Seat, String)>, Pace);

#[test]
fn a_record_that_names_no_rules_was_played_under_the_first() {
    let checkpoint: Checkpoint = decode(&encode(&(7, 3, Vec::<Hero>::new(), 5))).unwrap();
    let best: Best = decode(&encode(&(250, 3, Class::Mage, 2, false))).unwrap();
    assert_eq!([checkpoint.ruleset(), best.ruleset].map(|it| it.to_string()), ["1", "1"]);
}

#[tokio::test(start_paused = true)]
async fn a_save_and_a_best_run_name_their_rules_and_a_save_under_later_ones_is_not_offered() {
    let mut server = Server::start().await;
    server.player("Ada").await.press("b\r").await.play_until("Floor 2/20", &mut []).await;
    server.restart().await;
    let records = &server.hub.records;
    let ada = Identity::ssh_key("Ada");
    let best = records.profile(&ada).await.unwrap().unwrap().best.unwrap();
    assert_eq!(best.ruleset, Ruleset::CURRENT);

    let seed = records.saved_for(&ada).await.unwrap()[0].run.checkpoint().seed();
    let field = || -> Field<StoredRun> {
        Hash::new(format!("gb:catacombs:party:{seed:016x}")).field("run")
    };
    let community = server.host.community();
    let (code, (_, depth, heroes, fights, version, day), guests, pace) =
        community.read(field()).await.unwrap().unwrap();
    assert_eq!(version.to_string(), Ruleset::CURRENT.to_string());

    let later = (code, (seed, depth, heroes, fights, version + 1, day), guests, pace);
    community.write(|tx| tx.set_field(field(), &later)).await.unwrap();
    assert!(records.saved_for(&ada).await.unwrap().is_empty());
    assert!(community.read(field().exists()).await.unwrap());
}

#[tokio::test(start_paused = true)]
async fn a_party_and_a_record_of_the_first_rules_open_whole_and_catch_up_on_talents() {
    let server = Server::start().await;
    drop(server.player("Ada").await);
    let bag = [Item::Weapon(5), Item::Potion(33)];
    let earned = [Achievement::Delver];
    let hero =
        ("", true, Class::Rogue, 40, 12, bag, [Relic::Fang], (1, 2, 3, 4, 0), earned, (99, 17, 4));
    let run = ("WNDN", (9, 6, [hero], 11, 1), [(); 0]);
    let career = (3, 0, Some((2_720, 6, Class::Rogue, 1, false, 1)), earned, [9], None::<u64>);
    let party = "gb:catacombs:party:0000000000000009";
    let set = |key: &str, value| Write::Set { key: key.into(), value, ttl_s: None };
    let writes = vec![
        set("gb:catacombs:career:ssh:Ada", encode(&career)),
        set("gb:catacombs:code:WNDN", encode(&9)),
        Write::HashSet(party.into(), vec![("run".into(), encode(&run))]),
        Write::HashSet(party.into(), vec![("player:ssh:Ada".into(), encode(&0))]),
    ];
    let (watch, _) = server.store.watch(&[party.into()], &[]).await.unwrap();
    watch.commit(writes).await.unwrap();

    let mut ada = server.connect(Some("Ada")).await;
    ada.shows("2720 on floor 6").press("g").await.shows("Floor 6/20").shows("Score 2720");
    ada.shows("40/99").shows("ATK 22").shows("12g");
    for _ in 0..2 {
        ada.wait(SECOND).await.shows("Learn a talent").press("\x1b[A\r").await;
    }
    ada.lacks("Learn a talent").press("c").await.shows("Vampire Fang").press("\rqy").await;
    let profile = server.hub.records.profile(&Identity::ssh_key("Ada")).await.unwrap().unwrap();
    assert_eq!((profile.runs, profile.best.unwrap().score), (3, 2_720));
}
