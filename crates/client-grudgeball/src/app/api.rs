//! The one place in which the game's calls meet the server's routes.

use grudgeball_client::browser::http::{Failure, Request};
use grudgeball_client::browser::{cookies, json};
use grudgeball_core::grudgeball::wire::{
    Board, BoardAnswer, CareerAnswer, Feuds, Graves, MeAnswer, ObjectRequest, PerksRequest,
    PrivacyRequest,
};
use grudgeball_core::grudgeball::{BoardId, ObjectId};
use grudgeball_core::wire::{Link, SessionRequest, TextRequest};

use crate::game::{Call, Change, Host, Reply};
use crate::host;

pub(super) async fn make(call: Call) -> Result<Reply, Failure> {
    Ok(match call {
        Call::Me => Reply::Me(me().await?),
        Call::Today(id) => {
            let query = id.map(|id| format!("?id={id}")).unwrap_or_default();
            let path = format!("/api/board{query}");
            let (me, board) = futures_util::future::join(me(), board(&path)).await;
            Reply::Today(me?, board?)
        }
        Call::Tomorrow(id) => {
            let query = id.map(|id| format!("?board={id}")).unwrap_or_default();
            Reply::Tomorrow(Request::get(&format!("/api/placement{query}")).send().await?)
        }
        Call::Board(id, revision) => {
            let revision = revision.map(|revision| format!("&revision={revision}"));
            let path = format!("/api/board?id={id}{}", revision.unwrap_or_default());
            Reply::Board(board(&path).await?)
        }
        Call::Drop(request) => Reply::Dealt(Request::post("/api/drop", &request).send().await?),
        Call::Settle(request) => {
            Reply::Settled(Request::post("/api/drop-result", &request).send().await?)
        }
        Call::Place(request) => Reply::Placed(Request::post("/api/place", &request).send().await?),
        Call::Reports => Reply::Reports(Box::new(Request::get("/api/report").send().await?)),
        Call::Feuds => Reply::Feuds(Request::get("/api/feuds").send::<Feuds>().await?.feuds),
        Call::Graves(board) => {
            let path = format!("/api/graves?board={board}");
            Reply::Graves(board, Request::get(&path).send::<Graves>().await?.graves)
        }
        Call::Perks => {
            Reply::Perks(Request::post("/api/reddit/perks", &PerksRequest::default()).send().await?)
        }
        Call::Career => Reply::Career(Box::new(
            Request::get("/api/career").send::<CareerAnswer>().await?.career,
        )),
        Call::Ladder(tab, day) => {
            let name = json::write(&tab).unwrap_or_default();
            let path = format!("/api/leaderboards?tab={}&day={day}", name.trim_matches('"'));
            Reply::Ladder(tab, day, Request::get(&path).send().await?)
        }
        Call::Link => Reply::Link(bare_post("/api/session/link").send::<Link>().await?.code),
        Call::LinkOwner(code) => {
            Reply::LinkOwner(Request::post("/api/session/link-owner", &Link { code }).send().await?)
        }
        Call::Session(name) => {
            sign_in(Request::post("/api/session", &SessionRequest { name })).await?
        }
        Call::Adopt(request) => sign_in(Request::post("/api/session/adopt", &request)).await?,
        Call::Change(change) => request_for(change).text().await.map(|_| Reply::Done)?,
    })
}

/// A day's first board needs no name, so a community that has only one keeps its stream at midnight.
pub(super) fn live_path(board: BoardId) -> String {
    match board.index() {
        0 => "/api/live".into(),
        _ => format!("/api/live?board={board}"),
    }
}

fn request_for(change: Change) -> Request {
    let naming =
        |path, id: ObjectId| Request::post(path, &ObjectRequest { object_id: id.to_string() });
    match change {
        Change::Back(id) => naming("/api/back", id),
        Change::Applaud(id) => naming("/api/applaud", id),
        Change::Mute(request) => Request::post("/api/feuds/mute", &request),
        Change::Unnamed(unnamed) => Request::post("/api/me/privacy", &PrivacyRequest { unnamed }),
        Change::FlagObject(id) => naming("/api/flag", id),
        Change::FlagPlayer(id) => {
            Request::post("/api/flag-text", &TextRequest { id: format!("player:{id}") })
        }
        Change::RemoveName(id) => naming("/api/unname", id),
        Change::Erase => bare_post("/api/me/delete"),
        Change::MarkReportsSeen => bare_post("/api/report/seen"),
        Change::Perks(request) => Request::post("/api/reddit/perks", &request),
        Change::CommentScore => bare_post("/api/reddit/share"),
        Change::CommentName(request) => Request::post("/api/reddit/name", &request),
    }
}

/// Sends a request whose answer sets the player's cookie, and sees that the browser kept it.
async fn sign_in(request: Request) -> Result<Reply, Failure> {
    let needs_cookie = host::detect() == Host::SelfHosted;
    if needs_cookie {
        cookies::require().map_err(Failure::Refused)?;
    }
    request.text().await?;
    let answer = me().await?;
    if needs_cookie && answer.me.is_none() {
        return Err(Failure::Refused(cookies::note_lost()));
    }
    Ok(Reply::Me(answer))
}

async fn me() -> Result<MeAnswer, Failure> {
    Request::get("/api/me").send().await
}

async fn board(path: &str) -> Result<Board, Failure> {
    Ok(Request::get(path).send::<BoardAnswer>().await?.board)
}

fn bare_post(path: &str) -> Request {
    Request::post_json(path, "{}".into())
}
