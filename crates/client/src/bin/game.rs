//! The wasm behind `game.html`.

fn main() {
    grudgeball_client::grudgeball::mount();
}
