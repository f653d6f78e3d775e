//! What the player needs to know in a fight.

use grudgeball_client::kit::{dynamic, icons, maybe, when};
use grudgeball_core::crawler::Mode;
use grudgeball_core::crawler::rules::KEY_FLOORS;
use leptos::html::Canvas;
use leptos::prelude::*;

use super::boons;
use super::pad::tap;
use super::parts::{bar, comment, group, labelled, pixel, text};
use crate::app::{App, Gauges, Sheet};
use crate::art::Art;
use crate::look::Tone;
use crate::play::{Card, Chip, Clock, Label, Play, Toast, Vitals};

/// One for each floor after the first, in turn.
const TIPS: [&str; 9] = [
    "A red mark shows where a blow will land. Dodge through it.",
    "A boss waits at the exit. Raise your Shield before you meet it.",
    "Quick kills make a combo, which multiplies gold and XP.",
    "Refuse a spring, and all that you earn grows by 15%.",
    "Potions and bombs wait in your bag. Time stops while it is open.",
    "A wall with a golden crack hides a room.",
    "The more votes a comment has, the harder its elite fights.",
    "Each boon has a partner. Hold both, and they make a duo.",
    "Each wave is stronger than the last. Do not linger.",
];

pub(super) fn hud(app: App, map: NodeRef<Canvas>) -> AnyView {
    let Gauges {
        vitals,
        clock,
        chips,
        boss,
        toasts,
        combo,
        room_sign,
        has_banner,
        offer,
        labels,
        ..
    } = app.gauges;
    let boss_bar = move || {
        let (name, health) = boss.get()?;
        Some(group("boss", vec![text("", name), bar("bar bad", health, String::new())]))
    };
    let all_chips = move || {
        let offline =
            Chip { tone: Tone::Plain, badge: None, words: "Offline: saving later".into() };
        let chips = chips.get().into_iter().chain(app.is_behind.get().then_some(offline));
        chips.map(show_chip).collect::<Vec<_>>().into_any()
    };
    let all_toasts =
        move || toasts.get().into_iter().map(show_toast).collect::<Vec<_>>().into_any();
    let all_labels = move || group("labels", labels.get().into_iter().map(show_label).collect());
    view! {
        {dynamic(all_labels)}
        <div class="overlay">
            {dynamic(move || show_vitals(vitals.get()))}
            {dynamic(move || show_clock(clock.get()))}
            {tools(app)}
            <canvas id="minimap" node_ref=map aria-hidden="true" hidden=when(move || !app.has_map.get()) />
            <ul class="chips">{dynamic(all_chips)}</ul>
            <div class="news">{maybe(boss_bar)}<div class="toasts" role="status">{dynamic(all_toasts)}</div></div>
            {maybe(move || combo.get().map(show_combo))}
            {maybe(move || room_sign.get().map(show_room_sign))}
            {maybe(move || app.with_play(floor_banner).filter(|_| has_banner.get()))}
        </div>
        {maybe(move || boons::offer(app, offer.get()?))}
    }
    .into_any()
}

fn show_vitals(Vitals { hp: (hp, max_hp), health, xp, level, gold }: Vitals) -> AnyView {
    view! {
        <div class="vitals">
            {bar("bar bad health", health, format!("{hp} / {max_hp}"))}
            {bar("bar thin cool", xp, String::new())}
            <p>
                <span>{format!("Level {level}")}</span>
                <span class="neutral tinted">{labelled(Art::Coin, gold.to_string())}<span class="unseen">" gold"</span></span>
            </p>
        </div>
    }
    .into_any()
}

fn show_clock(Clock { floor: (floor, floors), left_s }: Clock) -> AnyView {
    let countdown = left_s.map(|(left_s, tone)| {
        let class = format!("figure {}", tone.class());
        view! { <p class=class role="timer">{format!("{left_s}s")}</p> }.into_any()
    });
    group("clock", vec![countdown.into_any(), text("depth", format!("Floor {floor}/{floors}"))])
}

fn tools(app: App) -> AnyView {
    let tool = |label, picture: AnyView, key: &'static str, press: fn(App)| {
        let content = view! { {picture}<kbd>{key}</kbd> }.into_any();
        tap("", Some(label), content, Box::new(move || press(app)))
    };
    let shop = move || {
        app.with_play(|play| play.game.floor().merchant)??;
        let content = view! { {pixel(Art::Merchant)}<kbd>"K"</kbd> }.into_any();
        Some(tap("shop", Some("Merchant"), content, Box::new(move || app.trade())))
    };
    let buttons = vec![
        maybe(shop),
        tool("Bag", pixel(Art::Bag), "I", |app| app.open(Sheet::Bag)),
        tool("Map", pixel(Art::Map), "M", |app| app.open(Sheet::Map)),
        tool("Pause", icons::icon(icons::PAUSE), "P", App::pause),
    ];
    group("tools", buttons)
}

fn show_chip(Chip { tone, badge, words }: Chip) -> AnyView {
    let class = format!("chip {}", tone.class());
    let badge = badge.map(|(art, name)| view! { {pixel(art)}<span>{name}</span> }.into_any());
    view! { <li class=class>{badge}{words}</li> }.into_any()
}

fn show_label((Label { class, card, .. }, (x, y)): (Label, (i32, i32))) -> AnyView {
    view! { <p class=class style=("--x", format!("{x}px")) style=("--y", format!("{y}px"))>{comment(card)}</p> }
        .into_any()
}

fn show_toast(Toast { tone, title, text }: Toast) -> AnyView {
    let class = format!("toast {}", tone.class());
    view! { <p class=class><b>{title}</b>" "<bdi>{text}</bdi></p> }.into_any()
}

fn show_combo((kills, multiplier_pct): (u32, i32)) -> AnyView {
    let tone = match kills {
        12.. => Tone::Rich,
        3.. => Tone::Eerie,
        _ => Tone::Plain,
    };
    // Two animations take turns, so that each kill starts one.
    let class = format!("combo beat-{} {}", kills % 2, tone.class());
    let reward = match (multiplier_pct / 100, multiplier_pct % 100 / 10) {
        (1, 0) => String::new(),
        (whole, 0) => format!(" ({whole}× loot)"),
        (whole, tenths) => format!(" ({whole}.{tenths}× loot)"),
    };
    view! { <p class=class><b>{format!("{kills}×")}</b>{format!("COMBO{reward}")}</p> }.into_any()
}

fn show_room_sign(Card { name, line, .. }: Card) -> AnyView {
    let text = line.unwrap_or_default();
    let author = if name.is_empty() { name } else { format!("— {name}") };
    view! { <p class="room-sign"><span><bdi>{text}</bdi>" "<small>{author}</small></span></p> }
        .into_any()
}

/// The card that opens a floor. On the first it also says how to play.
fn floor_banner(play: &Play) -> AnyView {
    let (run, floor) = (play.game.run(), play.game.floor());
    let modifier_row =
        floor.modifier.map(|it| view! { <p><b>{it.name()}</b>" · "{it.blurb()}</p> }.into_any());
    let lesson = (run.depth == 0 && floor.timed).then(|| {
        view! {
            <p class="lesson">
                "Follow the golden thread. Slay the comments to open the exit."
                <span class="keys-only"><kbd>"WASD"</kbd>" or arrows to move, hold "<kbd>"Space"</kbd>" to attack"</span>
                <span class="touch-only">"Drag to move, hold the sword to attack"</span>
            </p>
        }
        .into_any()
    });
    let tip = run.depth.checked_sub(1).map(|it| TIPS[usize::from(it) % TIPS.len()]);
    let tip = tip.filter(|_| floor.timed).map(|tip| text("lesson dim", tip));
    let key = (KEY_FLOORS.contains(&run.floor()))
        .then(|| group("prize", vec![labelled(Art::Key, "The exit holds a Vault key")]));
    let title = play.thread.as_ref().filter(|_| run.depth == 0 && run.mode != Mode::BossRush);
    let place =
        title.map_or_else(|| text("eyebrow", floor.theme.name()), |it| text("topic", &*it.title));
    let rival = play.ghost.as_ref().filter(|_| run.depth == 0);
    let rival =
        rival.map(|ghost| text("rival clip", format!("You race the ghost of {}", ghost.name)));
    view! {
        <div class="floor-banner">
            {place}
            <h2 class="wordmark">{format!("Floor {}", run.floor())}</h2>
            {modifier_row} {key} {rival}
            {lesson.or(tip)}
        </div>
    }
    .into_any()
}
