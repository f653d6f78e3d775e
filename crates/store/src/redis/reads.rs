//! Reads that share an exchange.

use redis::Value;

use super::command;
use super::connection::Connection;
use super::queue::{Job, Request};
use crate::{Read, StoreError};

impl Request for Vec<Read> {
    type Answer = Vec<Value>;

    async fn serve(connection: &Connection, jobs: &mut Vec<Job<Self>>) -> Result<(), StoreError> {
        let commands = jobs.iter().flat_map(|job| &job.request).map(command::read);
        let mut values = connection.exchange(commands.collect()).await?.into_iter();
        for job in jobs.drain(..) {
            let own = connection.accept(values.by_ref().take(job.request.len()));
            job.finish(own);
        }
        Ok(())
    }
}
