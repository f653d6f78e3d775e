//! The demo day.
