//! The ways into Catacombs. `tests/browser/catacombs.spec.ts` plays through them.

use std::net::TcpListener;

use crate::support::{Visit, launch};

#[test]
fn a_taken_ssh_port_is_reported_with_the_way_out() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let launch = launch().variable("SSH_LISTEN", &address);
    let error = launch.error();
    assert!(error.contains(&address) && error.contains("--ssh-listen 127.0.0.1:"), "{error}");
    assert!(!launch.data_dir().exists());

    let server = launch.flags(&["--ssh-listen", "off"]).start();
    assert!(!server.output().contains("ssh -p"));
    assert_eq!(server.visitor().get("/catacombs").status(), 200);
}

#[test]
fn the_socket_is_for_the_sites_own_page() {
    let server = launch().start();
    let from = |origin| server.visitor().with("origin", origin).get("/catacombs/socket").status();
    assert_eq!(from("https://elsewhere.test"), 403);
    // Past the origin check, a plain GET is still no handshake.
    assert_eq!(from(&server.url), 400);
}

#[test]
fn the_page_may_have_inline_styles_but_no_inline_script() {
    let page = launch().start().visitor().get("/catacombs");
    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'self'; style-src") && !policy.contains("script-src"));
}
