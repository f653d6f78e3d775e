//! The controls on the screen: a stick that starts wherever a thumb lands, and a button for each
//! move. With a keyboard the buttons show the keys and the cooldowns.

use grudgeball_client::kit::{dynamic, live};
use grudgeball_core::crawler::{Ability, Action, Heading, Item};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent, TouchEvent};

use super::parts::{group, pixel, share};
use crate::app::App;
use crate::art::Art;
use crate::look::{self, Tone};
use crate::play::{Gauge, Interaction, Key};

/// A thumb that rests is never quite still.
const DEAD_ZONE_PX: f64 = 8.0;
/// Past this the stick's middle follows the thumb, so that turning round is always a short move.
const THROW_PX: f64 = 36.0;

/// The pointer that holds the stick, and where the stick's middle is.
type Grip = Option<(i32, (f64, f64))>;

pub(super) fn pad(app: App) -> AnyView {
    let interactions = move || {
        group(
            "interactions",
            app.gauges.interactions.get().into_iter().map(|it| interaction(app, it)).collect(),
        )
    };
    let no_menu = |event: web_sys::MouseEvent| event.prevent_default();
    view! { <div class="pad" on:contextmenu=no_menu>{stick(app)} {moves(app)} {dynamic(interactions)}</div> }
        .into_any()
}

/// A button that works under a second finger too, which makes no click.
pub(super) fn tap(
    class: impl Into<String>,
    label: Option<&'static str>,
    content: AnyView,
    press: Box<dyn Fn()>,
) -> AnyView {
    let press = std::rc::Rc::<dyn Fn()>::from(press);
    let click = press.clone();
    let lift = move |event: TouchEvent| {
        // Or a click would follow, on whatever the press has put under the finger.
        event.prevent_default();
        press();
    };
    view! {
        <button type="button" class=class.into() aria-label=label on:touchend=lift on:click=move |_| click()>
            {content}
        </button>
    }
    .into_any()
}

/// Keeps a pointer's events coming to the element on which it went down.
fn capture(event: &PointerEvent) {
    if let Some(element) = event.current_target().and_then(|it| it.dyn_into::<Element>().ok()) {
        let _ = element.set_pointer_capture(event.pointer_id());
    }
}

fn stick(app: App) -> AnyView {
    let grip = StoredValue::new(Grip::None);
    let lean = RwSignal::new(String::new());
    let place = |event: &PointerEvent| (f64::from(event.client_x()), f64::from(event.client_y()));
    let held_by =
        move |event: &PointerEvent| grip.get_value().filter(|it| it.0 == event.pointer_id());
    let take = move |event: PointerEvent| {
        if grip.get_value().is_none() {
            capture(&event);
            grip.set_value(Some((event.pointer_id(), place(&event))));
        }
    };
    let push = move |event: PointerEvent| {
        let Some((pointer, middle)) = held_by(&event) else { return };
        let (x, y) = place(&event);
        let length = (x - middle.0).hypot(y - middle.1);
        let kept = THROW_PX / length.max(THROW_PX);
        let (right, down) = ((x - middle.0) * kept, (y - middle.1) * kept);
        grip.set_value(Some((pointer, (x - right, y - down))));
        lean.set(format!("{}px {}px", right as i32, down as i32));
        let heading = Heading::toward(right as i32, down as i32).filter(|_| length > DEAD_ZONE_PX);
        app.steer(|controls| controls.stick = heading);
    };
    let leave = move |event: PointerEvent| {
        if held_by(&event).is_some() {
            grip.set_value(None);
            lean.set(String::new());
            app.steer(|controls| controls.stick = None);
        }
    };
    view! {
        <div class="reach" on:pointerdown=take on:pointermove=push on:lostpointercapture=leave>
            <div class="stick" style=("--lean", live(move || lean.get())) />
        </div>
    }
    .into_any()
}

fn moves(app: App) -> AnyView {
    let readiness = app.gauges.readiness;
    let weapon = move || {
        // A new weapon always comes with a toast, and one from the bag with a revision.
        app.gauges.toasts.track();
        let weapon = app.with_play(|play| play.game.hero().weapon).flatten();
        pixel(weapon.map_or(Art::RustySword, |it| look::item(Item::Weapon(it))))
    };
    let dodges = live(move || readiness.get().1.to_string());
    let dodge = view! { {pixel(Art::Swirl)}<small>{dodges}</small> }.into_any();
    let mut buttons = vec![
        button(app, "Attack", "Space", dynamic(weapon), None),
        button(app, "Dodge", "Shift", dodge, Some((0, Action::Dodge))),
    ];
    for ((slot, ability), key) in (1..).zip(Ability::ALL).zip(["1", "2", "3", "4"]) {
        let picture = pixel(look::ability(ability));
        buttons.push(button(
            app,
            ability.name(),
            key,
            picture,
            Some((slot, Action::Cast(ability))),
        ));
    }
    group("moves", buttons)
}

/// A move is an action with its place in the HUD's readiness. Without one the button attacks for
/// as long as it is held.
fn button(
    app: App,
    name: &'static str,
    key: &'static str,
    content: AnyView,
    action: Option<(usize, Action)>,
) -> AnyView {
    let down = move |event: PointerEvent| {
        capture(&event);
        match action {
            Some((_, action)) => app.steer(|controls| controls.act(action)),
            None => app.press(Key::Attack),
        }
    };
    let up = move |_| {
        if action.is_none() {
            app.steer(|controls| controls.release(Key::Attack));
        }
    };
    let ready = move || action.map_or(Gauge(100), |(slot, _)| app.gauges.readiness.get().0[slot]);
    view! {
        <button type="button" class="move" tabindex="-1" title=name
            style=("--share", live(move || share(ready())))
            on:pointerdown=down on:lostpointercapture=up>
            <span class="unseen">{name}</span>{content}<kbd>{key}</kbd>
        </button>
    }
    .into_any()
}

fn interaction(app: App, interaction: Interaction) -> AnyView {
    let (label, keys, tone) = match interaction {
        Interaction::Descend => ("Take the exit", "E", Tone::Good),
        Interaction::Open => ("Open", "E", Tone::Rich),
        Interaction::Drink => ("Drink", "E", Tone::Good),
        Interaction::Refuse => ("Refuse, for Risk", "Shift+E", Tone::Eerie),
        Interaction::ShadowStep => ("Shadow Step", "Shift+E", Tone::Eerie),
        Interaction::Trade => ("Trade", "E", Tone::Rich),
    };
    let content = view! { <kbd>{keys}</kbd>{label} }.into_any();
    tap(
        format!("button {}", tone.class()),
        Some(label),
        content,
        Box::new(move || app.perform(interaction)),
    )
}
