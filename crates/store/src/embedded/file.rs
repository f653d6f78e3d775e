//! The data folder: its lock, its file, and the file's format version.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use redb::backends::FileBackend;
use redb::{Builder, Database, ReadableDatabase, ReadableTable, TableDefinition, WriteTransaction};

use super::layout::ROWS;
use super::rows::Snapshot;

const DATA_FILE: &str = "grudgeball.redb";
const DRAFT_FILE: &str = "grudgeball.redb.new";
const LOCK_FILE: &str = "grudgeball.lock";

const META: TableDefinition<&str, u64> = TableDefinition::new("meta");
const FORMAT_KEY: &str = "format";
/// Format 1 is the same with no journal.
const FORMAT: u64 = 2;
const HORIZON_KEY: &str = "horizon";

/// Enough for the upper levels of the tree. The operating system caches the rest, outside the
/// process.
const CACHE_BYTES: usize = 2 << 20;

/// Why an [`EmbeddedStore`](super::EmbeddedStore) did not open. Each message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Another process has the folder.
    #[error(
        "{} is in use by another process: stop that one, or choose another data folder",
        dir.display()
    )]
    InUse { dir: PathBuf },
    /// A later version of the program wrote the file.
    #[error(
        "{} has format {format}, and this version reads format {FORMAT}: upgrade Grudgeball",
        file.display()
    )]
    Newer { file: PathBuf, format: u64 },
    /// The file is damaged, or is not a store.
    #[error(
        "{} is damaged ({reason}): move it away, and then restore a backup or start empty",
        file.display()
    )]
    Damaged { file: PathBuf, reason: String },
    /// The operating system refused.
    #[error(
        "cannot keep data in {} ({error}): choose a folder that this user can write to, on a disk \
         with room",
        dir.display()
    )]
    Io { dir: PathBuf, error: io::Error },
}

impl OpenError {
    pub(super) fn io(dir: &Path, error: io::Error) -> Self {
        Self::Io { dir: dir.to_owned(), error }
    }
}

/// A data folder that this process has to itself, even while the file is closed.
pub(super) struct Folder {
    dir: PathBuf,
    _lock: File,
}

impl Folder {
    /// Locks the folder, and makes it and an empty store if they are missing.
    pub(super) fn claim(dir: &Path) -> Result<Self, OpenError> {
        let io = |error| OpenError::io(dir, error);
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(dir).map_err(io)?;

        let lock = private_file().create(true).open(dir.join(LOCK_FILE)).map_err(io)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => OpenError::InUse { dir: dir.to_owned() },
            TryLockError::Error(error) => io(error),
        })?;
        let folder = Self { dir: dir.to_owned(), _lock: lock };
        if !dir.join(DATA_FILE).try_exists().map_err(io)? {
            folder.create().map_err(|error| folder.explain(error))?;
        }
        Ok(folder)
    }

    /// Opens the file and verifies every page of it.
    pub(super) fn open(&self) -> Result<Database, OpenError> {
        let file = self.dir.join(DATA_FILE);
        let database = Builder::new()
            .set_cache_size(CACHE_BYTES)
            .set_check_integrity_on_open(true)
            .open(&file)
            .map_err(|error| self.explain(error.into()))?;
        match meta(&database, FORMAT_KEY).map_err(|error| self.explain(error))? {
            Some(1..=FORMAT) => Ok(database),
            Some(format) if format > FORMAT => Err(OpenError::Newer { file, format }),
            _ => Err(OpenError::Damaged { file, reason: "it has no format version".into() }),
        }
    }

    /// The file gets its name only once it is whole, so a crash here never looks like damage.
    fn create(&self) -> Result<(), redb::Error> {
        let draft = self.dir.join(DRAFT_FILE);
        let file = private_file().create(true).truncate(true).open(&draft)?;
        let database = Builder::new().create_with_backend(FileBackend::new(file))?;
        let transaction = database.begin_write()?;
        transaction.open_table(META)?.insert(FORMAT_KEY, FORMAT)?;
        transaction.open_table(ROWS)?;
        transaction.commit()?;
        database.close()?;
        fs::rename(draft, self.dir.join(DATA_FILE))?;
        #[cfg(unix)]
        File::open(self.dir.join("."))?.sync_all()?;
        Ok(())
    }

    pub(super) fn explain(&self, error: redb::Error) -> OpenError {
        match error {
            redb::Error::DatabaseAlreadyOpen => OpenError::InUse { dir: self.dir.clone() },
            redb::Error::Io(error)
                if !matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) =>
            {
                OpenError::io(&self.dir, error)
            }
            _ => OpenError::Damaged { file: self.dir.join(DATA_FILE), reason: error.to_string() },
        }
    }
}

pub(super) fn snapshot(database: &Database) -> Result<Snapshot, redb::Error> {
    Ok(database.begin_read()?.open_table(ROWS)?)
}

/// `None` if the file has never stored one.
pub(super) fn horizon_ms(database: &Database) -> Result<Option<i64>, redb::Error> {
    Ok(meta(database, HORIZON_KEY)?.map(u64::cast_signed))
}

/// It must go with the first commit after opening, which may be the file's first in this format.
pub(super) fn save_meta(
    transaction: &WriteTransaction,
    horizon_ms: i64,
) -> Result<(), redb::Error> {
    let mut meta = transaction.open_table(META)?;
    meta.insert(FORMAT_KEY, FORMAT)?;
    meta.insert(HORIZON_KEY, horizon_ms.cast_unsigned())?;
    Ok(())
}

fn meta(database: &Database, key: &str) -> Result<Option<u64>, redb::Error> {
    Ok(database.begin_read()?.open_table(META)?.get(key)?.map(|value| value.value()))
}

fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
