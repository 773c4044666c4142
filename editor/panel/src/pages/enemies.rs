//! Shows the navmesh as it follows the scene, and how enemies will get about.

use crate::{
    commands,
    navigation_view::{NavigationView, sketch_enemies, sketch_ranges},
    navmeshes::Navmeshes,
    open_scene::OpenScene,
    widgets::{self, Label, Switch, Widget, is_clicked},
};

use fyrox::graph::SceneGraph;
use fyrox_ui::{BuildContext, message::UiMessage, progress_bar::ProgressBarMessage};
use traceur::{
    Enemy,
    internal::{BakeError, Sketch, bad_link_message, palette},
};

pub struct EnemiesPage {
    pub widget: Widget,
    bake: Widget,
    cancel: Widget,
    progress: Widget,
    status: Label,
    path: Label,
    /// The navmesh, its links, and the enemies' sight and patrols.
    layers: [Switch; 3],
    navmeshes: Option<Navmeshes>,
    view: Option<NavigationView>,
    work: Work,
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Follow,
    /// The navmeshes go into the scene once they are up to date.
    Store,
    /// Until the next edit.
    Cancelled,
}

impl EnemiesPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let bake = widgets::button(
            context,
            "Bake navmesh",
            "Store the navmesh in the scene, with its settings. A large level then starts sooner.",
        );
        let cancel = widgets::button(context, "Cancel bake", "Stop until the next edit.");
        let (progress, status, path) = (widgets::progress_bar(context), Label::new(context), Label::new(context));
        let layers =
            [("Navmesh", palette::NAVMESH), ("Links", palette::link("vault")), ("Sight and patrols", palette::SIGHT)]
                .map(|(name, color)| {
                    let legend = widgets::legend(context, color, name);
                    Switch::new(context, name, legend, true)
                });
        let [vault, jump, drop, mantle] = ["vault", "jump", "drop", "mantle"].map(palette::link);
        let legend = [
            ("Vault link", vault),
            ("Jump link", jump),
            ("Drop link", drop),
            ("Mantle link", mantle),
            ("Over or down", palette::link("climb_over")),
            ("Catch or hang", palette::link("hang")),
            ("Slide or crouch", palette::link("slide")),
            ("Ladder", palette::link("ladder")),
            ("Lift", palette::link("ride")),
            ("Push", palette::link("push")),
            ("Other move", palette::link("")),
            ("Blocked link", palette::REFUSED),
            ("Patrol", palette::AUTHORED),
            ("Path", palette::PATH),
        ];
        let legend = legend.map(|(name, color)| widgets::legend(context, color, name));
        let parts = [
            widgets::even_columns(context, 2, &[bake, cancel]),
            progress,
            status.widget,
            widgets::heading(context, "Path to the player"),
            path.widget,
            widgets::heading(context, "Layers"),
            widgets::even_columns(context, 2, &layers.each_ref().map(|layer| layer.widget)),
            widgets::heading(context, "Legend"),
            widgets::even_columns(context, 2, &legend),
        ];
        Self {
            widget: widgets::stack(context, parts),
            bake,
            cancel,
            progress,
            status,
            path,
            layers,
            navmeshes: None,
            view: None,
            work: Work::Follow,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.progress().is_some() || self.view.as_ref().is_some_and(NavigationView::is_rehearsing)
    }

    pub fn clear(&mut self) {
        (self.navmeshes, self.view, self.work) = (None, None, Work::Follow);
    }

    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene) {
        self.layers.iter_mut().for_each(|switch| switch.handle(message));
        if is_clicked(message, self.bake) {
            (self.navmeshes, self.work) = (Some(Navmeshes::read(open, true, self.navmeshes.take())), Work::Store);
        } else if is_clicked(message, self.cancel) && self.progress().is_some() {
            (self.navmeshes, self.view, self.work) = (None, None, Work::Cancelled);
        }
    }

    /// Nothing is baked until somebody looks.
    pub fn update(&mut self, open: &mut OpenScene, edited: bool, is_showing: bool) {
        let enemy = open.selected_with::<Enemy>().map(|(node, _)| node);
        if edited && self.work == Work::Cancelled {
            self.work = Work::Follow;
        }
        let is_wanted = self.work == Work::Follow && (is_showing || enemy.is_some());
        if self.navmeshes.as_ref().map_or(is_wanted, |_| edited) {
            self.navmeshes = Some(Navmeshes::read(open, self.work == Work::Store, self.navmeshes.take()));
        }
        if let Some(navmeshes) =
            self.navmeshes.as_mut().filter(|own| is_wanted || self.work == Work::Store || own.progress().is_some())
        {
            navmeshes.follow(open);
            let eye = open.graph()[open.tab.camera_controller.camera].global_position();
            if let Some((navmesh, profile)) = navmeshes.of(open, enemy) {
                let mut view = self.view.take();
                if edited || view.as_ref().is_none_or(|view| !view.shows(navmesh, eye)) {
                    view = Some(NavigationView::new(navmesh.clone(), eye, view));
                }
                view.iter_mut().for_each(|view| view.rehearse_some(open.solids(), profile));
                self.view = view;
            }
            if self.work == Work::Store && navmeshes.progress().is_none() {
                self.work = Work::Follow;
                if navmeshes.error.is_none() && navmeshes.all().iter().any(|navmesh| navmesh.surface.count() > 0) {
                    commands::store_bake(open, navmeshes.plan.settings.to_node(&navmeshes.all()));
                }
            }
        } else {
            self.view = None;
        }
        open.interface.send(self.progress, ProgressBarMessage::Progress(self.progress().unwrap_or(0.0)));
        self.status.tell(open.interface, &self.verdict(open));
    }

    /// The layers would bury other pages' drawings, so they show only with this page.
    pub fn draw(&mut self, open: &mut OpenScene, is_showing: bool, sketch: &mut Sketch) {
        let [navmesh, links, enemies] = self.layers.each_ref().map(|layer| layer.on && is_showing);
        let view = self.view.as_ref().filter(|view| view.navmesh.surface.count() > 0);
        view.filter(|_| navmesh).inspect(|view| view.draw_surface(open));
        view.filter(|_| links).inspect(|view| view.sketch_links(sketch));
        if enemies {
            sketch_enemies(open, view, sketch);
            if let Some((node, settings)) = open.selected_with::<Enemy>() {
                sketch_ranges(&open.graph()[node], settings, sketch);
                let profile = self.navmeshes.as_ref().and_then(|own| own.of(open, Some(node)));
                view.zip(profile).inspect(|(view, (_, profile))| view.sketch_cover(open, node, profile, sketch));
            }
        }
        let path = match (open.selected_with::<Enemy>(), view) {
            (None, _) => Ok("Select an enemy.".to_owned()),
            (Some(_), None) => Err("There is no navmesh to find a path on yet.".to_owned()),
            (Some((node, settings)), Some(view)) => view.explain_path(open, node, settings, sketch),
        };
        self.path.tell(open.interface, &path);
    }

    fn progress(&self) -> Option<f32> {
        self.navmeshes.as_ref()?.progress()
    }

    /// What there is to say of the navmesh. An error is a warning.
    fn verdict(&self, open: &OpenScene) -> Result<String, String> {
        let Some((navmeshes, view)) = self.navmeshes.as_ref().zip(self.view.as_ref()) else {
            return if self.work == Work::Cancelled {
                Err("The bake was cancelled.".to_owned())
            } else {
                Ok(String::new())
            };
        };
        let (navmesh, size) = (&view.navmesh, view.navmesh.size());
        let bad_link = navmesh.bad_links.iter().find_map(|&node| open.graph().try_get_node(node).ok());
        let summary = format!(
            "{}: {} triangles and {} links, for a body {:.2} m wide and {:.2} m high.",
            if navmeshes.plan.is_drawn() { "Drawn by hand" } else { "Up to date" },
            navmesh.surface.count(),
            navmesh.links().len(),
            2.0 * size.radius,
            size.height
        );
        match (navmeshes.progress(), &navmeshes.error, bad_link, view.blocked_links()) {
            (Some(share), ..) => Ok(format!("Baking: {:.0}%", 100.0 * share)),
            (_, Some(error), ..) => Err(error.to_string()),
            _ if navmesh.surface.count() == 0 => Err(BakeError::NothingWalkable.to_string()),
            (_, _, Some(node), _) => Err(bad_link_message(node)),
            (.., 0) => Ok(summary),
            (.., blocked) => Err(format!("{summary} Links in view that cannot be crossed: {blocked}.")),
        }
    }
}
