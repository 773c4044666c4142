//! A widget that shows coloured cells over two axes.

use crate::painting::Painter;
use fyrox::core::{
    algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
    visitor::prelude::*,
};
use fyrox_ui::{
    BuildContext, Control, Thickness, UiNode, UserInterface,
    draw::DrawingContext,
    font::FontResource,
    message::UiMessage,
    widget::{Widget, WidgetBuilder},
};

const AXIS: Vector2<f32> = Vector2::new(34.0, 16.0);
const WORDS: Color = Color::opaque(200, 204, 210);

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b782")]
#[reflect(derived_type = "UiNode")]
pub struct Chart {
    widget: Widget,
    font: FontResource,
    /// Rows from the bottom up. Cell 0 of each axis stands for one `step`.
    pub cells: Vec<Vec<Color>>,
    pub step: f32,
}

fyrox_ui::define_widget_deref!(Chart);

impl Chart {
    pub fn build(context: &mut BuildContext) -> Handle<Self> {
        let widget = WidgetBuilder::new().with_height(130.0).with_margin(Thickness::uniform(3.0)).build(context);
        context.add(Self { widget, font: context.default_font(), ..Self::default() })
    }
}

impl Control for Chart {
    fn draw(&self, drawing: &mut DrawingContext) {
        let Some(columns) = self.cells.first().map(Vec::len) else { return };
        let mut painter = Painter { widget: &self.widget, font: &self.font, drawing };
        let plot = self.bounding_rect().size - AXIS;
        let size = Vector2::new(plot.x / columns as f32, plot.y / self.cells.len() as f32);
        let tick =
            |index: usize| (index + 1).is_multiple_of(10).then(|| format!("{:.1}", (index + 1) as f32 * self.step));
        for (row, colors) in self.cells.iter().enumerate() {
            let (top, mut left) = (plot.y - (row + 1) as f32 * size.y, AXIS.x);
            for run in colors.chunk_by(|a, b| a == b) {
                painter.fill(Rect::new(left, top, size.x * run.len() as f32, size.y), run[0]);
                left += size.x * run.len() as f32;
            }
            tick(row).into_iter().for_each(|tick| _ = painter.write(Rect::new(0.0, top, AXIS.x, size.y), &tick, WORDS));
        }
        for (column, tick) in (0..columns).filter_map(|column| Some((column, tick(column)?))) {
            painter.write(
                Rect::new(AXIS.x + (column as f32 + 0.5) * size.x - 15.0, plot.y, 30.0, AXIS.y),
                &tick,
                WORDS,
            );
        }
    }

    fn handle_routed_message(&mut self, interface: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(interface, message);
    }
}
