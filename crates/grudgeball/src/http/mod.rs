//! Everything between a socket and the server's router.

mod app;
mod assets;
mod client;
mod connections;
mod digest;
mod first_screen;
mod icons;
mod limits;
mod slots;
mod stand_ins;

pub(crate) use self::app::App;
pub(crate) use self::connections::serve;
pub(crate) use self::first_screen::Origin;
