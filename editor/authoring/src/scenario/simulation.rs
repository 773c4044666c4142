//! Steps the engine through a scenario.

use super::{
    Looks, Scenario, ScenarioError,
    format::{Button, Input},
    level,
};
use crate::project::Project;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{Scene, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::{
    cell::Cell,
    collections::VecDeque,
    time::{Duration, Instant},
};
use traceur::{
    Character, CharacterEvent, Damage, Director, Player, Press, WeaponSway,
    internal::{
        Blueprint, ClipCache, Joint,
        math::{Vec3, forward},
    },
};

const SAME_TIME: f64 = 1e-6;
/// Two for casts to see the colliders, and one for the navmesh to be loaded or baked.
const WARM_UP_TICKS: u32 = 3;

/// A character of a running scenario.
pub struct Performer {
    pub node: Handle<Node>,
    pub name: String,
    pub joints: Option<[(&'static str, Joint); 8]>,
    /// Its weapon holders, each with its rest position.
    pub holders: Vec<(Handle<Node>, Vec3)>,
}

/// A scenario under way.
pub struct Simulation {
    pub project: Project,
    pub scene: Handle<Scene>,
    pub performers: Vec<Performer>,
    /// The time at the end of the last tick.
    pub time: f64,
    /// What happened in the last tick.
    pub events: Vec<CharacterEvent>,
    /// How long the engine took over the last tick.
    pub tick_cost: Duration,
    pub scenario: Scenario,
    looks: Looks,
    inputs: VecDeque<Input>,
    listener: Handle<Node>,
    look: [f32; 2],
    /// Each with the time at which it was added.
    gliders: Vec<(level::Glider, f64)>,
}

impl Simulation {
    /// Builds the scene and warms it up. The time is then 0.
    pub fn start(scenario: Scenario, looks: Looks) -> Result<Self, ScenarioError> {
        Self::start_with(scenario, looks, |_| {})
    }

    /// Like [`Self::start`], with a chance to change the scene before any script runs.
    pub fn start_with(
        scenario: Scenario,
        looks: Looks,
        prepare: impl FnOnce(&mut Scene),
    ) -> Result<Self, ScenarioError> {
        let root = scenario.own_project().unwrap_or_else(|| scenario.default_project.clone());
        let mut project = Project::reopen(&root).map_err(|error| scenario.error("project", error))?;
        let (mut scene, gliders) = level::build(&project, &scenario, looks)?;
        prepare(&mut scene);
        let performers = performers(&scene.graph);
        check_names(&scenario, &scene.graph, &performers)?;
        let listener =
            PivotBuilder::new(BaseBuilder::new().with_script(Listener::default())).build(&mut scene.graph).to_base();
        let scene = project.engine.scenes.add(scene);
        project.engine.register_scripted_scene(scene);
        let mut inputs = scenario.inputs.clone();
        inputs.sort_by(|a, b| a.t.total_cmp(&b.t));
        let (events, inputs, tick_cost) = (Vec::new(), inputs.into(), Duration::ZERO);
        let mut simulation = Self {
            project,
            scene,
            performers,
            time: 0.0,
            events,
            tick_cost,
            scenario,
            looks,
            inputs,
            listener,
            look: [0.0; 2],
            gliders: gliders.into_iter().map(|glider| (glider, 0.0)).collect(),
        };
        simulation.warm_up();
        let launch = simulation.scenario.player.as_ref().map(|start| forward(start.yaw.to_radians()) * start.speed);
        if let Some((character, velocity)) = simulation.script::<Character>(simulation.player()).zip(launch) {
            character.push(velocity);
        }
        Ok(simulation)
    }

    pub fn graph(&self) -> &Graph {
        &self.project.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.project.engine.scenes[self.scene].graph
    }

    pub fn player(&self) -> Handle<Node> {
        self.performer("player")
    }

    pub fn is_over(&self) -> bool {
        self.time >= self.scenario.seconds - SAME_TIME
    }

    /// Applies the inputs that are due, and runs one tick.
    pub fn tick(&mut self) {
        let mut dt = 1.0 / self.scenario.hz;
        while let Some(input) = self.inputs.pop_front_if(|input| input.t <= self.time + SAME_TIME) {
            dt = input.hitch.unwrap_or(dt);
            self.apply(input);
        }
        let [right, up] = self.look.map(|rate| rate * dt as f32);
        if let Some(player) = self.script::<Player>(self.player()) {
            player.look(right, up);
        }
        for (glider, added) in &self.gliders {
            glider.steer(&mut self.project.engine.scenes[self.scene].graph, (self.time + dt - added) as f32);
        }
        self.update_engine(dt as f32);
        self.time += dt;
    }

    /// Poses every character in every tick from now on, so that all their joints can be read.
    pub fn always_pose(&mut self) {
        for director in self.graph_mut().linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Director>()) {
            *director.always_pose = true;
        }
    }

    /// Brings global transforms, which are a step old after a tick, up to date.
    pub fn refresh(&mut self) {
        for index in 0..self.performers.len() {
            let node = self.performers[index].node;
            if self.graph().is_valid_handle(node) {
                self.graph_mut().update_hierarchical_data_for_descendants(node);
            }
        }
    }

    /// A script of a node.
    pub fn script<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Option<&mut T> {
        self.graph_mut().try_get_node_mut(node).ok()?.try_get_script_mut()
    }

    fn performer(&self, name: &str) -> Handle<Node> {
        self.performers.iter().find(|performer| performer.name == name).map_or(Handle::NONE, |performer| performer.node)
    }

    fn warm_up(&mut self) {
        // Scripts do not start until every resource has loaded. The ticks are too short to move anything.
        while self.script::<Listener>(self.listener).is_some_and(|listener| listener.ticks < WARM_UP_TICKS) {
            self.update_engine(1e-6);
            std::thread::yield_now();
        }
    }

    fn update_engine(&mut self, dt: f32) {
        let started = Instant::now();
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        self.project.engine.update(dt, controller, &mut 0.0, Default::default());
        self.tick_cost = started.elapsed();
        self.events = self
            .script::<Listener>(self.listener)
            .map(|listener| std::mem::take(&mut listener.heard))
            .unwrap_or_default();
    }

    fn apply(&mut self, input: Input) {
        self.look = input.look.unwrap_or(self.look);
        if let Some(character) = self.script::<Character>(self.player()) {
            if let Some([x, z]) = input.movement {
                character.intent.movement = Vec3::new(x, 0.0, z);
            }
            character.intent.aim = input.aim.unwrap_or(character.intent.aim);
            match input.press {
                Some(Button::Fire) => character.press(Press::Fire),
                Some(Button::Vault) => character.press(Press::Vault),
                Some(Button::Jump) => character.press(Press::Jump),
                None => {}
            }
            if let Some(position) = input.teleport {
                character.teleport(position);
            }
        }
        if let Some(injury) = input.damage
            && let Some(character) = self.script::<Character>(self.performer(&injury.actor))
        {
            character.damage(Damage::new(injury.amount as u32, Handle::NONE));
        }
        if let Some(mut block) = input.add {
            // A mover is at its centre at time 0, whenever it is added.
            block.center += block.velocity.unwrap_or_default() * self.time as f32;
            let material = level::material_of(&self.project, &block, self.looks);
            let glider = level::add_block(self.graph_mut(), &block, material);
            self.gliders.extend(glider.map(|glider| (glider, self.time)));
        }
        if let Some((node, _)) = input.remove.and_then(|name| self.graph().find_by_name_from_root(&name)) {
            self.graph_mut().remove_node(node);
        }
    }
}

fn performers(graph: &Graph) -> Vec<Performer> {
    let mut clips = ClipCache::default();
    let characters = graph.pair_iter().filter(|(_, node)| node.has_script::<Character>());
    let mut performers: Vec<_> = characters
        .map(|(handle, node)| Performer {
            node: handle,
            name: if node.has_script::<Player>() { "player".to_owned() } else { node.name_owned() },
            holders: graph
                .traverse_iter(handle)
                .filter(|(_, part)| part.has_script::<WeaponSway>())
                .map(|(holder, part)| (holder, **part.local_transform().position()))
                .collect(),
            joints: Blueprint::read(graph, handle, &mut clips).and_then(|blueprint| Some(blueprint.rig?.joints())),
        })
        .collect();
    performers.sort_by_key(|performer| performer.name != "player");
    performers
}

/// Names are checked before the first tick, so that a mistake never leaves half a trace.
fn check_names(scenario: &Scenario, graph: &Graph, performers: &[Performer]) -> Result<(), ScenarioError> {
    let performs = |name: &str| performers.iter().any(|performer| performer.name == name);
    let is_scenery = |node: &&Node| {
        !node.name().is_empty() && graph.find_up(node.handle(), &mut |node| node.has_script::<Character>()).is_none()
    };
    let mut present: Vec<&str> =
        graph.linear_iter().filter(|node| node.parent().is_some()).filter(is_scenery).map(|node| node.name()).collect();
    for (index, expectation) in scenario.expect.iter().enumerate() {
        if let Some(actor) = expectation.actor.as_ref().filter(|actor| !performs(actor)) {
            return Err(scenario.error(&format!("expect[{index}].actor"), format!("no actor is named {actor:?}")));
        }
    }
    let mut inputs: Vec<_> = scenario.inputs.iter().enumerate().collect();
    inputs.sort_by(|a, b| a.1.t.total_cmp(&b.1.t));
    for (index, input) in inputs {
        let fail = |field: &str, cause: String| Err(scenario.error(&format!("inputs[{index}]{field}"), cause));
        if input.needs_player() && !performs("player") {
            return fail("", "it needs a player, and there is none".to_owned());
        }
        if let Some(injury) = input.damage.as_ref().filter(|injury| !performs(&injury.actor)) {
            return fail(".damage.actor", format!("no actor is named {:?}", injury.actor));
        }
        present.extend(input.add.as_ref().map(|block| block.name.as_str()));
        if let Some(name) = &input.remove {
            match present.iter().position(|present| present == name) {
                Some(position) => drop(present.swap_remove(position)),
                None => return fail(".remove", format!("the level has no box named {name:?} at {} s", input.t)),
            }
        }
    }
    Ok(())
}

/// Hears characters' events the way game code does.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7f0")]
struct Listener {
    ticks: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    heard: Vec<CharacterEvent>,
}

impl ScriptTrait for Listener {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.ticks += 1;
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        self.heard.extend(message.downcast_ref::<CharacterEvent>().cloned());
        Ok(())
    }
}
