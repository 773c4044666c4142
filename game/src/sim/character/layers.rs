//! The clips that game code has asked to play over whatever else a character does.

use super::OpenSpans;
use crate::settings::prelude::*;
use serde::{Deserialize, Serialize};

choices! {
    /// How a layer is mixed with what is under it.
    #[derive(Serialize, Deserialize)]
    pub enum LayerBlend("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7c1") {
        /// It takes over from the waist up.
        #[default]
        UpperBody,
        /// What it does after its first pose is added to the whole body.
        Additive,
    }
}

/// A clip for [`Character::play_layer`](crate::Character::play_layer). It raises the events of its spans, and has no root motion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerPlay {
    /// Its name in the Animation Player.
    pub clip: String,
    /// How it is mixed in.
    pub blend: LayerBlend,
    /// How much of it shows, from 0 to 1.
    pub weight: f32,
    /// Whether it goes on until it is stopped.
    pub loops: bool,
    /// The seconds in which it fades in, and out.
    pub fade: f32,
}

impl LayerPlay {
    /// A clip that plays once, from the waist up.
    pub fn upper_body(clip: &str) -> Self {
        Self { clip: clip.to_owned(), blend: LayerBlend::UpperBody, weight: 1.0, loops: false, fade: 0.2 }
    }

    /// A clip that is added once.
    pub fn additive(clip: &str) -> Self {
        Self { blend: LayerBlend::Additive, ..Self::upper_body(clip) }
    }

    /// The same until it is stopped.
    pub fn looping(self) -> Self {
        Self { loops: true, ..self }
    }

    /// The same with another weight.
    pub fn weighted(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlayingLayer {
    pub play: LayerPlay,
    pub time: f32,
    /// How much shows now.
    pub weight: f32,
    pub is_stopped: bool,
    pub spans: OpenSpans,
}

/// The last is on top.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Layers(pub Vec<PlayingLayer>);

impl Layers {
    pub fn play(&mut self, mut play: LayerPlay) {
        play.weight = if play.weight > 0.0 { play.weight.min(1.0) } else { 0.0 };
        match self.0.iter_mut().find(|own| own.play.clip == play.clip && own.play.loops && play.loops) {
            Some(own) => (own.play, own.is_stopped) = (play, false),
            None => {
                self.stop(&play.clip);
                self.0.push(PlayingLayer {
                    play,
                    time: 0.0,
                    weight: 0.0,
                    is_stopped: false,
                    spans: OpenSpans::default(),
                });
            }
        }
    }

    pub fn stop(&mut self, clip: &str) {
        self.0.iter_mut().filter(|own| own.play.clip == clip).for_each(|own| own.is_stopped = true);
    }
}
