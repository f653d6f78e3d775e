//! A fair player of Thread Crawler. It knows what the screen shows, and acts only through inputs.
//!
//! It steers ten times a second, takes a quarter of a second to read a warning, and overlooks one
//! in three.

mod feet;
mod hands;
mod reflexes;

use grudgeball_core::crawler::rules::TICKS_PER_SECOND;
use grudgeball_core::crawler::{Action, Game, Heading, Input, Monster, Sight};

use self::hands::{care, choose, chore, offend};
use self::reflexes::escape;

const THINK_TICKS: u32 = 6;
/// With less time than this it stops looting, and fights only what is in its way.
const HURRY_TICKS: u32 = 25 * TICKS_PER_SECOND;

/// Plays a floor to its end.
pub(super) fn play(mut game: Game) -> Game {
    let mut bot = Bot::new(&game);
    while game.result().is_none() {
        game.step(bot.input(&game));
    }
    game
}

struct Bot {
    sight: Sight,
    held: Input,
}

impl Bot {
    fn new(game: &Game) -> Self {
        Self { sight: Sight::new(game), held: Input::default() }
    }

    fn input(&mut self, game: &Game) -> Input {
        if !game.tape().ticks().is_multiple_of(THINK_TICKS) {
            return Input { action: choose(game), ..self.held };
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
}

/// How far a monster is beyond the hero's reach.
fn gap_px(game: &Game, foe: &Monster) -> i32 {
    game.avatar().at.distance_px(foe.at) - foe.species.radius_px() - game.stats().reach_px
}

fn is_hurried(game: &Game) -> bool {
    game.timer().is_some_and(|timer| timer.left_ticks < HURRY_TICKS)
}
