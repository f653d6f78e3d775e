//! The compile, the release hour by hour, and purges.

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::{
    Board, BoardId, Cell, Edition, Misfit, ObjectId, Origin, Queue, Ruleset, demo,
};

use crate::crowd::Crowd;
use crate::{cell, compile as edition, day, piece, queue};

/// With nothing of the house's added, which might open other ways down.
fn as_planted(queue: &Queue) -> Edition {
    let stored = serde_json::json!([Ruleset::CURRENT, queue]);
    Edition::new(serde_json::from_value(stored).unwrap(), Vec::new())
}

fn plant(queue: &mut Queue, glyph: char, column: u8, row: u8) -> ObjectId {
    queue.plant(cell(column, row), piece(glyph)).unwrap().id
}

/// One bumper of the house's, and so many coins.
fn coins(count: usize) -> Queue {
    let mut queue = queue("2 O........");
    let planted = Cell::all().filter(|&at| queue.plant(at, piece('$')).is_ok());
    assert_eq!(planted.take(count).count(), count);
    queue
}

fn hours(edition: &Edition) -> Vec<(ObjectId, u8)> {
    let planted = edition.objects().filter(|object| object.origin == Origin::Player);
    planted.map(|object| (object.id, object.release_hour.get())).collect()
}

/// A queue whose last spike leaves a booster as the only way through, and that booster.
fn one_way_through() -> (Queue, ObjectId) {
    let mut queue = queue("17 ^^^^^^^^. 21 .^^^^^^^.");
    let booster = plant(&mut queue, 'V', 0, 15);
    plant(&mut queue, '^', 8, 21);
    (queue, booster)
}

#[test]
fn thirty_plantings_are_live_from_the_start_and_the_rest_by_noon() {
    let queue = coins(56);
    let hours = hours(&edition(&queue));
    assert_eq!([0, 29, 30, 32, 33, 55].map(|index| hours[index].1), [0, 0, 1, 1, 2, 9]);
    assert_eq!((coins(29).next_hour().get(), coins(30).next_hour().get()), (0, 1));
}

#[test]
fn the_same_queue_compiles_to_the_same_bytes() {
    let bytes = |queue: &Queue| rmp_serde::to_vec(&queue.compile(&[])).unwrap();
    let queue = Crowd::new(1).fill(day(), 30);
    let reloaded: Queue = rmp_serde::from_slice(&rmp_serde::to_vec(&queue).unwrap()).unwrap();
    assert_eq!(bytes(&queue), bytes(&reloaded));
    assert_eq!(bytes(&queue), bytes(&Crowd::new(1).fill(day(), 30)));
    assert_ne!(bytes(&queue), bytes(&Crowd::new(2).fill(day(), 30)));
    assert_eq!(rmp_serde::from_slice::<Board>(&bytes(&queue)).unwrap(), queue.compile(&[]));
}

#[test]
fn the_compile_leaves_out_what_no_longer_fits() {
    let (mut queue, booster) = one_way_through();
    let coin = plant(&mut queue, '$', 4, 4);
    // As if the rules had changed, and the booster were now of no help.
    let stored = serde_json::to_string(&queue).unwrap().replace(r#""V""#, r#""$""#);
    let edition = edition(&serde_json::from_str(&stored).unwrap());
    let planted = edition.objects().filter(|it| it.origin == Origin::Player).map(|it| it.id);
    assert_eq!(planted.collect::<Vec<_>>(), [booster, coin]);
}

#[test]
fn a_purge_moves_no_other_hour_and_can_be_undone() {
    let mut edition = edition(&coins(56));
    let before = hours(&edition);
    let mut after = before.clone();
    let (id, _) = after.remove(7);

    assert_eq!(edition.undo_purge(id), None);
    assert!(!edition.purge(ObjectId { board: BoardId::first(day().next()), ..id }));
    assert!(edition.purge(id) && !edition.purge(id));
    assert_eq!(hours(&edition), after);
    assert_eq!(edition.undo_purge(id), Some(Ok(())));
    assert_eq!(hours(&edition), before);
}

#[test]
fn a_twin_stands_in_for_an_object_that_the_board_needs() {
    let (mut queue, booster) = one_way_through();
    let (layout, mut edition) = (queue.layout(), as_planted(&queue));
    let in_its_cell = |edition: &Edition| {
        let stage = edition.stage_at(Hour::LAST);
        assert_eq!(stage.layout, layout);
        stage.object_at(cell(0, 15)).map(|it| (it.origin, it.id == booster))
    };

    assert!(edition.purge(booster));
    assert_eq!(in_its_cell(&edition), Some((Origin::Twin, false)));
    let twin = *edition.stage_at(Hour::LAST).object_at(cell(0, 15)).unwrap();
    let shown = grudgeball_core::grudgeball::wire::Object::unlabelled(&twin);
    assert_eq!((shown.name.as_str(), shown.house), ("", true));
    assert_eq!(edition.undo_purge(booster), Some(Ok(())));
    assert_eq!(in_its_cell(&edition), Some((Origin::Player, true)));

    assert!(queue.purge(booster));
    assert_eq!(in_its_cell(&as_planted(&queue)), Some((Origin::Twin, false)));
}

#[test]
fn an_undo_is_refused_when_the_object_no_longer_fits() {
    let mut queue = queue("17 ^^^^^^^.. 21 .^^^^^^..");
    let coin = plant(&mut queue, '$', 4, 4);
    let spike = plant(&mut queue, '^', 8, 17);
    assert!(queue.purge(coin) && queue.purge(spike));
    plant(&mut queue, '=', 4, 4);
    plant(&mut queue, '^', 7, 17);

    let before = queue.clone();
    assert_eq!(queue.undo_purge(coin), Some(Err(Misfit::CellTaken)));
    assert_eq!(queue.undo_purge(spike), Some(Err(Misfit::Unsolvable)));
    assert_eq!(queue, before);
}

#[test]
fn a_run_finds_the_revision_on_which_it_started() {
    let queue = coins(40);
    let mut edition = edition(&queue);
    let hour = Hour::clamped(2);
    let started_on = edition.stage_at(hour);
    assert!(edition.purge(started_on.objects[1].id));
    let purged = edition.stage_at(hour);
    assert_ne!(purged.revision, started_on.revision);

    let reloaded = Edition::new(queue.compile(&[]), edition.amendments().to_vec());
    assert_eq!(reloaded.stage(started_on.revision), Some((hour, started_on)));
    assert_eq!(reloaded.stage(purged.revision), Some((hour, purged.clone())));
    assert_eq!(self::edition(&queue).stage(purged.revision), None);
}

#[test]
fn the_demo_shares_no_id_or_revision_with_a_real_board() {
    let real = edition(&coins(56));
    let demo = Edition::new(demo::compile(day()), Vec::new());
    assert!(real.objects().all(|ours| demo.objects().all(|theirs| ours.id != theirs.id)));
    assert!(Hour::all().all(|hour| demo.stage(real.revision_at(hour)).is_none()));
}
