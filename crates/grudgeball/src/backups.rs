//! `grudgeball backup` and `grudgeball restore`.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use grudgeball_platform::accounts;
use grudgeball_platform::self_host::take_backup;
use grudgeball_store::clock::SystemClock;
use grudgeball_store::{Archive, Backup, OpenError, PREFIX};
use tempfile::NamedTempFile;

use crate::data::StoreFlags;

const WHILE_RUNNING: &str = "While the game runs, ask its server:
  (umask 077; curl --fail -H \"Authorization: Bearer TOKEN\" --output FILE \
http://127.0.0.1:8080/api/mod/backup)
TOKEN is GRUDGEBALL_MOD_TOKEN, or else what the file mod-token in the data folder holds.";

#[derive(clap::Args)]
#[command(after_help = WHILE_RUNNING)]
pub(crate) struct BackupFlags {
    /// The file to write; an earlier backup there is replaced
    file: PathBuf,
    #[command(flatten)]
    store: StoreFlags,
}

#[derive(clap::Args)]
pub(crate) struct RestoreFlags {
    /// The file to read
    file: PathBuf,
    /// Go on even if the store has players, whose data is then lost
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    store: StoreFlags,
}

pub(crate) async fn backup(BackupFlags { file, store }: BackupFlags) -> Result<()> {
    let nothing = "that store holds no community: check --data-dir or --redis-url";
    ensure!(store.may_exist()?, nothing);
    let archive = open(&store).await.map_err(|error| match error.downcast_ref() {
        Some(OpenError::InUse { dir }) => anyhow!("{} is in use.\n{WHILE_RUNNING}", dir.display()),
        _ => error,
    })?;
    let backup = take_backup(&*archive).await.map_err(|error| store.advise(error))?;
    ensure!(backup.count(PREFIX) > 0, nothing);
    let summary = summary(&backup);
    write(&file, &backup.into_bytes())
        .with_context(|| format!("cannot write {}", file.display()))?;
    println!("Wrote {summary} to {}", file.display());
    Ok(())
}

pub(crate) async fn restore(RestoreFlags { file, replace, store }: RestoreFlags) -> Result<()> {
    // The file comes first, so that a bad one does not even make a folder.
    let backup = read(&file).with_context(|| format!("cannot restore {}", file.display()))?;
    let archive = open(&store).await?;
    let players =
        archive.keys(accounts::KEY_PREFIX).await.map_err(|error| store.advise(error))?.len();
    ensure!(
        replace || players == 0,
        "that store already has players ({players}). Restore to an empty one, or pass --replace \
         to lose them"
    );
    let summary = summary(&backup);
    backup.restore(&*archive).await.map_err(|error| store.advise(error))?;
    println!("Restored {summary}");
    Ok(())
}

async fn open(store: &StoreFlags) -> Result<Arc<dyn Archive>> {
    store.open(Arc::new(SystemClock::new())).await
}

fn summary(backup: &Backup) -> String {
    let players = backup.count(accounts::KEY_PREFIX);
    format!(
        "{} keys ({players} player{})",
        backup.count(PREFIX),
        if players == 1 { "" } else { "s" }
    )
}

fn read(path: &Path) -> Result<Backup> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    ensure!(file.metadata()?.len() <= Backup::MAX_BYTES, "it is over 4 GiB, which is the limit");
    file.take(Backup::MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(Backup::from_bytes(&bytes)?)
}

/// The file is private from its first byte, and takes its name only once it is whole.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file() || old.len() > 0) {
        let is_backup = path.is_file() && read(path).is_ok();
        ensure!(is_backup, "something other than a backup is there. Choose another name");
    }
    let mut draft = NamedTempFile::new_in(std::path::absolute(path)?.with_file_name(""))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
