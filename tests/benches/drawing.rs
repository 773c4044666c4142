//! Counts the draw calls of a frame with 500 enemies in view, and times the engine's gathering of them.

use traceur_tests::{
    drawing::{crowd_in_view, draw_calls},
    keep_bone_nodes, side_by_side,
};

fn main() {
    let (nodes, arrays) = (crowd_in_view(500, keep_bone_nodes), crowd_in_view(500, |_| {}));
    let times = side_by_side(41, [&mut || _ = draw_calls(nodes.graph()), &mut || _ = draw_calls(arrays.graph())]);
    println!("| 500 in view | Draw calls of the view | Of the shadows | Gathering them, ms |\n|---|---|---|---|");
    for ((name, simulation), time) in
        [("With Keep Bone Nodes", &nodes), ("As they ship", &arrays)].into_iter().zip(times)
    {
        let [view, shadows] = draw_calls(simulation.graph());
        println!("| {name} | {view} | {shadows} | {:.1} |", time * 1e3);
    }
}
