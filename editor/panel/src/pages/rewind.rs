//! Scrubs the recording of the last Play, or of a finding.

use super::viewing::Viewing;
use crate::{
    job::Job,
    open_scene::OpenScene,
    scene_copy,
    stand_ins::StandIns,
    timeline::{Timeline, View},
    tools::Picker,
    widgets::{self, Label, Switch, Widget, is_clicked},
};
use fyrox::{core::pool::Handle, scene::graph::Graph};
use fyrox_ui::{BuildContext, message::UiMessage, widget::WidgetMessage};
use std::{
    cmp::Ordering,
    path::Path,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};
use traceur::internal::{OnProgress, PlayRecording, Sketch};
use traceur_authoring::rewind::{last_play, last_written};

/// A what-if waits this long after a change, since another usually follows.
const PAUSE: Duration = Duration::from_millis(250);
/// A file that has changed more recently than this is still being written by Play.
const QUIET: Duration = Duration::from_millis(1200);

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Back,
    Play,
    Forward,
    Stop,
    ZoomIn,
    ZoomOut,
    Find,
    From,
    To,
    Again,
    Save,
}

const CONTROLS: [(Control, &str, &str); 11] = [
    (Control::Back, "< Tick", "Go back by one tick."),
    (Control::Play, "Run / hold", "Play the recording from the playhead, or hold it."),
    (Control::Forward, "Tick >", "Go on by one tick."),
    (Control::Stop, "Leave", "Show the scene itself again."),
    (Control::ZoomIn, "Zoom in", "Show a third as much of the time, round the playhead."),
    (Control::ZoomOut, "Zoom out", "Show three times as much."),
    (Control::Find, "Look at it", "Move the view to the character of the selected row."),
    (Control::From, "From here", "Start the stretch at the playhead."),
    (Control::To, "To here", "End the stretch at the playhead."),
    (Control::Again, "Play again", "Play the stretch's inputs in the scene as it is now."),
    (
        Control::Save,
        "Save the stretch as a scenario",
        "Write it to data/scenarios, with the ends that it has in the scene as it is now.",
    ),
];

pub struct RewindPage {
    pub widget: Widget,
    body: Widget,
    summary: Label,
    clock: Label,
    why: Label,
    outcome: Label,
    buttons: [Widget; 11],
    poses_what_if: Switch,
    timeline: Handle<Timeline>,
    /// The time and length of Play's file when it was last read.
    read: Option<Option<(SystemTime, u64)>>,
    is_being_written: bool,
    reading: Option<Job<Result<PlayRecording, String>>>,
    viewing: Option<Result<Viewing, String>>,
    stand_ins: StandIns,
    changed: Option<Instant>,
    selection: Option<usize>,
    picker: Picker,
    /// The view is to be moved to the selected character, as soon as that is shown.
    is_seeking: bool,
}

impl RewindPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let [summary, clock, why, outcome] = [(); 4].map(|()| Label::new(context));
        let buttons = CONTROLS.map(|(_, words, tooltip)| widgets::button(context, words, tooltip));
        let words = widgets::paragraph(context, "Pose the what-if, and not the recording");
        let (poses_what_if, timeline) =
            (Switch::new(context, "Pose the what-if", words, true), Timeline::build(context));
        // What changes its height is below the timeline, which must not move under the mouse.
        let rows = [
            widgets::even_columns(context, 4, &[&buttons[..7], &[clock.widget]].concat()),
            widgets::scroller(context, timeline.to_base(), Timeline::height_for(8) + 8.0),
            why.widget,
            widgets::heading(context, "What if"),
            widgets::even_columns(context, 3, &buttons[7..10]),
            buttons[10],
            poses_what_if.widget,
            outcome.widget,
        ];
        let body = widgets::stack(context, rows);
        Self {
            widget: widgets::stack(context, [body, summary.widget]),
            body,
            summary,
            clock,
            why,
            outcome,
            buttons,
            poses_what_if,
            timeline,
            read: None,
            is_being_written: false,
            reading: None,
            viewing: None,
            stand_ins: StandIns::default(),
            changed: None,
            selection: None,
            picker: Picker::default(),
            is_seeking: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        let is_viewing = matches!(&self.viewing, Some(Ok(own)) if own.is_busy() || self.changed.is_some());
        self.is_being_written || self.reading.is_some() || is_viewing || self.picker.is_busy()
    }

    pub fn note_change(&mut self) {
        self.changed = Some(Instant::now());
    }

    pub fn leave(&mut self, graph: Option<&mut Graph>) {
        self.stand_ins.remove(graph);
        (self.read, self.reading, self.viewing, self.is_being_written) = Default::default();
    }

    /// Shows a recording shortly before its end, in place of Play's.
    pub fn open_at_end(&mut self, open: &mut OpenScene, recording: Arc<PlayRecording>) {
        self.leave(Some(&mut open.scene.graph));
        let mut viewing = Viewing::new(open, recording.clone());
        viewing.go_to(recording.seconds() - 2.0);
        viewing.view.selected = Some(0);
        (self.read, self.viewing, self.changed, self.is_seeking) =
            (Some(last_written(Path::new(""))), Some(Ok(viewing)), None, true);
    }

    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene) {
        self.poses_what_if.handle(message);
        if let Some(Ok(viewing)) = &mut self.viewing
            && let Some(row) = self.picker.click(message, open).and_then(|pixel| viewing.row_under(open, pixel))
        {
            viewing.view.selected = Some(row);
            self.picker.choose(viewing.node_of_row(open, row).unwrap_or_default());
        }
        let clicked = self.buttons.iter().position(|&button| is_clicked(message, button));
        let Some((Some(Ok(viewing)), clicked)) = clicked.map(|clicked| (&mut self.viewing, clicked)) else { return };
        match CONTROLS[clicked].0 {
            Control::Back => viewing.step(Ordering::Less),
            Control::Forward => viewing.step(Ordering::Greater),
            Control::Play => viewing.playing_since = viewing.playing_since.xor(Some(Instant::now())),
            Control::Stop => viewing.stop(),
            Control::ZoomIn => viewing.zoom(1.0 / 3.0),
            Control::ZoomOut => viewing.zoom(3.0),
            Control::Find => {
                viewing.step(Ordering::Equal);
                (viewing.view.selected, self.is_seeking) = (viewing.view.selected.or(Some(0)), true);
            }
            Control::From => viewing.ends[0] = Some(viewing.tick() - 1),
            Control::To => viewing.ends = [viewing.ends[0].or(Some(0)), Some(viewing.tick())],
            control @ (Control::Again | Control::Save) => viewing.play_again(open, control == Control::Save),
        }
    }

    /// `is_calm` is whether the last change has reached every transform.
    pub fn update(&mut self, open: &mut OpenScene, is_showing: bool, is_calm: bool, sketch: &mut Sketch) {
        self.is_being_written = false;
        if is_showing {
            self.follow_file(open);
        }
        widgets::show(open.interface, self.body, matches!(self.viewing, Some(Ok(_))));
        let Some(Ok(viewing)) = &mut self.viewing else {
            let failure = self.viewing.as_ref().and_then(|own| own.as_ref().err().cloned());
            let waiting = if self.is_busy() {
                "Reading the recording…"
            } else {
                "Press Play. What you play is recorded, to be rewound here."
            };
            return self.summary.tell(open.interface, &failure.map_or(Ok(waiting.to_owned()), Err));
        };
        if self.changed.take_if(|since| is_calm && since.elapsed() > PAUSE).is_some() {
            viewing.check_fit(open);
            viewing.view.playhead.inspect(|_| viewing.play_again(open, false));
        }
        let timeline = &mut open.interface[self.timeline];
        let (dragged_to, picked) = (timeline.dragged_to.take(), timeline.picked.take());
        if let Some(time) = dragged_to {
            viewing.playing_since = None;
            viewing.go_to(time);
        }
        if let Some(row) = picked.filter(|&row| row < viewing.view.rows.len()) {
            viewing.view.selected = Some(row);
            self.picker.choose(viewing.node_of_row(open, row).unwrap_or_default());
        }
        self.picker.update(open);
        let selection = viewing.row_of_selection(open);
        if std::mem::replace(&mut self.selection, selection) != selection {
            viewing.view.selected = selection.or(viewing.view.selected);
        }
        let mut own = Sketch::default();
        viewing.update(open, is_showing.then_some(&mut own), &mut self.stand_ins, self.poses_what_if.on);
        if is_showing && viewing.view.playhead.is_some() {
            *sketch = own;
        }
        if let Some((_, feet, _)) = viewing.subject().filter(|_| self.is_seeking) {
            open.frame(*feet);
            self.is_seeking = false;
        }
        self.summary.tell(open.interface, &viewing.news());
        self.why.tell(open.interface, &viewing.why());
        self.outcome.tell(open.interface, &viewing.what_if.news(open.is_unsaved));
        self.clock.set(open.interface, &viewing.clock(), None);
        show_view(open, self.timeline, &viewing.view);
    }

    fn follow_file(&mut self, open: &mut OpenScene) {
        let stamp = last_written(Path::new(""));
        if self.read != Some(stamp) {
            self.is_being_written = stamp.is_some_and(|(time, _)| time.elapsed().is_ok_and(|age| age < QUIET));
            if !self.is_being_written {
                self.leave(Some(&mut open.scene.graph));
                let scene = open.path.map(Path::to_owned);
                let read = move |_: OnProgress| last_play(Path::new(""), scene.as_deref());
                (self.read, self.reading) = (Some(stamp), stamp.map(|_| Job::start(read)));
            }
        }
        if let Some(result) = scene_copy::finish(&mut self.reading) {
            self.changed = None;
            self.viewing = Some(result.map(|recording| Viewing::new(open, recording.into())));
        }
    }
}

fn show_view(open: &mut OpenScene, timeline: Handle<Timeline>, view: &View) {
    let height = Timeline::height_for(view.rows.len());
    if open.interface[timeline].height() != height {
        open.interface.send(timeline, WidgetMessage::Height(height));
    }
    let timeline = &mut open.interface[timeline];
    let numbers = |view: &View| (view.window, view.playhead, view.stretch, view.selected);
    if numbers(&timeline.view) != numbers(view) || !Arc::ptr_eq(&timeline.view.rows, &view.rows) {
        timeline.view = view.clone();
        timeline.invalidate_visual();
    }
}
