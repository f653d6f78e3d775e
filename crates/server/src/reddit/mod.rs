//! A community that is a subreddit: the daily post, its comments, and the realtime channel.
//!
//! Nothing here knows Devvit. It is reached through [`Reddit`], which is new for each request, and
//! [`RedditApp`] answers that request for the right subreddit.

mod api;
mod app;
mod bans;
mod card;
mod day_post;
mod dungeon_requests;
mod dungeons;
mod host;
mod live;
mod mod_button;
mod names;
mod perks;
mod player_comments;
mod posts;
mod reminders;
mod routes;
mod sticky;
mod words;

pub use self::api::{
    Account, Audience, Author, Discussion, NewPost, Post, Reddit, RedditError, Reminder,
    RequestContext,
};
pub use self::app::RedditApp;
pub(crate) use self::dungeons::DungeonPosts;
pub use self::routes::routes;
