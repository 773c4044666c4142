//! Lists all that `traceur check` finds in the scene, which it runs in the background after each change.

use crate::{
    fixes,
    job::Job,
    open_scene::OpenScene,
    scene_copy,
    widgets::{self, Entry, Label, List, Widget, is_clicked},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    scene::node::Node,
};
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage, progress_bar::ProgressBarMessage};
use std::{
    path::Path,
    time::{Duration, Instant},
};
use traceur::{
    internal::{ClipCache, palette},
    math::Vec3,
};
use traceur_authoring::{
    check::{Finding, Severity, check, listed_problems, missing_files},
    problems::Fix,
};

/// The check waits this long after a change, since another usually follows.
const PAUSE: Duration = Duration::from_millis(400);
const STALE: Color = Color::opaque(150, 155, 165);

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Show(Handle<Node>, Option<Vec3>),
    Mend(Handle<Node>, Fix),
}

enum State {
    /// The scene changed at this time.
    Due(Instant),
    Running,
    Done,
    /// It was cancelled or it failed, and this says which.
    Stopped(String),
}

pub struct ProblemsPage {
    pub widget: Widget,
    summary: Label,
    progress: Widget,
    cancel: Widget,
    again: Widget,
    list: List<Choice>,
    state: State,
    job: Option<Job<Result<Vec<Finding>, String>>>,
    /// What needs no check, and is known at once.
    at_once: Vec<Finding>,
    /// What the last check that was finished found.
    checked: Vec<Finding>,
}

impl ProblemsPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let (summary, progress, list) = (Label::new(context), widgets::progress_bar(context), List::new(context));
        let cancel = widgets::button(context, "Cancel the check", "Stop until the next change.");
        let again = widgets::button(
            context,
            "Check again",
            "Check the scene as it is now, with its prefabs as they are saved.",
        );
        let widget = widgets::stack(context, [summary.widget, progress, cancel, again, list.widget]);
        let (state, at_once, checked) = (State::Due(Instant::now()), Vec::new(), Vec::new());
        Self { widget, summary, progress, cancel, again, list, state, job: None, at_once, checked }
    }

    pub fn is_checking(&self) -> bool {
        matches!(self.state, State::Due(_) | State::Running)
    }

    pub fn note_change(&mut self) {
        (self.state, self.job) = (State::Due(Instant::now()), None);
    }

    pub fn clear(&mut self, interface: &mut UserInterface) {
        self.note_change();
        (self.at_once, self.checked) = Default::default();
        self.list.set(interface, Vec::new());
    }

    /// A line for the foot of the panel.
    pub fn notice(&self) -> (String, Color) {
        let count = |severity| self.findings().filter(|(own, _)| own.severity == severity).count();
        match (&self.state, count(Severity::Error), count(Severity::Warning)) {
            (State::Stopped(cause), ..) => (cause.clone(), palette::NEAR_MISS),
            (State::Done, 0, 0) => ("No problems found.".to_owned(), palette::PASS),
            (State::Done, 0, warnings) => (format!("No errors. Warnings: {warnings}"), palette::NEAR_MISS),
            (State::Done, errors, warnings) => (format!("Errors: {errors}. Warnings: {warnings}"), palette::REFUSED),
            _ if self.at_once.is_empty() => ("Checking the scene…".to_owned(), STALE),
            _ => (format!("Errors: {}, and still checking…", self.at_once.len()), palette::REFUSED),
        }
    }

    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) {
        if is_clicked(message, self.cancel) && self.is_checking() {
            (self.state, self.job) = (State::Stopped("The check was cancelled.".to_owned()), None);
        } else if is_clicked(message, self.again) {
            self.note_change();
        }
        match self.list.clicked(message) {
            Some(Choice::Mend(node, fix)) => match fixes::apply_fix(open, node, fix) {
                // The list is stale until the edit settles, and a second click would fix it twice.
                Ok(()) => self.clear(open.interface),
                Err(error) => self.state = State::Stopped(error),
            },
            Some(Choice::Show(node, place)) => {
                open.select(node);
                place.into_iter().for_each(|place| open.frame(place));
            }
            None => {}
        }
    }

    /// `is_calm` is whether the last change has reached every transform.
    pub fn update(&mut self, open: &mut OpenScene, edited: bool, is_calm: bool) {
        if edited {
            self.at_once = listed_problems(open.with_solids(), open.root(), &mut ClipCache::default());
        }
        if matches!(self.state, State::Due(since) if is_calm && since.elapsed() > PAUSE) {
            let saved = open.path.map(Path::to_owned);
            let job = scene_copy::start(open, move |file, progress| {
                // The editor has dropped whatever it could not load, so only the scene's own file can tell of that.
                let lost = saved.and_then(|saved| missing_files(&std::env::current_dir().ok()?, &saved));
                match check(&scene_copy::scenario(file)?, progress) {
                    Err(_) if lost.is_some() => Ok(Vec::from_iter(lost)),
                    report => Ok(lost.into_iter().chain(report?.findings).collect()),
                }
            });
            (self.state, self.job) = (State::Running, Some(job));
        }
        match scene_copy::finish(&mut self.job) {
            Some(Ok(findings)) => (self.state, self.checked) = (State::Done, findings),
            Some(Err(cause)) => self.state = State::Stopped(format!("The scene cannot be checked: {cause}")),
            None => {}
        }
        let entries = self.findings().map(|(finding, is_current)| {
            let ((node, fix), is_error) = (finding.subject, finding.severity == Severity::Error);
            let color = if is_error { palette::REFUSED } else { palette::NEAR_MISS };
            Entry {
                words: finding.message.clone(),
                color: if is_current { color } else { STALE },
                choice: Choice::Show(node, finding.position),
                extra: fix.filter(|_| is_current).map(|fix| (fixes::label(fix), Choice::Mend(node, fix))),
            }
        });
        let (entries, (words, color)) = (entries.collect(), self.notice());
        self.list.set(open.interface, entries);
        self.summary.set(open.interface, &words, Some(color));
        for (widget, is_shown) in [(self.progress, true), (self.cancel, true), (self.again, false)] {
            widgets::show(open.interface, widget, is_shown == self.is_checking());
        }
        if self.is_checking() {
            open.interface
                .send(self.progress, ProgressBarMessage::Progress(self.job.as_ref().map_or(0.0, Job::progress)));
        }
    }

    /// Each with whether it is known to hold still.
    fn findings(&self) -> impl Iterator<Item = (&Finding, bool)> {
        let is_done = matches!(self.state, State::Done);
        let checked = self.checked.iter().filter(move |own| is_done || !own.is_listed_problem());
        self.at_once
            .iter()
            .filter(move |_| !is_done)
            .map(|own| (own, true))
            .chain(checked.map(move |own| (own, is_done)))
    }
}
