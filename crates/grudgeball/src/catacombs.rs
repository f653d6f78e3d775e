//! Starting Catacombs, with or without its SSH port.

use std::net::SocketAddr;

use anyhow::{Result, anyhow};
use grudgeball_catacombs::records::Records;
use grudgeball_catacombs::{Catacombs, Site};
use grudgeball_platform::self_host::SelfHost;
use tokio::net::TcpListener;

use crate::flags::ServeFlags;
use crate::serve;

pub(crate) async fn listen(flags: &ServeFlags) -> Result<Option<TcpListener>> {
    if flags.ssh_listen.eq_ignore_ascii_case("off") {
        return Ok(None);
    }
    TcpListener::bind(&flags.ssh_listen).await.map(Some).map_err(|error| {
        anyhow!(
            "cannot listen for SSH on {}: {error}\nChoose another address, such as --ssh-listen \
             127.0.0.1:2223, or do without SSH: --ssh-listen off.",
            flags.ssh_listen
        )
    })
}

pub(crate) async fn start(
    host: &SelfHost,
    flags: &ServeFlags,
    ssh: Option<TcpListener>,
    http: SocketAddr,
) -> Result<Catacombs> {
    let records = Records::new(host.clone());
    let catacombs = Catacombs::new(records.clone());
    let Some(listener) = ssh else { return Ok(catacombs) };

    let host_key = records.host_key_seed().await.map_err(|error| flags.store.advise(error))?;
    let address = serve::reachable(listener.local_addr()?);
    println!("Catacombs is open to ssh -p {} {}", address.port(), address.ip());
    let _threads = crate::background::handle().enter();
    let public_url = flags.public_url.as_ref().map(ToString::to_string);
    Ok(catacombs.with_ssh(listener, host_key, Site { public_url, listens_on: http }))
}
