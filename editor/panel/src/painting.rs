//! Boxes and words, for the widgets that draw themselves.

use fyrox::core::{algebra::Vector2, color::Color, math::Rect};
use fyrox_ui::{
    brush::Brush,
    draw::{CommandTexture, Draw, DrawingContext},
    font::FontResource,
    formatted_text::FormattedTextBuilder,
    widget::Widget,
};

pub struct Painter<'a> {
    pub widget: &'a Widget,
    pub font: &'a FontResource,
    pub drawing: &'a mut DrawingContext,
}

impl Painter<'_> {
    pub fn fill(&mut self, area: Rect<f32>, color: Color) {
        self.drawing.push_rect_filled(&area, None);
        self.drawing.commit(
            self.widget.clip_bounds(),
            Brush::Solid(color),
            CommandTexture::None,
            &self.widget.material,
            None,
        );
    }

    /// Centres words in an area, unless they are too wide for it, and says whether they fitted.
    pub fn write(&mut self, area: Rect<f32>, words: &str, color: Color) -> bool {
        let text =
            FormattedTextBuilder::new(self.font.clone()).with_text(words.to_owned()).with_brush(Brush::Solid(color));
        let mut text = text.with_font_size(13.0.into()).build();
        text.set_constraint(Vector2::repeat(f32::INFINITY));
        let size = text.measure_and_arrange();
        if size.x < area.w() {
            self.drawing.draw_text(
                self.widget.clip_bounds(),
                (area.center() - size / 2.0).map(f32::round),
                &self.widget.material,
                &text,
            );
        }
        size.x < area.w()
    }
}
