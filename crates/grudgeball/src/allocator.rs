//! The allocator. The system's takes a tenth of a drop's time.

use std::panic::resume_unwind;
use std::thread;

use mimalloc::MiMalloc;

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// By default freed memory is held for a second, which adds 6 MB to a busy server's peak.
pub(crate) fn release_promptly() {
    const DELAY_MS: u8 = 1;
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, DELAY_MS.into());
}

/// For work that fills a cache which other threads then take over. A thread's memory is kept for
/// that thread until it ends, so the cache would otherwise come to take twice its size.
pub(crate) fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| resume_unwind(panic))
}
