//! Who a client is, and what it may ask for. russh refuses forwarding unless told otherwise.

use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, MethodKind, Pty};
use tokio::sync::oneshot;

/// A client tries its keys first. One that has none is asked nothing, and becomes a guest.
pub(super) const METHODS: [MethodKind; 3] =
    [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];

pub(super) struct Client {
    fingerprint: Option<String>,
    /// Spent on the first channel. A connection gets no second one.
    opened: Option<oneshot::Sender<Opened>>,
}

pub(super) struct Opened {
    pub(super) channel: Channel<Msg>,
    pub(super) fingerprint: Option<String>,
}

type Result<T = ()> = std::result::Result<T, russh::Error>;

impl Client {
    pub(super) fn new(opened: oneshot::Sender<Opened>) -> Self {
        Self { fingerprint: None, opened: Some(opened) }
    }
}

impl Handler for Client {
    type Error = russh::Error;

    /// Called only once the key's signature is verified. A key that is merely offered proves nothing.
    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        self.fingerprint = Some(key.public_key.fingerprint(HashAlg::Sha256).to_string());
        Ok(Auth::Accept)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth> {
        Ok(Auth::Accept)
    }

    async fn auth_password(&mut self, _: &str, _: &str) -> Result<Auth> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            let sent = opened.send(Opened { channel, fingerprint: self.fingerprint.take() });
            sent.map_err(|_| russh::Error::Disconnect)?;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result {
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result {
        session.channel_success(channel)
    }

    /// Nothing is run. A client shows the shell's reason only if its request is granted.
    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result {
        session.channel_success(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result {
        session.channel_failure(channel)
    }
}
