use grudgeball_core::grudgeball::wire::{Notice, Report};
use grudgeball_core::grudgeball::{Inputs, Kind, Spin, demo};

use super::*;

fn centre_drop(day: Day) -> Replay {
    let Board { id: board, revision, .. } = demo::board(day, 1);
    Replay { board, day, revision, inputs: Inputs::blind(Column::CENTRE, Spin::dealt(0)) }
}

fn feud(name: &str, killed_by: u32, lane: usize) -> Feud {
    let lanes = (0..9).map(|it| if it == lane { 3 } else { 0 }).collect();
    let (player_id, name) = (name.into(), name.into());
    Feud { player_id, name, killed: 1, killed_by, nemesis: killed_by > 1, muted: false, lanes }
}

fn opened_with(reports: Reports) -> Table {
    let mut table = Table::unopened();
    let today = table.server.answer(Call::TODAY, 0.0).map_err(Failure::Refused);
    table.script.extend([today, Ok(Reply::Reports(Box::new(reports)))]);
    table.send(Message::Tick);
    table
}

#[test]
fn the_report_opens_for_a_kill_or_for_revenge_and_never_to_say_zero() {
    let deadly = Report { seen: false, is_final: true, ..demo::report(first_day()) };
    let mut idle = Report { per_hundred: 0, others: Vec::new(), ..deadly.clone() };
    (idle.object.kills, idle.object.saves) = (0, 0);
    let (player_id, name, day) = ("g".into(), "Greg".into(), first_day());
    let notice = Notice { player_id, name, taken: false, day, replay: centre_drop(day) };

    let quiet = opened_with(Reports { reports: vec![idle], ..Reports::default() });
    assert!(quiet.game.sheet.is_none() && quiet.game.has_unread_report());
    let loud = opened_with(Reports { reports: vec![deadly], ..Reports::default() });
    assert!(matches!(loud.game.sheet, Some(Sheet::Report)) && !loud.game.has_unread_report());

    let mut table = opened_with(Reports { notices: vec![notice], ..Reports::default() });
    table.act(Action::Watch { player: "you".into(), replay: centre_drop(day), below: Vec::new() });
    assert_eq!(table.fall().score, 3510);
    table.press(Action::CarryOn);
    assert!(matches!(table.game.sheet, Some(Sheet::Report)));
    assert_eq!(table.game.reports.unwrap().notices.len(), 1, "the server has forgotten it by now");
}

#[test]
fn the_palette_follows_the_nemesis_down_their_own_lanes() {
    let mut table = Table::planting();
    table.game.set_feuds(vec![feud("Ada", 1, 8), feud("Greg", 3, 0)]);
    let percents = |game: &Game| [0, 8].map(|lane| game.traffic_percent(Cell::nearest(lane, 0)));
    assert_eq!(table.game.prey().unwrap().name, "Greg");
    assert_eq!(percents(&table.game), [Some(100), Some(0)]);

    table.act(Action::PickKind(Kind::Cushion));
    assert!(table.game.prey().is_none(), "help is for everyone");
    table.act(Action::PickKind(Kind::Spike));
    table.game.set_feuds(vec![feud("Ada", 1, 8)]);
    assert_eq!(percents(&table.game), [Some(0), Some(100)]);
}

#[test]
fn a_first_planter_is_asked_for_a_name_once() {
    let mut table = Table::planted();
    assert!(matches!(table.game.sheet, Some(Sheet::Blame)));
    table.act(Action::Rename(table.game.me.as_ref().unwrap().name.clone()));
    assert!(table.game.sheet.is_none());
    table.press(Action::BeginPlanting);
    table.press(Action::LeavePalette);
    assert!(table.game.sheet.is_none());

    let mut named = Table::planting();
    named.act(Action::Rename("Ada".into()));
    named.act(Action::Plant);
    named.press(Action::LeavePalette);
    assert!(named.game.sheet.is_none());
}

#[test]
fn the_share_line_names_the_killer_except_on_reddit() {
    let mut table = Table::planted();
    let line = table.game.share_line().unwrap();
    assert!(line.ends_with("I blame “Greg's Regret” by gb_founder_greg."), "{line}");
    table.game.host = Host::Reddit;
    assert!(table.game.share_line().unwrap().ends_with("3510 points"));
}

#[test]
fn a_shared_run_is_shown_and_then_raced_with_todays_marbles_or_for_free() {
    for (day, is_free) in [(first_day(), false), (first_day().previous(), true)] {
        let game = Game::new(Setup { shared_run: Some(centre_drop(day)), ..setup() });
        let mut table = Table { game, ..Table::unopened() };
        table.send(Message::Tick);
        assert!(table.game.is_challenged() && table.game.can_race());
        let shown = table.fall().score;
        table.press(Action::CarryOn);
        table.press(Action::Drop);
        assert_eq!(table.game.ghost().map(|ghost| ghost.score), Some(shown));
        assert_eq!(table.drops_heard(), usize::from(!is_free));
    }
}
