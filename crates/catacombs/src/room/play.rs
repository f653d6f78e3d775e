//! A run against the clock: timed turns, a log that is revealed line by line, and walking.

use std::collections::VecDeque;
use std::mem::{self, Discriminant};
use std::time::Duration;

use tokio::time::Instant;

use super::{Journal, Occupant, Presence};
use crate::records::Pace;
use crate::rules::{Command, Denied, Direction, Fighter, Goal, Line, Phase, Run, Seat, bot};

const LINE: Duration = Duration::from_millis(260);
/// To see the last monster fall, before the map comes back.
const PAUSE_AFTER_FIGHT: Duration = Duration::from_millis(700);
/// Each stride is a frame for everyone in the room.
const STRIDE: Duration = Duration::from_millis(70);
const STEPS_A_STRIDE: usize = 2;
/// A key that was meant for the last phase must not spend anything in the next.
const GRACE: Duration = Duration::from_millis(300);

/// How long a turn waits when two or more people are there. For one, no clock runs.
pub(crate) fn turn_time(pace: Pace) -> Duration {
    Duration::from_secs(match pace {
        Pace::Brisk => 5,
        Pace::Relaxed => 30,
    })
}

/// At a shop or a chest, from when the first player is done.
fn choosing_time(pace: Pace) -> Duration {
    Duration::from_secs(match pace {
        Pace::Brisk => 30,
        Pace::Relaxed => 120,
    })
}

pub(crate) struct Play {
    run: Run,
    reveal: Option<Reveal>,
    walk: Option<(VecDeque<Direction>, Instant)>,
    /// When the wait for the slowest player ends, and how long it is.
    wait: Option<(Instant, Duration)>,
    phase: Discriminant<Phase>,
    phase_since: Instant,
    last_saved: Progress,
}

/// A change in any of these is worth a save.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Progress {
    depth: u32,
    achievements: usize,
    fallen: usize,
    is_over: bool,
}

/// A turn that has been played, and is still being told.
struct Reveal {
    before: Run,
    untold: VecDeque<Line>,
    /// The HP that the told lines have set.
    hp: Vec<(Fighter, u32)>,
    /// Whose HP the last line changed, and by how much.
    blow: Option<(Fighter, i64)>,
    next_at: Instant,
}

impl Play {
    pub(super) fn new(run: Run, journal: &mut Journal, now: Instant) -> Self {
        journal.record(run.opening());
        Self {
            reveal: None,
            walk: None,
            wait: None,
            phase: mem::discriminant(run.phase()),
            phase_since: now,
            last_saved: Progress::default(),
            run,
        }
    }

    /// The run as it is, which may be a turn ahead of what players have been told.
    pub(crate) fn run(&self) -> &Run {
        &self.run
    }

    /// The run as players see it. Take HP from [`Play::hp`].
    pub(crate) fn shown(&self) -> &Run {
        self.reveal.as_ref().map_or(&self.run, |reveal| &reveal.before)
    }

    pub(crate) fn hp(&self, who: Fighter) -> u32 {
        let told = self.reveal.iter().flat_map(|it| &it.hp).rfind(|(whose, _)| *whose == who);
        told.map(|&(_, hp)| hp).unwrap_or_else(|| match (who, self.shown().phase()) {
            (Fighter::Hero(seat), _) => self.shown().heroes()[seat].hp,
            (Fighter::Monster(index), Phase::Fighting(fight)) => fight.monsters()[index].hp,
            (Fighter::Monster(_), _) => 0,
        })
    }

    /// What the line being told did to someone's HP.
    pub(crate) fn blow(&self, who: Fighter) -> Option<i64> {
        let (whose, change) = self.reveal.as_ref()?.blow?;
        (whose == who && change != 0).then_some(change)
    }

    pub(crate) fn is_revealing(&self) -> bool {
        self.reveal.is_some()
    }

    /// What is left of the wait, and all of it.
    pub(crate) fn countdown(&self, now: Instant) -> Option<(Duration, Duration)> {
        self.wait.map(|(until, whole)| (until.saturating_duration_since(now), whole))
    }

    /// Differs from one phase to the next.
    pub(crate) fn phase_since(&self) -> Instant {
        self.phase_since
    }

    pub(super) fn reseat(&mut self, seat: Seat, name: &str, is_bot: bool) {
        self.run.reseat(seat, name.to_owned(), is_bot);
        if let Some(reveal) = &mut self.reveal {
            reveal.before.reseat(seat, name.to_owned(), is_bot);
        }
    }

    pub(super) fn hand_over(&mut self, seat: Seat) {
        self.run.hand_over(seat);
    }

    pub(super) fn drop_untold_news_of(&mut self, name: &str) {
        if let Some(reveal) = &mut self.reveal {
            reveal.untold.retain(|line| !line.text.contains(name));
        }
    }

    /// While a turn is being told, it does nothing.
    pub(super) fn command(
        &mut self,
        seat: Seat,
        command: Command,
        journal: &mut Journal,
        now: Instant,
    ) -> Result<(), Denied> {
        let moves_party = matches!(command, Command::Step(_) | Command::Descend);
        let is_new_scene = *self.run.phase() != Phase::Exploring && now < self.phase_since + GRACE;
        let is_early = self.is_revealing() || is_new_scene;
        if !is_early {
            if moves_party {
                self.walk = None;
            }
            journal.record(self.run.apply(seat, command)?);
        }
        Ok(())
    }

    /// Sets the party walking. False if it is there, or knows no way there.
    pub(super) fn head_for(&mut self, goal: Goal, now: Instant) -> bool {
        let route = self.run.floor().route(goal).unwrap_or_default();
        if route.is_empty() {
            return false;
        }
        // Asking again must not hurry the party.
        let next_at = self.walk.as_ref().map_or(now, |&(_, next_at)| next_at);
        self.walk = Some((route.into(), next_at));
        true
    }

    /// Tells the rest of the turn at once.
    pub(super) fn hurry(&mut self, journal: &mut Journal) {
        journal.record(self.reveal.take().into_iter().flat_map(|reveal| reveal.untold));
    }

    pub(super) fn settle(
        &mut self,
        seats: &[Occupant],
        pace: Pace,
        journal: &mut Journal,
        now: Instant,
    ) {
        self.tell_next_line(journal, now);
        self.take_next_stride(journal, now);
        if self.reveal.is_some() {
            return;
        }
        self.note_phase(now);
        if !seats.iter().any(Occupant::is_here) {
            // With nobody to see it, nothing happens to the party.
            self.wait = None;
            return;
        }
        for (seat, _) in seats.iter().enumerate().filter(|(_, it)| it.presence == Presence::Bot) {
            journal.record(bot::play(&mut self.run, seat));
        }
        let is_fight = matches!(self.run.phase(), Phase::Fighting(_));
        if !is_fight && !matches!(self.run.phase(), Phase::Shopping(_) | Phase::Choosing(_)) {
            return;
        }
        let allowed = self.time_allowed(seats, pace);
        let running = self.wait.filter(|&(_, whole)| Some(whole) == allowed);
        self.wait = running.or(allowed.map(|whole| (now + whole, whole)));
        let is_late = self.wait.is_some_and(|(until, _)| until <= now);
        if !is_late && (0..seats.len()).any(|seat| self.is_awaited(seat, &seats[seat])) {
            return;
        }
        if is_fight {
            self.play_turn(now);
        } else {
            journal.record(self.run.advance());
            // One choice may lead to another.
            self.begin_phase(now);
            self.settle(seats, pace, journal, now);
        }
    }

    /// Someone who is cut off holds up no fight, and can go back into a shop. But an offer that is
    /// missed is lost, so that waits for them.
    fn is_awaited(&self, seat: Seat, occupant: &Occupant) -> bool {
        let is_away = matches!(occupant.presence, Presence::Away(_));
        let is_offer = matches!(self.run.phase(), Phase::Choosing(_));
        self.run.is_waiting_for(seat) && (occupant.is_here() || is_away && is_offer)
    }

    /// `None` while no person is kept waiting by another.
    fn time_allowed(&self, seats: &[Occupant], pace: Pace) -> Option<Duration> {
        let mut here = (0..seats.len()).filter(|&seat| seats[seat].is_here());
        if matches!(self.run.phase(), Phase::Fighting(_)) {
            return (here.count() > 1).then(|| turn_time(pace));
        }
        here.any(|seat| !self.run.is_waiting_for(seat)).then(|| choosing_time(pace))
    }

    pub(super) fn next_due(&self) -> Option<Instant> {
        let line = self.reveal.as_ref().map(|it| it.next_at);
        let step = self.walk.as_ref().map(|&(_, next_at)| next_at);
        [line, step, self.wait.map(|(until, _)| until)].into_iter().flatten().min()
    }

    /// Whether there is something new to save since the last call.
    pub(super) fn has_progressed(&mut self) -> bool {
        // An achievement waits until it has been told. A death does not, or leaving would undo it.
        let progress = Progress {
            depth: self.run.floor().depth(),
            achievements: self.shown().heroes().iter().map(|hero| hero.achievements.len()).sum(),
            fallen: self.run.heroes().iter().filter(|hero| !hero.is_alive()).count(),
            is_over: self.run.is_over(),
        };
        mem::replace(&mut self.last_saved, progress) != progress
    }

    fn play_turn(&mut self, now: Instant) {
        let before = self.run.clone();
        let untold = self.run.advance().into();
        self.reveal = Some(Reveal { before, untold, hp: Vec::new(), blow: None, next_at: now });
        self.wait = None;
    }

    fn tell_next_line(&mut self, journal: &mut Journal, now: Instant) {
        let Some(reveal) = self.reveal.as_mut().filter(|it| it.next_at <= now) else { return };
        let Some(line) = reveal.untold.pop_front() else {
            self.reveal = None;
            return;
        };
        let is_last = reveal.untold.is_empty() && !matches!(self.run.phase(), Phase::Fighting(_));
        let blow = line.hp.map(|(who, hp)| (who, i64::from(hp) - i64::from(self.hp(who))));
        if let Some(reveal) = &mut self.reveal {
            reveal.hp.extend(line.hp);
            reveal.blow = blow;
            reveal.next_at = now + if is_last { PAUSE_AFTER_FIGHT } else { LINE };
        }
        journal.record([line]);
    }

    fn take_next_stride(&mut self, journal: &mut Journal, now: Instant) {
        let Some((route, next_at)) = self.walk.as_mut().filter(|(_, at)| *at <= now) else {
            return;
        };
        *next_at = now + STRIDE;
        for _ in 0..STEPS_A_STRIDE {
            let step =
                route.pop_front().map(|direction| self.run.apply(0, Command::Step(direction)));
            journal.record(step.and_then(Result::ok).unwrap_or_default());
        }
        if route.is_empty() {
            self.walk = None;
        }
    }

    fn note_phase(&mut self, now: Instant) {
        if self.phase != mem::discriminant(self.run.phase()) {
            self.begin_phase(now);
        }
    }

    fn begin_phase(&mut self, now: Instant) {
        self.phase = mem::discriminant(self.run.phase());
        self.phase_since = now;
        self.walk = None;
        self.wait = None;
    }
}
