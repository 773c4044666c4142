//! Holds the window's cursor for a player, and lets it go.

use fyrox::{
    core::pool::Handle,
    engine::GraphicsContext,
    graph::SceneGraph,
    scene::{Scene, SceneContainer, node::Node},
    script::ScriptContext,
    window::CursorGrabMode,
};
use std::cell::Cell;

thread_local!(static HOLDER: Cell<Option<(Handle<Scene>, Handle<Node>)>> = const { Cell::new(None) });

/// The window's cursor.
#[derive(Clone, Copy, Debug)]
pub struct Cursor;

impl Cursor {
    /// Whether it is held and hidden. A window may refuse that, as one that is not yet on screen does.
    pub fn is_held() -> bool {
        HOLDER.get().is_some()
    }

    /// Tries to hold it for a script's node.
    pub fn hold(context: &ScriptContext) {
        let GraphicsContext::Initialized(graphics) = &*context.graphics_context else { return };
        // Each platform offers only one of the two ways to hold a cursor.
        let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
        let is_held = modes.into_iter().any(|mode| graphics.window.set_cursor_grab(mode).is_ok());
        graphics.window.set_cursor_visible(!is_held);
        HOLDER.set(is_held.then_some((context.scene_handle, context.handle)));
    }

    /// Lets it go, and shows it.
    pub fn free(graphics: &GraphicsContext) {
        if let GraphicsContext::Initialized(graphics) = graphics {
            let _ = graphics.window.set_cursor_grab(CursorGrabMode::None);
            graphics.window.set_cursor_visible(true);
        }
        HOLDER.set(None);
    }

    /// Frees it if the node that holds it is gone, or no longer needs it.
    pub(crate) fn free_if_abandoned(scenes: &SceneContainer, graphics: &GraphicsContext, needs: fn(&Node) -> bool) {
        let Some((scene, node)) = HOLDER.get() else { return };
        let holder = scenes.try_get(scene).ok().and_then(|scene| scene.graph.try_get_node(node).ok());
        if !holder.is_some_and(needs) {
            Self::free(graphics);
        }
    }
}
