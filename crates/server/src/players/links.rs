//! Links that carry a player to another device.

use grudgeball_core::grudgeball::wire::Code;

use super::Player;
use crate::refusal::Result;
use crate::store::{Read, Write};
use crate::transaction::Plan;
use crate::{Caller, Community, PlayerId, Refusal, keys, record};

/// Whoever holds a link becomes its player, so one that leaks must soon be worthless.
const LINK_TTL_S: u32 = 600;
const CODE_WORDS: usize = 2;

/// A code that [`redeem`] accepts once.
pub(crate) async fn issue(community: &Community, caller: &Caller) -> Result<String> {
    let code = community.token(CODE_WORDS);
    let key = &keys::link(&code);
    let plan = |mut replies| async move {
        let value = record::encode(&Player::acting(&mut replies, caller)?.id);
        let write = Write::Set { key: key.clone(), value, ttl_s: Some(LINK_TTL_S) };
        Ok::<_, Refusal>(Plan { answer: (), writes: vec![write] })
    };
    community.transact(std::slice::from_ref(key), &[Player::read(&caller.id)], plan).await?;
    Ok(code)
}

/// Uses up a code, and says whose it was.
pub(crate) async fn redeem(community: &Community, code: &str) -> Result<PlayerId> {
    let key = &keys::link(code);
    let reads = [Read::Get(key.clone())];
    let done = community.transact(std::slice::from_ref(key), &reads, |mut replies| async move {
        let message = "That link is used or over ten minutes old. Make a new one.";
        let id = replies.record()?.ok_or_else(|| Refusal::new(Code::UnknownLink, message))?;
        Ok::<_, Refusal>(Plan { answer: id, writes: vec![Write::Delete(key.clone())] })
    });
    Ok(done.await?.answer)
}
