//! Who did what.

use grudgeball_core::wire::{Action, LogEntry};
use leptos::prelude::*;

use super::parts;
use crate::desk::{Desk, excerpt};

pub(super) fn entries(desk: Desk) -> AnyView {
    let rows = |entries: Vec<_>| entries.into_iter().map(row).collect();
    parts::list(desk.log, "No moderator has done anything in the last 30 days.", rows)
}

fn row(entry: LogEntry) -> AnyView {
    let LogEntry { at_ms, moderator, action, subject, gone, day, .. } = entry;
    // The subject of a text that is gone describes it, and must not look like a name.
    let subject = if gone {
        view! { <i class="dim">{subject}</i> }.into_any()
    } else {
        view! { <b><bdi>{excerpt(&subject)}</bdi></b> }.into_any()
    };
    let board = day.map(|day| format!(" on the board of {day}"));
    view! {
        <li class="card slim">
            <p><bdi class="moderator">{moderator}</bdi>" "{verb(action, gone)}" "{subject}{board}</p>
            <p class="hint">{parts::time(at_ms)}</p>
        </li>
    }
    .into_any()
}

fn verb(action: Action, is_gone: bool) -> &'static str {
    match action {
        Action::Restore => "restored a run by",
        Action::KeepName if !is_gone => "kept the name",
        Action::HideName if !is_gone => "hid the name",
        Action::KeepName | Action::KeepText => "kept",
        Action::HideName => "hid",
        Action::Purge => "purged",
        Action::UndoPurge => "put back",
        Action::Ban => "banned",
        Action::Unban => "unbanned",
        Action::RemoveText => "removed",
        Action::ResetName => "reset the name of",
        Action::SeedDemo => "seeded the demo on",
        Action::ChangeSetting => "changed",
        _ => "acted on",
    }
}
