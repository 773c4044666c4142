//! A widget that draws plain shapes over the whole view.

use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    gui::{
        BuildContext, Control, UiNode, UserInterface,
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};

/// In pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Box(Rect<f32>),
    /// Its ends and its width.
    Line(Vector2<f32>, Vector2<f32>, f32),
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b790")]
#[reflect(derived_type = "UiNode")]
pub struct Canvas {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    pub shapes: Vec<(Shape, Color)>,
}

fyrox::gui::define_widget_deref!(Canvas);

impl Canvas {
    pub fn build(context: &mut BuildContext) -> Handle<Self> {
        let widget = WidgetBuilder::new().with_hit_test_visibility(false).build(context);
        context.add(Self { widget, shapes: Vec::new() })
    }
}

impl Control for Canvas {
    fn draw(&self, drawing: &mut DrawingContext) {
        for (shape, color) in &self.shapes {
            match *shape {
                Shape::Box(area) => drawing.push_rect_filled(&area, None),
                Shape::Line(from, to, width) => drawing.push_line(from, to, width),
            }
            drawing.commit(self.clip_bounds(), Brush::Solid(*color), CommandTexture::None, &self.material, None);
        }
    }

    fn handle_routed_message(&mut self, interface: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(interface, message);
    }
}
