//! The router, the services and the stores. Everything but the native stores builds for wasm32.

pub mod clock;
pub mod store;
