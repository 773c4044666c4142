//! A widget that shows a clip's spans and a playhead.

use fyrox::core::{
    algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
    visitor::prelude::*,
};
use fyrox_ui::{
    BuildContext, Control, Thickness, UiNode, UserInterface,
    brush::Brush,
    draw::{CommandTexture, Draw, DrawingContext},
    font::FontResource,
    formatted_text::FormattedTextBuilder,
    message::{MouseButton, UiMessage},
    widget::{Widget, WidgetBuilder, WidgetMessage},
};

const LANE_HEIGHT: f32 = 22.0;
const INK: Color = Color::opaque(18, 20, 26);

/// A span, with its ends as shares of the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub name: String,
    pub lane: u8,
    pub ends: [f32; 2],
    pub color: Color,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b781")]
#[reflect(derived_type = "UiNode")]
pub struct Timeline {
    widget: Widget,
    font: FontResource,
    #[visit(skip)]
    #[reflect(hidden)]
    pub bars: Vec<Bar>,
    /// The playhead, as a share of the timeline. At none, nothing is being previewed.
    pub playhead: Option<f32>,
    /// Where the mouse last put the playhead, until someone takes that up.
    pub dragged_to: Option<f32>,
    dragged: bool,
}

fyrox_ui::define_widget_deref!(Timeline);

impl Timeline {
    pub fn build(context: &mut BuildContext, name: &str) -> Handle<Self> {
        let widget = WidgetBuilder::new()
            .with_name(name)
            .with_height(2.0 * LANE_HEIGHT + 8.0)
            .with_margin(Thickness::uniform(3.0));
        let widget = widget.build(context);
        context.add(Self { widget, font: context.default_font(), ..Self::default() })
    }

    fn fill(&self, drawing: &mut DrawingContext, area: Rect<f32>, color: Color) {
        drawing.push_rect_filled(&area, None);
        drawing.commit(self.clip_bounds(), Brush::Solid(color), CommandTexture::None, &self.material, None);
    }

    fn drag_to(&mut self, cursor: Vector2<f32>) {
        let bounds = self.screen_bounds();
        self.dragged_to = Some(((cursor.x - bounds.x()) / bounds.w().max(1.0)).clamp(0.0, 1.0));
    }
}

impl Control for Timeline {
    fn draw(&self, drawing: &mut DrawingContext) {
        let bounds = self.bounding_rect();
        self.fill(drawing, bounds, INK);
        for bar in &self.bars {
            let [left, right] = bar.ends.map(|share| share * bounds.w());
            let area =
                Rect::new(left + 1.0, 5.0 + LANE_HEIGHT * f32::from(bar.lane), right - left - 2.0, LANE_HEIGHT - 2.0);
            self.fill(drawing, area, bar.color);
            let text =
                FormattedTextBuilder::new(self.font.clone()).with_text(bar.name.clone()).with_brush(Brush::Solid(INK));
            let mut text = text.with_font_size(13.0.into()).build();
            text.set_constraint(Vector2::repeat(f32::INFINITY));
            let size = text.measure_and_arrange();
            if size.x < area.w() {
                drawing.draw_text(
                    self.clip_bounds(),
                    (area.center() - size / 2.0).map(f32::round),
                    &self.material,
                    &text,
                );
            }
        }
        if let Some(share) = self.playhead {
            let across = share * (bounds.w() - 5.0);
            self.fill(drawing, Rect::new(across, 0.0, 5.0, bounds.h()), INK);
            self.fill(drawing, Rect::new(across + 1.0, 0.0, 3.0, bounds.h()), Color::opaque(255, 112, 36));
        }
    }

    fn handle_routed_message(&mut self, interface: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(interface, message);
        match message.data() {
            Some(&WidgetMessage::MouseDown { pos, button: MouseButton::Left }) => {
                interface.capture_mouse(self.handle());
                self.dragged = true;
                self.drag_to(pos);
            }
            Some(&WidgetMessage::MouseMove { pos, .. }) if self.dragged => self.drag_to(pos),
            Some(WidgetMessage::MouseUp { .. }) if self.dragged => {
                interface.release_mouse_capture();
                self.dragged = false;
            }
            _ => {}
        }
    }
}
