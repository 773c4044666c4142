//! The clips as engine animations. The importer's own are too coarse, at 2°, to keep a foot
//! planted, and glTF has no place for signals.

use super::{bones, position, rotation};
use crate::{clips::Clip, workshop::stable_id};
use fyrox::{
    core::pool::Handle,
    scene::{animation::AnimationContainer, node::Node},
};
use traceur::clips::Span;
use traceur_authoring::tracks::AnimationBuilder;

/// The bones whose positions are animated.
pub const TRAVELLING: [usize; 2] = [bones::ROOT, bones::HIPS];

pub fn animations(clips: &[Clip], nodes: &[Handle<Node>]) -> AnimationContainer {
    let mut container = AnimationContainer::new();
    for clip in clips {
        let id = |part: &str| stable_id(&format!("{}/{part}", clip.name));
        let mut builder = AnimationBuilder::new(&clip.name, clip.length, &id);
        builder.animation.set_loop(clip.looped);
        for (bone, &node) in nodes.iter().enumerate() {
            builder.rotations(node, &clip.poses.iter().map(|pose| rotation(&pose[bone])).collect::<Vec<_>>());
        }
        for bone in TRAVELLING {
            builder.positions(
                nodes[bone],
                &clip.poses.iter().map(|pose| position(&pose[bone])).collect::<Vec<_>>(),
                1.0,
            );
        }
        let spans = clip.spans.iter().map(|&(name, begin, end)| Span { name: name.to_owned(), begin, end });
        container.add(builder.finish(&spans.collect::<Vec<_>>()));
    }
    container
}
