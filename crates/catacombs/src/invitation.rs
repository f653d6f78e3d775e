//! The link and the `ssh` line that lead straight into a room, and how they are read back.

use std::net::{IpAddr, SocketAddr};

use axum::http::Uri;
use serde::Serialize;

/// An SSH user name that starts so asks for a room.
const USER_PREFIX: &str = "room-";
/// More than a code has, so that a longer one is wrong and not cut down to a right one.
const MAX_CODE_CHARACTERS: usize = 8;
const USUAL_SSH_PORT: u16 = 22;

/// Where the web pages are.
#[derive(Debug, Clone)]
pub struct Site {
    /// The address that the host has published, if any.
    pub public_url: Option<String>,
    pub listens_on: SocketAddr,
}

/// How one player's friends would reach this server. Only that player is shown it.
#[derive(Debug, Clone)]
pub(crate) struct Directions {
    /// With no slash at its end.
    pub(crate) site: String,
    ssh: Option<(String, u16)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Invitation {
    pub(crate) code: String,
    pub(crate) link: String,
    pub(crate) ssh: Option<String>,
}

impl Directions {
    /// SSH is taken to be on the site's host.
    pub(crate) fn new(site: &str, ssh_port: Option<u16>) -> Self {
        let uri = site.parse::<Uri>().unwrap_or_default();
        let host = uri.host().map(|host| host.trim_matches(['[', ']']).to_owned());
        Self { site: site.trim_end_matches('/').to_owned(), ssh: host.zip(ssh_port) }
    }

    /// SSH does not say by which name a player reached the server, only at which address.
    pub(crate) fn over_ssh(site: &Site, reached: SocketAddr) -> Self {
        if let Some(url) = &site.public_url {
            return Self::new(url, Some(reached.port()));
        }
        let reached_ip = reached.ip().to_canonical();
        let ip = Some(site.listens_on.ip()).filter(|ip| !IpAddr::is_unspecified(ip));
        let http = SocketAddr::new(ip.unwrap_or(reached_ip), site.listens_on.port());
        Self { site: format!("http://{http}"), ssh: Some((reached_ip.to_string(), reached.port())) }
    }

    pub(crate) fn invitation(&self, code: &str) -> Invitation {
        let ssh = self.ssh.as_ref().map(|(host, port)| match *port {
            USUAL_SSH_PORT => format!("ssh {USER_PREFIX}{code}@{host}"),
            port => format!("ssh -p {port} {USER_PREFIX}{code}@{host}"),
        });
        let link = format!("{}/catacombs?room={code}", self.site);
        Invitation { code: code.to_owned(), link, ssh }
    }
}

/// The room that a link's query asks for.
pub(crate) fn room_in_query(query: &str) -> Option<String> {
    query.split('&').find_map(|pair| pair.strip_prefix("room=")).map(tidy)
}

/// The room that an SSH user name asks for, and the rest of the name, which may be the community's
/// invitation code: `room-CODE+REST`.
pub(crate) fn room_in_user(user: &str) -> (Option<String>, &str) {
    match user.split_once('+').unwrap_or((user, user)) {
        (first, rest) if first.starts_with(USER_PREFIX) => {
            (Some(tidy(&first[USER_PREFIX.len()..])), rest)
        }
        _ => (None, user),
    }
}

fn tidy(code: &str) -> String {
    let kept = code.chars().filter(char::is_ascii_alphanumeric).take(MAX_CODE_CHARACTERS);
    kept.map(|character| character.to_ascii_uppercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_names_the_public_address_or_else_the_one_that_was_reached() {
        let lines = |public_url: Option<&str>, listens_on: &str, reached: &str| {
            let site = Site {
                public_url: public_url.map(str::to_owned),
                listens_on: listens_on.parse().unwrap(),
            };
            let it = Directions::over_ssh(&site, reached.parse().unwrap()).invitation("WNDN");
            format!("{} and {}", it.link, it.ssh.unwrap())
        };
        assert_eq!(
            lines(Some("https://games.test/"), "127.0.0.1:8080", "192.0.2.1:22"),
            "https://games.test/catacombs?room=WNDN and ssh room-WNDN@games.test"
        );
        assert_eq!(
            lines(None, "[::]:8080", "[::ffff:192.0.2.1]:2222"),
            "http://192.0.2.1:8080/catacombs?room=WNDN and ssh -p 2222 room-WNDN@192.0.2.1"
        );
    }

    #[test]
    fn a_room_is_read_from_a_link_or_a_user_name_and_holds_only_letters_and_digits() {
        assert_eq!(room_in_query("new&room=wndn").as_deref(), Some("WNDN"));
        assert_eq!(room_in_query(&format!("room=\x1b{}", "x".repeat(99))).unwrap(), "XXXXXXXX");
        assert_eq!(room_in_user("room-wndn+open-sesame"), (Some("WNDN".into()), "open-sesame"));
        assert_eq!(room_in_user("wndn"), (None, "wndn"));
    }
}
