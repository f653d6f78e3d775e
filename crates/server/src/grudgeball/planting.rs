//! Planting an object in one of tomorrow's boards: with the day's stake, or on the house's loan.

use std::sync::atomic::Ordering;

use std::sync::Arc;

use grudgeball_core::grudgeball::{
    Atlas, BoardId, Cell, Kind, Misfit, Piece, Placed, Queue, is_object_name, wire,
};
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Now, Refusal, Result, words};
use grudgeball_store::Transaction;

use super::cache::{self, Lag};
use super::career::{Career, Stake};
use super::label::Label;
use super::player::Player;
use super::sheet::{self, Sheet};
use super::snapshot::Snapshot;
use super::{Grudgeball, atlases, census, me, offers, refusals};

/// How often a planting that names no board moves on, because its board closed as it waited.
const MAX_MOVES: usize = 32;

/// A request to plant, checked as far as it can be without the queue.
struct Planting<'a> {
    community: &'a Community,
    caller: &'a Caller,
    atlas: &'a Atlas,
    now: Now,
    piece: Piece,
    name: Option<String>,
    cell: Cell,
    is_lent: bool,
    /// Today's board began with no player's object, so this one goes live there too if it fits.
    may_arrive: bool,
}

/// How a try on one board ended.
enum Attempt {
    Planted(wire::PlaceAnswer),
    /// The board has closed, and the player was not looking at it.
    Closed,
    /// The board has no room for a lent trap, so the loan is over.
    LoanLapsed,
}

pub(super) async fn plant(
    community: &Community,
    caller: &Caller,
    request: &wire::PlaceRequest,
) -> Result<wire::PlaceAnswer> {
    let now = community.now();
    let player = me::load(community, Some(caller), now).await?.ok_or_else(Refusal::anonymous)?;
    if player.account.is_banned {
        return Err(Refusal::banned());
    }
    if request.day.is_some_and(|day| day != now.day) {
        return Err(refusals::day_over());
    }
    // The transaction checks this again. Here it keeps those with no stake out of the line.
    check_right(&player.career, request.lent, now)?;
    let atlas = &atlases::today(community, now).await?;
    let planting = Planting {
        piece: parse_piece(request)?,
        name: parse_name(community, request)?,
        cell: request.cell.try_into().map_err(|_| refusals::misfit(Misfit::IllegalCell))?,
        is_lent: request.lent,
        may_arrive: atlas.is_single()
            && Snapshot::today(community, now, Lag::StaleCounts).await?.edition.takes_arrivals(),
        community,
        caller,
        atlas,
        now,
    };
    for _ in 0..MAX_MOVES {
        let shown = request.board.filter(|&board| player.was_shown(board, now));
        let board = match shown {
            Some(shown) => shown,
            None => offers::current(community, atlas, Some(&player)).await?,
        };
        if request.board.is_some_and(|asked| asked != board) {
            let message = "That board is not the one that you were shown. Load it again.";
            return Err(Refusal::new(Code::UnknownBoard, message));
        }
        match planting.try_on(board, shown.is_some()).await? {
            Some(Attempt::Planted(answer)) => {
                Grudgeball::of(community).plantings.fetch_add(1, Ordering::Relaxed);
                return Ok(answer);
            }
            Some(Attempt::LoanLapsed) => return Err(no_loan()),
            Some(Attempt::Closed) if request.board.is_none() => {}
            Some(Attempt::Closed) => return Err(refusals::misfit(Misfit::BoardFull)),
            None => break,
        }
    }
    let message = "Many players are planting at once. Your stake is safe: try again.";
    Err(Refusal::new(Code::Contested, message))
}

impl Planting<'_> {
    /// `None` if every try met a conflict.
    async fn try_on(&self, board: BoardId, was_shown: bool) -> Result<Option<Attempt>> {
        let _turn = Grudgeball::of(self.community).planting_lines.of(board).lock().await;
        let attempt = self.community.try_transact(|tx| self.attempt(tx, board, was_shown)).await?;
        if let Some(Attempt::Planted(wire::PlaceAnswer { live_today: true, .. })) = attempt {
            cache::forget(self.community).await;
        }
        Ok(attempt)
    }

    async fn attempt(
        &self,
        mut tx: Transaction,
        board: BoardId,
        was_shown: bool,
    ) -> Result<Attempt> {
        let Self { community, atlas, now, .. } = *self;
        let seals = (atlases::key(board.day()).exists(), sheet::compiled(board).exists());
        let today = self.may_arrive.then(|| Sheet::of(BoardId::first(now.day)));
        let (player, queue, seals, today) =
            tx.read((Player::acting(self.caller), sheet::queue(board), seals, today)).await?;
        let mut player = player?;
        if seals != (false, false) {
            return Err(refusals::day_over());
        }
        check_right(&player.career, self.is_lent, now)?;
        let mut queue = queue.unwrap_or_else(|| Queue::open(board));
        let was_open = queue.is_open();

        let stake = &mut player.career.on_mut(now.day).stake;
        let placed = match stake {
            Some(stake) => match queue.lend(self.cell, self.piece) {
                Err(Misfit::BoardFull) => {
                    stake.lent = 0;
                    player.save(community, &mut tx);
                    return Ok(Attempt::LoanLapsed);
                }
                lent => lent.inspect(|_| stake.lent -= 1),
            },
            None if !was_open && !was_shown => return Ok(Attempt::Closed),
            None => queue.plant(self.cell, self.piece).inspect(|placed| {
                let lent = queue.traps_to_lend(atlas.expected(board));
                *stake = Some(Stake { object: placed.id, backed: false, seen: None, lent });
            }),
        };
        let placed = placed.map_err(refusals::misfit)?;

        tx.set_field(sheet::queue(board), &queue);
        tx.set_field(sheet::label(placed.id), &Label::new(player.id().clone(), self.name.clone()));
        tx.set_field(sheet::author(board, player.id()), &player.account.name);
        tx.expire(&sheet::key(board), now.ttl_s(board.day()));
        if was_open && !queue.is_open() {
            offers::note_closed(&mut tx, atlas, board);
        }
        census::note_planted(&mut tx, &queue, now);
        player.save(community, &mut tx);
        let live_today = today.is_some_and(|today| self.arrive(&mut tx, today, &placed));

        let mut object = wire::Object::unlabelled(&placed);
        object.author = player.account.name;
        object.name = self.name.clone().unwrap_or(object.name);
        Ok(Attempt::Planted(wire::PlaceAnswer {
            object,
            queue_position: queue.planted(),
            live_today,
        }))
    }

    /// Stands the object on today's board too. Returns whether it fits.
    fn arrive(&self, tx: &mut Transaction, mut today: Sheet, placed: &Placed) -> bool {
        let edition = today.edition.as_mut().map(Arc::make_mut);
        let fits = edition.is_some_and(|edition| edition.admit(placed, self.now.hour));
        if fits {
            today.store_objects(tx);
            cache::note_edit(self.community, tx);
        }
        fits
    }
}

fn check_right(career: &Career, is_lent: bool, now: Now) -> Result<()> {
    if !is_lent {
        return career.check_stake(now.day);
    }
    career.stake(now.day).filter(|stake| stake.lent > 0).map(drop).ok_or_else(no_loan)
}

fn parse_piece(request: &wire::PlaceRequest) -> Result<Piece> {
    let kinds = Vec::from_iter(Kind::all().filter(|kind| !request.lent || kind.is_deadly()));
    let kind = request.kind.parse().ok().filter(|kind| kinds.contains(kind)).ok_or_else(|| {
        let kinds = Vec::from_iter(kinds.iter().copied().map(<&str>::from)).join(", ");
        Refusal::new(Code::BadType, format!("Pick one of these types: {kinds}."))
    })?;
    let piece = request.rot.try_into().ok().and_then(|rot| Piece::new(kind, rot));
    piece.ok_or(Refusal::new(Code::BadType, "Set rot to 0, or to 1 for a fan that blows left."))
}

fn parse_name(community: &Community, request: &wire::PlaceRequest) -> Result<Option<String>> {
    let name = request.name.as_deref().map(words::vet).transpose()?.map(String::from);
    let is_typed = name.as_deref().is_some_and(|name| !is_object_name(name));
    if is_typed && !community.policy().takes_typed_text {
        let message = "On Reddit, plant it under a generated name. You can name it afterwards.";
        return Err(Refusal::new(Code::BadName, message));
    }
    Ok(name)
}

fn no_loan() -> Refusal {
    let message =
        "The house lends a trap only after your own planting, and while the board is thin.";
    Refusal::new(Code::NoLoan, message)
}
