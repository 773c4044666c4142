//! Gives the panel a column of its own in the editor's layout.

use fyrox_ui::{
    Orientation,
    dock::{
        DockingManagerMessage,
        config::{DockingManagerLayoutDescriptor, SplitTilesDescriptor, TileContentDescriptor, TileDescriptor},
    },
};
use fyroxed_base::Editor;

/// The window's name in saved layouts.
pub const WINDOW_NAME: &str = "TraceurPanel";

/// Docks the window, unless a saved layout already says where it goes.
pub fn dock(editor: &mut Editor) {
    add_column(&mut editor.default_layout);
    let mut layout = editor.settings.windows.layout.clone().unwrap_or_else(|| editor.default_layout.clone());
    add_column(&mut layout);
    editor.engine.user_interfaces.first().send(editor.docking_manager, DockingManagerMessage::Layout(layout));
}

fn add_column(layout: &mut DockingManagerLayoutDescriptor) {
    if layout.has_window(WINDOW_NAME)
        || layout.floating_windows.iter().any(|window| window.name.as_str() == WINDOW_NAME)
    {
        return;
    }
    let panel = TileDescriptor { content: TileContentDescriptor::Window(WINDOW_NAME.into()) };
    let children = [layout.root_tile_descriptor.take().unwrap_or_default(), panel].map(Box::new);
    let split = SplitTilesDescriptor { splitter: 0.765, orientation: Orientation::Horizontal, children };
    layout.root_tile_descriptor = Some(TileDescriptor { content: TileContentDescriptor::SplitTiles(split) });
}
