//! The end of a run.

use ratatui::prelude::*;

use super::kit::*;
use super::sprites::Sprite;
use super::theme::{self, *};
use super::{Canvas, View, header};
use crate::rules::{Phase, Run, Totals};

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &View, run: &Run) {
    let table = view.table;
    let floor = run.floor();
    let room = vec!["Room ".fg(DIM), table.code.as_str().fg(GOLD).bold()];
    let dungeon = if table.is_daily { "Dungeon of the day" } else { "" };
    canvas.on_tap_type(top(area, 1), 'i');
    header(canvas, &mut area, "Result", dungeon.fg(TEXT), room);
    let (sprite, verdict, color) = match run.phase() {
        Phase::Won => ("Crown", "THE CATACOMBS ARE CONQUERED".to_owned(), GOLD),
        _ => ("Grave", format!("THE PARTY FELL ON FLOOR {}", floor.depth()), RED),
    };
    let mut area = middle(area, 64, area.height);
    Sprite::named(sprite).draw(canvas, take_top(&mut area, 5), None);
    put(canvas, &mut area, Line::from(verdict.fg(color).bold()).centered());
    let mut score = vec!["Score ".fg(DIM), run.score().to_string().fg(GOLD).bold()];
    let own_score = run.score_of(view.seat);
    if own_score < run.score() {
        score.push(format!(", of which {own_score} is yours").fg(DIM));
    }
    put(canvas, &mut area, Line::from(score).centered());
    take_top(&mut area, 1);

    let frame = take_top(&mut area, run.heroes().len() as u16 + 3);
    let mut inside = panel(canvas, frame, "", GOLD);
    put_ends(canvas, &mut inside, "Hero".fg(DIM), "Kills Dealt Taken Healed".fg(DIM));
    for (hero, occupant) in run.heroes().iter().zip(&table.seats) {
        let note = match occupant.is_companion() {
            true => " bot".fg(DIM),
            false => if occupant.is_ready { " ready" } else { "" }.fg(GREEN),
        };
        let name = clip(&hero.name, inside.width - 25 - note.width() as u16);
        let Totals { kills, dealt, taken, healed, .. } = hero.totals;
        let totals = format!("{kills:>5} {dealt:>5} {taken:>5} {healed:>6}");
        put_ends(
            canvas,
            &mut inside,
            vec![name.fg(theme::class(hero.class)), note],
            totals.fg(TEXT),
        );
    }

    let mut area = area.inner(Margin::new(2, 0));
    let talents = Vec::from_iter(run.heroes()[view.seat].talents.iter().map(|it| it.name()));
    if !talents.is_empty() {
        put_prose(canvas, &mut area, &format!("Your talents: {}.", talents.join(", ")), TEXT);
    }
    let earned = Vec::from_iter(table.seats[view.seat].earned.iter().map(|it| it.name()));
    if !earned.is_empty() {
        put_prose(canvas, &mut area, &format!("You earned: {}.", earned.join(", ")), GOLD);
    }
    take_top(&mut area, 1);
    take_bottom(&mut area, 1);
    journal(canvas, area, table.journal.all.iter());
}
