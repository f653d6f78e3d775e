//! The first screen as only a server of its own can give it: with a preview picture for whoever
//! shares its address, and with links to the other games.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST};
use axum::http::{HeaderMap, Uri};
use axum::routing::get;
use axum::{Extension, Router};
use grudgeball_core::grudgeball::wire::Replay;
use grudgeball_platform::self_host::SelfHost;

use super::assets;
use super::client::Client;
use crate::preview::{HEIGHT_PX, Preview, WIDTH_PX};

/// A name of 253 characters, and a port.
const MAX_AUTHORITY_BYTES: usize = 259;

/// Saves a round trip: the page would otherwise ask only once its script has come.
const BOARD_PRELOAD: &str = r#"<link rel="preload" href="/api/board" as="fetch" crossorigin />"#;

/// The page before and after the place of its preview tags.
static PAGE: LazyLock<(String, String)> = LazyLock::new(|| {
    let html = assets::text(assets::INDEX).replace(" hidden data-self-hosted", "");
    let (head, rest) = html.split_once("</head>").expect("the first screen has a head");
    (head.to_owned(), format!("{BOARD_PRELOAD}</head>{rest}"))
});

/// A scheme, a host and perhaps a port. No character of it means anything in HTML or starts a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin(String);

impl Origin {
    /// Anyone can write a Host header, so an answer that repeats one is for its sender alone.
    pub(super) fn of(public: Option<&Self>, client: Client, request: &HeaderMap) -> Option<Self> {
        public.cloned().or_else(|| Self::new(client.https, request.get(HOST)?.to_str().ok()?))
    }

    fn new(https: bool, authority: &str) -> Option<Self> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:[]".contains(&byte);
        let fits = (1..=MAX_AUTHORITY_BYTES).contains(&authority.len());
        let scheme = if https { "https" } else { "http" };
        (fits && authority.bytes().all(is_plain)).then(|| Self(format!("{scheme}://{authority}")))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let origin = match text.trim_end_matches('/').split_once("://") {
            Some((scheme @ ("http" | "https"), rest)) => Self::new(scheme == "https", rest),
            _ => None,
        };
        origin.ok_or("write a scheme and a host with no path, such as https://marbles.example.org")
    }
}

/// `/`, `/index.html` and `/preview.png`.
pub(super) fn router(host: &SelfHost, public: Option<Origin>) -> Router {
    let preview = Preview::new(host.clone(), assets::text("sprites.svg").into());
    let picture = get(async move |Extension(client): Extension<Client>, uri: Uri| {
        let headers = [(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "public, max-age=300")];
        let png = match shared_run(&uri) {
            Some(run) => preview.of_run(run, client.network()).await,
            None => preview.png().await,
        };
        png.map(|png| (headers, png))
    });
    let host = host.clone();
    let (head, rest) = &*PAGE;
    let page =
        get(async move |Extension(client): Extension<Client>, uri: Uri, request: HeaderMap| {
            let origin = Origin::of(public.as_ref(), client, &request);
            let tags = origin.map(|origin| preview_tags(&origin, shared_run(&uri), &host));
            assets::private_page(format!("{head}{}{rest}", tags.unwrap_or_default()), &request)
        });
    Router::new().route("/", page.clone()).route("/index.html", page).route("/preview.png", picture)
}

/// The run that a shared link names.
fn shared_run(uri: &Uri) -> Option<Replay> {
    uri.query()?.split('&').find_map(|pair| pair.strip_prefix("run=")?.parse().ok())
}

/// The date in the picture's address makes a site that keeps pictures fetch each day's.
fn preview_tags(Origin(origin): &Origin, run: Option<Replay>, host: &SelfHost) -> String {
    let (page, picture, shows) = match run {
        Some(run) => (format!("?run={run}"), format!("?run={run}"), "A marble's way down a board"),
        None => {
            let picture = format!("?v={}", host.community().now().day);
            (String::new(), picture, "Today's board: a marble above a field of traps")
        }
    };
    format!(
        r#"<meta property="og:url" content="{origin}/{page}" />
<meta property="og:image" content="{origin}/preview.png{picture}" />
<meta property="og:image:width" content="{WIDTH_PX}" />
<meta property="og:image:height" content="{HEIGHT_PX}" />
<meta property="og:image:alt" content="{shows}" />
<meta name="twitter:card" content="summary_large_image" />
"#
    )
}
