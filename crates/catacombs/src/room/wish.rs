//! All that a seated player can do to their room. Whatever else they press is theirs alone.

use grudgeball_core::Day;
use tokio::time::Instant;

use super::Table;
use crate::rules::{Class, Command, Denied, Goal, Point, Seat};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Wish {
    Say(String),
    Leave,
    /// To set out, or to play again. It brings what the next run needs.
    ToggleReady(Start),
    PickClass(Class),
    AddBot,
    RemoveBot,
    TogglePace,
    ToggleListing,
    Command(Command),
    /// To the next room worth a look, and at last down the stairs.
    Explore,
    /// To the stairs, or down them.
    Stairs,
    /// To a tile, or one near it.
    WalkTo(Point),
    /// To the end of a turn that is being told.
    Hurry,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Start {
    pub(crate) seed: u64,
    pub(crate) today: Day,
}

/// Why a wish changed nothing. The message is for the player.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refused {
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error("Only the host, who is first in the party, can change that.")]
    NotHost,
    #[error("You have not found the stairs yet.")]
    StairsUnknown,
    #[error("Pick a row first, with a tap or the arrows.")]
    NothingPicked,
    #[error("Wait a second, and send it again.")]
    TooChatty,
    #[error("That is {0} characters, and a line takes {1}. Shorten it, and send it again.")]
    TooLong(usize, usize),
}

/// A finger is wider than a tile. Nearest first.
const NEARBY: [(i32, i32); 9] =
    [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-2, 0), (2, 0), (0, -2), (0, 2)];

impl Table {
    /// A wish that comes too late, such as for a class once the party has set out, does nothing.
    pub(crate) fn grant(&mut self, seat: Seat, wish: Wish, now: Instant) -> Result<(), Refused> {
        let is_host = self.host() == Some(seat);
        match (wish, &mut self.play) {
            (Wish::Say(text), _) => self.say(seat, &text),
            (Wish::Leave, _) => self.leave(seat),
            (Wish::TogglePace | Wish::ToggleListing, _) if !is_host => {
                return Err(Refused::NotHost);
            }
            (Wish::TogglePace, _) => self.toggle_pace(),
            (Wish::ToggleListing, _) => self.toggle_listing(seat),

            (Wish::ToggleReady(_), Some(play)) if !play.shown().is_over() => {}
            (Wish::ToggleReady(start), _) => self.toggle_ready(seat, start),
            (Wish::PickClass(class), None) => self.pick_class(seat, class),
            (Wish::AddBot, None) => self.add_bot(),
            (Wish::RemoveBot, None) => self.remove_bot(),

            (Wish::Command(command), Some(play)) => {
                match play.command(seat, command, &mut self.journal, now) {
                    Ok(()) | Err(Denied::Wall) => {}
                    Err(denied) => return Err(denied.into()),
                }
            }
            (Wish::Explore, Some(play)) if play.run().floor().is_explored() => {
                return self.grant(seat, Wish::Stairs, now);
            }
            (Wish::Explore, Some(play)) => _ = play.head_for(Goal::Explore, now),
            (Wish::Stairs, Some(play)) if play.run().can_descend() => {
                return self.grant(seat, Wish::Command(Command::Descend), now);
            }
            (Wish::Stairs, Some(play)) => {
                return play
                    .head_for(Goal::Stairs, now)
                    .then_some(())
                    .ok_or(Refused::StairsUnknown);
            }
            (Wish::WalkTo(Point { x, y }), Some(play)) => {
                let goals = NEARBY.map(|(dx, dy)| Goal::Tile(Point { x: x + dx, y: y + dy }));
                goals.into_iter().find(|&goal| play.head_for(goal, now));
            }
            (Wish::Hurry, Some(play)) => play.hurry(&mut self.journal),
            _ => {}
        }
        Ok(())
    }
}
