//! What the host of a community sets, and what its pages are told of that.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use crate::{Day, DayStart, Weekday};

wire! {
    /// What the host has set.
    pub struct Settings {
        /// The community's name, as plain text.
        pub name: Option<String>,
        pub day_start: DayStart,
        /// Missing one of these breaks no streak.
        pub rest_days: Vec<Weekday>,
        /// Without this code a stranger can neither join nor look. Self-hosted only.
        pub invitation: Option<String>,
        /// Whether each game of this host is on, by its id.
        pub games: BTreeMap<String, bool>,
    }

    /// Changes the `Settings` that it names, and leaves the rest.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct SettingsRequest {
        /// At most 24 characters. Null or blank takes it away.
        #[serde(deserialize_with = "null_as_blank", skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        pub day_start: Option<DayStart>,
        /// At most six.
        pub rest_days: Option<Vec<Weekday>>,
        /// 8 to 64 of `A-Z a-z 0-9 _ -`, in either case. Null or blank takes it away.
        #[serde(deserialize_with = "null_as_blank", skip_serializing_if = "Option::is_none")]
        pub invitation: Option<String>,
        /// At least one stays on.
        pub games: BTreeMap<String, bool>,
    }

    pub struct SettingsAnswer {
        pub settings: Settings,
        /// What they mean for today.
        pub community: CommunityInfo,
    }

    /// What any page may know of its community.
    pub struct CommunityInfo {
        /// Plain text.
        pub name: Option<String>,
        /// Today.
        pub day: Day,
        /// The Unix time at which today started.
        pub day_starts_ms: i64,
        /// The Unix time at which it ends. That is over 24 hours later if the host has just moved
        /// the day's start.
        pub day_ends_ms: i64,
        /// Missing one of these breaks no streak.
        pub rest_days: Vec<Weekday>,
        /// The ids of the games that are on.
        pub games: Vec<String>,
    }

    pub struct CommunityAnswer {
        pub community: CommunityInfo,
    }

    /// Asks to be let into a community that has an invitation code.
    pub struct InvitationRequest {
        /// That code, or the code of a player's link to another device.
        pub code: String,
    }
}

/// Tells a null from a field that is absent.
fn null_as_blank<'de, D: Deserializer<'de>>(text: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Option::deserialize(text)?.unwrap_or_default()))
}
