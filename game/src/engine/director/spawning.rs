use super::Director;
use crate::{engine::scripts::place_instance, math::Vec3};
use fyrox::{
    core::pool::Handle,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{Scene, node::Node},
};

/// Adds an instance of a prefab to a scene, with its origin at `position` and facing `yaw` radians left of +Z. The
/// engine's `instantiate_at` leaves the place marked as the prefab's own, so that a save would drop it.
///
/// In a running scene, a character that does not [keep its bone nodes](crate::Animator::keep_bone_nodes) is added without them.
pub fn spawn(prefab: &ModelResource, scene: &mut Scene, position: Vec3, yaw: f32) -> Handle<Node> {
    let graph = &mut scene.graph;
    let director = Director::find(graph).and_then(|director| graph[director].try_get_script_mut::<Director>());
    let Some(game) = director.map(|director| &mut director.game).filter(|game| game.director.is_some()) else {
        let node = prefab.instantiate(scene);
        place_instance(&mut scene.graph, node, position, yaw);
        return node;
    };
    let (director, mut archetypes) = (game.director, std::mem::take(&mut game.archetypes));
    let node = archetypes.spawn(prefab, graph, position, yaw);
    if let Ok(director) = graph.try_get_script_of_mut::<Director>(director) {
        director.game.archetypes = archetypes;
    }
    node
}
