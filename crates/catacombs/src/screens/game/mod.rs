//! The game: a stage that follows the phase, with the party beside it and the log below.

mod choice;
mod fight;
pub(super) mod map;
mod party;

use ratatui::prelude::*;

use super::kit::*;
use super::theme::*;
use super::{Canvas, View, header, shop};
use crate::room::Play;
use crate::rules::{FLOORS, Phase};

const STAGE_COLUMNS: u16 = 60;
const LEAST_LOG_ROWS: u16 = 2;

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &View, play: &Play) {
    let run = play.shown();
    let is_wide = is_wide(canvas);
    let floor = run.floor();
    let (visited, rooms) = floor.rooms();
    let progress = if is_wide {
        format!("{visited} of {rooms} rooms · Score {} · ", run.score())
    } else {
        String::new()
    };
    let right = vec![progress.fg(DIM), "Room ".fg(DIM), view.table.code.as_str().fg(GOLD).bold()];
    let place = floor.theme().name().fg(stone(floor.theme())[1]);
    canvas.on_tap_type(top(area, 1), 'i');
    header(canvas, &mut area, &format!("Floor {}/{FLOORS}", floor.depth()), place, right);

    let mut main = if is_wide { take_left(&mut area, STAGE_COLUMNS) } else { area };
    let party_rows = if is_wide { 0 } else { run.heroes().len() as u16 + 1 };
    let wanted_rows = match run.phase() {
        Phase::Fighting(_) => fight::rows(is_wide),
        Phase::Choosing(_) if is_wide => 16,
        Phase::Shopping(_) if !is_wide => 31,
        Phase::Choosing(_) => 23,
        _ => 20,
    };
    let stage_rows =
        wanted_rows.min(main.height - party_rows - LEAST_LOG_ROWS - u16::from(!is_wide));
    let stage = take_top(&mut main, stage_rows);
    let forecast = &run.forecast().unwrap_or_default();
    match run.phase() {
        Phase::Fighting(it) => fight::draw(canvas, stage, view, play, it, forecast),
        Phase::Choosing(it) => choice::draw(canvas, stage, view, play, it),
        Phase::Shopping(it) => shop::draw(canvas, stage, view, play, it),
        _ => map::draw(canvas, stage, floor),
    }
    if is_wide {
        party::column(canvas, area, view, play, forecast);
    } else {
        party::rows(canvas, take_top(&mut main, party_rows), view, play, forecast);
    }
    canvas.on_tap_type(main, 't');
    journal(canvas, main.inner(Margin::new(1, 0)), view.table.journal.all.iter());
}

/// Writes on the bottom edge of a stage's frame what the party is waiting for, and for how long.
pub(super) fn waiting(
    canvas: &mut Buffer,
    mut frame: Rect,
    view: &View,
    play: &Play,
    prompt: &str,
) {
    let mut edge = take_bottom(&mut frame, 1).inner(Margin::new(1, 0));
    let prompt = match play.run().is_waiting_for(view.seat) {
        _ if play.is_revealing() => return,
        true => format!(" {prompt} ").fg(GOLD).bold(),
        false => " Waiting for the others ".fg(DIM),
    };
    let mut clock = Line::default();
    if let Some((left, whole)) = play.countdown(view.now) {
        let left_s = left.as_millis().div_ceil(1_000) as u32;
        let whole_s = whole.as_secs() as u32;
        let columns = edge.width.saturating_sub(33);
        clock.extend(bar(left_s, whole_s, columns, health(left_s, whole_s)));
        clock.push_span(format!(" {left_s} s ").fg(TEXT).bold());
    }
    put_ends(canvas, &mut edge, prompt, clock);
}
