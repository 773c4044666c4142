//! Asks for a new character's name and clips, once its model has been chosen.

use crate::widgets::{self, Label, Widget, is_clicked};
use fyrox::core::pool::Handle;
use fyrox_ui::{
    BuildContext, Thickness, UserInterface, VerticalAlignment,
    file_browser::{FileSelectorMessage, PathFilter},
    grid::Column,
    message::UiMessage,
    text::TextMessage,
    text_box::{TextBox, TextBoxBuilder, TextCommitMode},
    widget::WidgetBuilder,
};
use std::path::{Path, PathBuf};
use traceur_authoring::{
    import::{Request, Role, suggested_name},
    project::prefab_path,
};

const NO_CLIPS: &str = "With no folder, it has Traceur's clips and those in its own file.";

pub struct ImportForm {
    pub widget: Widget,
    model: Label,
    name: Handle<TextBox>,
    warning: Label,
    choose_clips: Widget,
    clips: Label,
    selector: Widget,
    confirm: Widget,
    dismiss: Widget,
    /// None while it is not shown.
    request: Option<Request>,
}

impl ImportForm {
    pub fn new(context: &mut BuildContext) -> Self {
        let [model, warning, clips] = [(); 3].map(|()| Label::new(context));
        let field =
            WidgetBuilder::new().with_name("Character name").with_height(24.0).with_margin(Thickness::uniform(3.0));
        let name = TextBoxBuilder::new(field).with_vertical_text_alignment(VerticalAlignment::Center);
        let name = name.with_text_commit_mode(TextCommitMode::Immediate).build(context);
        let named = [widgets::paragraph(context, "Name"), name.to_base()];
        let tooltip = "Add the clips of every glTF, FBX and BVH file in a folder. A file named idle, walk, run or jump fills that slot.";
        let choose_clips = widgets::button(context, "Choose a folder of clips", tooltip);
        let confirm = widgets::button(context, "Import it", "Write its prefab, and put it in the scene.");
        let dismiss = widgets::button(context, "Do not import", "Forget this model.");
        let parts = [
            model.widget,
            widgets::table(context, vec![Column::auto(), Column::stretch()], &named),
            warning.widget,
            choose_clips,
            clips.widget,
            widgets::even_columns(context, 2, &[confirm, dismiss]),
        ];
        let widget = widgets::stack(context, parts);
        context[widget].set_visibility(false);
        let selector =
            widgets::file_selector(context, "Traceur clips", "Choose a folder of clips", PathFilter::folder());
        Self { widget, model, name, warning, choose_clips, clips, selector, confirm, dismiss, request: None }
    }

    pub fn open(&mut self, interface: &UserInterface, model: PathBuf, role: Role) {
        let name = suggested_name(Path::new("."), &model);
        self.model.set(interface, &format!("Model: {}", model.file_name().unwrap_or_default().display()), None);
        self.clips.set(interface, NO_CLIPS, None);
        interface.send(self.name, TextMessage::Text(name.clone()));
        interface.send(self.selector, FileSelectorMessage::Path(model.with_file_name("")));
        self.request =
            Some(Request { model, extras: Vec::new(), name: Some(name), role: Some(role), bones: Vec::new() });
    }

    /// Returns the request, once it is confirmed.
    pub fn handle(&mut self, message: &UiMessage, interface: &UserInterface) -> Option<Request> {
        let request = self.request.as_mut()?;
        if let Some(TextMessage::Text(name)) = message.data_from(self.name) {
            request.name = Some(name.trim().to_owned());
        } else if let Some(FileSelectorMessage::Commit(folder)) =
            message.data().filter(|_| message.destination() == self.selector)
        {
            self.clips.set(interface, &format!("Clips: {}", folder.display()), None);
            request.extras = vec![folder.clone()];
        } else if is_clicked(message, self.choose_clips) {
            widgets::open_selector(interface, self.selector);
        } else if is_clicked(message, self.dismiss) {
            self.request = None;
        }
        self.request.take_if(|_| is_clicked(message, self.confirm))
    }

    pub fn update(&mut self, interface: &UserInterface) {
        widgets::show(interface, self.widget, self.request.is_some());
        let taken =
            self.request.as_ref().and_then(|request| request.name.as_ref()).filter(|name| prefab_path(name).exists());
        widgets::show(interface, self.warning.widget, taken.is_some());
        if let Some(name) = taken {
            self.warning.tell(interface, &Err(format!("There is a {name} already. Importing replaces its model.")));
        }
    }
}
