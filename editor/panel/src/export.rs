//! Answers File > Export Project with Traceur's export. The editor's own deletes its destination folder first, and ships all
//! of `data`.

use crate::{
    job::Job,
    widgets::{self, Label, Widget, is_clicked},
};
use fyrox::{core::pool::Handle, engine::ApplicationLoopController};
use fyrox_ui::{
    menu::{MenuItem, MenuItemMessage},
    message::UiMessage,
    widget::WidgetBuilder,
    window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use std::path::Path;
use traceur_authoring::{
    export::{Stage, export},
    project::borrow_scripts,
};

const DESTINATION: &str = "build";

#[derive(Default)]
pub struct Exporter(Option<ExportWindow>);

struct ExportWindow {
    menu_item: Handle<MenuItem>,
    window: Widget,
    start: Widget,
    cancel: Widget,
    status: Label,
    /// Its progress is the number of its stage.
    job: Option<Job<Result<String, String>>>,
}

impl EditorPlugin for Exporter {
    fn on_start(&mut self, editor: &mut Editor) {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let about = format!(
            "This builds the standalone game in the project's \"{DESTINATION}\" folder, with the files that it loads. It replaces \
             an earlier export there, and nothing else."
        );
        let start = widgets::button(context, "Export the game", "Export the scenes as they are saved.");
        let cancel = widgets::button(context, "Cancel the export", "Stop, and leave any earlier export as it is.");
        let status = Label::new(context);
        let parts = [widgets::paragraph(context, &about), start, cancel, status.widget];
        let frame = WidgetBuilder::new().with_name("Traceur export").with_width(460.0).with_height(300.0);
        let window = WindowBuilder::new(frame).with_title(WindowTitle::text("Export Project")).can_minimize(false);
        let window = window.with_content(widgets::stack(context, parts)).open(false).build(context).to_base();
        // The editor no longer knows its menu item, and so leaves it to this.
        let menu_item = std::mem::take(&mut editor.menu.file_menu.export_project);
        self.0 = Some(ExportWindow { menu_item, window, start, cancel, status, job: None });
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let (Some(own), interface) = (&mut self.0, editor.engine.user_interfaces.first()) else { return };
        if matches!(message.data(), Some(MenuItemMessage::Click)) && message.destination() == own.menu_item {
            let open = WindowMessage::Open { alignment: WindowAlignment::Center, modal: false, focus_content: true };
            interface.send(own.window, open);
        } else if is_clicked(message, own.cancel) {
            own.job.iter_mut().for_each(Job::cancel);
        } else if is_clicked(message, own.start) && editor.scenes.iter().any(|tab| tab.has_unsaved_changes) {
            own.status.tell(interface, &Err("Save the open scenes first.".to_owned()));
        } else if is_clicked(message, own.start) && own.job.is_none() {
            let scripts = editor.engine.serialization_context.clone();
            own.job = Some(Job::start(move |progress| {
                borrow_scripts(scripts);
                let root = std::env::current_dir().map_err(|error| error.to_string())?;
                let exported = export(&root, Path::new(DESTINATION), &[], &|stage| progress(f32::from(stage as u8)));
                let exported = exported.map_err(|error| format!("Not exported: {error}."))?;
                let (program, archive) = (exported.program.display(), exported.archive.display());
                Ok(format!("Exported {program} and {archive}. {}", exported.remark().unwrap_or_default()))
            }));
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.0.as_ref().is_some_and(|own| own.job.is_some())
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (Some(own), interface) = (&mut self.0, editor.engine.user_interfaces.first()) else { return };
        if let Some(result) = Job::finish(&mut own.job) {
            own.status.tell(interface, &result.unwrap_or_else(|_| Err("Not exported: a script panicked.".to_owned())));
        } else if let Some(stage) = own.job.as_ref().and_then(|job| Stage::from_repr(job.progress() as usize)) {
            own.status.tell(interface, &Ok(stage.to_string()));
        }
        widgets::show(interface, own.start, own.job.is_none());
        widgets::show(interface, own.cancel, own.job.is_some());
    }
}
