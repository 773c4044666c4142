//! Turns keys and mouse into a character's intent.

use super::{ControlContext, Controller};
use crate::{
    character::{Character, Commands, Intent, Look, Press},
    data::Live,
    math::{Vec3, turn_between, turned},
    settings::prelude::*,
};
use fyrox::{
    engine::GraphicsContext,
    event::{DeviceEvent, ElementState, Event, KeyEvent, MouseButton, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
    script::ScriptContext,
    window::CursorGrabMode,
};
use serde::{Deserialize, Serialize};

const MOST_PITCH: f32 = 1.4;
const WALK_SHARE: f32 = 0.3;

/// Drives a character with WASD, Shift, Space and the mouse. C or Ctrl crouches and E dodges. V switches the view and
/// Q the weapon, and F strikes if it has Melee.
/// Esc frees the cursor, and a click takes it again.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70d")]
#[visit(optional)]
pub struct Player {
    /// Clear this to leave the character to game code, as in a cut-scene.
    pub read_input: InheritableVariable<bool>,
    /// How far the view turns, in degrees for each count of the mouse.
    #[reflect(min_value = 0.001, max_value = 10.0, step = 0.01)]
    pub mouse_sensitivity: InheritableVariable<f32>,
    /// Moving the mouse forward looks down.
    pub invert_y: InheritableVariable<bool>,
    /// Look through the character's eyes.
    pub first_person: InheritableVariable<bool>,
    /// Which of the enabled holders below the camera is in use, counted from 0.
    pub weapon: InheritableVariable<u32>,
    /// Scales the sway of every weapon, on top of its own Strength.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
    pub sway_strength: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) view: Live<PlayerView>,
    /// What `read_input` was at the last tick.
    #[visit(skip)]
    #[reflect(hidden)]
    was_reading: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    held: Vec<KeyCode>,
    #[visit(skip)]
    #[reflect(hidden)]
    cursor_freed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayerView {
    pub look: Look,
    /// Degrees that it has turned right and up since the last tick.
    pub turned: [f32; 2],
}

/// Two are equal if they would control a character alike.
impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.first_person == other.first_person
            && self.mouse_sensitivity == other.mouse_sensitivity
            && self.sway_strength == other.sway_strength
    }
}

/// The keys come between ticks, and are kept in the character's intent and presses, where game code can see them.
impl Controller for Player {
    type State = ();
    const NAVIGATES: bool = false;

    fn start(&self, _: u64) {}

    fn decide(&self, (): &mut (), context: &mut ControlContext) -> Commands {
        let mut commands = context.intended();
        if *self.first_person {
            (commands.facing, commands.strafes) = (Some(context.pawn.look.yaw), true);
        }
        commands
    }
}

impl Default for Player {
    fn default() -> Self {
        Self {
            read_input: true.into(),
            mouse_sensitivity: 0.15.into(),
            invert_y: false.into(),
            first_person: false.into(),
            weapon: 0.into(),
            sway_strength: 1.0.into(),
            was_reading: false,
            view: Live::default(),
            held: Vec::new(),
            cursor_freed: false,
        }
    }
}

impl Player {
    /// Turns the view, in degrees.
    pub fn look(&mut self, right: f32, up: f32) {
        if (right + up).is_finite() {
            let PlayerView { look, turned } = &mut *self.view;
            look.yaw = turn_between(0.0, look.yaw - right.to_radians());
            let pitch = (look.pitch + up.to_radians()).clamp(-MOST_PITCH, MOST_PITCH);
            turned[0] += right;
            turned[1] += (pitch - std::mem::replace(&mut look.pitch, pitch)).to_degrees();
        }
    }

    /// The engine's input state loses mouse motion between ticks, so OS events are read instead.
    pub(crate) fn read_event(&mut self, event: &Event<()>, context: &mut ScriptContext) {
        if !*self.read_input {
            self.held.clear();
            return;
        }
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } if !self.cursor_freed => {
                let up = if *self.invert_y { delta.1 } else { -delta.1 };
                self.look(delta.0 as f32 * *self.mouse_sensitivity, up as f32 * *self.mouse_sensitivity);
            }
            Event::WindowEvent { event, .. } => match event {
                WindowEvent::KeyboardInput { event, .. } => self.read_key(event, context),
                WindowEvent::MouseInput { state: ElementState::Pressed, .. } if self.cursor_freed => {
                    self.hold_cursor(true, context)
                }
                WindowEvent::MouseInput { state, button, .. } => match (button, character(context)) {
                    (MouseButton::Left, Some(character)) if state.is_pressed() => character.press(Press::Fire),
                    (MouseButton::Right, Some(character)) => character.intent.aim = state.is_pressed(),
                    _ => {}
                },
                WindowEvent::Focused(focused) => {
                    self.held.clear();
                    self.hold_cursor(*focused, context);
                }
                _ => {}
            },
            _ => {}
        }
    }

    pub(crate) fn holds_keys(&self) -> bool {
        !self.held.is_empty()
    }

    pub(crate) fn write_intent(&self, character: &mut Character) {
        let held = |keys: [KeyCode; 2]| f32::from(keys.iter().any(|key| self.held.contains(key)));
        let left = held([KeyCode::KeyA, KeyCode::ArrowLeft]) - held([KeyCode::KeyD, KeyCode::ArrowRight]);
        let ahead = held([KeyCode::KeyW, KeyCode::ArrowUp]) - held([KeyCode::KeyS, KeyCode::ArrowDown]);
        let pace = 1.0 - held([KeyCode::ShiftLeft, KeyCode::ShiftRight]) * (1.0 - WALK_SHARE);
        character.intent.movement = turned(self.view.look.yaw) * Vec3::new(left, 0.0, ahead).cap_magnitude(1.0) * pace;
        character.intent.crouch = held([KeyCode::KeyC, KeyCode::ControlLeft]) > 0.0;
    }

    /// Takes the cursor when it starts to read input, and lets go of everything when it stops.
    pub(crate) fn follow_read_input(&mut self, context: &mut ScriptContext) {
        if std::mem::replace(&mut self.was_reading, *self.read_input) != *self.read_input {
            self.hold_cursor(*self.read_input, context);
            if let Some(character) = character(context).filter(|_| !*self.read_input) {
                self.held.clear();
                character.intent = Intent::default();
            }
        }
    }

    fn hold_cursor(&mut self, hold: bool, context: &ScriptContext) {
        self.cursor_freed = !hold;
        let GraphicsContext::Initialized(graphics) = &*context.graphics_context else { return };
        // Each platform offers only one of the two ways to hold a cursor.
        let modes = if hold { [CursorGrabMode::Locked, CursorGrabMode::Confined] } else { [CursorGrabMode::None; 2] };
        let done = modes.into_iter().any(|mode| graphics.window.set_cursor_grab(mode).is_ok());
        graphics.window.set_cursor_visible(!(hold && done));
    }

    fn read_key(&mut self, event: &KeyEvent, context: &mut ScriptContext) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        self.held.retain(|&held| held != key);
        if !event.state.is_pressed() {
            return;
        }
        self.held.push(key);
        match key {
            KeyCode::Escape => self.hold_cursor(false, context),
            _ if event.repeat => {}
            KeyCode::Space => character(context).into_iter().for_each(|character| character.press(Press::Jump)),
            KeyCode::KeyF => character(context).into_iter().for_each(|character| character.press(Press::Attack)),
            KeyCode::KeyE => character(context).into_iter().for_each(|character| character.press(Press::Dodge)),
            KeyCode::KeyV => *self.first_person = !*self.first_person,
            KeyCode::KeyQ => *self.weapon = self.weapon.wrapping_add(1),
            _ => {}
        }
    }
}

fn character<'a>(context: &'a mut ScriptContext) -> Option<&'a mut Character> {
    context.scene.graph[context.handle].try_get_script_mut()
}
