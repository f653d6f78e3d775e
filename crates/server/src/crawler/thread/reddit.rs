//! A thread's `.json`: a listing that holds the post, and then one of its comments.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::file::MAX_READ_COMMENTS;
use super::{BadThread, Comment, Place, Source};

/// Each level is scanned again by the one above it, and deep replies make poor names.
const MAX_REPLY_DEPTH: u8 = 3;

#[derive(Deserialize)]
struct Listing<'a> {
    #[serde(borrow)]
    data: Children<'a>,
}

#[derive(Deserialize)]
struct Children<'a> {
    #[serde(borrow)]
    children: Vec<Thing<'a>>,
}

#[derive(Deserialize)]
struct Thing<'a> {
    kind: String,
    #[serde(borrow)]
    data: &'a RawValue,
}

#[derive(Deserialize)]
struct Post<'a> {
    title: Option<String>,
    /// Empty in a link post.
    selftext: Option<String>,
    author: Option<String>,
    #[serde(borrow)]
    num_comments: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Reply<'a> {
    body: Option<String>,
    author: Option<String>,
    #[serde(borrow)]
    score: Option<&'a RawValue>,
    /// A stickied comment is a moderator's notice, such as a bot's.
    stickied: Option<bool>,
    /// A listing, or `""`.
    #[serde(borrow)]
    replies: Option<&'a RawValue>,
}

/// Stands for comments that Reddit left out.
#[derive(Deserialize)]
struct More<'a> {
    #[serde(borrow)]
    count: Option<&'a RawValue>,
}

pub(super) fn read(json: &str) -> Result<Source, BadThread> {
    let listings: Vec<Listing> = serde_json::from_str(json)?;
    let mut listings = listings.into_iter().map(|listing| listing.data.children);
    let post: Post = match listings.next().as_deref() {
        Some([Thing { kind, data }]) if kind == "t3" => serde_json::from_str(data.get())?,
        _ => return Err(BadThread::Listing),
    };
    let (counted, comments) = comments(listings.next().unwrap_or_default())?;
    let stated = number(post.num_comments).map(|count| count as u32);
    Ok(Source {
        title: post.title.ok_or(BadThread::NoTitle)?,
        body: post.selftext.unwrap_or_default(),
        author: post.author,
        comment_count: stated.unwrap_or(counted),
        comments,
    })
}

/// Tools that save JSON again may write 47 as `47.0` or `"47"`.
fn number(json: Option<&RawValue>) -> Option<f64> {
    json?.get().trim_matches('"').parse().ok().filter(|number: &f64| number.is_finite())
}

/// The comments level by level, and how many there are with those behind "more".
fn comments(top: Vec<Thing<'_>>) -> Result<(u32, Vec<Comment>), BadThread> {
    let mut queue: VecDeque<_> = (0..).zip(top).map(|(chain, thing)| (thing, chain, 0)).collect();
    let mut count = 0_u32;
    let mut comments = Vec::new();
    while let Some((Thing { kind, data }, chain, depth)) = queue.pop_front() {
        if kind == "more" {
            let more: More = serde_json::from_str(data.get())?;
            count = count.saturating_add(number(more.count).unwrap_or(0.0) as u32);
            continue;
        }
        count = count.saturating_add(1);
        if comments.len() == MAX_READ_COMMENTS {
            continue;
        }
        let Reply { body, author, score, stickied, replies } = serde_json::from_str(data.get())?;
        if let Some(replies) = replies.filter(|it| it.get().starts_with('{'))
            && depth < MAX_REPLY_DEPTH
        {
            let listing: Listing = serde_json::from_str(replies.get())?;
            queue.extend(listing.data.children.into_iter().map(|thing| (thing, chain, depth + 1)));
        }
        if let Some(text) = body.filter(|_| stickied != Some(true)) {
            let score = number(score).unwrap_or(0.0) as i64;
            let place = Some(Place { chain, is_reply: depth > 0 });
            comments.push(Comment { id: None, author, text, score, place });
        }
    }
    Ok((count, comments))
}
