//! Devvit's Redis. Each command is a remote call, so the reads of a batch go side by side.

mod text;
mod transaction;
mod waves;

use std::collections::BTreeMap;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use grudgeball_store::{Key, Read, Reply, Store, StoreError, Watch, limits};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::transaction::Transaction;
use crate::bridge::Bridge;

/// What Redis says of a key of another type, and of a counter that is none.
const CORRUPTIONS: [&str; 3] = ["WRONGTYPE", "not an integer", "would overflow"];

pub(crate) struct DevvitStore(Bridge);

#[derive(Deserialize)]
struct Member {
    member: String,
    score: i64,
}

impl DevvitStore {
    pub(crate) fn new(bridge: Bridge) -> Self {
        Self(bridge)
    }

    async fn call<T: DeserializeOwned>(
        &self,
        name: &'static str,
        arguments: impl Serialize,
    ) -> Result<T, StoreError> {
        self.0.call(name, arguments).await.map_err(failure)
    }

    async fn read_one(&self, read: &Read) -> Result<Reply, StoreError> {
        let value = |text: Option<String>| text.map(text::decode).transpose().map(Reply::Value);
        match read {
            Read::Get(key) => value(self.call("get", [key]).await?),
            Read::HashGet(key, field) => value(self.call("hGet", (key, field)).await?),
            Read::HashAll(key) => {
                let fields: Option<BTreeMap<String, String>> = self.call("hGetAll", [key]).await?;
                let decode = |(field, text)| Ok((field, text::decode(text)?));
                fields
                    .into_iter()
                    .flatten()
                    .map(decode)
                    .collect::<Result<_, _>>()
                    .map(Reply::Fields)
            }
            Read::SortedCount(key) => self.call("zCard", [key]).await.map(Reply::Count),
            Read::SortedRank(key, member) => {
                self.call("zRank", (key, member)).await.map(Reply::Rank)
            }
            Read::SortedRange { count: 0, .. } => Ok(Reply::Members(Vec::new())),
            Read::SortedRange { key, start, count } => {
                let first = (*start).min(u32::MAX.into());
                let members: Vec<Member> =
                    self.call("zRange", (key, first, first + count - 1)).await?;
                Ok(Reply::Members(members.into_iter().map(|it| (it.member, it.score)).collect()))
            }
        }
    }
}

#[async_trait]
impl Store for DevvitStore {
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError> {
        limits::check_reads(reads)?;
        try_join_all(reads.iter().map(|read| self.read_one(read))).await
    }

    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError> {
        limits::check_watch(keys, reads)?;
        let transaction = Transaction::open(&self.0, keys).await?;
        // A transaction's own client would only queue a read.
        Ok((Box::new(transaction), self.read(reads).await?))
    }
}

fn failure(message: String) -> StoreError {
    if CORRUPTIONS.iter().any(|sign| message.contains(sign)) {
        StoreError::Corrupt(message)
    } else {
        StoreError::Unavailable(message)
    }
}
