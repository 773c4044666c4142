//! Imports a character in the background.

use super::import_form::ImportForm;
use crate::{
    job::Job,
    open_scene::OpenScene,
    placing,
    widgets::{self, Label, Widget, is_clicked},
};
use fyrox_ui::{
    BuildContext,
    file_browser::{FileSelectorMessage, PathFilter},
    message::UiMessage,
    progress_bar::ProgressBarMessage,
};
use fyroxed_base::message::Message;
use std::path::{Path, PathBuf};
use traceur_authoring::{
    import::{ImportError, Imported, Request, Role, import_with, sources_of},
    project::borrow_scripts,
};

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    New(Role),
    Again,
    MoreClips,
}

pub struct Importer {
    pub widget: Widget,
    buttons: [(Widget, Wish); 6],
    selector: Widget,
    form: ImportForm,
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
            (
                "Import a creature",
                "Make an enemy of an animal or a monster that has an idle, a gait and an attack among its clips, and place it.",
                Wish::New(Role::Creature),
            ),
            (
                "Import a boss",
                "Make a boss of two phases, like the Warlord, of a humanoid, and place it.",
                Wish::New(Role::Warlord),
            ),
        ];
        let buttons = buttons.map(|(words, tooltip, wish)| (widgets::button(context, words, tooltip), wish));
        let selector = widgets::file_selector(context, "Traceur import", "Choose a file", PathFilter::default());
        let form = ImportForm::new(context);
        let (grid, status) = (widgets::even_columns(context, 2, &buttons.map(|button| button.0)), Label::new(context));
        let (progress, cancel) =
            (widgets::progress_bar(context), widgets::button(context, "Cancel import", "Stop, and change no file."));
        [progress, cancel].into_iter().for_each(|part| _ = context[part].set_visibility(false));
        Self {
            widget: widgets::stack(context, [grid, form.widget, progress, cancel, status.widget]),
            progress,
            cancel,
            buttons,
            selector,
            form,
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
            self.take_file(open, file.clone())
        } else if let Some(request) = self.form.handle(message, open.interface) {
            self.wish = Wish::New(request.role.unwrap_or(Role::Player));
            self.start(open, request)
        } else {
            return;
        };
        self.status
            .tell(open.interface, &started.map(|()| if self.is_running() { "Importing…" } else { "" }.to_owned()));
    }

    pub fn update(&mut self, open: &mut OpenScene) {
        self.form.update(open.interface);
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
            open.resources.state().try_reload_resource_from_path(&imported.library);
            if open.path == Some(&imported.prefab) {
                open.sender.send(Message::CloseScene(open.id));
                open.sender.send(Message::LoadScene(imported.prefab.clone()));
            } else if let Wish::New(role) = self.wish {
                let place = if role == Role::Player { placing::replace_player } else { placing::place_in_view };
                place(open, &imported.prefab.file_stem().unwrap_or_default().to_string_lossy())?;
            }
            let wrote = format!("Wrote {}, with {} clips of its own.", imported.prefab.display(), imported.clips.len());
            let notes = String::from_iter(imported.notes.iter().map(|note| format!(" {note}.")));
            if notes.is_empty() { Ok(wrote) } else { Err(wrote + &notes) }
        });
        self.status.tell(open.interface, &news);
    }

    fn ask(&mut self, open: &OpenScene) -> Result<(), String> {
        match self.wish {
            _ if self.is_running() => return Ok(()),
            Wish::Again => return self.start(open, open_prefab(open)?),
            Wish::MoreClips => drop(open_prefab(open)?),
            Wish::New(_) => {}
        }
        widgets::open_selector(open.interface, self.selector);
        Ok(())
    }

    fn take_file(&mut self, open: &OpenScene, file: PathBuf) -> Result<(), String> {
        match self.wish {
            Wish::New(_) if !file.is_file() => {
                return Err(format!("{} is no file. Choose the model's.", file.display()));
            }
            Wish::New(role) => self.form.open(open.interface, file, role),
            Wish::Again | Wish::MoreClips => self.start(open, Request { extras: vec![file], ..open_prefab(open)? })?,
        }
        Ok(())
    }

    fn start(&mut self, open: &OpenScene, request: Request) -> Result<(), String> {
        let scripts = open.scripts.clone();
        let root = std::env::current_dir().map_err(|error| error.to_string())?;
        self.running = Some(Job::start(move |progress| {
            borrow_scripts(scripts);
            import_with(&root, &request, progress)
        }));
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
