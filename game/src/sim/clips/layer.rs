//! Plays the clips that lie over whatever else a character does.

use super::ClipSet;
use crate::{
    settings::prelude::*,
    sim::character::{Event, LayerBlend, Layers, Refused},
};

settings! {
    /// A clip that loops over every gait and move.
    pub struct AnimationLayer("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7c2") {
        /// Its name in the Animation Player.
        clip: String = "fist_guard".into(),
        /// How it is mixed in.
        blend: LayerBlend = LayerBlend::UpperBody,
        /// How much of it shows, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        weight: f32 = 1.0,
    }
}

impl Layers {
    pub fn advance(&mut self, clips: &ClipSet, is_alive: bool, events: &mut Vec<Event>, dt: f32) {
        self.0.retain_mut(|layer| {
            let clip = match clips.get(&layer.play.clip, "the layer") {
                Ok(clip) => clip,
                Err(fault) => {
                    events.push(Event::ActionRefused("layer", Refused::new("no_move", fault)));
                    return false;
                }
            };
            layer.time += dt;
            layer.spans.advance(&clip.spans, layer.time, events);
            if layer.play.loops && layer.time >= clip.length {
                std::mem::take(&mut layer.spans).close(&clip.spans, events);
                layer.time %= clip.length;
            }
            let fade = layer.play.fade.max(dt);
            layer.is_stopped |=
                !is_alive || !layer.play.loops && layer.time >= clip.length - fade.min(clip.length / 2.0);
            let wanted = if layer.is_stopped { 0.0 } else { layer.play.weight };
            layer.weight += (wanted - layer.weight).clamp(-dt / fade, dt / fade);
            let is_over = layer.is_stopped && layer.weight == 0.0;
            if is_over {
                layer.spans.close(&clip.spans, events);
            }
            !is_over
        });
    }
}
