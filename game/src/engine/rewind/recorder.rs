//! Writes a recording as a scene runs. Packing and writing are left to a thread.

use super::{
    Keyframe, Member, Placed, Setting, Sighting, Switch, Tick,
    file::{MOST_BYTES, MOST_TICKS, Part, write_part, write_title},
};
use crate::{
    data::encode,
    engine::{director::Director, game::Game, reading::WARM_UP_TICKS, saving::ExactMoment},
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::Serialize;
use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
};

/// In the engine's seconds. A kill loses the ticks that have not been sent.
const KEYFRAME_INTERVAL: f32 = 0.999;
const SENDING_INTERVAL: f32 = 0.499;
/// A disk that is this many parts behind holds the game up, so that memory cannot fill.
const BACKLOG: usize = 256;

type Content = Box<dyn FnOnce() -> Result<Vec<u8>, String> + Send>;

/// Records one scene.
#[derive(Debug)]
pub struct Recorder {
    parts: SyncSender<(Part, Content)>,
    writer: JoinHandle<io::Result<()>>,
    is_stopped: bool,
    unsent: Vec<Tick>,
    count: usize,
    /// Seconds since the last keyframe, or none before the first of a start.
    since_keyframe: Option<f32>,
    since_sending: f32,
    was_paused: bool,
    placed: Placed,
    known: FxHashSet<Handle<Node>>,
    /// How each player's switches stood when it was first seen.
    first_switches: Vec<(Handle<Node>, Switch)>,
}

impl Recorder {
    /// Makes the file. `scene` is the scene's own, which the recording keeps a copy of.
    pub fn create(path: &Path, setting: Setting, scene: Option<&Path>) -> io::Result<Self> {
        let scene = scene.map(fs::read).transpose()?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let (mut file, (parts, received)) = (File::create(path)?, mpsc::sync_channel::<(Part, Content)>(BACKLOG));
        let writer = thread::spawn(move || {
            write_title(&mut file)?;
            let mut written = 0;
            for (part, content) in received {
                if written >= MOST_BYTES {
                    return Err(end_at_limit(&mut file, format!("{} MiB", MOST_BYTES >> 20)));
                }
                written += write_part(&mut file, part, &content().map_err(io::Error::other)?)? as u64;
            }
            Ok(())
        });
        let mut recorder = Self {
            parts,
            writer,
            is_stopped: false,
            unsent: Vec::new(),
            count: 0,
            since_keyframe: None,
            since_sending: 0.0,
            was_paused: false,
            placed: Placed::default(),
            known: FxHashSet::default(),
            first_switches: Vec::new(),
        };
        recorder.send(Part::Setting, setting);
        scene.map(|scene| recorder.parts.send((Part::Scene, Box::new(|| Ok(scene)))));
        Ok(recorder)
    }

    /// Call it before the first tick that is to be recorded, and after each.
    pub fn watch(&mut self, graph: &mut Graph) {
        let tick = Director::tap(graph).and_then(|tap| tap.take());
        self.add(graph, tick);
    }

    /// The same, with the tick to record.
    pub fn add(&mut self, graph: &Graph, tick: Option<Tick>) {
        let Some(game) = Director::game(graph) else { return };
        let Some(since_keyframe) = self.since_keyframe else {
            // A scene's first ticks only set its characters up.
            if game.views.all.iter().any(|view| view.state.age > WARM_UP_TICKS) {
                self.add_keyframe(graph, game);
            }
            return;
        };
        // One tick of a pause is like all the rest.
        let Some(tick) = tick.filter(|tick| tick.dt > 0.0) else { return };
        if std::mem::replace(&mut self.was_paused, tick.rate == 0.0) && self.was_paused {
            return self.send_ticks();
        }
        (self.since_keyframe, self.since_sending) = (Some(since_keyframe + tick.dt), self.since_sending + tick.dt);
        self.unsent.push(tick);
        self.count += 1;
        self.introduce(graph, game);
        if self.since_keyframe >= Some(KEYFRAME_INTERVAL) {
            self.add_keyframe(graph, game);
        } else if self.since_sending >= SENDING_INTERVAL {
            self.send_ticks();
        }
    }

    /// The scene has been started, or started again.
    pub fn cut(&mut self, placed: Placed) {
        self.placed = placed;
        self.send_ticks();
        (self.since_keyframe, self.known, self.first_switches) = Default::default();
    }

    /// Whether it can take no more. [`Self::finish`] says why.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped || self.count >= MOST_TICKS
    }

    /// Waits until all is written.
    pub fn finish(mut self) -> io::Result<()> {
        self.send_ticks();
        let limit = (self.count >= MOST_TICKS).then(|| format!("{MOST_TICKS} ticks"));
        if let Some(limit) = limit.clone() {
            self.send(Part::Full, limit);
        }
        drop(self.parts);
        self.writer.join().map_err(|_| io::Error::other("some state cannot be written"))??;
        limit.map_or(Ok(()), |limit| Err(reached(&limit)))
    }

    fn introduce(&mut self, graph: &Graph, game: &Game) {
        // Newcomers are at the end.
        let count = game
            .simulation
            .population
            .actors
            .iter()
            .rev()
            .take_while(|actor| !self.known.contains(&actor.pawn.node))
            .count();
        for actor in &game.simulation.population.actors[game.simulation.population.actors.len() - count..] {
            let Ok(node) = graph.try_get_node(actor.pawn.node) else { continue };
            self.known.insert(actor.pawn.node);
            self.first_switches.extend(Switch::all_of(node).into_iter().flatten().map(|own| (node.handle(), own)));
            self.send(Part::Member, Member::of(graph, node, self.count));
        }
    }

    fn add_keyframe(&mut self, graph: &Graph, game: &Game) {
        self.send_ticks();
        self.introduce(graph, game);
        let players =
            game.simulation.population.actors.iter().filter_map(|actor| graph.try_get_node(actor.pawn.node).ok());
        let switches =
            players.flat_map(|node| Switch::all_of(node).into_iter().flatten().map(|own| (node.handle(), own)));
        let is_kept = |own: &(Handle<Node>, Switch)| {
            matches!(own.1, Switch::FirstPerson(_) | Switch::Weapon(_)) || !self.first_switches.contains(own)
        };
        let keyframe = Keyframe {
            tick: self.count,
            is_cut: self.since_keyframe.is_none(),
            placed: std::mem::take(&mut self.placed),
            present: game.simulation.population.actors.iter().map(Sighting::of).collect(),
            switches: switches.filter(is_kept).collect(),
            snapshot: Vec::new(),
        };
        let mut moment = ExactMoment::of(game, Some(graph));
        let content = Box::new(move || {
            // What only smooths the poses of those who have no camera is most of its size.
            moment
                .views
                .iter_mut()
                .filter(|(_, camera)| camera.is_none())
                .for_each(|(state, _)| state.pose.get().poser.forget_blend());
            encode(&moment.save(false)?)
        });
        self.is_stopped |= self.parts.send((Part::Snapshot, content)).is_err();
        self.send(Part::Keyframe, keyframe);
        self.since_keyframe = Some(0.0);
    }

    fn send_ticks(&mut self) {
        let ticks = std::mem::take(&mut self.unsent);
        if !ticks.is_empty() {
            self.send(Part::Ticks, ticks);
        }
        self.since_sending = 0.0;
    }

    fn send(&mut self, part: Part, content: impl Serialize + Send + 'static) {
        self.is_stopped |= self.parts.send((part, Box::new(move || encode(&content)))).is_err();
    }
}

fn end_at_limit(file: &mut File, limit: String) -> io::Error {
    let written = encode(&limit).map_err(io::Error::other).and_then(|content| write_part(file, Part::Full, &content));
    written.err().unwrap_or_else(|| reached(&limit))
}

fn reached(limit: &str) -> io::Error {
    io::Error::other(format!("it has reached its limit of {limit}"))
}
