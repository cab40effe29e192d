//! Tries the machine with players that are known to be good, so that its faults are no one's grade.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use gomoku::game::{Colour, Size};

use super::checkup::play_trial;
use super::starters::Starter;
use crate::arena::entrant::{Entrant, Language, Submission, Workshop};
use crate::arena::pool::{self, Workers};
use crate::arena::referee::Rules;
use crate::arena::{Cause, Fault, system};

/// A busy moment can make any player late, so a good one has this many games to be in time.
const TRIES: usize = 3;

/// Builds a known good player in each of `languages`, and plays it under the workshop's limits.
pub fn check_machine(
    workshop: &Arc<Workshop>,
    languages: impl IntoIterator<Item = Language>,
) -> anyhow::Result<()> {
    let check = |language: Language| {
        let forfeit = try_language(workshop, language);
        forfeit.and_then(|fault| fault.map_or(Ok(()), |fault| Err(anyhow!(fault.told())))).with_context(|| {
            let name = language.name();
            tr!(
                "a {name} player that is known to be good fails here, so the fault lies with this \
                 machine or with the limits given, and no one is judged",
                "um jogador em {name} sabidamente correto falha aqui; logo, o problema é desta \
                 máquina ou dos limites dados, e ninguém é avaliado"
            )
        })
    };
    let languages = BTreeSet::from_iter(languages).into_iter();
    pool::run(Workers::Free(pool::cores()), languages, check, |()| Ok(ControlFlow::Continue(())))
}

fn try_language(workshop: &Arc<Workshop>, language: Language) -> anyhow::Result<Option<Fault>> {
    let starter = match language {
        Language::Gomocup => None,
        Language::Lisp => Some(Starter::Lisp),
        Language::Prolog => Some(Starter::Prolog),
        Language::Java => Some(Starter::Java),
        Language::C => Some(Starter::C),
        Language::Python => Some(Starter::Python),
    };
    let folder = workshop.new_folder()?;
    match starter.map(Starter::file) {
        Some((name, text)) => fs::write(folder.path().join(name), text),
        None => system::gomocup_sample(folder.path()),
    }
    .context("cannot write a temporary file")?;
    let entrant = Entrant::build(workshop, Submission::take(workshop, folder.path())?)?;
    let mut tries = 1..TRIES;
    loop {
        // The good players know only the course's rules.
        let [fault, _] =
            play_trial(&entrant, Rules::default(), Size::new(5, 5)?, Colour::White)?.faults;
        if fault.as_ref().is_none_or(|fault| fault.cause != Cause::Timeout)
            || tries.next().is_none()
        {
            return Ok(fault);
        }
    }
}
