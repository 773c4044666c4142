//! Lays prefabs out into a scene.

use crate::{Outcome, workshop::Workshop};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        mesh::{
            Mesh,
            surface::{CUBE, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
    },
};
use traceur::{
    AtRest, Enemy, Hazard,
    math::{Quat, Vec3},
};
use traceur_authoring::stage;

pub struct Level<'a> {
    pub workshop: &'a mut Workshop,
    pub scene: Scene,
    /// What new nodes go under.
    group: Handle<Node>,
}

impl<'a> Level<'a> {
    pub fn new(workshop: &'a mut Workshop, name: &str) -> Self {
        let mut scene = Scene::new();
        let root = scene.graph.root();
        scene.graph[root].set_name(name);
        stage::light(&mut scene);
        Self { workshop, scene, group: root }
    }

    pub fn begin_group(&mut self, name: &str) {
        self.group = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(&mut self.scene.graph).to_base();
    }

    pub fn place(&mut self, prefab: &str, name: &str, position: Vec3, yaw: f32) -> Outcome<Handle<Node>> {
        let node = traceur::spawn(&self.workshop.project.prefab(prefab)?, &mut self.scene, position, yaw.to_radians());
        self.scene.graph.link_nodes(node, self.group);
        self.scene.graph[node].set_name(name);

        Ok(node)
    }

    pub fn group_mut(&mut self) -> &mut Node {
        &mut self.scene.graph[self.group]
    }

    pub fn adopt(&mut self, node: Handle<Node>) {
        self.scene.graph.link_nodes(node, self.group);
    }

    /// Places a box of some size by the middle of its underside.
    pub fn block(&mut self, name: &str, position: Vec3, size: [f32; 3], material: &str) -> Outcome<Handle<Node>> {
        let node = self.place("block", name, position, 0.0)?;
        self.scene.graph[node].set_scale(size.into());
        let material = self.workshop.load(stage::material_path(material))?;
        let (mesh, _) = self.scene.graph.find_component::<Mesh>(node).ok_or("a block has no mesh")?;
        // Set as a whole, or the list would count as the prefab's and not be saved.
        let surface = SurfaceBuilder::new(CUBE.resource()).with_material(material).build();
        self.scene.graph[mesh].as_mesh_mut().set_surfaces(vec![surface]);
        Ok(node)
    }

    /// Gives an enemy a patrol, whose points have a name and a number.
    pub fn patrol(&mut self, enemy: Handle<Node>, name: &str, places: &[Vec3]) -> Outcome {
        for (index, &place) in places.iter().enumerate() {
            let base = stage::base(&format!("{name} {}", index + 1), place, Quat::identity());
            let point = PivotBuilder::new(base).build(&mut self.scene.graph).to_base();
            self.adopt(point);
            let enemy = self.scene.graph[enemy].try_get_script_mut::<Enemy>().ok_or("it is no enemy")?;
            enemy.patrol_points.push(point);
            if *enemy.at_rest != AtRest::Patrol {
                *enemy.at_rest = AtRest::Patrol;
            }
        }
        Ok(())
    }

    /// A Hazard that is not drawn, and kills whoever falls to its top.
    pub fn depths(&mut self, name: &str, top: Vec3, [width, length]: [f32; 2]) -> Outcome {
        let node = self.place("hazard", name, top - Vec3::y() * 3.0, 0.0)?;
        let graph = &mut self.scene.graph;
        graph[node].set_scale(Vec3::new(width / 3.0, 10.0, length / 3.0));
        let (embers, _) = graph.find_by_name(node, "Embers").ok_or("the hazard has no embers")?;
        graph[embers].set_visibility(false);
        graph[node].try_get_scripts_mut::<Hazard>().for_each(|own| *own.is_avoided = false);
        self.scene.graph.update_hierarchical_data();
        stage::fit_colliders_below(&mut self.scene.graph, node);
        Ok(())
    }

    /// Stairs that rise toward `direction` from `foot`.
    pub fn stairs(&mut self, foot: Vec3, direction: Vec3, width: f32, steps: u8, rise: f32) -> Outcome {
        const TREAD: f32 = 0.3;
        for step in 1..=steps {
            let size = direction.abs() * TREAD + direction.zyx().abs() * width + Vec3::y() * rise * f32::from(step);
            self.block(
                &format!("Step {step}"),
                foot + direction * TREAD * (f32::from(step) - 0.5),
                size.into(),
                "structure",
            )?;
        }
        Ok(())
    }

    pub fn save(mut self, path: &str) -> Outcome {
        self.scene.graph.update_hierarchical_data();
        stage::fit_colliders(&mut self.scene.graph);
        self.workshop.add_scene(path, self.scene)
    }
}

/// A sign's words as a node's name.
pub fn title(sign: &str) -> String {
    sign[..1].to_owned() + &sign[1..].to_lowercase()
}
