//! One student's games played again, with the same player or another.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::contest::{Contest, Resumption};
use super::deadlines::{self, Deadline};
use super::download::Download;
use super::event::{Event, Whom};
use super::folder::{OutFolder, cannot_write};
use super::grading::Grading;
use super::journal::Journal;
use super::limits::EntrantLimits;
use super::remembered::Remembered;
use super::settings::Settings;
use crate::arena::entrant::Submission;

pub struct Appeal {
    pub contest: Contest,
    pub settings: Settings,
    name: String,
    /// The files of the new player, until [`Appeal::commit`] moves them into the results.
    replacement: Option<TempDir>,
}

impl Appeal {
    /// Reopens the championship in `out` for `student`, under the conditions of its other games.
    /// `download` stands in for the remembered one.
    pub fn open(
        out: OutFolder,
        remembered: &Remembered,
        student: &str,
        replacement: Option<&Path>,
        download: Option<PathBuf>,
    ) -> anyhow::Result<Self> {
        let earlier = Journal::require(out.path())?;
        earlier.require_whole_event()?;
        let mut settings = settings(&earlier.event, remembered, download)?;
        let name = appellant(&earlier.event, &settings.grading, student)?;
        let replacement = replacement.map(|path| stage(path, &settings, &out)).transpose()?;
        let before = earlier.event.clone();
        let resumption = Resumption::Appeal {
            name: &name,
            replacement: replacement.as_ref().map(TempDir::path),
        };
        let contest = Contest::open(&settings, None, out, Some(earlier), &resumption)?;
        let now = &contest.journal.event;
        let place = now.place(&name).with_context(|| {
            tr!(
                "{student} has no player that can play in this championship",
                "{student} não tem um jogador que possa jogar neste campeonato"
            )
        })?;
        let language = now.players[place].language;
        if let Some(place) =
            before.place(&name).filter(|&at| before.players[at].language != language)
        {
            keep_deadline(&mut settings.grading, &before, place)?;
        }
        Ok(Self { contest, settings, name, replacement })
    }

    /// Keeps the replacement in the results, where every later run finds it.
    pub fn commit(&mut self) -> anyhow::Result<()> {
        let Some(staged) = self.replacement.take() else { return Ok(()) };
        let folder = self.contest.out.appeal_of(&self.name);
        let keep = || {
            fs::create_dir_all(&folder)?;
            fs::remove_dir_all(&folder)?;
            fs::rename(staged.path(), &folder)
        };
        keep().with_context(|| cannot_write(&folder))
    }
}

fn settings(
    event: &Event,
    remembered: &Remembered,
    download: Option<PathBuf>,
) -> anyhow::Result<Settings> {
    let mut entrants = remembered.entrants.clone().with_context(|| {
        tr!(
            "these results do not remember their download and deadlines: run the command that made \
             them once more, which repeats no game",
            "estes resultados não lembram o download nem os prazos: rode de novo o comando que os \
             criou, o que não repete nenhuma partida"
        )
    })?;
    entrants.download = download.or(entrants.download);
    entrants.download.as_deref().map(Download::require).transpose().with_context(|| {
        tr!(
            "an appeal needs the other students' players: say where they are with --download",
            "um recurso precisa dos jogadores dos outros alunos: diga onde estão com --download"
        )
    })?;
    Ok(Settings {
        title: Some(event.title.clone()),
        entrants,
        boards: event.boards.iter().map(|board| board.0).collect(),
        rounds: Some(event.rounds.into()),
        parallel: remembered.parallel,
        limits: EntrantLimits {
            rule: Some(event.rule.0),
            swap2: event.swap2,
            time_ms: Some(event.time_ms),
            startup_ms: Some(event.startup_ms),
            memory_mb: Some(event.memory_mb),
            allow_read: event.readable.iter().map(PathBuf::from).collect(),
            require_sandbox: remembered.require_sandbox,
        },
        grading: remembered.grading.clone(),
        submissions: None,
    })
}

/// The name under which `student` plays, or would have.
fn appellant(event: &Event, grading: &Grading, student: &str) -> anyhow::Result<String> {
    let directory = event.directory();
    let whom = directory.require(student)?;
    ensure!(
        !grading.excluded.iter().any(|name| directory.find(name).ok().flatten() == Some(whom)),
        tr!(
            "{student} is excluded: run the championship again without excluding them",
            "{student} está excluído: rode o campeonato de novo sem a exclusão"
        )
    );
    match whom {
        Whom::Player(place) => Ok(event.players[place].name.clone()),
        Whom::Skipped(place) => Ok(event.skipped[place].name.clone().unwrap_or_default()),
    }
}

/// A copy of the player at `path`, unpacked and without litter.
fn stage(path: &Path, settings: &Settings, out: &OutFolder) -> anyhow::Result<TempDir> {
    let (shown, workshop) = (path.display(), settings.limits.open_workshop(&[])?);
    let submission = Submission::take(&workshop, path)?;
    ensure!(
        submission.language.is_some(),
        tr!(
            "{shown} holds no player: `gomoku check` tells why",
            "{shown} não contém um jogador: `gomoku check` diz por quê"
        )
    );
    let copy_all = || {
        let staged = TempDir::with_prefix_in(".appeal-", out.path())?;
        for (name, copy) in submission.files() {
            let to = staged.path().join(name);
            fs::create_dir_all(to.parent().unwrap_or(staged.path()))?;
            fs::copy(copy, to)?;
        }
        std::io::Result::Ok(staged)
    };
    copy_all().with_context(|| cannot_write(out.path()))
}

/// A replacement in another language would otherwise get that language's deadline.
fn keep_deadline(grading: &mut Grading, event: &Event, place: usize) -> anyhow::Result<()> {
    let own = deadlines::for_each_player(&grading.deadlines, event)?[place].map(|held| Deadline {
        whom: Some(event.players[place].name.clone()),
        is_for_player: true,
        when: held.when.clone(),
    });
    grading.deadlines.extend(own);
    Ok(())
}
