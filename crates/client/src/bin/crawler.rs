//! The wasm behind `crawler.html`.

fn main() {
    grudgeball_client::crawler::mount();
}
