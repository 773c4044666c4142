//! Plays or scrubs a planned vault.

use crate::{
    timeline::{Bar, Timeline},
    widgets::{self, Label, Widget, is_clicked},
};
use fyrox::core::pool::Handle;
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage};
use std::time::Instant;
use traceur::internal::{Span, VaultPlan, palette};

/// The pause on the last pose before a played vault starts again, in seconds.
const REST: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Transport {
    Stopped,
    Paused,
    Playing(Instant),
}

pub struct Scrubber {
    pub widget: Widget,
    timeline: Handle<Timeline>,
    play: Widget,
    stop: Widget,
    clock: Label,
    transport: Transport,
    /// Seconds into the vault.
    elapsed: f32,
}

impl Scrubber {
    pub fn new(context: &mut BuildContext) -> Self {
        let timeline = Timeline::build(context);
        let play =
            widgets::button(context, "Play / pause", "Play the vault in a loop, at the speed that it has in the game.");
        let stop = widgets::button(context, "Stop", "End the preview.");
        let clock = Label::new(context);
        let buttons = widgets::even_columns(context, 3, &[play, stop, clock.widget]);
        let widget = widgets::stack(context, [timeline.to_base(), buttons]);
        Self { widget, timeline, play, stop, clock, transport: Transport::Stopped, elapsed: 0.0 }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.transport, Transport::Playing(_))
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

    /// The clip time to pose, if a preview is on.
    pub fn update(&mut self, interface: &mut UserInterface, plan: Option<&VaultPlan>) -> Option<f32> {
        let length = plan.map_or(1.0, |plan| plan.seconds_to(plan.end()).max(1e-3));
        let timeline = &mut interface[self.timeline];
        if let Some(share) = timeline.dragged_to.take() {
            (self.transport, self.elapsed) = (Transport::Paused, share * length);
        }
        match &mut self.transport {
            Transport::Playing(_) if plan.is_none() => self.transport = Transport::Paused,
            Transport::Playing(last) => {
                self.elapsed =
                    (self.elapsed + std::mem::replace(last, Instant::now()).elapsed().as_secs_f32()) % (length + REST)
            }
            Transport::Stopped | Transport::Paused => {}
        }
        let shown = plan.filter(|_| self.transport != Transport::Stopped);
        let elapsed = self.elapsed.min(length);
        timeline.playhead = shown.map(|_| elapsed / length);
        timeline.bars = plan.map(|plan| bars(plan, length)).unwrap_or_default();
        timeline.invalidate_visual();
        let clock = plan.map_or("No vault".to_owned(), |_| format!("{elapsed:.2} / {length:.2} s"));
        self.clock.set(interface, &clock, None);
        shown.map(|plan| plan.clip_time(elapsed))
    }
}

fn bars(plan: &VaultPlan, length: f32) -> Vec<Bar> {
    let bar = |span: &Span, lane, color| Bar {
        name: span.name.clone(),
        lane,
        ends: [span.begin, span.end].map(|time| plan.seconds_to(time) / length),
        color,
    };
    let windows = plan.windows().iter().zip([palette::VAULT_START, palette::VAULTING, palette::VAULT_LAND]);
    windows.map(|(window, color)| bar(window, 0, color)).chain([bar(plan.flying(), 1, palette::PASS)]).collect()
}
