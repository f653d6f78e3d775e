//! Objects whose names are flagged, and the objects of today and tomorrow.

use grudgeball_client::kit::{action, live, maybe};
use grudgeball_core::fold_name;
use grudgeball_core::grudgeball::board_name;
use grudgeball_core::grudgeball::wire::{Dossier, Object, Ruling};
use leptos::prelude::*;

use super::parts::{self, command_button};
use crate::desk::{Command, Desk};
use crate::look::{self, Look};
use crate::ui::tag;

pub(super) fn flagged(desk: Desk) -> AnyView {
    let rows = move |mut dossiers: Vec<Dossier>| {
        dossiers.sort_by_key(|dossier| (dossier.ruling.is_some(), !dossier.hidden));
        dossiers.iter().map(|dossier| card(desk, dossier)).collect()
    };
    view! {
        <h2>"Objects' names"</h2>
        <p class="hint">"Three flags hide a name until you decide. A name that you keep stays."</p>
        {parts::list(desk.flagged_objects, "Nobody has flagged an object's name.", rows)}
    }
    .into_any()
}

pub(super) fn current(desk: Desk) -> AnyView {
    let search = RwSignal::new(String::new());
    let rows = move |mut dossiers: Vec<Dossier>| {
        let sought = fold_name(&search.get());
        dossiers.retain(|Dossier { object, typed_name, .. }| {
            let texts = [&object.name, &object.author, &object.id.to_string()];
            texts.into_iter().chain(typed_name).any(|text| fold_name(text).contains(&sought))
        });
        dossiers.sort_by_key(|dossier| (!dossier.purged, dossier.object.house));
        dossiers.iter().map(|dossier| card(desk, dossier)).collect()
    };
    let is_paged = Memo::new(move |_| desk.has_more_objects.get() || desk.objects_page.get() > 0);
    view! {
        {parts::field("Find by name, author or id", "search", search)}
        {maybe(move || is_paged.get().then(|| pager(desk)))}
        {parts::list(desk.objects, "No object of today or tomorrow matches.", rows)}
    }
    .into_any()
}

fn pager(desk: Desk) -> AnyView {
    let page = desk.objects_page;
    let back = move || desk.show_objects_page(page.get().saturating_sub(1));
    let on = move || desk.show_objects_page(page.get() + 1);
    view! {
        <div class="row">
            {action("button", "Previous", move || page.get() != 0, back)}
            <h2>{live(move || format!("Page {}", page.get() + 1))}</h2>
            {action("button", "Next", move || desk.has_more_objects.get(), on)}
        </div>
        <p class="hint">"The field above looks through this page. The Find tab searches every board."</p>
    }
    .into_any()
}

fn card(desk: Desk, dossier: &Dossier) -> AnyView {
    let name = dossier.typed_name.clone().unwrap_or_else(|| dossier.object.name.clone());
    let object = Object { name, ..dossier.object.clone() };
    let day = parts::day(desk, object.id.day());
    let place = format!("{day} · {} · {}", board_name(object.id.board), look::place(object.cell));
    view! {
        <li class=format!("card {}", Look::of(object.kind).side_class()) class:purged=dossier.purged>
            {tag::tag(&object, tag::count(&object))}
            <p class="row hint"><span>{place}</span>{status(dossier)}</p>
            <div class="actions">{actions(desk, dossier, &object)}</div>
        </li>
    }
    .into_any()
}

fn status(dossier: &Dossier) -> Option<AnyView> {
    let (class, words) = match (dossier.ruling, dossier.flags) {
        _ if dossier.purged => ("chip menace", "Purged".into()),
        (Some(Ruling::Kept), _) => ("chip angel", "Kept".into()),
        (Some(Ruling::Hidden), _) => ("chip menace", "Hidden".into()),
        (None, 0) if dossier.reported => ("chip neutral", "Flagged".into()),
        (None, 0) => return None,
        (None, 1) => ("chip neutral", "1 flag".into()),
        (None, flags) if dossier.hidden => ("chip menace", format!("Hidden by {flags} flags")),
        (None, flags) => ("chip neutral", format!("{flags} flags")),
    };
    Some(view! { <span class=class>{words}</span> }.into_any())
}

fn actions(desk: Desk, dossier: &Dossier, object: &Object) -> Vec<AnyView> {
    let (id, name) = (object.id, || object.name.clone());
    let rule = |label, ruling| {
        command_button(desk, "button", label, Command::Rule { id, name: name(), ruling })
    };
    let mut actions = Vec::new();
    if dossier.purged {
        actions.push(command_button(
            desk,
            "button",
            "Undo purge",
            Command::UndoPurge { id, name: name() },
        ));
    } else {
        let is_flagged = dossier.flags > 0 || dossier.reported;
        if dossier.hidden || (is_flagged && dossier.ruling.is_none()) {
            actions.push(rule("Keep", Ruling::Kept));
        }
        if dossier.typed_name.is_some() && dossier.ruling != Some(Ruling::Hidden) {
            actions.push(rule("Hide", Ruling::Hidden));
        }
        // An object of any day may stand today, as a survivor or on a lower floor.
        let purge = Command::Purge { id, name: name() };
        actions.push(command_button(desk, "button danger", "Purge", purge));
    }
    actions.extend(dossier.planter_id.iter().map(|id| parts::ban_button(desk, id, &object.author)));
    actions
}
