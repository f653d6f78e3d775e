//! What a hero can do with their bag between fights.

use crate::rules::log::Log;
use crate::rules::{Denied, Fighter, Hero, Item, Seat, Tone};

pub(super) fn drink(seat: Seat, hero: &mut Hero, slot: usize, log: &mut Log) -> Result<(), Denied> {
    let Some(Item::Potion(_)) = hero.bag.get(slot) else { return Err(Denied::NoPotion) };
    if hero.wounds() == 0 {
        return Err(Denied::Unhurt);
    }
    let healed = hero.heal(hero.potion_hp(slot));
    hero.bag.remove(slot);
    let text = format!("{} drinks a potion: +{healed} HP.", hero.name);
    log.say_hp(Tone::Heal, Fighter::Hero(seat), hero.hp, text);
    Ok(())
}

pub(super) fn give(
    heroes: &mut [Hero],
    seat: Seat,
    slot: usize,
    to: Seat,
    log: &mut Log,
) -> Result<(), Denied> {
    let [giver, taker] = heroes.get_disjoint_mut([seat, to]).map_err(|_| Denied::NoSuchThing)?;
    if !taker.has_room() {
        return Err(Denied::TheirBagFull);
    }
    let item = take(giver, slot)?;
    taker.bag.push(item);
    let text = format!("{} hands {} the {item} ({}).", giver.name, taker.name, item.help());
    log.say(Tone::Loot, text);
    Ok(())
}

pub(super) fn sell(hero: &mut Hero, slot: usize, log: &mut Log) -> Result<(), Denied> {
    let item = take(hero, slot)?;
    hero.gold += item.resale();
    log.say(Tone::Loot, format!("{} sells the {item} for {} gold.", hero.name, item.resale()));
    Ok(())
}

pub(super) fn discard(hero: &mut Hero, slot: usize, log: &mut Log) -> Result<(), Denied> {
    let item = take(hero, slot)?;
    log.say(Tone::Plain, format!("{} drops the {item}.", hero.name));
    Ok(())
}

fn take(hero: &mut Hero, slot: usize) -> Result<Item, Denied> {
    if slot < hero.bag.len() { Ok(hero.bag.remove(slot)) } else { Err(Denied::NoSuchThing) }
}
