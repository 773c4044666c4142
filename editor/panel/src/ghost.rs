//! The ghost: a place to probe from that is no part of the scene.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use fyroxed_base::{
    Editor,
    command::{Command, CommandContext, CommandGroup, CommandTrait},
};
use traceur::{
    internal::SolidIndex,
    math::{Vec3, turned},
};

const NAME: &str = "Traceur ghost";

/// The scene's ghost. Once made it stays, since commands on the undo stack may name it.
pub fn find(open: &OpenScene) -> Option<Handle<Node>> {
    let graph = open.graph();
    graph[open.unsaved_root()].children().iter().copied().find(|&child| graph[child].name() == NAME)
}

pub fn put(open: &mut OpenScene, position: Vec3, yaw: f32) -> Handle<Node> {
    let ghost = find(open).unwrap_or_else(|| {
        let root = open.unsaved_root();
        let ghost = PivotBuilder::new(BaseBuilder::new().with_name(NAME)).build(&mut open.scene.graph);
        open.scene.graph.link_nodes(ghost, root);
        ghost.to_base()
    });
    open.scene.graph[ghost].local_transform_mut().set_position(position).set_rotation(turned(yaw));
    ghost
}

/// The editor's gizmos take any move for a change to the scene. This finds the commands that only
/// touched the ghost, and takes that back.
#[derive(Default)]
pub struct GhostEdits {
    /// The ghost's transform after the last edit, if it was then all that was selected.
    selected_at: Option<Matrix4<f32>>,
    /// Whether the scene had unsaved changes before the command in hand.
    was_unsaved: Option<bool>,
}

impl GhostEdits {
    pub fn before_command(&mut self, editor: &Editor) {
        self.was_unsaved = Some(editor.scenes.current_scene_entry_ref().has_unsaved_changes);
    }

    pub fn after_edit(&mut self, editor: &mut Editor, index: &SolidIndex) {
        let open = OpenScene::of(editor, index);
        let ghost = open.as_ref().and_then(|open| {
            let ghost = find(open)?;
            Some((open.graph()[ghost].local_transform().matrix(), open.selected == [ghost]))
        });
        let before = std::mem::replace(&mut self.selected_at, ghost.filter(|ghost| ghost.1).map(|ghost| ghost.0));
        let only_the_ghost = before.is_some_and(|before| ghost.is_none_or(|(now, selected)| selected && now != before));
        let Some(was_unsaved) = self.was_unsaved.take().filter(|_| only_the_ghost) else { return };
        let entry = editor.scenes.current_scene_entry_mut();
        entry.has_unsaved_changes = was_unsaved;
        if let Some(command) = entry.command_stack.top.and_then(|top| entry.command_stack.commands.get_mut(top)) {
            let inner = std::mem::replace(command, Command::new(CommandGroup::default()));
            *command = Command::new(GhostEdit(inner));
        }
    }
}

/// A command that can be undone without the scene counting as changed.
#[derive(Debug)]
struct GhostEdit(Command);

impl CommandTrait for GhostEdit {
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Edit Ghost".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.0.execute(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.0.revert(context);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.0.finalize(context);
    }
}
