//! A connection that requests share. Those that arrive during one exchange with Redis go together
//! in the next, because a write to a socket costs more than the commands in it.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::connection::{Connection, Endpoint};
use super::{closed, in_time};
use crate::StoreError;

const MAX_QUEUED: usize = 4_096;
const MAX_GROUP: usize = 256;

pub(super) trait Request: Sized + Send + Sync + 'static {
    type Answer: Send;

    /// Takes each job out as it finishes it. An error is the answer to those that are left.
    fn serve(
        connection: &Connection,
        jobs: &mut Vec<Job<Self>>,
    ) -> impl Future<Output = Result<(), StoreError>> + Send;
}

pub(super) struct Job<R: Request> {
    pub(super) request: R,
    answer: oneshot::Sender<Result<R::Answer, StoreError>>,
}

/// Dropping it ends its task, and closes the connection.
pub(super) struct Queue<R: Request>(mpsc::Sender<Job<R>>);

impl<R: Request> Queue<R> {
    /// Without a `connection`, the first request opens one.
    pub(super) fn start(endpoint: Arc<Endpoint>, connection: Option<Connection>) -> Self {
        let (queue, inbox) = mpsc::channel(MAX_QUEUED);
        tokio::spawn(run(endpoint, connection, inbox));
        Self(queue)
    }

    pub(super) async fn send(&self, request: R) -> Result<R::Answer, StoreError> {
        let (answer, answered) = oneshot::channel();
        in_time(async {
            self.0.send(Job { request, answer }).await.map_err(|_| closed())?;
            answered.await.map_err(|_| closed())?
        })
        .await
    }
}

impl<R: Request> Job<R> {
    pub(super) fn finish(self, answer: Result<R::Answer, StoreError>) {
        // A cancelled request no longer listens.
        let _ = self.answer.send(answer);
    }
}

async fn run<R: Request>(
    endpoint: Arc<Endpoint>,
    mut idle: Option<Connection>,
    mut inbox: mpsc::Receiver<Job<R>>,
) {
    let mut jobs = Vec::new();
    while inbox.recv_many(&mut jobs, MAX_GROUP).await > 0 {
        // A caller who has given up may have told its player so.
        jobs.retain(|job| !job.answer.is_closed());
        // A failure closes the connection, whose state is then unknown.
        let served = in_time(async {
            let connection = endpoint.reuse(idle.take()).await?;
            R::serve(&connection, &mut jobs).await.map(|()| connection)
        });
        match served.await {
            Ok(connection) => idle = Some(connection),
            Err(error) => jobs.drain(..).for_each(|job| job.finish(Err(error.clone()))),
        }
    }
}
