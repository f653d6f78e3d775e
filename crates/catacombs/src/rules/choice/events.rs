//! The table of chests and events, with what each offers.

use super::{Choice, Cost, Gain, Occasion, Offer};
use crate::rules::dice::{FloorDice, share};
use crate::rules::numbers::{self, CHEST_BOUNTIES, CHEST_RELIC_PCT, MAX_PARTY, TALENTS_OFFERED};
use crate::rules::{Hero, Item, Talent, Ware};

type Offers = fn(&Hero, u32, &mut FloorDice) -> Vec<Offer>;

const EVENTS: [(&str, &str, Offers); 6] = [
    ("A clear spring", "Cold water runs from the mouth of a stone lion.", spring),
    ("A black altar", "The bowl on it is dry, and has been waiting a long time.", altar),
    ("A dead smith", "He has not noticed. His forge is hot and his prices are fair.", smith),
    ("A gambling ghost", "It rattles two knucklebones. They used to be its own.", gambler),
    ("A sealed tomb", "Someone was buried here with their best. The lid has teeth.", tomb),
    ("A whispering book", "It knows your name, and is sure that you two will get along.", book),
];

const WALK_ON: Offer = free("Walk on", Gain::Nothing);

impl Choice {
    #[cfg(test)]
    pub(crate) fn event_titles() -> impl Iterator<Item = &'static str> {
        EVENTS.into_iter().map(|(title, ..)| title)
    }

    pub(in crate::rules) fn event(heroes: &[Hero], depth: u32, dice: &mut FloorDice) -> Self {
        Self::new(Occasion::Event, dice.pick(&EVENTS).unwrap_or(EVENTS[0]), heroes, depth, dice)
    }

    pub(in crate::rules) fn chest(heroes: &[Hero], depth: u32, dice: &mut FloorDice) -> Self {
        let story = "The lid is heavy. There is time for each of you to snatch one thing.";
        Self::new(Occasion::Treasure, ("A treasure chest", story, chest), heroes, depth, dice)
    }

    pub(in crate::rules) fn hoard(heroes: &[Hero], depth: u32, dice: &mut FloorDice) -> Self {
        let story = "Its owner has no more use for it. Each of you may carry off one prize.";
        Self::new(Occasion::Treasure, ("The hoard", story, hoard), heroes, depth, dice)
    }

    /// `None` if nobody is owed a talent.
    pub(in crate::rules) fn training(
        heroes: &[Hero],
        depth: u32,
        dice: &mut FloorDice,
    ) -> Option<Self> {
        let is_owed = |seat: usize| heroes.get(seat).is_some_and(|it| it.is_owed_a_talent(depth));
        let is_done = std::array::from_fn(|seat| !is_owed(seat));
        let story = "The way down has taught you something. It lasts for the whole run.";
        let lesson = ("Learn a talent", story, talents as Offers);
        is_done
            .contains(&false)
            .then(|| Self { is_done, ..Self::new(Occasion::Training, lesson, heroes, depth, dice) })
    }

    fn new(
        occasion: Occasion,
        (title, story, offers): (&'static str, &'static str, Offers),
        heroes: &[Hero],
        depth: u32,
        dice: &mut FloorDice,
    ) -> Self {
        let offers = heroes.iter().map(|hero| offers(hero, depth, dice)).collect();
        Self { occasion, title, story, offers, is_done: [false; MAX_PARTY] }
    }
}

fn talents(hero: &Hero, _: u32, dice: &mut FloorDice) -> Vec<Offer> {
    let open = Talent::of(hero.class).into_iter().chain(Talent::COMMON);
    let mut open = Vec::from_iter(open.filter(|talent| !hero.talents.contains(talent)));
    let draw = || {
        let talent = dice.pick(&open)?;
        open.retain(|&other| other != talent);
        Some(free(talent.name(), Gain::Talent(talent)))
    };
    std::iter::from_fn(draw).take(TALENTS_OFFERED).collect()
}

fn chest(hero: &Hero, depth: u32, dice: &mut FloorDice) -> Vec<Offer> {
    let second = match relic(hero, dice).filter(|_| dice.chance(CHEST_RELIC_PCT)) {
        Some(relic) => free("Take the relic", relic),
        None => free("Take the potion", item(Item::potion(depth))),
    };
    let gear = if dice.chance(50) { weapon(depth, dice) } else { armour(depth, dice) };
    vec![gear, second, gold(depth, dice)]
}

fn hoard(hero: &Hero, depth: u32, dice: &mut FloorDice) -> Vec<Offer> {
    let relic = relic(hero, dice).map(|relic| free("Take the relic", relic));
    let rest = [weapon(depth, dice), armour(depth, dice), gold(depth, dice)];
    relic.into_iter().chain(rest).collect()
}

fn spring(hero: &Hero, depth: u32, _: &mut FloorDice) -> Vec<Offer> {
    let drink = free("Drink", Gain::Hp(share(hero.base_stats.hp, 50)));
    vec![free("Fill a flask", item(Item::potion(depth))), drink]
}

fn altar(hero: &Hero, _: u32, dice: &mut FloorDice) -> Vec<Offer> {
    let gift = relic(hero, dice).unwrap_or(Gain::Atk(1));
    let bleed = priced("Bleed", Cost::Hp(share(hero.base_stats.hp, 35)), gift);
    vec![bleed, free("Pray", Gain::Hp(share(hero.base_stats.hp, 15)))]
}

fn smith(_: &Hero, depth: u32, _: &mut FloorDice) -> Vec<Offer> {
    let fee = Cost::Gold(3 * numbers::bounty_gold(depth));
    vec![priced("Sharpen", fee, Gain::Atk(2)), priced("Reinforce", fee, Gain::Def(1)), WALK_ON]
}

fn gambler(hero: &Hero, depth: u32, _: &mut FloorDice) -> Vec<Offer> {
    let stake = 2 * numbers::bounty_gold(depth);
    let gold = priced("Stake gold", Cost::Gold(stake), Gain::Gold(3 * stake));
    let blood =
        priced("Stake blood", Cost::Hp(share(hero.base_stats.hp, 20)), Gain::Gold(3 * stake));
    vec![Offer { odds_pct: 50, ..gold }, Offer { odds_pct: 50, ..blood }, WALK_ON]
}

fn tomb(hero: &Hero, depth: u32, dice: &mut FloorDice) -> Vec<Offer> {
    let heirloom = if dice.chance(50) {
        Item::Weapon(numbers::weapon_bonus(depth).1)
    } else {
        Item::Armour(numbers::armour_bonus(depth).1)
    };
    let grab = |name, pct| priced(name, Cost::Hp(share(hero.base_stats.hp, pct)), item(heirloom));
    vec![grab("Climb in", 35), Offer { odds_pct: 40, ..grab("Reach in", 10) }, WALK_ON]
}

fn book(hero: &Hero, _: u32, _: &mut FloorDice) -> Vec<Offer> {
    let read = priced("Read aloud", Cost::FullHp(share(hero.base_stats.hp, 10)), Gain::Atk(3));
    vec![read, free("Burn it", Gain::FullHp(5))]
}

fn weapon(depth: u32, dice: &mut FloorDice) -> Offer {
    free("Take the weapon", item(Item::weapon(depth, dice)))
}

fn armour(depth: u32, dice: &mut FloorDice) -> Offer {
    free("Take the armour", item(Item::armour(depth, dice)))
}

fn gold(depth: u32, dice: &mut FloorDice) -> Offer {
    free("Take the gold", Gain::Gold(dice.between(CHEST_BOUNTIES) * numbers::bounty_gold(depth)))
}

fn relic(hero: &Hero, dice: &mut FloorDice) -> Option<Gain> {
    hero.missing_relic(dice).map(|relic| Gain::Ware(Ware::Relic(relic)))
}

fn item(item: Item) -> Gain {
    Gain::Ware(Ware::Item(item))
}

const fn free(name: &'static str, gain: Gain) -> Offer {
    priced(name, Cost::Free, gain)
}

const fn priced(name: &'static str, cost: Cost, gain: Gain) -> Offer {
    Offer { name, cost, gain, odds_pct: 100 }
}
