//! The moderators' page.

mod bans;
mod figures;
mod log;
mod objects;
mod parts;
mod replay;
mod runs;
mod settings;
mod sign_in;
mod texts;

use grudgeball_client::kit::{action, confirm, dynamic, icons, live, maybe};
use leptos::prelude::*;

use crate::desk::{Access, Command, Desk, Notice, Tab};

const RELOAD: &str = "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 3.5v5h-5";
const TABS: [(Tab, &str); 9] = [
    (Tab::Flags, "Flags"),
    (Tab::Find, "Find"),
    (Tab::Runs, "Runs"),
    (Tab::Board, "Board"),
    (Tab::Bans, "Bans"),
    (Tab::Log, "Log"),
    (Tab::Figures, "Figures"),
    (Tab::Settings, "Settings"),
    (Tab::Demo, "Demo"),
];

pub(crate) fn page(desk: Desk) -> AnyView {
    // What was typed must outlast a refusal, so only a change of kind draws the page again.
    let kind = Memo::new(move |_| desk.access.with(std::mem::discriminant));
    let content = move || {
        // A memo that is only tracked never runs, and so never hears of a change.
        kind.with(|_| ());
        match desk.access.get_untracked() {
            Access::Unknown => loading(desk),
            Access::Refused(reason) => sign_in::form(desk, reason),
            Access::Granted(moderator) => signed_in(desk, moderator.name),
        }
    };
    view! {
        <main id="desk">{dynamic(content)}</main>
        <div class="notices">{maybe(move || desk.notice.get().map(|it| notice(desk, it)))}</div>
        {replay::replay(desk)}
        {confirm(move || desk.question(), move |is_yes| desk.answer(is_yes))}
    }
    .into_any()
}

fn title() -> AnyView {
    view! {
        <h1>
            <span class="wordmark"><span>"Grudge"</span>"ball"</span>" "
            <span class="badge">"Moderators"</span>
        </h1>
    }
    .into_any()
}

fn loading(desk: Desk) -> AnyView {
    let state = move || match desk.notice.get() {
        None => icons::sprite("sprite marble bouncing"),
        Some(_) => action("button", "Try again", || true, move || desk.reload()),
    };
    view! { <div class="gate">{title()} <div class="centred">{dynamic(state)}</div></div> }
        .into_any()
}

fn signed_in(desk: Desk, moderator: String) -> AnyView {
    let tab = Memo::new(move |_| desk.tab.get());
    let content = move || match tab.get() {
        Tab::Flags => (objects::flagged(desk), texts::flagged(desk)).into_any(),
        Tab::Find => texts::search(desk),
        Tab::Runs => runs::shadowed(desk),
        Tab::Board => objects::current(desk),
        Tab::Bans => bans::players(desk),
        Tab::Log => log::entries(desk),
        Tab::Figures => figures::tab(desk),
        Tab::Settings => settings::tab(desk),
        Tab::Demo => demo(desk),
    };
    let sign_out =
        desk.has_token().then(|| action("link", "Sign out", || true, move || desk.sign_out()));
    view! {
        <header>
            <div class="row">{title()} {icons::button("Reload", RELOAD, move || desk.reload())}</div>
            <nav class="tabs" aria-label="Sections">
                {TABS.map(|(tab, label)| tab_button(desk, tab, label))}
            </nav>
        </header>
        <section>{dynamic(content)}</section>
        <footer class="row hint"><span>"Signed in as "<bdi>{moderator}</bdi></span>{sign_out}</footer>
    }
    .into_any()
}

fn tab_button(desk: Desk, tab: Tab, label: &'static str) -> AnyView {
    let waiting = move || {
        let count = match tab {
            Tab::Flags => {
                let objects = desk.flagged_objects.get()?;
                let undecided = objects.iter().filter(|it| it.ruling.is_none()).count();
                undecided + desk.flagged_texts.get()?.len()
            }
            Tab::Runs => desk.runs.with(|runs| runs.as_ref().map(Vec::len))?,
            _ => 0,
        };
        (count > 0).then(|| view! { <span class="count">{count.to_string()}</span> }.into_any())
    };
    let is_open = live(move || (desk.tab.get() == tab).to_string());
    view! {
        <button type="button" aria-pressed=is_open on:click=move |_| desk.open_tab(tab)>
            {label}" "{maybe(waiting)}
        </button>
    }
    .into_any()
}

fn demo(desk: Desk) -> AnyView {
    view! {
        <article class="card">
            <h2>"The demo day"</h2>
            <p>
                "Sixty objects by twelve made-up founders, with counts, trails and ladders: a full \
                 board to show a new community. It lasts until the day ends."
            </p>
            <p class="hint">"If players have built or played today's board, you are asked first."</p>
            {parts::command_button(desk, "button primary", "Seed the demo day", Command::Seed { replace: false })}
        </article>
    }
    .into_any()
}

fn notice(desk: Desk, notice: Notice) -> AnyView {
    let (class, words, undo) = match notice {
        Notice::Done { words, undo } => ("alert", words, undo),
        Notice::Failed(words) => ("alert failure", words, None),
    };
    view! {
        <div class=class role="alert">
            <span>{words}</span>
            {undo.map(|undo| parts::command_button(desk, "button", "Undo", undo))}
            {icons::button("Dismiss", icons::CLOSE, move || desk.notice.set(None))}
        </div>
    }
    .into_any()
}
