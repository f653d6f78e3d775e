//! The day's result, as the player passes it on.

use grudgeball_core::grudgeball::wire::Object;
use grudgeball_core::grudgeball::words;

use super::{Change, Effect, Game, Host};
use crate::look;

impl Game {
    /// The day's result, once every marble that was dropped has landed.
    pub(crate) fn share_line(&self) -> Option<String> {
        let me = self.me.as_ref().filter(|me| !me.runs.is_empty() && self.marbles_out() == 0)?;
        let line = words::share_line(self.today.as_ref()?.day_number, &me.runs);
        // On Reddit the line is a comment, from which no moderator could take a name.
        Some(match self.killer_to_blame().filter(|_| self.host == Host::SelfHosted) {
            Some(killer) if killer.house => format!("{line}. I blame “{}”.", look::name(killer)),
            Some(killer) => {
                format!("{line}. I blame “{}” by {}.", look::name(killer), killer.author)
            }
            None => line,
        })
    }

    /// Of the first floor's traps that took the day's marbles: a player's, and then the best marble's.
    fn killer_to_blame(&self) -> Option<&Object> {
        let objects = &self.today.as_ref()?.objects;
        let runs = self.me.as_ref()?.runs.iter().filter(|run| run.floor == 1);
        let deaths = runs.filter_map(|run| {
            Some((objects.iter().find(|object| Some(object.cell) == run.killer)?, run.score))
        });
        deaths.max_by_key(|&(killer, score)| (!killer.house, score)).map(|(killer, _)| killer)
    }

    pub(super) fn share(&mut self) {
        match self.host {
            Host::SelfHosted => self.challenge(),
            Host::Reddit => self.emit(Effect::AskToComment(Change::CommentScore)),
            Host::RedditVisitor => self.emit(Effect::LogIn),
        }
    }

    pub(super) fn challenge(&mut self) {
        if let Some(line) = self.share_line() {
            self.emit(Effect::Share(self.signed(line), self.share_query()));
        }
    }

    fn signed(&self, line: String) -> String {
        match self.community.as_ref().and_then(|community| community.name.as_ref()) {
            Some(name) => format!("{name} · {line}"),
            None => line,
        }
    }

    /// Leads to the best marble's run, or at least to its board.
    fn share_query(&self) -> String {
        let best = self.standing.as_ref().and_then(|(row, _)| row.replay.as_ref());
        match (best.filter(|_| !self.is_demo()), self.board_among_many()) {
            (Some(run), _) => format!("?run={run}"),
            (None, Some(board)) => format!("?board={board}"),
            (None, None) => String::new(),
        }
    }
}
