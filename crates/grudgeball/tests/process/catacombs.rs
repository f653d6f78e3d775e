//! The ways into Catacombs. `tests/browser/catacombs.spec.ts` plays through them.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use russh::ChannelMsg;
use russh::client::{self, Handler};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use tokio::sync::Barrier;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{PATIENCE, Server, Visit, launch};

/// What a pupil types, and a word that only a room's screen has.
const INTO_A_ROOM: (&str, &str) = ("\rh", "Friends");

/// The server is this test's own child.
struct Trusting;

impl Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// Signs up with a new key, opens a room, and stays until everyone has.
async fn pupil_over_ssh(server: &Server, number: u8, dawdle: Duration, everyone: &Barrier) {
    let output = server.output();
    let port = output.split_once("ssh -p ").unwrap().1.split(' ').next().unwrap();
    let address = format!("127.0.0.1:{port}");
    let mut connection = client::connect(Arc::default(), address, Trusting).await.unwrap();
    tokio::time::sleep(dawdle).await;
    let key = Arc::new(Ed25519Keypair::from_seed(&[number; 32]).into());
    let key = PrivateKeyWithHashAlg::new(key, None);
    assert!(connection.authenticate_publickey("pupil", key).await.unwrap().success());
    let mut channel = connection.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
    channel.request_shell(false).await.unwrap();
    channel.data_bytes(format!("Key {number}{}", INTO_A_ROOM.0)).await.unwrap();

    let mut shown = String::new();
    while !shown.contains(INTO_A_ROOM.1) {
        if let ChannelMsg::Data { data } = channel.wait().await.expect(&shown) {
            shown.push_str(&String::from_utf8_lossy(&data));
        }
    }
    everyone.wait().await;
}

/// Opens a room as a guest, and stays until everyone has.
async fn pupil_over_websocket(server: &Server, everyone: &Barrier) {
    let url = format!("ws://{}/catacombs/socket", server.address());
    let (mut socket, _) = tokio_tungstenite::connect_async(url).await.unwrap();
    socket.send(Message::binary(format!("Guest{}", INTO_A_ROOM.0))).await.unwrap();
    let mut shown = String::new();
    while !shown.contains(INTO_A_ROOM.1) {
        let message = socket.next().await.expect(&shown).expect(&shown);
        shown.push_str(&String::from_utf8_lossy(&message.into_data()));
    }
    // Reading answers the server's pings.
    tokio::select! {
        _ = everyone.wait() => {}
        _ = socket.count() => panic!("the server hung up"),
    }
}

#[tokio::test]
async fn a_school_of_300_behind_one_address_has_a_room_each_at_once() {
    let (server, everyone) = (launch().start(), Barrier::new(300));
    let over_ssh =
        join_all((0..70).map(|number| pupil_over_ssh(&server, number, Duration::ZERO, &everyone)));
    let over_websocket = join_all((70..300).map(|_| pupil_over_websocket(&server, &everyone)));
    let school = async { tokio::join!(over_ssh, over_websocket) };
    tokio::time::timeout(4 * PATIENCE, school).await.expect("everyone gets a room");
}

#[tokio::test]
async fn someone_who_is_slow_with_their_passphrase_gets_in() {
    let longer_than_a_keepalive = Duration::from_secs(12);
    pupil_over_ssh(&launch().start(), 0, longer_than_a_keepalive, &Barrier::new(1)).await;
}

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
