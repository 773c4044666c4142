//! The Traceur panel for the Fyrox editor:
//!
//! ```no_run
//! # let mut editor = fyroxed_base::Editor::new(None);
//! traceur_editor::install(&mut editor);
//! ```

#![warn(missing_docs)]

mod chart;
mod colliders;
mod commands;
mod docking;
mod export;
mod fixes;
mod ghost;
mod history;
mod job;
mod navigation_view;
mod navmesh_field;
mod navmeshes;
mod new_level;
mod open_scene;
mod pages;
mod painting;
mod panel;
mod piece_view;
mod placing;
mod puppet;
mod replay_worker;
mod scene_copy;
mod span_editor;
mod stand_ins;
mod startup;
mod swap;
mod tabs;
mod timeline;
mod tools;
mod widgets;

pub use startup::enter_project;

use export::Exporter;
use fyrox::{asset::Resource, engine::ApplicationLoopController};
use fyrox_ui::{inspector::editors::inherit::InheritablePropertyEditorDefinition, message::UiMessage};
use fyroxed_base::{
    Editor, message::Message, plugin::EditorPlugin,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition, scene::GameScene,
};
use panel::Panel;
use std::time::Duration;
use traceur::internal::{ClipLibrary, PlayStart};

/// How long a survey may hold up one update of the editor.
const SLICE: Duration = Duration::from_millis(25);

/// Adds the kit's scripts and the panel to an editor.
pub fn install(editor: &mut Editor) {
    editor.add_game_plugin(traceur::Traceur::default());
    editor.add_editor_plugin(TraceurPanel::default());
    editor.add_editor_plugin(Exporter::default());
    navmesh_field::register(&editor.property_editors);
    editor
        .property_editors
        .insert(ResourceFieldPropertyEditorDefinition::<ClipLibrary>::new(editor.message_sender.clone()));
    editor.property_editors.insert(InheritablePropertyEditorDefinition::<Option<Resource<ClipLibrary>>>::new());
}

#[derive(Default)]
struct TraceurPanel(Option<Panel>);

impl EditorPlugin for TraceurPanel {
    fn on_start(&mut self, editor: &mut Editor) {
        self.0 = Some(Panel::new(editor));
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        if let Some(panel) = &mut self.0 {
            panel.note_edit(editor);
        }
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        // A Play that never began must not leave its start to the next one.
        if editor.mode.is_edit() {
            PlayStart::take();
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(panel) = &mut self.0 {
            panel.handle(message, editor);
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.0.as_ref().is_some_and(Panel::is_busy)
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(panel) = &mut self.0 {
            panel.update(editor);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Some(panel) = &mut self.0 {
            panel.note_message(message, editor);
        }
        // The editor panics on return to a tab whose selected camera it is still previewing.
        if let Message::SelectionChanged { .. } = message
            && let Some(tab) = editor.scenes.current_scene_entry_mut().controller.downcast_mut::<GameScene>()
        {
            editor.camera_control_panel.leave_preview_mode(tab, &mut editor.engine);
        }
    }
}
