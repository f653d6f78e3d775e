//! The digest as one body that both Discord and Slack take. Each ignores the other's fields.

use serde_json::{Value, json};

/// Discord's flag for a message whose links get no preview.
const SUPPRESS_EMBEDS: u32 = 1 << 2;
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// `text` holds players' names, and `address` is the game's own.
pub(super) fn body(text: &str, address: Option<&str>) -> Value {
    let text = defuse(text);
    let with_link = |text: String| address.map_or(text.clone(), |it| format!("{text}\n{it}"));
    let section = |kind: &str, text: &str| json!({ "type": "section", "text": { "type": kind, "text": text } });
    let mut digest = section("plain_text", &slack_escape(&text));
    digest["text"]["emoji"] = json!(false);
    let link = address.map(|address| section("mrkdwn", &format!("<{address}|Drop your marbles>")));
    json!({
        "content": with_link(discord_escape(&text)),
        "allowed_mentions": { "parse": [] },
        "flags": SUPPRESS_EMBEDS,
        "text": with_link(slack_escape(&text)),
        "blocks": Vec::from_iter([digest].into_iter().chain(link)),
        "mrkdwn": false,
        "unfurl_links": false,
        "unfurl_media": false,
    })
}

/// Both services find addresses and mentions in any text, so each is broken where it joins.
fn defuse(text: &str) -> String {
    let mut defused = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        defused.push(character);
        if "@#.:".contains(character) && characters.peek().is_some_and(|it| !it.is_whitespace()) {
            defused.push(ZERO_WIDTH_SPACE);
        }
    }
    defused
}

fn discord_escape(text: &str) -> String {
    let escape = |character| r"\*_~`|<>[]#".contains(character).then_some('\\');
    text.chars().flat_map(|character| escape(character).into_iter().chain([character])).collect()
}

fn slack_escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_mention_a_link_or_markup() {
        let body = body("@everyone <!here> **[a](http://b.io)** & co.", Some("https://game.test"));
        let shown = |field: &Value| field.as_str().unwrap().replace(ZERO_WIDTH_SPACE, "^");
        let discord = r"@^everyone \<!here\> \*\*\[a\](http:^//b.^io)\*\* & co.";
        let slack = "@^everyone &lt;!here&gt; **[a](http:^//b.^io)** &amp; co.";
        assert_eq!(shown(&body["content"]), format!("{discord}\nhttps://game.test"));
        assert_eq!(shown(&body["text"]), format!("{slack}\nhttps://game.test"));
        assert_eq!(shown(&body["blocks"][0]["text"]["text"]), slack);
        assert_eq!(body["blocks"][0]["text"]["type"], "plain_text");
    }
}
