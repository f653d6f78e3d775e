//! Reading a thread, in every form in which people have one.

use axum::http::Request;
use axum::http::header::CONTENT_TYPE;
use grudgeball_core::crawler::wire::{Samples, Thread, ThreadAnswer};
use grudgeball_core::crawler::{Chain, Chains, Speaker};
use grudgeball_server::crawler::BadThread;
use grudgeball_store::Content;
use serde_json::{Value, json};

use crate::support::{App, DAY_MS, Reply};

const REDDIT: &str = include_str!("../../../../../fixtures/thread.json");
const TITLE: &str = "[Serious] Salt & vinegar, or the café's “house” flavour?";
const BODY: &str = "Asking for a friend.\n\nThe friend is a <crisp>.";

async fn send(app: &App, media_type: &str, bytes: impl Into<Vec<u8>>) -> Reply {
    let head = Request::post("/api/crawler/threads").header(CONTENT_TYPE, media_type);
    app.send(head, bytes.into()).await
}

async fn file(app: &App, bytes: impl Into<Vec<u8>>) -> Thread {
    send(app, "application/octet-stream", bytes).await.parse::<ThreadAnswer>().thread
}

async fn post(app: &App, body: Value) -> Thread {
    app.post("/api/crawler/threads", body).await.parse::<ThreadAnswer>().thread
}

fn quotes(thread: &Thread) -> Vec<(Option<&str>, &str)> {
    thread.quotes.iter().map(|it| (it.author.as_deref(), it.text.as_str())).collect()
}

#[tokio::test]
async fn comments_set_the_floors_and_the_multiplier() {
    let app = App::new().await;
    for (comments, floors, multiplier) in
        [(0, 10, 1.0), (19, 10, 1.19), (50, 12, 1.5), (9_000, 30, 5.0)]
    {
        let reply =
            app.post("/api/crawler/threads", json!({ "title": "Hi", "comments": comments })).await;
        let figures =
            ["comments", "floors", "multiplier"].map(|name| reply["thread"][name].clone());
        assert_eq!(figures, [json!(comments), json!(floors), json!(multiplier)]);
    }
}

#[tokio::test]
async fn title_and_body_decide_the_layout_and_the_id_covers_the_comments_too() {
    let app = App::new().await;
    let forms = [
        file(&app, REDDIT).await,
        file(&app, format!("{TITLE}\n{BODY}")).await,
        post(&app, json!({ "title": TITLE, "body": BODY, "comments": ["one", "two"] })).await,
        post(&app, json!({ "title": TITLE, "body": BODY, "comments": ["one", "too"] })).await,
        post(&app, json!({ "title": TITLE, "body": BODY, "comments": 2 })).await,
    ];
    for (index, thread) in forms.iter().enumerate() {
        assert_eq!((thread.title.as_str(), thread.dungeon.seed), (TITLE, forms[0].dungeon.seed));
        assert!(forms[..index].iter().all(|earlier| earlier.id != thread.id));
        let stored = app.get(&format!("/api/crawler/thread?id={}", thread.id)).await;
        assert_eq!(&stored.parse::<ThreadAnswer>().thread, thread);
    }
    assert_ne!(file(&app, TITLE).await.dungeon.seed, forms[0].dungeon.seed);
    assert!(forms[0].dungeon.seed < 1 << 53, "a browser must read it exactly");
}

#[tokio::test]
async fn reddits_best_living_comments_are_quoted() {
    let thread = file(&App::new().await, REDDIT).await;
    assert_eq!(
        (thread.author.as_deref(), thread.comments, thread.floors),
        (Some("crisp_curious"), 47, 12)
    );
    assert_eq!(
        quotes(&thread),
        [
            (Some("malt_fan"), "Salt & vinegar, and it is not close."),
            (None, "I left, but I was right."),
            (Some("reply_guy"), "It is a little close."),
        ]
    );
}

#[tokio::test]
async fn a_top_comment_and_its_replies_are_a_chain_whose_clout_is_its_score() {
    let thread = file(&App::new().await, REDDIT).await;
    let chains = [Chain { clout: 100, replies: 1 }, Chain { clout: 57, replies: 0 }];
    assert_eq!(thread.dungeon.chains, Chains::from_iter(chains));
    let score = |chain, turn| thread.quote_of(Speaker { chain, turn }).and_then(|it| it.score);
    assert_eq!(
        [score(0, 0), score(0, 1), score(1, 0), score(1, 1)],
        [Some(120), Some(15), Some(40), None]
    );
}

#[tokio::test]
async fn the_best_reply_to_a_deleted_comment_leads_its_chain() {
    let deleted = REDDIT.replace("**Salt &amp; vinegar**, and it is not close.", "[deleted]");
    let thread = file(&App::new().await, deleted).await;
    let leader = thread.quote_of(Speaker { chain: 1, turn: 0 }).unwrap();
    assert_eq!(leader.author.as_deref(), Some("reply_guy"));
    assert!(!format!("{thread:?}").contains("malt_fan"));
}

#[tokio::test]
async fn a_count_of_comments_that_is_no_number_is_refused_in_plain_words() {
    let app = App::new().await;
    for count in ["abc", "-1", "1.5", "99999999999"] {
        let reply = app.get(&format!("/api/crawler/thread?comments={count}")).await;
        assert_eq!(reply.code(), "BAD_REQUEST");
        assert!(reply.message().contains("must be a whole number"), "{}", reply.message());
    }
}

#[tokio::test]
async fn a_link_post_is_its_title_and_a_bare_post_quotes_itself() {
    let app = App::new().await;
    let link = json!([{ "data": { "children": [{ "kind": "t3", "data": {
        "title": "Look at this", "selftext": "", "url": "https://example.com", "num_comments": 0
    }}]}}, { "data": { "children": [] }}]);
    assert_eq!(post(&app, link).await, file(&app, "Look at this").await);
    let essay = file(&app, "Essay\nFirst point.\u{a0}Is 1.5 more? Yes").await;
    assert_eq!(quotes(&essay), [(None, "First point."), (None, "Is 1.5 more?"), (None, "Yes")]);
}

#[tokio::test]
async fn json_in_a_code_fence_or_under_a_comment_is_still_json() {
    let app = App::new().await;
    for wrapped in [format!("```json\r\n{REDDIT}\r\n```\r\n"), format!("// saved\n{REDDIT}")] {
        assert_eq!(file(&app, wrapped).await, file(&app, REDDIT).await);
    }
    assert_eq!(file(&app, "// is a comment\nIs it not?").await.title, "// is a comment");
}

#[tokio::test]
async fn what_the_filter_refuses_names_nothing() {
    let comments = ["what the fuck", "[deleted]", "A killer answer", "A killer answer"];
    let thread = post(&App::new().await, json!({ "title": "Hi", "comments": comments })).await;
    assert_eq!((thread.comments, quotes(&thread)), (4, vec![(None, "A killer answer")]));
}

#[tokio::test]
async fn harmless_comments_are_quoted() {
    let comments = [
        "Say hello to your wife.",
        "I live in Fukuoka.",
        "Jewish delis do it best.",
        "As someone who is gay, thank you.",
        "Damn, that sucks. My sex ed class was no better.",
    ];
    let thread = post(&App::new().await, json!({ "title": "Hi", "comments": comments })).await;
    assert_eq!(quotes(&thread), comments.map(|text| (None, text)));
}

#[tokio::test]
async fn a_post_is_quoted_by_whole_sentences() {
    let app = App::new().await;
    for sentences in
        [["Mr. Smith met Dr. Jones. ", "They ate."], ["今天下雨了。", "我们在家看书！"]]
    {
        let thread = file(&app, format!("Title\n{}", sentences.concat())).await;
        assert_eq!(quotes(&thread), sentences.map(|text| (None, text.trim())));
    }
}

#[tokio::test]
async fn what_a_browser_adds_to_a_copy_makes_no_difference() {
    let app = App::new().await;
    for label in ["Pretty-print\n", "Pretty-print ", "Impression élégante\r\n", "JSON\nRaw Data\n"]
    {
        assert_eq!(file(&app, format!("{label}{REDDIT}")).await, file(&app, REDDIT).await);
    }
    let own_form = file(&app, "Pretty-print\n{\"title\": \"Hi\"}").await;
    assert_eq!(own_form, file(&app, "Hi").await);
    assert_eq!(file(&app, "https://redd.it/abc123\n\nHi").await, own_form);
}

#[tokio::test]
async fn an_address_or_a_whole_page_is_refused_with_its_cause() {
    let app = App::new().await;
    for (paste, cause) in [
        ("www.reddit.com/r/example/comments/abc123/title/", "only an address"),
        ("old.reddit.com/r/example/s/AbC\n", "only an address"),
        ("<https://redd.it/abc123>", "only an address"),
        ("/r/example/comments/abc123/", "only an address"),
        ("Skip to main content\nOpen menu\nA title\nA body", "whole Reddit page"),
        ("jump to content\r\nmy subreddits\r\nA title", "whole Reddit page"),
        ("Zum Hauptinhalt springen\nr/example\n•\nvor 2 Std.\nA title", "whole Reddit page"),
        ("A title\nA body\n\nUpvote\n12\n\nDownvote", "whole Reddit page"),
    ] {
        let reply = send(&app, "application/octet-stream", paste).await;
        assert!(reply.message().contains(cause), "no `{cause}` for: {paste}");
    }
}

#[tokio::test]
async fn a_post_may_speak_of_addresses_json_and_buttons() {
    let app = App::new().await;
    for (title, body) in [
        ("reddit.com is down", "https://example.com"),
        ("Node.js/Deno?", "Reply\nShare"),
        ("Why is this invalid?", "{\"title\": \"x\"}"),
    ] {
        assert_eq!(file(&app, format!("{title}\n{body}")).await.title, title);
    }
}

#[tokio::test]
async fn what_is_kept_of_a_thread_is_bounded_in_bytes() {
    for character in ["👨‍👩‍👧‍👦", "𠮷"] {
        let text = character.repeat(400);
        let thing = |kind, data| json!({ "kind": kind, "data": data });
        let comment = |nth| {
            thing(
                "t1",
                json!({ "author": text, "body": format!("No{nth}{text}"), "score": 1 << 30 }),
            )
        };
        let opening = thing("t3", json!({ "title": text, "author": text }));
        let listings = [vec![opening], (0..100).map(comment).collect()];
        let saved = json!(listings.map(|children| json!({ "data": { "children": children } })));

        let app = App::new().await;
        let thread = post(&app, saved).await;
        assert_eq!(thread.quotes.len(), 60);
        assert!(thread.quotes[0].text.ends_with(&format!("{character}…")));
        let stored = app.stored().remove(&format!("gb:crawler:thread:{}", thread.id));
        let Some(Content::String(record)) = stored else { panic!("the thread is stored") };
        assert!(
            record.len() <= grudgeball_server::crawler::Thread::MAX_STORED_BYTES,
            "{}",
            record.len()
        );
    }
}

#[tokio::test]
async fn entities_past_what_is_kept_make_no_difference() {
    let app = App::new().await;
    let flood = "&amp;".repeat(900_000);
    let flooded = file(&app, format!("{flood}\n{flood}")).await;
    let plain = file(&app, format!("{0}\n{0}", "&".repeat(50_000))).await;
    assert_eq!((flooded.title, flooded.dungeon), (plain.title, plain.dungeon));
}

/// The id and the seed are those that version 0.1.0 gave, so links and ladders still lead here.
#[tokio::test]
async fn a_thread_keeps_its_id_and_its_floors_between_releases() {
    let thread = file(&App::new().await, REDDIT).await;
    assert_eq!(
        (thread.id.as_str(), thread.dungeon.seed),
        ("327abb1bd3700018e63ecb14", 7_732_467_759_370_293)
    );
}

#[tokio::test]
async fn numbers_may_be_saved_with_a_point_or_as_text() {
    let app = App::new().await;
    for (count, score) in [(": 47.0", ": 120.0"), (r#": "47""#, r#": "120""#)] {
        let saved = REDDIT.replace(": 47", count).replace(": 120", score);
        assert_eq!(file(&app, saved).await, file(&app, REDDIT).await);
    }
}

#[tokio::test]
async fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let app = App::new().await;
    for text in [REDDIT.to_owned(), format!("{TITLE}\n{BODY}\n")] {
        let clean = file(&app, text.as_str()).await;
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let units = || marked.encode_utf16();
        for bytes in [
            marked.clone().into_bytes(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(file(&app, bytes).await, clean);
        }
    }
}

#[tokio::test]
async fn ten_megabytes_are_read_and_no_more() {
    let app = App::new().await;
    let mut bytes = REDDIT.as_bytes().to_vec();
    bytes.resize(10 << 20, b' ');
    assert_eq!(file(&app, bytes.clone()).await.title, TITLE);
    bytes.push(b' ');
    assert_eq!(grudgeball_server::crawler::Thread::read(&bytes), Err(BadThread::TooLarge));
    let reply = send(&app, "application/json", bytes).await;
    assert_eq!(reply.code(), "TOO_LARGE");
    assert!(reply.message().contains("10 MB"));
}

#[tokio::test]
async fn anything_else_is_refused_with_its_cause() {
    let app = App::new().await;
    let before = app.stored();
    let (json, file) = ("application/json", "application/octet-stream");
    let deep = format!(r#"{{"title":"a","comments":{}}}"#, "[".repeat(100_000));
    let cases: [(_, &[u8], _); 16] = [
        ("text/plain", b"A title", "Content-Type: application/json, or application/octet-stream"),
        (json, b"A title", "{title, body, comments}"),
        (file, b" \r\n", "empty"),
        (file, b"caf\xe9", "UTF-8"),
        (file, b"PK\x03\x04\0\0", "not text"),
        (file, b"<!DOCTYPE html><p>", "web page"),
        (file, b"https://www.reddit.com/r/a/comments/b/", "only an address"),
        (file, &REDDIT.as_bytes()[..40], "cut off"),
        (file, br#"{"kind": "Listing", "data": {}}"#, "not one thread"),
        (file, br#"{"message": "Forbidden", "error": 403}"#, "error from Reddit"),
        (file, br#"[{"data": {"children": []}}]"#, "not one thread"),
        (json, br#"{"body": "a"}"#, "no title"),
        (json, br#"{"title": " \u200b"}"#, "no title"),
        (json, br#"{"title": "a", "comments": -1}"#, "`comments`"),
        (json, br#"{"title": "a", "comments": [1]}"#, "`comments`"),
        (json, deep.as_bytes(), "not a thread"),
    ];
    for (media_type, bytes, cause) in cases {
        let reply = send(&app, media_type, bytes).await;
        assert_eq!(reply.code(), "BAD_REQUEST");
        assert!(reply.message().contains(cause), "no `{cause}` in: {}", reply.message());
    }
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn a_sample_can_be_played_with_any_count_of_comments() {
    let app = App::new().await;
    let Samples { samples } = app.get("/api/crawler/samples").await.parse();
    let sizes: Vec<_> = samples.iter().map(|it| (it.floors, it.quotes.len())).collect();
    assert_eq!(sizes, [(10, 16), (13, 14), (30, 14)]);
    let busier = app.get("/api/crawler/thread?comments=50").await.parse::<ThreadAnswer>().thread;
    assert_eq!((&*busier.id, busier.floors), ("cellar~50", 12));
    assert_eq!(busier.dungeon.seed, samples[0].dungeon.seed);
    let daily = app.get("/api/crawler/thread?id=daily&comments=50").await;
    assert!(daily.message().contains("count of comments is fixed"));
    for id in ["attic", "cellar~050", "cellar~", "a:b"] {
        assert_eq!(app.get(&format!("/api/crawler/thread?id={id}")).await.code(), "UNKNOWN_THREAD");
    }
}

#[tokio::test]
async fn a_thread_that_is_played_outlasts_one_that_is_not() {
    let app = App::new().await;
    let (played, unplayed) = (file(&app, "Played").await.id, file(&app, "Unplayed").await.id);
    app.player("ada").await.start("one", &played, "normal").await.ok();
    app.clock.advance(31 * DAY_MS);
    for (id, code) in [(played, "ok"), (unplayed, "UNKNOWN_THREAD")] {
        assert_eq!(app.get(&format!("/api/crawler/thread?id={id}")).await.code(), code);
    }
}

#[tokio::test]
async fn a_huge_thread_counts_every_comment_and_quotes_sixty() {
    let comment =
        |nth| json!({ "kind": "t1", "data": { "body": format!("Remark number {nth}.") } });
    let post = json!({ "kind": "t3", "data": { "title": "A megathread" } });
    let listings = [vec![post], (0..20_050).map(comment).collect()];
    let saved = json!(listings.map(|children| json!({ "data": { "children": children } })));
    let thread = file(&App::new().await, saved.to_string()).await;
    assert_eq!((thread.comments, thread.quotes.len()), (20_050, 60));
}
