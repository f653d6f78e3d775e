//! The Reddit API and realtime, through the shim.

use async_trait::async_trait;
use grudgeball_server::reddit::{
    Account, Audience, Author, Discussion, NewPost, Post, Reddit, RedditError, Reminder,
    RequestContext,
};
use grudgeball_store::{StoreError, conformance};
use send_wrapper::SendWrapper;
use serde_json::Value;

use crate::bridge::Bridge;
use crate::store::DevvitStore;

pub(crate) struct DevvitReddit {
    bridge: Bridge,
    context: RequestContext,
}

impl DevvitReddit {
    pub(crate) fn new(bridge: Bridge, context: RequestContext) -> Self {
        Self { bridge, context }
    }
}

#[async_trait]
impl Reddit for DevvitReddit {
    fn context(&self) -> &RequestContext {
        &self.context
    }

    async fn moderates(&self, account: &Account) -> Result<bool, RedditError> {
        let ids = self.bridge.call::<Vec<String>, _>("moderatorIds", [&account.name]).await;
        Ok(ids.map_err(RedditError)?.contains(&account.id))
    }

    async fn has_banned(&self, account: &Account) -> Result<bool, RedditError> {
        let ids = self.bridge.call::<Vec<String>, _>("bannedIds", [&account.name]).await;
        Ok(ids.map_err(RedditError)?.contains(&account.id))
    }

    async fn subscribe(&self) -> Result<(), RedditError> {
        self.bridge.call("subscribe", [(); 0]).await.map_err(RedditError)
    }

    async fn flair(&self, account: &Account) -> Result<String, RedditError> {
        self.bridge.call("flair", [&account.name]).await.map_err(RedditError)
    }

    async fn set_flair(&self, account: &Account, text: &str) -> Result<(), RedditError> {
        self.bridge.call("setFlair", (&account.name, text)).await.map_err(RedditError)
    }

    async fn is_reminded(&self, account: &Account) -> Result<bool, RedditError> {
        self.bridge.call("isReminded", [&account.id]).await.map_err(RedditError)
    }

    async fn set_reminded(&self, is_reminded: bool) -> Result<(), RedditError> {
        self.bridge.call("setReminded", [is_reminded]).await.map_err(RedditError)
    }

    async fn audience(&self, after: Option<&str>) -> Result<Audience, RedditError> {
        self.bridge.call("audience", [after]).await.map_err(RedditError)
    }

    async fn remind(&self, user_ids: &[String], reminder: &Reminder) -> Result<(), RedditError> {
        self.bridge.call("remind", (user_ids, reminder)).await.map_err(RedditError)
    }

    async fn upload_share_image(&self) -> Result<String, RedditError> {
        self.bridge.call("uploadShareImage", [(); 0]).await.map_err(RedditError)
    }

    async fn pin_post(&self, id: &str, is_pinned: bool) -> Result<(), RedditError> {
        self.bridge.call("pinPost", (id, is_pinned)).await.map_err(RedditError)
    }

    async fn submit_post(&self, post: &NewPost) -> Result<String, RedditError> {
        self.bridge.call("submitPost", [post]).await.map_err(RedditError)
    }

    async fn own_posts(&self) -> Result<Vec<Post>, RedditError> {
        self.bridge.call("ownPosts", [(); 0]).await.map_err(RedditError)
    }

    async fn discussion(&self, post_id: &str) -> Result<Option<Discussion>, RedditError> {
        self.bridge.call("discussion", [post_id]).await.map_err(RedditError)
    }

    async fn delete_post(&self, id: &str) -> Result<(), RedditError> {
        self.bridge.call("deletePost", [id]).await.map_err(RedditError)
    }

    async fn comment(&self, parent: &str, text: &str, by: Author) -> Result<String, RedditError> {
        self.bridge.call("comment", (parent, text, by)).await.map_err(RedditError)
    }

    async fn edit_comment(&self, id: &str, text: &str) -> Result<(), RedditError> {
        self.bridge.call("editComment", (id, text)).await.map_err(RedditError)
    }

    async fn pin_comment(&self, id: &str) -> Result<(), RedditError> {
        self.bridge.call("pinComment", [id]).await.map_err(RedditError)
    }

    async fn claim_second(&self, key: &str) -> Result<bool, RedditError> {
        self.bridge.call("claim", (key, 1)).await.map_err(RedditError)
    }

    async fn publish(&self, channel: &str, message: Value) -> Result<(), RedditError> {
        self.bridge.call("publish", (channel, message)).await.map_err(RedditError)
    }

    async fn check_store(&self) -> Result<(), StoreError> {
        let store = DevvitStore::new(self.bridge.clone());
        let suite = SendWrapper::new(async {
            conformance::run(&store).await?;
            conformance::run_expiry(&store, async |ms| self.bridge.pause(ms).await).await
        });
        suite.await.map_err(|failure| StoreError::Corrupt(failure.to_string()))
    }

    async fn pause(&self, ms: u32) {
        self.bridge.pause(ms).await;
    }
}
