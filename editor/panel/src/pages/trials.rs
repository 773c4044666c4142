//! Lists a character's moves with whether each would start, and draws the one that is chosen.

use crate::{
    span_editor::Bar,
    widgets::{Entry, List, Widget},
};
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage};
use traceur::{
    Block, LockOn, Melee, Mode, Move, Solids, Stance, Trial, Vaulter, Weapon,
    internal::{CharacterConfig, Layer, Sketch, palette, sketch_cast},
    math::Vec3,
    scene::Moment,
};

/// A trial has this many moments in a second.
const RATE: f32 = 60.0;

pub struct TrialList {
    pub widget: Widget,
    list: List<&'static str>,
    pub chosen: &'static str,
}

impl TrialList {
    pub fn new(context: &mut BuildContext) -> Self {
        let list = List::in_columns(context, 3);
        Self { widget: list.widget, list, chosen: Vaulter::NAME }
    }

    /// Says whether another move was chosen.
    pub fn handle(&mut self, message: &UiMessage) -> bool {
        self.list.clicked(message).inspect(|&name| self.chosen = name).is_some()
    }

    /// Returns the trial of the chosen move. The vault has a fuller record of its own.
    pub fn update(
        &mut self,
        interface: &mut UserInterface,
        subject: Option<(&CharacterConfig, Stance)>,
        solids: Solids,
    ) -> Option<Trial> {
        let Some((config, stance)) = subject else {
            self.list.set(interface, Vec::new());
            return None;
        };
        let names = Vec::from_iter(
            config
                .move_names()
                .filter(|name| ![Melee::NAME, Weapon::NAME, Block::NAME, LockOn::NAME, "play"].contains(name)),
        );
        if !names.contains(&self.chosen) {
            self.chosen = Vaulter::NAME;
        }
        let entries = names.into_iter().map(|name| {
            let starts = config.try_move(name, solids, stance, false).is_some_and(|trial| trial.verdict.is_ok());
            let color = if starts { palette::PASS } else { palette::REFUSED };
            Entry {
                words: if name == self.chosen { format!("[{}]", title(name)) } else { title(name) },
                color,
                choice: name,
                extra: None,
            }
        });
        self.list.set(interface, entries.collect());
        config.try_move(self.chosen, solids, stance, true).filter(|_| self.chosen != Vaulter::NAME)
    }
}

pub fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Its length in seconds, with a bar for each action and each mode of the motor.
pub fn timeline(trial: &Trial) -> Option<(f32, Vec<Bar>)> {
    let mut bars = Vec::new();
    for lane in 0..2 {
        let name = |moment: &Moment| match (lane, moment.body.mode) {
            (0, _) => moment.action,
            (_, Mode::Flying) => Some("flying"),
            (_, Mode::Falling) => Some("falling"),
            (_, Mode::Climbing) => Some("climbing"),
            _ => None,
        };
        let mut start = 0;
        for run in trial.moments.chunk_by(|a, b| name(a) == name(b)) {
            let ends = [start, start + run.len()].map(|index| index as f32 / RATE);
            let color = |name| if lane == 0 { palette::link(name) } else { palette::PASS };
            bars.extend(name(&run[0]).map(|name| Bar { name: title(name), lane, ends, color: color(name) }));
            start += run.len();
        }
    }
    (!trial.moments.is_empty()).then_some((trial.moments.len() as f32 / RATE, bars))
}

pub fn moment(trial: &Trial, seconds: f32) -> Option<&Moment> {
    trial.moments.get((seconds * RATE) as usize).or(trial.moments.last())
}

/// `has_casts` is whether something else has drawn those.
pub fn sketch_trial(sketch: &mut Sketch, trial: &Trial, has_casts: bool, shows: impl Fn(Layer) -> bool) {
    // The casts that prove a path are many, and only one that fails is worth seeing.
    const MOST_CASTS: usize = 48;
    let last = trial.casts.last().filter(|_| trial.verdict.is_err());
    for cast in trial.casts.iter().take(MOST_CASTS).chain(last).filter(|_| !has_casts && shows(Layer::Find)) {
        sketch_cast(sketch, cast);
    }
    let path: Vec<Vec3> = trial.moments.iter().map(|moment| moment.body.position).collect();
    if shows(Layer::WarpedPath) {
        sketch.path(&path, palette::PASS, 3.0);
    }
}
