//! Threads that need no upload. Their people are made up.
//!
//! A file has the title, the post's `author: body`, an empty line, and then a line of
//! `score author: text` for each comment. A reply is indented.

use std::sync::LazyLock;

use grudgeball_core::Day;

use super::{Comment, Place, Source, Thread};

/// One for each day of the week.
const TEXTS: [&str; 7] = [
    include_str!("samples/cellar.txt"),
    include_str!("samples/goose.txt"),
    include_str!("samples/sourdough.txt"),
    include_str!("samples/lift.txt"),
    include_str!("samples/tabs.txt"),
    include_str!("samples/knight.txt"),
    include_str!("samples/lighthouse.txt"),
];

/// Those that can be played on any day, with their ids and counts of comments.
const SAMPLES: [(&str, u32, &str); 3] =
    [("cellar", 16, TEXTS[0]), ("sourdough", 64, TEXTS[2]), ("tabs", 400, TEXTS[4])];

const DAILY_PREFIX: &str = "daily-";

static THREADS: LazyLock<[Thread; 3]> = LazyLock::new(|| {
    SAMPLES
        .map(|(id, comment_count, text)| digest(id.into(), Source { comment_count, ..parse(text) }))
});

pub(crate) fn samples() -> &'static [Thread] {
    &*THREADS
}

pub(crate) fn sample(id: &str) -> Option<Thread> {
    SAMPLES.iter().position(|&(known, ..)| known == id).map(|index| THREADS[index].clone())
}

/// The dungeon of a day. Its thread comes round each week, and its floors never do.
pub(crate) fn daily(day: Day) -> Thread {
    let mut source = parse(TEXTS[day.since(day.monday()) as usize]);
    source.body.push_str(&day.to_string());
    digest(format!("{DAILY_PREFIX}{day}"), source)
}

/// The day whose dungeon has this id.
pub(crate) fn day_of(id: &str) -> Option<Day> {
    id.strip_prefix(DAILY_PREFIX)?.parse().ok()
}

fn digest(id: String, source: Source) -> Thread {
    Thread { id, ..Thread::digest(source).expect("a sample has a title") }
}

fn parse(text: &str) -> Source {
    let mut lines = text.lines();
    let title = lines.next().unwrap_or_default();
    let (author, body) = lines.next().and_then(|line| line.split_once(": ")).unwrap_or_default();
    let mut chain = 0;
    let comment = |line: &str| {
        let is_reply = line.starts_with(' ');
        let (score, signed) = line.trim().split_once(' ')?;
        let (author, text) = signed.split_once(": ")?;
        chain += u32::from(!is_reply);
        Some(Comment {
            id: None,
            author: Some(author.into()),
            text: text.into(),
            score: score.parse().ok()?,
            place: Some(Place { chain, is_reply }),
        })
    };
    let comments: Vec<_> = lines.filter_map(comment).collect();
    Source {
        title: title.into(),
        body: body.into(),
        author: Some(author.into()),
        comment_count: comments.len() as u32,
        comments,
    }
}
