//! Makes the scripts known to the engine and to the Inspector.

use crate::{
    Animator, AtRest, Attack, BoneNames, Character, ClipNames, ColliderFit, Director, Enemy, FindCasts, Goal, HitBoxes,
    LinkKind, LinkKinds, MeasureCasts, Melee, Motor, Mover, NavLink, NavmeshBake, NoLinks, NoVault, OrbitCamera,
    Player, SwayAxis, VaultKind, VaultLimits, VaultMove, Vaulter, Weapon, WeaponMode, WeaponSway, debug_view::Recorder,
    settings::prelude::*,
};
use fyrox::{
    asset::manager::ResourceManager,
    engine::SerializationContext,
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, collection::VecCollectionPropertyEditorDefinition,
        inherit::InheritablePropertyEditorDefinition,
    },
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use std::{path::Path, sync::Arc};

/// The plugin. Add it with `executor.add_plugin(Traceur::default())` in the game, and with
/// `editor.add_game_plugin(Traceur::default())` in the editor.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Traceur {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) recorder: Recorder,
}

impl Traceur {
    /// Registers the scripts with an engine that is stepped by hand, where plugins do not run.
    pub fn register_scripts(context: &SerializationContext) {
        let scripts = &context.script_constructors;
        scripts.add::<Character>("Character");
        scripts.add::<Motor>("Motor");
        scripts.add::<Animator>("Animator");
        scripts.add::<Vaulter>("Vaulter");
        scripts.add::<Player>("Player");
        scripts.add::<OrbitCamera>("Orbit Camera");
        scripts.add::<NoVault>("No Vault");
        scripts.add::<ColliderFit>("Collider Fit");
        scripts.add::<Mover>("Mover");
        scripts.add::<Goal>("Goal");
        scripts.add::<Director>("Director");
        scripts.add::<Enemy>("Enemy");
        scripts.add::<NavmeshBake>("Navmesh Bake");
        scripts.add::<NavLink>("Nav Link");
        scripts.add::<NoLinks>("No Links");
        scripts.add::<Melee>("Melee");
        scripts.add::<WeaponSway>("Weapon Sway");
        scripts.add::<Weapon>("Weapon");
    }

    /// Gives such an engine Traceur's reader of glTF, GLB and VRM files. Call it before loading any.
    pub fn register_loaders(resources: &ResourceManager) {
        crate::model::install(resources);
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
        editors.register_inheritable_inspectable::<SwayAxis>();
        // These are inserted, not registered, since a game may have added them too.
        editors.insert(VecCollectionPropertyEditorDefinition::<u32>::new());
        editors.insert(InheritablePropertyEditorDefinition::<Vec<u32>>::new());
    }

    fn init(&mut self, scene: Option<&str>, _: PluginContext) -> GameResult {
        // Play names the scene and goes through Cargo. An exported game does not.
        if let Some(scene) = scene.filter(|_| std::env::var_os("CARGO_MANIFEST_DIR").is_some()) {
            self.recorder.start(Path::new(scene));
        }
        Ok(())
    }
}
