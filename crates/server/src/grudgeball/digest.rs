//! A day in a few lines of plain text.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{DeepestPlayer, Digest, HotFeud, Object, Tab};
use grudgeball_core::grudgeball::words::marbles;
use grudgeball_core::grudgeball::{BoardId, Credit};
use grudgeball_platform::{Community, Now, Result};

use super::cache::Lag;
use super::snapshot::Snapshot;
use super::{boards, builder_ladders, feuds, folding, ladders, rankings};

/// Yesterday's by default. It refuses a day that is to come or no longer kept.
pub async fn of(community: &Community, day: Option<Day>) -> Result<Digest> {
    let now = community.now();
    let day = day.unwrap_or(now.day.previous());
    let depth = ladders::show(community, None, Tab::Depth, Some(day)).await?;
    folding::catch_up(community, None).await;
    let deepest = depth.top.into_iter().next().map(|row| DeepestPlayer {
        name: row.name,
        floor: 1 + row.below.len() as u8,
        total: row.value,
    });
    let mut digest = Digest {
        day,
        day_number: boards::day_number(community).await? - now.day.since(day),
        text: String::new(),
        players: depth.size,
        deepest,
        deadliest: best(community, Credit::Kill, day, now).await?,
        kindest: best(community, Credit::Save, day, now).await?,
        feud: feuds::hottest(community, day).await?,
    };
    digest.text = lines(&digest, community.settings().name.as_deref()).join("\n");
    Ok(digest)
}

/// The same, but `None` for a day that is no longer kept.
pub(crate) async fn if_kept(community: &Community, day: Day) -> Result<Option<Digest>> {
    if community.now().keeps(day) { of(community, Some(day)).await.map(Some) } else { Ok(None) }
}

/// The days before today on which anyone played, the latest first, as far back as `reach_days`.
pub async fn played_days(community: &Community, reach_days: usize) -> Result<Vec<Day>> {
    let days = Vec::from_iter(community.now().stored_days().skip(1).take(reach_days));
    let played =
        community.read(Vec::from_iter(days.iter().map(|&it| rankings::was_played(it)))).await?;
    Ok(days
        .into_iter()
        .zip(played)
        .filter_map(|(day, was_played)| was_played.then_some(day))
        .collect())
}

/// The best object of the top builder.
async fn best(community: &Community, credit: Credit, day: Day, now: Now) -> Result<Option<Object>> {
    let first =
        Snapshot::of(community, BoardId::first(day), now, Lag::for_standings(day, now)).await?;
    if let Some(only) = first.filter(|first| first.place.boards == 1) {
        return Ok(only.builders(credit).first().map(|top| only.describe(&top.best)));
    }
    let ladder = builder_ladders::show(community, credit, day, None, now).await?;
    Ok(ladder.top.into_iter().find_map(|row| row.object))
}

fn lines(digest: &Digest, community: Option<&str>) -> Vec<String> {
    let place = community.map(|name| format!(" at {name}")).unwrap_or_default();
    let crowd = match digest.players {
        0 => "nobody played".to_owned(),
        1 => "1 player".to_owned(),
        players => format!("{players} players"),
    };
    let deed = |title: &str, verb: &str, object: &Object, count: u64| {
        let Object { name, kind, author, .. } = object;
        format!("{title}: “{name}”, a {kind} by {author}, {verb} {}.", marbles(count))
    };
    let number = Some(digest.day_number).filter(|&it| it > 0).map(|it| format!(", day {it}"));
    let lines = [
        Some(format!("Grudgeball{place}{} ({}): {crowd}.", number.unwrap_or_default(), digest.day)),
        digest.deepest.as_ref().map(|DeepestPlayer { name, floor, total }| {
            format!("Deepest: {name}, on floor {floor} with {total} points.")
        }),
        digest.deadliest.as_ref().map(|it| deed("Deadliest", "took", it, it.kills)),
        digest.kindest.as_ref().map(|it| deed("Kindest", "saved", it, it.saves)),
        digest.feud.as_ref().map(|HotFeud { names: [leader, other], kills: [more, fewer] }| {
            format!("Hottest feud: {leader} {more}, {other} {fewer}.")
        }),
    ];
    lines.into_iter().flatten().collect()
}
