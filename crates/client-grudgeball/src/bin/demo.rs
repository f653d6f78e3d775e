//! The wasm behind `demo.html`.

fn main() {
    grudgeball_client_grudgeball::mount_demo();
}
