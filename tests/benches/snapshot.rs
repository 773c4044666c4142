//! Times a snapshot of 50 characters in a fight, beside one of their ticks.

use std::cell::RefCell;
use traceur::{Director, Inputs, Snapshot};
use traceur_tests::{FENCE, Level, play, side_by_side};

fn main() {
    let yard = Level::yard(20.0).set("seconds", 60).wall(3.0, FENCE).player("health", 1_000_000);
    let place = |index: u8| [f32::from(index % 7) * 2.0 - 6.0, 0.0, f32::from(index / 7) * 2.0 + 5.0];
    let level = (0..49).fold(yard, |level, index| level.enemy("wrath", place(index)).its("sight_radius", 50));
    // Going back has everyone posed anew, so the tick is timed in a twin that is left alone.
    let [simulation, mut twin] = [(); 2].map(|()| {
        let mut simulation = level.start();
        play(&mut simulation, 4.0);
        simulation
    });
    let snapshot = Snapshot::take(simulation.graph()).unwrap();
    let earlier = Director::simulation(simulation.graph()).unwrap().clone();
    let mut alone = earlier.clone();
    let simulation = RefCell::new(simulation);
    let [tick, take, restore, write, roll_back, step] = side_by_side(
        301,
        [
            &mut || twin.tick(),
            &mut || drop(Snapshot::take(simulation.borrow().graph())),
            &mut || snapshot.restore(simulation.borrow_mut().graph_mut()).unwrap(),
            &mut || drop(snapshot.to_bytes()),
            &mut || {
                let mut playthrough = simulation.borrow_mut();
                let now = Director::simulation(playthrough.graph()).unwrap().clone();
                let mut again = earlier.clone();
                (0..8).for_each(|_| _ = again.step(&Inputs::default()));
                Director::set_simulation(playthrough.graph_mut(), &again).unwrap();
                drop(now);
            },
            &mut || _ = alone.step(&Inputs::default()),
        ],
    );
    println!("A tick: {:.2} ms. A snapshot: {} kB", tick * 1e3, snapshot.to_bytes().unwrap().len() / 1000);
    for (what, time) in [
        ("Taking", take),
        ("Restoring", restore),
        ("To bytes", write),
        ("A step alone", step),
        ("A clone, going back, and 8 steps again", roll_back),
    ] {
        println!("{what}: {:.2} ms, {:.2} ticks", time * 1e3, time / tick);
    }
}
