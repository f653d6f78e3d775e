//! Who is on a floor, and what is in store there.

use super::Site;
use super::furniture::BUSY_ROOMS;
use crate::crawler::floor::Area;
use crate::crawler::modifier::Twist;
use crate::crawler::{Chain, Guard, Modifier, Omen, Role, Speaker, Species, Spot, rules};

const OMENS: usize = 2;
/// Guards stand in packs of about this many, which is what makes combos.
const PACK: usize = 4;
/// A floor has at least this many packs, and starts so many chains further down the thread.
const MIN_PACKS: usize = 3;
/// What leads a pack where the thread has run out of comments.
const LURKER: Chain = Chain { clout: 40, replies: 0 };
const TRIES: usize = 20;

impl Site {
    pub(super) fn roll_fortunes(&mut self) {
        self.floor.modifier = Some(self.dice.pick(&Modifier::ALL));
        let mut steps = 0;
        for _ in 0..OMENS {
            steps += self.dice.span(rules::OMEN_STEPS).unsigned_abs();
            self.floor.omens.push((steps, self.dice.pick(&Omen::ALL)));
        }
    }

    pub(super) fn invite_merchant(&mut self) {
        if self.dice.percent(rules::MERCHANT_PCT) && self.depth >= rules::MERCHANT_FROM_FLOOR - 1 {
            self.floor.merchant = Some(self.floor.spawn.offset(-2, -2));
        }
    }

    /// Each pack has a room. The best chain's is the nearest to the start.
    pub(super) fn post_guards(&mut self) {
        if let Some(boss) = self.boss() {
            self.floor.guards.push(Guard::alone(boss, self.floor.exit.offset(0, -1)));
        }
        let roles = self.roles();
        let packs = roles.iter().filter(|(_, role)| role.is_elite()).count();
        let mut rooms: Vec<_> = self.route.iter().copied().skip(1).take(packs).collect();
        rooms.sort_by_key(|room| room.centre().steps_to(self.floor.spawn));
        for (pack, role) in roles {
            let room = rooms[pack % rooms.len()];
            let species = self.dice.species(self.depth);
            let post = self.post_in(room);
            self.floor.guards.push(Guard { species, post, role });
        }
    }

    /// An elite for each pack, and then the floor's count of monsters: first the replies to those
    /// elites, and for the rest nameless ones. Each comes with the index of its pack.
    fn roles(&self) -> Vec<(usize, Role)> {
        let monsters_pct = Twist::of(self.floor.modifier).monsters_pct;
        let count =
            rules::guard_count(self.depth, self.dungeon.multiplier_pct(), monsters_pct) as usize;
        let packs = count.div_ceil(PACK).clamp(MIN_PACKS, BUSY_ROOMS - 1);
        let mut chains: Vec<_> = (0..).zip(self.dungeon.chains.iter()).collect();
        let first = (MIN_PACKS * usize::from(self.depth)).checked_rem(chains.len());
        chains.rotate_left(first.unwrap_or(0));

        let chain_of = |pack: usize| chains.get(pack).map_or(LURKER, |&(_, chain)| chain);
        let member = |pack: usize, turn: Option<u8>| {
            let speaker = chains.get(pack).zip(turn);
            let speaker = speaker.map(|(&(chain, _), turn)| Speaker { chain, turn });
            let clout = (turn == Some(0)).then(|| chain_of(pack).clout);
            (pack, Role { pack: Some(pack as u8), clout, speaker })
        };
        let elites = (0..packs).map(|pack| member(pack, Some(0)));
        let replies = (0..packs).flat_map(|pack| {
            (1..=chain_of(pack).replies.min(rules::MAX_REPLIES)).map(move |turn| (pack, Some(turn)))
        });
        let nameless = (0..packs).rev().cycle().map(|pack| (pack, None));
        let followers = replies.chain(nameless).take(count).map(|(pack, turn)| member(pack, turn));
        elites.chain(followers).collect()
    }

    fn boss(&self) -> Option<Species> {
        let floor = self.depth.saturating_add(1);
        let last = (self.dungeon.floors(), Species::OriginalPoster);
        rules::BOSS_FLOORS.into_iter().chain([last]).find(|it| it.0 == floor).map(|it| it.1)
    }

    /// A free tile, or else the room's corner, where nothing is ever put.
    fn post_in(&mut self, room: Area) -> Spot {
        for _ in 0..TRIES {
            let spot = self.spot_in(room);
            if self.is_bare(spot) && self.floor.guards.iter().all(|guard| guard.post != spot) {
                return spot;
            }
        }
        room.corner
    }
}
