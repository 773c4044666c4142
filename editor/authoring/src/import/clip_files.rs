//! Reads a designer's files of clips, names each clip, and finds the slots that they are for.

use super::{
    ImportError,
    armature::Armature,
    names::words,
    own_clips,
    retarget::{Motion, Wearer},
};
use crate::project::Project;
use fyrox::core::variable::InheritableVariable;
use fyrox::scene::{
    animation::{Animation, AnimationPlayer},
    graph::Graph,
};
use std::path::PathBuf;
use traceur::{
    Animator,
    internal::{Format, LONGEST_CLIP},
};

/// The names that exporters give to a clip that has none.
const NO_NAMES: [&str; 6] = ["", "animation", "mixamo com", "take", "armature mixamo com layer", "unreal take"];
/// A take that is shorter than this many seconds only holds a pose.
const SHORTEST_TAKE: f32 = 0.1;
/// Each of the Animator's slots, by the names that a file or a take may have for it.
const SLOTS: [&[&str]; 12] = [
    &["idle"],
    &["walk", "walking"],
    &["jog", "jogging"],
    &["run", "running"],
    &["jump", "jumping"],
    &["fall", "falling"],
    &["land", "landing"],
    &["flinch"],
    &["death", "dying"],
    &["start", "run_start", "idle to sprint"],
    &["stop", "run_stop", "run to stop"],
    &["pivot", "run_pivot", "running turn 180"],
];

/// A file of clips.
pub struct ClipFile {
    pub path: PathBuf,
    /// That of its copy, without the extension.
    pub name: String,
    /// Whether it has just been given, so that its clips take their slots. Otherwise the prefab's choices stand.
    pub fills_slots: bool,
}

pub struct OwnClip {
    pub name: String,
    pub motion: Motion,
    /// The index of the slot that it is to fill.
    pub slot: Option<usize>,
}

pub fn animations(graph: &Graph) -> impl Iterator<Item = &Animation> {
    graph.linear_iter().filter_map(|node| node.cast::<AnimationPlayer>()).flat_map(|player| player.animations().iter())
}

pub fn read_clips(
    project: &Project,
    file: &ClipFile,
    is_model: bool,
    wearer: &Wearer,
) -> Result<Vec<OwnClip>, ImportError> {
    let model = project.model(&file.path)?;
    let (model, own) = (model.data_ref(), wearer.armature);
    let graph = &model.get_scene().graph;
    let takes = Vec::from_iter(animations(graph));
    if takes.is_empty() && !is_model {
        return Err(ImportError::unusable(&file.path, "it holds no clip"));
    } else if let Some(long) = takes.iter().find(|take| take.length() > LONGEST_CLIP) {
        let (name, length) = (if long.name().is_empty() { &file.name } else { long.name() }, long.length());
        let cause =
            format!("its clip {name:?} is {length:.0} s long, and the limit is {LONGEST_CLIP} s; cut it in parts");
        return Err(ImportError::unusable(&file.path, cause));
    }
    let is_creature = wearer.rig.is_creature();
    let is_own_skeleton =
        is_model || is_creature || Format::of(&file.path) != Some(Format::Bvh) && own.has_legs_of(graph);
    let other = if is_own_skeleton { None } else { Some(Armature::of_clips(graph, &file.path)?) };
    let (source, main) = (other.as_ref().unwrap_or(own), main_take(file, &takes));
    let clips = takes.iter().enumerate().map(|(index, animation)| {
        let take = source.play(graph, animation);
        let travel = own_clips::travel(source, &take);
        let mut motion =
            if is_own_skeleton { wearer.adopt(&take, &travel) } else { wearer.retarget(source, &take, &travel, &[]) };
        if !is_creature {
            wearer.make_stride(&mut motion);
        }
        // Only glTF's exporters can be relied on to name a clip.
        let has_name = Format::of(&file.path) == Some(Format::Gltf) && !is_unnamed(animation);
        let is_main = main == Some(index);
        let name = if is_main && !has_name || animation.name().is_empty() { &file.name } else { animation.name() };
        let slot = slot_named(&file.name)
            .filter(|_| is_main)
            .or_else(|| slot_named(animation.name()).filter(|_| main.is_none()));
        OwnClip { name: name.to_owned(), motion, slot: slot.filter(|_| file.fills_slots) }
    });
    Ok(clips.collect())
}

pub fn fill_slot(animator: &mut Animator, slot: usize, clip: &str) {
    slots(animator)[slot].set_value_and_mark_modified(clip.to_owned());
}

pub fn slots(animator: &mut Animator) -> [&mut InheritableVariable<String>; SLOTS.len()] {
    let own = &mut *animator.clips;
    [
        &mut own.idle,
        &mut own.walk,
        &mut own.jog,
        &mut own.run,
        &mut own.jump,
        &mut own.fall,
        &mut own.land,
        &mut own.flinch,
        &mut own.death,
        &mut own.start,
        &mut own.stop,
        &mut own.pivot,
    ]
}

/// The take that a file stands for: its only one but for poses, or the likeliest in a file that is named after a slot.
fn main_take(file: &ClipFile, takes: &[&Animation]) -> Option<usize> {
    let slot = slot_named(&file.name);
    let is_alone = takes.iter().filter(|take| take.length() >= SHORTEST_TAKE).count() <= 1;
    let merit = |take: &Animation| (slot.is_some() && slot_named(take.name()) == slot, take.length().to_bits());
    (0..takes.len()).max_by_key(|&index| merit(takes[index])).filter(|_| is_alone || slot.is_some())
}

fn is_unnamed(take: &Animation) -> bool {
    NO_NAMES.contains(&words(take.name()).join(" ").as_str())
}

/// Unity's users put the character's name before the clip's, as in `hero@run`.
fn slot_named(name: &str) -> Option<usize> {
    let name = name.rsplit(['@', '|']).next()?.trim().to_lowercase();
    SLOTS.iter().position(|names| names.contains(&name.as_str()))
}
