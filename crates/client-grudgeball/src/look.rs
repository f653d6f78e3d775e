//! How each kind of object is shown and described.

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::wire::{Board, Feud, Object};
use grudgeball_core::grudgeball::{Cell, Column, Kind, Medal, Side, rules, words};

use super::stage::{Sprite, brush};
use super::wall_clock::WallClock;

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) title: &'static str,
    pub(crate) effect: &'static str,
    side: Side,
}

impl Look {
    pub(crate) fn of(kind: Kind) -> Self {
        let (title, effect) = match kind {
            Kind::Spike => ("Spike", "Kills on touch."),
            Kind::Crusher => ("Crusher", "Bites on a beat. Kills while shut."),
            Kind::Magnet => ("Magnet", "Pulls marbles toward their doom."),
            Kind::Fan => ("Fan", "Blows marbles along its row."),
            Kind::Cushion => ("Cushion", "Saves a marble from its next death."),
            Kind::Booster => ("Booster", "Fires a marble safely down 3 rows."),
            Kind::Coin => ("Coin", "Adds points to a marble's run."),
            Kind::Bumper => ("Bumper", "Kicks marbles away, hard."),
        };
        Self { title, effect, side: kind.side() }
    }

    /// The classes that show it from the sprite sheet.
    pub(crate) fn sprite_class(self) -> String {
        format!("sprite {}", self.title.to_ascii_lowercase())
    }

    /// The class that gives an element its side's colour.
    pub(crate) fn side_class(self) -> &'static str {
        self.by_side("menace", "angel", "neutral")
    }

    /// What planting it earns.
    pub(crate) fn reward(self) -> &'static str {
        self.by_side(
            "Earns kills.",
            "Earns saves.",
            "Earns a kill if they die of it, a save if they get home.",
        )
    }

    pub(crate) fn colour(self) -> &'static str {
        self.by_side(brush::RED, brush::GREEN, brush::BRASS)
    }

    pub(crate) fn haze(self) -> Sprite {
        self.by_side(Sprite::RedHaze, Sprite::GreenHaze, Sprite::BrassHaze)
    }

    fn by_side<T>(self, menace: T, angel: T, neutral: T) -> T {
        match self.side {
            Side::Menace => menace,
            Side::Angel => angel,
            Side::Neutral => neutral,
        }
    }
}

/// An object's counts, with the word for each. A bumper has whichever it has earned.
pub(crate) fn tallies(object: &Object) -> Vec<(u64, &'static str)> {
    let kills = (object.kills, if object.kills == 1 { "kill" } else { "kills" });
    let saves = (object.saves, if object.saves == 1 { "save" } else { "saves" });
    match object.kind.side() {
        Side::Menace => vec![kills],
        Side::Angel => vec![saves],
        Side::Neutral => [kills, saves].into_iter().filter(|&(count, _)| count > 0).collect(),
    }
}

/// The twin of a purged object has no name of its own.
pub(crate) fn name(object: &Object) -> &str {
    if object.name.is_empty() { Look::of(object.kind).title } else { &object.name }
}

/// An object in words, for a screen reader.
pub(crate) fn spoken(object: &Object) -> String {
    let count = String::from_iter(tallies(object).iter().map(|(n, unit)| format!(", {n} {unit}")));
    let (title, name, author) = (Look::of(object.kind).title, name(object), &object.author);
    format!("{title} “{name}” by {author}{count}")
}

pub(crate) fn purged(object: &Object) -> String {
    format!("A moderator took “{}” off the board.", name(object))
}

/// A cell in words. Rows are numbered as depth is, and lanes as the keys that aim at them.
pub(crate) fn place(cell: Cell) -> String {
    format!("Row {}, lane {}", cell.row(), cell.column() + 1)
}

/// What a player who can see the board learns by a glance down a lane.
pub(crate) fn first_below(objects: &[Object], lane: Column) -> String {
    let in_lane = objects.iter().filter(|object| object.cell.column() == lane.get());
    match in_lane.min_by_key(|object| object.cell.row()) {
        Some(first) => format!("{} in row {}.", Look::of(first.kind).title, first.cell.row()),
        None => "No object below.".into(),
    }
}

/// What is worth telling of a past board's hour.
pub(crate) fn news(board: &Board) -> String {
    let deadliest = board.objects.iter().filter(|it| it.kills > 0).max_by_key(|it| it.kills);
    if let Some(it) = deadliest.filter(|_| board.active_hour == Hour::LAST.get()) {
        return format!("“{}” took {}", name(it), words::marbles(it.kills));
    }
    if board.active_hour == 0 {
        return format!("The day opens with {} objects", board.objects.len());
    }
    let is_new = |object: &&Object| object.release_hour == board.active_hour;
    match arrivals(&Vec::from_iter(board.objects.iter().filter(is_new))) {
        Some(names) => format!("New: {names}"),
        None => "Nothing new this hour".into(),
    }
}

/// Some new objects, by the name of a player's if one is among them.
pub(crate) fn arrivals(objects: &[&Object]) -> Option<String> {
    let named = name(objects.iter().min_by_key(|object| object.house)?);
    Some(match objects.len() - 1 {
        0 => format!("“{named}”"),
        others => format!("“{named}” and {others} more"),
    })
}

/// An hour of the time-lapse in words.
pub(crate) fn hour(board: &Board, clock: WallClock) -> String {
    format!("{}, {} traps. {}.", clock.at(board.active_hour), board.active_trap_count, news(board))
}

/// When one of tomorrow's objects goes live.
pub(crate) fn debut(release_hour: u8, clock: WallClock) -> String {
    match release_hour {
        0 => "Live all day tomorrow.".into(),
        hour => format!("Live tomorrow by {}.", clock.at(hour)),
    }
}

pub(crate) fn loan(traps: u8) -> String {
    match traps {
        1 => "The house lends you a trap".into(),
        _ => format!("The house lends you {traps} traps"),
    }
}

pub(crate) fn nudges(count: usize) -> String {
    match count {
        0 => "no nudges".into(),
        1 => "1 nudge".into(),
        _ => format!("{count} nudges"),
    }
}

/// Which board a lower floor was.
pub(crate) fn provenance(floor: &Board) -> String {
    let Board { name, boards, day_number, .. } = floor;
    match floor.source {
        Some(_) if *boards > 1 => format!("{name}, best of {boards} on day {day_number}"),
        Some(_) => format!("Day {day_number}'s board, as it ended"),
        None => name.clone(),
    }
}

/// Who made a board. The viewer comes first, and then those whose objects have earned the most.
pub(crate) fn builders(board: &Board, viewer: &str) -> String {
    let mut rest: Vec<_> = board.objects.iter().filter(|object| !object.house).collect();
    let mut names = Vec::new();
    while let Some(best) = rest.iter().max_by_key(|it| (it.author == viewer, it.kills + it.saves)) {
        let author = best.author.as_str();
        rest.retain(|object| object.author != author);
        names.push(if author == viewer { "you".into() } else { isolated(author) });
    }
    match &names[..] {
        [] => "Built by the house".into(),
        [only] => format!("Built by {only}"),
        [first, second] => format!("Built by {first} and {second}"),
        [first, others @ ..] => format!("Built by {first} and {} others", others.len()),
    }
}

/// Reaching a lower floor, for a screen reader.
pub(crate) fn arrival(board: &Board, floor: u8, carried: u32) -> String {
    let nudges = nudges(rules::nudges(floor));
    format!("Down to floor {floor} with {carried} points and {nudges}. {}.", provenance(board))
}

/// The marks keep a name that is written from right to left from turning its sentence.
pub(crate) fn isolated(name: &str) -> String {
    format!("\u{2068}{name}\u{2069}")
}

/// `Greg 3, you 1`.
pub(crate) fn feud(feud: &Feud) -> String {
    format!("{} {}, you {}", isolated(&feud.name), feud.killed_by, feud.killed)
}

/// Its name, which is also its class.
pub(crate) fn medal(medal: Medal) -> &'static str {
    ["bronze", "silver", "gold"][medal as usize]
}

/// What a day's best total has earned, and what the next medal takes.
pub(crate) fn medal_progress(total: u32, par: u32) -> String {
    let next = Medal::ALL.into_iter().find(|it| total < it.total(par));
    let next = next.map(|it| format!("{} takes {}", medal(it), it.total(par)));
    match (Medal::earned(total, par).map(medal), next) {
        (Some(earned), Some(next)) => format!("You have {earned}, and {next}."),
        (Some(earned), None) => format!("You have {earned}, at twice par or more."),
        (None, next) => format!("Par is {par}, and {}.", next.unwrap_or_default()),
    }
}

/// `1 kill`, `2 kills`.
pub(crate) fn counted(count: u64, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
