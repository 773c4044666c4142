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
//! | Step the game alone, go back, or take a checksum | [`Simulation`] |

#![warn(missing_docs)]

// The macro `choices!` names the crate.
extern crate self as traceur;

#[doc(hidden)]
pub mod changes;
mod data;
mod engine;
mod flood;
pub mod math;
mod model;
mod pose;
pub mod settings;
mod shared;
mod sim;
mod spring;
mod text;
mod workers;

#[doc(no_inline)]
pub use prelude::*;

/// The scripts, and what game code, a move, a controller or a piece usually needs. All of it is at the crate's root too.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        ai::{Ability, AtRest, ControlContext, Controller, Enemy, Phase, Tactics, Vigilance},
        character::{
            ActionDetails, Alert, AttackSet, AttackStart, Blow, Body, Character, CharacterEvent, ClipPlay, Clue,
            Commands, Contact, Damage, DamageKind, Drive, Driver, EnemyState, EnemyStatus, Event, Fault, Foot, HitZone,
            Impact, Intent, Look, Mode, Motor, Order, Outcome, Pawn, Press, Refused, Request, Shot, Status,
            Surroundings, Target, VaultKind, VaultTargets,
        },
        clips::{Animator, Clip, Held, LayerPlay, Performance, Posed, Posture},
        collision::{
            Anchor, Blocked, Blocks, Capsule, Hit, KeepOut, Ladder, Motion, NavArea, NoVault, NodeName, Solids,
            SurfaceKind,
        },
        input::{Bindings, Button, Cursor, Device, Gamepad, InputAction, InputReader, PadButton, Player},
        level::{
            Checkpoint, Crusher, Finish, Hazard, LevelEvent, LevelPiece, Moving, Pickup, PieceContext, PieceOutputs,
            PieceRef, PieceSetup, Shootable, Shuttle, Signal, SignalKind, Spawner, Switchable, Travel, Trigger,
            WhenBlocked, Wire,
        },
        moves::{
            Action, Ammunition, Answer, Arsenal, Asset, Attack, Blade, Block, Catch, ClimbOver, Crouch, Cue, Data, Gap,
            Hang, LadderClimb, LinkRules, Loader, LockOn, Melee, Move, MoveMut, MoveRef, Moves, NoAction, Passage,
            Passive, Progress, Refusal, Roll, Slide, Stagger, Stance, Start, VaultAssets, VaultDown, VaultMove,
            VaultRun, Vaulter, Weapon, WeaponMode, World,
        },
        navigation::{Cover, Goal, LinkKind, LinkKinds, NavAgent, NavLink, NavmeshBake, NoLinks, Path},
        scene::{
            ColliderFit, Director, Effects, Live, OrbitCamera, Questions, Snapshot, SnapshotError, Socket, Sounds,
            Traceur, Trial, WeaponSway, spawn,
        },
        simulation::{Events, Id, Inputs, Simulation},
    };
}

/// The game as plain data, which can be stepped with no engine.
pub mod simulation {
    pub use crate::sim::{
        Id,
        actor::{Aim, Events},
        step::{Divergence, Inputs, Simulation, SyncTest},
    };
}

/// Colliders, and casts against them.
pub mod collision {
    pub use crate::sim::collision::{
        Anchor, Blocked, Blocks, KeepOut, Ladder, Motion, NavArea, Neighbour, NoVault, NodeName, Rungs, Solids,
        SurfaceKind,
        shapes::{Capsule, Hit},
    };
}

/// A character: its body and motor, what it is asked, and what happens to it.
pub mod character {
    pub use crate::sim::{
        Fault,
        character::{
            ActionDetails, Alert, AttackSet, AttackStart, Blow, Character, CharacterEvent, ClipPlay, Clue, Commands,
            Contact, Damage, DamageKind, Driver, EnemyState, EnemyStatus, Event, Foot, HitZone, Impact, Intent, Look,
            Order, Outcome, Pawn, Press, Refused, Request, Shot, Status, Target, VaultKind, VaultTargets, Viewpoint,
            WarpPoint,
        },
        motor::{Body, Drive, Mode, Motor, Surroundings},
    };
}

/// Skeletons, clips, notify spans and motion warping.
pub mod clips {
    pub use crate::{
        sim::clips::{
            AnimationLayer, Animator, BoneNames, Clip, ClipNames, ClipSet, Held, LayerBlend, LayerPlay, Limb,
            OpenSpans, Performance, Pose, Posed, Posture, Rig, Skeleton, Span, Warp, WarpTarget,
        },
        spring::Spring,
    };
}

/// The traits of a move, and the kit's own moves.
pub mod moves {
    pub use crate::{
        data::Data,
        sim::moves::{
            Block, Lock, LockOn, Stagger,
            climb::{Catch, hang::Hang, ladder::LadderClimb},
            framework::{
                Action, Answer, Arsenal, Asset, Cue, Gap, LinkRules, Loader, Move, MoveMut, MoveRef, Moves, NoAction,
                Passage, Passive, Progress, Start, WeaponPrefab, World,
            },
            gun::{Ammunition, GunState, Weapon},
            low::{Crouch, Roll, slide::Slide},
            melee::{
                Attack, Blade, HitBoxes, Melee, MeleeAssets, MeleeState, Strike, WeaponMode, is_attack_path_clear,
                is_attack_path_taken, is_in_reach,
            },
            vault::{
                ClimbOver, FindCasts, MeasureCasts, VaultAssets, VaultDown, VaultLimits, VaultMove, VaultRun, Vaulter,
                probing::{Busy, Cast, MOST_RELIEF, Measurements, ProbeOptions, ProbeRecord, Refusal, Stage, Stance},
            },
        },
    };
}

/// Navmeshes, links, and the agent that follows a path.
pub mod navigation {
    pub use crate::{
        flood::Flood,
        sim::navigation::{
            crowd::NavAgent,
            links::{LinkKind, LinkKinds, NavLink, NoLinks},
            path::{Cover, Goal, NavmeshBake, Path},
        },
    };
}

/// What decides for a character.
pub mod ai {
    pub use crate::sim::ai::{
        ControlContext, Controller,
        enemy::{Ability, AtRest, Enemy, Phase, Tactics, Vigilance},
    };
}

/// A level's pieces, and the signals between them.
pub mod level {
    pub use crate::{
        sim::{
            LevelEvent, Signal, SignalKind, Wire,
            level::{
                Checkpoint, CheckpointState, Crusher, Finish, Hazard, Moving, Occupancy, Pickup, Shootable, ShotsTaken,
                Shuttle, Spawner, Trigger, Trip, Waves,
                framework::{
                    LevelPiece, PieceContext, PieceOutputs, PieceRef, PieceSetup, Switchable, Travel, WhenBlocked,
                },
            },
        },
        text::project_path,
    };
}

/// Keys, the mouse and the gamepad.
pub mod input {
    pub use crate::engine::{
        input::{Bindings, Button, Cursor, Device, Gamepad, InputAction, InputReader, PadButton},
        scripts::Player,
    };
}

/// The engine's side: the plugin, the Director, and the scripts that are only seen or heard.
pub mod scene {
    pub use crate::{
        data::Live,
        engine::{
            Traceur,
            director::{Director, Questions, Snapshot, SnapshotError, spawn},
            nodes::{set_world_frame, show},
            physics::ColliderFit,
            scripts::{OrbitCamera, Registrable, Socket, SwayAxis, WeaponSway},
            view::feedback::{Effects, Sounds, SurfaceSounds},
        },
        pose::{Moment, Trial},
    };
}

/// What Traceur's own panel, command and tests share with the game. It is no part of the public
/// interface, and changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        data::Packed,
        engine::{
            archetypes::Archetypes,
            clips::{prop_bounds, spans_of_signals},
            director::{SceneSolids, has_piece, stages_of, way_of},
            scripts::{PieceScript, is_platform},
            skinning::{ModelPart, SkinnedModel},
        },
        sim::moves::{KNOCK_DOWN, vault::VAULTS},
    };
    pub use crate::{
        engine::{
            clips::{ClipCache, ClipLibrary, ImportedClips},
            director::{PackedSnapshot, SolidIndex},
            input::feed_gamepad,
            nodes::{collider_frame, world_frame, world_transform},
            physics::{
                CHARACTER_GROUPS, EngineBodies, NO_GROUPS, drawn_box, fit_collider, fitted_cuboid, is_fitted,
                source_meshes, triangles, triangles_of_mesh,
            },
            rewind::{
                Given, Keyframe, Mark, Member, PLAY_RECORDING_PATH, Placed, PlayRecording, PlayRecordingError,
                Recorder, Renaming, Setting, Sighting, Switch, Tap, Tick,
            },
            scripts::{MoveType, as_piece, bad_link_message, find_navmesh, pieces_of, restore_all_inheritance},
            view::debug::{
                Layer, Overlay, PlayStart, Sketch, palette, sketch_attempt, sketch_cast, sketch_hit_boxes, sketch_path,
                sketch_senses,
            },
        },
        model::{
            Container, Format, HUMANOID_PART, LinkedFile, ModelError, check_scene_version, is_bind_proxy, links_of,
            omissions, to_linear,
        },
        sim::{
            actor::CharacterConfig,
            ai::enemy::LOST_PATROL_POINT,
            clips::{Joint, LONGEST_CLIP},
            collision::static_triangles,
            moves::vault::{
                Demand, VaultPlan,
                probing::{Attempt, probe},
            },
            navigation::{
                bake::{BakeError, Size},
                links::{AgentProfile, Link},
                mesh::Surface,
                path::{LiveNavmesh, Navmesh, OnProgress, Route, Sources, Step, path_length},
            },
            step::NavmeshPlan,
        },
        text::one_line,
    };
}
