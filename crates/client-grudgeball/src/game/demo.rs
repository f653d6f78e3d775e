//! The demo day with no server: one player, the ordinary rules, and nothing kept.

use grudgeball_core::dice::{Dice, Stream};
use grudgeball_core::grudgeball::wire::*;
use grudgeball_core::grudgeball::{
    BoardId, Cell, Column, Credit, Inputs, Outcome, Piece, Queue, Run, Spin, demo, rules,
};
use grudgeball_core::wire::*;
use grudgeball_core::{Day, Name, player_name};

use super::{Call, Change, Reply, StandIn};

const PLAYER_ID: &str = "you";
const DAY_MS: i64 = 86_400_000;
const TOP_ROWS: usize = 10;
const NEIGHBOURS: usize = 3;

type Answer<T> = Result<T, Rejection>;

/// One that has no name, no rest and no other game, and keeps UTC.
pub(super) fn community(day: Day) -> CommunityInfo {
    CommunityInfo {
        name: None,
        day,
        day_starts_ms: day.start_ms(),
        day_ends_ms: day.next().start_ms(),
        rest_days: Vec::new(),
        games: Vec::new(),
    }
}

pub(crate) struct Demo {
    dice: Dice,
    board: Board,
    /// From floor 2.
    lower_floors: Vec<Board>,
    queue: Queue,
    /// What is in the queue, with its names.
    planted: Vec<Object>,
    me: Me,
    marbles: Vec<Marble>,
    open: Option<OpenDrop>,
}

#[derive(Default)]
struct Marble {
    /// Those that it has finished.
    floors: Vec<Replay>,
    total: u32,
    last_run: Option<RunId>,
}

struct OpenDrop {
    marble: usize,
    aim_col: Column,
    dealt: DropAnswer,
}

fn refusal(message: impl ToString) -> Rejection {
    Rejection { code: Code::Other, message: message.to_string() }
}

/// `Name::parse` would bring Unicode's tables into the download, for names that nobody else sees.
fn checked(name: &str) -> Answer<String> {
    if (1..=Name::MAX_CHARACTERS).contains(&name.trim().chars().count()) {
        return Ok(name.trim().into());
    }
    Err(Rejection { code: Code::BadName, message: "A name has 1 to 24 characters.".into() })
}

impl Demo {
    pub(crate) fn new(day: Day, seed: u64) -> Self {
        let me = Me {
            player_id: PLAYER_ID.into(),
            name: player_name(seed, 0),
            banned: false,
            day,
            board: BoardId::first(day),
            yesterdays_board: None,
            returning: false,
            marbles_left: rules::MARBLES,
            staked: false,
            can_stake: false,
            stake: None,
            lent: rules::lent_traps(1),
            streak: 0,
            freezes: 0,
            best_score: 0,
            runs: Vec::new(),
            descents: Vec::new(),
        };
        Self {
            dice: Dice::new(seed, Stream::Page),
            board: demo::board(day, 1),
            queue: Queue::open(BoardId::first(day.next())),
            lower_floors: Vec::new(),
            planted: Vec::new(),
            me,
            marbles: Vec::new(),
            open: None,
        }
    }

    pub(crate) fn into_stand_in(mut self) -> StandIn {
        Box::new(move |call, page_ms| self.answer(call, page_ms))
    }

    /// `page_ms` is the time since the page opened.
    pub(super) fn answer(&mut self, call: Call, page_ms: f64) -> Answer<Reply> {
        Ok(match call {
            Call::Me => Reply::Me(self.me(page_ms)),
            Call::Today(_) => Reply::Today(self.me(page_ms), self.board.clone()),
            Call::Tomorrow(_) => Reply::Tomorrow(self.placement()),
            Call::Board(id, _) => Reply::Board(self.board(id)),
            Call::Drop(request) => Reply::Dealt(self.drop_marble(request)?),
            Call::Settle(request) => Reply::Settled(self.settle(request)?),
            Call::Reports => Reply::Reports(Box::new(self.reports())),
            Call::Feuds => Reply::Feuds(Vec::new()),
            Call::Graves(board) => Reply::Graves(board, Vec::new()),
            Call::Career => Reply::Career(Box::default()),
            Call::Ladder(tab, day) => Reply::Ladder(tab, day, self.ladder(tab, day)),
            Call::Session(name) => {
                if let Some(name) = name {
                    self.me.name = checked(&name)?;
                    self.planted.iter_mut().for_each(|it| it.author.clone_from(&self.me.name));
                }
                Reply::Me(self.me(page_ms))
            }
            Call::Place(request) => Reply::Placed(self.place(&request)?),
            Call::Change(Change::MarkReportsSeen) => Reply::Done,
            Call::Perks | Call::Link | Call::LinkOwner(_) | Call::Adopt(_) | Call::Change(_) => {
                return Err(refusal("That needs a server, and this demo has none."));
            }
        })
    }

    /// The clock starts at noon and goes round, since the demo has only one day.
    fn me(&self, page_ms: f64) -> MeAnswer {
        let now_ms = self.me.day.start_ms() + (DAY_MS / 2 + page_ms as i64) % DAY_MS;
        let Me { marbles_left, board, .. } = self.me;
        let me = Some(self.me.clone());
        let community = community(self.me.day);
        MeAnswer { me, now_ms, marbles_left, board, board_is_fixed: true, community }
    }

    /// Floor 2 is of yesterday, and so on down.
    fn board(&mut self, id: BoardId) -> Board {
        if id == self.board.id {
            return self.board.clone();
        }
        match id.is_floor() {
            true => self.floor((self.me.day.since(id.day()) + 1) as u8).clone(),
            false => demo::board(id.day(), 0),
        }
    }

    /// The house builds each lower floor when a marble first comes near it.
    fn floor(&mut self, floor: u8) -> &mut Board {
        let Some(index) = usize::from(floor).checked_sub(2) else { return &mut self.board };
        while self.lower_floors.len() <= index {
            self.lower_floors.push(demo::floor(self.me.day, self.lower_floors.len() as u8 + 2));
        }
        &mut self.lower_floors[index]
    }

    fn drop_marble(&mut self, request: DropRequest) -> Answer<DropAnswer> {
        if let Some(open) = self.open.as_ref().filter(|it| it.dealt.run_id == request.run_id) {
            return Ok(open.dealt.clone());
        }
        let marble = match &request.after {
            Some(after) => self.take_descent(after)?,
            None => {
                self.me.marbles_left = self.me.marbles_left.saturating_sub(1);
                self.me.streak = 1;
                self.marbles.push(Marble::default());
                self.marbles.len() - 1
            }
        };
        let floor = self.marbles[marble].floors.len() as u8 + 1;
        let Board { id: board, revision, .. } = *self.floor(floor);
        let dealt = DropAnswer {
            run_id: request.run_id,
            spin: Spin::dealt(self.dice.below(rules::SPINS)),
            day: self.me.day,
            board,
            floor,
            nudges: rules::nudges(floor),
            revision,
            marbles_left: self.me.marbles_left,
        };
        self.open = Some(OpenDrop { marble, aim_col: request.aim_col, dealt: dealt.clone() });
        Ok(dealt)
    }

    /// Gives the index of the marble that waits after a run.
    fn take_descent(&mut self, after: &RunId) -> Answer<usize> {
        let waiting = self.me.descents.iter().position(|descent| descent.after == *after);
        let marble = self.marbles.iter().position(|it| it.last_run.as_ref() == Some(after));
        let message = "That marble has fallen on already.".into();
        let (waiting, marble) =
            waiting.zip(marble).ok_or(Rejection { code: Code::NoDescent, message })?;
        self.me.descents.remove(waiting);
        Ok(marble)
    }

    fn settle(&mut self, request: ResultRequest) -> Answer<ResultAnswer> {
        let OpenDrop { marble: index, aim_col, dealt } =
            self.open.take().ok_or_else(|| refusal("No marble is in flight."))?;
        let DropAnswer { run_id, spin, day, board: id, floor, revision, .. } = dealt;
        let inputs = Inputs { aim_col, spin, nudges: request.nudges };
        let board = self.floor(floor);
        let run = Run::replay(&board.layout(), &inputs);
        let Run { outcome, depth, coins, .. } = run;
        let score = run.score(board.cruelty);
        for object in &mut board.objects {
            match run.credits.iter().find(|(cell, _)| *cell == object.cell) {
                Some((_, Credit::Kill)) => object.kills += 1,
                Some((_, Credit::Save)) => object.saves += 1,
                None => {}
            }
        }
        let killer = board.objects.iter().find(|it| Some(it.cell) == run.killer).cloned();
        let falls_on = outcome == Outcome::Goal && floor < rules::FLOORS;
        let next = falls_on.then(|| Floor { board: self.floor(floor + 1).id, floor: floor + 1 });

        let marble = &mut self.marbles[index];
        marble.floors.push(Replay { board: id, day, revision, inputs });
        marble.total += score;
        marble.last_run = Some(run_id.clone());
        let total = marble.total;
        let summary = RunSummary { floor, outcome, depth, score: total, killer: run.killer };
        match self.me.runs.get_mut(index) {
            Some(earlier) => *earlier = summary,
            None => self.me.runs.push(summary),
        }
        self.me.descents.extend(next.map(|next| Descent { after: run_id, next, total }));
        self.me.best_score = self.me.best_score.max(total);
        let marbles_left = self.me.marbles_left;
        self.me.can_stake = marbles_left == 0 && !self.me.staked;
        Ok(ResultAnswer {
            outcome,
            score,
            total,
            next,
            depth,
            coins,
            killer,
            marbles_left,
            expired: false,
        })
    }

    fn placement(&self) -> Placement {
        Placement { objects: self.planted.clone(), ..Placement::new(&self.queue, &[], 1) }
    }

    fn place(&mut self, request: &PlaceRequest) -> Answer<PlaceAnswer> {
        let name = request.name.as_deref().map(checked).transpose()?;
        let piece = request.kind.parse().ok().and_then(|kind| Piece::new(kind, request.rot as u8));
        let piece = piece.ok_or_else(|| refusal("There is no such object."))?;
        let cell = Cell::try_from(request.cell).map_err(refusal)?;
        let placed = match request.lent {
            true => self.queue.lend(cell, piece),
            false => self.queue.plant(cell, piece),
        };
        let object = Object::unlabelled(&placed.map_err(refusal)?);
        let author = self.me.name.clone();
        let object = Object { name: name.unwrap_or(object.name), author, ..object };
        if request.lent {
            self.me.lent = self.me.lent.saturating_sub(1);
        } else {
            self.me.stake = Some(object.id);
            self.me.staked = true;
            self.me.can_stake = false;
        }
        self.planted.push(object.clone());
        Ok(PlaceAnswer { object, queue_position: 1, live_today: false })
    }

    fn reports(&self) -> Reports {
        Reports { sample: Some(demo::report(self.me.day)), ..Reports::default() }
    }

    fn ladder(&self, tab: Tab, day: Day) -> Ladder {
        let mut rows = demo::ladder(self.me.day, tab);
        let own = self.own_row(tab).filter(|_| day == self.me.day);
        let place = own.map(|own| {
            let place = rows.partition_point(|row| row.value >= own.value);
            rows.insert(place, own);
            place
        });
        (1..).zip(&mut rows).for_each(|(rank, row)| row.rank = rank);
        let near = |place: usize| {
            rows[place.saturating_sub(NEIGHBOURS)..rows.len().min(place + NEIGHBOURS + 1)].to_vec()
        };
        Ladder {
            top: rows.iter().take(TOP_ROWS).cloned().collect(),
            around: place.map(near).unwrap_or_default(),
            size: rows.len() as u64,
            me: place.map(|place| rows[place].clone()),
        }
    }

    fn own_row(&self, tab: Tab) -> Option<Row> {
        let row = Row { player_id: PLAYER_ID.into(), name: self.me.name.clone(), ..Row::default() };
        match tab {
            Tab::Depth => {
                let best = self.marbles.iter().max_by_key(|marble| marble.total)?;
                let (first, below) = best.floors.split_first()?;
                let (replay, below) = (Some(first.clone()), below.to_vec());
                Some(Row { value: best.total.into(), replay, below, ..row })
            }
            Tab::Streak if self.me.streak > 0 => Some(Row { value: self.me.streak.into(), ..row }),
            _ => None,
        }
    }
}
