//! Loads scenes, pauses, and handles the keys that belong to the demo and not to the kit.

use crate::{
    failure, gauges,
    hints::{Hints, Situation},
    hud::{Display, Hud},
    menu::{Choice, Menu, MenuView, Steering},
    preferences::{Preferences, Store},
    round::{Outcome, Round},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    graph::SceneGraph,
    gui::{UserInterface, message::UiMessage, screen::ScreenBuilder, widget::WidgetBuilder},
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, graph::Graph, node::Node},
};
use std::path::{Path, PathBuf};
use traceur::{Button, Device, Director, Gamepad, InputAction, InputReader, Player, Traceur, Vaulter};

/// How long trouble with the settings file shows at the start, in seconds. The menu keeps it.
const TROUBLE_SHOWN: f32 = 8.0;
/// How long the news of a checkpoint shows, and that of a Finish before the next scene.
const NEWS_SHOWN: f32 = 2.0;

#[derive(Debug)]
struct Screen {
    interface: Handle<UserInterface>,
    hud: Hud,
    menu: MenuView,
}

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Game {
    path: PathBuf,
    scene: Handle<Scene>,
    loading: bool,
    paused: bool,
    has_focus: bool,
    /// The player's node, and its script as the scene has it, which the settings scale.
    #[visit(skip)]
    player: Option<(Handle<Node>, Player)>,
    #[visit(skip)]
    round: Round,
    #[visit(skip)]
    hints: Hints,
    /// The gain of the scene's main bus, which the volume scales.
    gain: f32,
    #[visit(skip)]
    store: Store,
    #[visit(skip)]
    menu: Menu,
    #[visit(skip)]
    steering: Steering,
    #[visit(skip)]
    input: InputReader,
    #[visit(skip)]
    screen: Option<Screen>,
    /// Why the scene that was last chosen is not the one in play.
    #[visit(skip)]
    load_error: Option<String>,
}

impl Game {
    pub fn new(path: PathBuf, settings: &str) -> Self {
        Self { path, store: Store::of_user(settings), menu: Menu::of_project(), ..Self::default() }
    }

    fn load(&mut self, path: PathBuf, context: &mut PluginContext) {
        if std::mem::replace(&mut self.loading, true) {
            return;
        }
        let fault = match path.canonicalize().ok().zip(Path::new(".").canonicalize().ok()) {
            Some((file, project)) if !file.starts_with(&project) => "outside the project's folder",
            _ if path.is_file() => "damaged",
            _ => "missing",
        };
        let cause = format!("The scene {} is {fault}.", path.display());
        failure::blame(Some(cause.clone()));
        context.load_scene(path.clone(), false, move |result, game: &mut Self, context| {
            game.loading = false;
            failure::blame(None);
            match result.map_err(|_| cause) {
                Ok(loaded) => game.enter(path, loaded.payload, context),
                Err(error) if game.scene.is_some() => game.load_error = Some(error),
                Err(error) => failure::stop(&error),
            }
            Ok(())
        });
    }

    fn enter(&mut self, path: PathBuf, mut scene: Scene, context: &mut PluginContext) {
        let view = self.graph(context).zip(self.player.as_ref()).and_then(|(graph, (node, _))| {
            Some(*graph.try_get_node(*node).ok()?.try_get_script::<Player>()?.first_person)
        });
        if context.scenes.is_valid_handle(self.scene) {
            context.scenes.remove(self.scene);
        }
        for player in scene.graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Player>()) {
            *player.first_person = view.unwrap_or(*player.first_person);
        }
        Traceur::name_scene(&mut scene, &path);
        self.player = None;
        self.gain = scene.graph.sound_context.state().bus_graph_ref().primary_bus_ref().gain();
        (self.path, self.scene, self.round) = (path, context.scenes.add(scene), Round::default());
        self.set_paused(false, context);
        self.find_player(context);
    }

    /// Game code may spawn the player, or put another in its place.
    fn find_player(&mut self, context: &mut PluginContext) {
        if self.player(context).is_some_and(|node| node.has_script::<Player>()) {
            return;
        }
        let mut nodes = self.graph(context).into_iter().flat_map(|graph| graph.pair_iter());
        let found = nodes.find_map(|(handle, node)| Some((handle, node.try_get_script::<Player>()?.clone())));
        drop(nodes);
        self.player = found;
        if self.player.is_some() {
            self.apply_settings(context);
        }
    }

    fn graph<'a>(&self, context: &'a mut PluginContext) -> Option<&'a mut Graph> {
        Some(&mut context.scenes.try_get_mut(self.scene).ok()?.graph)
    }

    fn player<'a>(&self, context: &'a mut PluginContext) -> Option<&'a mut Node> {
        self.graph(context)?.try_get_node_mut(self.player.as_ref()?.0).ok()
    }

    fn set_paused(&mut self, paused: bool, context: &mut PluginContext) {
        // Game code may have taken the keys away for a cut-scene, or given them since the scene began.
        let reads_input = self.player(context).and_then(|node| Some(*node.try_get_script::<Player>()?.read_input));
        if let Some(((_, original), reads_input)) = self.player.as_mut().zip(reads_input).filter(|_| !self.paused) {
            *original.read_input = reads_input;
        }
        (self.paused, self.load_error) = (paused, None);
        self.menu.open(Default::default());
        self.apply_settings(context);
    }

    fn apply_settings(&self, context: &mut PluginContext) {
        let (paused, preferences) = (self.paused, &self.store.current);
        let Some(graph) = self.graph(context) else { return };
        graph.sound_context.state().bus_graph_mut().primary_bus_mut().set_gain(self.gain * preferences.volume);
        for director in graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Director>()) {
            *director.paused = paused;
        }
        let player = self.player(context).and_then(|node| node.try_get_script_mut::<Player>());
        if let Some((player, (_, original))) = player.zip(self.player.as_ref()) {
            *player.read_input = *original.read_input && !paused;
            *player.mouse_sensitivity = *original.mouse_sensitivity * preferences.mouse_sensitivity;
            *player.sway_strength = *original.sway_strength * preferences.sway_strength;
            *player.invert_y = *original.invert_y != preferences.invert_y;
            *player.stick_speed = (*original.stick_speed * preferences.stick_sensitivity).clamp(1.0, 2000.0);
            *player.view_scale = (*original.view_scale * preferences.field_of_view).clamp(0.5, 1.5);
            player.bindings = preferences.bindings.clone();
        }
    }

    fn press(&mut self, button: Button, context: &mut PluginContext) {
        let mut preferences = self.store.current.clone();
        if self.paused {
            let choice = self.menu.press(button, &mut preferences);
            return self.carry_out(choice, preferences, context);
        }
        preferences.bindings.action(button).into_iter().for_each(|action| self.hints.note(action));
        let vaulter = self.player(context).and_then(|player| player.try_get_script_mut::<Vaulter>());
        match (preferences.bindings.action(button), vaulter) {
            (Some(InputAction::AutoVault), Some(vaulter)) => *vaulter.auto_vault ^= true,
            (Some(InputAction::Mantle), Some(vaulter)) => *vaulter.mantle ^= true,
            (Some(InputAction::Pause), _) => self.set_paused(true, context),
            (Some(InputAction::Restart), _) => self.load(self.path.clone(), context),
            _ => {}
        }
    }

    fn read_gamepad(&mut self, context: &mut PluginContext) {
        if self.input.device() == Device::Gamepad && !Gamepad::now().is_there() {
            self.set_paused(true, context);
            self.menu.remark = "The gamepad has been unplugged.".to_owned();
        }
        let presses = self.input.follow_gamepad();
        if let Some(step) = self.steering.update(&self.input, self.paused && !self.menu.is_waiting, context.dt) {
            let mut preferences = self.store.current.clone();
            self.menu.step(step, &mut preferences);
            self.carry_out(None, preferences, context);
        }
        presses.into_iter().for_each(|button| self.press(button, context));
    }

    fn carry_out(&mut self, choice: Option<Choice>, preferences: Preferences, context: &mut PluginContext) {
        if preferences != self.store.current {
            self.store.change(preferences);
            self.apply_settings(context);
        }
        match choice {
            Some(Choice::Resume) => self.set_paused(false, context),
            Some(Choice::Restart) => self.load(self.path.clone(), context),
            Some(Choice::Scene(path)) => self.load(path, context),
            Some(Choice::Quit) => context.loop_controller.exit(),
            None => {}
        }
    }

    fn notice(&self, elapsed: f32, baked: Option<f32>) -> Option<(&'static str, String)> {
        let (left, seconds) = (self.round.enemies_left(), self.round.seconds);
        let time = if self.round.is_timed { format!("In {seconds:.1} s. ") } else { String::new() };
        let restart = self.store.current.bindings.first(InputAction::Restart, self.input.device());
        let again = restart.map_or("Restart from the menu".to_owned(), |button| format!("Press {button}"));
        match self.round.outcome {
            _ if self.loading => Some(("Loading", String::new())),
            _ if let Some(share) = baked => {
                Some(("Loading", format!("Finding the enemies' ways: {:.0}%", 100.0 * share)))
            }
            _ if self.paused || self.load_error.is_some() => self.load_error.clone().map(|error| ("Not loaded", error)),
            _ if self.player.is_none() => Some(("No player", "Add data/prefabs/player.rgs to this scene.".to_owned())),
            Some(Outcome::Won) => Some(("All clear", format!("{time}{again} to play again."))),
            Some(Outcome::Finished) if self.round.next.is_some() => Some(("Finished", time)),
            Some(Outcome::Finished) => Some(("Finished", format!("{time}{again} to play again."))),
            None if self.round.player.is_some_and(|player| player.health == 0) => {
                Some(("You died", "Back to the last checkpoint.".to_owned()))
            }
            None if self.round.checkpoint.is_some_and(|(_, age)| age < NEWS_SHOWN) => {
                Some(("Checkpoint", "You come back here if you die.".to_owned()))
            }
            Some(Outcome::Lost) if left == 0 => Some(("You died", format!("{again} to try again."))),
            Some(Outcome::Lost) => Some(("You died", format!("Enemies left: {left}. {again} to try again."))),
            None => self.store.trouble.clone().filter(|_| elapsed < TROUBLE_SHOWN).map(|trouble| ("Settings", trouble)),
        }
    }
}

impl Plugin for Game {
    fn init(&mut self, scene: Option<&str>, context: PluginContext) -> GameResult {
        self.store.trouble.iter().for_each(|trouble| eprintln!("{trouble}"));
        let mut interface = UserInterface::new(Vector2::repeat(100.0));
        let build = &mut interface.build_ctx();
        let (hud, menu) = (Hud::new(build), MenuView::new(&self.menu, build));
        ScreenBuilder::new(WidgetBuilder::new().with_children([hud.widget, menu.widget])).build(build);
        self.screen = Some(Screen { interface: context.user_interfaces.add(interface), hud, menu });
        self.path = scene.map_or(self.path.clone(), PathBuf::from);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, mut context: PluginContext) -> GameResult {
        if self.scene.is_none() {
            self.load(self.path.clone(), &mut context);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.find_player(context);
        self.read_gamepad(context);
        let dt = if self.paused { 0.0 } else { context.dt };
        let mut display = Display::default();
        let Some(screen) = &self.screen else { return Ok(()) };
        let size = Hud::fit(&context.user_interfaces[screen.interface]);
        let mut baked = None;
        if let Some(graph) = self.graph(context) {
            baked = Director::loading_progress(graph);
            let dt = if baked.is_some() { 0.0 } else { dt };
            self.round.update(graph, dt);
            self.hints.update(|| Situation::of(&self.round, graph), dt);
            display.gauges = if self.paused { Vec::new() } else { gauges::draw(&self.round, graph, size) };
        }
        let is_playing = !self.paused && self.round.outcome.is_none();
        display.hint = self.hints.line(&self.store.current.bindings, self.input.device()).filter(|_| is_playing);
        if self.round.is_timed {
            display.score = format!("{:.1} s", self.round.seconds);
        } else if !self.round.enemies.is_empty() && !self.round.has_finish {
            display.score = format!("Enemies: {} of {}", self.round.enemies_left(), self.round.enemies.len());
        }
        if let Some(left) = self.round.ammunition.filter(|_| is_playing) {
            display.rounds =
                left.spare.map_or(format!("Rounds: {}", left.loaded), |spare| format!("{} + {spare}", left.loaded));
        }
        display.boss = self.round.boss.iter().filter(|_| !self.paused).map(|(_, name)| name.as_str()).collect();
        display.notice = self.notice(context.elapsed_time, baked);
        let interface = &mut context.user_interfaces[screen.interface];
        screen.hud.show(interface, display);
        screen.menu.show(interface, self.paused.then_some(&self.menu), &self.store, self.input.device());
        if let Some(next) = self.round.next.take_if(|_| self.round.over_for > NEWS_SHOWN) {
            self.load(next, context);
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        interface: Handle<UserInterface>,
    ) -> GameResult {
        if let Some(screen) = self.screen.as_mut().filter(|screen| screen.interface == interface && self.paused) {
            let mut preferences = self.store.current.clone();
            let choice =
                screen.menu.handle(&context.user_interfaces[interface], message, &mut self.menu, &mut preferences);
            self.carry_out(choice, preferences, context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        // Some systems say at the start that the window has no focus, before it has ever had it.
        if let Event::WindowEvent { event: WindowEvent::Focused(has_focus), .. } = *event
            && std::mem::replace(&mut self.has_focus, has_focus)
            && !has_focus
            && !self.paused
        {
            self.set_paused(true, &mut context);
        }
        if let Some(button) = self.input.hear(event) {
            self.press(button, &mut context);
        }
        Ok(())
    }
}
