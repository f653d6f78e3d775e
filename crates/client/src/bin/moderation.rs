//! The wasm behind `mod.html`.

fn main() {
    grudgeball_client::grudgeball::mount_desk();
}
