//! Whole sessions, from bytes in to an emulated terminal out, on a clock that the test steers.

mod bounds;
mod coming_back;
mod door;
mod double_presses;
mod faults;
mod gathering;
mod moderation;
mod moderator;
mod rooms;
mod rulesets;
mod screens;
mod support;
mod taps;
