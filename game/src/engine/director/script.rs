//! The script that runs a scene's simulation.

use crate::{
    data::Live,
    engine::{
        game::{Clock, Game, Messages},
        physics::PhysicsClock,
        reading::WARM_UP_TICKS,
        rewind::{Mark, Tap},
        scripts::{Subscriptions, bad_link_message},
        view::{
            Interpolation,
            debug::{DebugView, Sketch, sketch_characters},
            feedback::Feedback,
        },
    },
    settings::prelude::*,
    sim::{
        LevelEvent, Signal,
        actor::{Events, Notice},
        character::CharacterEvent,
        step::{Divergence, Rules, Simulation, SyncTest},
    },
    workers::stand_by,
};
use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle},
    engine::GraphicsContext,
    event::Event,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// Time beyond this in one tick is dropped, so that a stall cannot feed itself.
const LONGEST_TICK: f32 = 2.0;

/// Runs the scene's characters and pieces. One is added at the start if the scene has none.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70f")]
#[visit(optional)]
pub struct Director {
    /// Draws each vault attempt's casts and targets, why it was refused, and each enemy's sight,
    /// state and path. F3 switches it.
    pub show_debug_view: InheritableVariable<bool>,
    /// Starts the enemies' random choices. The same seed gives the same choices.
    pub seed: InheritableVariable<u64>,
    /// How many enemies may attack one target at a time. The rest wait for a turn.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub attackers_at_once: InheritableVariable<u32>,
    /// Characters in view and within this many metres of a camera are posed in every tick, and
    /// others less often, unless they have bone nodes or Sockets. Only their looks depend on it.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub full_detail_distance: InheritableVariable<f32>,
    /// Pose every character in every tick, however far away or unseen. Nodes are right without it.
    pub always_pose: InheritableVariable<bool>,
    /// Draws near characters, their cameras and moving bodies between ticks, for displays of more or less than 60 Hz.
    pub interpolate: InheritableVariable<bool>,
    /// While this is set characters, pieces and loose bodies stand still, as in a pause menu.
    pub paused: InheritableVariable<bool>,
    /// How fast time runs for characters, pieces and loose bodies. Below 1 it is slow motion.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub time_scale: InheritableVariable<f32>,
    /// How many steps the simulation takes in a second, however long the engine's ticks are.
    #[reflect(min_value = 20.0, max_value = 1000.0, step = 1.0)]
    pub steps_per_second: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) game: Game,
    #[reflect(hidden)]
    physics: Live<PhysicsClock>,
    #[visit(skip)]
    #[reflect(hidden)]
    debug_view: DebugView,
    #[visit(skip)]
    #[reflect(hidden)]
    interpolation: Interpolation,
    #[visit(skip)]
    #[reflect(hidden)]
    feedback: Feedback,
    /// What it has sent in this tick.
    #[visit(skip)]
    #[reflect(hidden)]
    echoes: Messages,
    #[visit(skip)]
    #[reflect(hidden)]
    tap: Tap,
    #[visit(skip)]
    #[reflect(hidden)]
    subscriptions: Subscriptions,
    /// The share that is done of the navmeshes for which it holds the game.
    #[visit(skip)]
    #[reflect(hidden)]
    loading: Option<f32>,
    /// How many ticks have been shown.
    #[visit(skip)]
    #[reflect(hidden)]
    ticks: u64,
}

impl Default for Director {
    fn default() -> Self {
        Self {
            show_debug_view: false.into(),
            seed: 0.into(),
            attackers_at_once: 2.into(),
            full_detail_distance: 20.0.into(),
            always_pose: false.into(),
            interpolate: true.into(),
            paused: false.into(),
            time_scale: 1.0.into(),
            steps_per_second: 60.0.into(),
            game: Game::default(),
            physics: Live::default(),
            debug_view: DebugView::default(),
            interpolation: Interpolation::default(),
            feedback: Feedback::default(),
            echoes: Messages::default(),
            tap: Tap::default(),
            subscriptions: Subscriptions::default(),
            loading: None,
            ticks: 0,
        }
    }
}

impl Director {
    /// The node of a scene's Director. It has one from the moment that its first character starts.
    pub fn find(graph: &Graph) -> Option<Handle<Node>> {
        // It is usually a child of the root, and a crowd should not each search the whole scene for it.
        let likely =
            graph.try_get_node(graph.root()).ok()?.children().iter().rev().map(|&child| (child, &graph[child]));
        let found =
            likely.chain(graph.pair_iter()).find(|(_, node)| node.has_script::<Self>() && node.is_globally_enabled());
        found.map(|(handle, _)| handle)
    }

    /// Readies a scene to be drawn between its last two ticks. `share` is how much of the next tick has passed, and
    /// `screen` is in pixels. The plugin calls it before each frame; an engine that is stepped by hand may too.
    pub fn draw_between_ticks(graph: &mut Graph, share: f32, screen: Vector2<f32>) {
        Self::with_interpolation(graph, |own, interpolation, graph| {
            if let Some((tick, share)) = own
                .filter(|_| share.is_finite())
                .map(|(tick, clock)| (tick, clock.share_of_step(share.clamp(0.0, 1.0))))
            {
                interpolation.draw(graph, tick, share, screen);
            }
        });
    }

    /// Puts back what that has changed, before any script can read it.
    pub(crate) fn undo_drawing(graph: &mut Graph) {
        Self::with_interpolation(graph, |_, interpolation, graph| interpolation.undo(graph));
    }

    /// `work` is given the tick and the clock, if the scene is to be drawn between ticks.
    fn with_interpolation(graph: &mut Graph, work: impl FnOnce(Option<(u64, Clock)>, &mut Interpolation, &mut Graph)) {
        let Some(node) = Self::find(graph) else { return };
        let Some(own) = graph[node].try_get_script_mut::<Self>() else { return };
        let (mut interpolation, now) =
            (std::mem::take(&mut own.interpolation), own.interpolate.then_some((own.ticks, own.game.clock)));
        work(now, &mut interpolation, graph);
        if let Some(own) = graph[node].try_get_script_mut::<Self>() {
            own.game.views.drawn_share = interpolation.share();
            own.interpolation = interpolation;
        }
    }

    /// A running scene's simulation, as it is after the last tick. Clone it to step it alone.
    pub fn simulation(graph: &Graph) -> Option<&Simulation> {
        Some(&Self::game(graph)?.simulation)
    }

    /// From now on, plays this many steps again after each, and compares. It is for testing, and is that many times as slow.
    pub fn start_sync_test(&mut self, depth: usize) {
        self.game.sync_test = Some(SyncTest::new(depth));
    }

    /// The first difference that the sync test has found.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.game.sync_test.as_ref()?.divergence()
    }

    /// The seconds of the game that pass in `dt` of the engine's: fewer in slow motion, and none while it is paused.
    pub fn game_time(graph: &Graph, dt: f32) -> f32 {
        let own = Self::find(graph).and_then(|node| graph[node].try_get_script::<Self>());
        (dt * own.map_or(1.0, Self::rate)).min(LONGEST_TICK)
    }

    /// While a game in a window stands still for its first navmeshes, the share of them that is done. Without a window, a tick
    /// waits for them.
    pub fn loading_progress(graph: &Graph) -> Option<f32> {
        graph[Self::find(graph)?].try_get_script::<Self>()?.loading
    }

    #[doc(hidden)]
    pub fn tap(graph: &mut Graph) -> Option<&mut Tap> {
        let node = Self::find(graph)?;
        Some(&mut graph[node].try_get_script_mut::<Self>()?.tap)
    }

    /// What the debug view shows of the characters.
    #[doc(hidden)]
    pub fn sketch(graph: &Graph) -> Sketch {
        Self::game(graph).map(|game| sketch_characters(&game.simulation, &game.views.all)).unwrap_or_default()
    }

    /// Why a navmesh could not be made or kept up to date, if that has happened.
    #[doc(hidden)]
    pub fn navmesh_failure(graph: &Graph) -> Option<String> {
        Self::simulation(graph)?.navmeshes.failure.clone()
    }

    pub(crate) fn game(graph: &Graph) -> Option<&Game> {
        Some(&graph[Self::find(graph)?].try_get_script::<Self>()?.game)
    }

    /// Seconds of the game in one of the engine's.
    fn rate(&self) -> f32 {
        match *self.time_scale {
            _ if *self.paused || self.loading.is_some() => 0.0,
            scale if scale.is_nan() => 1.0,
            scale => scale.clamp(0.0, 10.0),
        }
    }

    /// The Director hears its own signals again, as any script does, and must not hand those to the pieces twice.
    fn announce_events(&mut self, events: Events, context: &mut ScriptContext) {
        let (sender, graph) = (context.message_sender, &context.scene.graph);
        self.echoes = Messages { signals: events.signals.clone(), level_events: events.level.clone() };
        events.signals.into_iter().for_each(|signal| sender.send_global(signal));
        events.level.into_iter().for_each(|event| sender.send_global(event));
        for told in events.characters {
            if let crate::sim::character::Event::ActionRefused(_, refused) = &told.event {
                self.debug_view.remember_refusal(&refused.message, context.elapsed_time);
            }
            self.tap.mark(told.character, || Mark::of(&told.event));
            sender.send_global(told);
        }
        for (character, probe) in events.probes {
            self.tap.mark(character, || Some(Mark::of_probe(&probe)));
            self.debug_view.remember(probe, context.elapsed_time);
        }
        for notice in events.notices {
            match notice {
                Notice::Error(message) => Log::err(message),
                Notice::Warning(message) => Log::warn(message),
                Notice::BadLink(node) => {
                    graph.try_get_node(node).into_iter().for_each(|node| Log::err(bad_link_message(node)))
                }
            }
        }
    }

    fn rules(&self) -> Rules {
        let rate = Some(*self.steps_per_second).filter(|rate| (20.0..=1000.0).contains(rate));
        let step_seconds = rate.map_or(Rules::default().step_seconds, |rate| 1.0 / rate);
        Rules { seed: *self.seed, attackers: (*self.attackers_at_once).max(1) as usize, step_seconds }
    }

    /// `dt` is in the game's seconds.
    fn tick(&mut self, context: &mut ScriptContext, dt: f32) {
        let (rate, rules, game, graph) = (self.rate(), self.rules(), &mut self.game, &mut context.scene.graph);
        let due = game.clock.advance(dt, rate, rules.step_seconds);
        game.carry_over_seams(graph, dt);
        game.bodies.update(graph);
        let parts = if due.count > 1 && game.has_loose_bodies(graph) { due.count } else { 1 };
        self.physics.follow(graph, dt / rate, rate, parts, dt == LONGEST_TICK || game.bodies.has_any_gliding(graph));
        let events = game.play(graph, rules, due, dt);
        self.physics.stop_at_impacts(graph, !game.swept.is_empty());
        if due.count > 0 || game.views.all.iter().any(|view| view.state.age <= WARM_UP_TICKS) {
            game.views.detail.set_limits(self.full_detail_distance.max(0.0), *self.always_pose);
            game.show(context.scene, if due.count > 0 { due.span } else { dt.min(1e-6) });
            self.ticks += 1;
        } else {
            game.write_scripts(graph);
        }
        self.feedback.update((&game.simulation, &game.views.all), &events, &game.index.cameras, context.scene, dt);
        for (view, _) in
            game.views.all.iter_mut().zip(&game.simulation.population.actors).filter(|(_, actor)| actor.is_enabled())
        {
            view.state.age = view.state.age.saturating_add(1);
        }
        self.announce_events(events, context);
        let sketch = self.show_debug_view.then(|| sketch_characters(&self.game.simulation, &self.game.views.all));
        self.debug_view.update(sketch, context);
    }
}

impl ScriptTrait for Director {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        // The engine warns of every message that nobody subscribes to.
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        context.message_dispatcher.subscribe_to::<Signal>(context.handle);
        context.message_dispatcher.subscribe_to::<LevelEvent>(context.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        fn hear<T: Copy + PartialEq>(message: Option<&T>, echoes: &mut Vec<T>, heard: &mut Vec<T>) {
            match message.map(|message| (message, echoes.iter().position(|echo| echo == message))) {
                Some((_, Some(place))) => drop(echoes.remove(place)),
                Some((&message, None)) => heard.push(message),
                None => {}
            }
        }
        hear(message.downcast_ref(), &mut self.echoes.signals, &mut self.game.messages.signals);
        hear(message.downcast_ref(), &mut self.echoes.level_events, &mut self.game.messages.level_events);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        if DebugView::is_toggled_by(event) {
            *self.show_debug_view = !*self.show_debug_view;
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let has_window = matches!(context.graphics_context, GraphicsContext::Initialized(_));
        self.loading = self.game.simulation.navmeshes.loading_progress().filter(|_| has_window);
        let (graph, rate) = (&mut context.scene.graph, self.rate());
        self.interpolation.undo(graph);
        self.game.views.drawn_share = None;
        self.game.views.poses.finish();
        stand_by(if rate > 0.0 { self.game.views.all.len() } else { 0 });
        self.game.director = context.handle;
        self.game.restore_loaded(graph);
        self.tap.pass(graph, &self.game.simulation.population.actors, context.dt, rate);
        let characters = self.game.views.all.iter().map(|view| view.node);
        self.subscriptions.renew(graph, characters, &self.game.index.pieces, context.message_dispatcher);
        let dt = context.dt * rate;
        if dt > LONGEST_TICK {
            Log::warn(format!("A tick took {dt:.1} s, and the game went on by only {LONGEST_TICK} s."));
        }
        if dt > 0.0 {
            self.tick(context, dt.min(LONGEST_TICK));
        } else {
            self.physics.follow(graph, context.dt, rate, 1, false);
            self.ticks += 1;
        }
        let movers = self.game.bodies.moving().chain(self.game.views.close.iter().copied());
        self.interpolation.note(&context.scene.graph, movers);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.debug_view.close(context.user_interfaces);
        Ok(())
    }
}
