//! `traceur import`.

use crate::{Failure, outcome::say};
use clap::{Args, ValueEnum};
use std::path::{Path, PathBuf};
use traceur_authoring::import::{self, Request, Role};

#[derive(Args)]
pub struct Import {
    /// A glTF, GLB, VRM or FBX file of a humanoid, or of a creature
    model: PathBuf,
    /// Files of clips for it (glTF, FBX or BVH), folders of them, and perhaps a picture to be its skin
    clip_files: Vec<PathBuf>,
    /// The prefab to start from. By default a new character is a player
    #[arg(long = "as", value_enum)]
    role: Option<Kind>,
    /// The prefab's name, if it is not to be the model file's. Naming an imported prefab replaces its model
    #[arg(long)]
    name: Option<String>,
    /// Name the bone that plays a part, as in left_hand=Claw.L
    #[arg(long = "bone", value_name = "PART=BONE", value_parser = pair)]
    bones: Vec<(String, String)>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Player,
    Wanderer,
    Jumper,
    Wrath,
    Gunner,
    Guard,
    Warlord,
    /// An enemy that is no humanoid, and has an idle, a gait and an attack among its own clips
    Creature,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(part, bone)| (part.to_owned(), bone.to_owned())).ok_or("write it as PART=BONE")
}

pub fn import(root: &Path, arguments: Import) -> Result<(), Failure> {
    use Role::*;
    let role =
        arguments.role.map(|kind| [Player, Wanderer, Jumper, Wrath, Gunner, Guard, Warlord, Creature][kind as usize]);
    let request = Request {
        model: arguments.model,
        extras: arguments.clip_files,
        name: arguments.name,
        role,
        bones: arguments.bones,
    };
    let imported = import::import(root, &request)?;
    let clips = if imported.clips.is_empty() { "none".to_owned() } else { imported.clips.join(", ") };
    say(format!("Wrote {}", imported.prefab.display()))?;
    say(format!("Its own clips: {clips}"))?;
    imported.notes.iter().try_for_each(say)
}
