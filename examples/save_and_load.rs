//! The engine's own save of a running scene holds every character's state. A snapshot is a quicker way back.

use fyrox::{
    core::{futures::executor::block_on, visitor::Visitor},
    scene::SceneLoader,
};
use traceur::{Press, Snapshot, math::Vec3};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = playground::Playground::new(|_| {});
    game.add_box(Vec3::new(0.0, 0.5, 1.2), Vec3::new(6.0, 1.0, 0.3), false);
    let (player, _) = (game.spawn("player", [0.0; 3]), game.spawn("wrath", [1.0, 0.0, 6.0]));
    game.character(player).press(Press::Vault);
    game.play(0.4);
    assert_eq!(game.status(player).action, Some("vault"));

    let snapshot = Snapshot::take(game.graph())?;
    let mut visitor = Visitor::new();
    game.engine.scenes[game.scene].save("Scene", &mut visitor)?;
    let save = visitor.save_binary_to_vec()?;
    let future = (game.play(5.0), game.status(player));

    snapshot.restore(game.graph())?;
    assert_eq!((game.play(5.0), game.status(player)), future);

    // A game with a window calls `load_scene` on its plugin's context instead.
    let engine = &mut game.engine;
    let (context, constructors) = (engine.serialization_context.clone(), engine.dyn_type_constructors.clone());
    let mut visitor = Visitor::load_from_memory(&save)?;
    let loader =
        SceneLoader::load("Scene", context, constructors, engine.resource_manager.clone(), &mut visitor, None)?;
    engine.scenes.remove(game.scene);
    game.scene = engine.scenes.add(block_on(loader.finish()));
    engine.register_scripted_scene(game.scene);
    assert_eq!((game.play(5.0), game.status(player)), future);
    println!("Three times, the same {} events, and {} health left", future.0.len(), future.1.health);
    Ok(())
}
