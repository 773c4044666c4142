//! Mends the editor's undo stack: a selection leaves redo alone, and a refit goes with the change that caused it.

use fyroxed_base::{
    Editor,
    command::{Command, CommandGroup},
    message::Message,
};

#[derive(Default)]
pub struct History {
    /// What could be redone, while a command that changes nothing is carried out. The editor would drop it.
    redoable: Vec<Command>,
    /// Whether the last command changed the scene, and nothing has been undone or redone since.
    is_top_fresh: bool,
}

impl History {
    /// Call it before the editor acts on a message.
    pub fn before(&mut self, message: &Message, editor: &mut Editor) {
        self.after(editor);
        let stack = &mut editor.scenes.current_scene_entry_mut().command_stack;
        match message {
            Message::DoCommand(command) if command.is_significant() => self.is_top_fresh = true,
            Message::DoCommand(_) => {
                self.redoable = stack.commands.split_off(stack.top.map_or(0, |top| top + 1).min(stack.commands.len()));
                self.is_top_fresh = false;
            }
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand | Message::SetCurrentScene(_) => {
                self.is_top_fresh = false;
            }
            _ => {}
        }
    }

    /// Call it when the editor has acted.
    pub fn after(&mut self, editor: &mut Editor) {
        editor.scenes.current_scene_entry_mut().command_stack.commands.append(&mut self.redoable);
    }

    pub fn is_top_fresh(&self) -> bool {
        self.is_top_fresh
    }

    /// Makes commands that have been carried out part of the last step.
    pub fn join(&self, followers: Vec<Command>, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        let (stack, engine) = (&mut entry.command_stack, &mut editor.engine);
        let Some(top) = stack.top.filter(|&top| top < stack.commands.len() && !followers.is_empty()) else { return };
        let name = entry.controller.command_names(stack, &mut entry.selection, engine).swap_remove(top);
        let cause = std::mem::replace(&mut stack.commands[top], Command::new(CommandGroup::default()));
        let step = CommandGroup::from([cause].into_iter().chain(followers).collect::<Vec<_>>());
        stack.commands[top] = Command::new(step.with_custom_name(name));
    }
}
