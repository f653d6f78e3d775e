//! The page around the canvas.
//!
//! Each part returns an [`AnyView`]: erased types keep the wasm small and its build short.

mod board;
mod controls;
mod done;
mod ending;
mod hud;
mod icons;
mod keys;
mod ladders;
mod planting;
mod player;
mod report;
mod sheet;
mod tag;

use leptos::prelude::*;

use super::game::{Game, Phase};

pub(super) fn page(game: Game) -> AnyView {
    keys::listen(game);
    let phase = Memo::new(move |_| match game.phase() {
        Phase::Releasing => Phase::Aiming,
        phase => phase,
    });
    let panel = move || match phase.get() {
        Phase::Loading => ().into_any(),
        Phase::Aiming | Phase::Releasing => controls::aiming(game),
        Phase::Flying => controls::flying(game),
        Phase::Watching => controls::watching(game),
        Phase::Ended => ending::card(game),
        Phase::Planting => planting::panel(game),
        Phase::Done => done::panel(game),
    };
    view! {
        <main id="app" inert=move || phase.get() == Phase::Loading || game.status.outdated.get()>
            {hud::hud(game)} {board::board(game)}
            <section class="dock" aria-label="Your move">{panel}</section>
        </main>
        {sheet::sheet(game)}
        {move || curtain(game, phase.get() == Phase::Loading)}
        <p class="unseen" id="announcer" aria-live="polite">{game.status.announcement}</p>
    }
    .into_any()
}

fn curtain(game: Game, is_loading: bool) -> Option<AnyView> {
    let content = if game.status.outdated.get() {
        let reload = |_| drop(window().location().reload());
        view! {
            <p role="alert">"Grudgeball has changed since this page loaded."</p>
            <button class="button primary" on:click=reload>"Reload"</button>
        }
        .into_any()
    } else if is_loading {
        view! { {icons::sprite("sprite marble bouncing")} {alerts(game)} }.into_any()
    } else {
        return None;
    };
    Some(view! { <div class="curtain">{content}</div> }.into_any())
}

/// The server's failure and the latest notice. They show in whichever layer is on top.
fn alerts(game: Game) -> AnyView {
    let trouble = move || {
        let message = game.status.trouble.get()?;
        Some(view! {
            <div class="alert failure" role="alert">
                <span>{message}" Nothing is lost: the game keeps trying."</span>
                <button class="button" on:click=move |_| game.status.retry_now()>"Try again"</button>
            </div>
        })
    };
    let notice = move || {
        let notice = game.status.notice;
        let message = notice.get()?;
        let close = icons::button("Dismiss", icons::CLOSE, move || notice.set(None));
        Some(view! { <div class="alert" role="alert"><span>{message}</span>{close}</div> })
    };
    view! { {trouble} {notice} }.into_any()
}

/// Text that follows the game's state. One type for all of it is less code than one for each.
fn live(text: impl Fn() -> String + Send + Sync + 'static) -> Signal<String> {
    Signal::derive(text)
}

/// A button with words on it, which can be pressed while `is_enabled`.
fn action(
    class: &'static str,
    label: impl IntoAny,
    is_enabled: impl Fn() -> bool + Send + Sync + 'static,
    press: impl Fn() + 'static,
) -> AnyView {
    fn erased(
        class: &'static str,
        label: AnyView,
        on: Signal<bool>,
        press: Box<dyn Fn()>,
    ) -> AnyView {
        view! {
            <button type="button" class=class disabled=move || !on.get() on:click=move |_| press()>
                {label}
            </button>
        }
        .into_any()
    }
    erased(class, label.into_any(), Signal::derive(is_enabled), Box::new(press))
}
