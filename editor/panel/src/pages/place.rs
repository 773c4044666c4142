//! Adds prefabs and colliders.

use crate::{
    commands,
    open_scene::OpenScene,
    widgets::{self, Label, Widget, is_clicked},
};
use fyrox_ui::{BuildContext, message::UiMessage};
use traceur::internal::palette;

const GROUPS: [(&str, &[&str]); 3] = [
    ("Characters", &["Player", "Wanderer", "Jumper", "Wrath"]),
    ("Obstacles", &["Wall", "Fence", "Crate", "Rail", "Window", "Block", "Ladder"]),
    ("Markers", &["Goal"]),
];

pub struct PlacePage {
    pub widget: Widget,
    prefabs: Vec<(Widget, &'static str)>,
    collider: Widget,
    error: Label,
}

impl PlacePage {
    pub fn new(context: &mut BuildContext) -> Self {
        let mut parts = vec![widgets::paragraph(
            context,
            "Things are added on the surface in the middle of the view. Resize an obstacle with the scale gizmo; its colliders follow.",
        )];
        let mut prefabs = Vec::new();
        for (title, names) in GROUPS {
            let buttons: Vec<_> =
                names.iter().map(|name| widgets::button(context, name, &format!("Add the {name} prefab."))).collect();
            parts.extend([widgets::heading(context, title), widgets::even_columns(context, 3, &buttons)]);
            prefabs.extend(buttons.into_iter().zip(names.iter().copied()));
        }
        let collider = widgets::button(
            context,
            "Give the selected mesh a collider",
            "Add a static collider of the mesh's own triangles.",
        );
        let error = Label::new(context);
        parts.extend([widgets::heading(context, "Your own meshes"), collider, error.widget]);
        Self { widget: widgets::stack(context, parts), prefabs, collider, error }
    }

    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) {
        let result = match self.prefabs.iter().find(|(button, _)| is_clicked(message, *button)) {
            Some((_, name)) => commands::place_prefab(open, &name.to_lowercase()),
            None if is_clicked(message, self.collider) => commands::add_static_colliders(open, &open.selected.clone()),
            None => return,
        };
        self.error.set(open.interface, &result.err().unwrap_or_default(), Some(palette::REFUSED));
    }
}
