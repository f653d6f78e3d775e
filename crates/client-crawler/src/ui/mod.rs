//! The page over the dungeon.

mod bag;
mod boons;
mod hud;
mod keys;
mod ladder;
mod map;
mod over;
mod pad;
mod parts;
mod pause;
mod threads;
mod title;
mod vault;

use grudgeball_client::browser::canvas::Canvas;
use grudgeball_client::browser::time::each_frame;
use grudgeball_client::kit::{self, Question, action, dynamic, live, when};
use leptos::html::Canvas as CanvasTag;
use leptos::prelude::*;

use super::app::{App, Display, Proposal, Screen, Sheet};

pub(super) fn page(app: App) -> AnyView {
    keys::listen(app);
    let (dungeon, map) = (NodeRef::<CanvasTag>::new(), NodeRef::<CanvasTag>::new());
    Effect::new(move || {
        let canvases = dungeon.get().and_then(Canvas::on).zip(map.get().and_then(Canvas::on));
        if let Some((dungeon, map)) = canvases {
            let mut display = Display::new(dungeon, map);
            each_frame(move |elapsed_s| untrack(|| display.frame(app, elapsed_s)));
        }
    });
    let screen = move || match app.screen.get() {
        Screen::Loading => {
            curtain(view! { <p role="status">"Lighting the torches…"</p> }.into_any())
        }
        Screen::Failed(why) => {
            let retry = action("button", "Try again", || true, move || app.load());
            curtain(view! { <p role="alert">{why}</p> {retry} }.into_any())
        }
        Screen::Title => title::title(app),
        Screen::Playing => ().into_any(),
        Screen::Over(run) => over::over(app, &run),
    };
    let sheet = move || {
        let (title, body) = match app.sheet.get()? {
            Sheet::Pause => ("Paused", pause::pause(app)),
            Sheet::Bag => ("Bag", dynamic(move || bag::bag(app))),
            Sheet::Shop => ("Wandering Merchant", dynamic(move || bag::shop(app))),
            Sheet::Vault => ("The Vault", dynamic(move || vault::vault(app))),
            Sheet::Ladder => ("Ladder", ladder::ladder(app, app.subject()?)),
            Sheet::Daily => {
                let ladder = move |thread| ladder::ladder(app, thread);
                ("Daily dungeon", parts::fetched(App::fetch_daily, ladder))
            }
            Sheet::Map => ("Map", map::map(app)),
            Sheet::Threads => ("Pick a thread", threads::threads(app)),
        };
        Some((
            title,
            view! { <div class="notices">{kit::notice(app.notice)}</div> {body} }.into_any(),
        ))
    };
    let is_away = when(move || app.screen.get() != Screen::Playing);
    let caption = live(move || app.gauges.caption.get());
    view! {
        <main id="crawler" class:touch=when(move || app.is_touch.get())>
            <canvas id="dungeon" node_ref=dungeon role="img" aria-label=caption />
            <div hidden=is_away>{pad::pad(app)} {hud::hud(app, map)}</div>
            {dynamic(screen)}
            {kit::dialog(move || app.sheet.get().is_some(), sheet, move || app.close())}
            {kit::confirm(move || app.proposal.get().map(question), move |is_yes| app.answer(is_yes))}
        </main>
    }
    .into_any()
}

fn question(proposal: Proposal) -> Question {
    match proposal {
        Proposal::GiveUp => Question {
            title: "Give up this run?".into(),
            consequence: "It ends here, and cannot be continued. Its gold goes to the Vault.",
            yes: "End the run",
        },
        Proposal::Replace(..) => Question {
            title: "End your saved run?".into(),
            consequence: "A new run takes its place, and its gold goes to the Vault.",
            yes: "Start anew",
        },
        Proposal::FlagThread => Question {
            title: "Flag this thread?".into(),
            consequence: "A moderator will read its title and its quotes, and may take it down.",
            yes: "Flag it",
        },
    }
}

fn curtain(content: AnyView) -> AnyView {
    let doorway = view! { <img class="doorway" src="doorway.svg" alt="" /> };
    view! { <div class="curtain">{doorway} {title::masthead()} {content}</div> }.into_any()
}
