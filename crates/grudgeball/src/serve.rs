//! `grudgeball serve`, from the first flag to the last connection.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use grudgeball_catacombs::records::CatacombsGame;
use grudgeball_platform::Games;
use grudgeball_platform::self_host::SelfHost;
use grudgeball_server::grudgeball::{Grudgeball, guess_last_up_ms, seed_demo_if_new};
use grudgeball_store::clock::{Clock, SystemClock};
use tokio::net::TcpListener;

use crate::flags::{self, ServeFlags};
use crate::metrics::{MeteredStore, Metrics};
use crate::webhook::{self, Webhook};
use crate::{catacombs, http, jobs, signals};

pub(crate) async fn run(flags: ServeFlags) -> Result<()> {
    flags.logs.install();
    let given_token = flags::mod_token()?;
    let webhook = Webhook::from_env()?;
    // The ports come before the store, so that a start that cannot listen changes nothing.
    let listener = TcpListener::bind(&flags.listen).await.map_err(|error| {
        anyhow!(
            "cannot listen on {}: {error}\nChoose another address, such as --listen 127.0.0.1:8081.",
            flags.listen
        )
    })?;
    let ssh_listener = catacombs::listen(&flags).await?;

    let clock: Arc<dyn Clock> = Arc::new(match flags.clock_start {
        Some(start) => SystemClock::starting_at(start.as_millisecond()),
        None => SystemClock::new(),
    });
    let started_ms = clock.now_ms();
    let store = flags.store.open(clock.clone()).await?;
    let metrics = Metrics::new();
    let metered = Arc::new(MeteredStore { store: store.clone(), metrics: metrics.clone() });
    let (games, token) = (games(&clock), given_token.clone());
    let host = match flags::test_seed() {
        Some(seed) => SelfHost::open_seeded(metered, clock.clone(), games, token, seed).await,
        None => SelfHost::open(metered, clock.clone(), games, token).await,
    };
    let host = host.map_err(|error| flags.store.advise(error))?.with_backups(store);
    host.community().limits().use_threads();
    if flags.no_rate_limit {
        host.community().limits().lift();
    }
    if flags.demo {
        seed_demo_if_new(host.community()).await.map_err(|error| flags.store.advise(error))?;
    }
    let last_up_ms = guess_last_up_ms(host.community()).await;
    host.start_beating(last_up_ms.map_err(|error| flags.store.advise(error))?);
    // A store that takes no writes yet is for `/readyz` to report.
    if let Err(error) = host.beat().await {
        tracing::error!(%error, "cannot write to the store");
    }
    if given_token.is_none() {
        let path = flags.store.write_mod_token(host.mod_token())?;
        println!("The moderators' token is in {}", path.display());
    }

    let stop_requested = signals::stop_requested().context("cannot listen for signals")?;
    let catacombs = catacombs::start(&host, &flags, ssh_listener, listener.local_addr()?).await?;
    let app = http::App::new(&host, &catacombs, &flags, metrics.clone());
    println!("Grudgeball is running at http://{}", reachable(listener.local_addr()?));

    let public_url = flags.public_url.as_ref().map(ToString::to_string);
    let until_stopped = async {
        tokio::select! {
            () = stop_requested => tracing::info!("stopping"),
            () = jobs::heartbeat(&host) => {}
            () = jobs::hourly(&host, &*clock, started_ms, &metrics) => {}
            () = webhook::run(host.community(), webhook, public_url) => {}
        }
        host.community().game::<Grudgeball>().stop_live();
        catacombs.stop().await;
    };
    http::serve(listener, app, until_stopped).await;
    Ok(())
}

fn games(clock: &Arc<dyn Clock>) -> Games {
    let mut games = grudgeball_server::games(clock);
    games.push(Box::new(CatacombsGame));
    games
}

/// An address that a browser on this machine can open: "every interface" is not one.
pub(crate) fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    address
}
