//! From the form's settings to a request.

use grudgeball_core::wire::{Settings, SettingsRequest};

/// Only what differs, so that it cannot undo what another moderator has changed meanwhile.
pub(crate) fn changes(saved: &Settings, draft: &Settings) -> SettingsRequest {
    let text = |saved: &Option<String>, draft: &Option<String>| {
        (saved != draft).then(|| draft.clone().unwrap_or_default())
    };
    let mut games = draft.games.clone();
    games.retain(|id, is_on| saved.games.get(id) != Some(is_on));
    SettingsRequest {
        name: text(&saved.name, &draft.name),
        day_start: Some(draft.day_start).filter(|&start| start != saved.day_start),
        rest_days: Some(draft.rest_days.clone()).filter(|days| *days != saved.rest_days),
        invitation: text(&saved.invitation, &draft.invitation),
        games,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_request_names_only_what_was_edited() {
        let games = json!({ "crawler": true, "catacombs": true });
        let saved =
            json!({ "name": "Tokyo", "dayStart": -4, "restDays": ["sunday"], "games": games });
        let saved: Settings = from_value(saved).unwrap();
        let mut draft = Settings { name: None, ..saved.clone() };
        draft.games.insert("crawler".into(), false);
        let expected = json!({ "name": null, "games": { "crawler": false } });
        assert_eq!(changes(&saved, &draft), from_value(expected).unwrap());
    }
}
