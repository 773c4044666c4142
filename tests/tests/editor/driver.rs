//! One editor for the whole process, since it owns the working directory. Tests take turns at it.

use fyrox::{
    core::{algebra::Vector2, color::Color, log::Log, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        button::{Button, ButtonMessage},
        message::{KeyCode, MouseButton},
        text::Text,
        widget::WidgetMessage,
    },
    scene::{Scene, node::Node},
    script::ScriptTrait,
};
use fyroxed_base::{Editor, StartupData, message::Message, plugin::EditorPlugin, scene::GameScene};
use std::{
    fs,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::{
        LazyLock, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};
use traceur::{
    internal::{Overlay, Sketch},
    math::Vec3,
};

use traceur_tests::{Level, dash::Dash};

type Job = Box<dyn FnOnce(&mut Editor) + Send>;

/// Runs one job after each of the editor's updates.
struct Remote(Receiver<Job>);

impl EditorPlugin for Remote {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        // Blocking keeps the editor still between jobs, and while the process exits.
        if let Ok(job) = self.0.recv() {
            job(editor);
        }
    }
}

static EDITOR: LazyLock<Mutex<Sender<Job>>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("editor-project");
    let _ = fs::remove_dir_all(&root);
    traceur_generator::install(&traceur_generator::generate().unwrap(), &root, true).unwrap();
    std::env::set_current_dir(&root).unwrap();
    let (jobs, received) = mpsc::channel();
    thread::spawn(move || {
        Log::set_log_info(false);
        let mut editor = Editor::new(Some(StartupData {
            working_directory: PathBuf::new(),
            scenes: Vec::new(),
            named_objects: false,
        }));
        traceur_editor::install(&mut editor);
        traceur::Traceur::register_move::<Dash>(&editor.engine.serialization_context, "Dash");
        editor.add_editor_plugin(Remote(received));
        editor.run_headless();
    });
    Mutex::new(jobs)
});

pub struct Driver(MutexGuard<'static, Sender<Job>>);

impl Driver {
    /// Takes the editor, with no scene open.
    pub fn take() -> Self {
        let driver = Self(EDITOR.lock().unwrap_or_else(PoisonError::into_inner));
        driver.act(|editor| {
            editor.scenes.iter().for_each(|entry| editor.message_sender.send(Message::CloseScene(entry.id)))
        });
        driver
    }

    /// Saves a level as a scene, and opens that.
    pub fn open(&self, name: &str, level: &Level, prepare: impl FnOnce(&mut Scene)) {
        let path = format!("data/scenes/{name}.rgs");
        level.save(Path::new(&path), prepare);
        self.load(&path);
    }

    pub fn load(&self, path: &str) {
        let (path, wanted) = (PathBuf::from(path), PathBuf::from(path));
        self.send(|| Message::LoadScene(wanted));
        self.until(move |editor| editor.scenes.current_scene_entry_ref().path.as_ref() == Some(&path));
        self.settle();
        self.click("Probe tab");
    }

    /// Runs something in the editor after its next update.
    pub fn ask<T: Send + 'static>(&self, job: impl FnOnce(&mut Editor) -> T + Send + 'static) -> T {
        let (answer, answered) = mpsc::channel();
        let job = move |editor: &mut Editor| drop(answer.send(panic::catch_unwind(AssertUnwindSafe(|| job(editor)))));
        self.0.send(Box::new(job)).expect("the editor is running");
        answered.recv().expect("the editor is running").unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    pub fn act(&self, job: impl FnOnce(&mut Editor) + Send + 'static) {
        self.ask(job);
        self.settle();
    }

    pub fn until(&self, done: impl Fn(&mut Editor) -> bool + Clone + Send + 'static) {
        assert!((0..30_000).any(|_| self.ask(done.clone())), "it never happened");
    }

    pub fn settle(&self) {
        (0..12).for_each(|_| self.ask(|_| ()));
    }

    pub fn send(&self, message: impl FnOnce() -> Message + Send + 'static) {
        self.act(|editor| editor.message_sender.send(message()));
    }

    pub fn undo(&self) {
        self.send(|| Message::UndoCurrentSceneCommand);
    }

    /// Clicks the panel's button whose name is, or else contains, some words.
    pub fn click(&self, words: &'static str) {
        self.act(move |editor| {
            let interface = editor.engine.user_interfaces.first();
            let find = |fits: &dyn Fn(&UiNode) -> bool| {
                interface.find(panel(interface), &mut |node| node.has_component::<Button>() && fits(node))
            };
            let button = find(&|node| node.name() == words && node.is_globally_visible())
                .or_else(|| find(&|node| node.name() == words))
                .or_else(|| find(&|node| node.name().contains(words)));
            interface.post(button.unwrap_or_else(|| panic!("no button has {words:?}")).0, ButtonMessage::Click);
        });
    }

    /// Clicks a timeline at a share of its width.
    pub fn scrub(&self, subject: &'static str, share: f32) {
        self.act(move |editor| {
            let interface = editor.engine.user_interfaces.first();
            let span_editor = widget(interface, &format!("Timeline of the {subject}"));
            let bounds = interface[span_editor].screen_bounds();
            let (pos, button) = (bounds.position + Vector2::new(share * bounds.w(), 5.0), MouseButton::Left);
            interface.post(span_editor, WidgetMessage::MouseDown { pos, button });
            interface.post(span_editor, WidgetMessage::MouseUp { pos, button });
        });
    }

    /// Looks steeply down at a point, facing +Z.
    pub fn look_at(&self, point: Vec3, distance: f32) {
        self.act(move |editor| {
            let pivot = tab(editor).camera_controller.pivot;
            scene(editor).graph[pivot].set_position(point);
            let tab = editor.scenes.current_scene_controller_mut().downcast_mut::<GameScene>().unwrap();
            tab.camera_controller.set_pitch(1.0);
            tab.camera_controller.z_offset = -distance;
        });
    }

    /// Presses the left button over one point of the scene, and lets go over another.
    pub fn drag(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) {
        let points = [from.into(), to.into()];
        self.act(move |editor| {
            let (camera, view) = (tab(editor).camera_controller.camera, editor.scene_viewer.frame());
            let bounds = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first());
            let [from, to] =
                points.map(|point| bounds.position + scene(editor).graph[camera].project(point, bounds.size).unwrap());
            let (interface, button) = (editor.engine.user_interfaces.first(), MouseButton::Left);
            interface.post(view, WidgetMessage::MouseDown { pos: from, button });
            interface.post(view, WidgetMessage::MouseUp { pos: to, button });
        });
    }

    pub fn click_at(&self, point: impl Into<Vec3> + Copy) {
        self.drag(point, point);
    }

    /// Picks a prefab in the Place tab, and clicks the view once.
    pub fn place(&self, prefab: &'static str, point: impl Into<Vec3> + Copy) {
        self.click("Place tab");
        self.click(prefab);
        self.click_at(point);
        self.press(KeyCode::Escape);
    }

    pub fn press(&self, key: KeyCode) {
        self.act(move |editor| {
            editor.engine.user_interfaces.first().post(editor.scene_viewer.frame(), WidgetMessage::KeyDown(key))
        });
    }

    pub fn redo(&self) {
        self.send(|| Message::RedoCurrentSceneCommand);
    }

    /// A script of the node that has some name.
    pub fn script<T: ScriptTrait + Clone>(&self, name: &'static str) -> T {
        let node = self.node(name);
        self.ask(move |editor| scene(editor).graph[node].try_get_script::<T>().unwrap().clone())
    }

    /// Every text in the panel, a line each.
    pub fn text(&self) -> String {
        self.ask(|editor| texts(editor.engine.user_interfaces.first(), panel(editor.engine.user_interfaces.first())))
    }

    /// Lets the editor run until the panel says something.
    pub fn wait_for(&self, words: &'static str) {
        let started = std::time::Instant::now();
        while !self.text().contains(words) && started.elapsed().as_secs() < 180 {
            thread::sleep(std::time::Duration::from_millis(10));
        }
        self.assert_says(words);
    }

    pub fn assert_says(&self, words: &str) {
        let text = self.text();
        assert!(text.contains(words), "the panel does not say {words:?}:\n{text}");
    }

    pub fn sketch(&self) -> Sketch {
        self.ask(|editor| {
            editor
                .engine
                .user_interfaces
                .first()
                .nodes()
                .iter()
                .find_map(|node| node.cast::<Overlay>())
                .unwrap()
                .sketch
                .clone()
        })
    }

    pub fn dot(&self, color: Color) -> Option<Vec3> {
        self.sketch().dots.iter().find(|dot| dot.color == color).map(|dot| dot.position)
    }

    pub fn node(&self, name: &'static str) -> Handle<Node> {
        self.ask(move |editor| scene(editor).graph.find_by_name_from_root(name).expect(name).0)
    }

    pub fn select(&self, node: Handle<Node>) {
        self.act(move |editor| editor.message_sender.send(Message::SelectObject { handle: node.into() }));
    }

    pub fn selection(&self) -> Vec<Handle<Node>> {
        self.ask(|editor| {
            editor
                .scenes
                .current_scene_entry_ref()
                .selection
                .as_graph()
                .map(|graph| graph.nodes().to_vec())
                .unwrap_or_default()
        })
    }

    pub fn is_changed(&self) -> bool {
        self.ask(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes)
    }

    /// Saves the scene, and returns the file.
    pub fn save(&self) -> String {
        self.act(|editor| editor.message_sender.send(Message::SaveAllScenes));
        fs::read_to_string(self.ask(|editor| editor.scenes.current_scene_entry_ref().path.clone().unwrap())).unwrap()
    }
}

pub fn tab(editor: &Editor) -> &GameScene {
    editor.scenes.current_scene_controller_ref().downcast_ref().unwrap()
}

pub fn scene(editor: &mut Editor) -> &mut Scene {
    let scene = tab(editor).scene;
    &mut editor.engine.scenes[scene]
}

pub fn widget(interface: &UserInterface, name: &str) -> Handle<UiNode> {
    interface.nodes().pair_iter().find(|(_, node)| node.name() == name).expect(name).0
}

pub fn panel(interface: &UserInterface) -> Handle<UiNode> {
    widget(interface, "TraceurPanel")
}

pub fn texts(interface: &UserInterface, root: Handle<UiNode>) -> String {
    let own = interface[root].cast::<Text>().map(|text| text.text() + "\n");
    own.into_iter().chain(interface[root].children().iter().map(|&child| texts(interface, child))).collect()
}
