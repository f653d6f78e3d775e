//! What a press does in the dungeon. `screens/controls.rs` tells the player of the keys.

use super::press::{next, pick};
use super::{Overlay, Press, Selection};
use crate::room::{Play, Wish};
use crate::rules::{Action, Aim, Command, Direction, Fight, Fighter, Phase, Run, Seat, Skill};
use crate::terminal::keyboard::Key;

pub(super) fn press(
    play: &Play,
    seat: Seat,
    selection: &mut Selection,
    press: &Press,
) -> Option<Wish> {
    let run = play.shown();
    let command = match (run.phase(), press) {
        _ if selection.overlay.is_some() => bag(run, seat, selection, press),
        (Phase::Fighting(it), _) => {
            let action = fight(run, it, seat, selection, press)?;
            // The next turn's intents are not shown yet, so nothing is chosen for it.
            if play.is_revealing() {
                return Some(Wish::Hurry);
            }
            Some(Command::Act(action))
        }
        (Phase::Won | Phase::Lost, _) => None,
        (_, Press::Key(Key::Char('b')) | Press::Hero(_)) => {
            selection.ally = match *press {
                Press::Hero(other) if other != seat => Some(other),
                _ => next(run.heroes().len(), seat, &Key::Down, |it| it != seat),
            };
            selection.overlay = Some(Overlay::Bag { slot: 0 });
            None
        }
        (Phase::Exploring, _) => return explore(run, press),
        (Phase::Choosing(choice), _) if run.is_waiting_for(seat) => {
            pick(&mut selection.row, choice.offers(seat).len(), press).map(Command::Choose)
        }
        (Phase::Choosing(_), _) => None,
        (Phase::Shopping(_), Press::Key(Key::Char('d'))) => Some(Command::Leave),
        (Phase::Shopping(shop), _) => {
            let wares = shop.shelf(seat).len();
            let row = pick(&mut selection.row, wares + run.heroes()[seat].bag.len(), press);
            row.map(|row| row.checked_sub(wares).map_or(Command::Buy(row), Command::Sell))
        }
    };
    command.map(Wish::Command)
}

fn explore(run: &Run, press: &Press) -> Option<Wish> {
    let step = |direction| Some(Wish::Command(Command::Step(direction)));
    match press {
        Press::Key(Key::Up | Key::Char('w')) => step(Direction::North),
        Press::Key(Key::Down | Key::Char('s')) => step(Direction::South),
        Press::Key(Key::Left | Key::Char('a')) => step(Direction::West),
        Press::Key(Key::Right | Key::Char('d')) => step(Direction::East),
        Press::Key(Key::Char('m')) => Some(Wish::Command(Command::Trade)),
        Press::Key(Key::Enter | Key::Char(' ')) => Some(Wish::Explore),
        Press::Key(Key::Char('e' | '>')) => Some(Wish::Stairs),
        &Press::Tile(point) if run.can_descend() && point == run.floor().party() => {
            Some(Wish::Stairs)
        }
        &Press::Tile(point) => Some(Wish::WalkTo(point)),
        _ => None,
    }
}

fn fight(
    run: &Run,
    fight: &Fight,
    seat: Seat,
    selection: &mut Selection,
    press: &Press,
) -> Option<Action> {
    let heroes = run.heroes();
    let is_foe = |index: usize| fight.monsters().get(index).is_some_and(|it| it.is_alive());
    let is_friend = |seat: Seat| heroes.get(seat).is_some_and(|it| it.is_alive());
    let [first_skill, second_skill] = heroes[seat].class.skills();
    match *press {
        Press::Key(ref arrow @ (Key::Left | Key::Right)) => {
            selection.foe = next(fight.monsters().len(), selection.foe, arrow, is_foe)?;
        }
        Press::Key(ref arrow @ (Key::Up | Key::Down)) => {
            selection.ally = next(heroes.len(), selection.ally.unwrap_or(seat), arrow, is_friend);
        }
        Press::Row(index) if index == selection.foe => return Some(Action::Attack(index)),
        Press::Row(index) if is_foe(index) => selection.foe = index,
        Press::Hero(other) if is_friend(other) => {
            selection.ally = Some(other).filter(|_| selection.ally != Some(other));
        }
        Press::Key(Key::Enter | Key::Char('a' | ' ')) => {
            return Some(Action::Attack(selection.foe));
        }
        Press::Key(Key::Char('s')) => return Some(aimed(first_skill, selection)),
        Press::Key(Key::Char('w')) => return Some(aimed(second_skill, selection)),
        Press::Key(Key::Char('p')) => return Some(Action::Potion(selection.ally.unwrap_or(seat))),
        Press::Key(Key::Char('d')) => return Some(Action::Defend),
        Press::Key(Key::Char('f')) => return Some(Action::Flee),
        _ => {}
    }
    None
}

fn aimed(skill: Skill, selection: &Selection) -> Action {
    let target = match skill.aim() {
        Aim::Nobody => None,
        Aim::Monster => Some(Fighter::Monster(selection.foe)),
        Aim::Hero => selection.ally.map(Fighter::Hero),
    };
    Action::Skill(skill, target)
}

fn bag(run: &Run, seat: Seat, selection: &mut Selection, press: &Press) -> Option<Command> {
    let items = run.heroes()[seat].bag.len();
    match (selection.overlay.as_mut()?, press) {
        (&mut Overlay::Dropping { slot }, Press::Key(Key::Char('y'))) => {
            selection.overlay = Some(Overlay::Bag { slot });
            Some(Command::Drop(slot))
        }
        (Overlay::Bag { .. }, Press::Key(arrow @ (Key::Left | Key::Right))) => {
            selection.ally = next(run.heroes().len(), selection.ally?, arrow, |it| it != seat);
            None
        }
        (&mut Overlay::Bag { slot }, Press::Key(Key::Char('g'))) => {
            Some(Command::Give(slot, selection.ally?))
        }
        (&mut Overlay::Bag { slot }, Press::Key(Key::Char('x'))) if slot < items => {
            selection.overlay = Some(Overlay::Dropping { slot });
            None
        }
        (Overlay::Bag { slot }, _) => {
            let mut cursor = Some(*slot);
            let picked = pick(&mut cursor, items, press);
            *slot = cursor.unwrap_or(0);
            picked.map(Command::Drink)
        }
        _ => None,
    }
}
