//! Which key the bot presses.

use grudgeball_core::crawler::rules::TILE_PX;
use grudgeball_core::crawler::{
    Ability, Action, Boon, Game, Item, Modifier, Monster, Prompt, Synergy, Ware,
};

use super::{gap_px, is_hurried};

fn cast(game: &Game, ability: Ability) -> Option<Action> {
    (game.avatar().cooldown_ticks(ability) == 0).then_some(Action::Cast(ability))
}

fn slot(game: &Game, is_wanted: impl Fn(&Item) -> bool) -> Option<u8> {
    game.hero().bag.iter().position(is_wanted).map(|slot| slot as u8)
}

fn health_pct(game: &Game) -> i32 {
    game.hero().hp * 100 / game.stats().max_hp
}

fn is_cursed(game: &Game) -> bool {
    game.floor().modifier == Some(Modifier::CursedFloor)
}

pub(super) fn care(game: &Game, foes: &[&Monster]) -> Option<Action> {
    let health_pct = health_pct(game);
    let is_beset = game.hero().blocks == 0 && foes.first().is_some_and(|it| gap_px(game, it) < 30);
    let potion = slot(game, |item| matches!(item, Item::HealthPotion | Item::MegaPotion));
    let shield = slot(game, |item| *item == Item::Shield);
    let choices = [
        cast(game, Ability::Heal).filter(|_| health_pct < 70),
        potion.map(Action::Use).filter(|_| health_pct < 40 && !is_cursed(game)),
        cast(game, Ability::Shield).filter(|_| is_beset),
        shield.map(Action::Use).filter(|_| is_beset && health_pct < 50),
    ];
    choices.into_iter().flatten().next()
}

pub(super) fn offend(game: &Game, foes: &[&Monster]) -> Option<Action> {
    let at = game.avatar().at;
    let foe = foes.first()?;
    let crowd = foes.iter().filter(|foe| at.is_within(6 * TILE_PX, foe.at)).count();
    let is_closing = (4..24).contains(&gap_px(game, foe)) && !game.lock().is_open();
    let choices = [
        cast(game, Ability::Fireball).filter(|_| at.is_within(5 * TILE_PX, foe.at)),
        cast(game, Ability::DashStrike).filter(|_| is_closing),
        slot(game, |item| *item == Item::Bomb).map(Action::Use).filter(|_| crowd >= 4),
    ];
    choices.into_iter().flatten().next()
}

/// What to do at a heal tile.
pub(super) fn spring(game: &Game) -> Option<Action> {
    match health_pct(game) {
        _ if is_cursed(game) => None,
        ..60 => Some(Action::Interact),
        _ => (game.hero().risk < 16).then_some(Action::Refuse),
    }
}

pub(super) fn chore(game: &Game) -> Option<Action> {
    let hero = game.hero();
    let is_open = game.lock().is_open();
    let is_on_offer = |ware: &Ware| game.is_for_sale(*ware) && ware.price() <= hero.gold;
    let wares = [Ware::MaxHp, Ware::AttackBoost, Ware::DefenseBoost, Ware::CritBoost];
    let spare_weapon = slot(game, |item| matches!(item, Item::Weapon(_)));
    match game.prompt() {
        Some(Prompt::Exit(_)) if is_open => Some(Action::Interact),
        Some(Prompt::Chest(_)) => Some(Action::Interact),
        Some(Prompt::Heal(_)) => spring(game),
        _ if is_open && is_hurried(game) && hero.has(Synergy::ShadowStep) => {
            Some(Action::ShadowStep)
        }
        _ if hero.bag.len() == usize::from(hero.slots) => spare_weapon.map(Action::Drop),
        _ => wares.into_iter().find(is_on_offer).map(Action::Buy),
    }
}

/// A boon that completes a duo, or else any: it does not know which are strong.
pub(super) fn choose(game: &Game) -> Option<Action> {
    let hero = game.hero();
    let offer = game.offer();
    let completes = |&boon: &Boon| hero.rank(boon) == 0 && hero.rank(boon.partner().1) > 0;
    let any = (game.run().tally.kills as usize).checked_rem(offer.len());
    offer.iter().position(completes).or(any).map(|index| Action::Choose(index as u8))
}
