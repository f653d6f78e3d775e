//! The two ways in which a command on the file fails.

use redb::StorageError;

use crate::StoreError;

pub(super) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub(super) enum Failure {
    /// The command does not fit its key, and changed nothing. Other commands can go on.
    Refused(StoreError),
    /// The file failed, perhaps in mid-command, so the transaction must not be committed.
    File(redb::Error),
}

impl Failure {
    pub(super) fn malformed(what: &str) -> Self {
        StorageError::Corrupted(format!("malformed {what}")).into()
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Refused(error)
    }
}

macro_rules! from_redb {
    ($($error:ident),*) => {$(
        impl From<redb::$error> for Failure {
            fn from(error: redb::$error) -> Self {
                Self::File(error.into())
            }
        }
    )*};
}

from_redb!(Error, StorageError, TableError, TransactionError, CommitError);

impl From<Failure> for StoreError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(error) => error,
            Failure::File(redb::Error::Corrupted(what)) => Self::Corrupt(what),
            Failure::File(error) => Self::Unavailable(error.to_string()),
        }
    }
}
