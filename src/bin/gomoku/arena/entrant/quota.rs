//! How large a submission may be.

use crate::arena::sandbox::MIB;
use crate::arena::{Cause, Failure};

pub const MOST_FILES: usize = 2000;
pub const MOST_BYTES: u64 = 256 * MIB;

pub fn too_large() -> Failure {
    Failure::player(
        Cause::Build,
        format!("more than {MOST_FILES} files or {} MiB", MOST_BYTES / MIB),
    )
}
