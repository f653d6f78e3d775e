//! The way in over SSH. It offers the game and nothing else.

mod client;
mod shell;

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::Listener;
use grudgeball_platform::limits::{Network, Places};
use russh::keys::Algorithm;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::server::Config;
use russh::{Preferred, SshId};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::timeout;

use self::client::Client;
use crate::hub::{Hub, quotas};
use crate::invitation::{Directions, Site};
use crate::limits::{self, Payer};

/// For the farewell to reach a client, which then hangs up by itself.
const LINGER: Duration = Duration::from_secs(2);

/// Accepts connections until the hub closes.
pub(crate) async fn serve(
    hub: Arc<Hub>,
    mut listener: TcpListener,
    host_key: [u8; 32],
    site: Arc<Site>,
) {
    let config = Arc::new(config(&host_key));
    // Wider than the hub's own limits, so that whoever meets those can be told why.
    let places = Places::new(2 * hub.capacity.players, 2 * hub.capacity.players_for_address);
    let handshakes = hub.records.limits().allowance(limits::HANDSHAKES_FOR_ADDRESS);
    let mut stopping = hub.stopping();
    loop {
        // Axum's `accept` waits out errors, such as a lack of file descriptors.
        let (stream, peer) = tokio::select! {
            next = Listener::accept(&mut listener) => next,
            () = stopping.begun() => return,
        };
        let payer = hub.records.limits().payer(Network::from(peer.ip()));
        let Ok(place) = places.take(payer) else { continue };
        if !quotas::spend(&handshakes, payer) {
            continue;
        }
        let connection = serve_connection(hub.clone(), config.clone(), stream, payer, site.clone());
        tokio::spawn(hub.shares.of(payer).run(async move {
            if let Err(error) = connection.await {
                tracing::debug!(%peer, %error, "an SSH connection ended early");
            }
            drop(place);
        }));
    }
}

fn config(host_key: &[u8; 32]) -> Config {
    // Clients take this list for the kinds of key that they may sign in with.
    let hardware_keys = [Algorithm::SkEd25519, Algorithm::SkEcdsaSha2NistP256];
    let key = [&Preferred::DEFAULT.key[..], &hardware_keys].concat().into();
    Config {
        server_id: SshId::Standard("SSH-2.0-Catacombs".into()),
        keys: vec![Ed25519Keypair::from_seed(host_key).into()],
        methods: client::METHODS[..].into(),
        preferred: Preferred { key, ..Preferred::DEFAULT },
        max_auth_attempts: limits::OFFERED_KEYS,
        // Nobody is refused here. A session checks the invitation code, and limits guesses.
        auth_rejection_time: Duration::ZERO,
        // The session has its own limit for a player who presses no key.
        inactivity_timeout: None,
        channel_buffer_size: 8,
        ..Config::default()
    }
}

/// Has the system close a connection whose other end is gone. russh's own keepalive would also go to
/// a client that is still signing in, such as at a passphrase, and a client takes that for an error.
fn keep_alive(stream: &TcpStream) -> io::Result<()> {
    const PROBES: u32 = 3;
    let socket = SockRef::from(stream);
    // No probe is sent while a frame waits to be acknowledged.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some((PROBES + 1) * limits::KEEPALIVE))?;
    let probes = TcpKeepalive::new().with_time(limits::KEEPALIVE).with_interval(limits::KEEPALIVE);
    socket.set_tcp_keepalive(&probes.with_retries(PROBES))
}

async fn serve_connection(
    hub: Arc<Hub>,
    config: Arc<Config>,
    stream: TcpStream,
    payer: Payer,
    site: Arc<Site>,
) -> Result<(), russh::Error> {
    stream.set_nodelay(true)?;
    keep_alive(&stream)?;
    let directions = Directions::over_ssh(&site, stream.local_addr()?);
    let (opened, channel) = oneshot::channel();
    let mut transport = pin!(async {
        russh::server::start_stream(config, stream, Client::new(opened)).await?.1.await
    });
    let game = async {
        let asked = async { shell::Shell::open(channel.await.ok()?).await };
        let shell = timeout(limits::SIGN_IN, asked).await.ok()??;
        // A stopping server waits for this, so that the terminal is put back first.
        let stopping = hub.stopping();
        shell.play(&hub, payer, directions).await;
        Some(stopping)
    };
    let _stopping = tokio::select! {
        ended = &mut transport => return ended,
        stopping = game => stopping,
    };
    timeout(LINGER, transport).await.unwrap_or(Ok(()))
}
