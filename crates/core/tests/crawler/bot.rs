//! A fair player of Thread Crawler. It knows what the screen shows, and acts only through inputs.
//!
//! It steers ten times a second, takes a quarter of a second to read a warning, and overlooks one
//! in three. Core's tests and benchmarks include this file too.

use grudgeball_core::crawler::rules::{TILE_PX, UNITS_PER_PX};
use grudgeball_core::crawler::{
    Ability, Action, Game, Heading, Input, Item, Modifier, Monster, Point, Prompt, Shape, Sight,
    Spot, Synergy, Tile, Ware,
};

const THINK_TICKS: u32 = 6;
const REACTION_TICKS: u32 = 15;
const OVERLOOKS_ONE_IN: u32 = 3;
const ERRAND_TILES: i32 = 8;
/// With less time than this it stops looting, and fights only what is in its way.
const HURRY_TICKS: u32 = 25 * 60;

/// Plays a floor to its end.
pub(crate) fn play(mut game: Game) -> Game {
    let mut bot = Bot::new(&game);
    while game.result().is_none() {
        game.step(bot.input(&game));
    }
    game
}

pub(crate) struct Bot {
    sight: Sight,
    held: Input,
}

impl Bot {
    pub(crate) fn new(game: &Game) -> Self {
        Self { sight: Sight::new(game), held: Input::default() }
    }

    pub(crate) fn input(&mut self, game: &Game) -> Input {
        if !game.tape().ticks().is_multiple_of(THINK_TICKS) {
            return self.held;
        }
        self.sight.follow(game);
        let at = game.avatar().at;
        let in_view = |it: &&Monster| self.sight.is_visible(it.at.spot());
        let mut foes: Vec<_> = game.monsters().iter().filter(in_view).collect();
        foes.sort_by_key(|foe| at.distance_px(foe.at));

        let escape = escape(game, &foes);
        let way = escape.or_else(|| self.goal(game, &foes).map(|goal| goal - at));
        let attack = foes.first().is_some_and(|foe| gap_px(game, foe) <= 6);
        let heading = way.and_then(|way| Heading::toward(way.x, way.y));
        self.held = Input { heading, attack, action: None };
        let roll = (escape.is_some() && game.avatar().dodges > 0).then_some(Action::Dodge);
        let action = care(game, &foes).or(roll).or_else(|| offend(game, &foes));
        Input { action: action.or_else(|| chore(game)), ..self.held }
    }

    fn goal(&self, game: &Game, foes: &[&Monster]) -> Option<Point> {
        let at = game.avatar().at;
        let is_hurried = game.timer().is_some_and(|timer| timer.left_ticks < HURRY_TICKS);
        let is_prey = |foe: &&&Monster| match (is_hurried, game.lock().is_open()) {
            (true, true) => false,
            (true, false) => foe.is_guard && at.is_within(3 * TILE_PX, foe.at),
            (false, _) => at.is_within(5 * TILE_PX, foe.at),
        };
        let is_engaged =
            |foe: &Monster| gap_px(game, foe) < -4 && game.floor().is_clear(at, foe.at);
        match foes.iter().filter(is_prey).find(|foe| is_engaged(foe) || is_safe_walk(game, foe.at))
        {
            Some(foe) => (!is_engaged(foe)).then_some(foe.at),
            None => {
                (!is_hurried).then(|| self.errand(game)).flatten().or_else(|| self.follow(game))
            }
        }
    }

    /// The nearest thing worth a short walk.
    fn errand(&self, game: &Game) -> Option<Point> {
        let (at, hero) = (game.avatar().at, game.hero());
        let is_wanted = |spot: &Spot| match game.floor().tile(*spot) {
            Tile::Chest | Tile::Power | Tile::Bonus => true,
            Tile::LockedChest => game.run().dungeon.opens_locked_chests(),
            Tile::Heal => spring(game).is_some(),
            _ => false,
        };
        let near = -ERRAND_TILES..=ERRAND_TILES;
        let spots = near.clone().flat_map(|y| near.clone().map(move |x| at.spot().offset(x, y)));
        let has_room = hero.bag.len() < usize::from(hero.slots);
        let in_hand = hero.weapon.map_or(0, |weapon| weapon.attack());
        let loot = game.loot().iter().filter(|loot| match loot.item {
            Item::Weapon(weapon) => weapon.attack() > in_hand,
            Item::HealthPotion | Item::MegaPotion | Item::Bomb | Item::Shield => has_room,
            _ => true,
        });
        let places = spots.filter(is_wanted).map(Spot::centre).chain(loot.map(|loot| loot.at));
        places
            .filter(|&place| self.sight.is_visible(place.spot()) && is_safe_walk(game, place))
            .min_by_key(|&place| at.distance_px(place))
    }

    fn follow(&self, game: &Game) -> Option<Point> {
        let mut thread = self.sight.thread().iter().map(|spot| spot.centre());
        let next = thread.next()?;
        Some(thread.take(2).rfind(|&place| is_safe_walk(game, place)).unwrap_or(next))
    }
}

/// How far a monster is beyond the hero's reach.
fn gap_px(game: &Game, foe: &Monster) -> i32 {
    game.avatar().at.distance_px(foe.at) - foe.species.radius_px() - game.stats().reach_px
}

fn is_safe_walk(game: &Game, to: Point) -> bool {
    let from = game.avatar().at;
    let (way, strides) = (to - from, from.distance_px(to) / 4 + 1);
    let side = 3 * UNITS_PER_PX;
    (1..=strides).all(|stride| {
        let place = from + Point { x: way.x * stride / strides, y: way.y * stride / strides };
        let corners = [(-side, -side), (side, -side), (-side, side), (side, side)];
        corners.iter().all(|&(x, y)| game.floor().tile((place + Point { x, y }).spot()).is_safe())
    })
}

/// The way out of a blow that it has seen coming.
fn escape(game: &Game, foes: &[&Monster]) -> Option<Point> {
    let (at, now) = (game.avatar().at, game.tape().ticks());
    let aside = |way: Point| Point { x: -way.y, y: way.x };
    let blows = foes.iter().filter_map(|foe| {
        let warning = foe.warning()?;
        let is_read = warning.total_ticks - warning.left_ticks >= REACTION_TICKS;
        let is_overlooked =
            (foe.id + (now + warning.left_ticks) / 7).is_multiple_of(OVERLOOKS_ONE_IN);
        match warning.shape {
            _ if !is_read || is_overlooked => None,
            Shape::Circle(middle, radius_px) if middle.is_within(radius_px, at) => {
                Some(at - foe.at)
            }
            Shape::Lane(end) if warning.left_ticks <= 2 * THINK_TICKS => Some(aside(end - foe.at)),
            _ => None,
        }
    });
    let shots = game.missiles().iter().filter_map(|shot| {
        let Point { x, y } = shot.velocity;
        let is_near = (shot.at + Point { x: 12 * x, y: 12 * y }).is_within(10, at);
        let is_overlooked = x.unsigned_abs().is_multiple_of(OVERLOOKS_ONE_IN);
        (shot.shooter.is_some() && is_near && !is_overlooked).then(|| aside(shot.velocity))
    });
    let is_exposed = game.avatar().safe_ticks < 2 * THINK_TICKS && !game.avatar().is_darting();
    blows.chain(shots).next().filter(|_| is_exposed)
}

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

fn care(game: &Game, foes: &[&Monster]) -> Option<Action> {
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

fn offend(game: &Game, foes: &[&Monster]) -> Option<Action> {
    let (at, foe) = (game.avatar().at, foes.first()?);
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
fn spring(game: &Game) -> Option<Action> {
    match health_pct(game) {
        _ if is_cursed(game) => None,
        ..60 => Some(Action::Interact),
        _ => (game.hero().risk < 16).then_some(Action::Refuse),
    }
}

fn chore(game: &Game) -> Option<Action> {
    let (hero, is_open) = (game.hero(), game.lock().is_open());
    let is_on_offer = |ware: &Ware| game.is_for_sale(*ware) && ware.price() <= hero.gold;
    let wares = [Ware::MaxHp, Ware::AttackBoost, Ware::DefenseBoost, Ware::CritBoost];
    let spare_weapon = slot(game, |item| matches!(item, Item::Weapon(_)));
    let is_hurried = game.timer().is_some_and(|timer| timer.left_ticks < HURRY_TICKS);
    match game.prompt() {
        Some(Prompt::Exit(_)) if is_open => Some(Action::Interact),
        Some(Prompt::Chest(_)) => Some(Action::Interact),
        Some(Prompt::Heal(_)) => spring(game),
        _ if is_open && is_hurried && hero.has(Synergy::ShadowStep) => Some(Action::ShadowStep),
        _ if hero.bag.len() == usize::from(hero.slots) => spare_weapon.map(Action::Drop),
        _ => wares.into_iter().find(is_on_offer).map(Action::Buy),
    }
}
