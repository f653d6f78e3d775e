//! Where the server keeps things: the store and the data folder.

use std::fmt::Display;
use std::fs::DirBuilder;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use grudgeball_store::clock::Clock;
use grudgeball_store::{Archive, EmbeddedStore, RedisStore};
use tempfile::NamedTempFile;

use crate::allocator;

#[derive(clap::Args)]
pub(crate) struct StoreFlags {
    /// The folder of the embedded store [default: the platform's data folder]
    #[arg(long, env = "GRUDGEBALL_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,

    /// Use Redis in place of the embedded store, such as redis://127.0.0.1:6379; rediss:// is TLS
    #[arg(long, env = "GRUDGEBALL_REDIS_URL", value_name = "URL", hide_env_values = true)]
    redis_url: Option<String>,
}

impl StoreFlags {
    pub(crate) async fn open(&self, clock: Arc<dyn Clock>) -> Result<Arc<dyn Archive>> {
        if let Some(url) = &self.redis_url {
            return Ok(Arc::new(RedisStore::connect(url).await?));
        }
        let dir = self.make_folder()?;
        let store = allocator::on_own_thread(|| EmbeddedStore::open(&dir, clock))?;
        tracing::info!("the store is in {}", dir.display());
        Ok(Arc::new(store))
    }

    /// False if opening the store would have to make its folder.
    pub(crate) fn may_exist(&self) -> Result<bool> {
        Ok(self.redis_url.is_some() || self.folder()?.exists())
    }

    /// Adds what to do to a failure of the store.
    pub(crate) fn advise(&self, error: impl Display) -> anyhow::Error {
        let advice = match self.redis_url {
            Some(_) => {
                "Check that Redis is running and allows its user that command, or leave \
                 --redis-url out for the embedded store."
            }
            None => "Check the data folder's disk, or choose another folder with --data-dir.",
        };
        anyhow!("{error}\n{advice}")
    }

    /// Writes the token where only this user can read it, and returns that path.
    pub(crate) fn write_mod_token(&self, token: &str) -> Result<PathBuf> {
        let dir = self.make_folder()?;
        let path = dir.join("mod-token");
        // A temporary file is private from its first byte, whatever the one it replaces allowed.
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

    fn folder(&self) -> Result<PathBuf> {
        let usual = || Some(dirs::data_local_dir()?.join("grudgeball"));
        let dir = self.data_dir.clone().or_else(usual);
        dir.context("this user has no data folder: name one with --data-dir")
    }

    /// A new folder is private, because the store holds the key that signs cookies.
    fn make_folder(&self) -> Result<PathBuf> {
        let dir = self.folder()?;
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&dir).map_err(|error| {
            let dir = dir.display();
            anyhow!("cannot create {dir}: {error}\nChoose another folder with --data-dir.")
        })?;
        Ok(dir)
    }
}
