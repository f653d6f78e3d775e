//! Using a stake: planting an object in tomorrow's board, or backing one that is there.

use grudgeball_core::grudgeball::wire::{self, Code};
use grudgeball_core::grudgeball::{
    Cell, Kind, Misfit, ObjectId, Origin, Piece, Queue, is_object_name,
};

use super::career::Stake;
use super::label::Label;
use super::me;
use super::sheet::{Field, Sheet};
use super::snapshot::is_kept;
use super::tally::{Counter, Tally};
use crate::community::Now;
use crate::players::{Player, filter};
use crate::refusal::Result;
use crate::store::Write;
use crate::transaction::{Done, Plan};
use crate::{Caller, Community, Refusal, keys};

/// A request to plant, checked as far as it can be without the queue.
struct Seedling {
    piece: Piece,
    name: Option<String>,
    cell: Cell,
}

impl Seedling {
    fn parse(request: &wire::PlaceRequest) -> Result<Self> {
        let kind = Kind::named(&request.kind).ok_or_else(|| {
            let kinds = Kind::ALL.map(Kind::as_str).join(", ");
            Refusal::new(Code::BadType, format!("Pick one of these types: {kinds}."))
        })?;
        let piece = request.rot.try_into().ok().and_then(|rot| Piece::new(kind, rot));
        let bad_rot = "Set rot to 0, or to 1 for a fan that blows left.";
        Ok(Self {
            piece: piece.ok_or(Refusal::new(Code::BadType, bad_rot))?,
            name: request.name.as_deref().map(filter::vet).transpose()?.map(String::from),
            cell: request.cell.try_into().map_err(|_| Misfit::IllegalCell)?,
        })
    }
}

pub(crate) async fn plant(
    community: &Community,
    caller: &Caller,
    request: &wire::PlaceRequest,
) -> Result<wire::PlaceAnswer> {
    let now = community.now();
    let player = me::load(community, Some(caller), now).await?.ok_or_else(Refusal::anonymous)?;
    let player = player.in_good_standing()?;
    if request.day.is_some_and(|day| day != now.day) {
        return Err(Refusal::day_over());
    }
    // The transaction checks this again. Here it keeps those with no stake out of the line.
    player.grudgeball.check_stake(now.day)?;
    let Seedling { piece, ref name, cell } = Seedling::parse(request)?;
    if community.host.reddit().is_some() && name.as_deref().is_some_and(|it| !is_object_name(it)) {
        let message = "On Reddit, plant it under a generated name. You can name it afterwards.";
        return Err(Refusal::new(Code::BadName, message));
    }

    let day = now.day.next();
    let watched = [keys::player(&caller.id), keys::sheet(day)];
    let [queue, board] = Sheet::read_queue(day);
    let reads = [Player::read(&caller.id), queue, board];
    let _turn = community.caches().planting_line.lock().await;
    let done = community.try_transact(&watched, &reads, |mut replies| async move {
        let mut player = Player::acting(&mut replies, caller)?;
        let (queue, is_sealed) = (replies.record::<Queue>()?, replies.exists()?);
        if is_sealed {
            return Err(Refusal::day_over());
        }
        player.grudgeball.check_stake(now.day)?;
        let mut queue = queue.unwrap_or_else(|| Queue::open(day));
        let placed = queue.plant(cell, piece, now.hour)?;

        let label = Label::new(player.id.clone(), name.clone());
        let author = Field::Author(&player.id, &player.name);
        let writes = vec![
            Sheet::write(day, [Field::Queue(&queue), Field::Label(placed.id, &label), author]),
            Write::Expire(keys::sheet(day), keys::ttl_s(day, now)),
            use_stake(community, &mut player, placed.id, false, now),
        ];
        let mut object = wire::Object { author: player.name, ..wire::Object::unlabelled(&placed) };
        object.name = label.name.unwrap_or(object.name);
        Ok(Plan { answer: wire::PlaceAnswer { object, queue_position: queue.planted() }, writes })
    });
    let message = "Many players are planting at once. Your stake is safe: try again.";
    Ok(done.await?.ok_or(Refusal::new(Code::Contested, message))?.answer)
}

/// Backs a player's object in tomorrow's board. The queue is not watched: were the object purged
/// at this very moment, it would come to the same as a moment later.
pub(crate) async fn back(
    community: &Community,
    caller: &Caller,
    object_id: &str,
) -> Result<wire::Object> {
    let now = community.now();
    me::load(community, Some(caller), now).await?;
    let day = now.day.next();
    let watched = [keys::player(&caller.id)];
    let reads = [Player::read(&caller.id), Sheet::read(day)];
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let mut player = Player::acting(&mut replies, caller)?;
        player.grudgeball.check_stake(now.day)?;
        let sheet = Sheet::take(&mut replies)?;
        let placed = object_id.parse().ok().and_then(|id| sheet.object(id));
        let placed = placed.filter(|placed| placed.origin == Origin::Player).ok_or_else(|| {
            let message = "Pick an object that another player has planted in tomorrow's board.";
            Refusal::new(Code::UnknownObject, message)
        })?;
        let mut writes = vec![Counter::Backers(placed.id).add(1)];
        writes.extend(Tally::open(day, now));
        writes.push(use_stake(community, &mut player, placed.id, true, now));
        Ok::<_, Refusal>(Plan { answer: Tally::default().describe(&placed, &sheet.labels), writes })
    });
    let Done { answer: object, counts } = done.await?;
    Ok(wire::Object { backers: counts.first().map_or(0, |count| count.unsigned_abs()), ..object })
}

fn use_stake(
    community: &Community,
    player: &mut Player,
    object: ObjectId,
    backed: bool,
    now: Now,
) -> Write {
    player.grudgeball.entry_mut(now.day).stake = Some(Stake { object, backed, seen: None });
    player.save(community)
}

/// Puts the player's present name on everything that they have planted.
pub(crate) fn sign_plantings(player: &Player, now: Now) -> impl Iterator<Item = Write> {
    let planted = player.grudgeball.stakes().filter(|stake| !stake.backed);
    let days = planted.map(|stake| stake.object.day).filter(move |&day| is_kept(day, now));
    days.map(|day| Sheet::write(day, [Field::Author(&player.id, &player.name)]))
}
