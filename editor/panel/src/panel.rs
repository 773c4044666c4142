//! The window, and the order in which its pages run.

use crate::{
    colliders::Colliders,
    docking,
    ghost::GhostEdits,
    history::History,
    open_scene::OpenScene,
    pages::{
        AttemptsPage, CharacterPage, CombatPage, CoveragePage, EnemiesPage, ExplorePage, PlacePage, ProbePage,
        ProblemsPage, RewindPage,
    },
    tabs::Tabs,
    widgets::Label,
};
use fyrox::{
    core::{Uuid, pool::Handle, uuid},
    scene::Scene,
};
use fyrox_ui::{
    grid::{Column, GridBuilder, Row},
    menu::{MenuItem, MenuItemMessage},
    message::UiMessage,
    widget::{WidgetBuilder, WidgetMessage},
    window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, menu::create_menu_item, message::Message};
use traceur::internal::{ImportedClips, Overlay, Sketch, restore_all_inheritance};

const MENU_ITEM: Uuid = uuid!("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b780");
/// An edit has reached every transform and collider this many updates later, and the editor must not
/// sleep before then.
const SETTLING_UPDATES: u32 = 4;

pub struct Panel {
    window: Handle<Window>,
    menu_item: Handle<MenuItem>,
    overlay: Handle<Overlay>,
    tabs: Tabs,
    notice: Label,
    probe: ProbePage,
    coverage: CoveragePage,
    attempts: AttemptsPage,
    rewind: RewindPage,
    explore: ExplorePage,
    enemies: EnemiesPage,
    combat: CombatPage,
    character: CharacterPage,
    place: PlacePage,
    problems: ProblemsPage,
    colliders: Colliders,
    ghost_edits: GhostEdits,
    history: History,
    scene: Option<Handle<Scene>>,
    settling: u32,
    /// The editor must not sleep before it has drawn what some work has ended with.
    lingering: u32,
    /// Whether a command has been done or undone, and its refits have yet to be seen to.
    has_acted: bool,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let interface = editor.engine.user_interfaces.first_mut();
        let context = &mut interface.build_ctx();
        let (probe, coverage, attempts) =
            (ProbePage::new(context), CoveragePage::new(context), AttemptsPage::new(context));
        let (place, problems, notice) = (PlacePage::new(context), ProblemsPage::new(context), Label::new(context));
        let (enemies, combat) = (EnemiesPage::new(context), CombatPage::new(context));
        let (character, rewind, explore) =
            (CharacterPage::new(context), RewindPage::new(context), ExplorePage::new(context));
        let pages = [
            ("Probe", "What a character would do at the obstacle before it.", probe.widget),
            ("Coverage", "Which edges of the scene can be crossed.", coverage.widget),
            ("Attempts", "What was tried in the last Play.", attempts.widget),
            ("Rewind", "Any moment of the last Play, and what would have happened.", rewind.widget),
            ("Problems", "What is wrong with the scene.", problems.widget),
            ("Place", "Add, size and wire characters, obstacles and pieces.", place.widget),
            ("Enemies", "The navmesh, its links, and enemies' paths.", enemies.widget),
            ("Combat", "Attacks, hit boxes and weapon sway.", combat.widget),
            ("Character", "Import your own character, and set up its clips.", character.widget),
            ("Explore", "Where the player can get to, fall out or be trapped.", explore.widget),
        ];
        let tabs = Tabs::new(context, &pages);
        context[notice.widget].set_row(1);
        let content = GridBuilder::new(WidgetBuilder::new().with_child(tabs.widget).with_child(notice.widget))
            .add_rows(vec![Row::stretch(), Row::auto()])
            .add_column(Column::stretch())
            .build(context);
        let window = WindowBuilder::new(
            WidgetBuilder::new().with_name(docking::WINDOW_NAME).with_width(360.0).with_height(640.0),
        )
        .with_title(WindowTitle::text("Traceur"))
        .with_tab_label("Traceur")
        .can_minimize(false)
        .with_content(content)
        .build(context);
        let menu_item = create_menu_item("Traceur", MENU_ITEM, Vec::new(), context);
        context[menu_item].set_name("Traceur menu item");
        let overlay = Overlay::build(context);
        interface.send(editor.menu.view_menu.menu, MenuItemMessage::AddItem(menu_item));
        interface.send(overlay, WidgetMessage::LinkWith(editor.scene_viewer.frame().to_base()));
        docking::dock(editor);
        let (colliders, ghost_edits, history) = Default::default();
        Self {
            window,
            menu_item,
            overlay,
            tabs,
            notice,
            probe,
            coverage,
            attempts,
            rewind,
            explore,
            enemies,
            combat,
            character,
            place,
            problems,
            colliders,
            ghost_edits,
            history,
            scene: None,
            settling: SETTLING_UPDATES,
            lingering: 0,
            has_acted: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.lingering > 0 || self.is_working()
    }

    fn is_working(&self) -> bool {
        self.settling > 0
            || self.probe.is_playing()
            || self.combat.is_playing()
            || self.character.is_busy()
            || self.coverage.is_running()
            || self.enemies.is_busy()
            || self.problems.is_checking()
            || self.attempts.is_busy()
            || self.rewind.is_busy()
            || self.explore.is_running()
    }

    /// The editor has yet to act on it.
    pub fn note_message(&mut self, message: &Message, editor: &mut Editor) {
        self.join_refits(editor);
        self.history.before(message, editor);
        self.has_acted = matches!(
            message,
            Message::DoCommand(_) | Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand
        );
        match message {
            Message::DoCommand(command) => {
                self.ghost_edits.before_command(editor);
                if command.is_significant() {
                    self.note_change();
                }
            }
            // What is saved in another tab may be a prefab of this scene, or the scene that its Finish leads to.
            Message::SaveAllScenes => self.problems.note_change(),
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => self.note_change(),
            _ => {}
        }
    }

    fn note_change(&mut self) {
        self.problems.note_change();
        self.rewind.note_change();
        self.explore.note_change();
    }

    /// A refit with no change before it, as when an old scene is opened, is nothing to undo.
    fn join_refits(&mut self, editor: &mut Editor) {
        if std::mem::take(&mut self.has_acted) {
            if let Some(scene) = self.scene.and_then(|scene| editor.engine.scenes.try_get_mut(scene).ok()) {
                self.colliders.follow_meshes(&mut scene.graph);
            }
            let refits = self.colliders.take_refits();
            if self.history.is_top_fresh() {
                self.history.join(refits, editor);
            }
        }
    }

    pub fn note_edit(&mut self, editor: &mut Editor) {
        self.history.after(editor);
        self.ghost_edits.after_edit(editor, &self.colliders.index);
        self.join_refits(editor);
        self.settling = SETTLING_UPDATES;
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        if matches!(message.data(), Some(MenuItemMessage::Click)) && message.destination() == self.menu_item {
            let interface = editor.engine.user_interfaces.first();
            if !interface[self.window].visibility() {
                interface.send(
                    self.window,
                    WindowMessage::Open { alignment: WindowAlignment::Center, modal: false, focus_content: false },
                );
            }
        }
        let Some(mut open) =
            OpenScene::of(editor, &self.colliders.index).filter(|open| Some(open.tab.scene) == self.scene)
        else {
            return;
        };
        self.tabs.handle(message, open.interface);
        self.probe.handle(message, &mut open);
        self.place.handle(message, &mut open);
        self.enemies.handle(message, &open);
        self.combat.handle(message);
        self.character.handle(message, &open);
        self.problems.handle(message, &mut open);
        self.rewind.handle(message, &open);
        if let Some(recording) = self.explore.handle(message, &mut open) {
            self.rewind.open_at_end(&mut open, recording);
            self.tabs.turn_to(self.rewind.widget, open.interface);
        }
        if let Some(stance) = self.coverage.handle(message, &mut open) {
            self.probe.put_ghost(&mut open, stance.feet, stance.yaw);
        }
        if let Some(attempt) = self.attempts.handle(message, &mut open) {
            self.probe.show_recorded(attempt);
        }
    }

    pub fn update(&mut self, editor: &mut Editor) {
        self.follow_current_tab(editor);
        self.lingering = if self.is_working() { 3 } else { self.lingering.saturating_sub(1) };
        let edited = self.settling == 1;
        self.settling = self.settling.saturating_sub(1);
        let scene = self.scene.and_then(|scene| editor.engine.scenes.try_get_mut(scene).ok());
        if scene.is_some_and(|scene| self.colliders.follow_meshes(&mut scene.graph)) {
            self.problems.note_change();
            self.settling = SETTLING_UPDATES;
        }
        let size = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first()).size;
        let Some(mut open) = OpenScene::of(editor, &self.colliders.index) else {
            let interface = editor.engine.user_interfaces.first_mut();
            self.notice.set(interface, "Open a 3D scene to use Traceur.", None);
            interface[self.overlay].sketch = Sketch::default();
            interface[self.overlay].invalidate_visual();
            return;
        };
        if edited {
            restore_all_inheritance(&mut open.scene.graph);
            ImportedClips::fill_instances(&mut open.scene.graph);
        }
        let mut sketch = Sketch::default();
        let is_open = open.interface[self.window].visibility();
        let is_placing = is_open && self.tabs.is_showing(self.place.widget);
        let is_rewinding = is_open && self.tabs.is_showing(self.rewind.widget);
        // The probe's casts would bury the wires.
        self.probe.update(&mut open, edited, is_open && !is_rewinding, &mut sketch);
        if is_placing {
            sketch = Sketch::default();
        }
        self.place.update(&mut open, edited, is_placing, self.probe.subject(), &mut sketch);
        self.enemies.update(&mut open, edited, is_open && self.tabs.is_showing(self.enemies.widget));
        self.combat.update(
            &mut open,
            edited,
            is_open && !is_rewinding && !self.tabs.is_showing(self.character.widget),
            &mut sketch,
        );
        self.character.update(&mut open, edited, is_open && self.tabs.is_showing(self.character.widget), &mut sketch);
        if is_open {
            self.enemies.draw(&mut open, self.tabs.is_showing(self.enemies.widget), &mut sketch);
            self.coverage.update(&mut open, self.probe.config(), edited);
            self.attempts.update(&mut open);
        }
        self.explore.update(&mut open, is_open && self.tabs.is_showing(self.explore.widget), &mut sketch);
        self.rewind.update(&mut open, is_rewinding, self.settling == 0, &mut sketch);
        self.problems.update(&mut open, edited, self.settling == 0);
        let (notice, color) = self.problems.notice();
        self.notice.set(open.interface, &notice, Some(color));
        let camera = open.tab.camera_controller.camera.to_base();
        open.interface[self.overlay].show(sketch, &open.scene.graph, camera, size);
    }

    /// Handles mean nothing in another scene, so whatever holds one starts afresh.
    fn follow_current_tab(&mut self, editor: &mut Editor) {
        let scene = OpenScene::of(editor, &self.colliders.index).map(|open| open.tab.scene);
        if scene != self.scene || self.settling == SETTLING_UPDATES {
            editor.engine.user_interfaces.first().send(self.tabs.widget, WidgetMessage::Visibility(scene.is_some()));
        }
        if scene != self.scene {
            let left =
                std::mem::replace(&mut self.scene, scene).and_then(|left| editor.engine.scenes.try_get_mut(left).ok());
            let mut left = left.map(|scene| &mut scene.graph);
            self.probe.leave(left.as_deref_mut());
            self.combat.leave(left.as_deref_mut());
            self.rewind.leave(left.as_deref_mut());
            self.character.leave(left);
            self.explore.clear();
            self.coverage.clear();
            self.enemies.clear();
            self.place.leave();
            self.problems.clear(editor.engine.user_interfaces.first_mut());
            self.colliders = Colliders::default();
            self.settling = SETTLING_UPDATES;
        }
    }
}
