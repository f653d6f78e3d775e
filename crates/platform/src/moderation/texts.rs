//! Finding and removing whatever a player typed: their own name, or anything in any game.

use grudgeball_core::wire::{Code, TypedText, TypedTexts};

use super::player_names;
use crate::words::Search;
use crate::{Community, Refusal, Result};

/// The texts that match, or whose author's name does.
pub(crate) async fn search(community: &Community, search: &Search) -> Result<TypedTexts> {
    let mut found = TypedTexts { texts: Vec::new(), more: false };
    if search.page == 0 {
        found.texts = player_names::search(community, search).await?;
    }
    for game in community.games() {
        let pages_left = game.search_pages(community).await?.saturating_sub(search.page);
        if pages_left > 0 {
            let texts = game.search(community, search).await?;
            found.texts.extend(texts.into_iter().take(Search::MAX_FOUND));
        }
        found.more |= pages_left > 1;
    }
    Ok(found)
}

/// Those of `ids` that are there.
pub(super) async fn load(community: &Community, ids: &[String]) -> Result<Vec<TypedText>> {
    let mut found = player_names::load(community, ids).await?;
    for game in community.games() {
        found.extend(game.texts(community, ids).await?);
    }
    Ok(found)
}

pub(super) async fn find(community: &Community, id: &str) -> Result<TypedText> {
    load(community, &[id.to_owned()]).await?.pop().ok_or_else(unknown_text)
}

/// Takes a text away from players. A player's name gives way to a generated one.
pub(crate) async fn remove(community: &Community, moderator: &str, id: &str) -> Result<()> {
    let ids = [id.to_owned()];
    if let Some(name) = player_names::load(community, &ids).await?.pop() {
        return player_names::reset(community, moderator, &name).await;
    }
    for game in community.games() {
        if let Some(text) = game.texts(community, &ids).await?.pop() {
            return game.remove(community, moderator, &text).await;
        }
    }
    Err(unknown_text())
}

fn unknown_text() -> Refusal {
    Refusal::new(Code::UnknownText, "That text is not there, or is gone already.")
}
