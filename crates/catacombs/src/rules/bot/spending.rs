//! What the bot does with gold, offers and its bag. It weighs everything in gold.

use crate::rules::choice::{Cost, Gain};
use crate::rules::{Command, Hero, Item, Offer, Relic, Seat, Talent, Ware};

const ATK_GOLD: u32 = 60;
const DEF_GOLD: u32 = 70;
const FULL_HP_GOLD: u32 = 8;
/// It leaves the rest of its bag free for gear.
const MAX_POTIONS: usize = 7;
/// Below this share of its HP it drinks between fights, and risks none at an event.
const LOW_HP_PCT: u32 = 45;

/// Between fights: drinks when hurt, and hands spare gear to whoever can use it.
pub(super) fn tidy(heroes: &[Hero], seat: Seat) -> Option<Command> {
    let hero = &heroes[seat];
    let potion = hero.best_slot(Item::Potion(0)).filter(|_| hero.health_pct() < LOW_HP_PCT);
    potion.map(Command::Drink).or_else(|| {
        (0..hero.bag.len()).filter(|&slot| !hero.is_equipped(slot)).find_map(|slot| {
            let can_use = |other: &Hero| other.has_room() && other.gain_from(hero.bag[slot]) > 0;
            heroes.iter().position(can_use).map(|other| Command::Give(slot, other))
        })
    })
}

pub(super) fn shop(hero: &Hero, shelf: &[Ware]) -> Command {
    let within_reach = (0..shelf.len()).filter(|&index| {
        let ware = shelf[index];
        ware.price() <= hero.gold && ware.fits(hero) && 2 * worth(hero, ware) > ware.price()
    });
    let bargain = within_reach.max_by_key(|&at| 100 * worth(hero, shelf[at]) / shelf[at].price());
    hero.spare_slot().map(Command::Sell).or(bargain.map(Command::Buy)).unwrap_or(Command::Leave)
}

pub(super) fn choose(hero: &Hero, offers: &[Offer]) -> Option<Command> {
    let open = offers.iter().enumerate().filter(|(_, offer)| offer.check(hero).is_ok());
    open.max_by_key(|(_, offer)| profit(hero, offer)).map(|(index, _)| Command::Choose(index))
}

fn profit(hero: &Hero, offer: &Offer) -> i64 {
    let gain = match offer.gain {
        Gain::Nothing => 0,
        Gain::Hp(hp) => hp.min(hero.wounds()),
        Gain::FullHp(hp) => hp * FULL_HP_GOLD,
        Gain::Atk(atk) => atk * ATK_GOLD,
        Gain::Def(def) => def * DEF_GOLD,
        // Shops are few, so a coin in the purse is worth less than its face.
        Gain::Gold(gold) => gold / 2,
        Gain::Ware(ware) => worth(hero, ware),
        // It prefers those of its own class.
        Gain::Talent(talent) => u32::from(!Talent::COMMON.contains(&talent)),
    };
    let cost = match offer.cost {
        Cost::Free => 0,
        Cost::Hp(hp) if (hero.hp - hp) * 100 < hero.base_stats.hp * LOW_HP_PCT => u32::MAX,
        Cost::Hp(hp) => hp,
        Cost::FullHp(hp) => hp * FULL_HP_GOLD,
        Cost::Gold(gold) => gold / 2,
    };
    i64::from(gain * offer.odds_pct / 100) - i64::from(cost)
}

fn worth(hero: &Hero, ware: Ware) -> u32 {
    match ware {
        Ware::Item(item @ Item::Weapon(_)) => hero.gain_from(item) * ATK_GOLD,
        Ware::Item(item @ Item::Armour(_)) => hero.gain_from(item) * DEF_GOLD,
        Ware::Item(Item::Potion(_)) if hero.potions() >= MAX_POTIONS => 0,
        Ware::Item(Item::Potion(hp)) => hp,
        Ware::Relic(Relic::Whetstone | Relic::Scale | Relic::Fang | Relic::Chalice) => 200,
        Ware::Relic(Relic::Penny | Relic::Bezoar | Relic::Cloak) => 80,
    }
}
