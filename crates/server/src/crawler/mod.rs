//! Thread Crawler's services.

mod career;
pub(crate) mod ladders;
pub(crate) mod runs;
pub(crate) mod thread;
pub(crate) mod threads;

pub(crate) use self::career::erase;
