//! Makes the scripts known to the engine and to the Inspector.

use crate::{
    engine::{
        clips::{ClipLibrary, ImportedClips},
        director::{CrowdMesh, Director},
        input::{Button, Cursor, Gamepad, bind_move},
        physics::ColliderFit,
        rewind::{PlayRecorder, name_scene},
        scripts::{
            OrbitCamera, Player, Registrable, Socket, SwayAxis, WeaponSway, add_controller, add_move, add_piece,
            add_settings,
        },
        view::{
            debug::{DebugView, PlayStart},
            feedback::{Effects, Sounds, SurfaceSounds},
        },
    },
    settings::prelude::*,
    sim::{
        SignalKind, Wire,
        ai::{
            Controller,
            enemy::{Ability, AtRest, Enemy, Phase, Tactics, Vigilance},
        },
        character::{Character, VaultKind},
        clips::{AnimationLayer, Animator, BoneNames, ClipNames, Held, LayerBlend},
        collision::{Blocks, KeepOut, Ladder, NavArea, NoVault, SurfaceKind},
        level::{
            Checkpoint, Crusher, Finish, Hazard, Moving, Pickup, Shootable, Shuttle, Spawner, Trigger,
            framework::{LevelPiece, WhenBlocked},
        },
        motor::Motor,
        moves::{
            Block, LockOn, Stagger,
            climb::{Catch, hang::Hang, ladder::LadderClimb},
            framework::{Arsenal, Move},
            gun::Weapon,
            low::{Crouch, Roll, slide::Slide},
            melee::{Attack, Blade, HitBoxes, Melee, WeaponMode},
            vault::{ClimbOver, FindCasts, MeasureCasts, VaultDown, VaultLimits, VaultMove, Vaulter},
        },
        navigation::{
            links::{LinkKind, LinkKinds, NavLink, NoLinks},
            path::{Goal, NavmeshBake},
        },
    },
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, uuid::uuid},
    engine::{GraphicsContext, SerializationContext},
    event::{Event, WindowEvent},
    graph::SceneGraph,
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, collection::VecCollectionPropertyEditorDefinition,
        enumeration::EnumPropertyEditorDefinition, inherit::InheritablePropertyEditorDefinition,
    },
    material::MaterialResource,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::Scene,
    script::{Script, constructor::ScriptConstructor},
};
use std::{path::Path, sync::Arc};

/// The plugin. Add it with `executor.add_plugin(Traceur::default())` in the game, and with
/// `editor.add_game_plugin(Traceur::default())` in the editor.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
#[non_exhaustive]
pub struct Traceur {
    /// Where the editor wants the player, until there is one.
    #[visit(skip)]
    #[reflect(hidden)]
    start: Option<PlayStart>,
    #[visit(skip)]
    #[reflect(hidden)]
    recorder: Option<PlayRecorder>,
}

impl Traceur {
    /// Adds a move of your own, under the name that the Inspector is to show. Call it in your plugin's `register`.
    pub fn register_move<M: Move + Registrable>(context: &SerializationContext, name: &'static str) {
        context.script_constructors.add::<M>(name);
        add_move::<M>(name);
    }

    /// Gives a move of your own its default buttons, and a row under some title among the controls that a player can rebind.
    pub fn bind_move<M: Move>(title: &'static str, buttons: &'static [Button]) {
        bind_move((M::NAME, title, buttons));
    }

    /// Adds a controller of your own, as [`Self::register_move`] does a move.
    pub fn register_controller<C: Controller + Registrable>(context: &SerializationContext, name: &'static str) {
        context.script_constructors.add::<C>(name);
        add_controller::<C>(name);
    }

    /// Likewise adds a level's piece of your own.
    pub fn register_piece<P: LevelPiece + Registrable>(context: &SerializationContext, name: &'static str) {
        context.script_constructors.add::<P>(name);
        add_piece::<P>(name);
    }

    /// Says which file a scene has been loaded from, which the engine forgets. Rewind then follows Play into that scene, and
    /// into the games that are saved in it.
    pub fn name_scene(scene: &mut Scene, path: &Path) {
        name_scene(&mut scene.graph, path);
    }

    /// Registers the scripts with an engine that is stepped by hand, where plugins do not run.
    pub fn register_scripts(context: &SerializationContext) {
        fn register_settings<T: Registrable>(context: &SerializationContext, name: &'static str) {
            context.script_constructors.add::<T>(name);
            add_settings::<T>(name);
        }
        register_settings::<Character>(context, "Character");
        register_settings::<Motor>(context, "Motor");
        register_settings::<Animator>(context, "Animator");
        register_settings::<Arsenal>(context, "Arsenal");
        Self::register_move::<Vaulter>(context, "Vaulter");
        Self::register_move::<ClimbOver>(context, "Climb Over");
        Self::register_move::<VaultDown>(context, "Vault Down");
        Self::register_move::<Catch>(context, "Catch");
        Self::register_move::<Hang>(context, "Hang");
        Self::register_move::<LadderClimb>(context, "Ladder Climb");
        Self::register_move::<Slide>(context, "Slide");
        Self::register_move::<Crouch>(context, "Crouch");
        Self::register_move::<Roll>(context, "Roll");
        Self::register_move::<Stagger>(context, "Stagger");
        Self::register_move::<Melee>(context, "Melee");
        Self::register_move::<Weapon>(context, "Weapon");
        Self::register_move::<Block>(context, "Block");
        Self::register_move::<LockOn>(context, "Lock On");
        Self::register_controller::<Player>(context, "Player");
        Self::register_controller::<Enemy>(context, "Enemy");
        Self::register_piece::<Trigger>(context, "Trigger");
        Self::register_piece::<Shuttle>(context, "Shuttle");
        Self::register_piece::<Spawner>(context, "Spawner");
        Self::register_piece::<Checkpoint>(context, "Checkpoint");
        Self::register_piece::<Hazard>(context, "Hazard");
        Self::register_piece::<Pickup>(context, "Pickup");
        Self::register_piece::<Finish>(context, "Finish");
        Self::register_piece::<Shootable>(context, "Shootable");
        let scripts = &context.script_constructors;
        // Scenes of earlier releases have the script Mover, which is read as a Shuttle that swings.
        let mover = ScriptConstructor {
            constructor: Box::new(|| Script::new(Shuttle::in_place_of_mover())),
            name: "Shuttle (swinging)".to_owned(),
            source_path: Shuttle::source_path(),
            assembly_name: Shuttle::type_assembly_name(),
        };
        Log::verify(scripts.add_custom(uuid!("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b712"), mover));
        scripts.add::<Blocks>("Blocks");
        scripts.add::<OrbitCamera>("Orbit Camera");
        scripts.add::<Sounds>("Sounds");
        scripts.add::<Effects>("Effects");
        scripts.add::<NoVault>("No Vault");
        scripts.add::<Ladder>("Ladder");
        scripts.add::<ColliderFit>("Collider Fit");
        scripts.add::<KeepOut>("Keep Out");
        scripts.add::<Crusher>("Crusher");
        scripts.add::<Goal>("Goal");
        scripts.add::<Director>("Director");
        scripts.add::<NavmeshBake>("Navmesh Bake");
        scripts.add::<NavLink>("Nav Link");
        scripts.add::<NoLinks>("No Links");
        scripts.add::<WeaponSway>("Weapon Sway");
        scripts.add::<ImportedClips>("Imported Clips");
        scripts.add::<Socket>("Socket");
        scripts.add::<Held>("Held");
        scripts.add::<Blade>("Blade");
        scripts.add::<NavArea>("Nav Area");
        scripts.add::<SurfaceKind>("Surface Kind");
        context.node_constructors.add::<CrowdMesh>();
    }

    /// Gives such an engine Traceur's readers of models and clips. Call it before loading any.
    pub fn register_loaders(resources: &ResourceManager) {
        crate::model::install(resources);
        ClipLibrary::install(resources);
    }
}

impl Plugin for Traceur {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        Self::register_scripts(context.serialization_context);
        Self::register_loaders(context.resource_manager);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_inspectable::<BoneNames>();
        editors.register_inheritable_inspectable::<ClipNames>();
        editors.register_inheritable_inspectable::<AnimationLayer>();
        editors.register_inheritable_vec_collection::<AnimationLayer>();
        editors.register_inheritable_enum::<LayerBlend, _>();
        editors.register_inheritable_inspectable::<VaultLimits>();
        editors.register_inheritable_inspectable::<FindCasts>();
        editors.register_inheritable_inspectable::<MeasureCasts>();
        editors.register_inheritable_inspectable::<VaultMove>();
        editors.register_inheritable_vec_collection::<VaultMove>();
        editors.register_inheritable_inspectable::<LinkKinds>();
        editors.register_inheritable_enum::<LinkKind, _>();
        editors.register_inheritable_enum::<AtRest, _>();
        editors.register_inheritable_enum::<VaultKind, _>();
        editors.register_inheritable_enum::<WeaponMode, _>();
        editors.register_inheritable_enum::<HitBoxes, _>();
        editors.register_inheritable_inspectable::<Attack>();
        editors.register_inheritable_vec_collection::<Attack>();
        editors.register_inheritable_inspectable::<Vigilance>();
        editors.register_inheritable_inspectable::<Tactics>();
        editors.register_inheritable_inspectable::<Ability>();
        editors.register_inheritable_vec_collection::<Ability>();
        editors.register_inheritable_inspectable::<Phase>();
        editors.register_inheritable_vec_collection::<Phase>();
        editors.register_inheritable_inspectable::<SurfaceSounds>();
        editors.register_inheritable_vec_collection::<SurfaceSounds>();
        editors.register_inheritable_inspectable::<SwayAxis>();
        editors.register_inheritable_inspectable::<Wire>();
        editors.register_inheritable_vec_collection::<Wire>();
        editors.register_inheritable_enum::<SignalKind, _>();
        editors.register_inheritable_enum::<Moving, _>();
        editors.register_inheritable_enum::<WhenBlocked, _>();
        // These are inserted, not registered, since a game may have added them too.
        editors.insert(VecCollectionPropertyEditorDefinition::<u32>::new());
        editors.insert(InheritablePropertyEditorDefinition::<Vec<u32>>::new());
        editors.insert(EnumPropertyEditorDefinition::<MaterialResource>::new_optional());
        editors.insert(InheritablePropertyEditorDefinition::<Option<MaterialResource>>::new());
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            let (share, screen) = (*context.lag / context.dt, graphics.renderer.get_frame_bounds());
            context.scenes.iter_mut().for_each(|scene| Director::draw_between_ticks(&mut scene.graph, share, screen));
        }
        Ok(())
    }

    fn init(&mut self, scene: Option<&str>, _: PluginContext) -> GameResult {
        // Play names the scene and goes through Cargo. An exported game does not.
        if let Some(scene) = scene.filter(|_| std::env::var_os("CARGO_MANIFEST_DIR").is_some()) {
            (self.start, self.recorder) = (PlayStart::take(), Some(PlayRecorder::start(Path::new(scene))));
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::Focused(has_focus), .. } = event {
            Gamepad::follow_focus(*has_focus);
        }
        Ok(())
    }

    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        DebugView::close_abandoned(context.user_interfaces);
        Cursor::free_if_abandoned(context.scenes, context.graphics_context, |node| {
            node.has_script::<Player>() && node.is_globally_enabled()
        });
        self.recorder.iter_mut().for_each(|recorder| recorder.after_scripts(context.scenes));
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        Gamepad::poll();
        context.scenes.iter_mut().for_each(|scene| Director::undo_drawing(&mut scene.graph));
        self.recorder.iter_mut().for_each(|recorder| recorder.before_scripts(context));
        let Some(start) = self.start else { return Ok(()) };
        let nodes = context.scenes.iter_mut().flat_map(|scene| scene.graph.linear_iter_mut());
        for character in
            nodes.filter(|node| node.has_script::<Player>()).filter_map(|node| node.try_get_script_mut::<Character>())
        {
            character.teleport(start.position);
            character.face(start.yaw);
            self.start = None;
        }
        Ok(())
    }
}
