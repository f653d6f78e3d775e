//! Checking a watch by its values.

use super::{Key, Read, Reply};

/// The strings that a watch has read, if it watches nothing else. A plan cannot tell one that was
/// left alone from one that holds the same bytes again, so it is enough to compare them.
pub(super) struct Seen {
    reads: Vec<Read>,
    replies: Vec<Reply>,
}

impl Seen {
    pub(super) fn covers(keys: &[Key], reads: &[Read]) -> bool {
        keys.iter().all(|key| reads.iter().any(|read| is_get(read, key)))
    }

    /// For a watch that it [covers](Seen::covers).
    pub(super) fn new(keys: &[Key], reads: &[Read], replies: &[Reply]) -> Self {
        let answered = reads.iter().zip(replies);
        let watched = answered.filter(|(read, _)| keys.iter().any(|key| is_get(read, key)));
        let (reads, replies) = watched.map(|(read, reply)| (read.clone(), reply.clone())).unzip();
        Self { reads, replies }
    }

    pub(super) fn reads(&self) -> &[Read] {
        &self.reads
    }

    /// Whether its [reads](Seen::reads) have the same replies now.
    pub(super) fn holds(&self, replies: &[Reply]) -> bool {
        self.replies == replies
    }
}

fn is_get(read: &Read, key: &Key) -> bool {
    matches!(read, Read::Get(name) if name == key)
}
