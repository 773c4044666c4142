//! A floor and an engine with no window, for the examples to run in. A game has its own executor instead.

use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{
        futures::executor::block_on, log::Log, pool::Handle, reflect::prelude::*, task::TaskPool,
        type_traits::prelude::*, visitor::prelude::*,
    },
    engine::{ApplicationLoopController, Engine, EngineInitParams, SerializationContext},
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::Model,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::{cell::Cell, sync::Arc};
use traceur::{Character, CharacterEvent, Event, Status, Traceur, math::Vec3};

pub struct Playground {
    pub engine: Engine,
    pub scene: Handle<Scene>,
    /// It has the script that hears events.
    floor: Handle<Node>,
}

impl Playground {
    /// `register` is what a game's plugin does in its own `register`.
    pub fn new(register: fn(&SerializationContext)) -> Self {
        std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).expect("the checkout is there");
        Log::enable_writing_to_stdout(false);
        let resource_manager = ResourceManager::new(Arc::new(FsResourceIo), Arc::new(TaskPool::new()));
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Arc::new(SerializationContext::new()),
            widget_constructors: Arc::new(fyrox::gui::constructor::new_widget_constructor_container()),
            dyn_type_constructors: Arc::default(),
            task_pool: resource_manager.task_pool(),
            resource_manager,
        })
        .expect("an engine with no window needs nothing");
        engine.add_plugin(Traceur::default());
        engine.serialization_context.script_constructors.add::<Ears>("Ears");
        register(&engine.serialization_context);
        engine.resource_manager.update_or_load_registry();
        let scene = engine.scenes.add(Scene::new());
        engine.register_scripted_scene(scene);
        let mut playground = Self { engine, scene, floor: Handle::NONE };
        playground.floor = playground.add_box(Vec3::new(0.0, -0.5, 0.0), Vec3::new(30.0, 1.0, 30.0), false);
        let floor = playground.floor;
        playground.graph()[floor].add_script(Ears::default());
        playground
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.engine.scenes[self.scene].graph
    }

    /// Adds one of the prefabs in `data/prefabs`, facing +Z.
    pub fn spawn(&mut self, prefab: &str, position: [f32; 3]) -> Handle<Node> {
        let prefab = block_on(self.engine.resource_manager.request::<Model>(format!("data/prefabs/{prefab}.rgs")));
        traceur::spawn(&prefab.expect("the prefab is there"), &mut self.engine.scenes[self.scene], position.into(), 0.0)
    }

    /// Adds a box on a static body, and returns its collider.
    pub fn add_box(&mut self, center: Vec3, size: Vec3, is_sensor: bool) -> Handle<Node> {
        let (graph, shape) = (self.graph(), ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0));
        let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).with_sensor(is_sensor).build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph[body].set_position(center);
        collider.to_base()
    }

    pub fn character(&mut self, node: Handle<Node>) -> &mut Character {
        self.graph()[node].try_get_script_mut().expect("it is a character")
    }

    pub fn status(&mut self, node: Handle<Node>) -> Status {
        *self.character(node).status()
    }

    /// Plays at 60 ticks a second, and returns what happened to whom.
    pub fn play(&mut self, seconds: f32) -> Vec<(Handle<Node>, Event)> {
        let end = self.ears().ticks + (seconds * 60.0).round() as u32;
        // Scripts wait until every resource has loaded, so it is their ticks that are counted.
        while self.ears().ticks < end {
            let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
            self.engine.update(1.0 / 60.0, controller, &mut 0.0, Default::default());
        }
        std::mem::take(&mut self.ears().heard)
    }

    fn ears(&mut self) -> &mut Ears {
        let floor = self.floor;
        self.graph()
            .try_get_node_mut(floor)
            .ok()
            .and_then(|node| node.try_get_script_mut())
            .expect("the floor is there")
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a41")]
struct Ears {
    ticks: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    heard: Vec<(Handle<Node>, Event)>,
}

impl ScriptTrait for Ears {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.ticks += 1;
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        self.heard.extend(message.downcast_ref::<CharacterEvent>().map(|heard| (heard.character, heard.event.clone())));
        Ok(())
    }
}
