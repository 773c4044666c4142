//! Lays the editor's windows out round the panel.

use fyrox_ui::{
    Orientation,
    dock::{
        DockingManagerMessage,
        config::{
            DockingManagerLayoutDescriptor, MultiWindowDescriptor, SplitTilesDescriptor, TileContentDescriptor,
            TileDescriptor,
        },
    },
};
use fyroxed_base::Editor;

/// The window's name in saved layouts.
pub const WINDOW_NAME: &str = "TraceurPanel";
/// The shares of the width that the columns beside the view take.
const LEFT: f32 = 0.175;
const RIGHT: f32 = 0.18;

/// A layout that the user has saved is kept, and gets a column for the panel if it has no place for that.
pub fn dock(editor: &mut Editor) {
    editor.default_layout.root_tile_descriptor = Some(first_layout());
    let mut layout = editor.settings.windows.layout.clone().unwrap_or_else(|| editor.default_layout.clone());
    add_column(&mut layout);
    editor.engine.user_interfaces.first().send(editor.docking_manager, DockingManagerMessage::Layout(layout));
}

/// The view has the whole height. What is seldom needed shares tabs below the Inspector.
fn first_layout() -> TileDescriptor {
    let names = ["AssetBrowser", "LogPanel", "CommandStackPanel", "AudioPanel"].map(Into::into).into();
    let seldom =
        TileDescriptor { content: TileContentDescriptor::MultiWindow(MultiWindowDescriptor { index: 1, names }) };
    let left = split(Orientation::Vertical, 0.27, [window("WorldOutliner"), window(WINDOW_NAME)]);
    let right = split(Orientation::Vertical, 0.72, [window("Inspector"), seldom]);
    let rest = split(Orientation::Horizontal, 1.0 - RIGHT / (1.0 - LEFT), [window("SceneViewer"), right]);
    split(Orientation::Horizontal, LEFT, [left, rest])
}

fn add_column(layout: &mut DockingManagerLayoutDescriptor) {
    if !layout.has_window(WINDOW_NAME)
        && layout.floating_windows.iter().all(|window| window.name.as_str() != WINDOW_NAME)
    {
        let others = layout.root_tile_descriptor.take().unwrap_or_default();
        layout.root_tile_descriptor = Some(split(Orientation::Horizontal, 1.0 - RIGHT, [others, window(WINDOW_NAME)]));
    }
}

fn window(name: &str) -> TileDescriptor {
    TileDescriptor { content: TileContentDescriptor::Window(name.into()) }
}

fn split(orientation: Orientation, splitter: f32, children: [TileDescriptor; 2]) -> TileDescriptor {
    let tiles = SplitTilesDescriptor { splitter, orientation, children: children.map(Box::new) };
    TileDescriptor { content: TileContentDescriptor::SplitTiles(tiles) }
}
