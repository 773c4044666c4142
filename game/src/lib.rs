//! Fyrox scripts for action characters.
//!
//! Add [`Traceur`] to the game's executor and to its editor. Drive a character through its
//! [`Character`] script, and learn what it does from [`CharacterEvent`] messages.

#![warn(missing_docs)]

mod actor;
mod animation;
mod combat;
mod debug_view;
mod director;
mod enemy;
mod math;
mod model;
mod motor;
mod navigation;
mod physics;
mod player;
mod plugin;
mod settings;
mod text;
mod vault;
mod weapon;

pub use actor::{
    Alert, AttackSet, AttackStart, Character, CharacterEvent, Damage, Driver, EnemyState, EnemyStatus, Event, Intent,
    Mode, Press, Status, VaultKind, VaultOutcome, VaultTargets,
};
pub use animation::{Animator, BoneNames, ClipNames};
pub use combat::{Attack, HitBoxes, Melee, WeaponMode};
pub use director::Director;
pub use enemy::{AtRest, Enemy};
pub use motor::Motor;
pub use navigation::{LinkKind, LinkKinds, NavLink, NavmeshBake, NoLinks};
pub use physics::{ColliderFit, Mover};
pub use player::{Goal, OrbitCamera, Player};
pub use plugin::Traceur;
pub use vault::{FindCasts, MeasureCasts, NoVault, VaultLimits, VaultMove, Vaulter};
pub use weapon::{SwayAxis, Weapon, WeaponSway};

/// What Traceur's own panel, command and tests share with the game. It is no part of the public
/// interface, and changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        actor::{Fault, NodeName},
        animation::{Clip, ClipCache, Joint, Limb, Pose, Posed, Rig, Skeleton, Span, spans_of_signals},
        combat::{MeleeKit, Strike},
        debug_view::{
            Layer, Overlay, RECORDING_PATH, RecordedAttempt, Recording, RecordingError, Sketch, palette,
            sketch_attempt, sketch_hit_boxes, sketch_path, sketch_sight,
        },
        director::Blueprint,
        model::{Container, HUMANOID_PART, ModelError, is_gltf, linked_file},
        navigation::{
            BakeError, Baked, Dimensions, Link, LinkSurvey, Navigator, Route, Step, Surface, bake, bake_surface,
            find_navmesh, fingerprint, path_length, rehearse, static_triangles,
        },
        physics::{
            CHARACTER_GROUPS, Capsule, EngineBodies, Hit, NO_GROUPS, SolidIndex, Solids, collider_frame, drawn_box,
            fit_collider, fitted_cuboid, source_meshes, triangles, triangles_of_mesh, world_frame, world_transform,
        },
        settings::{Correction, correct},
        text::one_line,
        vault::{
            Attempt, Busy, Cast, Demand, Measurements, ProbeRecord, Refusal, Stage, Stance, VaultKit, VaultPlan, probe,
        },
    };

    /// Vectors and angles.
    pub mod math {
        pub use crate::math::*;
    }
}
