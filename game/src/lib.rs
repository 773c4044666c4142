//! Fyrox scripts for action characters.
//!
//! Add [`Traceur`] to the game's executor and to its editor. Then:
//!
//! | To | Use |
//! |---|---|
//! | Drive, heal, order or read a character | Its [`Character`] script, and [`spawn`] |
//! | Learn what happens | [`CharacterEvent`] messages |
//! | Ask about paths, sight and moves | [`Questions`] |
//! | Add a move | [`Move`] and [`Action`] |
//! | Write an AI | [`Controller`] |
//! | Set a level's pieces off, or add one | [`Signal`], [`LevelEvent`] and [`LevelPiece`] |
//! | Rebind keys, or read a gamepad | [`Bindings`], [`InputReader`] and [`Gamepad`] |
//! | Pause, slow or rewind time | [`Director`] and [`Snapshot`] |

#![warn(missing_docs)]

mod action;
mod animation;
mod character;
mod control;
mod data;
mod input;
pub mod math;
mod model;
mod navigation;
mod pieces;
mod plugin;
mod prefetch;
mod scene;
mod settings;
mod spring;
mod text;
mod view;
mod world;

pub use action::{
    Action, Answer, Cue, Gap, Loader, Move, MoveMut, MoveRef, Moves, NoAction, Passage, Progress, Stagger, Start,
    World,
    climb::{Catch, Hang, LadderClimb},
    gun::{GunState, Weapon},
    low::{Crouch, Roll, Slide},
    melee::{
        Attack, HitBoxes, Melee, MeleeState, WeaponMode, is_attack_path_clear, is_attack_path_taken, is_perch_in_reach,
    },
    vault::{
        Busy, Cast, ClimbOver, FindCasts, MeasureCasts, Measurements, NoVault, ProbeRecord, Refusal, Stage, Stance,
        VaultAssets, VaultDown, VaultLimits, VaultMove, VaultRun, Vaulter,
    },
};
pub use animation::{
    Animator, BoneNames, Clip, ClipNames, Limb, OpenSpans, Performance, Pose, Posed, Posture, Rig, Skeleton, Span,
    Warp, WarpTarget,
};
pub use character::{
    Alert, AttackSet, AttackStart, Blow, Body, Character, CharacterEvent, ClipPlay, Clue, Commands, Damage, Drive,
    Driver, EnemyState, EnemyStatus, Event, Fault, Foot, Intent, Look, Mode, Motor, Order, Outcome, Pawn, Press,
    Refused, Status, Surroundings, Target, VaultKind, VaultOutcome, VaultTargets, Viewpoint, WarpPoint,
};
pub use control::{
    ControlContext, Controller, Player,
    enemy::{AtRest, Enemy},
};
pub use data::{Asset, Data, Live};
pub use input::{Bindings, Button, Cursor, Device, Gamepad, InputAction, InputReader, PadButton};
pub use navigation::{Goal, LinkKind, LinkKinds, NavAgent, NavLink, NavmeshBake, NoLinks};
pub use pieces::{Checkpoint, Crusher, Finish, Hazard, Moving, Pickup, Shuttle, Spawner, Trigger};
pub use plugin::Traceur;
pub use scene::{
    Director, LevelEvent, LevelPiece, Moment, Path, Questions, Registrable, Signal, SignalKind, Snapshot,
    SnapshotError, Trial, Wire, spawn,
};
pub use spring::Spring;
pub use text::project_path;
pub use view::{Effects, OrbitCamera, Sounds, SwayAxis, WeaponSway};
pub use world::{
    Anchor, Blocked, Blocks, Capsule, ColliderFit, Hit, Journey, KeepOut, Ladder, Motion, Mover, Neighbour, NodeName,
    Rungs, Solids, WhenBlocked, set_world_frame, show,
};

/// What Traceur's own panel, command and tests share with the game. It is no part of the public
/// interface, and changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        Busy, Capsule, Cast, Clip, Fault, Hit, Limb, Measurements, NodeName, Pose, Posed, ProbeRecord, Refusal, Rig,
        Skeleton, Solids, Span, Stage, Stance,
        action::{
            melee::{MeleeAssets, Strike},
            vault::{Attempt, Demand, VaultAssets, VaultPlan, probe},
        },
        animation::{ClipCache, ClipLibrary, ImportedClips, Joint, LONGEST_CLIP, spans_of_signals},
        control::enemy::LOST_PATROL_POINT,
        input::feed_gamepad,
        math,
        model::{
            Container, Format, HUMANOID_PART, Link as LinkedFile, ModelError, check_scene_version, is_bind_proxy,
            links_of, omissions, to_linear,
        },
        navigation::{
            BakeError, Link, LiveNavmesh, Navmesh, Progress, Route, Size, Sources, Step, Surface, Traveller,
            find_navmesh, path_length,
        },
        scene::{
            AnyPiece, Blueprint, MoveType, NavmeshPlan, as_piece, bad_link_message, pieces_of, restore_all_inheritance,
            rewind::{
                Given, Keyframe, Mark, Member, PLAY_RECORDING_PATH, Placed, PlayRecording, PlayRecordingError,
                Recorder, Renaming, Setting, Sighting, Switch, Tap, Tick,
            },
        },
        settings::{Correction, correct},
        text::one_line,
        view::debug::{
            Layer, Overlay, PlayStart, RECORDING_PATH, RecordedAttempt, Recording, RecordingError, Sketch, palette,
            sketch_attempt, sketch_cast, sketch_hit_boxes, sketch_path, sketch_sight,
        },
        world::{
            CHARACTER_GROUPS, EngineBodies, NO_GROUPS, SolidIndex, collider_frame, drawn_box, fit_collider,
            fitted_cuboid, is_fitted, source_meshes, static_triangles, triangles, triangles_of_mesh, world_frame,
            world_transform,
        },
    };
}
