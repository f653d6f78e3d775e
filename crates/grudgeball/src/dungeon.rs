//! `grudgeball dungeon`: a thread's figures, and one of its floors as text.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use grudgeball_core::crawler::{Floor, RoomKind, wire};
use grudgeball_server::crawler::Thread;

const LEGEND_COLUMNS: usize = 4;

#[derive(clap::Args)]
pub(crate) struct DungeonFlags {
    /// A thread's .json from Reddit, {title, body, comments}, or text whose first line is the
    /// title; - reads standard input
    file: PathBuf,

    /// The floor to draw, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    floor: u32,
}

pub(crate) fn run(DungeonFlags { file, floor }: DungeonFlags) -> Result<()> {
    let cannot_read = || format!("cannot read {file:?}");
    let bytes = read(&file).with_context(cannot_read)?;
    let thread = Thread::read(&bytes).with_context(cannot_read)?.describe();
    let floors = thread.floors;
    ensure!(
        (1..=floors.into()).contains(&floor),
        "this thread has no floor {floor}: give --floor from 1 to {floors}"
    );
    match print(&mut io::stdout().lock(), &thread, floor as u8) {
        // Whoever was reading, such as `head`, has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed.context("cannot print the dungeon"),
    }
}

/// Stops one byte past the limit, which is enough to refuse a file of any size.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(Thread::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn print(out: &mut impl Write, thread: &wire::Thread, number: u8) -> io::Result<()> {
    let wire::Thread { title, comments, floors, multiplier, .. } = thread;
    writeln!(out, "Title: {title}\nComments: {comments}")?;
    writeln!(out, "Floors: {floors}\nMultiplier: {multiplier}\n")?;

    let floor = Floor::generate(thread.dungeon, number - 1);
    writeln!(out, "Floor {number}: {}", floor.theme.name())?;
    if let Some(modifier) = floor.modifier {
        writeln!(out, "Modifier: {} ({})", modifier.name(), modifier.blurb())?;
    }
    writeln!(out, "\n{}\n", floor.to_string().trim_end())?;
    let legend: Vec<_> =
        Floor::legend().map(|(glyph, name)| format!("{glyph} {name:<22}")).collect();
    for row in legend.chunks(LEGEND_COLUMNS) {
        writeln!(out, "{}", row.join(" ").trim_end())?;
    }

    writeln!(out, "\nRooms, by column and row:")?;
    for room in floor.rooms() {
        let centre = room.centre();
        write!(out, "{:>4},{:>3}  ", centre.x, centre.y)?;
        match room.mention.among(&thread.quotes).filter(|_| room.kind == RoomKind::Plain) {
            Some(wire::Quote { author: Some(author), text, .. }) => {
                writeln!(out, "“{text}” by {author}")
            }
            Some(wire::Quote { author: None, text, .. }) => writeln!(out, "“{text}”"),
            None => writeln!(out, "{}", room.name()),
        }?;
    }
    out.flush()
}
