//! What each event says, and how it sounds.

use grudgeball_core::crawler::wire::Quote;
use grudgeball_core::crawler::{Ability, Effect, Ending, Event, Game, Item, Rarity};

use crate::look::Tone;
use crate::sound::Sound;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Toast {
    pub(crate) tone: Tone,
    pub(crate) title: String,
    pub(crate) text: String,
}

/// A weapon belongs to whoever wrote the comment that names it.
pub(crate) fn item_name(item: Item, quotes: &[Quote]) -> String {
    let Item::Weapon(weapon) = item else { return item.name().into() };
    let owner = weapon.mention.among(quotes).and_then(|quote| quote.author.as_deref());
    let owner = owner.map(|name| format!("{name}’s ")).unwrap_or_default();
    match weapon.rarity {
        Rarity::Common => format!("{owner}{}", item.name()),
        rarity => format!("{owner}{} {}", rarity.name(), item.name()),
    }
}

/// The words on a weapon.
pub(crate) fn credit(item: Item, quotes: &[Quote]) -> Option<String> {
    let Item::Weapon(weapon) = item else { return None };
    weapon.mention.among(quotes).map(|quote| format!("“{}”", quote.text))
}

pub(super) fn toast(event: Event, quotes: &[Quote]) -> Option<Toast> {
    let toast = |tone, title: &str, text: &str| {
        Some(Toast { tone, title: title.into(), text: text.into() })
    };
    match event {
        Event::Paired(duo) => toast(Tone::Eerie, duo.name(), duo.blurb()),
        Event::ComboMilestone(kills) => toast(Tone::Eerie, &format!("{kills} in a row"), ""),
        Event::Wave(wave) => toast(Tone::Bad, &format!("Wave {wave}"), "More replies arrive"),
        Event::Hurry => toast(Tone::Bad, "Hurry!", "Each kill buys time"),
        Event::Collapsing => toast(Tone::Bad, "The floor is collapsing", "Get out!"),
        Event::Unlocked => toast(Tone::Good, "Exit unlocked", "Follow the green thread"),
        Event::Greed(gold) => toast(Tone::Rich, "Greed!", &format!("+{gold} gold at the exit")),
        Event::SecretFound(_) => toast(Tone::Rich, "A secret room", ""),
        Event::Empowered(effect) => toast(Tone::Rich, &effect.to_string(), ""),
        Event::Omen(omen, Effect::Nothing) => toast(Tone::Eerie, omen.name(), omen.blurb()),
        Event::Omen(omen, effect) => {
            toast(Tone::Eerie, omen.name(), &format!("{} {effect}", omen.blurb()))
        }
        Event::Refused(tokens) => {
            toast(Tone::Eerie, &format!("{tokens} Risk"), "More gold and XP from now on")
        }
        Event::Saved => toast(Tone::Cool, "Saved", "You can go on from these stairs"),
        Event::PickedUp(item) => {
            let words = credit(item, quotes);
            let words = words.as_deref().unwrap_or(item.blurb());
            toast(Tone::of_item(item), &item_name(item, quotes), words)
        }
        Event::Synergy(synergy) => toast(Tone::Eerie, synergy.name(), synergy.blurb()),
        Event::Achieved(achievement) => toast(Tone::Rich, achievement.name(), "Achievement earned"),
        Event::Denied(denial) => toast(Tone::Plain, "", &denial.to_string()),
        _ => None,
    }
}

pub(super) fn sound(event: Event, game: &Game) -> Option<Sound> {
    Some(match event {
        Event::Swung => Sound::Swing,
        Event::Dodged | Event::Cast(Ability::DashStrike) => Sound::Dodge,
        Event::Cast(Ability::Fireball) | Event::Fired(..) | Event::Blasted(..) => Sound::Fire,
        Event::Hit { crit: true, .. } => Sound::Crit,
        Event::Hit { .. } => Sound::Hit,
        Event::Killed { .. } => Sound::Kill { combo: game.combo().kills },
        Event::Hurt(..) => Sound::Hurt,
        Event::Blocked | Event::Cast(Ability::Shield) | Event::Used(Item::Shield) => Sound::Block,
        Event::Healed(_) | Event::Saved => Sound::Heal,
        Event::LevelledUp(_) | Event::Achieved(_) | Event::Synergy(_) | Event::Paired(_) => {
            Sound::Level
        }
        Event::Woke(species, _) if species.is_boss() => Sound::Growl,
        Event::Wave(_) => Sound::Growl,
        Event::Blinked(..) | Event::ShadowStepped(_) | Event::Arced(..) => Sound::Blink,
        Event::Collapsing | Event::SecretFound(_) | Event::Used(Item::Bomb) => Sound::Blast,
        Event::Unlocked => Sound::Unlock,
        Event::ChestOpened(..) | Event::Greed(_) | Event::Bought(_) => Sound::Coin,
        Event::PickedUp(_) | Event::Empowered(_) | Event::Chose(_) => Sound::Loot,
        Event::Omen(..) | Event::Refused(_) => Sound::Omen,
        Event::Denied(_) => Sound::Denied,
        Event::Ended => match game.run().ending {
            None => Sound::Descend,
            Some(Ending::Won) => Sound::Victory,
            Some(Ending::Died(_)) => Sound::Death,
        },
        _ => return None,
    })
}
