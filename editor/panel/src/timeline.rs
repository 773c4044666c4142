//! A widget that shows a recording, with a row for each character.

use crate::painting::Painter;
use fyrox::core::{
    algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
    visitor::prelude::*,
};
use fyrox_ui::{
    BuildContext, Control, Thickness, UiNode, UserInterface, VerticalAlignment,
    draw::DrawingContext,
    font::FontResource,
    message::{MouseButton, UiMessage},
    widget::{Widget, WidgetBuilder, WidgetMessage},
};
use std::sync::Arc;
use traceur::internal::palette;
use traceur_authoring::rewind::{Bar, Lane, PipKind, Row};

const NAME_WIDTH: f32 = 84.0;
const RULER_HEIGHT: f32 = 18.0;
const ROW_HEIGHT: f32 = 28.0;
const INK: Color = Color::opaque(18, 20, 26);
const CHALK: Color = Color::opaque(200, 205, 215);
pub const STRETCH: Color = Color::opaque(255, 80, 220);

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b782")]
#[reflect(derived_type = "UiNode")]
pub struct Timeline {
    widget: Widget,
    font: FontResource,
    #[visit(skip)]
    #[reflect(hidden)]
    pub view: View,
    /// The time and the row that the mouse has chosen, until someone takes them up.
    pub dragged_to: Option<f64>,
    #[visit(skip)]
    pub picked: Option<usize>,
    is_dragged: bool,
}

/// All times are in seconds.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub rows: Arc<[Row]>,
    pub window: [f64; 2],
    pub playhead: Option<f64>,
    pub stretch: Option<[f64; 2]>,
    pub selected: Option<usize>,
}

fyrox_ui::define_widget_deref!(Timeline);

fn color_of(bar: &Bar) -> Color {
    match (bar.lane, bar.name.as_str()) {
        (Lane::State, "targeting") => Color::opaque(240, 170, 50),
        (Lane::State, "attack") => Color::opaque(235, 80, 70),
        (Lane::State, "dead") => Color::opaque(70, 72, 80),
        (Lane::State, _) => Color::opaque(90, 130, 180),
        (Lane::Action, name) => palette::link(name),
        (Lane::Span, "Hit") => palette::DESTINATION,
        (Lane::Span, _) => palette::VAULT_LAND,
    }
}

impl Timeline {
    pub fn build(context: &mut BuildContext) -> Handle<Self> {
        let widget = WidgetBuilder::new().with_name("Timeline of the recording").with_margin(Thickness::uniform(3.0));
        let widget = widget.with_height(RULER_HEIGHT).with_vertical_alignment(VerticalAlignment::Top).build(context);
        context.add(Self { widget, font: context.default_font(), ..Self::default() })
    }

    pub fn height_for(rows: usize) -> f32 {
        RULER_HEIGHT + ROW_HEIGHT * rows as f32
    }

    fn across(&self, time: f64) -> f32 {
        let ([from, to], width) = (self.view.window, self.bounding_rect().w());
        NAME_WIDTH + ((time - from) / (to - from).max(1e-3)).clamp(0.0, 1.0) as f32 * (width - NAME_WIDTH - 2.0)
    }

    fn drag_to(&mut self, cursor: Vector2<f32>) {
        let (bounds, [from, to]) = (self.screen_bounds(), self.view.window);
        let share = (cursor.x - bounds.x() - NAME_WIDTH) / (bounds.w() - NAME_WIDTH - 2.0).max(1.0);
        self.dragged_to = Some(from + (to - from) * f64::from(share.clamp(0.0, 1.0)));
    }

    fn draw_ruler(&self, painter: &mut Painter) {
        let [from, to] = self.view.window;
        let mut steps = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0].into_iter();
        let step = steps.find(|step| (to - from) / step < 6.0).unwrap_or(to - from);
        for time in ((from / step).ceil() as u32..=(to / step) as u32).map(|count| f64::from(count) * step) {
            painter.fill(Rect::new(self.across(time), 2.0, 1.0, self.bounding_rect().h()), Color::opaque(52, 56, 66));
            let words = format!("{time:.0$}", usize::from(step < 1.0));
            painter.write(
                Rect::new(self.across(time), 0.0, 8.0 * words.len() as f32 + 6.0, RULER_HEIGHT),
                &words,
                CHALK,
            );
        }
    }

    fn draw_row(&self, painter: &mut Painter, row: &Row, top: f32) {
        let (name, [from, to]) = (Rect::new(0.0, top, NAME_WIDTH, ROW_HEIGHT), self.view.window);
        // The end of a spawned one's name tells it from the rest.
        let letters = Vec::from_iter(row.name.chars());
        let cut = |kept: usize| format!("…{}", String::from_iter(&letters[letters.len().saturating_sub(kept)..]));
        let _ =
            painter.write(name, &row.name, CHALK) || (4..12).rev().any(|kept| painter.write(name, &cut(kept), CHALK));
        // Of those that share a pixel, one is enough.
        let mut drawn_to = [f32::MIN; 3];
        for bar in row.bars.iter().take_while(|bar| bar.ends[0] < to).filter(|bar| bar.ends[1] > from) {
            let [left, right] = bar.ends.map(|end| self.across(end));
            let (down, height) = [(1.0, 4.0), (6.0, 15.0), (22.0, 4.0)][bar.lane as usize];
            if right > drawn_to[bar.lane as usize] + 1.0 {
                let area = Rect::new(left, top + down, (right - left - 1.0).max(1.0), height);
                painter.fill(area, color_of(bar));
                let _ = bar.lane == Lane::Action && area.w() > 20.0 && painter.write(area, &bar.name, INK);
                drawn_to[bar.lane as usize] = right;
            }
        }
        let mut drawn_to = [f32::MIN; 3];
        for pip in row.pips.iter().filter(|pip| (from..=to).contains(&pip.time)) {
            let (at, kind) = (self.across(pip.time), pip.kind as usize);
            let color = match pip.kind {
                PipKind::Hit => palette::PASS,
                PipKind::Hurt => palette::DESTINATION,
                PipKind::Refused => palette::SAMPLE,
            };
            if at > drawn_to[kind] + 2.0 {
                painter.fill(Rect::new(at - 1.0, top + 3.0, 2.0, ROW_HEIGHT - 6.0), color);
                drawn_to[kind] = at;
            }
        }
    }
}

impl Control for Timeline {
    fn draw(&self, drawing: &mut DrawingContext) {
        let (bounds, mut painter) = (self.bounding_rect(), Painter { widget: &self.widget, font: &self.font, drawing });
        painter.fill(bounds, INK);
        if let Some(row) = self.view.selected {
            painter.fill(Rect::new(0.0, Self::height_for(row), bounds.w(), ROW_HEIGHT), Color::opaque(44, 52, 70));
        }
        if let Some([left, right]) = self.view.stretch.map(|ends| ends.map(|end| self.across(end))) {
            painter.fill(Rect::new(left, 0.0, right - left, bounds.h()), STRETCH.with_new_alpha(30));
            painter.fill(Rect::new(left, RULER_HEIGHT - 3.0, right - left, 2.0), STRETCH);
        }
        self.draw_ruler(&mut painter);
        // Only the rows that are scrolled into view, of a crowd's thousands.
        let (shown, top) = (self.clip_bounds(), self.screen_bounds().y() + RULER_HEIGHT);
        let [first, last] = [shown.y(), shown.y() + shown.h()].map(|edge| ((edge - top) / ROW_HEIGHT) as usize);
        for (index, row) in self.view.rows.iter().enumerate().take(last + 2).skip(first) {
            self.draw_row(&mut painter, row, Self::height_for(index));
        }
        if let Some(time) = self.view.playhead {
            painter.fill(Rect::new(self.across(time) - 1.0, 0.0, 2.0, bounds.h()), Color::opaque(255, 112, 36));
        }
    }

    fn handle_routed_message(&mut self, interface: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(interface, message);
        match message.data() {
            Some(&WidgetMessage::MouseDown { pos, button: MouseButton::Left }) => {
                let own = pos - self.screen_bounds().position;
                self.picked = (own.y >= RULER_HEIGHT).then(|| ((own.y - RULER_HEIGHT) / ROW_HEIGHT) as usize);
                if own.x >= NAME_WIDTH {
                    interface.capture_mouse(self.handle());
                    self.is_dragged = true;
                    self.drag_to(pos);
                }
            }
            Some(&WidgetMessage::MouseMove { pos, .. }) if self.is_dragged => self.drag_to(pos),
            Some(WidgetMessage::MouseUp { .. }) if self.is_dragged => {
                interface.release_mouse_capture();
                self.is_dragged = false;
            }
            _ => {}
        }
    }
}
