//! Why a file, or one game in it, is passed over.

use super::recording::home_of;
use crate::files::shown;

pub const MAX_BYTES: u64 = 64 << 20;
pub const MAX_DEPTH: usize = 64;
pub const MAX_NUMBER: i32 = 1_000_000;
pub const MAX_ENTITIES: usize = 5_000;
pub const MAX_IN_VIEW: usize = 500;
pub const MAX_ACTIONS: usize = 2_000;
pub const MAX_EVENTS: usize = 1_000;

#[derive(Debug, thiserror::Error)]
pub enum BadReplay {
    #[error("it cannot be read: {0}")]
    Read(std::io::Error),
    #[error("it is larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("its elements nest deeper than {MAX_DEPTH}")]
    TooDeep,
    #[error("it is cut off")]
    CutOff,
    #[error("it is not well-formed XML, near byte {at}: {}", shown(format!("{cause:.200}")))]
    Malformed { at: u64, cause: String },
    #[error("it holds no `Game` of HSReplay XML")]
    NoGame,

    #[error("it is not of the Classic format")]
    OtherFormat,
    #[error("it is not of the Classic format, and has cards of {0}: use --format {0}")]
    LaterFormat(&'static str),
    #[error("`{attribute}` of `{element}` must be a number within ±{MAX_NUMBER}, near byte {at}")]
    BadNumber { element: String, attribute: &'static str, at: u64 },
    #[error(
        "{} is no card of the {} format{}",
        shown(format!("{id:.40}")),
        format.unwrap_or("Classic"),
        home_of(id).map(|name| format!(", but of {name}: use --format {name}")).unwrap_or_default()
    )]
    UnknownCard { id: Box<str>, format: Option<&'static str> },
    #[error("it has more than {0} {1}")]
    TooMany(usize, &'static str),
    #[error("it lacks {0}")]
    Lacks(&'static str),
}
