//! The monsters, what each is about to do and to whom, and the skills that could answer it.

use ratatui::prelude::*;

use super::waiting;
use crate::player::Press;
use crate::room::Play;
use crate::rules::{Fight, Fighter, Forecast, Hero, Monster, Prospect};
use crate::screens::kit::*;
use crate::screens::sprites::Sprite;
use crate::screens::theme::{self, *};
use crate::screens::{Canvas, View};

const FIGURE_ROWS: u16 = 11;
const SKILL_KEYS: [char; 2] = ['S', 'W'];

/// Its frame, the monsters, a line about the picked one, and the two skills.
pub(super) fn rows(is_wide: bool) -> u16 {
    2 + FIGURE_ROWS + if is_wide { 1 } else { 2 } + SKILL_KEYS.len() as u16
}

pub(super) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    view: &View,
    play: &Play,
    fight: &Fight,
    forecast: &Forecast,
) {
    skills(canvas, take_bottom(&mut area, SKILL_KEYS.len() as u16), view, play, fight);
    panel(canvas, area, &format!("Fight · turn {}", fight.turn()), RED);
    let mut inside = area.inner(Margin::new(1, 1));
    let monsters = fight.monsters();
    let sprites =
        Vec::from_iter(monsters.iter().map(|it| Sprite::named(&format!("{:?}", it.species))));

    // Each gets its own width, and an even part of what is left or lacking.
    let needed = sprites.iter().map(|it| it.width()).sum::<u16>();
    let count = monsters.len() as i16;
    let extra = (inside.width as i16 - needed as i16).div_euclid(count).min(10);
    let width = needed.saturating_add_signed(extra * count);
    let mut row = middle(take_top(&mut inside, FIGURE_ROWS), width, FIGURE_ROWS);
    for (index, (monster, sprite)) in monsters.iter().zip(sprites).enumerate() {
        let slot = take_left(&mut row, sprite.width().saturating_add_signed(extra));
        let who = Fighter::Monster(index);
        let prospect = forecast.monsters[index];
        let figure = Figure { monster, sprite, prospect, hp: play.hp(who), blow: play.blow(who) };
        canvas.on_tap(slot, Press::Row(index));
        figure.draw(canvas, slot, view, play.shown().heroes(), index == view.selection.foe);
    }

    let target = &monsters[view.selection.foe];
    if play.hp(Fighter::Monster(view.selection.foe)) > 0 {
        match target.intent.advice() {
            Some(advice) => put_centred(canvas, &mut inside, advice, BRASS),
            None => {
                let about = format!("DEF {}. {}", target.stats.def, target.species.help());
                put_centred(canvas, &mut inside, &about, DIM);
            }
        }
    }
    waiting(canvas, area, view, play, "Your move");
}

fn skills(canvas: &mut Canvas, mut area: Rect, view: &View, play: &Play, fight: &Fight) {
    let hero = &play.shown().heroes()[view.seat];
    let is_usable = hero.is_alive() && fight.skill_uses(view.seat) > 0;
    let (key_color, color) =
        if is_usable { (GOLD, theme::class(hero.class)) } else { (FAINT, FAINT) };
    for (key, skill) in SKILL_KEYS.into_iter().zip(hero.class.skills()) {
        canvas.on_tap_type(top(area, 1), key);
        let key = format!(" {key} ").fg(key_color).bold();
        let name = format!("{:<10}", skill.name()).fg(color).bold();
        put(
            canvas,
            &mut area,
            vec![key, name, skill.help().fg(if is_usable { TEXT } else { FAINT })],
        );
    }
}

struct Figure<'a> {
    monster: &'a Monster,
    sprite: &'a Sprite,
    prospect: Prospect,
    hp: u32,
    blow: Option<i64>,
}

impl Figure<'_> {
    fn draw(
        &self,
        canvas: &mut Buffer,
        mut area: Rect,
        view: &View,
        heroes: &[Hero],
        is_target: bool,
    ) {
        let Self { monster, hp, blow, .. } = *self;
        let (captions, tint) = match blow {
            Some(change @ 1..) => (["".into(), format!("+{change}").fg(GREEN).bold()], Some(GREEN)),
            Some(change) => (["".into(), change.to_string().fg(GOLD).bold()], Some(TEXT)),
            None if hp == 0 => (Default::default(), Some(PANEL)),
            None => ([self.intent(area.width), self.victim(view, heroes, area.width)], None),
        };
        for caption in captions {
            put(canvas, &mut area, Line::from(caption).centered());
        }
        let mut picture = take_top(&mut area, 6);
        self.sprite.draw(canvas, picture, tint);
        let conditions = [
            (monster.conditions.is_exposed(), "exposed".fg(GOLD)),
            (monster.conditions.is_chilled(), "chilled".fg(BLUE)),
            (monster.conditions.is_wary(), "wary".fg(ORANGE)),
        ];
        for (_, word) in conditions.into_iter().filter(|&(holds, _)| holds && hp > 0) {
            put(
                canvas,
                &mut take_bottom(&mut picture, 1),
                Line::from(word.bg(NIGHT).bold()).centered(),
            );
        }

        let name = short(&monster.name, area.width - 1);
        let name = match hp {
            0 => name.fg(FAINT),
            _ if is_target && width(&name) + 1 < area.width => {
                format!("►{name} ").fg(NIGHT).bg(GOLD).bold()
            }
            _ if is_target => format!("►{name}").fg(NIGHT).bg(GOLD).bold(),
            _ => name.fg(TEXT),
        };
        put(canvas, &mut area, Line::from(name).centered());
        if hp > 0 {
            let full = monster.stats.hp;
            let columns = area.width - 2;
            put(canvas, &mut area, Line::from_iter(bar(hp, full, columns, RED)).centered());
            let figures = Some(format!("{hp}/{full}")).filter(|it| width(it) < area.width);
            let figures = figures.unwrap_or_else(|| hp.to_string());
            put(canvas, &mut area, Line::from(figures.fg(DIM)).centered());
        }
    }

    /// With the harm that it usually does, after what the party has chosen so far.
    fn intent(&self, columns: u16) -> Span<'static> {
        let Prospect { blow, is_doomed, is_stopped, .. } = self.prospect;
        let intent = self.monster.intent;
        let mut text = intent.name().to_owned();
        if blow > 0 {
            let gap = if width(&format!("{text} {blow}")) < columns { " " } else { "" };
            text = format!("{text}{gap}{blow}");
        }
        match () {
            () if is_doomed || is_stopped => text.fg(FAINT),
            () if intent.is_urgent() => text.to_uppercase().fg(RED).bold(),
            () => text.fg(TEXT),
        }
    }

    fn victim(&self, view: &View, heroes: &[Hero], columns: u16) -> Span<'static> {
        match self.prospect.victim {
            _ if self.prospect.is_doomed => "doomed".fg(GREEN),
            _ if self.prospect.is_stopped => "stopped".fg(GREEN),
            Some(seat) if seat == view.seat => "→ YOU".fg(ORANGE).bold(),
            Some(seat) => clip(&format!("→ {}", heroes[seat].name), columns - 1).fg(DIM),
            None if self.monster.intent.hits_everyone() => "→ ALL".fg(ORANGE).bold(),
            None => Span::default(),
        }
    }
}

/// Keeps the letter that tells "Dark Knight A" from "Dark Knight B".
fn short(name: &str, columns: u16) -> String {
    match name.rsplit_once(' ') {
        Some((kind, letter)) if letter.len() == 1 => {
            format!("{} {letter}", clip(kind, columns.saturating_sub(2)))
        }
        _ => clip(name, columns),
    }
}
