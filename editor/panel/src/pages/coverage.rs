//! Paints every obstacle edge with its verdict.

use crate::{
    SLICE,
    open_scene::OpenScene,
    widgets::{self, Entry, Label, List, Widget, is_clicked},
};
use fyrox::{core::color::Color, scene::debug::Line};
use fyrox_ui::{BuildContext, message::UiMessage, progress_bar::ProgressBarMessage};
use std::time::Instant;
use traceur::{
    Stance, VaultKind,
    internal::{CharacterConfig, palette},
    math::{UP, Vec3, forward},
};
use traceur_authoring::coverage::{Coverage, Edge, Verdict};

pub struct CoveragePage {
    pub widget: Widget,
    run: Widget,
    clear: Widget,
    progress: Widget,
    summary: Label,
    near_misses: List<(Vec3, Stance)>,
    running: Option<Coverage>,
    finished: Option<Coverage>,
    changed: bool,
}

impl CoveragePage {
    pub fn new(context: &mut BuildContext) -> Self {
        let run = widgets::button(
            context,
            "Probe all edges",
            "Run at every obstacle edge in the scene, and paint the verdict on it.",
        );
        let clear = widgets::button(context, "Clear", "Remove the paint.");
        let progress = widgets::progress_bar(context);
        let (summary, near_misses) = (Label::new(context), List::new(context));
        let parts = [
            widgets::even_columns(context, 2, &[run, clear]),
            progress,
            summary.widget,
            widgets::legend(context, palette::PASS, "Passable by a vault"),
            widgets::legend(context, palette::MANTLE, "Passable by a mantle"),
            widgets::legend(context, palette::link("climb_over"), "Climbed over, or vaulted down from"),
            widgets::legend(context, palette::link("hang"), "Caught, or hung from"),
            widgets::legend(context, palette::link("slide"), "Passed under, in a slide or a crouch"),
            widgets::legend(context, palette::link("ladder"), "Reached by a ladder"),
            widgets::legend(context, palette::NEAR_MISS, "Near miss: refused by 10 cm or less"),
            widgets::legend(context, palette::REFUSED, "Refused"),
            widgets::heading(context, "Near misses"),
            near_misses.widget,
        ];
        Self {
            widget: widgets::stack(context, parts),
            run,
            clear,
            progress,
            summary,
            near_misses,
            running: None,
            finished: None,
            changed: true,
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn clear(&mut self) {
        (self.running, self.finished, self.changed) = (None, None, true);
    }

    /// Returns the stance of a near miss that was clicked.
    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) -> Option<Stance> {
        if is_clicked(message, self.run) {
            self.running = Some(Coverage::begin(open.with_solids(), open.root()));
        } else if is_clicked(message, self.clear) {
            self.clear();
        }
        let (place, stance) = self.near_misses.clicked(message)?;
        open.frame(place);
        Some(stance)
    }

    pub fn update(&mut self, open: &mut OpenScene, config: Option<&CharacterConfig>, edited: bool) {
        let Some(config) = config.filter(|config| config.vault().is_some()) else {
            self.clear();
            self.summary.set(open.interface, "Coverage needs a character that can vault. See Problems.", None);
            return;
        };
        // The old paint stays until the new is ready, so that it does not flicker.
        if edited && (self.finished.is_some() || self.running.is_some()) {
            self.running = Some(Coverage::begin(open.with_solids(), open.root()));
        }
        if let Some(running) = &mut self.running {
            let started = Instant::now();
            if running.advance(open.with_solids(), config, || started.elapsed() < SLICE) {
                self.finished = self.running.take();
            }
            self.changed = true;
        }
        if std::mem::take(&mut self.changed) {
            self.report(open);
        }
        for edge in self.finished.iter().flat_map(|coverage| &coverage.edges) {
            paint(open, edge);
        }
    }

    fn report(&mut self, open: &mut OpenScene) {
        let current = self.running.as_ref().or(self.finished.as_ref());
        open.interface.send(self.progress, ProgressBarMessage::Progress(current.map_or(0.0, Coverage::progress)));
        let summary = match (&self.running, &self.finished) {
            (Some(running), _) => format!("Probing: {:.0}%", 100.0 * running.progress()),
            (None, Some(coverage)) => {
                let metres = |is_counted: fn(&Verdict) -> bool| {
                    let edges = coverage.edges.iter().filter(|edge| is_counted(&edge.verdict));
                    edges.fold(0.0, |sum, edge| sum + (edge.ends[1] - edge.ends[0]).norm())
                };
                format!(
                    "Edges: {:.0} m vaulted, {:.0} m mantled, {:.0} m for other moves, {:.0} m near misses, {:.0} m refused",
                    metres(|verdict| *verdict == Verdict::Passable(VaultKind::Vault)),
                    metres(|verdict| *verdict == Verdict::Passable(VaultKind::Mantle)),
                    metres(|verdict| matches!(verdict, Verdict::Move(_))),
                    metres(|verdict| matches!(verdict, Verdict::NearMiss(_))),
                    metres(|verdict| matches!(verdict, Verdict::Refused(_))),
                )
            }
            (None, None) => "Once painted, the edges follow your edits.".to_owned(),
        };
        self.summary.set(open.interface, &summary, None);
        let near_misses = self.finished.iter().flat_map(Coverage::near_misses).map(|(edge, refusal)| Entry {
            words: refusal.to_string(),
            color: palette::NEAR_MISS,
            choice: ((edge.ends[0] + edge.ends[1]) / 2.0, edge.stance),
            extra: None,
        });
        self.near_misses.set(open.interface, near_misses.collect());
    }
}

/// The engine's lines are hidden by walls, as paint should be, but it takes several to make a band. It has a white
/// and then a black border, so that it shows on a surface of any colour, its own included.
fn paint(open: &mut OpenScene, edge: &Edge) {
    const HALF_WIDTH: i8 = 9;
    for step in -HALF_WIDTH..=HALF_WIDTH {
        // From afar all the lines share a few pixels, and the nearest gets them.
        let (color, outward) = match HALF_WIDTH - step.abs() {
            0 => (Color::BLACK, 0.01),
            1..3 => (Color::WHITE, 0.02),
            _ => (edge.verdict.color(), 0.05),
        };
        let offset = UP * (0.009 * f32::from(step) - 0.05) - forward(edge.stance.yaw) * outward;
        open.scene.drawing_context.add_line(Line { begin: edge.ends[0] + offset, end: edge.ends[1] + offset, color });
    }
}
