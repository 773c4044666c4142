//! The fields of a scenario file. `docs/scenarios.md` describes them.

use super::expect::Expectation;
use crate::project::enclosing_project;
use serde::Deserialize;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use traceur::{SignalKind, internal::PlayRecording, math::Vec3};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(rename = "version")]
    pub(super) _version: u32,
    pub seconds: f64,
    #[serde(default = "sixty")]
    pub hz: f64,
    #[serde(default)]
    pub(super) seed: u64,
    pub(super) scene: Option<String>,
    #[serde(default)]
    pub(super) alone: bool,
    pub(super) recording: Option<String>,
    #[serde(default)]
    pub(super) boxes: Vec<Block>,
    #[serde(default)]
    pub(super) models: Vec<StaticModel>,
    pub(super) player: Option<PlayerStart>,
    #[serde(default)]
    pub(super) enemies: Vec<EnemyStart>,
    #[serde(default)]
    pub(super) pieces: Vec<PieceStart>,
    /// For every node that has those scripts.
    #[serde(default)]
    pub(super) settings: Settings,
    /// Of its boxes and models.
    pub(super) friction: Option<f32>,
    pub(super) camera: Option<FixedCamera>,
    #[serde(default)]
    pub(super) inputs: Vec<Input>,
    #[serde(default)]
    pub(super) expect: Vec<Expectation>,
    /// Whether it runs even if some of its scene's scripts cannot be loaded, as it must to be checked.
    #[serde(skip)]
    pub(crate) bears_lost_scripts: bool,
    /// The project whose prefabs it uses, if neither it nor its scene lies in one.
    #[serde(skip)]
    pub default_project: PathBuf,
    /// A recording that has been read already, in place of the one that it names.
    #[serde(skip)]
    pub(crate) played: Option<Arc<PlayRecording>>,
    #[serde(skip)]
    pub(super) document: Arc<serde_json::Value>,
    /// The file that it was read from.
    #[serde(skip)]
    pub(super) file: PathBuf,
}

/// Each script's fields, by its name.
pub(super) type Settings = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PieceStart {
    pub name: String,
    pub prefab: String,
    pub position: Vec3,
    #[serde(default)]
    pub yaw: f32,
    pub scale: Option<Scale>,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub wires: Vec<WireTo>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "it must be a number, or a list of three")]
pub(super) enum Scale {
    Even(f32),
    OfEachAxis([f32; 3]),
}

impl Scale {
    pub fn factors(self) -> Vec3 {
        match self {
            Self::Even(factor) => Vec3::repeat(factor),
            Self::OfEachAxis(factors) => factors.into(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WireTo {
    pub on: String,
    pub to: String,
    #[serde(default)]
    pub signal: SignalKind,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SignalTo {
    pub to: String,
    #[serde(default)]
    pub signal: SignalKind,
}

fn sixty() -> f64 {
    60.0
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Block {
    pub name: String,
    pub center: Vec3,
    pub size: Vec3,
    #[serde(default)]
    pub yaw: f32,
    #[serde(default)]
    pub pitch: f32,
    #[serde(default)]
    pub roll: f32,
    pub velocity: Option<Vec3>,
    #[serde(default)]
    pub kind: BlockKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BlockKind {
    #[default]
    Solid,
    Sensor,
    NoVault,
    Dynamic,
    Ladder,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StaticModel {
    pub path: String,
    pub position: Vec3,
    pub name: Option<String>,
    #[serde(default)]
    pub yaw: f32,
    pub scale: Option<f32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerStart {
    pub position: Vec3,
    #[serde(default)]
    pub yaw: f32,
    pub health: Option<f64>,
    #[serde(default)]
    pub speed: f32,
    #[serde(default)]
    pub from_scene: bool,
    pub auto_vault: Option<bool>,
    pub mantle: Option<bool>,
    pub view: Option<View>,
    pub model: Option<String>,
    pub team: Option<String>,
    pub moves: Option<Vec<String>>,
    #[serde(default)]
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum View {
    Third,
    First,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EnemyStart {
    pub name: String,
    pub prefab: String,
    pub position: Vec3,
    #[serde(default)]
    pub yaw: f32,
    pub health: Option<f64>,
    pub sight_radius: Option<f32>,
    pub follow_player: Option<bool>,
    pub weapon: Option<Armament>,
    pub model: Option<String>,
    #[serde(default)]
    pub patrol: Vec<Vec3>,
    pub scale: Option<f32>,
    pub team: Option<String>,
    pub moves: Option<Vec<String>>,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub wires: Vec<WireTo>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FixedCamera {
    pub position: Vec3,
    pub look_at: Vec3,
}

/// A time and one action. The actions are fields, not an enum, because serde cannot both flatten
/// an enum and refuse unknown fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Input {
    pub t: f64,
    #[serde(rename = "move")]
    pub movement: Option<[f32; 2]>,
    pub look: Option<[f32; 2]>,
    pub aim: Option<bool>,
    pub press: Option<Button>,
    pub teleport: Option<Vec3>,
    pub damage: Option<Amount>,
    pub add: Option<Block>,
    pub remove: Option<String>,
    pub hitch: Option<f64>,
    pub heal: Option<Amount>,
    pub push: Option<Push>,
    pub spawn: Option<EnemyStart>,
    pub order: Option<GoTo>,
    pub reload: Option<bool>,
    pub crouch: Option<bool>,
    pub face: Option<f32>,
    pub signal: Option<SignalTo>,
    pub aim_at: Option<Vec3>,
    pub block: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Button {
    Vault,
    Jump,
    Fire,
    Attack,
    Dodge,
    Heavy,
    Reload,
    /// Any other move, by its name.
    #[serde(untagged)]
    Move(String),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Armament {
    Sword,
    Fist,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Amount {
    pub actor: String,
    pub amount: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Push {
    pub actor: String,
    pub velocity: Vec3,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GoTo {
    pub actor: String,
    pub go_to: Vec3,
}

impl Input {
    /// The action that names an actor, and that name.
    pub fn actor(&self) -> Option<(&'static str, &str)> {
        let actors = [
            ("damage", self.damage.as_ref().map(|damage| &damage.actor)),
            ("heal", self.heal.as_ref().map(|heal| &heal.actor)),
            ("push", self.push.as_ref().map(|push| &push.actor)),
            ("order", self.order.as_ref().map(|order| &order.actor)),
        ];
        actors.into_iter().find_map(|(action, actor)| Some((action, actor?.as_str())))
    }
}

impl StaticModel {
    pub fn name(&self) -> &str {
        let file = self.path.rsplit(['/', '\\']).next().unwrap_or_default();
        self.name.as_deref().unwrap_or(file.rsplit_once('.').map_or(file, |(stem, _)| stem))
    }
}

impl Scenario {
    /// The same level, with nothing happening in it.
    pub fn without_script(&self) -> Self {
        Self { inputs: Vec::new(), expect: Vec::new(), hz: sixty(), recording: None, ..self.clone() }
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Whether the player has the level to itself.
    pub fn is_alone(&self) -> bool {
        self.alone
    }

    /// Its scene, if it starts from one.
    pub fn scene_path(&self) -> Option<PathBuf> {
        self.scene.as_ref().map(|scene| self.locate(scene))
    }

    /// The project that its scene or its own file lies in.
    pub fn own_project(&self) -> Option<PathBuf> {
        self.scene_path().and_then(|scene| enclosing_project(&scene)).or_else(|| enclosing_project(&self.file))
    }

    /// A path as the scenario gives it, with either slash, made absolute.
    pub(super) fn locate(&self, path: &str) -> PathBuf {
        let joined = self.file.with_file_name("").join(path.replace('\\', "/"));
        std::path::absolute(&joined).unwrap_or(joined)
    }
}
