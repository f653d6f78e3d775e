//! Many connections that share out a number of calls, and what those cost.

use std::cell::Cell;
use std::ops::AddAssign;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;
use grudgeball_testkit::Server;

use crate::connection::Connection;
use crate::site;

pub(crate) const CONNECTIONS: usize = 64;

pub(crate) struct Pool<'a> {
    server: &'a Server,
    connections: Vec<Connection>,
}

/// A batch of calls.
#[derive(Default)]
pub(crate) struct Cost {
    pub(crate) elapsed: Duration,
    /// The server's, in user and kernel mode.
    cpu: Duration,
    latencies: Vec<Duration>,
}

impl<'a> Pool<'a> {
    pub(crate) async fn open(server: &'a Server, size: usize) -> Result<Self> {
        let mut connections = Vec::new();
        for _ in 0..size {
            connections.push(Connection::open(server.address()).await?);
        }
        Ok(Self { server, connections })
    }

    pub(crate) fn any(&mut self) -> &mut Connection {
        &mut self.connections[0]
    }

    /// Makes each call from 0 to `count` on whichever connection is free. The results are in the
    /// order of the calls.
    pub(crate) async fn run<T>(
        &mut self,
        count: usize,
        call: impl AsyncFn(&mut Connection, usize) -> Result<T>,
    ) -> Result<(Vec<T>, Cost)> {
        let next = Cell::new(0);
        let (started, cpu_before) = (Instant::now(), site::cpu_time(self.server)?);
        let workers = self.connections.iter_mut().map(async |connection| {
            let mut done = Vec::new();
            while next.get() < count {
                let (index, sent) = (next.replace(next.get() + 1), Instant::now());
                done.push((index, call(connection, index).await?, sent.elapsed()));
            }
            anyhow::Ok(done)
        });
        let done = try_join_all(workers).await?;
        let (elapsed, cpu) = (started.elapsed(), site::cpu_time(self.server)? - cpu_before);

        let mut done: Vec<_> = done.into_iter().flatten().collect();
        done.sort_unstable_by_key(|(index, ..)| *index);
        let (results, latencies) = done.into_iter().map(|(_, result, took)| (result, took)).unzip();
        Ok((results, Cost { elapsed, cpu, latencies }))
    }

    /// Makes many reads, each with the path and the headers of its number.
    pub(crate) async fn get<'r>(
        &mut self,
        count: usize,
        request: impl Fn(usize) -> (&'r str, &'r str),
    ) -> Result<Cost> {
        let call = async |connection: &mut Connection, index| {
            let (path, headers) = request(index);
            connection.get(path, headers).await?.ok().map(drop)
        };
        Ok(self.run(count, call).await?.1)
    }
}

impl Cost {
    pub(crate) fn of_latencies(latencies: Vec<Duration>) -> Self {
        Self { latencies, ..Self::default() }
    }

    pub(crate) fn calls_a_second(&self) -> f64 {
        self.latencies.len() as f64 / self.elapsed.as_secs_f64()
    }

    pub(crate) fn cpu_a_call_us(&self) -> f64 {
        self.cpu.as_secs_f64() * 1e6 / self.latencies.len() as f64
    }

    pub(crate) fn percentile_ms(&self, percent: usize) -> f64 {
        let mut latencies = self.latencies.clone();
        let rank = (latencies.len() * percent).div_ceil(100) - 1;
        latencies.select_nth_unstable(rank).1.as_secs_f64() * 1e3
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.elapsed += other.elapsed;
        self.cpu += other.cpu;
        self.latencies.extend(other.latencies);
    }
}
