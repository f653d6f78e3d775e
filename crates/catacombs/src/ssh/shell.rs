//! The one channel of a connection, from its requests to its exit status.

use std::sync::Arc;

use russh::server::Msg;
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::client::Opened;
use crate::hub::{Arrival, Hub, Ticket};
use crate::invitation::{self, Directions};
use crate::limits::{self, Payer};
use crate::link::{Farewell, Input, Output};
use crate::records::Identity;
use crate::session;
use crate::terminal::display::{LEAVE, Window};

const NO_COMMANDS: &str = "Catacombs is a game, and runs no commands. Connect with none.";
const NO_TERMINAL: &str = "Catacombs needs a terminal. Connect from one, or add -tt.";
const STDERR: u32 = 1;

pub(super) struct Shell {
    reader: ChannelReadHalf,
    writer: ChannelWriteHalf<Msg>,
    fingerprint: Option<String>,
    user: String,
    window: Window,
}

impl Shell {
    /// Waits until the client asks for a shell on a terminal, and turns anything else away.
    pub(super) async fn open(Opened { channel, fingerprint, user }: Opened) -> Option<Self> {
        let (mut reader, writer) = channel.split();
        let mut window = None;
        let reason = loop {
            match (reader.wait().await?, window) {
                (ChannelMsg::RequestPty { col_width, row_height, .. }, _) => {
                    window = Some(Window::new(col_width, row_height));
                }
                (ChannelMsg::RequestShell { .. }, Some(window)) => {
                    return Some(Self { reader, writer, fingerprint, user, window });
                }
                (ChannelMsg::RequestShell { .. }, None) => break NO_TERMINAL,
                (ChannelMsg::Exec { .. } | ChannelMsg::RequestSubsystem { .. }, _) => {
                    break NO_COMMANDS;
                }
                _ => {}
            }
        };
        drop(reader);
        writer.extended_data_bytes(STDERR, format!("{reason}\r\n")).await.ok()?;
        exit(&writer, 1).await;
        None
    }

    pub(super) async fn play(self, hub: &Arc<Hub>, payer: Payer, directions: Directions) {
        let identity = self.fingerprint.as_deref().map(Identity::ssh_key);
        let (room, user) = invitation::room_in_user(&self.user);
        let ticket = Ticket::UserName(user.to_owned());
        let site = directions.site.clone();
        let window = self.window;
        let arrival = Arrival { payer, identity, window, is_new: false, ticket, room, directions };
        let (input, output) = session::start(hub, arrival);
        let read = async {
            read(self.reader, input).await;
            // The session still has its last words to say.
            std::future::pending().await
        };
        tokio::select! {
            () = read => {}
            _ = write(&self.writer, output, &site) => {}
        }
    }
}

async fn read(mut reader: ChannelReadHalf, input: mpsc::Sender<Input>) {
    while let Some(message) = reader.wait().await {
        let next = match message {
            ChannelMsg::Data { data } => Input::Bytes(data.into()),
            ChannelMsg::WindowChange { col_width, row_height, .. } => {
                Input::Resize(Window::new(col_width, row_height))
            }
            ChannelMsg::Eof | ChannelMsg::Close => return,
            _ => continue,
        };
        if input.send(next).await.is_err() {
            return;
        }
    }
}

/// Ends early, with `None`, if the client is gone or stalled.
async fn write(writer: &ChannelWriteHalf<Msg>, mut output: Output, site: &str) -> Option<()> {
    let send =
        async |text: String| timeout(limits::STALL, writer.data_bytes(text)).await.ok()?.ok();
    let mut leave = "";
    let farewell = loop {
        match output.next().await {
            Ok(frame) => send(frame.ansi).await?,
            Err(farewell) => break farewell,
        }
        leave = LEAVE;
    };
    send(format!("{leave}{farewell}\r\n")).await?;
    if farewell == Farewell::Quit {
        send(format!("This community is at {site}\r\n")).await?;
    }
    timeout(limits::STALL, exit(writer, u32::from(farewell != Farewell::Quit))).await.ok()?
}

async fn exit(writer: &ChannelWriteHalf<Msg>, status: u32) -> Option<()> {
    writer.exit_status(status).await.ok()?;
    writer.eof().await.ok()?;
    writer.close().await.ok()
}
