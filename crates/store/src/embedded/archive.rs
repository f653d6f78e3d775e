//! The whole file, as of one commit.

use async_trait::async_trait;

use super::failure::Result;
use super::layout::{NEVER, Value};
use super::rows::Rows;
use super::{EmbeddedStore, reads};
use crate::{Archive, Content, Dump, Dumped, Store, StoreError, Write};

#[async_trait]
impl Archive for EmbeddedStore {
    async fn dump(&self, prefix: &str) -> Result<Dump, StoreError> {
        let view = self.shared.copy_view()?;
        let now_ms = self.shared.clock.now_ms();
        Ok(dump(&view.rows(), now_ms, prefix)?)
    }

    async fn load(&self, writes: Vec<Write>) -> Result<(), StoreError> {
        // No key has an empty name, so this watch never conflicts.
        self.watch(&[String::new()], &[]).await?.0.commit(writes).await.map(drop)
    }
}

fn dump(rows: &impl Rows, now_ms: i64, prefix: &str) -> Result<Dump> {
    let mut dump = Dump::new();
    reads::visit_alive(rows, now_ms, prefix, |key, entry| {
        let content = match entry.value {
            Value::String(bytes) => Content::String(bytes),
            Value::Hash(id) => Content::Hash(reads::fields(rows, id)?),
            Value::Sorted(set) => Content::Sorted(set.range(rows, 0, set.len)?),
        };
        let ttl_ms = (entry.deadline_ms != NEVER).then(|| entry.deadline_ms - now_ms);
        dump.insert(key.to_owned(), Dumped { content, ttl_ms });
        Ok(())
    })?;
    Ok(dump)
}
