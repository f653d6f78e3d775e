//! Inputs for Thread Crawler that go somewhere, for tapes to be made of.

use grudgeball_core::crawler::{Ability, Action, Game, Heading, Input, Prompt, Sight};

/// Walks the thread to the end of a floor with the attack held, and presses each key in turn.
pub(crate) fn walk_the_thread(mut game: Game) -> Game {
    const TICKS_PER_PRESS: u32 = 10;
    let others = [Action::Dodge, Action::Refuse, Action::Interact, Action::Use(0)];
    let keys = [Ability::ALL.map(Action::Cast), others].concat();
    let mut sight = Sight::new(&game);
    while game.result().is_none() {
        let tick = game.tape().ticks();
        let key = keys[(tick / TICKS_PER_PRESS) as usize % keys.len()];
        let action = match game.prompt() {
            _ if !game.offer().is_empty() => Some(Action::Choose((tick % 3) as u8)),
            Some(Prompt::Exit(_) | Prompt::Chest(_)) => Some(Action::Interact),
            _ => tick.is_multiple_of(TICKS_PER_PRESS).then_some(key),
        };
        let way = sight.thread().first().map(|next| next.centre() - game.avatar().at);
        let heading = way.and_then(|way| Heading::toward(way.x, way.y));
        game.step(Input { heading, attack: true, action });
        sight.follow(&game);
    }
    game
}
