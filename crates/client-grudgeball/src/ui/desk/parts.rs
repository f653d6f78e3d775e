//! What several of the desk's tabs show.

use grudgeball_client::kit::{action, dynamic, empty, live};
use grudgeball_core::{Day, Weekday};
use leptos::prelude::*;

use crate::desk::{Command, Desk, List, Zone};

pub(super) fn command_button(
    desk: Desk,
    class: &'static str,
    label: &'static str,
    command: Command,
) -> AnyView {
    action(class, label, move || !desk.waiting.get(), move || desk.propose(command.clone()))
}

pub(super) fn copy_button(desk: Desk, label: &'static str, text: String) -> AnyView {
    action("button", label, || true, move || desk.copy(text.clone()))
}

/// Bans a player, or lifts the ban that they are under.
pub(super) fn ban_button(desk: Desk, player_id: &str, name: &str) -> AnyView {
    let (id, name) = (player_id.to_owned(), name.to_owned());
    dynamic(move || {
        let target = id.clone();
        match desk.bans.with(|bans| bans.iter().flatten().find(|it| it.player_id == id).cloned()) {
            Some(ban) => {
                command_button(desk, "button", "Unban", Command::Unban { target, name: ban.name })
            }
            None => command_button(
                desk,
                "button danger",
                "Ban",
                Command::Ban { target, name: name.clone() },
            ),
        }
    })
}

/// A list's items as `rows` draws them, or `none` if it draws nothing.
pub(super) fn list<T: Clone + Send + Sync + 'static>(
    items: List<T>,
    none: &'static str,
    rows: impl Fn(Vec<T>) -> Vec<AnyView> + Send + Sync + 'static,
) -> AnyView {
    dynamic(move || match items.get().map(&rows) {
        None => empty("Loading…"),
        Some(rows) if rows.is_empty() => empty(none),
        Some(rows) => view! { <ul class="cards">{rows}</ul> }.into_any(),
    })
}

pub(super) fn field(label: &'static str, kind: &'static str, text: RwSignal<String>) -> AnyView {
    view! {
        <label class="grow">
            <span class="eyebrow">{label}</span>
            <input
                class="field"
                type=kind
                autocomplete="off"
                prop:value=live(move || text.get())
                on:input=move |event| text.set(event_target_value(&event))
            />
        </label>
    }
    .into_any()
}

/// A day, by a word if it is next to today.
pub(super) fn day(desk: Desk, day: Day) -> String {
    match desk.today().map(|today| day.since(today)) {
        Some(-1) => "Yesterday".into(),
        Some(0) => "Today".into(),
        Some(1) => "Tomorrow".into(),
        _ => day.to_string(),
    }
}

/// Such as `Mon 4 Jan`.
pub(super) fn date(day: Day) -> String {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let date = js_sys::Date::new(&(day.start_ms() as f64).into());
    let month = MONTHS[date.get_utc_month() as usize];
    format!("{} {} {month}", weekday(Weekday::of(day)), date.get_utc_date())
}

pub(super) fn weekday(day: Weekday) -> &'static str {
    ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][day as usize]
}

pub(super) fn clock(ms: i64) -> String {
    let minutes = (ms - Day::at(ms).start_ms()) / 60_000;
    format!("{:02}:{:02}", minutes / 60, minutes % 60)
}

/// In the moderator's own time.
pub(super) fn time(unix_ms: i64) -> String {
    let zone = Zone::of_browser();
    let ms = zone.shift(unix_ms);
    format!("{}, {} {}", date(Day::at(ms)), clock(ms), zone.name())
}
