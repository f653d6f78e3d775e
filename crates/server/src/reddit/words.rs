//! What the app writes on Reddit. Titles are plain text, and everything else is Markdown.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::Kind;
use grudgeball_core::grudgeball::wire::{Digest, Title};

use super::{Discussion, NewPost, Reminder};

const TITLE_START: &str = "Grudgeball day ";
/// What a backslash makes plain, in both of Reddit's dialects. Escaping `/`, `.` and `:` also
/// keeps a name from becoming a link or a mention.
const MARKUP: &str = r"\`*_{}[]()#+-.!:|&<>/^~";

/// A title cannot be edited, so it has figures and never a name.
pub(super) fn post(day: Day, number: i32, yesterday: Option<&Digest>) -> NewPost {
    let hook = match yesterday.and_then(|it| Some((it.players, it.deepest.as_ref()?))) {
        Some((players, best)) => format!(
            "{players} played yesterday, and the best reached floor {} with {} points. Your turn",
            best.floor, best.total
        ),
        None => "three marbles, one revenge".to_owned(),
    };
    NewPost {
        title: format!("{TITLE_START}{number} ({day}): {hook}"),
        entry: "default",
        text_fallback: "Grudgeball is a daily marble gauntlet that this community builds. Drop \
            three marbles, then plant one trap in tomorrow's board. To play, open this post in \
            the Reddit app or on the current Reddit site."
            .to_owned(),
        nsfw: false,
        spoiler: false,
        post_data: None,
        share_image_url: None,
    }
}

/// The source's id in its title is how it is known when its own was lost.
pub(super) fn dungeon_post(source_id: &str, source: &Discussion, credit: &str) -> NewPost {
    let comments = source.comment_count;
    let plural = if comments == 1 { "" } else { "s" };
    NewPost {
        title: format!(
            "Thread Crawler: a dungeon made of {comments} comment{plural} ({})",
            bare_id(source_id)
        ),
        entry: "dungeon",
        text_fallback: format!(
            "{credit} To play Thread Crawler, open this post in the Reddit app or on the current \
            Reddit site."
        ),
        nsfw: source.nsfw,
        spoiler: source.spoiler,
        post_data: None,
        share_image_url: None,
    }
}

/// Whether a title is one that [`dungeon_post`] wrote for this source.
pub(super) fn is_dungeon_of(title: &str, source_id: &str) -> bool {
    title.starts_with("Thread Crawler") && title.ends_with(&format!("({})", bare_id(source_id)))
}

/// The mention tells the author. Reddit's own names hold no markup that could do harm.
pub(super) fn dungeon_credit(source_id: &str, source: &Discussion, requester: &str) -> String {
    format!(
        "u/{requester} asked for this dungeon. Its rooms are the comments of [a post]({}) by u/{}, \
        who can have it removed by choosing Make a Dungeon in that post's menu.",
        post_url(source_id),
        source.author
    )
}

pub(super) fn reminder(number: i32, post_id: String) -> Reminder {
    let body = "You have three new marbles, and there are bodies to count.";
    Reminder { title: format!("{TITLE_START}{number}"), body, post_id }
}

pub(super) fn flair(best_streak: u32, titles: &[Title]) -> String {
    let wins = titles.iter().filter(|title| title.rank == 1).count();
    match (wins, titles.len()) {
        (0, 0) => format!("Grudgeball · best streak {best_streak}"),
        (0, places) => format!("Podium ×{places} · best streak {best_streak}"),
        _ => format!("Champion ×{wins} · best streak {best_streak}"),
    }
}

/// The day in a title that [`post`] wrote. It is how a post is known when its id was lost.
pub(super) fn day_in_title(title: &str) -> Option<Day> {
    let (_, rest) = title.strip_prefix(TITLE_START)?.split_once('(')?;
    rest.split_once(')')?.0.parse().ok()
}

pub(super) fn post_url(id: &str) -> String {
    format!("https://www.reddit.com/comments/{}", bare_id(id))
}

fn bare_id(post_id: &str) -> &str {
    post_id.strip_prefix("t3_").unwrap_or(post_id)
}

pub(super) fn sticky(yesterday: Option<&Digest>) -> String {
    let news = yesterday.iter().flat_map(|digest| digest.text.lines().skip(1));
    let mut lines = Vec::from_iter(news.filter_map(|line| {
        let (title, rest) = line.split_once(": ")?;
        Some(format!("**Yesterday's {}:** {}", title.to_lowercase(), escape(rest)))
    }));
    lines.push("Scores and the names of new grudges go under this comment.".to_owned());
    lines.join("\n\n")
}

pub(super) fn naming(kind: Kind, name: &str) -> String {
    format!("I named my {kind} “{}”.", escape(name))
}

/// Whether a comment has a name in it, however an editor has escaped it.
pub(super) fn mentions(markdown: &str, name: &str) -> bool {
    let bare = |text: &str| text.replace('\\', "");
    let unescaped = html_escape::decode_html_entities(markdown);
    [markdown, &unescaped].iter().any(|text| bare(text).contains(&bare(name)))
}

/// Markdown that shows as exactly this line of text.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if MARKUP.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_can_be_neither_markup_nor_a_link_nor_a_mention() {
        assert_eq!(escape("[a](b) **c** >!d!<"), r"\[a\]\(b\) \*\*c\*\* \>\!d\!\<");
        assert_eq!(escape(r"u/spez a.com &amp; \"), r"u\/spez a\.com \&amp; \\");
        assert_eq!(escape("Greg's Café 💀"), "Greg's Café 💀");
    }

    #[test]
    fn a_comment_backs_its_name_until_the_name_is_edited_out() {
        for name in ["Tom & Jerry <3", r"a\b_c", "&amp;", "💀"] {
            assert!(mentions(&naming(Kind::Fan, name), name), "{name}");
            assert!(!mentions("I named my fan something else.", name), "{name}");
        }
        assert!(mentions("Tom &amp; Jerry &lt;3, I said", "Tom & Jerry <3"));
        assert!(mentions("Greg&#39;s &quot;Regret&quot;", "Greg's \"Regret\""));
    }

    #[test]
    fn only_a_daily_posts_title_has_a_day() {
        let day = "2026-12-25".parse().unwrap();
        assert_eq!(day_in_title(&post(day, 12, None).title), Some(day));
        assert_eq!(day_in_title("A dungeon (2026-12-25)"), None);
        assert_eq!(day_in_title("Grudgeball day 3 (soon)"), None);
    }
}
