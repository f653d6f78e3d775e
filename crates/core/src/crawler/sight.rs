//! What the player has seen of a floor, and the thread that leads through it.

use symmetric_shadowcasting::compute_fov;

use super::distances::Distances;
use super::geometry::Grid;
use super::rules::SIGHT_TILES;
use super::{Floor, Game, Spot, Tile};

/// How much of the way the thread shows.
const THREAD_TILES: usize = 7;
/// Monsters move, so the thread is laid again this often even when the hero stands still.
const STALE_TICKS: u32 = 30;

/// What the player has seen of one floor. No rule depends on it, so a replay does without.
#[derive(Debug, Clone)]
pub struct Sight {
    visible: Grid<bool>,
    explored: Grid<bool>,
    thread: Vec<Spot>,
    /// Where and when it last looked.
    looked: (Spot, u32),
}

impl Sight {
    /// What the hero sees from where they stand, and has seen on the way there.
    pub fn new(game: &Game) -> Self {
        let visible = Grid::filled(false);
        let explored = Grid::filled(false);
        let mut sight = Self { visible, explored, thread: Vec::new(), looked: Default::default() };
        game.trodden().for_each(|spot| sight.survey(game.floor(), spot));
        sight.look(game);
        sight
    }

    /// Call it after each step. Returns whether it looked again, so that anything may have changed.
    pub fn follow(&mut self, game: &Game) -> bool {
        let (spot, tick) = self.looked;
        let stale = spot != game.avatar().at.spot() || game.tape().ticks() >= tick + STALE_TICKS;
        if stale {
            self.look(game);
        }
        stale
    }

    /// Whether a tile is in view now.
    pub fn is_visible(&self, spot: Spot) -> bool {
        self.visible.get(spot) == Some(true)
    }

    /// Whether a tile belongs on the map: it has been in view, or it is the exit and a Compass shows it.
    pub fn is_explored(&self, spot: Spot) -> bool {
        self.explored.get(spot) == Some(true)
    }

    /// The next few tiles of the shortest harmless walk to the nearest guard, or to the exit once
    /// it is open. A floor is too large to search against its timer.
    pub fn thread(&self) -> &[Spot] {
        &self.thread
    }

    fn look(&mut self, game: &Game) {
        let floor = game.floor();
        let from = game.avatar().at.spot();
        self.looked = (from, game.tape().ticks());
        self.survey(floor, from);
        if game.hero().compass {
            self.explored.set(floor.exit(), true);
        }
        self.thread = thread(floor, from, &goals(game));
    }

    fn survey(&mut self, floor: &Floor, from: Spot) {
        self.visible = Grid::filled(false);
        let spot = |(x, y): (isize, isize)| Spot::new(x as i32, y as i32);
        let in_range = |to: Spot| {
            (to.x - from.x).pow(2) + (to.y - from.y).pow(2) <= SIGHT_TILES * (SIGHT_TILES + 1)
        };
        compute_fov(
            (from.x as isize, from.y as isize),
            &mut |place| !in_range(spot(place)) || floor.tile(spot(place)) == Tile::Wall,
            &mut |place| {
                if in_range(spot(place)) {
                    self.visible.set(spot(place), true);
                    self.explored.set(spot(place), true);
                }
            },
        );
    }
}

fn goals(game: &Game) -> Vec<Spot> {
    let lock = game.lock();
    if lock.is_open() {
        return vec![game.floor().exit()];
    }
    // The boss comes last, unless it is all that the lock still wants.
    let wants_boss = lock.killed + u32::from(lock.boss_alive) >= lock.needed;
    let guards = game.monsters().iter().filter(|it| it.is_guard);
    guards
        .filter(|it| it.species.is_boss() == wants_boss || !lock.boss_alive)
        .map(|it| it.at.spot())
        .collect()
}

fn thread(floor: &Floor, from: Spot, goals: &[Spot]) -> Vec<Spot> {
    let is_open = |spot| spot == from || floor.tile(spot).is_safe();
    let distances = Distances::spread(goals, is_open, |spot, _| spot == from);
    let walk = std::iter::successors(Some(from), |&spot| distances.downhill(spot));
    walk.skip(1).take(THREAD_TILES).collect()
}
