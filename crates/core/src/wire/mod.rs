//! The bodies of the requests and answers that belong to no game.
//!
//! An answer also has `"status": "ok"`, which these types leave out.

/// Gives each type the derives and the field names of the wire.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod moderation;
mod refusal;
mod run_id;
mod session;
mod settings;

pub use self::moderation::*;
pub use self::refusal::*;
pub use self::run_id::*;
pub use self::session::*;
pub use self::settings::*;
