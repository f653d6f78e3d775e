//! From bytes to a [`Source`], whichever form they have.

use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{BadThread, Comment, Source, Thread, reddit};

/// Comments past these are counted and not read. Reddit serves 500 at a time.
pub(super) const MAX_READ_COMMENTS: usize = 20_000;

/// What the sender says that the bytes are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Json,
    JsonOrText,
}

#[derive(Deserialize)]
struct Fields<'a> {
    title: Option<String>,
    body: Option<String>,
    author: Option<String>,
    #[serde(borrow)]
    comments: Option<&'a RawValue>,
    /// Reddit's listings have the first of these, and its refusals the second.
    kind: Option<IgnoredAny>,
    error: Option<IgnoredAny>,
}

pub(super) fn read(bytes: &[u8], form: Form) -> Result<Source, BadThread> {
    if bytes.len() > Thread::MAX_BYTES {
        return Err(BadThread::TooLarge);
    }
    let (encoding, mark_bytes) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_bytes..]);
    let text = text.filter(|text| !text.contains('\0')).ok_or(BadThread::NotText)?;
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let text = wrapped_json(text).unwrap_or(text);
    match text.chars().next() {
        None => Err(BadThread::Empty),
        Some(_) if form == Form::JsonOrText && !looks_like_json(text) => plain(text),
        Some('[') => reddit::read(text),
        Some('{') => fields(text),
        Some(_) => Err(BadThread::json("send {title, body, comments}, or a thread's .json")),
    }
}

/// JSON that was copied with its code fence, or under a comment, is not a post with an odd title.
fn wrapped_json(text: &str) -> Option<&str> {
    let (first, rest) = text.split_once('\n')?;
    let inside = rest.trim_end_matches('`').trim();
    ((first.starts_with("```") || first.starts_with("//")) && looks_like_json(inside))
        .then_some(inside)
}

/// Titles often start with a tag, such as `[Serious]` or `[2026]`.
fn looks_like_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{')))
        || text.starts_with(['[', '{'])
            && (text.ends_with('}') && text.contains(':')
                || serde_json::from_str::<IgnoredAny>(text).is_ok())
}

fn plain(text: &str) -> Result<Source, BadThread> {
    let starts_with = |prefix: &str| {
        text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    if starts_with("<!doctype html") || starts_with("<html") {
        return Err(BadThread::WebPage);
    }
    if (starts_with("http://") || starts_with("https://")) && !text.contains(char::is_whitespace) {
        return Err(BadThread::Address);
    }
    let (title, body) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
    Ok(Source { title: title.to_owned(), body: body.to_owned(), ..Source::default() })
}

fn fields(json: &str) -> Result<Source, BadThread> {
    let fields: Fields = serde_json::from_str(json)?;
    let Some(title) = fields.title else {
        return Err(match (fields.kind, fields.error) {
            (Some(_), _) => BadThread::Listing,
            (_, Some(_)) => {
                BadThread::json("it is an error from Reddit, so log in and save it again")
            }
            _ => BadThread::NoTitle,
        });
    };
    let (comment_count, comments) = match fields.comments {
        Some(raw) => comments(raw.get()).ok_or_else(|| {
            BadThread::json("`comments` must be a whole number from 0 up, or a list of texts")
        })?,
        None => (0, Vec::new()),
    };
    let body = fields.body.unwrap_or_default();
    Ok(Source { title, body, author: fields.author, comment_count, comments })
}

fn comments(json: &str) -> Option<(u32, Vec<Comment>)> {
    if let Ok(count) = serde_json::from_str::<f64>(json) {
        return (count >= 0.0 && count.fract() == 0.0).then(|| (count as u32, Vec::new()));
    }
    let list: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    let comment = |raw: &&RawValue| {
        Some(Comment { text: serde_json::from_str(raw.get()).ok()?, ..Comment::default() })
    };
    let comments = list.iter().take(MAX_READ_COMMENTS).map(comment).collect::<Option<_>>()?;
    Some((list.len() as u32, comments))
}
