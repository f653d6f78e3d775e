//! Commits that share a transaction.
//!
//! `WATCH` belongs to a connection, but a watch that can be [checked by its values](Seen) needs
//! none until it commits. All that are waiting then are checked under one `WATCH`, and written by
//! one `EXEC`.

use std::collections::HashSet;
use std::iter::once;

use redis::Value;

use super::connection::Connection;
use super::queue::{Job, Request};
use super::{command, journal, wire};
use crate::seen::Seen;
use crate::{Commit, Read, StoreError, Write};

pub(super) struct Proposal {
    pub(super) seen: Seen,
    pub(super) writes: Vec<Write>,
}

type Jobs = Vec<Job<Proposal>>;

impl Request for Proposal {
    type Answer = Commit;

    async fn serve(connection: &Connection, jobs: &mut Jobs) -> Result<(), StoreError> {
        // If a key changes between the two, the next check takes its job out.
        while !jobs.is_empty() {
            check(connection, jobs).await?;
            write(connection, jobs).await?;
        }
        Ok(())
    }
}

/// Watches the jobs' keys. It finishes each job whose keys have changed, or are about to be written
/// by a job before it.
async fn check(connection: &Connection, jobs: &mut Jobs) -> Result<(), StoreError> {
    let reads = || jobs.iter().flat_map(|job| job.request.seen.reads());
    let watch = command::of(("WATCH", Vec::from_iter(reads().map(Read::key))));
    let commands = once(watch).chain(reads().map(command::read));
    let mut values = connection.exchange(commands.collect()).await?.into_iter();
    connection.accept(values.next())?;

    let mut written = HashSet::new();
    let mut verdicts = Vec::new();
    for Proposal { seen, writes } in jobs.iter().map(|job| &job.request) {
        let own = connection.accept(values.by_ref().take(seen.reads().len()));
        let verdict = own.and_then(|own| wire::replies(seen.reads(), own)).map(|replies| {
            seen.holds(&replies) && !seen.reads().iter().any(|it| written.contains(it.key()))
        });
        if verdict == Ok(true) {
            written.extend(writes.iter().map(Write::key));
        }
        verdicts.push(verdict);
    }
    for (job, verdict) in std::mem::take(jobs).into_iter().zip(verdicts) {
        match verdict {
            Ok(true) => jobs.push(job),
            // A key that is no longer a string has changed.
            Ok(false) | Err(StoreError::Corrupt(_)) => job.finish(Ok(Commit::Conflict)),
            Err(error) => job.finish(Err(error)),
        }
    }
    Ok(())
}

/// Ends the watch, and finishes every job unless a key has changed since the check. A write that
/// meets the wrong type fails no other job.
async fn write(connection: &Connection, jobs: &mut Jobs) -> Result<(), StoreError> {
    let writes = || jobs.iter().flat_map(|job| &job.request.writes);
    let commands = writes().map(command::write).chain(journal::note(writes()));
    let mut values = connection.exchange(command::transaction(commands).collect()).await?;
    let executed = values.pop();
    connection.accept(values)?;
    let mut values = match executed {
        Some(Value::Array(values)) => values.into_iter(),
        Some(Value::Nil) => return Ok(()),
        other => return connection.accept(other).and(Err(wire::unexpected())),
    };
    for job in jobs.drain(..) {
        let writes = &job.request.writes;
        let own = connection.accept(values.by_ref().take(writes.len()));
        let sums = own.and_then(|own| wire::sums(writes, own));
        job.finish(sums.map(Commit::Done));
    }
    Ok(())
}
