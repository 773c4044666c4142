//! A widget that shows a clip's spans and a playhead.

use crate::painting::Painter;
use fyrox::core::{
    algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
    visitor::prelude::*,
};
use fyrox_ui::{
    BuildContext, Control, Thickness, UiNode, UserInterface,
    draw::DrawingContext,
    font::FontResource,
    message::{MouseButton, UiMessage},
    widget::{Widget, WidgetBuilder, WidgetMessage},
};

/// The room for a name beside a bar that is too short to hold it.
const LABEL_WIDTH: f32 = 84.0;
const LANE_HEIGHT: f32 = 22.0;
/// How near the end of a bar the mouse takes hold of it, in pixels.
const GRIP: f32 = 7.0;
const INK: Color = Color::opaque(18, 20, 26);

/// A span, with its ends as shares of the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub name: String,
    pub lane: u8,
    pub ends: [f32; 2],
    pub color: Color,
}

/// One end of a bar, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub bar: usize,
    pub end: usize,
    pub share: f32,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b781")]
#[reflect(derived_type = "UiNode")]
pub struct SpanEditor {
    widget: Widget,
    font: FontResource,
    #[visit(skip)]
    #[reflect(hidden)]
    pub bars: Vec<Bar>,
    /// The playhead, as a share of the timeline. At none, nothing is being previewed.
    pub playhead: Option<f32>,
    /// Where the mouse last put the playhead, until someone takes that up.
    pub dragged_to: Option<f32>,
    /// Whether the ends of its bars can be dragged.
    pub editable: bool,
    /// An end that was let go, until someone takes that up.
    #[visit(skip)]
    #[reflect(hidden)]
    pub dropped: Option<Edge>,
    #[visit(skip)]
    #[reflect(hidden)]
    held: Option<Edge>,
    dragged: bool,
}

fyrox_ui::define_widget_deref!(SpanEditor);

impl SpanEditor {
    pub fn build(context: &mut BuildContext, name: &str, lanes: u8) -> Handle<Self> {
        let widget = WidgetBuilder::new()
            .with_name(name)
            .with_height(f32::from(lanes) * LANE_HEIGHT + 8.0)
            .with_margin(Thickness::uniform(3.0));
        let widget = widget.build(context);
        context.add(Self { widget, font: context.default_font(), ..Self::default() })
    }

    fn share_at(&self, cursor: Vector2<f32>) -> f32 {
        let bounds = self.screen_bounds();
        ((cursor.x - bounds.x()) / bounds.w().max(1.0)).clamp(0.0, 1.0)
    }

    /// The nearest end of a bar under the cursor. Where two meet, it is that of the bar that the cursor is in.
    fn edge_at(&self, cursor: Vector2<f32>) -> Option<Edge> {
        let (bounds, share) = (self.screen_bounds(), self.share_at(cursor));
        let lane = ((cursor.y - bounds.y() - 4.0) / LANE_HEIGHT) as u8;
        let bars = self.bars.iter().enumerate().filter(|(_, bar)| self.editable && bar.lane == lane);
        let edges = bars.flat_map(|(bar, found)| [0, 1].map(|end| Edge { bar, end, share: found.ends[end] }));
        let pixels = |edge: &Edge| ((edge.share - share) * bounds.w() + [1.0, -1.0][edge.end]).abs();
        edges.filter(|edge| pixels(edge) < GRIP).min_by(|a, b| pixels(a).total_cmp(&pixels(b)))
    }

    /// The playhead follows an edge, so that the pose at the edge shows.
    fn drag_to(&mut self, cursor: Vector2<f32>) {
        const NARROWEST: f32 = 0.005;
        let mut share = self.share_at(cursor);
        if let Some((edge, bar)) = self.held.as_mut().and_then(|edge| self.bars.get(edge.bar).map(|bar| (edge, bar))) {
            share = if edge.end == 0 { share.min(bar.ends[1] - NARROWEST) } else { share.max(bar.ends[0] + NARROWEST) };
            edge.share = share;
        }
        self.dragged_to = Some(share);
    }
}

impl Control for SpanEditor {
    fn draw(&self, drawing: &mut DrawingContext) {
        let (bounds, mut painter) = (self.bounding_rect(), Painter { widget: &self.widget, font: &self.font, drawing });
        painter.fill(bounds, INK);
        for (index, bar) in self.bars.iter().enumerate() {
            let held = |end: usize| self.held.filter(|edge| (edge.bar, edge.end) == (index, end));
            let [left, right] = [0, 1].map(|end| held(end).map_or(bar.ends[end], |edge| edge.share) * bounds.w());
            let area =
                Rect::new(left + 1.0, 5.0 + LANE_HEIGHT * f32::from(bar.lane), right - left - 2.0, LANE_HEIGHT - 2.0);
            painter.fill(area, bar.color);
            if !painter.write(area, &bar.name, INK) {
                let later = self.bars.iter().filter(|other| other.lane == bar.lane && other.ends[0] > bar.ends[0]);
                let free_until = later.map(|other| other.ends[0]).fold(1.0, f32::min) * bounds.w();
                let beside = Rect::new(right, area.y(), (free_until - right).min(LABEL_WIDTH), area.h());
                painter.write(beside, &bar.name, bar.color);
            }
            for grip in [left + 3.0, right - 4.0].into_iter().filter(|_| self.editable) {
                painter.fill(Rect::new(grip, area.y() + 4.0, 1.0, area.h() - 8.0), INK);
            }
        }
        if let Some(share) = self.playhead {
            let across = share * (bounds.w() - 5.0);
            painter.fill(Rect::new(across, 0.0, 5.0, bounds.h()), INK);
            painter.fill(Rect::new(across + 1.0, 0.0, 3.0, bounds.h()), Color::opaque(255, 112, 36));
        }
    }

    fn handle_routed_message(&mut self, interface: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(interface, message);
        match message.data() {
            Some(&WidgetMessage::MouseDown { pos, button: MouseButton::Left }) => {
                interface.capture_mouse(self.handle());
                (self.dragged, self.held) = (true, self.edge_at(pos));
                self.drag_to(pos);
            }
            Some(&WidgetMessage::MouseMove { pos, .. }) if self.dragged => self.drag_to(pos),
            Some(WidgetMessage::MouseUp { .. }) if self.dragged => {
                interface.release_mouse_capture();
                (self.dragged, self.dropped) = (false, self.held.take());
            }
            _ => {}
        }
    }
}
