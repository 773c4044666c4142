//! Selects what the editor cannot pick by itself: a volume, which has next to no mesh, or a character that Rewind has posed.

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
    /// Selects a piece by a click on its dot.
    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene, pieces: &[(Handle<Node>, Bounds)]) {
        let Some(pixel) = self.click(message, open) else { return };
        let miss =
            |(piece, bounds): &(Handle<Node>, Bounds)| Some((*piece, (open.pixel(bounds.middle())? - pixel).norm()));
        let near = pieces.iter().filter_map(miss).filter(|(_, pixels)| *pixels < GRIP);
        if let Some((piece, _)) = near.min_by(|a, b| a.1.total_cmp(&b.1)) {
            self.choose(piece);
        }
    }

    /// The pixel of the view that has just been clicked, with no drag.
    pub fn click(&mut self, message: &UiMessage, open: &OpenScene) -> Option<Vector2<f32>> {
        match *message.data().filter(|_| message.destination() == open.view.0)? {
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } => self.pressed_at = Some(pos),
            WidgetMessage::MouseUp { pos, button: MouseButton::Left } => {
                let is_click = self.pressed_at.take().is_some_and(|from| (from - pos).norm() < 3.0);
                return is_click.then(|| pos - open.view.1.position);
            }
            _ => {}
        }
        None
    }

    /// With no node, nothing will be selected.
    pub fn choose(&mut self, node: Handle<Node>) {
        self.chosen = Some((node, 2));
    }

    pub fn is_busy(&self) -> bool {
        self.chosen.is_some()
    }

    pub fn update(&mut self, open: &OpenScene) {
        let Some((node, updates)) = self.chosen.take() else { return };
        match updates {
            0 => open.select(node),
            // The Inspector would take going straight from one character to another for an edit.
            1 if open.selected != [node] => open.select_nothing(),
            _ => {}
        }
        self.chosen = updates.checked_sub(1).map(|updates| (node, updates));
    }
}
