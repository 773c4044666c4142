//! The engine never takes back its mark that a collider's density has changed, which every instance of a prefab has. The physics
//! then treats the collider as edited in each tick, and goes through all of its contacts.

use fyrox::{
    core::{pool::Handle, reflect::Reflect, variable::VariableFlags},
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
};

/// Nothing is lost, since the engine reads a density only when it makes the collider.
pub(crate) fn unmark_density(graph: &mut Graph, collider: Handle<Node>) {
    let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) else { return };
    collider.field_mut("density", &mut |density| {
        let Some(density) = density else { return };
        density.as_inheritable_variable_mut(&mut |variable| {
            variable.into_iter().for_each(|own| own.set_flags(own.flags().difference(VariableFlags::NEED_SYNC)));
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, collider::ColliderBuilder};

    #[test]
    fn a_density_stays_as_it_was_set_but_no_longer_counts_as_news() {
        let mut graph = Graph::new();
        let collider = ColliderBuilder::new(BaseBuilder::new()).build(&mut graph);
        graph[collider].set_density(Some(2.0));
        unmark_density(&mut graph, collider.to_base());
        let mut flags = None;
        graph[collider].field("density", &mut |density| {
            density.unwrap().as_inheritable_variable(&mut |variable| flags = variable.map(|own| own.flags()));
        });
        assert_eq!((graph[collider].density(), flags), (Some(2.0), Some(VariableFlags::MODIFIED)));
    }
}
