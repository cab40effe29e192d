//! The rules and the limits that an instructor sets for entrants.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use gomoku::game::Rule;

use crate::arena::entrant::{Conditions, Workshop};
use crate::arena::gap_words;
use crate::arena::referee::Rules;
use crate::locale::Locale;

const HOUR_MS: u64 = 3_600_000;

/// What is not set takes its default.
#[derive(Clone, Default)]
pub struct EntrantLimits {
    pub rule: Option<Rule>,
    pub swap2: bool,
    pub time_ms: Option<u64>,
    pub startup_ms: Option<u64>,
    pub memory_mb: Option<u64>,
    pub allow_read: Vec<PathBuf>,
    pub require_sandbox: bool,
}

impl EntrantLimits {
    /// These limits, but for those that `others` sets.
    pub fn overridden_by(self, others: Self) -> Self {
        Self {
            rule: others.rule.or(self.rule),
            swap2: self.swap2 || others.swap2,
            time_ms: others.time_ms.or(self.time_ms),
            startup_ms: others.startup_ms.or(self.startup_ms),
            memory_mb: others.memory_mb.or(self.memory_mb),
            allow_read: [self.allow_read, others.allow_read].concat(),
            require_sandbox: self.require_sandbox || others.require_sandbox,
        }
    }

    /// A workshop with these limits, whose players cannot see `hidden`.
    pub fn open_workshop(&self, hidden: &[PathBuf]) -> anyhow::Result<Arc<Workshop>> {
        let usual = Conditions::default();
        let time = |name: String, ms, usual| {
            anyhow::Ok(within(&name, ms, 1..=HOUR_MS)?.map_or(usual, Duration::from_millis))
        };
        let readable = self.allow_read.iter().map(|path| {
            dunce::canonicalize(path).with_context(|| {
                tr!(
                    "cannot allow reading {}",
                    "não foi possível liberar a leitura de {}",
                    path.display()
                )
            })
        });
        let conditions = Conditions {
            rules: Rules { rule: self.rule.unwrap_or_default(), swap2: self.swap2 },
            time: time(tr!("the time a move", "o tempo por jogada"), self.time_ms, usual.time)?,
            startup: time(
                tr!("the time to start", "o tempo para iniciar"),
                self.startup_ms,
                usual.startup,
            )?,
            memory_mb: within(&tr!("the memory", "a memória"), self.memory_mb, 128..=1 << 20)?
                .unwrap_or(usual.memory_mb),
            readable: readable.collect::<anyhow::Result<_>>()?,
        };
        let workshop = Workshop::new(conditions, hidden)?;
        let gaps: Vec<_> =
            workshop.gaps().into_iter().map(|gap| Locale::current().pick(gap_words(gap))).collect();
        ensure!(
            gaps.is_empty() || !self.require_sandbox,
            tr!("the sandbox is required. {}", "o isolamento é obrigatório. {}", gaps.join(" "))
        );
        Ok(workshop)
    }
}

pub(super) fn within(
    name: &str,
    value: Option<u64>,
    range: RangeInclusive<u64>,
) -> anyhow::Result<Option<u64>> {
    if let Some(value) = value {
        ensure!(
            range.contains(&value),
            tr!(
                "{name} must be from {} to {}, not {value}",
                "{name} deve ficar entre {} e {}, e não {value}",
                range.start(),
                range.end()
            )
        );
    }
    Ok(value)
}
