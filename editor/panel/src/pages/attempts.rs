//! Lists the attempts that the game recorded in the last Play.

use crate::{
    job::Job,
    open_scene::OpenScene,
    scene_copy,
    widgets::{self, Entry, Label, List, Widget},
};
use fyrox::graph::SceneGraph;
use fyrox_ui::{BuildContext, message::UiMessage};
use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};
use traceur::{Player, internal::palette};
use traceur_authoring::{
    rewind::{Attempts, RecordedAttempt, last_attempts, last_written},
    scenario::save_attempt,
};

/// Only this many of the newest attempts are listed.
const MOST_LISTED: usize = 2000;

/// The recording's time and length, and the scene that was open when it was read.
type Stamp = (Option<(SystemTime, u64)>, Option<PathBuf>);

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Draw,
    Save,
}

pub struct AttemptsPage {
    pub widget: Widget,
    summary: Label,
    list: List<(usize, Action)>,
    attempts: Vec<RecordedAttempt>,
    read: Option<Stamp>,
    reading: Option<Job<Result<Attempts, String>>>,
}

impl AttemptsPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let (summary, list) = (Label::new(context), List::new(context));
        Self {
            widget: widgets::stack(context, [summary.widget, list.widget]),
            summary,
            list,
            attempts: Vec::new(),
            read: None,
            reading: None,
        }
    }

    /// Returns an attempt that was clicked.
    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) -> Option<RecordedAttempt> {
        let (index, action) = self.list.clicked(message)?;
        let attempt = self.attempts.get(index)?;
        if action == Action::Save {
            let saved = save_attempt(Path::new("."), open.path?, &attempt.record);
            self.summary
                .tell(open.interface, &saved.map(|path| format!("Saved. Run it with: traceur run {}", path.display())));
            return None;
        }
        open.frame(attempt.record.impact.unwrap_or(attempt.record.stance.feet));
        Some(attempt.clone())
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    pub fn update(&mut self, open: &mut OpenScene) {
        if let Some(result) = scene_copy::finish(&mut self.reading) {
            self.show(open, Some(result));
        }
        let (written, scene) = (last_written(Path::new("")), open.path.map(Path::to_owned));
        if self.reading.is_none() && self.read.replace((written, scene.clone())) != self.read {
            match written {
                Some(_) => self.reading = Some(Job::start(move |_| last_attempts(Path::new(""), scene.as_deref()))),
                None => self.show(open, None),
            }
        }
    }

    fn show(&mut self, open: &mut OpenScene, result: Option<Result<Attempts, String>>) {
        self.attempts.clear();
        let (summary, is_warning) = match result {
            None => ("Press Play and try some vaults. They will be listed here.".to_owned(), false),
            Some(Err(error)) => (error, true),
            Some(Ok((attempts, loss))) => {
                self.attempts = attempts;
                let cut = (self.attempts.len() > MOST_LISTED).then(|| format!("The last {MOST_LISTED} are listed."));
                let count = format!("Attempts in the last run: {}. Click one to draw it.", self.attempts.len());
                (Vec::from_iter([Some(count), cut, loss.clone()].into_iter().flatten()).join(" "), loss.is_some())
            }
        };
        self.summary.set(open.interface, &summary, is_warning.then_some(palette::NEAR_MISS));
        let player =
            open.graph().find(open.root(), &mut |node| node.has_script::<Player>()).map(|(_, node)| node.name());
        let entries = self.attempts.iter().enumerate().rev().take(MOST_LISTED).map(|(index, attempt)| Entry {
            words: format!("{:.1} s, {}: {}", attempt.time, attempt.character, attempt.record.sentence()),
            color: if attempt.record.verdict.is_ok() { palette::PASS } else { palette::REFUSED },
            choice: (index, Action::Draw),
            extra: (Some(attempt.character.as_str()) == player).then_some(("Save as scenario", (index, Action::Save))),
        });
        let entries = entries.collect();
        self.list.set(open.interface, entries);
    }
}
