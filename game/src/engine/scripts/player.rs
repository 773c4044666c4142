//! Turns keys, mouse and gamepad into a character's intent.

use crate::{
    data::Live,
    engine::input::{Bindings, Button, Cursor, Gamepad, InputAction, InputReader},
    math::{Vec3, turn_between, turned},
    settings::prelude::*,
    sim::{
        ai::{ControlContext, Controller},
        character::{Character, Commands, Intent, Look, Press},
        moves::{LockOn, framework::Move},
    },
};
use fyrox::{
    core::algebra::Vector2,
    event::{DeviceEvent, ElementState, Event, WindowEvent},
    script::ScriptContext,
};
use serde::{Deserialize, Serialize};

const MOST_PITCH: f32 = 1.4;
const WALK_SHARE: f32 = 0.3;
/// The shares of a stick's speed with which it turns the view up and down, and while aiming.
const PITCH_SHARE: f32 = 0.6;
const AIMING_SHARE: f32 = 0.45;

/// Drives a character with the keys and the mouse, or with a gamepad.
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
    /// How fast the right stick turns the view at its rim, in degrees a second.
    #[reflect(min_value = 1.0, max_value = 2000.0, step = 10.0)]
    pub stick_speed: InheritableVariable<f32>,
    /// The share of a stick's travel that does nothing, so that a worn one does not drift.
    #[reflect(min_value = 0.0, max_value = 0.9, step = 0.01)]
    pub stick_dead_zone: InheritableVariable<f32>,
    /// Scales the field of view, in first and third person.
    #[reflect(min_value = 0.5, max_value = 1.5, step = 0.05)]
    pub view_scale: InheritableVariable<f32>,
    /// Moving the mouse or the stick forward looks down.
    pub invert_y: InheritableVariable<bool>,
    /// Look through the character's eyes.
    pub first_person: InheritableVariable<bool>,
    /// Which of the enabled holders below the camera is in use, counted from 0.
    pub weapon: InheritableVariable<u32>,
    /// Scales the sway of every weapon, on top of its own Strength.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
    pub sway_strength: InheritableVariable<f32>,
    /// Which button does what. They are the player's own choice, and so are not saved with the scene.
    #[visit(skip)]
    #[reflect(hidden)]
    pub bindings: Bindings,
    #[reflect(hidden)]
    pub(crate) view: Live<PlayerView>,
    /// What `read_input` was at the last tick.
    #[visit(skip)]
    #[reflect(hidden)]
    was_reading: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    input: InputReader,
    /// What the input last asked for.
    #[visit(skip)]
    #[reflect(hidden)]
    written: Intent,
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
            && self.stick_speed == other.stick_speed
            && self.stick_dead_zone == other.stick_dead_zone
            && self.view_scale == other.view_scale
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
            stick_speed: 220.0.into(),
            stick_dead_zone: 0.15.into(),
            view_scale: 1.0.into(),
            invert_y: false.into(),
            first_person: false.into(),
            weapon: 0.into(),
            sway_strength: 1.0.into(),
            was_reading: false,
            view: Live::default(),
            bindings: Bindings::default(),
            input: InputReader::default(),
            written: Intent::default(),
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

    /// Turns the view at once to a direction.
    pub fn look_along(&mut self, look: Look) {
        let now = self.view.look;
        self.look(turn_between(look.yaw, now.yaw).to_degrees(), (look.pitch - now.pitch).to_degrees());
    }

    /// The engine's input state loses mouse motion between ticks, so OS events are read instead.
    pub(crate) fn read_event(&mut self, event: &Event<()>, context: &mut ScriptContext) {
        if !*self.read_input {
            self.input.release_all();
            return;
        }
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } if !self.cursor_freed => {
                self.steer(Vector2::new(delta.0 as f32, -delta.1 as f32) * *self.mouse_sensitivity);
            }
            Event::WindowEvent { event: WindowEvent::MouseInput { state: ElementState::Pressed, .. }, .. }
                if !Cursor::is_held() =>
            {
                // The click that takes a freed cursor back is not for the character. One where no grab works still is.
                let was_freed = self.cursor_freed;
                self.hold_cursor(true, context);
                if was_freed {
                    return;
                }
            }
            Event::WindowEvent { event: WindowEvent::Focused(focused), .. } => self.hold_cursor(*focused, context),
            _ => {}
        }
        if let Some(button) = self.input.hear(event) {
            self.press(button, context);
        }
        self.write_intent(context);
    }

    /// Follows Read Input and the gamepad. It takes the cursor when it starts to read, and lets go of everything when it stops.
    pub(crate) fn update_input(&mut self, context: &mut ScriptContext) {
        let (presses, was_reading) =
            (self.input.follow_gamepad(), std::mem::replace(&mut self.was_reading, *self.read_input));
        if was_reading != *self.read_input {
            self.hold_cursor(*self.read_input, context);
            if let Some(character) = character(context).filter(|_| was_reading) {
                self.let_go(&mut character.intent);
            }
        }
        if !was_reading || !*self.read_input {
            // The button that closes a menu is not for the character.
            return self.input.release_all();
        }
        presses.into_iter().for_each(|button| self.press(button, context));
        // A slight tilt turns by its square, which leaves room for fine aim.
        let [_, stick] = Gamepad::now().sticks(*self.stick_dead_zone);
        let speed = *self.stick_speed * if self.written.aim { AIMING_SHARE } else { 1.0 };
        if stick != Vector2::zeros() {
            self.steer(stick.component_mul(&Vector2::new(1.0, PITCH_SHARE)) * stick.norm() * speed * context.dt);
        }
        self.write_intent(context);
    }

    /// Takes back what the input has asked for. Whatever game code has written since then stays.
    fn let_go(&mut self, intent: &mut Intent) {
        let written = std::mem::take(&mut self.written);
        if intent.movement == written.movement {
            intent.movement = Vec3::zeros();
        }
        (intent.crouch, intent.aim) = (intent.crouch && !written.crouch, intent.aim && !written.aim);
        intent.block &= !written.block;
    }

    fn steer(&mut self, degrees: Vector2<f32>) {
        self.look(degrees.x, if *self.invert_y { -degrees.y } else { degrees.y });
    }

    /// While nothing is held, the intent is left to game code.
    fn write_intent(&mut self, context: &mut ScriptContext) {
        let Some(character) = character(context) else { return };
        let held = |action| f32::from(self.input.held().iter().any(|&own| self.bindings.action(own) == Some(action)));
        let keys = Vector2::new(
            held(InputAction::Right) - held(InputAction::Left),
            held(InputAction::Forward) - held(InputAction::Back),
        );
        let [stick, _] = Gamepad::now().sticks(*self.stick_dead_zone);
        let wish = (keys + stick).cap_magnitude(1.0) * (1.0 - held(InputAction::Walk) * (1.0 - WALK_SHARE));
        let (crouches, aims) = (held(InputAction::Crouch) > 0.0, held(InputAction::Aim) > 0.0);
        let block = held(InputAction::Block) > 0.0;
        let movement = turned(self.view.look.yaw) * Vec3::new(-wish.x, 0.0, wish.y);
        let before = std::mem::replace(&mut self.written, Intent { movement, aim: aims, crouch: crouches, block });
        if [before, self.written].iter().any(|own| own.crouch || own.movement != Vec3::zeros()) {
            (character.intent.movement, character.intent.crouch) = (movement, crouches);
        }
        if before.aim != aims {
            character.intent.aim = aims;
        }
        if before.block != block {
            character.intent.block = block;
        }
    }

    fn hold_cursor(&mut self, hold: bool, context: &ScriptContext) {
        self.cursor_freed = !hold;
        if hold { Cursor::hold(context) } else { Cursor::free(context.graphics_context) }
    }

    fn press(&mut self, button: Button, context: &mut ScriptContext) {
        let mut pass_on = |press| character(context).into_iter().for_each(|character| character.press(press));
        match self.bindings.action(button) {
            Some(InputAction::Jump) => pass_on(Press::Jump),
            Some(InputAction::Attack) => pass_on(Press::Attack),
            Some(InputAction::Heavy) => pass_on(Press::Heavy),
            Some(InputAction::LockOn) => pass_on(Press::Move(LockOn::NAME)),
            Some(InputAction::Reload) => pass_on(Press::Reload),
            Some(InputAction::Move(name)) => pass_on(Press::Move(name)),
            Some(InputAction::Dodge) => pass_on(Press::Dodge),
            Some(InputAction::Fire) => pass_on(Press::Fire),
            Some(InputAction::SwitchView) => *self.first_person = !*self.first_person,
            Some(InputAction::SwitchWeapon) => *self.weapon = self.weapon.wrapping_add(1),
            Some(InputAction::Pause) => self.hold_cursor(false, context),
            _ => {}
        }
    }
}

fn character<'a>(context: &'a mut ScriptContext) -> Option<&'a mut Character> {
    context.scene.graph[context.handle].try_get_script_mut()
}
