//! Moves the tracks of a character's clips out of its prefab, into a file of their own.

use super::attachments::MOTION_ROOT;
use fyrox::{
    asset::{
        Resource,
        untyped::{ResourceKind, UntypedResource},
    },
    core::Uuid,
    fxhash::hash64,
    generic_animation::AnimationTracksData,
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph},
};
use traceur::internal::{ClipLibrary, ImportedClips};

/// Returns the content of the file, which the prefab now names by `id`.
pub(super) fn extract(graph: &mut Graph, character: &str, id: Uuid) -> Result<Vec<u8>, String> {
    let model = graph.find_handle_by_name_from_root(MOTION_ROOT);
    let (node, player) = graph.find_component::<AnimationPlayer>(model).ok_or("it has no Animation Player")?;
    // They are the same after each import, so that a prefab and its file fit even if only one was put in place.
    let id_of = |clip: &str| Uuid::from_u64_pair(hash64(&(character, clip)), hash64(&(clip, character, clip)));
    let file = ClipLibrary::file_of(graph, player.animations().iter().map(|own| (id_of(own.name()), own)))?;
    for animation in
        graph[node].cast_mut::<AnimationPlayer>().into_iter().flat_map(|own| own.animations_mut().iter_mut())
    {
        let empty = Resource::new_ok(id_of(animation.name()), ResourceKind::Embedded, AnimationTracksData::default());
        animation.set_tracks_data(empty);
        animation.track_bindings_mut().clear();
    }
    let mut script = ImportedClips::default();
    *script.library = Some(UntypedResource::new_ok(id, ResourceKind::External, ClipLibrary::default()).into());
    graph[node].add_script(script);
    Ok(file)
}
