//! Lists the attempts that the game recorded in the last Play.

use crate::{
    open_scene::OpenScene,
    widgets::{self, Entry, Label, List, Widget},
};
use fyrox::graph::SceneGraph;
use fyrox_ui::{BuildContext, message::UiMessage};
use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};
use traceur::{
    Player,
    internal::{RECORDING_PATH, RecordedAttempt, Recording, palette},
};
use traceur_authoring::scenario::save_attempt;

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

    pub fn update(&mut self, open: &mut OpenScene) {
        let file = fs::metadata(RECORDING_PATH).ok().and_then(|file| Some((file.modified().ok()?, file.len())));
        let stamp = Some((file, open.path.map(Path::to_owned)));
        if self.read == stamp {
            return;
        }
        self.read = stamp;
        self.attempts.clear();
        let (summary, is_warning) = match file.map(|_| Recording::read(Path::new(RECORDING_PATH))) {
            None => ("Press Play and try some vaults. They will be listed here.".to_owned(), false),
            Some(Err(error)) => (error.to_string(), true),
            Some(Ok(recording)) if Some(&*recording.scene) != open.path => {
                (format!("The last run was of another scene, {}.", recording.scene.display()), true)
            }
            Some(Ok(recording)) => {
                let damage =
                    recording.damaged_at.map(|line| format!(" The recording is cut off or damaged at line {line}."));
                let loss =
                    damage.or(recording.is_full().then(|| " That is the limit, so later ones are missing.".to_owned()));
                self.attempts = recording.attempts;
                let count = self.attempts.len();
                (
                    format!(
                        "Attempts in the last run: {count}. Click one to draw it.{}",
                        loss.as_deref().unwrap_or_default()
                    ),
                    loss.is_some(),
                )
            }
        };
        self.summary.set(open.interface, &summary, is_warning.then_some(palette::NEAR_MISS));
        let player =
            open.graph().find(open.root(), &mut |node| node.has_script::<Player>()).map(|(_, node)| node.name());
        let entries = self.attempts.iter().enumerate().rev().map(|(index, attempt)| Entry {
            words: format!("{:.1} s, {}: {}", attempt.time, attempt.character, attempt.record.sentence()),
            color: if attempt.record.verdict.is_ok() { palette::PASS } else { palette::REFUSED },
            choice: (index, Action::Draw),
            extra: (Some(attempt.character.as_str()) == player).then_some(("Save as scenario", (index, Action::Save))),
        });
        let entries = entries.collect();
        self.list.set(open.interface, entries);
    }
}
