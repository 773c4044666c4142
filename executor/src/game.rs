//! Loads scenes, pauses, and handles the keys that belong to the demo and not to the kit.

use crate::{
    failure, gauges,
    hud::{Display, Hud},
    menu::{Choice, Menu},
    preferences::Store,
    round::{Outcome, Round},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    graph::SceneGraph,
    gui::{UserInterface, message::UiMessage, screen::ScreenBuilder, widget::WidgetBuilder},
    keyboard::{KeyCode, PhysicalKey},
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, graph::Graph, node::Node},
};
use std::path::PathBuf;
use traceur::{Director, Player, Vaulter};

/// How long trouble with the settings file shows at the start, in seconds. The menu keeps it.
const TROUBLE_SHOWN: f32 = 8.0;
/// How long the news of a checkpoint shows, and that of a Finish before the next scene.
const NEWS_SHOWN: f32 = 2.0;

#[derive(Debug)]
struct Screen {
    interface: Handle<UserInterface>,
    hud: Hud,
    menu: Menu,
}

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Game {
    path: PathBuf,
    scene: Handle<Scene>,
    loading: bool,
    paused: bool,
    /// The player's node, and its script as the scene has it, which the settings scale.
    #[visit(skip)]
    player: Option<(Handle<Node>, Player)>,
    #[visit(skip)]
    round: Round,
    #[visit(skip)]
    store: Store,
    #[visit(skip)]
    screen: Option<Screen>,
    /// Why the scene that was last chosen is not the one in play.
    #[visit(skip)]
    load_error: Option<String>,
}

impl Game {
    pub fn new(path: PathBuf) -> Self {
        Self { path, store: Store::of_user(), ..Self::default() }
    }

    fn load(&mut self, path: PathBuf, context: &mut PluginContext) {
        if std::mem::replace(&mut self.loading, true) {
            return;
        }
        let cause = format!("The scene {} is {}.", path.display(), if path.is_file() { "damaged" } else { "missing" });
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
        self.player = scene.graph.pair_iter_mut().find_map(|(handle, node)| {
            let player = node.try_get_script_mut::<Player>()?;
            *player.first_person = view.unwrap_or(*player.first_person);
            Some((handle, player.clone()))
        });
        (self.path, self.scene, self.round) = (path, context.scenes.add(scene), Round::default());
        self.set_paused(false, context);
    }

    fn graph<'a>(&self, context: &'a mut PluginContext) -> Option<&'a mut Graph> {
        Some(&mut context.scenes.try_get_mut(self.scene).ok()?.graph)
    }

    fn player<'a>(&self, context: &'a mut PluginContext) -> Option<&'a mut Node> {
        self.graph(context)?.try_get_node_mut(self.player.as_ref()?.0).ok()
    }

    fn set_paused(&mut self, paused: bool, context: &mut PluginContext) {
        (self.paused, self.load_error) = (paused, None);
        let Some(graph) = self.graph(context) else { return };
        for director in graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Director>()) {
            *director.paused = paused;
        }
        let player = self.player(context).and_then(|node| node.try_get_script_mut::<Player>());
        if let Some((player, (_, original))) = player.zip(self.player.as_ref()) {
            let preferences = self.store.current;
            *player.read_input = *original.read_input && !paused;
            *player.mouse_sensitivity = *original.mouse_sensitivity * preferences.mouse_sensitivity;
            *player.sway_strength = *original.sway_strength * preferences.sway_strength;
            *player.invert_y = *original.invert_y != preferences.invert_y;
        }
    }

    fn notice(&self, elapsed: f32) -> Option<(&'static str, String)> {
        let (left, seconds) = (self.round.enemies_left(), self.round.seconds);
        match self.round.outcome {
            _ if self.loading => Some(("Loading", String::new())),
            _ if self.paused || self.load_error.is_some() => self.load_error.clone().map(|error| ("Not loaded", error)),
            _ if self.player.is_none() => Some(("No player", "Add data/prefabs/player.rgs to this scene.".to_owned())),
            Some(Outcome::Won) => Some(("All clear", format!("You won in {seconds:.1} s. Press R to play again."))),
            Some(Outcome::Finished) if self.round.next.is_some() => Some(("Finished", format!("In {seconds:.1} s."))),
            Some(Outcome::Finished) => Some(("Finished", format!("You won in {seconds:.1} s. Press R to play again."))),
            None if self.round.player.is_some_and(|player| player.health == 0) => {
                Some(("You died", "Back to the last checkpoint.".to_owned()))
            }
            None if self.round.checkpoint.is_some_and(|(_, age)| age < NEWS_SHOWN) => {
                Some(("Checkpoint", "You come back here if you die.".to_owned()))
            }
            Some(Outcome::Lost) if left == 0 => Some(("You died", "Press R to try again.".to_owned())),
            Some(Outcome::Lost) => Some(("You died", format!("Enemies left: {left}. Press R to try again."))),
            None => self.store.trouble.clone().filter(|_| elapsed < TROUBLE_SHOWN).map(|trouble| ("Settings", trouble)),
        }
    }
}

impl Plugin for Game {
    fn init(&mut self, scene: Option<&str>, context: PluginContext) -> GameResult {
        self.store.trouble.iter().for_each(|trouble| eprintln!("{trouble}"));
        let mut interface = UserInterface::new(Vector2::repeat(100.0));
        let build = &mut interface.build_ctx();
        let (hud, menu) = (Hud::new(build), Menu::new(self.store.current, build));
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
        let dt = if self.paused { 0.0 } else { context.dt };
        let vaulter = self.player(context).and_then(|player| player.try_get_script::<Vaulter>());
        let (auto_vault, mantle) = vaulter.map(|vaulter| (*vaulter.auto_vault, *vaulter.mantle)).unwrap_or_default();
        let mut display = Display { auto_vault, mantle, ..Display::default() };
        let Some(screen) = &self.screen else { return Ok(()) };
        let size = context.user_interfaces[screen.interface].screen_size();
        if let Some(graph) = self.graph(context) {
            self.round.update(graph, dt);
            display.gauges = if self.paused { Vec::new() } else { gauges::draw(&self.round, graph, size) };
        }
        if self.round.has_finish {
            display.score = format!("{:.1} s", self.round.seconds);
        } else if !self.round.enemies.is_empty() {
            display.score = format!("Enemies: {} of {}", self.round.enemies_left(), self.round.enemies.len());
        }
        display.notice = self.notice(context.elapsed_time);
        let interface = &mut context.user_interfaces[screen.interface];
        screen.hud.show(interface, display);
        screen.menu.show(interface, self.paused, &self.store);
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
        // A button keeps the keyboard's focus when the menu closes, and Space would press it.
        let screen = self.screen.as_ref().filter(|screen| screen.interface == interface && self.paused);
        match screen.and_then(|screen| screen.menu.choice(message, self.store.current)) {
            Some(Choice::Resume) => self.set_paused(false, context),
            Some(Choice::Restart) => self.load(self.path.clone(), context),
            Some(Choice::Scene(path)) => self.load(path, context),
            Some(Choice::Set(preferences)) => self.store.change(preferences),
            Some(Choice::Quit) => context.loop_controller.exit(),
            None => {}
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else { return Ok(()) };
        match event.physical_key {
            _ if !event.state.is_pressed() || event.repeat => {}
            PhysicalKey::Code(KeyCode::Escape) => self.set_paused(!self.paused, &mut context),
            PhysicalKey::Code(KeyCode::KeyR) => self.load(self.path.clone(), &mut context),
            PhysicalKey::Code(key @ (KeyCode::KeyT | KeyCode::KeyM)) => {
                if let Some(vaulter) =
                    self.player(&mut context).and_then(|player| player.try_get_script_mut::<Vaulter>())
                {
                    **(if key == KeyCode::KeyT { &mut vaulter.auto_vault } else { &mut vaulter.mantle }) ^= true;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
