//! Who a client is, and what it may ask for. russh refuses forwarding unless told otherwise.

use russh::keys::{Certificate, HashAlg};
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, MethodKind, Pty};
use tokio::sync::oneshot;

use crate::limits;

/// A client tries its keys first. One that has none is asked nothing, and becomes a guest.
pub(super) const METHODS: [MethodKind; 3] =
    [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];

pub(super) struct Client {
    fingerprint: Option<String>,
    user: String,
    offered_keys: usize,
    /// Spent on the first channel. A connection gets no second one.
    opened: Option<oneshot::Sender<Opened>>,
}

pub(super) struct Opened {
    pub(super) channel: Channel<Msg>,
    pub(super) fingerprint: Option<String>,
    pub(super) user: String,
}

type Result<T = ()> = std::result::Result<T, russh::Error>;

impl Client {
    pub(super) fn new(opened: oneshot::Sender<Opened>) -> Self {
        Self { fingerprint: None, user: String::new(), offered_keys: 0, opened: Some(opened) }
    }

    fn accept(&mut self, user: &str) -> Result<Auth> {
        user.clone_into(&mut self.user);
        Ok(Auth::Accept)
    }
}

impl Handler for Client {
    type Error = russh::Error;

    /// russh counts only the offers that fail, but each may cost the check of a certificate.
    async fn auth_publickey_offered(&mut self, _: &str, _: PublicKeyOffer<'_>) -> Result<Auth> {
        self.offered_keys += 1;
        Ok(if self.offered_keys <= limits::OFFERED_KEYS { Auth::Accept } else { Auth::reject() })
    }

    /// Called only once the key's signature is verified. A key that is merely offered proves nothing.
    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        self.fingerprint = Some(key.public_key.fingerprint(HashAlg::Sha256).to_string());
        self.accept(user)
    }

    /// The player is the key inside, which has signed. Who vouches for it does not matter.
    async fn auth_openssh_certificate(&mut self, user: &str, proof: &Certificate) -> Result<Auth> {
        self.fingerprint = Some(proof.public_key().fingerprint(HashAlg::Sha256).to_string());
        self.accept(user)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth> {
        self.accept(user)
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth> {
        self.accept(user)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            let user = std::mem::take(&mut self.user);
            let sent = opened.send(Opened { channel, fingerprint: self.fingerprint.take(), user });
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
