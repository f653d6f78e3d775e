//! Which monster is saying its comment. They take turns, so that each line can be read.

use std::collections::VecDeque;

use grudgeball_core::crawler::{Game, Monster, Sight};

/// A monster speaks up once it is this near, which is about the edge of a phone's screen.
const EARSHOT_PX: i32 = 130;
/// One that the hero has left this far behind loses its turn.
const FORGOTTEN_PX: i32 = 170;
const ELITE_TICKS: u32 = 190;
const REPLY_TICKS: u32 = 140;

#[derive(Default)]
pub(super) struct Chatter {
    /// The ids of all that have asked for a turn.
    heard: Vec<u32>,
    /// As each was last seen, for the dead have their say too.
    waiting: VecDeque<Monster>,
    pub(super) turn: Option<Turn>,
}

pub(super) struct Turn {
    pub(super) monster: Monster,
    /// Whether its line hangs under it, which keeps it off a hero who came from above.
    pub(super) is_below: bool,
    left_ticks: u32,
}

impl Chatter {
    /// Takes in a tick.
    pub(super) fn follow(&mut self, game: &Game, sight: &Sight) {
        let hero = game.avatar().at;
        for monster in game.monsters().iter().filter(|it| it.role.speaker.is_some()) {
            let speaking = self.turn.as_mut().map(|turn| &mut turn.monster);
            if let Some(seen) =
                self.waiting.iter_mut().chain(speaking).find(|it| it.id == monster.id)
            {
                *seen = *monster;
            }
            let is_near =
                monster.at.is_within(EARSHOT_PX, hero) && sight.is_visible(monster.at.spot());
            if is_near && !self.heard.contains(&monster.id) {
                self.ask_for_turn(monster, game);
            }
        }
        self.waiting.retain(|monster| monster.at.is_within(FORGOTTEN_PX, hero));
        self.turn.take_if(|turn| {
            turn.left_ticks -= 1;
            turn.left_ticks == 0 || !turn.monster.at.is_within(FORGOTTEN_PX, hero)
        });
        if self.turn.is_none() {
            self.turn = self.waiting.pop_front().map(|monster| Turn {
                monster,
                is_below: monster.at.y > hero.y,
                left_ticks: if monster.role.is_elite() { ELITE_TICKS } else { REPLY_TICKS },
            });
        }
    }

    /// An elite goes before all replies, and a reply waits until its elite has spoken.
    fn ask_for_turn(&mut self, monster: &Monster, game: &Game) {
        let is_silent_leader = |other: &Monster| {
            other.role.is_elite()
                && other.role.pack == monster.role.pack
                && !self.heard.contains(&other.id)
        };
        if monster.role.is_elite() {
            self.turn.take_if(|turn| !turn.monster.role.is_elite());
            self.waiting.push_front(*monster);
        } else if game.monsters().iter().any(is_silent_leader) {
            return;
        } else {
            self.waiting.push_back(*monster);
        }
        self.heard.push(monster.id);
    }
}

#[cfg(test)]
mod tests {
    use grudgeball_core::crawler::{Dungeon, Floor, Input, Mode, Role, Run, Speaker, Vault};

    use super::*;

    #[test]
    fn an_elite_speaks_first_and_each_reply_once_even_from_the_grave() {
        let mut floor: Floor = "@ccc".parse().unwrap();
        for (guard, turn) in floor.guards.iter_mut().zip([1, 2, 0]) {
            let speaker = Some(Speaker { chain: 0, turn });
            guard.role = Role { pack: Some(0), clout: (turn == 0).then_some(50), speaker };
        }
        let mut run = Run::start(Dungeon::new(1, 0), Mode::Normal, 1, &Vault::default()).unwrap();
        run.hero.attack = 999;
        let mut game = Game::on(floor, run);
        let sight = Sight::new(&game);
        let mut chatter = Chatter::default();
        let mut turns = Vec::new();
        for tick in 0..600 {
            game.step(Input { attack: tick > 1, ..Input::default() });
            chatter.follow(&game, &sight);
            turns.push(
                chatter.turn.as_ref().and_then(|it| it.monster.role.speaker).map(|it| it.turn),
            );
        }
        turns.dedup();
        assert_eq!((turns, game.monsters().len()), (vec![Some(0), Some(1), Some(2), None], 0));
    }
}
