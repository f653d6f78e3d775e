//! The SSH host key. It is in the store, so every server of a community shows the same one.

use super::Records;
use crate::store::{Read, StoreError, Write};
use crate::transaction::Plan;
use crate::{keys, record};

impl Records {
    /// The secret seed of the Ed25519 host key, which the first server to ask makes up.
    pub async fn host_key_seed(&self) -> Result<[u8; 32], StoreError> {
        let (community, key) = (&self.community, &keys::catacombs::host_key());
        let (watched, reads) = ([key.clone()], [Read::Get(key.clone())]);
        let done = community.transact(&watched, &reads, |mut replies| async move {
            if let Some(seed) = replies.record()? {
                return Ok::<_, StoreError>(Plan::unchanged(seed));
            }
            let seed: [u8; 32] = std::array::from_fn(|_| community.random() as u8);
            let write = Write::Set { key: key.clone(), value: record::encode(&seed), ttl_s: None };
            Ok(Plan { answer: seed, writes: vec![write] })
        });
        Ok(done.await?.answer)
    }
}
