//! Grudgeball: whether a crowd gets a fair game, and whether faults can corrupt one.

mod fair;
mod pilot;
mod sabotage;
mod safe;
mod server;
mod sheet;

use anyhow::Result;
use clap::{Parser, Subcommand};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Board, BoardAnswer};
use grudgeball_core::grudgeball::{BoardId, Column, Revision};
use rand::RngExt;

use crate::client::{Client, Reply};
use crate::dice::Dice;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Let crowds play Grudgeball for a month, and report on its balance
    Fair(fair::Options),
    /// Play short histories full of faults, and check each one
    Safe(safe::Options),
    /// Kill two real servers and their Redis under load, and make the same checks
    Crashes(safe::crashes::Options),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Fair(options) => fair::run(&options),
            Self::Safe(options) => safe::run(&options),
            Self::Crashes(options) => safe::crashes::run(&options),
        }
    }
}

/// Both simulated studies, with their defaults.
pub(crate) fn sample() -> Result<()> {
    fair::run(&fair::Options::parse_from(["fair"]))?;
    safe::run(&safe::Options::parse_from(["safe"]))
}

/// A day of 2027 to 2036. The terrain comes from the date, so each seed gets boards of its own.
fn any_day(dice: &mut Dice) -> Day {
    const START_OF_2027_MS: i64 = 1_798_761_600_000;
    Day::at(START_OF_2027_MS).plus(dice.random_range(0..3_650))
}

fn any_column(dice: &mut Dice) -> Column {
    rand::seq::IteratorRandom::choose(Column::all(), dice).unwrap_or(Column::CENTRE)
}

/// A board as it is now, or as it ended.
async fn board(client: &Client, id: BoardId) -> Result<Reply<Board>> {
    let reply = client.try_get::<BoardAnswer>(&format!("/api/board?id={id}")).await?;
    Ok(reply.map(|answer| answer.board))
}

/// The board of a run, as it was when the run started.
async fn board_of_run(client: &Client, day: Day, revision: Revision) -> Result<Reply<Board>> {
    let path = format!("/api/board?day={day}&revision={revision}");
    Ok(client.try_get::<BoardAnswer>(&path).await?.map(|answer| answer.board))
}
