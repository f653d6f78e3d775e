//! Where the server keeps things: the store and the data folder.

use std::fmt::Display;
use std::fs::DirBuilder;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use grudgeball_server::clock::Clock;
use grudgeball_server::store::{EmbeddedStore, RedisStore, Store};
use tempfile::NamedTempFile;

use crate::flags::ServeFlags;

pub(crate) async fn open_store(
    flags: &ServeFlags,
    clock: Arc<dyn Clock>,
) -> Result<Arc<dyn Store>> {
    if let Some(url) = &flags.redis_url {
        let store = RedisStore::connect(url).await?;
        return Ok(Arc::new(store));
    }
    let dir = folder(flags)?;
    let store = EmbeddedStore::open(&dir, clock)?;
    tracing::info!("the store is in {}", dir.display());
    Ok(Arc::new(store))
}

/// Adds what to do to a failure of the store at start-up.
pub(crate) fn advise(flags: &ServeFlags, error: impl Display) -> anyhow::Error {
    let advice = match flags.redis_url {
        Some(_) => "Check that Redis is running, or leave --redis-url out for the embedded store.",
        None => "Check the data folder's disk, or choose another folder with --data-dir.",
    };
    anyhow!("{error}\n{advice}")
}

/// Writes the token where only this user can read it, and returns that path.
pub(crate) fn write_mod_token(flags: &ServeFlags, token: &str) -> Result<PathBuf> {
    let dir = folder(flags)?;
    let path = dir.join("mod-token");
    // A temporary file is private from its first byte, whatever the file that it replaces allowed.
    let written = NamedTempFile::new_in(&dir).and_then(|mut file| {
        writeln!(file, "{token}")?;
        Ok(file.persist(&path)?)
    });
    written.map_err(|error| {
        anyhow!(
            "cannot write {}: {error}\nSet GRUDGEBALL_MOD_TOKEN, or choose another folder with \
             --data-dir.",
            path.display()
        )
    })?;
    Ok(path)
}

/// The data folder. A new one is private, because the store holds the key that signs cookies.
fn folder(flags: &ServeFlags) -> Result<PathBuf> {
    let dir = flags.data_dir.clone().or_else(|| Some(dirs::data_local_dir()?.join("grudgeball")));
    let dir = dir.context("this user has no data folder: name one with --data-dir")?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&dir).map_err(|error| {
        anyhow!("cannot create {}: {error}\nChoose another folder with --data-dir.", dir.display())
    })?;
    Ok(dir)
}
