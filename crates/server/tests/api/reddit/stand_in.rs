//! A subreddit whose calls fail as a test tells them to. A request's cookie is its account's name.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use async_trait::async_trait;
use axum::Router;
use axum::extract::Request;
use axum::http::header::COOKIE;
use grudgeball_server::reddit::{
    Account, Audience, Author, Discussion, NewPost, Post, Reddit, RedditApp, RedditError, Reminder,
    RequestContext,
};
use grudgeball_store::StoreError;
use serde_json::{Value, json};

use crate::support::{App, Player};

pub(super) const MODERATOR: &str = "mona";

#[derive(Clone, Copy)]
pub(super) enum Mishap {
    Fails,
    /// It is done, and the answer is an error.
    LosesAnswer,
    /// It is not done, and there is no answer.
    Hangs,
}

#[derive(Default)]
pub(super) struct Subreddit {
    /// By the name of the call.
    pub(super) mishaps: BTreeMap<&'static str, Mishap>,
    pub(super) posts: Vec<Post>,
    /// By name.
    pub(super) banned: Vec<&'static str>,
    /// Those of players.
    pub(super) comments: Vec<String>,
    /// The title of every post that a dungeon is made of. `None` once it is removed.
    pub(super) thread: Option<&'static str>,
    /// The post whose page sends the requests.
    pub(super) page: Option<String>,
}

pub(super) struct Site {
    pub(super) app: App,
    subreddit: Arc<Mutex<Subreddit>>,
}

impl Site {
    pub(super) async fn new() -> Self {
        let (mut app, subreddit) = (App::new().await, Arc::<Mutex<Subreddit>>::default());
        let instance = Arc::new(RedditApp::new(app.clock.clone(), [0; 32]));
        let (store, shared) = (app.store.clone(), subreddit.clone());
        app.router = Router::new().fallback(async move |request: Request| {
            let name = request.headers().get(COOKIE).map(|it| it.to_str().unwrap().to_owned());
            let context = RequestContext {
                subreddit_id: "t5_marbles".into(),
                app_name: "grudgeball".into(),
                account: name.map(|name| Account { id: format!("t2_{name}"), name }),
                post_id: shared.lock().unwrap().page.clone(),
            };
            instance.answer(store, Arc::new(Line { context, subreddit: shared }), request).await
        });
        Self { app, subreddit }
    }

    pub(super) fn subreddit(&self) -> MutexGuard<'_, Subreddit> {
        self.subreddit.lock().unwrap()
    }

    pub(super) fn member(&self, name: &str) -> Player {
        Player::new(&self.app, name, &format!("t2_{name}"))
    }

    /// What Reddit is told to do after a member has used a menu item on a post, and agreed to its form.
    pub(super) async fn menu(&self, name: &str, item: &str) -> Value {
        let (member, target) = (self.member(name), json!({ "targetId": "t3_thread" }));
        let effect = member.post(&format!("/internal/menu/{item}"), target).await.json;
        if effect["showForm"].is_null() {
            return effect;
        }
        member.post(&format!("/internal/form/{item}"), json!({ "agree": true })).await.json
    }
}

struct Line {
    context: RequestContext,
    subreddit: Arc<Mutex<Subreddit>>,
}

impl Line {
    async fn call<T>(
        &self,
        name: &'static str,
        work: impl FnOnce(&mut Subreddit) -> T,
    ) -> Result<T, RedditError> {
        let mishap = self.subreddit.lock().unwrap().mishaps.get(name).copied();
        match mishap {
            None => return Ok(work(&mut self.subreddit.lock().unwrap())),
            Some(Mishap::Fails) => {}
            Some(Mishap::LosesAnswer) => drop(work(&mut self.subreddit.lock().unwrap())),
            Some(Mishap::Hangs) => std::future::pending().await,
        }
        Err(RedditError(name.to_owned()))
    }
}

#[async_trait]
impl Reddit for Line {
    fn context(&self) -> &RequestContext {
        &self.context
    }

    async fn moderates(&self, account: &Account) -> Result<bool, RedditError> {
        self.call("moderates", |_| account.name == MODERATOR).await
    }

    async fn has_banned(&self, account: &Account) -> Result<bool, RedditError> {
        self.call("has_banned", |subreddit| subreddit.banned.contains(&&*account.name)).await
    }

    async fn subscribe(&self) -> Result<(), RedditError> {
        self.call("subscribe", |_| ()).await
    }

    async fn flair(&self, _: &Account) -> Result<String, RedditError> {
        self.call("flair", |_| String::new()).await
    }

    async fn set_flair(&self, _: &Account, _: &str) -> Result<(), RedditError> {
        self.call("set_flair", |_| ()).await
    }

    async fn is_reminded(&self, _: &Account) -> Result<bool, RedditError> {
        self.call("is_reminded", |_| false).await
    }

    async fn set_reminded(&self, _: bool) -> Result<(), RedditError> {
        self.call("set_reminded", |_| ()).await
    }

    async fn audience(&self, _: Option<&str>) -> Result<Audience, RedditError> {
        self.call("audience", |_| Audience::default()).await
    }

    async fn remind(&self, _: &[String], _: &Reminder) -> Result<(), RedditError> {
        self.call("remind", |_| ()).await
    }

    async fn upload_share_image(&self) -> Result<String, RedditError> {
        self.call("upload_share_image", |_| "https://i.redd.it/share.png".into()).await
    }

    async fn pin_post(&self, _: &str, _: bool) -> Result<(), RedditError> {
        self.call("pin_post", |_| ()).await
    }

    async fn submit_post(&self, post: &NewPost) -> Result<String, RedditError> {
        let submit = |subreddit: &mut Subreddit| {
            let id = format!("t3_{}", subreddit.posts.len());
            subreddit.posts.push(Post { id: id.clone(), title: post.title.clone() });
            id
        };
        self.call("submit_post", submit).await
    }

    async fn own_posts(&self) -> Result<Vec<Post>, RedditError> {
        self.call("own_posts", |subreddit| subreddit.posts.clone()).await
    }

    async fn discussion(&self, _: &str) -> Result<Option<Discussion>, RedditError> {
        let title = self.call("discussion", |subreddit| subreddit.thread).await?;
        Ok(title.map(|title| {
            let post = json!({ "title": title, "body": "", "author": "op", "commentCount": 0,
                "nsfw": false, "spoiler": false, "comments": [] });
            serde_json::from_value(post).unwrap()
        }))
    }

    async fn delete_post(&self, id: &str) -> Result<(), RedditError> {
        self.call("delete_post", |subreddit| subreddit.posts.retain(|post| post.id != id)).await
    }

    async fn comment(&self, _: &str, text: &str, by: Author) -> Result<String, RedditError> {
        if by == Author::App {
            return Ok("t1_sticky".into());
        }
        let comment = |subreddit: &mut Subreddit| {
            subreddit.comments.push(text.to_owned());
            format!("t1_{}", subreddit.comments.len())
        };
        self.call("comment", comment).await
    }

    async fn edit_comment(&self, _: &str, _: &str) -> Result<(), RedditError> {
        self.call("edit_comment", |_| ()).await
    }

    async fn pin_comment(&self, _: &str) -> Result<(), RedditError> {
        self.call("pin_comment", |_| ()).await
    }

    async fn claim_second(&self, _: &str) -> Result<bool, RedditError> {
        self.call("claim_second", |_| true).await
    }

    async fn publish(&self, _: &str, _: Value) -> Result<(), RedditError> {
        self.call("publish", |_| ()).await
    }

    async fn check_store(&self) -> Result<(), StoreError> {
        let checked = self.call("check_store", |_| ()).await;
        checked.map_err(|error| StoreError::Unavailable(error.to_string()))
    }

    async fn pause(&self, _: u32) {}
}
