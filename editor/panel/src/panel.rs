//! The window, and the order in which its pages run.

use crate::{
    colliders::Colliders,
    docking,
    ghost::GhostEdits,
    open_scene::OpenScene,
    pages::{AttemptsPage, CoveragePage, EnemiesPage, PlacePage, ProbePage, ProblemsPage},
    widgets::{self, Label, Widget},
};
use fyrox::{
    core::{Uuid, pool::Handle, uuid},
    scene::Scene,
};
use fyrox_ui::{
    BuildContext, Thickness,
    grid::{Column, GridBuilder, Row},
    menu::{MenuItem, MenuItemMessage},
    message::UiMessage,
    scroll_viewer::ScrollViewerBuilder,
    tab_control::{TabControlBuilder, TabDefinition},
    text::TextBuilder,
    widget::{WidgetBuilder, WidgetMessage},
    window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, menu::create_menu_item};
use traceur::internal::{Overlay, Sketch, palette};

const MENU_ITEM: Uuid = uuid!("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b780");
/// Casts see an edit only this many updates later, and the editor must not sleep before then.
const SETTLING_UPDATES: u32 = 4;

pub struct Panel {
    window: Handle<Window>,
    menu_item: Handle<MenuItem>,
    overlay: Handle<Overlay>,
    tabs: Widget,
    notice: Label,
    probe: ProbePage,
    coverage: CoveragePage,
    attempts: AttemptsPage,
    enemies: EnemiesPage,
    place: PlacePage,
    problems: ProblemsPage,
    colliders: Colliders,
    ghost_edits: GhostEdits,
    scene: Option<Handle<Scene>>,
    settling: u32,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let interface = editor.engine.user_interfaces.first_mut();
        let context = &mut interface.build_ctx();
        let (probe, coverage, attempts) =
            (ProbePage::new(context), CoveragePage::new(context), AttemptsPage::new(context));
        let (place, problems, notice) = (PlacePage::new(context), ProblemsPage::new(context), Label::new(context));
        let enemies = EnemiesPage::new(context);
        let pages = [
            ("Probe", probe.widget),
            ("Coverage", coverage.widget),
            ("Attempts", attempts.widget),
            ("Enemies", enemies.widget),
            ("Place", place.widget),
            ("Problems", problems.widget),
        ];
        let tabs = build_tabs(context, pages);
        context[notice.widget].set_row(1);
        let content = GridBuilder::new(WidgetBuilder::new().with_child(tabs).with_child(notice.widget))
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
        let (colliders, ghost_edits) = Default::default();
        Self {
            window,
            menu_item,
            overlay,
            tabs,
            notice,
            probe,
            coverage,
            attempts,
            enemies,
            place,
            problems,
            colliders,
            ghost_edits,
            scene: None,
            settling: SETTLING_UPDATES,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.settling > 0 || self.probe.is_playing() || self.coverage.is_running() || self.enemies.is_busy()
    }

    pub fn note_command(&mut self, editor: &Editor) {
        self.ghost_edits.before_command(editor);
    }

    pub fn note_edit(&mut self, editor: &mut Editor) {
        self.ghost_edits.after_edit(editor);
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
        let Some(mut open) = OpenScene::of(editor).filter(|open| Some(open.tab.scene) == self.scene) else { return };
        self.probe.handle(message, &mut open);
        self.place.handle(message, &mut open);
        self.enemies.handle(message, &open);
        if self.problems.handle(message, &mut open) {
            self.enemies.start_bake(&open);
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
        let edited = self.settling == 1;
        self.settling = self.settling.saturating_sub(1);
        let size = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first()).size;
        let Some(mut open) = OpenScene::of(editor) else {
            let interface = editor.engine.user_interfaces.first_mut();
            self.notice.set(interface, "Open a 3D scene to use Traceur.", None);
            interface[self.overlay].sketch = Sketch::default();
            interface[self.overlay].invalidate_visual();
            return;
        };
        if self.colliders.follow_meshes(&mut open) {
            self.settling = SETTLING_UPDATES;
        }
        let mut sketch = Sketch::default();
        let is_open = open.interface[self.window].visibility();
        self.probe.update(&mut open, edited, is_open, &mut sketch);
        self.enemies.update(&mut open, edited);
        if is_open {
            self.enemies.draw(&mut open, &mut sketch);
            self.coverage.update(&mut open, self.probe.blueprint(), edited);
            self.attempts.update(&mut open);
        }
        if edited {
            self.problems.refresh(&mut open);
        }
        let notice = match self.problems.count() {
            0 => String::new(),
            count => format!("Problems in this scene: {count}"),
        };
        self.notice.set(open.interface, &notice, Some(palette::NEAR_MISS));
        let camera = open.tab.camera_controller.camera.to_base();
        open.interface[self.overlay].show(sketch, &open.scene.graph, camera, size);
    }

    /// Handles mean nothing in another scene, so whatever holds one starts afresh.
    fn follow_current_tab(&mut self, editor: &mut Editor) {
        let scene = OpenScene::of(editor).map(|open| open.tab.scene);
        if scene != self.scene || self.settling == SETTLING_UPDATES {
            editor.engine.user_interfaces.first().send(self.tabs, WidgetMessage::Visibility(scene.is_some()));
        }
        if scene != self.scene {
            let left =
                std::mem::replace(&mut self.scene, scene).and_then(|left| editor.engine.scenes.try_get_mut(left).ok());
            self.probe.leave(left.map(|scene| &mut scene.graph));
            self.coverage.clear();
            self.enemies.clear();
            self.problems.clear(editor.engine.user_interfaces.first_mut());
            self.colliders = Colliders::default();
            self.settling = SETTLING_UPDATES;
        }
    }
}

fn build_tabs(context: &mut BuildContext, pages: [(&str, Widget); 6]) -> Widget {
    let mut tabs = TabControlBuilder::new(WidgetBuilder::new());
    for (title, page) in pages {
        let header = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness {
            left: 2.0,
            right: 2.0,
            top: 4.0,
            bottom: 4.0,
        }))
        .with_text(title)
        .build(context);
        let page = widgets::stack(context, [page]);
        context[page].set_margin(Thickness::uniform(3.0));
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_horizontal_scroll_allowed(false)
            .with_content(page)
            .build(context);
        let (header, content) = (header.to_base(), content.to_base());
        tabs = tabs.with_tab(TabDefinition {
            uuid: Uuid::new_v4(),
            header,
            content,
            can_be_closed: false,
            user_data: None,
        });
    }
    tabs.build(context).to_base()
}
