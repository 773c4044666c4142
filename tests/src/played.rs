//! Plays a scene as the editor's Play does, with a recorder.

use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use std::{path::Path, sync::Arc};
use traceur::{
    Character, Director, Player, Press, Status,
    internal::{PlayRecording, Recorder, Setting},
    math::forward,
};
use traceur_authoring::project::write_scene;
use traceur_authoring::scenario::{Looks, Playthrough, Scenario};

pub struct Played {
    pub recording: Arc<PlayRecording>,
    /// Everyone after each tick, by name.
    pub statuses: Vec<Vec<(String, Status)>>,
}

pub fn start_scene(root: &Path, scene: &Path) -> Playthrough {
    let mut scenario = Scenario::of_scene(&root.join(scene)).unwrap();
    scenario.default_project = root.to_owned();
    Playthrough::start(scenario, Looks::Unseen).unwrap()
}

pub fn statuses(simulation: &Playthrough) -> Vec<(String, Status)> {
    let nodes = simulation.graph().linear_iter();
    let mut all = Vec::from_iter(
        nodes.filter_map(|node| Some((node.name_owned(), *node.try_get_script::<Character>()?.status()))),
    );
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

pub fn recorder(root: &Path, scene: &Path, file: &Path, simulation: &mut Playthrough) -> Recorder {
    let setting = Setting { scene: scene.to_owned(), is_alone: false };
    let mut recorder = Recorder::create(file, setting, Some(&root.join(scene))).unwrap();
    recorder.cut(simulation.placed.clone());
    recorder.watch(simulation.graph_mut());
    recorder
}

/// `keys` is called before each tick, with its number.
pub fn play(
    root: &Path,
    scene: &Path,
    file: &Path,
    ticks: usize,
    mut keys: impl FnMut(&mut Playthrough, usize),
) -> Played {
    let mut simulation = start_scene(root, scene);
    let (mut recorder, mut all) = (recorder(root, scene, file, &mut simulation), Vec::new());
    for tick in 0..ticks {
        keys(&mut simulation, tick);
        simulation.tick();
        recorder.watch(simulation.graph_mut());
        all.push(statuses(&simulation));
    }
    recorder.finish().unwrap();
    Played { recording: PlayRecording::read(file).unwrap().into(), statuses: all }
}

pub fn player(simulation: &mut Playthrough) -> &mut Character {
    simulation.script(simulation.player()).unwrap()
}

/// Somebody who runs about, never keeps the mouse still, and presses everything.
pub fn restless(seed: u64) -> impl FnMut(&mut Playthrough, usize) {
    let mut random = StdRng::seed_from_u64(seed);
    move |simulation, _| {
        let view = simulation.script::<Player>(simulation.player()).unwrap();
        view.look(random.gen_range(-2.0..2.5), random.gen_range(-0.5..0.5));
        *view.first_person ^= random.gen_bool(0.003);
        let player = player(simulation);
        if random.gen_bool(0.03) {
            let homeward = -player.status().position / 12.0;
            player.intent.movement = forward(random.gen_range(0.0..6.3)) + homeward;
        }
        if random.gen_bool(0.04) {
            player.press([Press::Jump, Press::Attack, Press::Fire, Press::Dodge][random.gen_range(0..4)]);
        }
    }
}

/// Saves a running scene as a game would. The path is from the project's root.
pub fn save_game(simulation: &mut Playthrough, path: &Path) {
    // A game has no node that listens for the trace.
    let mut listens = |node: &Node| node.name().is_empty() && node.script_count() > 0 && !node.has_script::<Director>();
    let listener = simulation.graph().find_from_root(&mut listens).unwrap().0;
    simulation.graph_mut().remove_node(listener);
    let root = simulation.project.root.clone();
    write_scene(&root, path, &mut simulation.project.engine.scenes[simulation.scene]).unwrap();
}
