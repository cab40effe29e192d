//! Sets up the search that suits a position, and the certificates that it builds on.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gomoku::game::{Board, Outcome};
use gomoku::internals::proof::Certificate;

use super::status::Status;
use crate::solve::{self, Blocker, ProofSearch, Settings, Solver};

/// `earlier` are the paths and bytes of certificates. The last is trusted most.
pub fn start(
    board: &Board,
    settings: Settings,
    earlier: &[(&Path, Vec<u8>)],
    status: &Status,
) -> Result<Box<dyn ProofSearch>> {
    settings.check(board)?;
    let read = earlier.iter().map(|(path, bytes)| Ok((*path, Certificate::new(bytes)?)));
    let earlier = read.collect::<Result<Vec<_>>>()?;
    let failure = |path: &Path| format!("cannot go on from {}", path.display());
    let is_own = |it: &Certificate<'_>| it.board.size() == board.size();
    let has_blockades = |it: &Certificate<'_>| it.blockades().next().is_some();
    let has_steps = |it: &Certificate<'_>| !it.nodes().is_empty() && !has_blockades(it);
    if earlier.iter().all(|(_, it)| it.claim == Outcome::Draw && !(is_own(it) && has_steps(it)))
        && let Some(mut blocker) = Blocker::new(board, &settings)
    {
        for (path, certificate) in &earlier {
            blocker.start_from(certificate).with_context(|| failure(path))?;
        }
        return Ok(Box::new(blocker));
    }
    let mut solver = Solver::new(board, settings)?;
    for (path, certificate) in &earlier {
        let mut take = || {
            // Only in its own position are a book's gaps of use.
            if !is_own(certificate) || !certificate.board.stones().eq(board.stones()) {
                return solver.start_from(&solve::read(certificate)?);
            }
            solver.start_from(&status.read(certificate, settings.memory_mb as u32)?)?;
            ensure!(
                !has_blockades(certificate),
                "it only blocks, so it joins no other kind of proof"
            );
            Ok(())
        };
        take().with_context(|| failure(path))?;
    }
    Ok(Box::new(solver))
}
