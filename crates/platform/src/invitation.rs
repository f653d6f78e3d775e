//! The code that a private community asks of strangers.

use std::fmt;
use std::ops::RangeInclusive;

use grudgeball_core::wire::Code;
use serde::{Deserialize, Serialize};

use crate::{Refusal, Result};

const LENGTH: RangeInclusive<usize> = 8..=64;

/// It fits in an address and in an SSH user name as it is.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation(String);

impl Invitation {
    pub(crate) fn parse(typed: &str) -> Result<Self> {
        let code = typed.trim();
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        // SSH would take a leading dash for an option.
        if LENGTH.contains(&code.len()) && code.bytes().all(is_plain) && !code.starts_with('-') {
            return Ok(Self(code.to_owned()));
        }
        let message = "An invitation code has 8 to 64 letters from A to Z, digits, dashes or \
                       underscores, and does not start with a dash.";
        Err(Refusal::new(Code::BadRequest, message))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Keeps the code out of logs.
impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Invitation").finish_non_exhaustive()
    }
}
