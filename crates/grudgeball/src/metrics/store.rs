//! A store that times its calls, and counts their failures and conflicts.

use std::sync::Arc;
use std::time::Instant;

use async_trait::async_trait;
use grudgeball_store::{Commit, Key, Read, Reply, Store, StoreError, Watch, Write};

use super::{Metrics, StoreCall};

type Result<T> = std::result::Result<T, StoreError>;

pub(crate) struct MeteredStore {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) metrics: Arc<Metrics>,
}

struct MeteredWatch {
    watch: Box<dyn Watch>,
    metrics: Arc<Metrics>,
}

impl Metrics {
    async fn time<T>(
        &self,
        call: &'static str,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let started = Instant::now();
        let outcome = work.await;
        let took_s = started.elapsed().as_secs_f64();
        self.store_durations.get_or_create(&StoreCall { call }).observe(took_s);
        outcome.inspect_err(|_| _ = self.store_failures.inc())
    }
}

#[async_trait]
impl Store for MeteredStore {
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>> {
        self.metrics.time("read", self.store.read(reads)).await
    }

    async fn watch(&self, keys: &[Key], reads: &[Read]) -> Result<(Box<dyn Watch>, Vec<Reply>)> {
        let (watch, replies) = self.metrics.time("watch", self.store.watch(keys, reads)).await?;
        Ok((Box::new(MeteredWatch { watch, metrics: self.metrics.clone() }), replies))
    }

    async fn keys(&self, prefix: &str) -> Result<Vec<Key>> {
        self.metrics.time("keys", self.store.keys(prefix)).await
    }
}

#[async_trait]
impl Watch for MeteredWatch {
    async fn commit(self: Box<Self>, writes: Vec<Write>) -> Result<Commit> {
        let commit = self.metrics.time("commit", self.watch.commit(writes)).await?;
        if commit == Commit::Conflict {
            self.metrics.conflicts.inc();
        }
        Ok(commit)
    }

    async fn release(self: Box<Self>) {
        self.watch.release().await;
    }
}

#[cfg(test)]
mod tests {
    use grudgeball_store::MemoryStore;
    use grudgeball_store::clock::ManualClock;

    use super::*;

    #[tokio::test]
    async fn of_two_commits_that_race_one_counts_as_a_conflict() {
        let store = Arc::new(MemoryStore::new(Arc::new(ManualClock::new(0))));
        let store = MeteredStore { store, metrics: Metrics::new() };
        let watch = async || store.watch(&["a".into()], &[]).await.unwrap().0;
        for watch in [watch().await, watch().await] {
            watch.commit(vec![Write::HashIncrement("a".into(), "n".into(), 1)]).await.unwrap();
        }
        assert_eq!(store.metrics.conflicts.get(), 1);
    }
}
