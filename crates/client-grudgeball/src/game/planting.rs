//! The day's stake: planting an object in tomorrow's board, or backing one that is there.

use std::sync::Arc;

use grudgeball_core::grudgeball::wire::{Object, PlaceAnswer, PlaceRequest, Placement};
use grudgeball_core::grudgeball::{Cell, Kind, ObjectId, object_name, rules};

use super::today::REFRESH_GAP_MS;
use super::{Call, Camera, Change, Cue, Draft, Effect, Game, Goal, Mode};
use crate::look::{self, Look};
use crate::sound::Sound;
use crate::wall_clock::WallClock;

/// The row on which the palette opens.
const FIRST_VIEW_ROW: u8 = 8;

impl Draft {
    pub(super) fn new(kind: Kind, is_lent: bool) -> Self {
        let name = String::new();
        Self { kind, is_lent, blows_left: false, cursor: None, name, is_name_typed: false }
    }
}

impl Game {
    pub(crate) fn can_stake(&self) -> bool {
        self.me.as_ref().is_some_and(|me| me.can_stake)
    }

    /// Whether there is a place for this kind anywhere.
    pub(crate) fn fits(&self, kind: Kind) -> bool {
        let spots = self.tomorrow.as_ref().and_then(|placement| placement.legal.get(&kind));
        spots.is_some_and(|spots| !spots.is_empty())
    }

    pub(crate) fn can_back(&self, object: &Object) -> bool {
        self.can_stake() && self.shows_tomorrow() && !object.house && self.absence(object).is_none()
    }

    /// Where the draft could stand.
    pub(crate) fn lit_cells(&self) -> Vec<Cell> {
        let (Some(draft), Some(placement)) = (self.draft(), &self.tomorrow) else {
            return Vec::new();
        };
        let spots = placement.legal.get(&draft.kind).into_iter().flatten();
        spots.filter(|it| it.rot == draft.rot()).filter_map(|it| Cell::new(it.c, it.r)).collect()
    }

    /// The cursor, if the draft can stand there.
    pub(crate) fn chosen_spot(&self) -> Option<Cell> {
        self.draft()?.cursor.filter(|cell| self.lit_cells().contains(cell))
    }

    /// How many in 100 drops without nudges would pass a cell of tomorrow's board: of the prey's,
    /// while there is one.
    pub(crate) fn traffic_percent(&self, cell: Cell) -> Option<u32> {
        if let Some(prey) = self.prey() {
            return Some(prey.percent(cell));
        }
        let row = self.tomorrow.as_ref()?.heat.get(usize::from(cell.row()))?;
        let passing = *row.get(usize::from(cell.column()))?;
        let drops = u32::from(rules::COLUMNS) * u32::from(rules::SPINS);
        Some((100 * u32::from(passing)).div_ceil(drops))
    }

    /// Today's stake, once tomorrow's board is loaded.
    pub(crate) fn stake(&self) -> Option<&Object> {
        let id = self.me.as_ref()?.stake?;
        self.tomorrow.as_ref()?.objects.iter().find(|object| object.id == id)
    }

    /// Whether the stake stands on today's board too, as on a community's first day.
    pub(crate) fn is_stake_live(&self) -> bool {
        let stake = self.me.as_ref().and_then(|me| me.stake);
        self.today.iter().flat_map(|board| &board.objects).any(|object| Some(object.id) == stake)
    }

    pub(super) fn begin_planting(&mut self) {
        if self.can_stake() || self.loans_left() > 0 {
            self.errands.push(Goal::BeginPlanting, vec![Call::TOMORROW]);
        }
    }

    pub(super) fn open_palette(&mut self) {
        if !self.can_stake() {
            return self.offer_loan();
        }
        let kind = Kind::all().find(|&kind| self.fits(kind)).unwrap_or(Kind::Spike);
        self.enter(Mode::Planting(Draft::new(kind, false)));
        self.offer_name();
        self.emit(Effect::Camera(Camera::GlideTo(FIRST_VIEW_ROW)));
        self.announce("Tomorrow's board. Keys 1 to 8 pick an object, and arrows a cell.");
    }

    pub(super) fn leave_palette(&mut self) {
        if self.is_lending() { self.finish_planting() } else { self.show_today() }
    }

    /// An open palette stays on its board, for as long as that has a place for what is picked.
    pub(super) fn reload_tomorrow(&self) -> Call {
        let stays = self.draft().is_some_and(|draft| !draft.is_lent && self.fits(draft.kind));
        Call::Tomorrow(self.tomorrow.as_ref().map(|it| it.board).filter(|_| stays))
    }

    pub(super) fn set_tomorrow(&mut self, placement: Placement) {
        let spot = self.chosen_spot();
        let (board, name) = (placement.board, placement.name.clone());
        let old = self.tomorrow.replace(Arc::new(placement));
        self.stalk();
        let Some(old) = old.filter(|old| old.board != board && self.draft().is_some()) else {
            return;
        };
        if old.day == board.day() && self.can_stake() {
            self.notify(format!("That board has filled up. This is {name}, which has room."));
        }
        // The form stays open, on the nearest cell that will do.
        let distance = |cell: &Cell, spot: Cell| {
            cell.column().abs_diff(spot.column()) + cell.row().abs_diff(spot.row())
        };
        let cells = self.lit_cells().into_iter();
        let nearest = spot.and_then(|spot| cells.min_by_key(|cell| distance(cell, spot)));
        self.edit_draft(|draft| draft.cursor = nearest);
        self.inspected = None;
    }

    pub(super) fn toggle_tomorrow(&mut self) {
        if self.shows_tomorrow() {
            self.show_tomorrow(false);
        } else {
            self.errands.push(Goal::ShowTomorrow, vec![Call::TOMORROW]);
        }
    }

    pub(super) fn show_tomorrow(&mut self, is_shown: bool) {
        let Mode::Done { shows_tomorrow } = &mut self.mode else { return };
        *shows_tomorrow = is_shown;
        self.inspected = None;
        if let Some(stake) = self.stake().filter(|_| is_shown) {
            self.emit(Effect::Camera(Camera::GlideTo(stake.cell.row())));
        }
    }

    pub(super) fn edit_draft(&mut self, edit: impl FnOnce(&mut Draft)) {
        if let Mode::Planting(draft) = &mut self.mode {
            edit(draft);
        }
    }

    pub(super) fn pick_kind(&mut self, kind: Kind) {
        self.edit_draft(|draft| draft.kind = kind);
        if self.draft().is_some_and(|draft| !draft.is_name_typed) {
            self.offer_name();
        }
        // Another board has a place for every kind.
        if !self.fits(kind) && !self.is_lending() {
            self.errands.push(Goal::Quiet, vec![Call::TOMORROW]);
        }
        let look = Look::of(kind);
        self.announce(format!("{}. {}", look.title, look.effect));
        self.emit(Effect::Play(Sound::Tick));
        // Enter must plant next, and not press this button again.
        self.emit(Effect::FocusBoard);
    }

    pub(super) fn turn_fan(&mut self) {
        self.edit_draft(|draft| draft.blows_left = !draft.blows_left);
        self.emit(Effect::FocusBoard);
    }

    pub(super) fn offer_name(&mut self) {
        let seed = self.dice.bits();
        self.edit_draft(|draft| {
            draft.name = object_name(draft.kind, seed);
            draft.is_name_typed = false;
        });
        self.name_error.clear();
    }

    pub(super) fn type_name(&mut self, name: String) {
        self.edit_draft(|draft| {
            draft.is_name_typed = !name.is_empty();
            draft.name = name;
        });
        self.name_error.clear();
    }

    pub(super) fn move_cursor(&mut self, right: i8, down: i8) {
        let next = match self.draft().and_then(|draft| draft.cursor) {
            Some(cursor) => cursor.offset(right, down),
            None => self.lit_cells().into_iter().max_by_key(|&cell| self.traffic_percent(cell)),
        };
        if let Some(cell) = next {
            self.point_at(cell);
            self.emit(Effect::FocusBoard);
        }
    }

    pub(super) fn point_at(&mut self, cell: Cell) {
        self.edit_draft(|draft| draft.cursor = Some(cell));
        self.emit(Effect::Cue(Cue::ClearLandings));
        self.next_sample_ms = 0.0;
        self.emit(Effect::Camera(Camera::Reveal(cell.row())));
        if !self.inspect(cell) {
            let state = match self.chosen_spot().and_then(|cell| self.traffic_percent(cell)) {
                Some(percent) => format!("free, and {percent}% of marbles pass. Enter plants"),
                None => "not allowed".into(),
            };
            self.announce(format!("{}: {state}.", look::place(cell)));
            self.emit(Effect::Play(Sound::Tick));
        }
    }

    pub(super) fn plant(&mut self) {
        let (Some(draft), Some(cell)) = (self.draft(), self.chosen_spot()) else { return };
        self.use_stake(Call::Place(PlaceRequest {
            kind: draft.kind.to_string(),
            cell: cell.into(),
            rot: draft.rot().into(),
            name: Some(draft.name.clone()).filter(|name| !name.is_empty() && !draft.is_lent),
            day: self.day(),
            board: self.tomorrow.as_ref().map(|placement| placement.board),
            lent: draft.is_lent,
        }));
    }

    pub(super) fn back(&mut self, id: ObjectId) {
        self.use_stake(Call::Change(Change::Back(id)));
    }

    fn use_stake(&mut self, call: Call) {
        self.errands.push(Goal::UseStake, vec![call, Call::Me, Call::TOMORROW]);
    }

    pub(super) fn cue_planting(&mut self, PlaceAnswer { object, live_today, .. }: PlaceAnswer) {
        self.emit(Effect::Cue(Cue::Plant(object.kind, object.cell)));
        // Word of an earlier refusal is no longer true.
        self.notice = None;
        if live_today {
            self.is_behind = true;
            // The server's board may lag its answer.
            self.refresh_after_ms = self.now_ms + REFRESH_GAP_MS;
        }
    }

    /// The stake is used, or a lent trap is placed.
    pub(super) fn show_stake(&mut self) {
        let is_first = !self.is_lending();
        let stake = self.stake().cloned();
        if let Some(backed) = stake.as_ref().filter(|stake| !self.has_planted(stake)) {
            self.emit(Effect::Cue(Cue::Plant(backed.kind, backed.cell)));
        }
        if self.loans_left() == 0 {
            return self.finish_planting();
        }
        self.offer_loan();
        if let Some(object) = stake.filter(|_| is_first) {
            self.announce(format!(
                "{} {}",
                planted(&object, self.tomorrows_clock()),
                self.announcement
            ));
        }
    }

    fn finish_planting(&mut self) {
        self.enter(Mode::Done { shows_tomorrow: true });
        self.show_tomorrow(true);
        self.load_rank();
        if let Some(words) = self.stake().map(|it| planted(it, self.tomorrows_clock())) {
            self.announce(words);
        }
        self.ask_for_name();
    }
}

fn planted(object: &Object, clock: WallClock) -> String {
    format!(
        "On tomorrow's board: {}. {}",
        look::spoken(object),
        look::debut(object.release_hour, clock)
    )
}
