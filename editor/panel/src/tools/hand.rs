//! Holds one tool at a time, and gives it the mouse in place of the editor's own.

use super::tool::{After, Mouse, Tool};
use crate::open_scene::OpenScene;
use fyrox::core::{TypeUuidProvider, Uuid, uuid};
use fyrox_ui::{
    message::{KeyCode, MouseButton, UiMessage},
    widget::WidgetMessage,
};
use fyroxed_base::{interaction::move_mode::MoveInteractionMode, message::Message};
use traceur::internal::{Sketch, palette};

/// The editor has no mode of this id, so while it is set nothing else acts on the left button.
const MODE: Uuid = uuid!("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b783");

#[derive(Default)]
pub struct Hand {
    tool: Option<Box<dyn Tool>>,
    /// The editor's mode to go back to.
    before: Option<Uuid>,
    /// None while it is not over the view.
    mouse: Option<Mouse>,
}

impl Hand {
    pub fn is_empty(&self) -> bool {
        self.tool.is_none()
    }

    pub fn take_up(&mut self, open: &OpenScene, tool: impl Tool + 'static) {
        self.tool = Some(Box::new(tool));
        self.before = open.mode.filter(|&mode| mode != MODE).or(self.before);
        open.sender.send(Message::SetInteractionMode(MODE));
        open.sender.send(Message::SyncInteractionModes);
    }

    /// The editor gets its mode back in the next update.
    pub fn put_down(&mut self) {
        self.tool = None;
    }

    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene, snaps: bool) -> Result<(), String> {
        let Some((tool, event)) = self.tool.as_mut().zip(message.data::<WidgetMessage>()) else { return Ok(()) };
        let (view, held_from) = (open.view, self.mouse.and_then(|mouse| mouse.held_from));
        let mouse = |screen| Mouse { at: screen - view.1.position, held_from, snaps };
        match *event {
            WidgetMessage::KeyDown(KeyCode::Escape) => self.put_down(),
            WidgetMessage::KeyDown(KeyCode::KeyR) if self.mouse.is_some() => tool.turn(),
            _ if message.destination() != view.0 => {}
            WidgetMessage::MouseMove { pos, .. } => self.mouse = Some(mouse(pos)),
            WidgetMessage::MouseLeave => self.mouse = None,
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } => {
                self.mouse = Some(Mouse { held_from: Some(mouse(pos).at), ..mouse(pos) });
            }
            WidgetMessage::MouseUp { pos, button: MouseButton::Left } if held_from.is_some() => {
                self.mouse = Some(Mouse { held_from: None, ..mouse(pos) });
                if tool.release(open, mouse(pos))? == After::PutDown {
                    self.put_down();
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn update(&mut self, open: &OpenScene, sketch: &mut Sketch) {
        match &self.tool {
            None if open.mode == Some(MODE) => {
                open.sender
                    .send(Message::SetInteractionMode(self.before.unwrap_or_else(MoveInteractionMode::type_uuid)));
            }
            // One of the editor's own has been chosen.
            Some(_) if open.mode != Some(MODE) => self.put_down(),
            Some(tool) => {
                self.mouse.inspect(|&mouse| tool.sketch(open, mouse, sketch));
                sketch.caption = Some((format!("{} Esc ends.", tool.hint(open)), palette::VAULT_START));
            }
            None => {}
        }
    }
}
