//! Who has a say in a dungeon post: whoever asks for it confirms, and the thread's author can refuse.

use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, PlayerId, Refusal, Result};
use grudgeball_store::Value;
use serde::{Deserialize, Serialize};

use super::{Reddit, dungeons, words};
use crate::crawler::threads::unknown_thread;

/// How long a form may stay open.
const QUESTION_S: u32 = 900;

pub(super) enum Step {
    /// To this address.
    Visit(String),
    ConfirmMaking,
    OfferRemoval,
}

/// What a player was last asked, and of which post. A form's answer does not say.
#[derive(Serialize, Deserialize)]
enum Question {
    Make(String),
    Remove { post_id: String, dungeon_id: String },
}

fn question(player: &PlayerId) -> Value<Question> {
    Value::new(format!("gb:crawler:question:{player}"))
}

/// It is there if the post's author has had its dungeon removed.
fn veto(post_id: &str) -> Value<()> {
    Value::new(format!("gb:crawler:veto:{post_id}"))
}

pub(super) async fn ask(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    post_id: &str,
) -> Result<Step> {
    let (dungeon_id, is_vetoed) =
        community.read((dungeons::made_of(post_id), veto(post_id).exists())).await?;
    let author = reddit.discussion(post_id).await?.ok_or_else(unknown_thread)?.author;
    let is_author = caller.account_name.as_ref() == Some(&author);
    let (asked, step) = match dungeon_id {
        Some(dungeon_id) if is_author => {
            (Question::Remove { post_id: post_id.to_owned(), dungeon_id }, Step::OfferRemoval)
        }
        Some(dungeon_id) => return Ok(Step::Visit(words::post_url(&dungeon_id))),
        None if is_vetoed && !is_author => return Err(vetoed()),
        None => (Question::Make(post_id.to_owned()), Step::ConfirmMaking),
    };
    community.write(|tx| tx.overwrite(&question(&caller.id), &asked, Some(QUESTION_S))).await?;
    Ok(step)
}

/// Gives the dungeon's address.
pub(super) async fn make(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
) -> Result<String> {
    let Some(Question::Make(post_id)) = community.read(question(&caller.id)).await? else {
        return Err(forgotten());
    };
    let discussion = reddit.discussion(&post_id).await?.ok_or_else(unknown_thread)?;
    let is_author = caller.account_name.as_ref() == Some(&discussion.author);
    if !is_author && community.read(veto(&post_id).exists()).await? {
        return Err(vetoed());
    }
    dungeons::open(community, reddit, caller, &post_id, discussion).await
}

/// Gives the dungeon's address, if it stays.
pub(super) async fn answer_offer(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    removes: bool,
) -> Result<Option<String>> {
    let Some(Question::Remove { post_id, dungeon_id }) =
        community.read(question(&caller.id)).await?
    else {
        return Err(forgotten());
    };
    if !removes {
        return Ok(Some(words::post_url(&dungeon_id)));
    }
    community.write(|tx| tx.overwrite(&veto(&post_id), &(), None)).await?;
    reddit.delete_post(&dungeon_id).await?;
    dungeons::note_post_deleted(community, reddit, &dungeon_id).await?;
    Ok(None)
}

fn vetoed() -> Refusal {
    Refusal::new(Code::Forbidden, "The author of that post does not want a dungeon made of it.")
}

fn forgotten() -> Refusal {
    Refusal::new(Code::UnknownThread, "That form was open too long. Choose Make a Dungeon again.")
}
