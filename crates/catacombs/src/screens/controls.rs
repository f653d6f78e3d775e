//! Which keys to press, on every screen. A hint appears only while its key does something.

use super::View;
use crate::link::{Controls, Hint};
use crate::player::{Overlay, Prompt, Screen};
use crate::room::Play;
use crate::rules::{Item, Phase, Skill};

/// A key, what it does, and whether it applies now.
type Row = (&'static str, &'static str, bool);

const CHAT: Row = ("T", "Chat", true);
const HELP: Row = ("?", "Help", true);
const BAG: Row = ("B", "Bag", true);
const INVITE: Row = ("I", "Invite", true);
const LEAVE: Row = ("Q", "Leave", true);
const BACK: Row = ("Esc", "Back", true);

pub(super) fn of_menu(screen: &Screen, has_name: bool) -> Controls {
    match screen {
        Screen::Nickname { .. } => {
            typing("Nickname", &[("Enter", "Go in", true), ("Esc", "Back", has_name)])
        }
        Screen::Lobby(lobby) => match lobby.prompt {
            None => keys(&[("↑↓", "Move", true), ("Enter", "Choose", true)]),
            Some(Prompt::Erase) => keys(&[("Y", "Delete", true), ("Esc", "Keep", true)]),
            Some(Prompt::Code(_)) => typing("Room code", &[("Enter", "Join", true), BACK]),
        },
        Screen::Saved(list) if list.is_asking => {
            keys(&[("Y", "Discard it", true), ("Esc", "Keep", true)])
        }
        Screen::Saved(_) => {
            keys(&[("↑↓", "Move", true), ("Enter", "Go on", true), ("X", "Discard", true), BACK])
        }
        Screen::OpenRooms(list) => keys(&[
            ("↑↓", "Move", !list.rooms.is_empty()),
            ("Enter", "Join", list.cursor.is_some()),
            BACK,
        ]),
        Screen::Leaderboard(board) => {
            let other = if board.shows_today { "All time" } else { "Today" };
            keys(&[("Enter", "Back", true), ("D", other, true)])
        }
        Screen::Achievements | Screen::Room(_) => keys(&[("Enter", "Back", true)]),
    }
}

pub(super) fn of_room(view: &View) -> Controls {
    let seats = &view.table.seats;
    let is_ready = view.table.seats[view.seat].is_ready;
    let is_alone = seats.iter().filter(|it| !it.is_companion()).count() == 1;
    match (&view.selection.overlay, &view.table.play) {
        (Some(Overlay::Chat(_)), _) => typing("Say something", &[("Enter", "Send", true), BACK]),
        (Some(Overlay::Help | Overlay::Hero), _) => keys(&[("Enter", "Back", true)]),
        (Some(Overlay::Invitation), _) => {
            let is_host = view.table.host() == Some(view.seat);
            let listing = if view.table.is_listed() { "Make private" } else { "List room" };
            keys(&[("Enter", "Back", true), ("P", "Pace", is_host), ("O", listing, is_host)])
        }
        (Some(Overlay::Leaving), _) => keys(&[("Y", "Leave", true), ("Esc", "Stay", true)]),
        (Some(Overlay::Dropping { .. }), _) => {
            keys(&[("Y", "Drop it", true), ("Esc", "Keep", true)])
        }
        (_, Some(play)) => of_play(view, play),
        (_, None) => keys(&[
            ("←→", "Class", true),
            ("Enter", "Start", is_alone),
            ("Enter", if is_ready { "Wait" } else { "Ready" }, !is_alone),
            INVITE,
            ("B", "Add bot", view.table.has_free_seat()),
            ("X", "Drop bot", seats.iter().any(|it| it.is_companion())),
            CHAT,
            LEAVE,
        ]),
    }
}

fn of_play(view: &View, play: &Play) -> Controls {
    let run = play.shown();
    let seat = view.seat;
    let hero = &run.heroes()[seat];
    let has_company = run.heroes().len() > 1;
    if let Some(Overlay::Bag { slot }) = view.selection.overlay {
        let item = hero.bag.get(slot);
        return keys(&[
            ("↑↓", "Move", item.is_some()),
            ("Enter", "Drink", matches!(item, Some(Item::Potion(_)))),
            ("G", "Give", has_company && item.is_some()),
            ("←→", "To whom", run.heroes().len() > 2 && item.is_some()),
            ("X", "Drop", item.is_some()),
            ("C", "Talents", true),
            BACK,
        ]);
    }
    match run.phase() {
        Phase::Exploring => {
            let is_explored = run.floor().is_explored();
            let stairs = if run.can_descend() { "Go down" } else { "To stairs" };
            keys(&[
                ("Enter", if is_explored { stairs } else { "Explore" }, true),
                ("←↑↓→", "Walk", !run.can_trade()),
                ("E", stairs, run.floor().are_stairs_known() && !is_explored),
                ("M", "Shop", run.can_trade()),
                BAG,
                INVITE,
                CHAT,
                HELP,
                LEAVE,
            ])
        }
        Phase::Fighting(fight) if hero.is_alive() => {
            let [first, second] = hero.class.skills();
            let is_tossed = view.selection.ally.is_some_and(|ally| ally != seat);
            let mut controls = keys(&[
                ("A", "Attack", true),
                ("D", "Defend", true),
                ("S", first.name(), true),
                ("W", second.name(), true),
                ("P", if is_tossed { "Toss" } else { "Potion" }, true),
                ("F", "Flee", true),
                ("←→", "Foe", fight.monsters().iter().filter(|it| it.is_alive()).count() > 1),
                ("↑↓", "Ally", has_company && first == Skill::Mend),
                CHAT,
                HELP,
                LEAVE,
            ]);
            for hint in &mut controls.hints {
                hint.is_on_stage = matches!(hint.key, "S" | "W");
            }
            controls
        }
        Phase::Choosing(_) if run.is_waiting_for(seat) => {
            keys(&[("↑↓", "Pick", true), ("Enter", "Choose", true), BAG, CHAT, HELP, LEAVE])
        }
        Phase::Shopping(shop) if hero.is_alive() => {
            let is_in_bag = view.selection.row.is_some_and(|row| row >= shop.shelf(seat).len());
            keys(&[
                ("↑↓", "Pick", true),
                ("Enter", if is_in_bag { "Sell" } else { "Buy" }, true),
                ("D", "Done", run.is_waiting_for(seat)),
                BAG,
                CHAT,
                HELP,
                LEAVE,
            ])
        }
        Phase::Won | Phase::Lost => {
            let again = if view.table.seats[seat].is_ready { "Wait" } else { "Play again" };
            keys(&[("R", again, true), INVITE, CHAT, ("Q", "Lobby", true)])
        }
        _ => keys(&[CHAT, HELP, LEAVE]),
    }
}

fn keys(rows: &[Row]) -> Controls {
    let hints = rows.iter().filter(|row| row.2).map(|&(key, label, _)| Hint {
        key,
        label,
        is_on_stage: false,
    });
    Controls { hints: hints.collect(), ..Controls::default() }
}

fn typing(field: &'static str, rows: &[Row]) -> Controls {
    Controls { field: Some(field), ..keys(rows) }
}
