//! `board_live` as server-sent events.

use std::time::Duration;

use futures_util::StreamExt;
use tokio::time::Instant;

use crate::support::{App, HOUR_MS, next_event as next};

#[tokio::test(start_paused = true)]
async fn landings_on_another_server_come_in_one_batch_a_second() {
    let app = App::demo().await;
    let mut stream = app.listen("").await;
    let first = next(&mut stream).await.unwrap();
    let heard = Instant::now();
    app.sibling().await.builder("ada").await;

    let batch = next(&mut stream).await.unwrap();
    assert!(heard.elapsed() >= Duration::from_secs(1));
    assert_eq!((batch.landings.len(), batch.drops - first.drops), (3, 3));
    assert!(batch.objects.iter().any(|it| it.name == "Greg's Regret" && it.kills == 315));
    assert_eq!(next(&mut stream).await, None, "nothing is sent while nothing happens");
}

#[tokio::test(start_paused = true)]
async fn an_hours_new_objects_are_announced() {
    let app = App::new().await;
    app.crowd(31).await;
    app.sleep_until(1, 0);
    let mut stream = app.listen("").await;
    let before = next(&mut stream).await.unwrap();
    app.clock.advance(HOUR_MS);
    let after = next(&mut stream).await.unwrap();
    assert_ne!(after.revision, before.revision);
    let planted = after.objects.iter().filter(|object| !object.house);
    assert_eq!(Vec::from_iter(planted.map(|object| &object.name)), ["Thing 30"]);
}

#[tokio::test(start_paused = true)]
async fn the_channel_wakes_for_a_new_listener_and_ends_on_shutdown() {
    let app = App::new().await;
    drop(app.listen("").await);
    tokio::time::sleep(Duration::from_secs(5)).await;
    let mut stream = app.listen("").await;
    assert!(next(&mut stream).await.is_some());
    app.host.community().game::<grudgeball_server::grudgeball::Grudgeball>().stop_live();
    assert!(stream.next().await.is_none());
}
