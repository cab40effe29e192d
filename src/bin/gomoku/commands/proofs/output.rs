//! A file that a search for a proof writes, and goes on from.

use std::path::Path;

use anyhow::Result;
use gomoku::internals::proof::Certificate;

use super::status::Status;
use crate::files::write_file;
use crate::solve::{self, Form, ProofSearch};

pub struct Output<'a> {
    pub path: &'a Path,
    pub form: Form,
    /// Whether it holds a proof already, which no unfinished one may replace.
    pub is_proof: bool,
}

impl Output<'_> {
    pub fn save_unfinished(&self, search: &dyn ProofSearch) -> Result<()> {
        if self.is_proof { Ok(()) } else { write_file(self.path, search.certificate(self.form)) }
    }
}

/// Whether the checker accepts `bytes`. Filling a book is slow, so a plainly unfinished one is spared that.
pub fn is_proof(bytes: &[u8], status: &Status, memory_mb: u32) -> Result<bool> {
    let certificate = Certificate::new(bytes)?;
    if certificate.is_book && solve::is_unfinished_book(&certificate)? {
        return Ok(false);
    }
    let whole = status.whole(bytes, memory_mb)?;
    Ok(status.check(&Certificate::new(&whole)?).is_ok())
}
