//! Why the checker refuses a certificate.

use std::fmt;

use crate::proof::certificate::BadCertificate;

/// Why a certificate proves nothing. The message names the damage, or the line that fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection(pub(super) String);

pub(super) type Result<T> = std::result::Result<T, Rejection>;

/// Returns a [`Rejection`] with a formatted message.
macro_rules! reject {
    ($($message:tt)*) => {
        return Err($crate::proof::check::rejection::Rejection(format!($($message)*)))
    };
}

/// Rejects unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            $crate::proof::check::rejection::reject!($($message)*);
        }
    };
}

pub(super) use {reject, require};

impl From<BadCertificate> for Rejection {
    fn from(damage: BadCertificate) -> Self {
        Self(damage.to_string())
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejection {}
