//! Thread Crawler.

mod daily;
mod ghosts;
mod ladders;
mod runs;
mod threads;

use grudgeball_core::crawler::wire::{Progress, ProgressAnswer};
use grudgeball_core::crawler::{Ability, Action, Game, Heading, Input, Prompt, Sight};
use serde_json::{Value, json};

use crate::support::{Player, Reply};

/// The body that uploads a game as far as it has been played.
fn upload(run_id: &str, game: &Game) -> Value {
    json!({ "runId": run_id, "depth": game.run().depth, "tape": game.tape() })
}

fn progress_in(reply: &Reply) -> Progress {
    reply.parse::<ProgressAnswer>().progress.unwrap()
}

fn idle(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        game.step(Input::default());
    }
}

/// Plays a floor out as a newcomer might: along the thread, swinging, and trying each ability.
fn follow_the_thread(game: &mut Game) {
    let mut sight = Sight::new(game);
    while game.result().is_none() {
        let way = sight.thread().first().map(|next| next.centre() - game.avatar().at);
        let abilities = [Ability::Fireball, Ability::Heal, Ability::Shield];
        let action = match game.prompt() {
            _ if !game.offer().is_empty() => Action::Choose(0),
            Some(Prompt::Exit(_)) if game.lock().is_open() => Action::Interact,
            _ => Action::Cast(abilities[game.tape().ticks() as usize % abilities.len()]),
        };
        let heading = way.and_then(|way| Heading::toward(way.x, way.y));
        game.step(Input { heading, attack: true, action: Some(action) });
        sight.follow(game);
    }
}

impl Player {
    async fn progress(&self) -> Progress {
        progress_in(&self.get("/api/crawler/progress").await)
    }

    async fn saved_game(&self) -> Game {
        self.progress().await.save.unwrap().resume()
    }

    pub(crate) async fn start(&self, run_id: &str, thread: &str, mode: &str) -> Reply {
        let body = json!({ "runId": run_id, "thread": thread, "mode": mode });
        self.post("/api/crawler/runs", body).await
    }

    async fn send_floor(&self, body: &Value) -> Reply {
        self.post("/api/crawler/floors", body.clone()).await
    }

    /// Plays the saved floor to its exit, after standing about for a while, and sends nothing.
    async fn play_floor(&self, idle_ticks: u32) -> Game {
        let mut game = self.saved_game().await;
        idle(&mut game, idle_ticks);
        follow_the_thread(&mut game);
        assert_eq!(game.result().unwrap().ending, None, "the hero fell");
        game
    }

    pub(crate) async fn clear_floor(&self, run_id: &str) -> Game {
        let game = self.play_floor(0).await;
        self.send_floor(&upload(run_id, &game)).await.ok();
        game
    }

    /// Stands still on the saved floor until something ends the run, and sends nothing.
    async fn await_death(&self) -> Game {
        let mut game = self.saved_game().await;
        while game.result().is_none() {
            idle(&mut game, 1);
        }
        game
    }
}
