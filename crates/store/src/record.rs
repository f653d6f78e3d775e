//! Stored values: one byte that gives a format's version, and then the value, as a rule in
//! MessagePack.
//!
//! A struct is stored as the list of its fields, so a new field can go last, with
//! `#[serde(default)]`. Any other change takes a new [`Format`]. A record is upgraded when it is
//! read, and stored anew when it is next written, so no migration has to list keys.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::StoreError;

/// Few records are longer, so few are copied as they grow.
const USUAL_MAX_BYTES: usize = 1_024;

/// What can be stored.
pub trait Record: Serialize + DeserializeOwned {}
impl<T: Serialize + DeserializeOwned> Record for T {}

/// Reads a record of an earlier version.
pub type Upgrade<T> = fn(Earlier<'_>) -> Result<T, StoreError>;

/// How one type of record is stored.
pub struct Format<T> {
    version: u8,
    encoding: Encoding,
    upgrade: Option<Upgrade<T>>,
}

#[derive(Clone, Copy)]
enum Encoding {
    MessagePack,
    Postcard,
}

/// A record that an earlier release wrote.
pub struct Earlier<'a> {
    pub version: u8,
    body: &'a [u8],
}

impl Earlier<'_> {
    /// Reads it as the type that was stored then, in MessagePack.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, StoreError> {
        Encoding::MessagePack.read(self.body)
    }
}

impl<T> Format<T> {
    /// The format of a record that has never changed.
    pub const FIRST: Self = Self { version: 1, encoding: Encoding::MessagePack, upgrade: None };

    /// A later format. `upgrade` must read every version before it, for good.
    pub const fn new(version: u8, upgrade: Upgrade<T>) -> Self {
        Self { version, encoding: Encoding::MessagePack, upgrade: Some(upgrade) }
    }

    /// The same in postcard, for a record that most requests read. That is shorter and faster, but
    /// marks no fields: even a new last field, or a new order of variants, takes a new format.
    pub const fn packed(version: u8, upgrade: Upgrade<T>) -> Self {
        Self { version, encoding: Encoding::Postcard, upgrade: Some(upgrade) }
    }
}

impl<T: Record> Format<T> {
    /// The bytes to store.
    pub fn encode(self, value: &T) -> Vec<u8> {
        self.encoding.write(self.version, value)
    }

    /// Reads a record of this version or of any earlier one.
    pub fn decode(self, bytes: &[u8]) -> Result<T, StoreError> {
        match (bytes.split_first(), self.upgrade) {
            (Some((&version, body)), _) if version == self.version => self.encoding.read(body),
            (Some((&version @ 1.., body)), Some(upgrade)) if version < self.version => {
                upgrade(Earlier { version, body })
            }
            (Some((&version, _)), _) if version > self.version => {
                Err(corrupt::<T>(format!("it has format {version}, so a later release wrote it")))
            }
            _ => Err(corrupt::<T>("it has no format")),
        }
    }
}

impl<T> Clone for Format<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Format<T> {}

/// A value in its first format.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    Encoding::MessagePack.write(Format::<()>::FIRST.version, value)
}

/// Reads a value that has only ever had its first format.
pub fn decode<T: Record>(bytes: &[u8]) -> Result<T, StoreError> {
    Format::FIRST.decode(bytes)
}

/// For one record of many: a damaged one is logged, and does not take the others with it.
pub fn pass_over<T>(decoded: Result<T, StoreError>) -> Option<T> {
    decoded.inspect_err(|error| tracing::error!(%error, "passing over a record")).ok()
}

impl Encoding {
    fn write(self, version: u8, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(USUAL_MAX_BYTES);
        bytes.push(version);
        let written = match self {
            Self::MessagePack => rmp_serde::encode::write(&mut bytes, value).ok().map(|()| bytes),
            Self::Postcard => postcard::to_extend(value, bytes).ok(),
        };
        let mut bytes = written.expect("records hold only plain data");
        bytes.shrink_to_fit();
        bytes
    }

    fn read<T: DeserializeOwned>(self, body: &[u8]) -> Result<T, StoreError> {
        match self {
            Self::MessagePack => rmp_serde::from_slice(body).map_err(corrupt::<T>),
            Self::Postcard => match postcard::take_from_bytes(body).map_err(corrupt::<T>)? {
                (value, []) => Ok(value),
                _ => Err(corrupt::<T>("it is too long")),
            },
        }
    }
}

fn corrupt<T>(why: impl std::fmt::Display) -> StoreError {
    StoreError::Corrupt(format!("{}: {why}", std::any::type_name::<T>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Format 1 held seconds, and format 2 holds milliseconds.
    const MILLISECONDS: Format<u32> = Format::new(2, |old| Ok(1_000 * old.read::<u32>()?));

    #[test]
    fn a_value_follows_its_format() {
        assert_eq!(encode(&(7, "a")), [1, 0x92, 7, 0xa1, b'a']);
        assert_eq!(decode(&encode(&(7, "a"))), Ok((7, "a".to_owned())));
    }

    #[test]
    fn an_earlier_format_is_upgraded_once() {
        let upgraded = MILLISECONDS.decode(&encode(&7)).unwrap();
        assert_eq!(MILLISECONDS.decode(&MILLISECONDS.encode(&upgraded)), Ok(7_000));
    }

    #[test]
    fn a_packed_format_takes_over_from_message_pack_and_must_be_whole() {
        const PACKED: Format<(u32, String)> = Format::packed(2, |old| old.read());
        let value = PACKED.decode(&encode(&(7, "a"))).unwrap();
        assert_eq!(PACKED.encode(&value), [2, 7, 1, b'a']);
        assert_eq!(PACKED.decode(&[2, 7, 1, b'a']), Ok(value));
        assert!(PACKED.decode(&[2, 7, 1]).is_err() && PACKED.decode(&[2, 7, 0, 0]).is_err());
    }

    #[test]
    fn a_later_format_is_never_misread() {
        let error = decode::<u32>(&MILLISECONDS.encode(&7)).unwrap_err();
        assert!(error.to_string().contains("a later release wrote it"), "{error}");
        assert!(MILLISECONDS.decode(&[0, 7]).is_err() && MILLISECONDS.decode(&[]).is_err());
    }
}
