//! The API through its real router and services, on the in-memory store and a clock that the test
//! steers.

mod boards;
mod conventions;
mod drops;
mod faults;
mod ladders;
mod live;
mod moderation;
mod planting;
mod races;
mod reports;
mod sessions;
mod support;
mod trust;
