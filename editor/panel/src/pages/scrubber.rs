//! Plays or scrubs a vault or an attack.

use crate::{
    span_editor::{Bar, SpanEditor},
    widgets::{self, Label, Widget, is_clicked},
};
use fyrox::core::pool::Handle;
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage};
use std::time::Instant;

/// The pause on the last pose before a played move starts again, in seconds.
const REST: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Transport {
    Stopped,
    Paused,
    Playing(Instant),
}

pub struct Scrubber {
    pub widget: Widget,
    pub span_editor: Handle<SpanEditor>,
    play: Widget,
    stop: Widget,
    clock: Label,
    subject: &'static str,
    transport: Transport,
    /// Seconds into the move.
    elapsed: f32,
}

impl Scrubber {
    /// `subject` is what it plays, such as "vault".
    pub fn new(context: &mut BuildContext, subject: &'static str, lanes: u8) -> Self {
        let span_editor = SpanEditor::build(context, &format!("Timeline of the {subject}"), lanes);
        let play = widgets::button(
            context,
            "Play / pause",
            &format!("Play the {subject} in a loop, at the speed that it has in the game."),
        );
        let stop = widgets::button(context, "Stop", "End the preview.");
        context[play].set_name(format!("Play / pause the {subject}"));
        context[stop].set_name(format!("Stop the {subject}"));
        let clock = Label::new(context);
        let buttons = widgets::even_columns(context, 3, &[play, stop, clock.widget]);
        let widget = widgets::stack(context, [span_editor.to_base(), buttons]);
        Self { widget, span_editor, play, stop, clock, subject, transport: Transport::Stopped, elapsed: 0.0 }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.transport, Transport::Playing(_))
    }

    pub fn play(&mut self) {
        (self.transport, self.elapsed) = (Transport::Playing(Instant::now()), 0.0);
    }

    pub fn stop(&mut self) {
        (self.transport, self.elapsed) = (Transport::Stopped, 0.0);
    }

    pub fn handle(&mut self, message: &UiMessage) {
        if is_clicked(message, self.play) {
            self.transport = if self.is_playing() { Transport::Paused } else { Transport::Playing(Instant::now()) };
        } else if is_clicked(message, self.stop) {
            self.stop();
        }
    }

    /// Takes a move's length and bars, in seconds, and returns the seconds to pose if a preview is on.
    pub fn update(&mut self, interface: &mut UserInterface, subject: Option<(f32, Vec<Bar>)>) -> Option<f32> {
        let (known, bars) = subject.unzip();
        let length = known.map_or(1.0, |length| length.max(1e-3));
        let span_editor = &mut interface[self.span_editor];
        if let Some(share) = span_editor.dragged_to.take() {
            (self.transport, self.elapsed) = (Transport::Paused, share * length);
        }
        match &mut self.transport {
            Transport::Playing(_) if known.is_none() => self.transport = Transport::Paused,
            Transport::Playing(last) => {
                self.elapsed =
                    (self.elapsed + std::mem::replace(last, Instant::now()).elapsed().as_secs_f32()) % (length + REST)
            }
            Transport::Stopped | Transport::Paused => {}
        }
        let shown = known.filter(|_| self.transport != Transport::Stopped);
        let elapsed = self.elapsed.min(length);
        span_editor.playhead = shown.map(|_| elapsed / length);
        span_editor.bars =
            bars.into_iter().flatten().map(|bar| Bar { ends: bar.ends.map(|end| end / length), ..bar }).collect();
        span_editor.invalidate_visual();
        let clock = known.map_or(format!("No {}", self.subject), |_| format!("{elapsed:.2} / {length:.2} s"));
        self.clock.set(interface, &clock, None);
        shown.map(|_| elapsed)
    }
}
