//! Everyone's best run, of all time or in today's dungeon.

use ratatui::prelude::*;

use super::kit::*;
use super::sprites::Sprite;
use super::theme::{self, *};
use super::{Canvas, header};
use crate::player::{Leaderboard, Press};
use crate::records::RankingRow;

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, board: &Leaderboard) {
    header(canvas, &mut area, "Leaderboard", "Each player's best run".fg(DIM), Vec::new());
    let mut area = middle(area, 70, 22);
    let mut tabs = take_top(&mut area, 2);
    for (index, name) in ["All time", "Dungeon of the day"].into_iter().enumerate() {
        let mut tab = take_left(&mut tabs, area.width / 2);
        canvas.on_tap(tab, Press::Row(index));
        let name = match board.shows_today == (index == 1) {
            true => format!("► {name} ").fg(NIGHT).bg(BRASS).bold(),
            false => name.fg(DIM),
        };
        put(canvas, &mut take_bottom(&mut tab, 1), Line::from(name).centered());
    }
    let rankings = if board.shows_today { &board.today } else { &board.all_time };
    let mut inside = panel(canvas, area, "", GOLD);
    if rankings.top.is_empty() {
        let mut inside = middle(inside, inside.width, 8);
        Sprite::named("Crown").draw(canvas, take_top(&mut inside, 5), Some(LINE));
        return put_centred(canvas, &mut inside, "Nobody has scored here yet. Be the first.", DIM);
    }
    let heads = if is_wide(canvas) { "Class    Party  Floor  Score " } else { "Floor  Score " };
    put_ends(canvas, &mut inside, "     #  Name".fg(DIM), heads.fg(DIM));
    rankings.top.iter().for_each(|ranked| row(canvas, &mut inside, ranked));
    if let Some(you) = rankings.you.as_ref().filter(|_| !rankings.top.iter().any(|it| it.is_you)) {
        put(canvas, &mut inside, "     …".fg(DIM));
        row(canvas, &mut inside, you);
    }
}

fn row(
    canvas: &mut Buffer,
    area: &mut Rect,
    RankingRow { rank, name, best, is_you, .. }: &RankingRow,
) {
    let medal = match rank {
        1 => GOLD,
        2 => TEXT,
        3 => ORANGE,
        _ => DIM,
    };
    let floor = if best.is_win { "won".to_owned() } else { best.depth.to_string() };
    let figures = format!("{floor:>5} {:>6}", best.score).fg(if best.is_win { GOLD } else { TEXT });
    let mut row = top(*area, 1);
    let left = vec![
        format!("{rank:>4}  ").fg(medal).bold(),
        clip(name, if is_wide(canvas) { 26 } else { 18 }).fg(TEXT),
    ];
    put_option(canvas, area, *is_you, left, figures);
    if is_wide(canvas) {
        row.width -= 15;
        let class = format!("{:<9}", best.class.name()).fg(theme::class(best.class));
        put_ends(canvas, &mut row, "", vec![class, format!("{:>5}", best.party).fg(DIM)]);
    }
}
