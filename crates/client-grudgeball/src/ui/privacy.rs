//! Objecting to a name, removing one's own, and deleting one's data.

use grudgeball_core::grudgeball::wire::Object;
use leptos::prelude::*;

use super::bind::WHEN_FREE;
use super::kit;
use crate::app::App;
use crate::game::{Action, Game, NameAction, Question};
use crate::look;

/// Flags another player's name for an object, or removes one's own.
pub(super) fn name_link(app: App, object: &Object) -> Option<AnyView> {
    let (label, action) = match app.read(|game| game.name_action(object))? {
        NameAction::Flag => ("Flag name", Action::Flag(object.id)),
        NameAction::Remove => {
            let name = look::name(object).into();
            ("Remove name", Action::Ask(Question::RemoveName { object: object.id, name }))
        }
    };
    Some(app.button("link", label, WHEN_FREE, action))
}

pub(super) fn unnamed_link(app: App) -> AnyView {
    let choice =
        |game: &Game| game.career.as_ref().filter(|_| !game.is_demo()).map(|it| it.unnamed);
    app.show(choice, |app, is_unnamed| {
        let words = |is_unnamed| {
            if is_unnamed { "Name me as a victim again" } else { "Do not name me as a victim" }
        };
        is_unnamed
            .map(|it| app.button("link", words(it), WHEN_FREE, Action::ToggleUnnamed))
            .into_any()
    })
}

pub(super) fn erase_link(app: App) -> AnyView {
    app.show_if(
        |game| game.me.is_some() && !game.is_demo(),
        |app| app.button("link", "Delete my data", WHEN_FREE, Action::Ask(Question::Erase)),
    )
}

pub(super) fn question(app: App) -> AnyView {
    let asked = Memo::new(move |_| app.read(|game| game.question.as_ref().map(wording)));
    kit::confirm(move || asked.get(), move |is_yes| app.act(Action::Answer(is_yes)))
}

fn wording(question: &Question) -> kit::Question {
    match question {
        Question::Erase => kit::Question {
            title: "Delete your data?".into(),
            consequence: "Your name, scores, streak, career, feuds and saved progress go for good, from \
                every game here. What you planted stays in play, with nothing of yours on it. \
                Marbles that you spent today stay spent until the day ends.",
            yes: "Delete",
        },
        Question::RemoveName { name, .. } => kit::Question {
            title: format!("Remove the name “{name}”?"),
            consequence: "Your object plays on under a generated name. You cannot name it again.",
            yes: "Remove it",
        },
        Question::FlagPlayer { name, .. } => kit::Question {
            title: format!("Flag the name “{name}”?"),
            consequence: "A moderator will look at it. The player is not told who asked.",
            yes: "Flag it",
        },
    }
}
