//! The host's settings.

use grudgeball_client::kit::{action, dynamic, empty, live, maybe, when};
use grudgeball_core::wire::{Settings, SettingsAnswer};
use grudgeball_core::{Day, DayStart, Weekday};
use leptos::prelude::*;
use web_sys::SubmitEvent;

use super::parts;
use crate::desk::{Command, Desk, Zone, changes, make_up_code};
use crate::game::Host;
use crate::host;

type Draft = RwSignal<Settings>;

pub(super) fn tab(desk: Desk) -> AnyView {
    dynamic(move || desk.settings.get().map_or_else(|| empty("Loading…"), |it| form(desk, it)))
}

fn form(desk: Desk, SettingsAnswer { settings, community }: SettingsAnswer) -> AnyView {
    let draft = RwSignal::new(settings.clone());
    let is_self_hosted = host::detect() == Host::SelfHosted;
    let cards = [
        Some(name(draft)),
        Some(day_start(draft, settings.day_start, community.day_ends_ms)),
        Some(rest_days(draft)),
        Some(games(draft, settings.games.keys().cloned().collect())),
        is_self_hosted.then(|| invitation(desk, draft, settings.invitation.clone())),
    ];
    let saved = StoredValue::new(settings);
    let is_edited = move || *draft.read() != *saved.read_value();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        desk.propose(Command::Save(changes(&saved.read_value(), &draft.read())));
    };
    view! {
        <form class="settings" on:submit=submit>
            {cards}
            <div class="save" class:edited=when(is_edited)>
                <button class="button primary" disabled=when(move || desk.waiting.get() || !is_edited())>
                    "Save"
                </button>
            </div>
        </form>
    }
    .into_any()
}

fn card(title: &'static str, controls: AnyView, hint: &'static str) -> AnyView {
    view! {
        <div class="card" role="group" aria-label=title>
            <h2>{title}</h2>
            {controls}
            <p class="hint">{hint}</p>
        </div>
    }
    .into_any()
}

fn text_field(
    label: &'static str,
    placeholder: &'static str,
    draft: Draft,
    field: fn(&mut Settings) -> &mut Option<String>,
) -> AnyView {
    let edit = move |event| {
        let typed = event_target_value(&event);
        *field(&mut draft.write()) = Some(typed).filter(|typed| !typed.is_empty());
    };
    view! {
        <input
            class="field"
            aria-label=label
            placeholder=placeholder
            autocomplete="off"
            spellcheck="false"
            prop:value=live(move || field(&mut draft.get()).take().unwrap_or_default())
            on:input=edit
        />
    }
    .into_any()
}

fn checkbox(label: String, is_on: Signal<bool>, set: impl Fn(bool) + 'static) -> AnyView {
    let set: Box<dyn Fn(bool)> = Box::new(set);
    view! {
        <label class="choice">
            <input type="checkbox" prop:checked=is_on on:change=move |event| set(event_target_checked(&event)) />
            {label}
        </label>
    }
    .into_any()
}

fn name(draft: Draft) -> AnyView {
    let field = text_field("The community's name", "No name", draft, |it| &mut it.name);
    card("Name", field, "On the first screen, in shares and in the digest. Up to 24 characters.")
}

fn day_start(draft: Draft, saved: DayStart, day_ends_ms: i64) -> AnyView {
    let zone = Zone::of_browser();
    let option = |start: DayStart| {
        let hours = i64::from(start).to_string();
        view! { <option value=hours selected=start == saved>{zone.label(start)}</option> }
    };
    let choose = move |event| {
        let hours = event_target_value(&event).parse::<i64>().ok();
        if let Some(start) = hours.and_then(|hours| hours.try_into().ok()) {
            draft.write().day_start = start;
        }
    };
    let end_ms = zone.shift(day_ends_ms);
    let end = format!("{} at {}", parts::date(Day::at(end_ms)), parts::clock(end_ms));
    let controls = view! {
        <select class="field" aria-label="A day starts at" on:change=choose>
            {zone.choices(saved).into_iter().map(option).collect_view()}
        </select>
        <p>{format!("In your own time, {}. Today ends on {end}.", zone.name())}</p>
    };
    let hint = "Choose an hour before anyone plays. It does not move with summer time.";
    card("A day starts at", controls.into_any(), hint)
}

fn rest_days(draft: Draft) -> AnyView {
    let choice = |day: Weekday| {
        let set = move |is_on| {
            let days = &mut draft.write().rest_days;
            let is_rest = |it: &Weekday| if *it == day { is_on } else { days.contains(it) };
            *days = Weekday::ALL.into_iter().filter(is_rest).collect();
        };
        checkbox(
            parts::weekday(day).into(),
            when(move || draft.read().rest_days.contains(&day)),
            set,
        )
    };
    let controls = view! { <div class="choices week">{Weekday::ALL.map(choice)}</div> };
    let hint = "The game stays open, but missing one breaks no streak. Playing all of a week's \
                other days earns a freeze.";
    card("Rest days", controls.into_any(), hint)
}

fn games(draft: Draft, ids: Vec<String>) -> AnyView {
    const TITLES: [(&str, &str); 3] =
        [("grudgeball", "Grudgeball"), ("crawler", "Thread Crawler"), ("catacombs", "Catacombs")];
    let choice = |(id, title): (&'static str, &str)| {
        let set = move |is_on| _ = draft.write().games.insert(id.to_owned(), is_on);
        checkbox(title.into(), when(move || draft.read().games.get(id) == Some(&true)), set)
    };
    let hosted = TITLES.into_iter().filter(|(id, _)| ids.iter().any(|it| it == id));
    let controls = view! { <div class="choices">{hosted.map(choice).collect_view()}</div> };
    card(
        "Games",
        controls.into_any(),
        "A game that is off loses its pages and links, and keeps its records.",
    )
}

fn invitation(desk: Desk, draft: Draft, saved: Option<String>) -> AnyView {
    let make_up = move || draft.write().invitation = Some(make_up_code());
    let link = move || {
        let code = saved.as_ref().filter(|_| draft.read().invitation == saved)?;
        let link = format!("{}?invite={code}", host::home());
        let copy = parts::copy_button(desk, "Copy link", link.clone());
        Some(view! { <div class="row"><code class="grow">{link}</code>{copy}</div> }.into_any())
    };
    let controls = view! {
        <div class="row">
            {text_field("The invitation code", "Open to anyone", draft, |it| &mut it.invitation)}
            {action("button", "Make one up", || true, make_up)}
        </div>
        {maybe(link)}
    };
    let hint = "With a code, strangers can neither join nor look. Whoever has joined stays in, even \
                when it changes. Over SSH it is the user name.";
    card("Invitation code", controls.into_any(), hint)
}
