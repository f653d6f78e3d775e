//! What every route is made of. A route parses, calls one service and answers.

mod answer;
mod extract;

pub use http_encoding_headers::Encoding;

pub use self::answer::{Answer, Nothing, Prepared, ok};
pub use self::extract::{
    Body, Internal, Moderator, Query, Received, Sender, TakesGzip, accepts_encoding,
    has_media_type, read_body, wrong_media_type,
};
