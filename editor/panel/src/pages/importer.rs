//! Imports a character in the background.

use crate::{
    job::Job,
    open_scene::OpenScene,
    placing,
    widgets::{self, Label, Widget, is_clicked},
};
use fyrox_ui::{
    BuildContext,
    file_browser::{FileSelectorBuilder, FileSelectorMessage},
    message::UiMessage,
    progress_bar::ProgressBarMessage,
    widget::WidgetBuilder,
    window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::message::Message;
use std::path::{Path, PathBuf};
use traceur_authoring::import::{ImportError, Imported, Request, Role, import_with, sources_of};

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    New(Role),
    Again,
    MoreClips,
}

pub struct Importer {
    pub widget: Widget,
    buttons: [(Widget, Wish); 4],
    selector: Widget,
    status: Label,
    /// What the file that is being chosen is for.
    wish: Wish,
    progress: Widget,
    cancel: Widget,
    running: Option<Job<Result<Imported, ImportError>>>,
}

impl Importer {
    pub fn new(context: &mut BuildContext) -> Self {
        let buttons = [
            (
                "Import a player",
                "Make a player prefab of a glTF, GLB, VRM or FBX humanoid, and put it in the present player's place.",
                Wish::New(Role::Player),
            ),
            (
                "Import an enemy",
                "Make a fighting enemy of a glTF, GLB, VRM or FBX humanoid, and place it.",
                Wish::New(Role::Wrath),
            ),
            ("Import again", "Fit the clips to the open prefab again, after correcting Animator > Bones.", Wish::Again),
            (
                "Add clips or a skin",
                "Add a file of clips, or a picture as the skin, to the open prefab.",
                Wish::MoreClips,
            ),
        ];
        let buttons = buttons.map(|(words, tooltip, wish)| (widgets::button(context, words, tooltip), wish));
        let window =
            WindowBuilder::new(WidgetBuilder::new().with_name("Traceur import").with_width(460.0).with_height(480.0));
        let selector = FileSelectorBuilder::new(window.with_title(WindowTitle::text("Choose a file")).open(false));
        let selector = selector.with_path(std::env::current_dir().unwrap_or_default()).build(context).to_base();
        let (grid, status) = (widgets::even_columns(context, 2, &buttons.map(|button| button.0)), Label::new(context));
        let (progress, cancel) =
            (widgets::progress_bar(context), widgets::button(context, "Cancel import", "Stop, and change no file."));
        [progress, cancel].into_iter().for_each(|part| _ = context[part].set_visibility(false));
        Self {
            widget: widgets::stack(context, [grid, progress, cancel, status.widget]),
            progress,
            cancel,
            buttons,
            selector,
            status,
            wish: Wish::Again,
            running: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene) {
        if let Some(job) = self.running.as_mut().filter(|_| is_clicked(message, self.cancel)) {
            job.cancel();
        }
        let started = if let Some(&(_, wish)) = self.buttons.iter().find(|(button, _)| is_clicked(message, *button)) {
            self.wish = wish;
            self.ask(open)
        } else if let Some(FileSelectorMessage::Commit(file)) =
            message.data().filter(|_| message.destination() == self.selector && !self.is_running())
        {
            self.start(open, Some(file.clone()))
        } else {
            return;
        };
        self.status
            .tell(open.interface, &started.map(|()| if self.is_running() { "Importing…" } else { "" }.to_owned()));
    }

    pub fn update(&mut self, open: &mut OpenScene) {
        let result = Job::finish(&mut self.running);
        [self.progress, self.cancel]
            .into_iter()
            .for_each(|part| widgets::show(open.interface, part, self.is_running()));
        self.running
            .as_ref()
            .inspect(|job| open.interface.send(self.progress, ProgressBarMessage::Progress(job.progress())));
        let Some(result) = result else { return };
        let result = result.map_err(|_| "The file is damaged.".to_owned());
        let news = result.and_then(|result| result.map_err(|error| error.to_string())).and_then(|imported| {
            open.resources.update_or_load_registry();
            if open.path == Some(&imported.prefab) {
                open.sender.send(Message::CloseScene(open.id));
                open.sender.send(Message::LoadScene(imported.prefab.clone()));
            } else if let Wish::New(role) = self.wish {
                let place = if role == Role::Player { placing::replace_player } else { placing::place_in_view };
                place(open, &imported.prefab.file_stem().unwrap_or_default().to_string_lossy())?;
            }
            Ok(format!("Wrote {}, with {} clips of its own.", imported.prefab.display(), imported.clips.len()))
        });
        self.status.tell(open.interface, &news);
    }

    fn ask(&mut self, open: &OpenScene) -> Result<(), String> {
        match self.wish {
            _ if self.is_running() => return Ok(()),
            Wish::Again => return self.start(open, None),
            Wish::MoreClips => drop(open_prefab(open)?),
            Wish::New(_) => {}
        }
        open.interface.send(
            self.selector,
            WindowMessage::Open { alignment: WindowAlignment::Center, modal: true, focus_content: true },
        );
        Ok(())
    }

    fn start(&mut self, open: &OpenScene, file: Option<PathBuf>) -> Result<(), String> {
        let request = match self.wish {
            Wish::New(role) => Request {
                model: file.unwrap_or_default(),
                extras: Vec::new(),
                name: None,
                role: Some(role),
                bones: Vec::new(),
            },
            Wish::Again | Wish::MoreClips => Request { extras: Vec::from_iter(file), ..open_prefab(open)? },
        };
        let root = std::env::current_dir().map_err(|error| error.to_string())?;
        self.running = Some(Job::start(move |progress| import_with(&root, &request, progress)));
        Ok(())
    }
}

fn open_prefab(open: &OpenScene) -> Result<Request, &'static str> {
    let request = open
        .path
        .and_then(|path| sources_of(Path::new("."), path, &open.scene.graph, open.resources))
        .ok_or("Open the prefab of an imported character first.")?;
    (!open.is_unsaved).then_some(request).ok_or("Save the prefab first.")
}
