//! Selects a piece by a click on its dot. The editor picks only meshes, and a volume has next to none.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::node::Node,
};
use fyrox_ui::{
    message::{MouseButton, UiMessage},
    widget::WidgetMessage,
};
use traceur_authoring::measure::Bounds;

/// How near a dot a click takes it, in pixels.
const GRIP: f32 = 12.0;

#[derive(Default)]
pub struct Picker {
    pressed_at: Option<Vector2<f32>>,
    /// It waits for some updates, until the editor has made its own choice.
    chosen: Option<(Handle<Node>, u8)>,
}

impl Picker {
    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene, pieces: &[(Handle<Node>, Bounds)]) {
        match message.data().filter(|_| message.destination() == open.view.0) {
            Some(&WidgetMessage::MouseDown { pos, button: MouseButton::Left }) => self.pressed_at = Some(pos),
            Some(&WidgetMessage::MouseUp { pos, button: MouseButton::Left })
                if self.pressed_at.take().is_some_and(|from| (from - pos).norm() < 3.0) =>
            {
                let miss = |(piece, bounds): &(Handle<Node>, Bounds)| {
                    Some((*piece, (open.view.1.position + open.pixel(bounds.middle())? - pos).norm()))
                };
                let near = pieces.iter().filter_map(miss).filter(|(_, pixels)| *pixels < GRIP);
                self.chosen = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(piece, _)| (piece, 1));
            }
            _ => {}
        }
    }

    pub fn update(&mut self, open: &OpenScene) {
        match self.chosen.take() {
            Some((piece, 0)) => open.select(piece),
            waiting => self.chosen = waiting.map(|(piece, updates)| (piece, updates - 1)),
        }
    }
}
