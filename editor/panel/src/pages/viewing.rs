//! A recording that is open in the Rewind tab: its playhead, what the viewport shows of it, and whether it still fits.

use super::what_if::WhatIf;
use crate::{
    job::Job, open_scene::OpenScene, replay_worker::ReplayWorker, scene_copy, stand_ins::StandIns, timeline::View,
};
use fyrox::{
    core::{algebra::Vector2, math::ray::Ray, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use std::{cmp::Ordering, ops::Range, sync::Arc, time::Instant};
use traceur::{
    Character, Motor, NodeName,
    internal::{PlayRecording, Sketch, one_line, palette},
    math::{UP, Vec3},
};
use traceur_authoring::rewind::{Parting, ReplayFrame, Row, first_parting, rows};

/// How long a stretch is unless its end is set, and how recent a hit or a refusal is to be told of, in seconds.
const USUAL_STRETCH: f64 = 8.0;
const RECENT: f64 = 1.0;
/// How far away a character can be clicked, in metres.
const FARTHEST: f32 = 1000.0;

pub struct Viewing {
    recording: Arc<PlayRecording>,
    pub view: View,
    pub playing_since: Option<Instant>,
    pub what_if: WhatIf,
    /// The ends of the stretch that have been set, in ticks.
    pub ends: [Option<usize>; 2],
    replay_worker: ReplayWorker,
    /// Whether the viewport has the what-if and not the recording, if it has either.
    shown: Option<bool>,
    is_waiting: bool,
    fitting: Option<Job<Result<Option<Parting>, String>>>,
    fit: Option<Result<Option<Parting>, String>>,
}

impl Viewing {
    pub fn new(open: &OpenScene, recording: Arc<PlayRecording>) -> Self {
        let rows = rows(&recording).into_iter().collect();
        let mut viewing = Self {
            view: View { rows, window: [0.0, recording.seconds()], ..View::default() },
            replay_worker: ReplayWorker::start(open, recording.clone()),
            recording,
            playing_since: None,
            what_if: WhatIf::default(),
            ends: [None; 2],
            shown: None,
            is_waiting: false,
            fitting: None,
            fit: None,
        };
        viewing.check_fit(open);
        viewing
    }

    pub fn is_busy(&self) -> bool {
        self.playing_since.is_some() || self.fitting.is_some() || self.is_waiting || self.what_if.is_busy()
    }

    pub fn tick(&self) -> usize {
        self.recording.tick_at(self.view.playhead.unwrap_or(0.0)).max(1)
    }

    /// The window follows the playhead.
    pub fn go_to(&mut self, time: f64) {
        let (time, [from, to]) = (time.clamp(0.0, self.recording.seconds()), self.view.window);
        self.view.playhead = Some(time);
        if !(from..=to).contains(&time) {
            self.zoom(1.0);
        }
    }

    /// To the next moment before or after, or the nearest. The tick of a pause takes no time, and is passed over.
    pub fn step(&mut self, way: Ordering) {
        let (times, now) = (&self.recording.times[1..], self.recording.times[self.tick()]);
        let mut others = times.iter().copied().filter(|own| own.total_cmp(&now) == way);
        let next = if way == Ordering::Less { others.next_back() } else { others.next() };
        self.playing_since = None;
        self.go_to(next.unwrap_or(now));
    }

    pub fn zoom(&mut self, factor: f64) {
        let (whole, [from, to]) = (self.recording.seconds(), self.view.window);
        let length = ((to - from) * factor).max(0.5).min(whole);
        let from = (self.view.playhead.unwrap_or(0.0) - length / 2.0).min(whole - length).max(0.0);
        self.view.window = [from, from + length];
    }

    pub fn stop(&mut self) {
        (self.view.playhead, self.playing_since, self.what_if, self.ends) = Default::default();
    }

    /// While the playhead is in the last what-if, that keeps its start.
    pub fn stretch(&self) -> Range<usize> {
        let last = self.what_if.ticks().filter(|own| (own.start..=own.end).contains(&self.tick()));
        let start = self.ends[0].or(last.map(|own| own.start)).unwrap_or(self.tick() - 1);
        let usual = self.recording.tick_at(self.recording.times[start] + USUAL_STRETCH);
        start..self.ends[1].filter(|end| *end > start).unwrap_or(usual).max(start + 1)
    }

    pub fn play_again(&mut self, open: &OpenScene, saves: bool) {
        self.view.playhead.get_or_insert(0.0);
        self.what_if.start(open, self.recording.clone(), self.stretch(), saves);
    }

    pub fn check_fit(&mut self, open: &OpenScene) {
        let recording = self.recording.clone();
        self.fitting = Some(scene_copy::start(open, move |scene, progress| {
            Ok(first_parting(&std::env::current_dir()?, &recording, scene, progress)?)
        }));
    }

    /// With no sketch, its tab is not showing.
    pub fn update(
        &mut self,
        open: &mut OpenScene,
        sketch: Option<&mut Sketch>,
        stand_ins: &mut StandIns,
        shows_what_if: bool,
    ) {
        self.fit = scene_copy::finish(&mut self.fitting).or(self.fit.take());
        if let Some(since) = self.playing_since.as_mut().map(|since| std::mem::replace(since, Instant::now())) {
            self.go_to(self.view.playhead.unwrap_or(0.0) + since.elapsed().as_secs_f64());
            self.playing_since.take_if(|_| self.view.playhead >= Some(self.recording.seconds()));
        }
        let (tick, stretch) = (self.tick(), self.stretch());
        self.view.stretch =
            self.view.playhead.map(|_| [stretch.start, stretch.end].map(|end| self.recording.times[end]));
        if self.what_if.update(open) {
            self.shown.take_if(|is_what_if| *is_what_if);
        }
        let Some(sketch) = sketch.filter(|_| self.view.playhead.is_some()) else {
            (self.shown, self.playing_since, self.is_waiting) = (None, None, false);
            return stand_ins.remove(Some(&mut open.scene.graph));
        };
        let selected = self.view.selected.and_then(|row| self.view.rows.get(row));
        self.what_if.draw(tick, selected.map_or("", |row| &row.name), sketch);
        let what_if = self.what_if.at(tick).filter(|_| shows_what_if);
        let (is_what_if, (replay_worker, tick)) =
            (what_if.is_some(), what_if.unwrap_or((&mut self.replay_worker, tick)));
        let is_new = replay_worker.follow(tick);
        self.is_waiting = replay_worker.is_busy();
        let Some(Ok(replay_frame)) = &replay_worker.last else { return };
        let is_other = self.shown.replace(is_what_if) != Some(is_what_if);
        if is_other {
            stand_ins.remove(Some(&mut open.scene.graph));
        }
        if is_new || is_other {
            stand_ins.show(open, replay_frame);
        }
        stand_ins.hide_originals(open, replay_frame);
        sketch.add(&replay_frame.sketch);
        if let Some((_, feet, _)) = self.subject() {
            sketch.ring(*feet, 0.6, palette::VAULT_START, 3.0);
        }
    }

    /// The row of a character that is selected in the editor.
    pub fn row_of_selection(&self, open: &OpenScene) -> Option<usize> {
        let (node, _) = open.selected_with::<Character>()?;
        self.view
            .rows
            .iter()
            .position(|row| row.node == node && open.graph().try_get_node(node).is_ok_and(|own| own.name() == row.name))
    }

    /// The scene's own node for the character of a row. One that was spawned has none.
    pub fn node_of_row(&self, open: &OpenScene, row: usize) -> Option<Handle<Node>> {
        let row = self.view.rows.get(row)?;
        let is_it = |node: &Node| node.name() == row.name && node.has_script::<Character>();
        let by_handle = Some(row.node).filter(|&node| open.graph().try_get_node(node).is_ok_and(is_it));
        by_handle.or_else(|| Some(open.graph().find(open.root(), &mut |node| is_it(node))?.0))
    }

    /// The row of the nearest character that is posed under a pixel of the view.
    pub fn row_under(&self, open: &OpenScene, pixel: Vector2<f32>) -> Option<usize> {
        let (ray, body) = (open.ray(pixel), Motor::default());
        let clear = open.solids().ray(ray.origin, ray.dir, FARTHEST).map_or(FARTHEST, |hit| hit.distance);
        let ray = Ray::new(ray.origin, ray.dir * FARTHEST);
        let hits = (0..self.view.rows.len()).filter(|_| self.shown.is_some()).filter_map(|row| {
            let (feet, reach) = (self.character_of(row)?.1, Vec3::new(1.2, 0.0, 1.2) * *body.radius);
            let distance = ray.box_intersection(&(feet - reach), &(feet + reach + UP * *body.height))?.min * FARTHEST;
            (distance < clear).then_some((row, distance))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(row, _)| row)
    }

    pub fn subject(&self) -> Option<&(NodeName, Vec3, String)> {
        self.character_of(self.view.selected?)
    }

    fn character_of(&self, row: usize) -> Option<&(NodeName, Vec3, String)> {
        let row = self.view.rows.get(row)?;
        let characters = &self.replay_frame()?.as_ref().ok()?.characters;
        let named = || characters.iter().filter(|(name, ..)| name.name == row.name);
        named().find(|(name, ..)| name.handle == row.node.into()).or_else(|| named().next())
    }

    pub fn clock(&self) -> String {
        format!("{:.2} s", self.view.playhead.unwrap_or(0.0))
    }

    /// What the selected character does and why, and what has just happened to it.
    pub fn why(&self) -> Result<String, String> {
        let (Some(time), Some(row)) = (self.view.playhead, self.view.selected.and_then(|row| self.view.rows.get(row)))
        else {
            return Ok(
                "Drag in the timeline. Click a row, or select an enemy, to learn why it did what it did.".to_owned()
            );
        };
        let sentence = match self.replay_frame() {
            None => return Ok("Loading…".to_owned()),
            Some(Err(cause)) => return Err(format!("It cannot be shown: {cause}")),
            Some(Ok(_)) => self.subject().map_or(one_line(format!("{} is not there.", row.name)), |own| own.2.clone()),
        };
        Ok(sentence + &if self.shown == Some(true) { " That is in the what-if.".to_owned() } else { latest(row, time) })
    }

    pub fn news(&self) -> Result<String, String> {
        let (seconds, is_damaged) = (self.recording.seconds(), self.recording.is_damaged);
        let length = if is_damaged {
            format!("The recording is damaged after {seconds:.1} s.")
        } else {
            let limit = self.recording.limit.iter().map(|limit| format!(" It stopped there, at its limit of {limit}."));
            format!("Recorded: {seconds:.1} s.{}", String::from_iter(limit))
        };
        match (&self.fitting, &self.fit) {
            (Some(job), _) => Ok(format!("{length} Checking that it still fits: {:.0}%", 100.0 * job.progress())),
            (_, Some(Ok(Some(parting)))) => Err(format!("{length} {parting}")),
            (_, Some(Err(cause))) => Err(format!("{length} It does not fit this scene or build: {cause}")),
            _ if is_damaged => Err(length),
            _ => Ok(format!("{length} It plays again just as it did.")),
        }
    }

    fn replay_frame(&self) -> Option<&Result<ReplayFrame, String>> {
        if self.shown == Some(true) { self.what_if.replay_frame() } else { self.replay_worker.last.as_ref() }
    }
}

fn latest(row: &Row, time: f64) -> String {
    let pip = row.pips.iter().rfind(|pip| (time - RECENT..=time + 0.01).contains(&pip.time));
    pip.map_or(String::new(), |pip| one_line(format!(" At {:.2} s it {}.", pip.time, pip.words)))
}
