//! Reads a rendered frame back from the window.

use fyrox::{
    engine::Engine,
    graphics::{
        error::FrameworkError,
        framebuffer::{Attachment, ReadTarget},
        gpu_texture::PixelKind,
    },
    renderer::ui_renderer::UiRenderInfo,
};
use image::{DynamicImage, RgbImage, RgbaImage};

/// Draws a frame and returns it. The engine's own `render` swaps buffers before anyone can read.
pub fn render_and_read(engine: &mut Engine) -> Result<RgbImage, FrameworkError> {
    // This lets the renderer do its own housekeeping, and shows the frame.
    engine.render()?;
    let elapsed = engine.elapsed_time();
    let resource_manager = &engine.resource_manager;
    let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
    for (handle, scene) in engine.scenes.pair_iter() {
        renderer.render_scene(handle, scene, elapsed, 0.0, resource_manager)?;
    }
    for ui in engine.user_interfaces.iter() {
        renderer.render_ui(UiRenderInfo {
            ui,
            render_target: None,
            clear_color: Default::default(),
            resource_manager,
        })?;
    }
    let (width, height) = renderer.get_frame_size();
    let server = renderer.graphics_server();
    let texture = server.create_2d_render_target("Capture", PixelKind::RGBA8, width as usize, height as usize)?;
    let copy = server.create_frame_buffer(None, vec![Attachment::color(texture)])?;
    let (right, top) = (width as i32, height as i32);
    server.back_buffer().blit_to(&copy, 0, 0, right, top, 0, top, right, 0, true, false, false);
    let image = copy.read_pixels(ReadTarget::Color(0)).and_then(|pixels| RgbaImage::from_raw(width, height, pixels));
    let image = image.ok_or_else(|| FrameworkError::Custom("the frame cannot be read back".to_owned()))?;
    Ok(DynamicImage::from(image).into_rgb8())
}
