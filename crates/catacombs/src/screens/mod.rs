//! The screens. Each fits 80 x 24, and stacks its panes to fit a phone's 44 x 30.

mod achievements;
mod canvas;
mod class_select;
mod controls;
mod game;
mod help;
mod invitation;
mod kit;
mod leaderboard;
mod lists;
mod lobby;
mod nickname;
mod overlays;
mod result;
mod shop;
mod sprites;
mod text;
mod theme;

use std::time::Duration;

use ratatui::prelude::*;
use tokio::time::Instant;

use self::canvas::Canvas;
use self::kit::*;
use self::theme::*;
use crate::invitation::Directions;
use crate::link::{Controls, Hint};
use crate::player::{Overlay, Player, Press, Screen, Selection, Standing, Targets};
use crate::room::Table;
use crate::rules::Seat;
use crate::terminal::display::WIDE;
use crate::terminal::keyboard::Key;

#[derive(Default)]
pub(crate) struct Drawn {
    pub(crate) controls: Controls,
    /// When the screen would next change by itself.
    pub(crate) moves_at: Option<Instant>,
}

/// A room, from one of its seats.
struct View<'a> {
    table: &'a Table,
    seat: Seat,
    selection: &'a Selection,
    directions: &'a Directions,
    now: Instant,
}

pub(crate) fn draw(player: &mut Player, cells: &mut Buffer, targets: &mut Targets) -> Drawn {
    let canvas = &mut Canvas::new(cells, targets);
    let mut area = canvas.area;
    let footer = take_bottom(&mut area, if is_wide(canvas) { 1 } else { 2 });
    let standing = player.standing;
    let profile = player.profile.as_ref();
    let mut drawn = Drawn::default();
    if !matches!(player.screen, Screen::Room(_)) {
        drawn.controls = controls::of_menu(&player.screen, profile.is_some());
        drawn.controls.room.clone_from(&player.invited_to);
    }
    match (&mut player.screen, profile) {
        (Screen::Nickname { field, suggestion }, _) => {
            nickname::draw(canvas, area, field, suggestion, standing);
        }
        (Screen::Lobby(it), Some(profile)) => lobby::draw(canvas, area, it, profile, standing),
        (Screen::Achievements, Some(profile)) => {
            achievements::draw(canvas, area, profile, standing != Standing::Known);
        }
        (Screen::Saved(list), _) => lists::saved_runs(canvas, area, list),
        (Screen::OpenRooms(list), _) => lists::open_rooms(canvas, area, list),
        (Screen::Leaderboard(board), _) => leaderboard::draw(canvas, area, board),
        (Screen::Room(seated), _) => {
            let table = &seated.room.table();
            if let Some(seat) = table.seat_of(seated.connection) {
                seated.selection.follow(table, seat);
                let selection = &seated.selection;
                let directions = &player.directions;
                let view = View { table, seat, selection, directions, now: Instant::now() };
                drawn = room(canvas, area, &view);
            }
        }
        (_, None) => {}
    }
    if let Some(notice) = &player.notice {
        let rows = wrap(notice, area.width - 2);
        let mut banner = take_bottom(&mut area, rows.len() as u16);
        banner.positions().for_each(|position| canvas[position].reset());
        for row in rows {
            put(canvas, &mut banner, Line::from(format!(" {row}")).fg(NIGHT).bg(ORANGE));
        }
    }
    hints(canvas, footer, &drawn.controls.hints);
    drawn
}

fn room(canvas: &mut Canvas, area: Rect, view: &View) -> Drawn {
    let table = view.table;
    match &table.play {
        None => class_select::draw(canvas, area, view),
        Some(play) if play.shown().is_over() => result::draw(canvas, area, view, play.shown()),
        Some(play) => game::draw(canvas, area, view, play),
    }
    overlays::draw(canvas, view);
    let is_inviting = matches!(view.selection.overlay, Some(Overlay::Invitation));
    let controls = Controls {
        room: Some(table.code.clone()),
        invitation: is_inviting.then(|| view.directions.invitation(&table.code)),
        ..controls::of_room(view)
    };
    let countdown = table.play.as_ref().and_then(|play| play.countdown(view.now));
    Drawn { controls, moves_at: countdown.map(|(left, _)| view.now + to_next_second(left)) }
}

/// A countdown shows whole seconds, rounded up.
fn to_next_second(left: Duration) -> Duration {
    match left.subsec_nanos() {
        0 => Duration::from_secs(1),
        nanos => Duration::from_nanos(nanos.into()),
    }
}

fn hints(canvas: &mut Canvas, mut footer: Rect, hints: &[Hint]) {
    canvas.set_style(footer, Style::new().bg(PANEL));
    canvas.on_tap(footer, Press::Nothing);
    let mut row = take_top(&mut footer, 1);
    for &Hint { key, label, .. } in hints.iter().filter(|hint| !hint.is_on_stage) {
        let columns = width(key) + width(label) + 2;
        if columns > row.width {
            row = take_top(&mut footer, 1);
        }
        let mut place = take_left(&mut row, columns + 1);
        if let Some(key) = key_named(key) {
            canvas.on_tap(place, Press::Key(key));
        }
        put(canvas, &mut place, vec![" ".into(), key.fg(GOLD).bold(), " ".into(), label.fg(TEXT)]);
    }
}

/// Of several arrows, the last.
fn key_named(name: &str) -> Option<Key> {
    Some(match (name, name.chars().last()?) {
        ("Enter", _) => Key::Enter,
        ("Esc", _) => Key::Esc,
        (_, '→') => Key::Right,
        (_, '↓') => Key::Down,
        (_, letter) => Key::Char(letter.to_ascii_lowercase()),
    })
}

/// The bar at the top of a screen.
fn header<'a>(
    canvas: &mut Buffer,
    area: &mut Rect,
    title: &str,
    left: Span<'a>,
    right: Vec<Span<'a>>,
) {
    canvas.set_style(Rect { height: 1, ..*area }, Style::new().bg(PANEL));
    let title = format!(" {title} ").fg(NIGHT).bg(BRASS).bold();
    put_ends(canvas, area, vec![title, " ".into(), left], [right, vec![" ".into()]].concat());
}

pub(crate) fn ask_to_grow(canvas: &mut Buffer) {
    let mut area = middle(canvas.area, 36, 4);
    let Size { width, height } = WIDE;
    let text = format!("Make this window larger: Catacombs needs {width} x {height}.");
    put_centred(canvas, &mut area, &text, GOLD);
    put_centred(canvas, &mut area, "Ctrl-C quits.", DIM);
}
