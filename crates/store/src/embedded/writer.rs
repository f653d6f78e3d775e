//! The one thread that writes. Commits that arrive during a flush share the next one.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use futures_channel::oneshot;
use redb::Database;

use super::draft::Draft;
use super::failure::{Failure, Result};
use super::file::{self, Folder, OpenError};
use super::horizon::Horizon;
use super::journal::Journal;
use super::layout::ROWS;
use super::rows::Changes;
use super::sweep::{first_horizon_ms, sweep};
use super::writes::Editor;
use super::{Guard, Shared, View, closed};
use crate::{Commit, Key, StoreError, Write};

const MAX_GROUP: usize = 256;
/// How often to look for rows to sweep, and to try a file that failed.
const CHORE_INTERVAL: Duration = Duration::from_secs(1);
/// The pause between rounds of a sweep that has more to do.
const SWEEP_PAUSE: Duration = Duration::from_millis(2);

type Answer = Result<Commit, StoreError>;

pub(super) enum Message {
    Commit(Job),
    Close,
}

pub(super) struct Job {
    pub(super) guard: Guard,
    pub(super) writes: Vec<Write>,
    /// The writes go back with it, since memory is freed fastest by the thread that took it.
    pub(super) answer: oneshot::Sender<(Answer, Vec<Write>)>,
}

/// What a commit does besides its jobs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chores {
    None,
    Sweep,
    /// It also empties the journal, as the store closes.
    All,
}

pub(super) struct Writer {
    shared: Arc<Shared>,
    /// `None` after a failure, because redb must then be opened again.
    database: Option<Database>,
    journal: Journal,
    folder: Folder,
    chores_at: Instant,
    /// `None` until the first commit has read it from the file.
    horizon: Option<Horizon>,
    /// The horizon is saved with the first commit after each round of chores.
    is_meta_unsaved: bool,
}

impl Writer {
    pub(super) fn new(folder: Folder, shared: Arc<Shared>) -> Result<Self, OpenError> {
        let mut writer = Self {
            shared,
            database: None,
            journal: Journal::default(),
            folder,
            chores_at: Instant::now(),
            horizon: None,
            is_meta_unsaved: false,
        };
        writer.open()?;
        writer.serve(&[], Chores::Sweep);
        Ok(writer)
    }

    /// Runs until the store is dropped.
    pub(super) fn run(mut self, inbox: &Receiver<Message>) {
        let mut closing = false;
        while !closing {
            let patience = self.chores_at.saturating_duration_since(Instant::now());
            let first = match inbox.recv_timeout(patience) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => Some(Message::Close),
            };
            let mut jobs = Vec::new();
            for message in first.into_iter().chain(inbox.try_iter()).take(MAX_GROUP) {
                match message {
                    Message::Commit(job) => jobs.push(job),
                    Message::Close => closing = true,
                }
            }
            let chores = match closing {
                true => Chores::All,
                false if Instant::now() >= self.chores_at => Chores::Sweep,
                false => Chores::None,
            };
            let answers = self.serve(&jobs, chores);
            for (job, answer) in jobs.into_iter().zip(answers) {
                // A cancelled request no longer listens.
                let _ = job.answer.send((answer, job.writes));
            }
        }
    }

    fn open(&mut self) -> Result<(), OpenError> {
        let database = self.folder.open()?;
        let explain = |error| self.folder.explain(error);
        self.journal = Journal::recover(&database).map_err(explain)?;
        let snapshot = file::snapshot(&database).map_err(explain)?.into();
        self.shared.publish([], |view| *view = Some(View { snapshot, unfiled: Changes::new() }));
        self.database = Some(database);
        Ok(())
    }

    fn serve(&mut self, jobs: &[Job], chores: Chores) -> Vec<Answer> {
        if chores != Chores::None {
            if self.database.is_none() {
                match self.open() {
                    Ok(()) => tracing::info!("the data file is open again"),
                    Err(error) => tracing::error!(%error, "the data file is still closed"),
                }
            }
            self.chores_at = Instant::now() + CHORE_INTERVAL;
        }
        let mut changed = HashSet::new();
        self.commit(jobs, chores, &mut changed).unwrap_or_else(|failure| {
            let error = StoreError::from(failure);
            // The writes may yet turn out to be on disk, so their watchers must conflict.
            self.shared.publish(changed, |view| *view = None);
            if self.database.take().is_some() {
                tracing::error!(%error, "cannot write the data file");
            }
            vec![Err(error); jobs.len()]
        })
    }

    fn commit<'a>(
        &mut self,
        jobs: &'a [Job],
        chores: Chores,
        changed: &mut HashSet<&'a Key>,
    ) -> Result<Vec<Answer>> {
        let now_ms = self.shared.clock.now_ms();
        let horizon_ms = self.follow_clock(now_ms)?;
        let database = self.database.as_ref().ok_or_else(closed)?;
        let transaction = database.begin_write()?;
        let (answers, update) = self.shared.look(|View { unfiled, .. }| {
            let rows = Draft::new(transaction.open_table(ROWS)?, unfiled);
            let mut editor = Editor::new(rows, now_ms, horizon_ms);
            let answers = jobs.iter().map(|job| apply(&mut editor, job, changed));
            let answers = answers.collect::<Result<_>>()?;
            editor.close_keys()?;
            let has_more = chores != Chores::None && sweep(&mut editor)?;
            if has_more {
                self.chores_at = Instant::now() + SWEEP_PAUSE;
            }
            // Rows that were removed only in memory would slow each later round.
            if has_more || (chores == Chores::All && !unfiled.is_empty()) {
                editor.rows.write_through()?;
            }
            Ok((answers, self.journal.record(&transaction, editor.rows, unfiled)?))
        })?;
        self.is_meta_unsaved |= chores != Chores::None;
        let Some(update) = update else {
            transaction.abort()?;
            // An expiry that is set to what it was changes no row, but counts as a change.
            self.shared.publish(changed.iter().copied(), |_| ());
            return Ok(answers);
        };
        if std::mem::take(&mut self.is_meta_unsaved) {
            file::save_meta(&transaction, horizon_ms)?;
        }
        transaction.commit()?;
        let snapshot = file::snapshot(database)?.into();
        self.shared.publish(changed.iter().copied(), |view| {
            if let Some(view) = view {
                view.snapshot = snapshot;
                update.apply(&mut view.unfiled);
            }
        });
        Ok(answers)
    }

    /// Gives the horizon.
    fn follow_clock(&mut self, now_ms: i64) -> Result<i64> {
        let reading = self.shared.clock.stopwatch();
        let horizon = match &mut self.horizon {
            Some(horizon) => horizon,
            unread => {
                let stored_ms = match file::horizon_ms(self.database.as_ref().ok_or_else(closed)?)?
                {
                    Some(stored_ms) => stored_ms,
                    None => self.shared.look(|view| first_horizon_ms(&view.rows(), now_ms))?,
                };
                unread.insert(Horizon::new(stored_ms, reading))
            }
        };
        Ok(horizon.follow(now_ms, reading))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.shared.publish([], |view| *view = None);
        if let Some(Err(error)) = self.database.take().map(Database::close) {
            tracing::error!(%error, "cannot close the data file");
        }
    }
}

/// `changed` holds the keys that earlier jobs of the group wrote, of which no watcher knows yet.
/// As in Redis, a write that meets the wrong type fails alone: the others are made.
fn apply<'a: 'rows, 'rows>(
    editor: &mut Editor<'rows>,
    job: &'a Job,
    changed: &mut HashSet<&'a Key>,
) -> Result<Answer> {
    let overtaken = job.guard.watched_keys.keys().any(|key| changed.contains(key));
    if overtaken || !job.guard.holds_at(editor.now_ms) {
        return Ok(Ok(Commit::Conflict));
    }
    let mut sums = Vec::new();
    let mut refusal = None;
    for write in &job.writes {
        match editor.write(write, &mut sums) {
            Ok(true) => _ = changed.insert(write.key()),
            Ok(false) => {}
            Err(Failure::Refused(error)) => refusal = refusal.or(Some(error)),
            Err(failure) => return Err(failure),
        }
    }
    Ok(refusal.map_or(Ok(Commit::Done(sums)), Err))
}
