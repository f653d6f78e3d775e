//! Showing and changing the host's settings.

use std::collections::BTreeMap;

use grudgeball_core::Weekdays;
use grudgeball_core::wire::{self, Action, Code, SettingsAnswer, SettingsRequest};

use super::log::{self, Subject};
use crate::{Community, Invitation, Refusal, Result, Settings, words};

pub(crate) async fn show(community: &Community) -> Result<SettingsAnswer> {
    community.reload_settings().await?;
    Ok(describe(community))
}

/// Makes every change of the request, or none. The log names each setting and holds no value.
pub(crate) async fn change(
    community: &Community,
    moderator: &str,
    request: &SettingsRequest,
) -> Result<SettingsAnswer> {
    let mut has_begun = false;
    for game in community.games() {
        has_begun |= request.day_start.is_some() && game.has_begun(community).await?;
    }
    let change = community.transact(|mut tx| async move {
        let before = tx.read(Settings::key()).await?.unwrap_or_default();
        let after = amended(community, before.clone(), request, has_begun)?;
        if after != before {
            tx.set(&Settings::key(), &after, None);
        }
        for setting in differences(&before, &after) {
            let subject = Subject::Setting(setting.to_owned());
            log::note(community, &mut tx, moderator, Action::ChangeSetting, subject);
        }
        Ok::<_, Refusal>(after)
    });
    community.settings_copy().saved(change.await?);
    Ok(describe(community))
}

fn amended(
    community: &Community,
    mut settings: Settings,
    request: &SettingsRequest,
    has_begun: bool,
) -> Result<Settings> {
    let SettingsRequest { name, day_start, rest_days, invitation, games } = request;
    let now_ms = community.clock().now_ms();
    if let Some(typed) = name {
        settings.name = unless_blank(typed).map(words::vet).transpose()?.map(String::from);
    }
    match *day_start {
        Some(start) if has_begun => settings.calendar.set_day_start(start, now_ms),
        Some(start) => settings.calendar.set_first_day_start(start, now_ms),
        None => {}
    }
    if let Some(days) = rest_days {
        let days = Weekdays::from_iter(days.iter().copied());
        if days.others() == 0 {
            return Err(bad_request("Leave at least one day of the week that is no rest day."));
        }
        settings.calendar.set_rest_days(days, settings.calendar.day_at(now_ms));
    }
    if let Some(typed) = invitation {
        settings.invitation = unless_blank(typed).map(Invitation::parse).transpose()?;
        if settings.invitation.is_some() && !community.policy().takes_invitations {
            let message = "Only a self-hosted server takes an invitation code.";
            return Err(Refusal::new(Code::WrongHost, message));
        }
    }
    switch_games(community, &mut settings, games)?;
    Ok(settings)
}

fn switch_games(
    community: &Community,
    settings: &mut Settings,
    switches: &BTreeMap<String, bool>,
) -> Result<()> {
    let ids = Vec::from_iter(community.games().iter().map(|game| game.id()));
    for (id, &is_on) in switches {
        if !ids.contains(&id.as_str()) {
            return Err(bad_request(format!("The games here are {}.", ids.join(", "))));
        }
        if is_on {
            settings.games_off.remove(id);
        } else {
            settings.games_off.insert(id.clone());
        }
    }
    let has_game = ids.iter().any(|id| settings.is_on(id));
    if has_game { Ok(()) } else { Err(bad_request("Leave at least one game on.")) }
}

/// The settings that differ, as the log calls them.
fn differences(before: &Settings, after: &Settings) -> impl Iterator<Item = &'static str> {
    let settings = [
        ("the community's name", before.name != after.name),
        ("the day's start", before.calendar.day_start() != after.calendar.day_start()),
        ("the rest days", before.calendar.rest_days() != after.calendar.rest_days()),
        ("the invitation code", before.invitation != after.invitation),
        ("which games are on", before.games_off != after.games_off),
    ];
    settings.into_iter().filter_map(|(setting, differs)| differs.then_some(setting))
}

fn describe(community: &Community) -> SettingsAnswer {
    let settings = community.settings();
    let games = community.games().iter().map(|game| game.id());
    SettingsAnswer {
        settings: wire::Settings {
            name: settings.name.clone(),
            day_start: settings.calendar.day_start(),
            rest_days: settings.calendar.rest_days().iter().collect(),
            invitation: settings.invitation.as_ref().map(|code| code.as_str().to_owned()),
            games: games.map(|id| (id.to_owned(), settings.is_on(id))).collect(),
        },
        community: community.info(community.now()),
    }
}

fn unless_blank(typed: &str) -> Option<&str> {
    Some(typed).filter(|typed| !typed.trim().is_empty())
}

fn bad_request(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::BadRequest, message.into())
}
