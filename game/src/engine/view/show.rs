//! Gives each tick's events and attacks to the sounds and the effects. Nothing in the game depends on those.

use super::{Effects, Sounds, effects::Glow, voices::Voices};
use crate::{
    engine::{director::Characters, nodes::world_frame},
    math::UP,
    sim::{character::Event, moves::melee::Melee, step::Runtime},
};
use fyrox::{
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Show {
    has_begun: bool,
    voices: Option<Voices>,
    glow: Option<Glow>,
}

impl Show {
    pub fn update(&mut self, characters: &Characters, graph: &mut Graph, dt: f32) {
        self.equip(characters, graph);
        let cameras = characters.index.cameras.iter().filter_map(|&node| graph.try_get_of_type::<Camera>(node).ok());
        let camera = cameras.rev().find(|camera| camera.is_enabled() && camera.is_globally_enabled());
        let camera = camera.map(|camera| world_frame(graph, &graph[camera.handle()]));
        if let Some(voices) = &mut self.voices {
            voices.update(graph, camera, dt);
            characters.running.iter().for_each(|runtime| sound(voices, runtime, graph));
        }
        if let Some(glow) = &mut self.glow {
            glow.pass_time(dt);
            for (runtime, &is_posed) in characters.running.iter().zip(&characters.posed) {
                flourish(glow, runtime, is_posed, graph);
            }
            glow.draw(graph, camera);
        }
    }

    /// The nodes are added with the first character that needs them, unless a saved game has brought them.
    fn equip(&mut self, characters: &Characters, graph: &mut Graph) {
        if !std::mem::replace(&mut self.has_begun, true) {
            (self.voices, self.glow) = (Voices::find(graph), Glow::find(graph));
        }
        if self.voices.is_some() && self.glow.is_some() {
            return;
        }
        for runtime in characters.running.iter().filter(|runtime| runtime.age == 1) {
            let Ok(node) = graph.try_get_node(runtime.pawn.node) else { continue };
            let material = node.try_get_script::<Effects>().and_then(|effects| (*effects.material).clone());
            if self.voices.is_none() && node.has_script::<Sounds>() {
                Voices::add_to(graph);
                self.voices = Voices::find(graph);
            }
            if let Some(material) = material.filter(|own| own.is_ok() && self.glow.is_none()) {
                Glow::add_to(graph, material);
                self.glow = Glow::find(graph);
            }
        }
    }
}

fn sound(voices: &mut Voices, Runtime { pawn, .. }: &Runtime, graph: &mut Graph) {
    for event in &pawn.events {
        let sounds = graph.try_get_node(pawn.node).ok().and_then(|node| node.try_get_script::<Sounds>());
        let Some(sound) = sounds.and_then(|sounds| sounds.of(event, &pawn.events, pawn.body.velocity)) else {
            continue;
        };
        let (place, level) = (pawn.body.position + UP * 0.8, [sound.gain, sound.radius]);
        if let Some(choice) = voices.choose(&sound, place) {
            voices.play(graph, choice, level, place);
        }
    }
}

fn flourish(glow: &mut Glow, runtime: &Runtime, is_posed: bool, graph: &Graph) -> Option<()> {
    let (pawn, config) = (&runtime.pawn, &runtime.config);
    let effects =
        || graph.try_get_node(pawn.node).ok()?.try_get_script::<Effects>().filter(|own| own.material.is_some());
    let is_own_view = pawn.viewpoint.is_some_and(|viewpoint| viewpoint.is_first_person);
    for event in pawn.events.iter().filter(|_| !is_own_view) {
        if let Event::Struck(blow) = event {
            glow.burst(effects()?, blow);
        }
    }
    pawn.action().filter(|_| is_posed && runtime.is_enabled && !runtime.poser.posed.pose.0.is_empty())?;
    let strike = config.moves.slot::<Melee>()?.action.as_ref()?.strike()?;
    let boxes = config.melee()?.hit_boxes(config.rig.as_ref()?, strike.0, &runtime.poser.posed);
    glow.swing(pawn.node, effects()?, strike, boxes);
    Some(())
}
