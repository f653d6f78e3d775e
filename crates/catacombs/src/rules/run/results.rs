//! What a run earns its players: points and achievements. A bot earns a player neither.

use super::{Checkpoint, Phase, Run};
use crate::rules::numbers::*;
use crate::rules::{Achievement, Hero, Seat};

impl Run {
    /// The run as it stood when the party came to this floor.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    /// How many floors the party has left behind, or all of them once it has won.
    pub fn floors_cleared(&self) -> u32 {
        self.floor.depth() - u32::from(self.phase != Phase::Won)
    }

    /// The party's points. Depth counts first, and fights won tell equals apart.
    pub fn score(&self) -> u32 {
        let victory = if self.phase == Phase::Won { VICTORY_POINTS } else { 0 };
        self.floors_cleared() * FLOOR_POINTS + self.fights_won * FIGHT_POINTS + victory
    }

    /// The part of [`Run::score`] that the player of a seat was there for.
    pub fn score_of(&self, seat: Seat) -> u32 {
        self.score().saturating_sub(self.heroes[seat].missed_points)
    }

    /// Whether the run is won, and the win is this player's too.
    pub fn is_won_by(&self, seat: Seat) -> bool {
        self.phase == Phase::Won && self.heroes[seat].achievements.contains(&Achievement::Conqueror)
    }

    /// Gives a hero to a player who has had no part in the run so far.
    pub fn hand_over(&mut self, seat: Seat) {
        let so_far = self.score();
        let on_this_floor = (self.fights_won - self.checkpoint.fights_won) * FIGHT_POINTS;
        let now = (&mut self.heroes[seat], so_far);
        let saved = (&mut self.checkpoint.heroes[seat], so_far - on_this_floor);
        for (hero, missed_points) in [now, saved] {
            hero.missed_points = missed_points;
            hero.achievements.clear();
        }
    }

    /// Call it as the party wins them.
    pub(super) fn note_points(&mut self, points: u32) {
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_bot) {
            hero.missed_points += points;
        }
    }

    /// To each player who is there, and has been for at least half of the party's points.
    pub(super) fn award(&mut self, achievement: Achievement) {
        let score = self.score();
        for hero in self.heroes.iter_mut().filter(|hero| has_done_their_part(hero, score)) {
            hero.achievements.insert(achievement);
        }
    }

    /// For clearing the floor that the party is on. The dead lie until the stairs, so a party that
    /// is whole here has had no deaths on it.
    pub(super) fn award_floor(&mut self, points: u32) {
        self.note_points(points);
        let depth = self.floor.depth();
        let earned = [
            (Achievement::Delver, depth == FLOORS_PER_THEME),
            (Achievement::LoneWolf, depth == FLOORS_PER_THEME && self.heroes.len() == 1),
            (Achievement::HalfwayDown, depth + 1 == FLOORS / 2),
            (Achievement::Conqueror, depth == FLOORS),
            (Achievement::Unbroken, self.heroes.iter().all(Hero::is_alive)),
        ];
        earned.into_iter().filter(|&(_, is_earned)| is_earned).for_each(|(it, _)| self.award(it));
    }

    /// For how things stand now.
    pub(super) fn award_for_state(&mut self) {
        let people = self.heroes.iter().filter(|hero| !hero.is_bot).count();
        let score = self.score();
        for hero in &mut self.heroes {
            let is_theirs = has_done_their_part(hero, score);
            let earned = [
                (is_theirs && hero.gold >= RICH_GOLD).then_some(Achievement::DeepPockets),
                (is_theirs && hero.relics.len() >= COLLECTION_RELICS)
                    .then_some(Achievement::Collector),
                (people == MAX_PARTY).then_some(Achievement::FullHouse),
            ];
            hero.achievements.extend(earned.into_iter().flatten());
        }
    }
}

fn has_done_their_part(hero: &Hero, score: u32) -> bool {
    !hero.is_bot && 2 * hero.missed_points <= score
}
