//! Bakes the navmesh, and shows how enemies will get about.

use crate::{
    baker::Baker,
    commands,
    navigation_view::{NavigationView, sketch_enemies},
    open_scene::OpenScene,
    widgets::{self, Label, Switch, Widget, is_clicked},
};

use fyrox_ui::{BuildContext, message::UiMessage, progress_bar::ProgressBarMessage};
use traceur::{
    Enemy, NavmeshBake,
    internal::{Blueprint, Sketch, find_navmesh, palette},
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
    baker: Option<Baker>,
    view: Option<NavigationView>,
    /// What there is to say of the navmesh. An error is a warning.
    verdict: Result<String, String>,
}

impl EnemiesPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let bake = widgets::button(
            context,
            "Bake navmesh",
            "Bake the navmesh and its links from the scene's static colliders.",
        );
        let cancel = widgets::button(context, "Cancel bake", "Stop, and keep the navmesh that there is.");
        let (progress, status, path) = (widgets::progress_bar(context), Label::new(context), Label::new(context));
        let layers =
            [("Navmesh", palette::NAVMESH), ("Links", palette::LINKS[0]), ("Sight and patrols", palette::SIGHT)].map(
                |(name, color)| {
                    let legend = widgets::legend(context, color, name);
                    Switch::new(context, name, legend, true)
                },
            );
        let [vault, jump, drop, mantle] = palette::LINKS;
        let legend = [
            ("Vault link", vault),
            ("Jump link", jump),
            ("Drop link", drop),
            ("Mantle link", mantle),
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
            baker: None,
            view: None,
            verdict: Ok(String::new()),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.baker.is_some() || self.view.as_ref().is_some_and(NavigationView::is_rehearsing)
    }

    pub fn clear(&mut self) {
        (self.baker, self.view) = (None, None);
    }

    pub fn start_bake(&mut self, open: &OpenScene) {
        let traveller = Blueprint::for_navmesh(open.graph(), open.root());
        let (motor, kit) =
            traveller.map(|traveller| (traveller.motor.clone(), traveller.vault().cloned())).unwrap_or_default();
        self.baker = Some(Baker::start(open.solids(), motor, kit));
    }

    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene) {
        self.layers.iter_mut().for_each(|switch| switch.handle(message));
        if is_clicked(message, self.bake) {
            self.start_bake(open);
        } else if is_clicked(message, self.cancel) && self.baker.take().is_some() {
            self.verdict = Err("The bake was cancelled.".to_owned());
            open.interface.send(self.progress, ProgressBarMessage::Progress(0.0));
        }
    }

    pub fn update(&mut self, open: &mut OpenScene, edited: bool) {
        if edited {
            self.verdict = self.read(open);
        }
        if let Some(baker) = &mut self.baker {
            if let Some(result) = baker.advance(open.solids()) {
                self.verdict = result
                    .map(|baked| commands::store_bake(open, &baked))
                    .map(|()| "Baked.".to_owned())
                    .map_err(|error| error.to_string());
                self.baker = None;
            }
            open.interface
                .send(self.progress, ProgressBarMessage::Progress(self.baker.as_ref().map_or(0.0, Baker::progress)));
        }
        if let Some(view) = &mut self.view {
            view.rehearse_some(open.solids());
        }
        let blocked = self.view.as_ref().map_or(0, NavigationView::blocked_links);
        let status = match (&self.baker, self.verdict.clone()) {
            (Some(baker), _) => Ok(format!("Baking: {:.0}%", 100.0 * baker.progress())),
            (None, Ok(words)) if blocked > 0 => Err(format!("{words} Links that cannot be crossed: {blocked}.")),
            (None, verdict) => verdict,
        };
        self.status.tell(open.interface, &status);
    }

    /// The layers would bury other pages' drawings, so they show only with this page.
    pub fn draw(&mut self, open: &mut OpenScene, is_showing: bool, sketch: &mut Sketch) {
        let [navmesh, links, enemies] = self.layers.each_ref().map(|layer| layer.on && is_showing);
        if let Some(view) = self.view.as_ref().filter(|_| navmesh) {
            view.draw_surface(open);
        }
        let graph = open.graph();
        if let Some(view) = self.view.as_ref().filter(|_| links) {
            view.sketch_links(sketch, graph[open.tab.camera_controller.camera].global_position());
        }
        if enemies {
            sketch_enemies(open, self.view.as_mut(), sketch);
        }

        let path = match (open.selected_with::<Enemy>(), &mut self.view) {
            (None, _) => Ok("Select an enemy.".to_owned()),
            (Some(_), None) => Err("There is no navmesh to find a path on. Bake one.".to_owned()),
            (Some((node, settings)), Some(view)) => view.explain_path(open, node, settings, sketch),
        };
        self.path.tell(open.interface, &path);
    }

    fn read(&mut self, open: &OpenScene) -> Result<String, String> {
        self.view = None;
        let graph = open.graph();
        let navmesh =
            find_navmesh(graph).ok_or("There is no navmesh. Without one, the game bakes one each time it starts.")?;
        let traveller =
            Blueprint::for_navmesh(graph, open.root()).ok_or("Add an enemy or a player to see the navmesh.")?;
        let is_baked = navmesh.has_script::<NavmeshBake>();
        let is_stale = is_baked && NavmeshBake::of(graph).is_stale(open.solids(), &traveller.motor, traveller.vault());
        self.view = NavigationView::read(open.solids(), traveller).transpose()?;
        let navigator = self.view.as_ref().map(|view| &view.navigator).ok_or("There is no navmesh.")?;
        if is_stale {
            return Err("The bake is out of date: the level or a setting has changed since.".to_owned());
        }
        let state = if is_baked { "Up to date" } else { "Drawn by hand" };
        let summary =
            format!("{state}: {} triangles and {} links.", navigator.surface.triangles.len(), navigator.links.len());
        navigator.mistakes.first().map_or(Ok(summary), |(_, mistake)| Err(mistake.clone()))
    }
}
