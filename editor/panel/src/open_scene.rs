//! The parts of the editor that the panel's pages work with.

use crate::widgets::Widget;
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        Uuid,
        algebra::Vector2,
        futures::executor::block_on,
        math::{Rect, ray::Ray},
        pool::Handle,
    },
    engine::SerializationContext,
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::{Scene, graph::Graph, node::Node},
    script::ScriptTrait,
};
use fyrox_ui::UserInterface;
use fyroxed_base::{
    Editor,
    message::MessageSender,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};
use std::{path::Path, sync::Arc};
use traceur::{
    Solids,
    internal::{SceneSolids, SolidIndex},
    math::{DOWN, UP, Vec3, flat_direction, yaw_of},
};
use traceur_authoring::project::prefab_path;

/// The 3D scene in the current tab.
pub struct OpenScene<'a> {
    pub scene: &'a mut Scene,
    pub tab: &'a mut GameScene,
    pub path: Option<&'a Path>,
    pub selected: Vec<Handle<Node>>,
    pub interface: &'a mut UserInterface,
    pub sender: &'a MessageSender,
    pub resources: &'a ResourceManager,
    pub index: &'a SolidIndex,
    /// The tab's id.
    pub id: Uuid,
    pub is_unsaved: bool,
    /// The editor's tool that has the mouse, such as its move gizmo.
    pub mode: Option<Uuid>,
    /// The widget that shows the scene, and where that is on the screen.
    pub view: (Widget, Rect<f32>),
    pub scripts: &'a Arc<SerializationContext>,
}

impl<'a> OpenScene<'a> {
    pub fn of(editor: &'a mut Editor, index: &'a SolidIndex) -> Option<Self> {
        let view = (
            editor.scene_viewer.frame().to_base(),
            editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first()),
        );
        let entry = editor.scenes.current_scene_entry_mut();
        let tab = entry.controller.downcast_mut::<GameScene>()?;
        Some(Self {
            scene: editor.engine.scenes.try_get_mut(tab.scene).ok()?,
            tab,
            index,
            path: entry.path.as_deref(),
            id: entry.id,
            is_unsaved: entry.has_unsaved_changes,
            mode: entry.current_interaction_mode,
            view,
            scripts: &editor.engine.serialization_context,
            selected: entry.selection.as_graph().map(|selection| selection.nodes().to_vec()).unwrap_or_default(),
            interface: editor.engine.user_interfaces.first_mut(),
            sender: &editor.message_sender,
            resources: &editor.engine.resource_manager,
        })
    }

    pub fn graph(&self) -> &Graph {
        &self.scene.graph
    }

    pub fn solids(&self) -> Solids<'_> {
        self.index.solids()
    }

    pub fn with_solids(&self) -> SceneSolids<'_> {
        self.index.in_scene(self.graph())
    }

    /// The root of what is saved.
    pub fn root(&self) -> Handle<Node> {
        self.tab.scene_content_root
    }

    /// The root of what is never saved.
    pub fn unsaved_root(&self) -> Handle<Node> {
        self.tab.editor_objects_root.to_base()
    }

    /// The first node with some script that is selected, or is above one that is.
    pub fn selected_with<T: ScriptTrait>(&self) -> Option<(Handle<Node>, &T)> {
        let mut selected = self.selected.iter().filter(|&&node| self.graph().is_valid_handle(node));
        selected.find_map(|&node| self.graph().find_up_map(node, &mut |node| node.try_get_script::<T>()))
    }

    pub fn select(&self, node: Handle<Node>) {
        if self.selected != [node] && self.graph().is_valid_handle(node) {
            self.sender.do_command(ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node))));
        }
    }

    pub fn select_nothing(&self) {
        if !self.selected.is_empty() {
            self.sender.do_command(ChangeSelectionCommand::new(Selection::new_empty()));
        }
    }

    pub fn prefab(&self, name: &str) -> Result<ModelResource, String> {
        let path = prefab_path(name);
        let loaded = path.is_file().then(|| block_on(self.resources.request::<Model>(&path)));
        let loaded = loaded.ok_or_else(|| format!("This project has no {}", path.display()))?;
        loaded.map_err(|error| format!("{} cannot be loaded: {error}", path.display()))
    }

    /// Where in its parent a node must be, to be at a place in the world.
    pub fn local_position(&self, node: Handle<Node>, place: Vec3) -> Vec3 {
        let parent = self.graph().try_get_node(self.graph()[node].parent()).ok();
        parent
            .and_then(|parent| parent.global_transform().try_inverse())
            .map_or(place, |inverse| inverse.transform_point(&place.into()).coords)
    }

    pub fn eye(&self) -> Vec3 {
        self.graph()[self.tab.camera_controller.camera].global_position()
    }

    /// The ray through a pixel of the view, with a direction of length 1.
    pub fn ray(&self, pixel: Vector2<f32>) -> Ray {
        let ray = self.graph()[self.tab.camera_controller.camera].make_ray(pixel, self.view.1.size);
        Ray::new(ray.origin, ray.dir.try_normalize(1e-6).unwrap_or(DOWN))
    }

    /// The pixel of the view at which a point is, unless that is behind the eye.
    pub fn pixel(&self, point: Vec3) -> Option<Vector2<f32>> {
        self.graph()[self.tab.camera_controller.camera].project(point, self.view.1.size)
    }

    /// The spot in the middle of the view, and the yaw of the view.
    pub fn spot_in_view(&self) -> (Vec3, f32) {
        let look = self.graph()[self.tab.camera_controller.camera].look_vector().normalize();
        (self.spot_along(Ray::new(self.eye(), look)), flat_direction(look).map_or(0.0, yaw_of))
    }

    /// The surface that a ray meets. Where there is none, the ground plane stands in, or failing that a point a little
    /// way ahead.
    pub fn spot_along(&self, Ray { origin: eye, dir: look }: Ray) -> Vec3 {
        const FARTHEST: f32 = 500.0;
        let solids = self.solids();
        let surface = solids.ray(eye, look, FARTHEST).map(|hit| {
            // On the side of a wall, the spot is the floor at its foot.
            let floor = solids.ray(hit.point + hit.normal * 0.5, DOWN, FARTHEST).filter(|_| hit.normal.y < 0.5);
            floor.unwrap_or(hit).point
        });
        let to_plane = Some(-eye.y / look.y).filter(|distance| (0.0..FARTHEST).contains(distance));
        surface.unwrap_or(eye + look * to_plane.unwrap_or(6.0))
    }

    /// Moves the view so that it looks down on the whole level.
    pub fn frame_all(&mut self) {
        let mut bounds = fyrox::core::math::aabb::AxisAlignedBoundingBox::default();
        let drawn =
            self.graph().traverse_iter(self.root()).filter(|(_, node)| node.is_mesh() && node.global_visibility());
        // A mesh with no triangles has a box of no size that is turned inside out.
        let boxes = drawn.map(|(_, node)| (node.local_bounding_box(), node.global_transform()));
        boxes.filter(|(own, _)| own.is_valid()).for_each(|(own, place)| bounds.add_box(own.transform(&place)));
        if bounds.is_valid() {
            self.frame(Vec3::new(bounds.center().x, bounds.min.y, bounds.center().z));
            self.tab.camera_controller.set_pitch(1.0);
            self.tab.camera_controller.z_offset = -1.2 * bounds.half_extents().norm().max(4.0);
        }
    }

    /// Moves the view so that it looks at a place from a few metres away.
    pub fn frame(&mut self, place: Vec3) {
        let controller = &mut self.tab.camera_controller;
        controller.z_offset = -5.0;
        if let Ok(pivot) = self.scene.graph.try_get_mut(controller.pivot) {
            pivot.set_position(place + UP * 0.3);
        }
    }
}
