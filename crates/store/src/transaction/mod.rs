//! Read, decide, write, and try again if what was read has changed.
//!
//! There is no list of keys to keep in step with the reads: [`Transaction::read`] watches whatever
//! it reads.

mod attempt;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use self::attempt::Attempt;
use crate::keys::{Counter, Field, Named, Sorted, Value};
use crate::query::{self, Batch};
use crate::record::Record;
use crate::{Query, Store, StoreError, Write};

/// A conflict means that someone else got through, so only a long burst can use these up.
const MAX_ATTEMPTS: u32 = 32;
const MAX_PAUSE_MS: u32 = 64;

/// Runs `plan`, and makes its writes unless something that it read has changed. Then it runs again,
/// after `pause` has waited for some random part of the milliseconds that it is given.
///
/// A plan that fails writes nothing. It must not open another transaction, since a store has only
/// so many. The answer is `None` if every attempt met a conflict.
pub async fn transact<T, E, Plan, Pause>(
    store: &Arc<dyn Store>,
    pause: impl Fn(u32) -> Pause,
    mut plan: impl FnMut(Transaction) -> Plan,
) -> Result<Option<T>, E>
where
    E: From<StoreError>,
    Plan: Future<Output = Result<T, E>>,
    Pause: Future<Output = ()>,
{
    for number in 0..MAX_ATTEMPTS {
        // The first retry is at once. Later ones spread out, so that rivals stop colliding.
        if number > 1 {
            pause((1 << number).min(MAX_PAUSE_MS)).await;
        }
        let shared = Arc::new(Shared {
            store: store.clone(),
            attempt: Mutex::default(),
            sums: OnceLock::new(),
        });
        let outcome = plan(Transaction(shared.clone())).await;
        let attempt = std::mem::take(&mut *shared.attempt());
        if attempt.is_stale() {
            attempt.abandon().await;
            continue;
        }
        let answer = match outcome {
            Ok(answer) => answer,
            Err(error) => {
                attempt.abandon().await;
                return Err(error);
            }
        };
        if let Some(sums) = attempt.commit(&**store).await? {
            shared.sums.get_or_init(|| sums);
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

/// One attempt at a plan. Its writes wait for the commit, so its reads do not see them.
pub struct Transaction(Arc<Shared>);

struct Shared {
    store: Arc<dyn Store>,
    attempt: Mutex<Attempt>,
    sums: OnceLock<Vec<i64>>,
}

impl Shared {
    fn attempt(&self) -> MutexGuard<'_, Attempt> {
        self.attempt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a counter comes to once the transaction that added to it has been committed.
pub struct Sum {
    shared: Arc<Shared>,
    index: usize,
}

impl Sum {
    /// `None` until the commit.
    pub fn get(&self) -> Option<i64> {
        self.shared.sums.get()?.get(self.index).copied()
    }
}

impl Transaction {
    /// Answers a query in one round trip, and watches its keys.
    ///
    /// Ask for all that can be known in the first read. A later one that names new keys has to
    /// watch and read the earlier ones again.
    pub async fn read<Q: Query>(&mut self, query: Q) -> Result<Q::Output, StoreError> {
        let mut attempt = std::mem::take(&mut *self.0.attempt());
        let batch = Batch::of(&query);
        let answer = attempt.fetch(&*self.0.store, &batch).await.and_then(|replies| {
            let answer = query::answer(&query, &replies);
            attempt.remember(batch, replies);
            answer
        });
        *self.0.attempt() = attempt;
        answer
    }

    /// Stores a record that this transaction has read, for so many seconds or for good. The commit
    /// fails if it has not read it, since that could undo someone else's write.
    pub fn set<T: Record>(&mut self, key: &Value<T>, value: &T, ttl_s: Option<u32>) {
        self.0.attempt().require_watch(key.name());
        self.overwrite(key, value, ttl_s);
    }

    /// Stores a record, whatever the key holds by then.
    pub fn overwrite<T: Record>(&mut self, key: &Value<T>, value: &T, ttl_s: Option<u32>) {
        self.push(Write::Set { key: key.name().clone(), value: key.format.encode(value), ttl_s });
    }

    /// Deletes a key of any type.
    pub fn delete(&mut self, key: &impl Named) {
        self.push(Write::Delete(key.name().clone()));
    }

    /// Gives a key so many seconds to live, if it is there.
    pub fn expire(&mut self, key: &impl Named, ttl_s: u32) {
        self.push(Write::Expire(key.name().clone(), ttl_s));
    }

    /// Stores a field. Fields of one hash that are set in a row travel as one command.
    pub fn set_field<T: Record>(&mut self, field: Field<T>, value: &T) {
        self.push(Write::HashSet(field.hash, vec![(field.name, field.format.encode(value))]));
    }

    pub fn delete_field<T>(&mut self, field: Field<T>) {
        self.push(Write::HashDelete(field.hash, field.name));
    }

    /// Adds to a counter, which needs no watch.
    pub fn add(&mut self, counter: Counter, amount: i64) {
        self.push(Write::HashIncrement(counter.hash, counter.name, amount));
    }

    /// The same, for a caller who will want to know what it comes to. On Reddit this costs least
    /// as a transaction's first write.
    pub fn sum(&mut self, counter: Counter, amount: i64) -> Sum {
        self.add(counter, amount);
        Sum { shared: self.0.clone(), index: self.0.attempt().want_sum() }
    }

    /// Sets a counter outright.
    pub fn set_counter(&mut self, counter: Counter, count: i64) {
        self.push(Write::HashSet(counter.hash, vec![(counter.name, count.to_string().into())]));
    }

    /// Gives a member of a sorted set its score, which must be within ±2^53.
    pub fn insert(&mut self, set: &Sorted, member: String, score: i64) {
        self.push(Write::SortedAdd(set.name().clone(), member, score));
    }

    /// Takes a member out of a sorted set.
    pub fn remove(&mut self, set: &Sorted, member: String) {
        self.push(Write::SortedRemove(set.name().clone(), member));
    }

    fn push(&mut self, write: Write) {
        self.0.attempt().push(write);
    }
}
