//! Loads the scene, and handles the keys that belong to the demo and not to the kit.

use crate::hud::Hud;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    graph::SceneGraph,
    keyboard::{KeyCode, PhysicalKey},
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, node::Node},
};
use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};
use traceur::{Character, Player, Vaulter};

const FIRST_SCENE: &str = "data/scenes/course.rgs";
/// A player who falls this fast has left the level.
const LOST_SPEED: f32 = 35.0;

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Game {
    path: PathBuf,
    scene: Handle<Scene>,
    player: Handle<Node>,
    loading: bool,
    #[visit(skip)]
    hud: Option<Hud>,
    /// Why the game had to stop.
    #[visit(skip)]
    failure: Arc<OnceLock<String>>,
}

impl Game {
    pub fn new(failure: Arc<OnceLock<String>>) -> Self {
        Self { failure, ..Self::default() }
    }

    fn load(&mut self, context: &mut PluginContext) {
        if std::mem::replace(&mut self.loading, true) {
            return;
        }
        context.load_scene(self.path.clone(), false, |result, game: &mut Self, context| {
            game.loading = false;
            match result {
                Ok(loaded) => game.enter(loaded.payload, context),
                Err(error) => {
                    game.failure.get_or_init(|| format!("The scene {} cannot be loaded: {error}", game.path.display()));
                    context.loop_controller.exit();
                }
            }
            Ok(())
        });
    }

    fn enter(&mut self, scene: Scene, context: &mut PluginContext) {
        if context.scenes.is_valid_handle(self.scene) {
            context.scenes.remove(self.scene);
        }
        self.player = scene.graph.find_handle(scene.graph.root(), &mut |node| node.has_script::<Player>());
        self.scene = context.scenes.add(scene);
    }

    fn player<'a>(&self, context: &'a mut PluginContext) -> Option<&'a mut Node> {
        context.scenes.try_get_mut(self.scene).ok()?.graph.try_get_node_mut(self.player).ok()
    }
}

impl Plugin for Game {
    fn init(&mut self, scene: Option<&str>, mut context: PluginContext) -> GameResult {
        self.path = scene.unwrap_or(FIRST_SCENE).into();
        self.hud = Some(Hud::new(context.user_interfaces));
        self.load(&mut context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let player = self.player(context).map(|player| &*player);
        let status =
            player.and_then(|player| player.try_get_script::<Character>()).map(|character| *character.status());
        let auto_vault =
            player.and_then(|player| player.try_get_script::<Vaulter>()).is_some_and(|vaulter| *vaulter.auto_vault);
        let notice = match status {
            _ if self.loading => "Loading",
            None => "This scene has no player. Add data/prefabs/player.rgs to it.",
            Some(_) => "",
        };
        if let Some(hud) = &mut self.hud {
            hud.show(context.user_interfaces, auto_vault, notice);
        }
        if status.is_some_and(|status| status.velocity.y < -LOST_SPEED) {
            self.load(context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else { return Ok(()) };
        match event.physical_key {
            _ if !event.state.is_pressed() || event.repeat => {}
            PhysicalKey::Code(KeyCode::KeyR) => self.load(&mut context),
            PhysicalKey::Code(KeyCode::KeyT) => {
                if let Some(vaulter) =
                    self.player(&mut context).and_then(|player| player.try_get_script_mut::<Vaulter>())
                {
                    *vaulter.auto_vault = !*vaulter.auto_vault;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
