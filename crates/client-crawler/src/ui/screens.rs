//! The title, and the end of a run.

use grudgeball_client::browser::reddit::reddit;
use grudgeball_client::kit::family::{self, CATACOMBS, GRUDGEBALL};
use grudgeball_client::kit::icons::{self, icon};
use grudgeball_client::kit::{action, dynamic, live, maybe, notice};
use grudgeball_core::crawler::wire::Thread;
use grudgeball_core::crawler::{Cause, Ending, Mode, Run};
use leptos::prelude::*;

use super::parts::{clock_time, figures, group, labelled, pixel, text};
use crate::app::{App, Identity, Proposal, Sheet};
use crate::art::Art;
use crate::look;

const FLAG: &str = "M6 21V4h13l-3 4.5 3 4.5H6";

pub(super) fn masthead() -> AnyView {
    view! { <h1 class="wordmark masthead"><span>"Thread"</span>" Crawler"</h1> }.into_any()
}

/// A thread's title and figures.
pub(super) fn summary(thread: &Thread) -> AnyView {
    let Thread { title, author, comments, floors, multiplier, .. } = thread.clone();
    let by = author.map(|name| text("author clip", format!("Posted by {name}")));
    let plural = if comments == 1 { "" } else { "s" };
    let facts = format!("{comments} comment{plural} · {floors} floors · {multiplier}× loot");
    view! { {by}<strong dir="auto">{title}</strong><small>{facts}</small> }.into_any()
}

/// A button that waits its turn while a request is under way.
pub(super) fn request_button(
    app: App,
    class: &'static str,
    label: impl IntoAny,
    press: impl Fn() + 'static,
) -> AnyView {
    action(class, label, move || !app.is_busy.get(), press)
}

/// `words_class` may hide the words, and leave the picture.
pub(super) fn sound_switch(app: App, class: &'static str, words_class: &'static str) -> AnyView {
    let label = dynamic(move || {
        let (outline, words) =
            if app.is_muted.get() { (icons::MUTED, "Unmute") } else { (icons::SOUND, "Mute") };
        view! { {icon(outline)}<span class=words_class>{words}</span> }.into_any()
    });
    action(class, label, || true, move || app.toggle_sound())
}

pub(super) fn title(app: App) -> AnyView {
    let flag = move || {
        let propose = move || app.proposal.set(Some(Proposal::FlagThread));
        app.can_flag.get().then(|| icons::button("Flag this thread", FLAG, propose))
    };
    let post = move || Some(group("post", vec![summary(&*app.thread.get()?), maybe(flag)]));
    // Reddit's rules allow no link to a game that is hosted elsewhere.
    let family = reddit().is_none().then(|| family::links(&[GRUDGEBALL, CATACOMBS]));
    view! {
        <section class="screen title">
            <header>{masthead()} {text("pitch", "Every thread is a dungeon.\nEvery death makes you stronger.")}</header>
            <div class="menu">
                {notice(app.notice)} {maybe(post)} {dynamic(move || start_buttons(app))}
                <div class="onwards">{family} {sound_switch(app, "button square", "unseen")}</div>
            </div>
        </section>
    }
    .into_any()
}

fn start_buttons(app: App) -> AnyView {
    let progress = app.progress.read();
    let start = |class, label: &'static str, mode| {
        request_button(app, class, label, move || app.start(mode))
    };
    let sheet = |label: AnyView, sheet| action("button", label, || true, move || app.open(sheet));
    let mut modes = vec![start("button", "Ranked run", Mode::Ranked)];
    let main = match &progress.save {
        Some(save) => {
            modes.insert(0, start("button", "New run", Mode::Normal));
            let label = format!("Continue: floor {}", save.run.floor());
            request_button(app, "button primary", label, move || app.resume())
        }
        None => start("button primary", "Enter the dungeon", Mode::Normal),
    };
    modes.push(match progress.vault.has_boss_rush() {
        true => start("button grim", "Boss Rush", Mode::BossRush),
        false => action(
            "button",
            labelled(Art::Lock, "Boss Rush"),
            || true,
            move || {
                app.notice.set(Some("Win a dungeon to unlock Boss Rush.".into()));
            },
        ),
    });
    let mut places = vec![vault_button(app), sheet(labelled(Art::Trophy, "Ladder"), Sheet::Ladder)];
    if reddit().is_none() {
        places.push(sheet(labelled(Art::Map, "Threads"), Sheet::Threads));
    }
    vec![main, group("buttons", modes), save_warning(app), group("buttons", places)].into_any()
}

/// Goes with each button that starts a run.
pub(super) fn save_warning(app: App) -> AnyView {
    let warning = || text("hint", "A new run ends the saved one, and banks its gold.");
    maybe(move || app.progress.read().save.is_some().then(warning))
}

fn vault_button(app: App) -> AnyView {
    action("button gilded", labelled(Art::Chest, "Vault"), || true, move || app.open(Sheet::Vault))
}

pub(super) fn over(app: App, run: &Run) -> AnyView {
    let floor = run.floor();
    let (class, art, heading, story) = match run.ending {
        Some(Ending::Won) if run.mode == Mode::BossRush => (
            "screen over won neutral",
            Art::Trophy,
            "Victory",
            "All three bosses have fallen.".into(),
        ),
        Some(Ending::Won) => {
            let story = format!("You read all {floor} floors. Boss Rush is open.");
            ("screen over won neutral", Art::Trophy, "Thread cleared", story)
        }
        Some(Ending::Died(cause)) => {
            let art = match cause {
                Cause::Monster(species) => look::species(species).0[0],
                _ => Art::Skull,
            };
            let story = format!("Killed by {} on floor {floor}.", cause.name());
            ("screen over bad", art, "You died", story)
        }
        None => (
            "screen over plain",
            Art::Hero,
            "Run over",
            format!("You turned back on floor {floor}."),
        ),
    };
    let (mode, gold) = (run.mode, run.hero.gold);
    let kept = live(move || match (app.identity.get(), app.is_behind.get()) {
        (Identity::Guest, _) => format!("+{gold} gold. Log in to keep your Vault."),
        _ if gold == 0 => "No gold this time".into(),
        (_, true) => format!("+{gold} gold. It is saved once the server is back."),
        (_, false) => format!("+{gold} gold in the Vault"),
    });
    let tally = figures(vec![
        ("Kills", run.tally.kills.to_string()),
        ("Level", run.hero.level.to_string()),
        ("Combo", run.tally.best_combo.to_string()),
        ("Time", clock_time(run.tally.ticks)),
    ]);
    let is_won = run.ending == Some(Ending::Won);
    let again = if is_won { "Play again" } else { "Retry" };
    let mut others = vec![vault_button(app)];
    if is_won && mode == Mode::Normal {
        others.push(request_button(app, "button grim", "Boss Rush", move || {
            app.start(Mode::BossRush)
        }));
    }
    if mode == Mode::Ranked {
        others.push(action(
            "button",
            labelled(Art::Trophy, "Ladder"),
            || true,
            move || app.open(Sheet::Ladder),
        ));
    }
    if reddit().is_some_and(|reddit| reddit.is_visitor()) {
        others.push(action(
            "button",
            "Log in",
            || true,
            || reddit().iter().for_each(|it| it.log_in()),
        ));
    }
    others.push(action("button", "Title", || true, move || app.go_to_title()));
    view! {
        <section class=class>
            {pixel(art)}
            <header role="alert"><h1 class="wordmark masthead">{heading}</h1>{text("pitch", story)}</header>
            <div class="menu">
                {notice(app.notice)} {tally}
                <p class="winnings">{pixel(Art::Coin)}{kept}</p>
                {request_button(app, "button primary", again, move || app.start(mode))}
                {group("buttons", others)}
            </div>
        </section>
    }
    .into_any()
}
