//! Finds programs as a shell does.

use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};

/// Where the system's own programs are.
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin:/run/current-system/sw/bin";

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

/// The first program called `name` on `PATH`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let mut paths = std::env::split_paths(&folders).map(|folder| folder.join(name));
    std::path::absolute(paths.find(|path| is_executable(path))?).ok()
}
