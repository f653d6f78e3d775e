//! `/api/reddit/*`.

use crate::Day;

wire! {
    /// What the page of a Reddit post should show.
    pub struct PostAnswer {
        /// The post's own day, if that is over and its board is still kept. Otherwise it shows today.
        pub past_day: Option<Day>,
        /// The address of today's post, if there is one and this is not it.
        pub today_url: Option<String>,
        /// Whether to offer the moderators' page.
        pub is_moderating: bool,
    }

    /// Changes what it names. Each takes a press of the player's.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct PerksRequest {
        /// Makes them a member of the subreddit.
        pub join: bool,
        /// Whether their flair shows their best streak and their titles.
        pub flair: Option<bool>,
        /// Whether Reddit tells them of each day's board.
        pub reminders: Option<bool>,
    }

    /// What Reddit does for the player.
    pub struct Perks {
        /// Whether they have joined the subreddit from the game.
        pub joined: bool,
        /// The flair that the game has given them.
        pub flair: Option<String>,
        /// Null if Reddit does not let the app send any.
        pub reminders: Option<bool>,
    }

    /// Names an object that the player has planted.
    pub struct NameRequest {
        pub object_id: String,
        /// As it was typed.
        pub name: String,
    }
}
