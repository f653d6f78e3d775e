//! The browser client. It draws what `grudgeball-core` simulates, and holds no rule of its own.

mod browser;
pub mod crawler;
pub mod grudgeball;
mod kit;
