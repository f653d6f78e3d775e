//! The heroes' health and what each is doing: a column, or on a phone a row each.

use ratatui::prelude::*;

use super::map;
use crate::player::Press;
use crate::room::{Play, Presence};
use crate::rules::{Action, Fighter, Forecast, Hero, Phase, Seat};
use crate::screens::kit::*;
use crate::screens::theme::{self, *};
use crate::screens::{Canvas, View};

pub(super) fn column(
    canvas: &mut Canvas,
    area: Rect,
    view: &View,
    play: &Play,
    forecast: &Forecast,
) {
    let run = play.shown();
    let mut inside = panel(canvas, area, "Party", GOLD);
    for (seat, hero) in run.heroes().iter().enumerate() {
        let card = Card { view, play, seat, hero, harm: forecast.harm[seat] };
        canvas.on_tap(top(inside, 3), Press::Hero(seat));
        let tag = card.tag();
        let room = inside.width - tag.width() as u16 - 1;
        put_ends(canvas, &mut inside, card.name(room), tag);
        let (bar, figures) = card.health(inside.width - 8);
        put_ends(canvas, &mut inside, bar, figures);
        let class = hero.class.name().fg(DIM);
        put_ends(canvas, &mut inside, class, card.state());
    }
    rule(canvas, &mut inside);
    let [atk, def, gold, potions, skill] = own(view, play);
    canvas.on_tap_type(top(inside, 2), 'c');
    put_ends(canvas, &mut inside, atk, def);
    put_ends(canvas, &mut inside, gold, potions);
    if skill.width() > 0 {
        put(canvas, &mut inside, skill);
    }
    rule(canvas, &mut inside);
    let chat = &view.table.journal.chat;
    if chat.is_empty() && *run.phase() == Phase::Exploring {
        // A full party leaves room for only a few, so those on the map come first.
        let mut landmarks = map::LANDMARKS;
        let known = Vec::from_iter(run.floor().landmarks());
        landmarks.sort_by_key(|it| !known.contains(it));
        for tile in landmarks {
            put(canvas, &mut inside, map::legend(run.floor().theme(), tile).to_vec());
        }
    } else if chat.is_empty() {
        canvas.on_tap_type(inside, 'c');
        for talent in run.heroes()[view.seat].talents.iter().rev() {
            put(canvas, &mut inside, talent.name().fg(BRASS));
        }
    } else {
        journal(canvas, inside, chat.iter());
    }
}

pub(super) fn rows(canvas: &mut Canvas, area: Rect, view: &View, play: &Play, forecast: &Forecast) {
    canvas.set_style(area, Style::new().bg(PANEL));
    let mut area = area.inner(Margin::new(1, 0));
    for (seat, hero) in play.shown().heroes().iter().enumerate() {
        let card = Card { view, play, seat, hero, harm: forecast.harm[seat] };
        let mut row = take_top(&mut area, 1);
        canvas.on_tap(row, Press::Hero(seat));
        let name = card.name(11);
        put_ends(canvas, &mut take_left(&mut row, 16), name, card.tag());
        take_left(&mut row, 1);
        let (bar, figures) = card.health(7);
        put_ends(canvas, &mut take_left(&mut row, 15), bar, figures);
        put_ends(canvas, &mut row, "", card.state());
    }
    let [atk, def, gold, potions, skill] = own(view, play);
    canvas.on_tap_type(area, 'c');
    let left = vec![atk, " ".into(), def, " ".into(), gold, " ".into(), potions];
    put_ends(canvas, &mut area, left, skill);
}

/// The viewer's own ATK, DEF, gold, potions, and in a fight the uses of their skills.
fn own(view: &View, play: &Play) -> [Span<'static>; 5] {
    let hero = &play.shown().heroes()[view.seat];
    let skill = match play.shown().phase() {
        Phase::Fighting(fight) => format!("Skills ×{}", fight.skill_uses(view.seat)),
        _ => String::new(),
    };
    [
        format!("ATK {}", hero.stats().atk).fg(TEXT),
        format!("DEF {}", hero.stats().def).fg(TEXT),
        format!("{}g", hero.gold).fg(GOLD),
        format!("Potion ×{}", hero.potions()).fg(GREEN),
        skill.fg(theme::class(hero.class)),
    ]
}

fn rule(canvas: &mut Buffer, area: &mut Rect) {
    let line = "─".repeat(area.width.into());
    put(canvas, area, line.fg(LINE));
}

struct Card<'a> {
    view: &'a View<'a>,
    play: &'a Play,
    seat: Seat,
    hero: &'a Hero,
    /// What the monsters are about to take from them.
    harm: u32,
}

impl Card<'_> {
    fn name(&self, columns: u16) -> Span<'static> {
        let is_picked = self.view.selection.ally == Some(self.seat)
            && matches!(self.play.shown().phase(), Phase::Fighting(_));
        let name = format!("{}{}", if is_picked { "►" } else { "" }, self.hero.name);
        clip(&name, columns).fg(if is_picked { GOLD } else { theme::class(self.hero.class) }).bold()
    }

    fn tag(&self) -> Span<'static> {
        match self.view.table.seats[self.seat].presence {
            Presence::Bot => "bot".fg(DIM),
            Presence::Away(_) | Presence::Overdue(_) => "away".fg(ORANGE),
            Presence::Here(_) if self.seat == self.view.seat => "you".fg(GOLD),
            Presence::Here(_) => Span::default(),
        }
    }

    fn health(&self, columns: u16) -> (Line<'static>, Span<'static>) {
        let hp = self.play.hp(Fighter::Hero(self.seat));
        let full = self.hero.stats().hp;
        let harm = if self.play.is_revealing() { 0 } else { self.harm };
        let [safe, _] = bar(hp.saturating_sub(harm), full, columns, health(hp, full));
        let [left, lost] = bar(hp, full, columns, RED);
        let at_stake = "╍".repeat(left.width() - safe.width()).fg(RED);
        (Line::from(vec![safe, at_stake, lost]), format!("{hp}/{full}").fg(DIM))
    }

    /// The most pressing thing to know of them, in nine columns.
    fn state(&self) -> Span<'static> {
        let who = Fighter::Hero(self.seat);
        let run = self.play.shown();
        match (self.play.blow(who), run.phase()) {
            (Some(change @ 1..), _) => format!(" +{change} ").fg(NIGHT).bg(GREEN).bold(),
            (Some(change), _) => format!(" {change} ").fg(NIGHT).bg(RED).bold(),
            _ if self.play.hp(who) == 0 => "fallen".fg(RED),
            (_, Phase::Fighting(fight)) => {
                match (fight.action(self.seat), fight.ailment(self.seat)) {
                    (Some(action), _) if self.seat == self.view.seat => verb(action).fg(GOLD),
                    (None, _) if self.seat == self.view.seat && self.harm > 0 => self.threat(),
                    (_, Some(ailment)) => ailment.name().fg(VIOLET),
                    _ if fight.is_taunting(self.seat) => "taunting".fg(ORANGE),
                    (Some(action), _) => verb(action).fg(GREEN),
                    (None, _) => "…".fg(DIM),
                }
            }
            (_, Phase::Exploring) => Span::default(),
            _ if run.is_waiting_for(self.seat) => "…".fg(DIM),
            _ => "done".fg(GREEN),
        }
    }

    fn threat(&self) -> Span<'static> {
        match self.harm {
            harm if harm >= self.hero.hp => "LETHAL!".fg(RED).bold(),
            harm => format!("takes {harm}").fg(ORANGE).bold(),
        }
    }
}

fn verb(action: Action) -> &'static str {
    match action {
        Action::Attack(_) => "attack",
        Action::Skill(skill, _) => skill.name(),
        Action::Potion(_) => "potion",
        Action::Flee => "flee",
        Action::Defend => "defend",
    }
}
