//! The view that F3 switches.

use super::{Layer, Overlay, Sketch, palette, sketch_attempt};
use crate::sim::moves::vault::probing::ProbeRecord;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    event::{Event, WindowEvent},
    graph::SceneGraph,
    gui::{UiContainer, UserInterface},
    keyboard::KeyCode,
    scene::camera::Camera,
    script::ScriptContext,
};
use std::{collections::VecDeque, sync::Arc};

const SECONDS_SHOWN: f32 = 5.0;
const MOST_SHOWN: usize = 16;

/// The view that F3 switches.
#[derive(Clone, Debug, Default)]
pub(crate) struct DebugView {
    attempts: VecDeque<(f32, ProbeRecord)>,
    /// When another move was last refused, and why.
    refusal: Option<(f32, String)>,
    /// It has an interface of its own, so that it works whatever the game does with others.
    widget: Option<(Handle<UserInterface>, Handle<Overlay>)>,
    /// The overlay watches this, since no script of a removed scene is told of it.
    life: Arc<()>,
}

impl DebugView {
    pub fn is_toggled_by(event: &Event<()>) -> bool {
        matches!(event, Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. }
            if event.physical_key == KeyCode::F3 && event.state.is_pressed() && !event.repeat)
    }

    pub fn remember(&mut self, record: ProbeRecord, now: f32) {
        if self.attempts.len() == MOST_SHOWN {
            self.attempts.pop_front();
        }
        self.attempts.push_back((now, record));
    }

    pub fn remember_refusal(&mut self, sentence: &str, now: f32) {
        self.refusal = Some((now, sentence.to_owned()));
    }

    /// `shown` is what to draw beside the attempts, or none while the view is off.
    pub fn update(&mut self, shown: Option<Sketch>, context: &mut ScriptContext) {
        self.attempts.retain(|(time, _)| context.elapsed_time - time < SECONDS_SHOWN);
        let Some(mut sketch) = shown else {
            self.close(context.user_interfaces);
            return;
        };
        for (index, (_, record)) in self.attempts.iter().enumerate() {
            let newest = index + 1 == self.attempts.len();
            sketch_attempt(&mut sketch, record, |layer| {
                layer != Layer::Clearance && (newest || layer != Layer::Labels)
            });
        }
        let is_newest = |(time, _): &&(f32, String)| {
            context.elapsed_time - time < SECONDS_SHOWN && self.attempts.back().is_none_or(|(other, _)| other <= time)
        };
        sketch.caption = Some(match self.attempts.back() {
            _ if let Some((_, sentence)) = self.refusal.as_ref().filter(is_newest) => {
                (sentence.clone(), palette::REFUSED)
            }
            Some((_, record)) => {
                (record.sentence(), if record.verdict.is_ok() { palette::PASS } else { palette::REFUSED })
            }
            None => ("Debug view: try a vault to see its casts".to_owned(), palette::VAULT_START),
        });
        let (interface, overlay) = *self.widget.get_or_insert_with(|| {
            let mut interface = UserInterface::new(Vector2::repeat(100.0));
            let overlay = Overlay::build_on_screen(&mut interface, Arc::downgrade(&self.life));
            (context.user_interfaces.add(interface), overlay)
        });
        let graph = &mut context.scene.graph;
        let camera = graph
            .pair_iter()
            .find(|(_, node)| node.is_globally_enabled() && node.cast::<Camera>().is_some_and(Camera::is_enabled));
        let (Some((camera, _)), Ok(interface)) = (camera, context.user_interfaces.try_get_mut(interface)) else {
            return;
        };
        while interface.poll_message().is_some() {}
        let size = interface.screen_size();
        if let Ok(overlay) = interface.try_get_mut(overlay) {
            overlay.show(sketch, graph, camera, size);
        }
    }

    /// Removes the drawings of scenes that are gone.
    pub fn close_abandoned(interfaces: &mut UiContainer) {
        let abandoned = interfaces.pair_iter().filter(|(_, interface)| Overlay::is_abandoned(interface));
        for interface in Vec::from_iter(abandoned.map(|(handle, _)| handle)) {
            interfaces.remove(interface);
        }
    }

    pub fn close(&mut self, interfaces: &mut UiContainer) {
        if let Some((interface, _)) = self.widget.take().filter(|(interface, _)| interfaces.is_valid_handle(*interface))
        {
            interfaces.remove(interface);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_goes_with_its_scene_and_other_interfaces_stay() {
        let (view, mut interfaces) = (DebugView::default(), UiContainer::new());
        let [mut own, other] = [(); 2].map(|()| UserInterface::new(Vector2::repeat(100.0)));
        Overlay::build_on_screen(&mut own, Arc::downgrade(&view.life));
        let handles = [own, other].map(|interface| interfaces.add(interface));
        DebugView::close_abandoned(&mut interfaces);
        assert_eq!(handles.map(|handle| interfaces.is_valid_handle(handle)), [true, true]);
        drop(view);
        DebugView::close_abandoned(&mut interfaces);
        assert_eq!(handles.map(|handle| interfaces.is_valid_handle(handle)), [false, true]);
    }
}
