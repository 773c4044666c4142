//! Steps the engine through a scenario.

use super::performers::find_receiver;
use super::{
    Looks, Performer, Playback, Scenario, ScenarioError,
    format::{Button, Input},
    level,
    listener::{Heard, Listener},
    performers::check_names,
};
use crate::project::Project;
use fyrox::{
    core::{futures::executor::block_on, log::Log, pool::Handle, visitor::prelude::*},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{Scene, SceneLoader, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
    script::ScriptTrait,
};
use std::{
    cell::Cell,
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::{Duration, Instant},
};
use traceur::{
    Character, CharacterEvent, Damage, Director, Event, LevelEvent, NodeName, Order, Player, Press, Signal, Simulation,
    Status,
    internal::{ClipCache, Keyframe, Placed, PlayRecording},
    math::{Vec3, forward},
    simulation::Divergence,
};

const SAME_TIME: f64 = 1e-6;
/// Two for casts to see the colliders, and one for the navmesh to be loaded or baked.
const WARM_UP_TICKS: u32 = 3;

/// A scenario under way.
pub struct Playthrough {
    pub project: Project,
    pub scene: Handle<Scene>,
    pub performers: Vec<Performer>,
    /// The time at the end of the last tick.
    pub time: f64,
    /// What happened in the last tick.
    pub events: Vec<CharacterEvent>,
    pub signals: Vec<Signal>,
    pub level_events: Vec<LevelEvent>,
    /// How long the engine took over the last tick.
    pub tick_cost: Duration,
    pub scenario: Scenario,
    /// What the scene had before any script ran.
    pub placed: Placed,
    pub playback: Option<Playback>,
    /// The name of each sensor that has been entered, which outlasts the sensor.
    pub(super) volumes: HashMap<Handle<Node>, String>,
    clips: ClipCache,
    looks: Looks,
    inputs: VecDeque<Input>,
    listener: Handle<Node>,
    look: [f32; 2],
    sync_test: Option<usize>,
    /// Each with the time at which it was added.
    gliders: Vec<(level::Glider, f64)>,
}

impl Playthrough {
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
        let mut clips = ClipCache::default();
        let performers = Performer::all_of(&scene.graph, &mut clips);
        let named = scenario.recording.as_ref().map(|path| PlayRecording::read(&scenario.locate(path)).map(Arc::new));
        let named = named.transpose().map_err(|error| scenario.error("recording", error))?;
        if let Some(own) = &named
            && (own.is_damaged || own.is_cut_off && own.seconds() + SAME_TIME < scenario.seconds)
        {
            let (file, seconds) = (scenario.recording.as_deref().unwrap_or_default(), own.seconds());
            return Err(scenario.error("recording", format!("{file} is damaged or cut off after {seconds:.1} s")));
        }
        let recording = named.or(scenario.played.clone());
        check_names(&scenario, &scene.graph, &performers, recording.as_deref())?;
        let (placed, playback) =
            (Placed::of(&scene.graph), recording.clone().map(|own| Playback::new(own, &scene.graph)));
        let listener =
            PivotBuilder::new(BaseBuilder::new().with_script(Listener::default())).build(&mut scene.graph).to_base();
        project.engine.serialization_context.script_constructors.add::<Listener>("Listener");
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
            signals: Vec::new(),
            level_events: Vec::new(),
            tick_cost,
            scenario,
            placed,
            playback,
            volumes: HashMap::new(),
            clips,
            looks,
            inputs,
            listener,
            look: [0.0; 2],
            sync_test: None,
            gliders: gliders.into_iter().map(|glider| (glider, 0.0)).collect(),
        };
        simulation.warm_up();
        if let Some(recording) = recording {
            simulation
                .resume(&recording.keyframes[0])
                .map_err(|cause| simulation.scenario.error("recording", cause))?;
        }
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

    /// Fails if the enemies' navmesh could not be made, as for a level that is too large. The game would only log that.
    pub fn require_navmesh(&self) -> Result<(), ScenarioError> {
        Director::navmesh_failure(self.graph()).map_or(Ok(()), |cause| Err(self.scenario.error("navmesh", cause)))
    }

    /// Goes to a keyframe of its recording.
    pub fn resume(&mut self, keyframe: &Keyframe) -> Result<(), String> {
        let Some(playback) = &mut self.playback else { return Ok(()) };
        playback.resume(&mut self.project, self.scene, keyframe)?;
        let graph = &self.project.engine.scenes[self.scene].graph;
        self.performers.retain(|performer| graph.is_valid_handle(performer.node));
        for sighting in &keyframe.present {
            let node = playback.renaming.node(sighting.node);
            let is_character = graph.try_get_node(node).is_ok_and(|node| node.has_script::<Character>());
            if is_character {
                Performer::enlist(&mut self.performers, graph, node, &mut self.clips);
            }
        }
        self.forget_what_was_heard();
        Ok(())
    }

    /// What has happened since the last tick, as in the warm-up, is of another time.
    pub fn forget_what_was_heard(&mut self) {
        self.script::<Listener>(self.listener).into_iter().for_each(|listener| listener.heard = Heard::default());
    }

    /// Applies the inputs that are due, and runs one tick.
    pub fn tick(&mut self) {
        let graph = &mut self.project.engine.scenes[self.scene].graph;
        let mut dt =
            self.playback.as_mut().and_then(|playback| playback.feed(graph)).map_or(1.0 / self.scenario.hz, f64::from);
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
        self.enlist_spawned();
        for heard in &self.events {
            if let Event::Entered(sensor) | Event::Left(sensor) = heard.event
                && self.graph().is_valid_handle(sensor)
            {
                self.volumes
                    .insert(sensor, NodeName::of_body(&self.project.engine.scenes[self.scene].graph, sensor).name);
            }
        }
    }

    /// Saves the scene as a game would, drops it, and loads the save in its place.
    pub fn reload(&mut self) -> VisitResult {
        let heard = self.script::<Listener>(self.listener).map(|listener| std::mem::take(&mut listener.heard));
        let (engine, mut visitor) = (&mut self.project.engine, Visitor::new());
        engine.scenes[self.scene].save("Scene", &mut visitor)?;
        let mut visitor = Visitor::load_from_memory(&visitor.save_binary_to_vec()?)?;
        let (context, constructors) = (engine.serialization_context.clone(), engine.dyn_type_constructors.clone());
        let loader =
            SceneLoader::load("Scene", context, constructors, engine.resource_manager.clone(), &mut visitor, None)?;
        let scene = block_on(loader.finish());
        engine.scenes.remove(self.scene);
        self.scene = engine.scenes.add(scene);
        engine.register_scripted_scene(self.scene);
        // What happened in the warm-up has yet to reach the trace.
        if let Some((listener, heard)) = self.script::<Listener>(self.listener).zip(heard) {
            listener.heard = heard;
        }
        self.sync_test.into_iter().for_each(|depth| self.start_sync_test(depth));
        Ok(())
    }

    /// Poses every character in every tick from now on, so that all their joints can be read.
    pub fn always_pose(&mut self) {
        for director in self.graph_mut().linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Director>()) {
            *director.always_pose = true;
        }
    }

    /// From now on, goes back this many steps after each, and plays them again.
    pub fn start_sync_test(&mut self, depth: usize) {
        self.sync_test = Some(depth);
        let director = Director::find(self.graph()).unwrap_or_default();
        self.script::<Director>(director).into_iter().for_each(|director| director.start_sync_test(depth));
    }

    /// The first difference that the sync test has found.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.graph()[Director::find(self.graph())?].try_get_script::<Director>()?.divergence()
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

    /// Sends a signal as game code would. It arrives at the end of the next tick.
    pub fn send(&self, signal: Signal) {
        let scenes = self.project.engine.script_processor.scripted_scenes.iter();
        scenes.filter(|own| own.handle == self.scene).for_each(|own| own.message_sender.send_global(signal));
    }

    /// How a character stands, unless it is gone.
    pub fn status(&self, node: Handle<Node>) -> Option<&Status> {
        Some(self.graph().try_get_node(node).ok()?.try_get_script::<Character>()?.status())
    }

    /// A script of a node.
    pub fn script<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Option<&mut T> {
        self.graph_mut().try_get_node_mut(node).ok()?.try_get_script_mut()
    }

    /// All that pieces have added, and that is still there.
    pub fn spawned(&self) -> Vec<Handle<Node>> {
        Director::simulation(self.graph()).into_iter().flat_map(Simulation::spawned).collect()
    }

    fn enlist_spawned(&mut self) {
        for member in self.spawned() {
            let graph = &self.project.engine.scenes[self.scene].graph;
            let is_character = graph.try_get_node(member).is_ok_and(|node| node.has_script::<Character>());
            if is_character {
                Performer::enlist(&mut self.performers, graph, member, &mut self.clips);
            }
        }
    }

    fn performer(&self, name: &str) -> Handle<Node> {
        self.performers.iter().find(|performer| performer.name == name).map_or(Handle::NONE, |performer| performer.node)
    }

    fn warm_up(&mut self) {
        // Scripts do not start until every resource has loaded. The ticks are too short to move anything.
        let mut kept = Heard::default();
        while self.script::<Listener>(self.listener).is_some_and(|listener| listener.ticks < WARM_UP_TICKS) {
            self.update_engine(1e-6);
            kept.events.append(&mut self.events);
            kept.signals.append(&mut self.signals);
            kept.level_events.append(&mut self.level_events);
            std::thread::yield_now();
        }
        // What has happened so far, such as to one who starts in a sensor, is in the first tick of the trace.
        if let Some(listener) = self.script::<Listener>(self.listener) {
            listener.heard = kept;
        }
    }

    fn update_engine(&mut self, dt: f32) {
        let started = Instant::now();
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        self.project.engine.update(dt, controller, &mut 0.0, Default::default());
        // In a window the game stands still while it loads, and the scenario's clock must too.
        while Director::loading_progress(self.graph()).is_some() {
            std::thread::sleep(Duration::from_millis(5));
            self.project.engine.update(dt, controller, &mut 0.0, Default::default());
        }
        self.tick_cost = started.elapsed();
        let heard = self.script::<Listener>(self.listener).map(|listener| std::mem::take(&mut listener.heard));
        Heard { events: self.events, signals: self.signals, level_events: self.level_events } =
            heard.unwrap_or_default();
    }

    /// Turns the player's view so that a shot would go to a point.
    pub fn aim_at(&mut self, point: Vec3) -> Option<()> {
        let (player, simulation) = (self.player(), Director::simulation(self.graph())?);
        let look = simulation.aim(player)?.look_at(simulation.status(player)?.position, point);
        self.script::<Player>(player)?.look_along(look);
        Some(())
    }

    fn apply(&mut self, input: Input) {
        self.look = input.look.unwrap_or(self.look);
        let press = input.press.as_ref().and_then(|button| match button {
            Button::Fire => Some(Press::Fire),
            Button::Vault => Some(Press::Vault),
            Button::Jump => Some(Press::Jump),
            Button::Attack => Some(Press::Attack),
            Button::Dodge => Some(Press::Dodge),
            Button::Heavy => Some(Press::Heavy),
            Button::Reload => Some(Press::Reload),
            Button::Move(name) => {
                self.performers.first()?.moves.iter().copied().find(|own| own == name).map(Press::Move)
            }
        });
        if let Some(character) = self.script::<Character>(self.player()) {
            if let Some([x, z]) = input.movement {
                character.intent.movement = Vec3::new(x, 0.0, z);
            }
            character.intent.aim = input.aim.unwrap_or(character.intent.aim);
            character.intent.crouch = input.crouch.unwrap_or(character.intent.crouch);
            character.intent.block = input.block.unwrap_or(character.intent.block);
            press.into_iter().for_each(|press| character.press(press));
            input.face.inspect(|degrees| character.face(degrees.to_radians()));
            if let Some(position) = input.teleport {
                character.teleport(position);
            }
        }
        if let Some(point) = input.aim_at {
            self.aim_at(point);
        }
        let actor = input.actor().map_or(Handle::NONE, |(_, name)| self.performer(name));
        if let Some(character) = self.script::<Character>(actor) {
            input.damage.inspect(|damage| character.damage(Damage::new(damage.amount as u32, Handle::NONE)));
            input.heal.inspect(|heal| character.heal(heal.amount as u32));
            input.push.inspect(|push| character.add_velocity(push.velocity));
            input.order.inspect(|order| character.order(Order::GoTo(order.go_to)));
        }
        if let Some(signal) = &input.signal {
            self.send(Signal::new(
                Handle::NONE,
                find_receiver(self.graph(), &signal.to).unwrap_or_default(),
                signal.signal,
            ));
        }
        if let Some(start) = &input.spawn {
            // The project is lent out with the scene, so the scene is lifted out of it meanwhile.
            let mut scene = std::mem::take(&mut self.project.engine.scenes[self.scene]);
            match level::spawn_enemy(&self.project, &mut scene, &self.scenario, start, "spawn") {
                Ok(node) => self.performers.push(Performer::of(&scene.graph, node, &mut self.clips)),
                Err(error) => Log::err(error.to_string()),
            }
            self.project.engine.scenes[self.scene] = scene;
        }
        if input.reload == Some(true)
            && let Err(error) = self.reload()
        {
            Log::err(format!("The game cannot be saved and loaded: {error}"));
        }
        if let Some(mut block) = input.add {
            // A mover is at its centre at time 0, whenever it is added.
            block.center += block.velocity.unwrap_or_default() * self.time as f32;
            let material = level::material_of(&self.project, &block, self.looks);
            let glider =
                level::add_block(&mut self.project.engine.scenes[self.scene].graph, &block, material, &self.scenario);
            self.gliders.extend(glider.map(|glider| (glider, self.time)));
        }
        if let Some((node, _)) = input.remove.and_then(|name| self.graph().find_by_name_from_root(&name)) {
            self.graph_mut().remove_node(node);
        }
    }
}
