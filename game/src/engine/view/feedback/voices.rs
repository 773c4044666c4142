//! The engine's Sound nodes that a scene's characters share, and the Listener.

use super::sounds::Utterance;
use crate::{
    engine::nodes::set_world_frame,
    math::{Isometry, Vec3},
};
use fyrox::{
    core::{
        pool::Handle,
        rand::{Rng, SeedableRng, seq::IteratorRandom},
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        sound::{
            Sound, SoundBufferResource, SoundBuilder,
            listener::{Listener, ListenerBuilder},
        },
    },
};
use rand_pcg::Pcg32;

/// By this it is found again in a saved game.
const NAME: &str = "Traceur sounds";
const VOICES: usize = 16;
/// Anything fainter than this at the listener is not played.
const FAINTEST: f32 = 0.025;
/// More of one sound than this at once is a crowd's, and adds only loudness.
const MOST_ALIKE: usize = 4;

/// All that is playing is together no louder than this, so that a brawl does not clip. One that is off to a side is louder in that ear.
const LOUDEST_SUM: f32 = 0.85;

#[derive(Clone, Debug)]
struct Voice {
    node: Handle<Node>,
    /// With no audio device a sound never ends, so its time is kept here.
    seconds_left: f32,
    seconds: f32,
    /// At the listener.
    loudness: f32,
    /// What it last played.
    buffer: Option<SoundBufferResource>,
}

/// All are made at once, so that the handles of later nodes do not depend on what has been heard.
#[derive(Clone, Debug)]
pub(crate) struct Voices {
    /// The one that began last is last.
    voices: Vec<Voice>,
    listener: Handle<Node>,
    ear: Vec3,
    random: Pcg32,
}

impl Voices {
    pub fn find(graph: &Graph) -> Option<Self> {
        let holder = graph[graph.root()].children().iter().find(|&&child| graph[child].name() == NAME)?;
        let parts = || graph[*holder].children().iter().copied();
        let voice = |node| Voice { node, seconds_left: 0.0, seconds: 1.0, loudness: 0.0, buffer: None };
        Some(Self {
            voices: parts().filter(|&part| graph[part].is_sound()).map(voice).collect(),
            listener: graph.find_component::<Listener>(graph.root()).map_or(Handle::NONE, |(listener, _)| listener),
            ear: Vec3::zeros(),
            random: Pcg32::seed_from_u64(0),
        })
    }

    /// A scene that has a Listener keeps that.
    pub fn add_to(graph: &mut Graph) {
        let holder = PivotBuilder::new(BaseBuilder::new().with_name(NAME)).build(graph);
        for _ in 0..VOICES {
            let voice = SoundBuilder::new(BaseBuilder::new().with_name("Voice")).build(graph);
            graph.link_nodes(voice, holder);
        }
        if graph.find_component::<Listener>(graph.root()).is_none() {
            let listener = ListenerBuilder::new(BaseBuilder::new().with_name(NAME)).build(graph);
            graph.link_nodes(listener, holder);
        }
    }

    pub fn update(&mut self, graph: &mut Graph, camera: Option<Isometry>, dt: f32) {
        self.voices.iter_mut().for_each(|voice| voice.seconds_left -= dt);
        let Ok(listener) = graph.try_get_node(self.listener) else { return };
        self.ear = listener.global_position();
        if let Some(camera) = camera.filter(|_| listener.name() == NAME) {
            self.ear = camera.translation.vector;
            set_world_frame(graph, self.listener, &camera);
        }
    }

    /// Chooses a variant, and a voice that is free or has something fainter.
    pub fn choose(&mut self, sound: &Utterance, place: Vec3) -> Option<(usize, SoundBufferResource, f32)> {
        let loudness = sound.gain * (sound.radius / (place - self.ear).norm()).min(1.0);
        if loudness < FAINTEST {
            return None;
        }
        let is_alike = |voice: &Voice| voice.buffer.is_some() && sound.variants.contains(&voice.buffer);
        let busy = |voice: &Voice| voice.seconds_left > 0.0;
        let is_crowded = self.voices.iter().filter(|voice| busy(voice) && is_alike(voice)).count() >= MOST_ALIKE;
        let rivals = self.voices.iter().enumerate().filter(|(_, voice)| !is_crowded || busy(voice) && is_alike(voice));
        let worth = |voice: &Voice| voice.loudness * (voice.seconds_left / 0.2).clamp(0.0, 1.0);
        let (index, _) =
            rivals.min_by(|a, b| worth(a.1).total_cmp(&worth(b.1))).filter(|(_, voice)| worth(voice) < loudness)?;
        let last = self.voices.iter().rfind(|voice| is_alike(voice)).and_then(|voice| voice.buffer.as_ref());
        let usable = || sound.variants.iter().flatten().filter(|buffer| buffer.is_ok());
        let fresh = usable().filter(|&buffer| Some(buffer) != last).choose(&mut self.random);
        Some((index, fresh.or_else(|| usable().next())?.clone(), loudness))
    }

    pub fn play(
        &mut self,
        graph: &mut Graph,
        (index, buffer, loudness): (usize, SoundBufferResource, f32),
        [gain, radius]: [f32; 2],
        place: Vec3,
    ) {
        let (node, pitch) = (self.voices.remove(index).node, self.random.gen_range(0.94..1.06));
        let fading = self.voices.iter().filter(|voice| voice.seconds_left > 0.0);
        let playing: f32 = fading.map(|voice| voice.loudness * voice.seconds_left / voice.seconds).sum();
        let share = ((LOUDEST_SUM - playing) / loudness).clamp(0.0, 1.0);
        let (gain, loudness) = (gain * share, loudness * share);
        let seconds_left = buffer.state().data().map_or(0.0, |data| data.duration().as_secs_f32()) / pitch;
        self.voices.push(Voice { node, seconds_left, seconds: seconds_left, loudness, buffer: Some(buffer.clone()) });
        let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) else { return };
        sound.set_buffer(Some(buffer));
        sound.set_playback_time(0.0);
        sound.set_gain(gain);
        sound.set_radius(radius);
        sound.set_pitch(pitch.into());
        sound.play();
        // When a Sound is moved, the engine gives the mixer the place that it has left.
        for place in [place, place + Vec3::y() * 0.05] {
            set_world_frame(graph, node, &place.into());
            graph.update_hierarchical_data_for_descendants(node);
        }
    }
}
