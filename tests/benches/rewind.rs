//! Records ten minutes of a fight with 20 enemies, beside the ticks themselves, and then scrubs through it.

use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};
use traceur::{internal::PlayRecording, math::forward};
use traceur_authoring::rewind::{Replay, first_parting};
use traceur_tests::{
    FENCE, Level,
    played::{recorder, restless, start_scene},
    project_root,
};

const TICKS: usize = 36_000;

/// Where the system tells of this process's threads.
fn threads() -> Vec<PathBuf> {
    fs::read_dir("/proc/self/task").into_iter().flatten().flatten().map(|thread| thread.path()).collect()
}

/// The processor's seconds that a thread has had.
fn seconds_of(thread: &Path) -> Option<f64> {
    Some(fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

fn main() {
    let (folder, root) = (tempfile::tempdir().unwrap(), project_root());
    let (scene, file) = (folder.path().join("fight.rgs"), folder.path().join("fight.recording"));
    let yard = Level::yard(40.0).wall(3.0, FENCE).wall(-5.0, FENCE).player("health", 1_000_000);
    let add = |level: Level, index: u8| {
        level.enemy("wrath", (forward(f32::from(index)) * 12.0).into()).its("sight_radius", 80).its("health", 1_000_000)
    };
    (0..20).fold(yard, add).save(&scene, |_| {});
    let (mut simulation, mut keys) = (start_scene(&root, &scene), restless(1));
    let others = threads();
    let mut recorder = recorder(&root, &scene, &file, &mut simulation);
    let writer = threads().into_iter().find(|thread| !others.contains(thread));
    let (mut ticks, mut recording) = (0.0, 0.0);
    for tick in 0..TICKS {
        keys(&mut simulation, tick);
        simulation.tick();
        let started = Instant::now();
        recorder.watch(simulation.graph_mut());
        (ticks, recording) = (ticks + simulation.tick_cost.as_secs_f64(), recording + started.elapsed().as_secs_f64());
    }
    let writing = writer.and_then(|thread| seconds_of(&thread)).unwrap_or(f64::NAN);
    recorder.finish().unwrap();
    println!(
        "A tick takes {:.2} ms. The recorder adds {:.1}% to that, and its own thread works for {:.1}% of it. The file has {:.1} MB.",
        1e3 * ticks / TICKS as f64,
        100.0 * recording / ticks,
        100.0 * writing / ticks,
        fs::metadata(&file).unwrap().len() as f64 / 1e6
    );
    let recording = std::sync::Arc::new(PlayRecording::read(&file).unwrap());
    let (mut replay, mut random) = (Replay::open(&root, recording.clone(), None).unwrap(), StdRng::seed_from_u64(0));
    let mut costs = Vec::from_iter((0..200).map(|_| {
        let started = Instant::now();
        replay.seek(random.gen_range(1..TICKS)).unwrap();
        replay.replay_frame();
        started.elapsed().as_secs_f64() * 1e3
    }));
    costs.sort_by(f64::total_cmp);
    println!("200 leaps of the playhead: {:.0} ms at the median, and {:.0} ms at most.", costs[100], costs[199]);
    println!("It parts from its replay: {:?}", first_parting(&root, &recording, &scene, &|_| true).unwrap());
}
