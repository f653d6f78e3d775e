//! Other players, as they happen: their landings, their counts, and each hour's new objects.

use std::sync::Arc;

use grudgeball_core::grudgeball::wire::{Board, Live, Object, Trail};
use grudgeball_core::grudgeball::{Kind, Outcome, rules};

use super::today::REFRESH_GAP_MS;
use super::{Cue, Effect, Game, Mode, Passing};
use crate::look;
use crate::stage::{centre, path};

const TICKER_MS: f64 = 5_000.0;

impl Game {
    pub(super) fn hear(&mut self, news: Live) {
        let is_onlooker = self.is_onlooker();
        let Some(today) = &mut self.today else { return };
        // The channel of a board that the player has left may have one more thing to say.
        if today.id != news.board && today.day == news.day {
            return;
        }
        if today.id != news.board || today.revision != news.revision {
            if !std::mem::replace(&mut self.is_behind, true) {
                // The server's board may lag its events.
                self.refresh_after_ms = self.now_ms + REFRESH_GAP_MS;
            }
            return;
        }
        let board = Arc::make_mut(today);
        for object in &mut board.objects {
            if let Some(latest) = news.objects.iter().find(|latest| latest.id == object.id) {
                // An event may be late or repeated, and a count never falls.
                let kills = object.kills.max(latest.kills);
                let saves = object.saves.max(latest.saves);
                *object = Object { kills, saves, ..latest.clone() };
            }
        }
        board.drops = board.drops.max(news.drops);
        if !is_onlooker {
            return;
        }
        board.trails.extend(news.landings.iter().cloned());
        board.trails.drain(..board.trails.len().saturating_sub(rules::TRAILS));
        if let Some(words) = describe(&news.landings, board) {
            self.put_on_ticker(words);
        }
        for landing in news.landings {
            self.emit(Effect::Cue(Cue::Landing(landing)));
        }
    }

    /// Whether today's board is on the stage with no run on it. A player's own landing comes back
    /// while its ending is still shown, so it is never taken for another's.
    fn is_onlooker(&self) -> bool {
        matches!(self.mode, Mode::Aiming | Mode::Done { shows_tomorrow: false })
    }

    /// Shows which of the board's objects were not on `old`, an earlier revision of it.
    pub(super) fn greet_arrivals(&mut self, old: &Board) {
        let Some(board) = self.today.clone().filter(|_| self.is_onlooker()) else { return };
        let is_new = |object: &&Object| old.objects.iter().all(|it| it.cell != object.cell);
        let arrivals: Vec<_> = board.objects.iter().filter(is_new).collect();
        let Some(names) = look::arrivals(&arrivals) else { return };
        let words = format!("New on the board: {names}");
        for object in arrivals {
            self.emit(Effect::Cue(Cue::Arrival(object.kind, object.cell)));
        }
        self.announce(format!("{words}."));
        self.put_on_ticker(words);
    }

    fn put_on_ticker(&mut self, words: String) {
        self.ticker = Some(Passing { words, until_ms: self.now_ms + TICKER_MS });
    }
}

fn describe(landings: &[Trail], board: &Board) -> Option<String> {
    let [landing] = landings else {
        return (!landings.is_empty()).then(|| format!("{} marbles just landed", landings.len()));
    };
    let end = *path(&landing.points).last()?;
    let traps = board.objects.iter().filter(|it| matches!(it.kind, Kind::Spike | Kind::Crusher));
    let killer = traps.min_by_key(|trap| (centre(trap.cell).distance(end) * 100.0) as u32);
    Some(match (landing.outcome, killer) {
        (Outcome::Goal, _) => "Someone just reached the goal".into(),
        (Outcome::Killed, Some(killer)) => format!("Someone just died on “{}”", look::name(killer)),
        _ => "Someone just got stuck".into(),
    })
}
