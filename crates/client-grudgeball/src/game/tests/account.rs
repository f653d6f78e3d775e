use grudgeball_core::grudgeball::demo;
use grudgeball_core::grudgeball::wire::Report;
use grudgeball_core::wire::LinkOwner;

use super::*;

#[test]
fn nothing_is_deleted_or_removed_until_its_question_is_answered_yes() {
    let mut table = Table::open();
    let object = table.game.today.as_ref().unwrap().objects[0].id;
    let removal = Question::RemoveName { object, name: "Mine".into() };
    for (question, change) in
        [(Question::Erase, Change::Erase), (removal, Change::RemoveName(object))]
    {
        table.heard.clear();
        table.act(Action::Ask(question.clone()));
        table.act(Action::Answer(false));
        table.act(Action::Answer(true));
        assert_eq!(table.heard, []);
        table.act(Action::Ask(question));
        table.act(Action::Answer(true));
        assert_eq!(table.heard, [Call::Change(change)]);
    }
}

#[test]
fn deleting_ones_data_gives_no_marble_back() {
    let mut table = Table::planting();
    let board = Board::clone(table.game.today.as_ref().unwrap());
    let nobody = MeAnswer { marbles_left: 0, ..visitor(board.id) };
    table.script.extend([Ok(Reply::Done), Ok(Reply::Today(nobody, board))]);
    table.act(Action::Ask(Question::Erase));
    table.act(Action::Answer(true));
    table.press(Action::Drop);
    assert!(matches!(table.game.mode, Mode::Done { .. }));
    assert_eq!((table.game.marbles_left, table.drops_heard()), (0, 3));
}

#[test]
fn a_new_name_reaches_the_planted_objects_card() {
    let mut table = Table::planting();
    table.act(Action::Plant);
    table.act(Action::Rename("Ada".into()));
    assert_eq!(table.game.stake().unwrap().author, "Ada");
}

#[test]
fn a_link_says_whose_it_is_and_a_lost_answer_is_asked_for_again() {
    let mut table = Table::open();
    let owner = LinkOwner { player_id: "other".into(), name: "Ada".into() };
    table.script.extend([Ok(Reply::LinkOwner(owner)), Err(Failure::Unreachable), Ok(Reply::Done)]);
    table.send(Message::LinkOpened("code".into()));
    assert!(matches!(&table.game.sheet, Some(Sheet::SwitchPlayer { owner, .. }) if owner == "Ada"));
    table.heard.clear();
    table.act(Action::SwitchPlayer);
    table.act(Action::RetryNow);
    assert!(matches!(&table.heard[0], Call::Adopt(request) if request.attempt.is_some()));
    assert_eq!(table.heard[0], table.heard[1]);
    assert!(table.notice().starts_with("Welcome back"));
}

#[test]
fn a_dead_link_is_refused_with_no_question() {
    let mut table = Table::open();
    table.script.push_back(refused(Code::UnknownLink));
    table.send(Message::LinkOpened("code".into()));
    assert!(table.game.sheet.is_none());
    assert_eq!(table.notice(), "UnknownLink");
}

#[test]
fn a_player_hears_of_a_purge_once() {
    let mut table = Table::open();
    let purged = vec![demo::report(first_day()).object];
    for expected in ["A moderator took “Greg's Regret” off the board.", ""] {
        let reports = Reports { purged: purged.clone(), ..Reports::default() };
        table.script.push_back(Ok(Reply::Reports(Box::new(reports))));
        table.act(Action::DismissNotice);
        table.act(Action::OpenReport);
        assert_eq!(table.notice(), expected);
    }
}

#[test]
fn a_report_lets_its_planter_remove_a_name_whoever_is_shown_as_its_author() {
    let mut table = Table::open();
    let report = demo::report(first_day());
    let cases = [
        (false, true, Some(NameAction::Remove)),
        (false, false, None),
        (true, false, Some(NameAction::Flag)),
    ];
    for (backed, named, expected) in cases {
        let reports = vec![Report { backed, named, ..report.clone() }];
        table.game.reports = Some(Reports { reports, ..Reports::default() });
        assert_eq!(table.game.name_action(&report.object), expected);
    }
}
