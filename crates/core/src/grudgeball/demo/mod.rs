//! The demo day: one fixed board that looks as if a crowd had been at it.
//!
//! Only the picture, the names and the starting counts are written down. Trails and scores come
//! from replaying drops by the ordinary rules.

mod founders;
mod objects;

pub use self::founders::{FOUNDERS, Founder};
pub use self::objects::{DROPS, LABELS, Label};
use super::lineup::Lineup;
use super::{
    Board, BoardId, Cell, Column, Edition, Inputs, Layout, Placed, Run, Spin, board_name, rules,
    wire, words,
};
use crate::dice::{Dice, Stream};
use crate::{Day, Hour};

/// Where "Greg's Regret" stands. Every drop down the centre without a nudge ends there.
pub const GREGS_REGRET: Cell = Cell::new(4, 13).unwrap();

/// The demo board as the marble meets it.
pub fn layout() -> Layout {
    objects::PICTURE.parse().expect("the demo's picture is well formed")
}

/// The demo board, to be stored in place of a day's compile. All of it is live at every hour.
pub fn compile(day: Day) -> Board {
    Board::new(Lineup::new(BoardId::first(day), true, &layout()))
}

/// An object of the demo board with its name and starting counts. Any other is left unlabelled.
pub fn label(placed: &Placed) -> wire::Object {
    let object = wire::Object::unlabelled(placed);
    match Lineup::demo_index(placed.id).and_then(|index| LABELS.get(index)) {
        Some(&Label { name, author, kills, saves, backers }) => {
            let name = name.to_owned();
            let author = author.to_owned();
            wire::Object { name, author, kills, saves, backers, ..object }
        }
        None => object,
    }
}

/// Gives the demo's objects made-up hours, so that it has a time-lapse to show. About a quarter
/// open the day, and the rest come scattered over the board.
pub fn invent_hours(objects: &mut [wire::Object]) {
    for (index, object) in objects.iter_mut().enumerate() {
        object.release_hour = (index * 13 % 31).saturating_sub(7) as u8;
    }
}

/// The drops that left the board's 40 trails, oldest first.
pub fn trail_inputs() -> impl Iterator<Item = Inputs> {
    let mut dice = Dice::new(0, Stream::Demo);
    let columns: Vec<_> = Column::all().collect();
    let blind = (FOUNDERS.len()..rules::TRAILS)
        .map(move |_| Inputs::blind(dice.pick(&columns), Spin::dealt(dice.below(rules::SPINS))));
    FOUNDERS.iter().map(Founder::best_run).chain(blind)
}

/// The demo board as `GET /api/board` gives it before anyone has dropped.
pub fn board(day: Day, day_number: i32) -> wire::Board {
    let edition = Edition::new(compile(day), Vec::new());
    let stage = edition.stage_at(Hour::FIRST);
    let trail = |inputs| {
        let Run { polyline: points, outcome, .. } = Run::replay(&stage.layout, &inputs);
        wire::Trail { points, outcome }
    };
    let trails = trail_inputs().map(trail).collect();
    wire::Board { day_number, trails, drops: DROPS, ..wire::Board::new(&edition, &stage, label) }
}

/// A floor below the demo board, from 2. The house builds it.
pub fn floor(today: Day, floor: u8) -> wire::Board {
    let day = today.plus(1 - i32::from(floor));
    let edition = Edition::new(Board::floor(day, None), Vec::new());
    wire::Board::new(&edition, &edition.stage_at(Hour::LAST), wire::Object::unlabelled)
}

/// The founders on one ladder, best first and equals by name. A founder's name is also their id. A
/// Depth row replays on the demo board of `day`.
pub fn ladder(day: Day, tab: wire::Tab) -> Vec<wire::Row> {
    let edition = Edition::new(compile(day), Vec::new());
    let stage = edition.stage_at(Hour::FIRST);
    let best_object = |founder: &Founder, count: fn(&wire::Object) -> u64| {
        let own = stage.objects.iter().map(label).filter(|object| object.author == founder.name);
        let object = own.max_by_key(count);
        let value = object.as_ref().map_or(0, count);
        wire::Row { value, per_hundred: Some(per_hundred(value)), object, ..wire::Row::default() }
    };
    let mut rows = Vec::new();
    for founder in &FOUNDERS {
        let row = match tab {
            wire::Tab::Depth => {
                let inputs = founder.best_run();
                let score = Run::replay(&stage.layout, &inputs).score(stage.layout.cruelty());
                let replay =
                    wire::Replay { board: edition.id(), day, revision: stage.revision, inputs };
                wire::Row { value: score.into(), replay: Some(replay), ..wire::Row::default() }
            }
            wire::Tab::Menace => best_object(founder, |object| object.kills),
            wire::Tab::Angel => best_object(founder, |object| object.saves),
            wire::Tab::Streak => {
                wire::Row { value: founder.streak_days.into(), ..wire::Row::default() }
            }
        };
        let row =
            wire::Row { player_id: founder.name.to_owned(), name: founder.name.to_owned(), ..row };
        let place =
            rows.partition_point(|it: &wire::Row| (row.value, &it.name) < (it.value, &row.name));
        rows.insert(place, row);
    }
    (1..).zip(rows).map(|(rank, row)| wire::Row { rank, ..row }).collect()
}

fn per_hundred(count: u64) -> u32 {
    rules::per_hundred(count, DROPS)
}

/// What a Grudge Report looks like: Greg's, for the day before `today`.
pub fn report(today: Day) -> wire::Report {
    let day = today.previous();
    let edition = Edition::new(compile(day), Vec::new());
    let placed = edition.objects().find(|placed| placed.cell == GREGS_REGRET);
    let object = label(&placed.expect("the demo board has a spike there"));
    let menace = ladder(day, wire::Tab::Menace);
    wire::Report {
        excuse: None,
        other_victims: Vec::new(),
        named: false,
        day,
        is_final: true,
        seen: false,
        headline: words::headline(&object, false, true, None),
        rank: menace.iter().find(|row| row.name == object.author).map(|row| row.rank),
        rank_change: Some(founders::PLACES_THAT_GREG_GAINED),
        per_hundred: per_hundred(object.kills),
        drops: DROPS,
        rank_of: menace.len() as u64,
        others: Vec::new(),
        victims: Vec::new(),
        board: edition.id(),
        board_name: board_name(edition.id()),
        honoured: false,
        backed: false,
        object,
    }
}
