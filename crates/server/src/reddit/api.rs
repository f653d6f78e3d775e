//! What Reddit lends to one request, besides the store.

use async_trait::async_trait;
use grudgeball_core::wire::Code;
use grudgeball_platform::Refusal;
use grudgeball_store::StoreError;
use serde::{Deserialize, Serialize};

use crate::crawler::thread::Comment;

/// Who sent a request, and from where. Reddit vouches for all of it.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestContext {
    /// Such as `t5_2qh1i`.
    pub subreddit_id: String,
    pub app_name: String,
    /// `None` for a logged-out visitor, a job or a trigger.
    pub account: Option<Account>,
    /// The post whose page sent the request.
    pub post_id: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Account {
    /// Such as `t2_1w72`.
    pub id: String,
    /// Without `u/`.
    pub name: String,
}

/// A post for the app to make.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewPost {
    /// Plain text.
    pub title: String,
    /// The entrypoint of `devvit.json` that it shows.
    pub entry: &'static str,
    /// Markdown, for where Reddit cannot show the page.
    pub text_fallback: String,
    pub nsfw: bool,
    pub spoiler: bool,
    /// For its card, within 2 KB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post_data: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share_image_url: Option<String>,
}

/// Some of those who have asked for reminders.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Audience {
    pub user_ids: Vec<String>,
    /// Where the next page starts, if there is one.
    pub next: Option<String>,
}

/// A notification that leads to a post.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reminder {
    pub title: String,
    pub body: &'static str,
    pub post_id: String,
}

/// A post that exists.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Post {
    /// Such as `t3_15bfi0`.
    pub id: String,
    /// Plain text.
    pub title: String,
}

/// A post with its best comments.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Discussion {
    pub(super) title: String,
    pub(super) body: String,
    pub(super) author: String,
    pub(super) comment_count: u32,
    pub(super) nsfw: bool,
    pub(super) spoiler: bool,
    pub(super) comments: Vec<Comment>,
}

/// Under whose name a comment stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Author {
    /// The app's own account.
    App,
    /// The caller, who must have pressed a button that says so.
    User,
}

/// A call that failed. What it asked for may have happened all the same.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a call to Reddit failed: {0}")]
pub struct RedditError(pub String);

/// Reddit, as one request sees it.
#[async_trait]
pub trait Reddit: Send + Sync {
    fn context(&self) -> &RequestContext;

    /// Whether an account moderates this subreddit.
    async fn moderates(&self, account: &Account) -> Result<bool, RedditError>;

    /// Whether this subreddit has banned an account.
    async fn has_banned(&self, account: &Account) -> Result<bool, RedditError>;

    /// Makes the caller a member of this subreddit.
    async fn subscribe(&self) -> Result<(), RedditError>;

    /// The text of an account's flair here, or nothing.
    async fn flair(&self, account: &Account) -> Result<String, RedditError>;

    /// Empty text takes it away.
    async fn set_flair(&self, account: &Account, text: &str) -> Result<(), RedditError>;

    /// Whether an account has asked for reminders. Like the next three, it fails unless Reddit
    /// lets the app send them.
    async fn is_reminded(&self, account: &Account) -> Result<bool, RedditError>;

    /// For the caller.
    async fn set_reminded(&self, is_reminded: bool) -> Result<(), RedditError>;

    async fn audience(&self, after: Option<&str>) -> Result<Audience, RedditError>;

    async fn remind(&self, user_ids: &[String], reminder: &Reminder) -> Result<(), RedditError>;

    /// Uploads the picture for shared links, and gives its address.
    async fn upload_share_image(&self) -> Result<String, RedditError>;

    /// Puts a post at the top of the subreddit, or takes it down.
    async fn pin_post(&self, id: &str, is_pinned: bool) -> Result<(), RedditError>;

    /// Makes a post, and gives its id.
    async fn submit_post(&self, post: &NewPost) -> Result<String, RedditError>;

    /// The app's newest posts in this subreddit, short of any that were removed.
    async fn own_posts(&self) -> Result<Vec<Post>, RedditError>;

    /// A post of this subreddit, unless it was deleted or removed.
    async fn discussion(&self, post_id: &str) -> Result<Option<Discussion>, RedditError>;

    /// Deletes a post of the app's.
    async fn delete_post(&self, id: &str) -> Result<(), RedditError>;

    /// Replies in Markdown to a post or a comment, and gives the reply's id.
    async fn comment(&self, parent: &str, text: &str, by: Author) -> Result<String, RedditError>;

    /// Rewrites a comment of the app's.
    async fn edit_comment(&self, id: &str, text: &str) -> Result<(), RedditError>;

    /// Stickies a comment of the app's.
    async fn pin_comment(&self, id: &str) -> Result<(), RedditError>;

    /// Whether this is the first call with `key` for a second, among all instances. It costs one
    /// call to Redis, where a transaction would cost five.
    async fn claim_second(&self, key: &str) -> Result<bool, RedditError>;

    /// Sends JSON to whoever listens on a realtime channel, with no promise of delivery.
    async fn publish(&self, channel: &str, message: serde_json::Value) -> Result<(), RedditError>;

    /// Runs the conformance suite on this subreddit's store.
    async fn check_store(&self) -> Result<(), StoreError>;

    async fn pause(&self, ms: u32);
}

/// The cause is for the operator's log, not for the player.
impl From<RedditError> for Refusal {
    fn from(error: RedditError) -> Self {
        tracing::warn!(%error, "a request failed");
        Self::new(Code::Unavailable, "Reddit did not answer. Try again in a moment.")
    }
}
