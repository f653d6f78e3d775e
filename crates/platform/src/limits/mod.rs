//! Bounds on what strangers can make a server store, hold or compute. `docs/limits.md` states them.
//!
//! An [`Allowance`] bounds what is spent over time, and [`Places`] what is held at one time. Both
//! live in the memory of one process.

mod allowance;
mod network;
mod places;
mod quota;
mod refusals;
#[cfg(not(target_arch = "wasm32"))]
mod work;

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grudgeball_store::clock::Clock;

pub use self::allowance::{Allowance, Exhausted, Rate};
pub use self::network::Network;
pub use self::places::{Full, Place, Places};
pub use self::quota::{Quota, QuotaRates, Receipt};
use crate::Refusal;

/// Room for a school of 300, each with a browser and an SSH key.
const SIGN_UPS: QuotaRates = QuotaRates {
    what: "sign-ups",
    for_network: Rate::per_minute(600, 4),
    for_all: Rate::per_minute(30_000, 600),
};

const DEVICE_LINKS: QuotaRates = QuotaRates {
    what: "device links",
    for_network: Rate::per_minute(600, 30),
    for_all: Rate::per_minute(30_000, 3_000),
};

const FLAGS: QuotaRates = QuotaRates {
    what: "flags",
    for_network: Rate::per_minute(300, 1),
    for_all: Rate::per_minute(3_000, 60),
};

#[cfg(not(target_arch = "wasm32"))]
const INVITATION_GUESSES: QuotaRates = QuotaRates {
    what: "wrong invitation codes",
    for_network: Rate::per_minute(30, 2),
    for_all: Rate::per_minute(3_000, 60),
};

const MAX_BODY_BYTES_HELD: usize = 256 << 20;
const MAX_BODY_BYTES_HELD_FOR_NETWORK: usize = 32 << 20;

/// The limits that every door of a server shares.
pub struct Limits {
    clock: Arc<dyn Clock>,
    is_lifted: AtomicBool,
    has_threads: AtomicBool,
    sign_ups: Quota,
    device_links: Quota,
    flags: Quota,
    #[cfg(not(target_arch = "wasm32"))]
    invitation_guesses: Quota,
    body_bytes: Places,
    #[cfg(not(target_arch = "wasm32"))]
    workers: work::Workers,
}

impl Limits {
    pub(crate) fn new(clock: Arc<dyn Clock>) -> Self {
        Self {
            is_lifted: AtomicBool::new(false),
            has_threads: AtomicBool::new(false),
            sign_ups: Quota::new(&SIGN_UPS, &clock),
            device_links: Quota::new(&DEVICE_LINKS, &clock),
            flags: Quota::new(&FLAGS, &clock),
            #[cfg(not(target_arch = "wasm32"))]
            invitation_guesses: Quota::new(&INVITATION_GUESSES, &clock),
            body_bytes: Places::new(MAX_BODY_BYTES_HELD, MAX_BODY_BYTES_HELD_FOR_NETWORK),
            #[cfg(not(target_arch = "wasm32"))]
            workers: work::Workers::new(clock.clone()),
            clock,
        }
    }

    /// Lifts every rate, and every limit by address, for a load test.
    pub fn lift(&self) {
        self.is_lifted.store(true, Ordering::Relaxed);
    }

    /// Whom to count for what `network` does: nobody, once the limits are lifted.
    pub fn payer(&self, network: impl Into<Option<Network>>) -> Option<Network> {
        network.into().filter(|_| !self.is_lifted.load(Ordering::Relaxed))
    }

    /// Pays for a new player, by whichever door. Give it back if they are refused.
    pub fn sign_up(&self, network: impl Into<Option<Network>>) -> Result<Receipt<'_>, Refusal> {
        self.sign_ups.spend(self.payer(network), 1)
    }

    pub(crate) fn device_link(&self, sender: Option<Network>) -> Result<Receipt<'_>, Refusal> {
        self.device_links.spend(self.payer(sender), 1)
    }

    pub(crate) fn flag(&self, sender: Option<Network>) -> Result<Receipt<'_>, Refusal> {
        self.flags.spend(self.payer(sender), 1)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn guess_invitation(&self, sender: Option<Network>) -> Result<Receipt<'_>, Refusal> {
        self.invitation_guesses.spend(self.payer(sender), 1)
    }

    /// Room in memory for a request's body, to be grown as its bytes arrive.
    pub(crate) fn body_room(&self, sender: Option<Network>) -> Place {
        self.body_bytes.take_none(self.payer(sender))
    }

    /// Does a long job off the async workers, in the sender's turn and at their cost.
    ///
    /// With no sender it is done in place: Reddit has no threads, and a simulation must repeat.
    pub async fn work<T: Send + 'static>(
        &self,
        sender: Option<Network>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        match sender {
            #[cfg(not(target_arch = "wasm32"))]
            Some(network) => self.workers.run(self.payer(network), job).await,
            _ => Ok(job()),
        }
    }

    /// Lets [`Limits::shared_work`] leave the async workers.
    pub fn use_threads(&self) {
        self.has_threads.store(true, Ordering::Relaxed);
    }

    /// As [`Limits::work`], for a job whose result everyone shares. Nobody pays, so the caller must
    /// bound how often it is done.
    pub async fn shared_work<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        #[cfg(not(target_arch = "wasm32"))]
        if self.has_threads.load(Ordering::Relaxed) {
            return work::off_thread(job).await;
        }
        job()
    }

    /// A new allowance, by this server's clock.
    pub fn allowance<K: Eq + Hash + Clone>(&self, rate: Rate) -> Allowance<K> {
        Allowance::new(rate, self.clock.clone())
    }
}

/// A count is whole after any panic, so poison means nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
