//! What a dungeon keeps of a thread: a seed, a count, and its best comments.

mod error;
mod file;
mod paste;
mod prose;
mod quotes;
mod reddit;
mod samples;
mod sentences;

use std::cmp::Reverse;

use grudgeball_core::crawler::{Dungeon, wire};
use grudgeball_core::plain_line;
use grudgeball_platform::words;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::error::BadThread;
pub(crate) use self::file::Form;
use self::quotes::{Place, Quotes};
pub(crate) use self::samples::{daily, day_of, sample, samples};

/// Reddit's own limits.
const MAX_TITLE_CHARACTERS: usize = 300;
const MAX_BODY_CHARACTERS: usize = 40_000;
const MAX_AUTHOR_CHARACTERS: usize = 24;
/// With the bytes of a quote, these give [`Thread::MAX_STORED_BYTES`].
const MAX_TITLE_BYTES: usize = 1_200;
const MAX_AUTHOR_BYTES: usize = 48;
/// 96 bits: nobody can find a second thread with another's id.
const ID_BYTES: usize = 12;
/// What Reddit leaves where an author or a text was.
const TOMBSTONES: [&str; 3] = ["[deleted]", "[removed]", "[ Removed by Reddit ]"];

/// A thread as its people wrote it.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) title: String,
    pub(crate) body: String,
    pub(crate) author: Option<String>,
    /// With those that are not in `comments`.
    pub(crate) comment_count: u32,
    pub(crate) comments: Vec<Comment>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Comment {
    /// Reddit's, by which a deletion finds the quote.
    pub(crate) id: Option<String>,
    pub(crate) author: Option<String>,
    /// In Markdown.
    pub(crate) text: String,
    pub(crate) score: i64,
    /// None for one that stands alone.
    pub(crate) place: Option<Place>,
}

/// A thread, read and made safe to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thread {
    pub(super) id: String,
    title: String,
    author: Option<String>,
    seed: u64,
    pub(super) comment_count: u32,
    quotes: Quotes,
}

impl Thread {
    /// The largest file that is read.
    pub const MAX_BYTES: usize = wire::MAX_THREAD_BYTES;
    /// The most that the record of a thread from a file can take.
    pub const MAX_STORED_BYTES: usize = 21_000;

    /// Reads `{title, body, comments}`, a thread's `.json` as Reddit serves it, or plain text whose
    /// first line is the title. The encoding is UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(bytes: &[u8]) -> Result<Self, BadThread> {
        Self::read_as(bytes, Form::JsonOrText)
    }

    pub(crate) fn read_as(bytes: &[u8], form: Form) -> Result<Self, BadThread> {
        Self::digest(file::read(bytes, form)?)
    }

    pub(crate) fn digest(mut source: Source) -> Result<Self, BadThread> {
        let title = prose::tidy(&source.title, MAX_TITLE_CHARACTERS);
        if title.is_empty() {
            return Err(BadThread::NoTitle);
        }
        let body = prose::start(&source.body, MAX_BODY_CHARACTERS);
        let body = if is_gone(body) { "" } else { body };
        let layout = hash([title.as_str(), &prose::tidy(body, MAX_BODY_CHARACTERS)]);
        let seed = u64::from_le_bytes(*layout.first_chunk().expect("a hash has 32 bytes"));
        let seed = seed & wire::MAX_SEED;
        let author = source.author.as_deref().and_then(author_name);

        // The id is of what was sent, so that a change to the word filter moves no ladder.
        source.comments.sort_by_key(|comment| Reverse(comment.score));
        let figures =
            format!("{seed} {} {}", source.comment_count, author.as_deref().unwrap_or(""));
        let voices = source.comments.iter();
        let voices = voices.flat_map(|it| [it.author.as_deref().unwrap_or(""), &it.text]);
        let whole = hash(voices.chain([figures.as_str()]));
        let id = whole[..ID_BYTES].iter().map(|byte| format!("{byte:02x}")).collect();

        let title = prose::fit(title, MAX_TITLE_BYTES);
        let author = author.and_then(signature);
        let mut quotes = Quotes::pick(source.comments);
        if quotes.is_empty() {
            // With nobody else to quote, the post speaks for itself.
            let said = |text: &str| Comment {
                author: author.clone(),
                text: text.to_owned(),
                ..Comment::default()
            };
            quotes = Quotes::pick(prose::sentences(body).map(said));
        }
        Ok(Self { id, title, author, seed, comment_count: source.comment_count, quotes })
    }

    /// The same under a post's id. It keeps the floors that it had, even if the post was edited.
    pub(crate) fn for_post(self, id: &str, earlier: Option<Self>) -> Self {
        Self { id: id.to_owned(), seed: earlier.map_or(self.seed, |it| it.seed), ..self }
    }

    /// `None` if it does not quote that comment.
    pub(crate) fn without_comment(mut self, id: &str) -> Option<Self> {
        self.quotes.remove(id).then_some(self)
    }

    pub fn dungeon(&self) -> Dungeon {
        Dungeon { seed: self.seed, comments: self.comment_count, chains: self.quotes.chains() }
    }

    /// Its figures and its quotes, as the API gives them.
    pub fn describe(&self) -> wire::Thread {
        let dungeon = self.dungeon();
        wire::Thread {
            id: self.id.clone(),
            title: self.title.clone(),
            author: self.author.clone(),
            comments: self.comment_count,
            floors: dungeon.floors(),
            multiplier: wire::Multiplier::of(dungeon),
            dungeon,
            quotes: self.quotes.describe(),
            day: day_of(&self.id),
        }
    }
}

fn author_name(author: &str) -> Option<String> {
    let name = plain_line(author, MAX_AUTHOR_CHARACTERS);
    (!name.is_empty() && !is_gone(&name)).then_some(name)
}

/// An author's name, if it is fit to show.
fn signature(name: String) -> Option<String> {
    Some(prose::fit(name, MAX_AUTHOR_BYTES)).filter(|name| words::is_clean_name(name))
}

fn is_gone(text: &str) -> bool {
    TOMBSTONES.contains(&text.trim())
}

/// Spacing and line endings make no difference to it. The bytes between words and between texts are
/// ones that UTF-8 never uses.
fn hash<'a>(texts: impl IntoIterator<Item = &'a str>) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for text in texts {
        for word in text.split_whitespace() {
            hasher.update(word);
            hasher.update([0xfe]);
        }
        hasher.update([0xff]);
    }
    hasher.finalize().into()
}
