//! Runs `traceur explore` in the background, paints where the player can get to, and lists the findings.

use crate::{
    job::Job,
    open_scene::OpenScene,
    scene_copy,
    widgets::{self, Entry, Label, List, Widget, is_clicked},
};
use fyrox::scene::debug::Line;
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage, progress_bar::ProgressBarMessage};
use std::sync::Arc;
use traceur::{
    internal::{PlayRecording, Sketch, palette},
    math::{UP, Vec3},
};
use traceur_authoring::{
    explore::{Options, Report, explore},
    rewind::record,
    scenario::Scenario,
};

/// Only the places this near the camera are painted, in metres.
const PAINTED_WITHIN: f32 = 120.0;

/// A report, with a recording of each finding.
type Explored = (Report, Vec<Arc<PlayRecording>>);

pub struct ExplorePage {
    pub widget: Widget,
    summary: Label,
    start: Widget,
    cancel: Widget,
    progress: Widget,
    /// Each finding, and whether to rewind it.
    list: List<(usize, bool)>,
    job: Option<Job<Result<Explored, String>>>,
    result: Option<Result<Explored, String>>,
    is_stale: bool,
    /// Each exploration has another, and so may find something else.
    seed: u64,
}

impl ExplorePage {
    pub fn new(context: &mut BuildContext) -> Self {
        let (summary, progress, list) = (Label::new(context), widgets::progress_bar(context), List::new(context));
        let start = widgets::button(context, "Explore the level", "Have the player try everything, with no enemies.");
        let cancel = widgets::button(context, "Stop exploring", "Stop, and keep nothing.");
        let legend = [
            widgets::legend(context, palette::PASS, "The player can get there, and back or on to a Finish"),
            widgets::legend(context, palette::NEAR_MISS, "It can get there, and found no way back or on"),
        ];
        let widget =
            widgets::stack(context, [start, cancel, progress, summary.widget, list.widget].into_iter().chain(legend));
        Self { widget, summary, start, cancel, progress, list, job: None, result: None, is_stale: false, seed: 0 }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn note_change(&mut self) {
        self.is_stale = true;
    }

    pub fn clear(&mut self) {
        (self.job, self.result, self.seed) = Default::default();
    }

    /// Returns the recording of a finding that is to be rewound.
    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) -> Option<Arc<PlayRecording>> {
        if is_clicked(message, self.start) {
            (self.job, self.result, self.is_stale) = (Some(start(open, self.seed)), None, false);
            self.seed += 1;
        } else if is_clicked(message, self.cancel) {
            self.job = None;
        }
        let ((index, rewinds), (report, recordings)) =
            (self.list.clicked(message)?, self.result.as_ref()?.as_ref().ok()?);
        open.frame(report.findings.get(index)?.position);
        recordings.get(index).filter(|_| rewinds).cloned()
    }

    pub fn update(&mut self, open: &mut OpenScene, is_showing: bool, sketch: &mut Sketch) {
        self.result = scene_copy::finish(&mut self.job).or(self.result.take());
        self.show(open.interface);
        let Some(Ok((report, _))) = self.result.as_ref().filter(|_| is_showing) else { return };
        *sketch = Sketch::default();
        for finding in &report.findings {
            sketch.dot(finding.position, palette::DESTINATION, 7.0);
            sketch.labels.push((finding.position, finding.kind.as_ref().to_owned(), palette::REFUSED));
        }
        // The engine's lines are used, so that a roof hides what is under it.
        let eye = open.eye();
        for &(place, is_safe) in report.places.iter().filter(|(place, _)| (place - eye).norm() < PAINTED_WITHIN) {
            let color = if is_safe { palette::PASS } else { palette::NEAR_MISS };
            let corners = [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()].map(|way| place + UP * 0.05 + way * 0.22);
            for [begin, end] in
                [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2], [1, 3]].map(|ends| ends.map(|end| corners[end]))
            {
                open.scene.drawing_context.add_line(Line { begin, end, color });
            }
        }
    }

    fn show(&mut self, interface: &mut UserInterface) {
        let stale = if self.is_stale { " The scene has changed since." } else { "" };
        let news = match (&self.job, &self.result) {
            (Some(_), _) => Ok("Exploring…".to_owned()),
            (_, Some(Ok((report, _)))) => {
                Ok(format!("Findings: {}. {}{stale}", report.findings.len(), report.summary()))
            }
            (_, Some(Err(cause))) => Err(format!("The scene cannot be explored: {cause}")),
            _ => Ok("It looks for places where the player can fall out, be trapped or take a shortcut.".to_owned()),
        };
        self.summary.tell(interface, &news);
        for (widget, is_shown) in [(self.progress, true), (self.cancel, true), (self.start, false)] {
            widgets::show(interface, widget, is_shown == self.is_running());
        }
        self.job.as_ref().inspect(|job| interface.send(self.progress, ProgressBarMessage::Progress(job.progress())));
        let findings = self.result.iter().flatten().flat_map(|(report, _)| &report.findings).enumerate();
        let entries = findings.map(|(index, finding)| Entry {
            words: finding.message.clone(),
            color: palette::REFUSED,
            choice: (index, false),
            extra: Some(("Open in Rewind", (index, true))),
        });
        self.list.set(interface, entries.collect());
    }
}

fn start(open: &OpenScene, seed: u64) -> Job<Result<Explored, String>> {
    scene_copy::start(open, move |file, progress| {
        let (level, out) = (scene_copy::scenario(file)?, file.with_file_name("findings"));
        let report = explore(&level, &Options { seed, out, ..Options::default() }, progress)?;
        let mut recordings = Vec::new();
        for finding in &report.findings {
            let mut scenario = Scenario::read(&finding.scenario)?;
            scenario.default_project.clone_from(&level.default_project);
            recordings.push(record(scenario, &|_| progress(1.0))?.recording);
        }
        Ok((report, recordings))
    })
}
