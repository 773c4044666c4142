//! What shows during play: a hint, the gauges, the count of enemies, the rounds, the name of a boss, and notices.

use crate::{
    canvas::{Canvas, Shape},
    gauges::BOSS_BAR_TOP,
    hints::HintLine,
    widgets::{GOLD, PAPER, aligned, centered, padded, plate, set_text, set_visible, text},
};
use fyrox::{
    core::{
        algebra::{Matrix3, Vector2},
        color::Color,
        pool::Handle,
    },
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        grid::{Column, GridBuilder, Row},
        stack_panel::StackPanelBuilder,
        text::Text,
        widget::{WidgetBuilder, WidgetMessage},
    },
};

const MARGIN: f32 = 14.0;

/// Everything that the HUD shows in one frame.
#[derive(Default)]
pub struct Display {
    pub gauges: Vec<(Shape, Color)>,
    pub hint: Option<HintLine>,
    pub score: String,
    pub rounds: String,
    pub boss: String,
    /// A title and a sentence.
    pub notice: Option<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Hud {
    pub widget: Handle<UiNode>,
    canvas: Handle<Canvas>,
    /// With its button, and what that does.
    hint: (Handle<UiNode>, [Handle<Text>; 2]),
    /// The score, the rounds and the boss's name, each on its plate.
    captions: [(Handle<UiNode>, Handle<Text>); 3],
    notice: (Handle<UiNode>, [Handle<Text>; 2]),
}

impl Hud {
    pub fn new(context: &mut BuildContext) -> Self {
        let keys = text(padded(8.0), "", GOLD, 19.0).build(context);
        let meanings = text(padded(8.0).on_column(1), "", PAPER, 19.0).build(context);
        let table = GridBuilder::new(WidgetBuilder::new().with_child(keys).with_child(meanings))
            .add_row(Row::auto())
            .add_columns(vec![Column::auto(), Column::auto()])
            .build(context);
        let low = aligned(HorizontalAlignment::Center, VerticalAlignment::Bottom).with_margin(Thickness::bottom(56.0));
        let table = plate(low.with_child(table), context);

        let captions = [
            (HorizontalAlignment::Right, VerticalAlignment::Top, [190.0, 38.0]),
            (HorizontalAlignment::Right, VerticalAlignment::Bottom, [120.0, 38.0]),
            (HorizontalAlignment::Center, VerticalAlignment::Top, [484.0, BOSS_BAR_TOP - MARGIN - 2.0]),
        ];
        let captions = captions.map(|(across, down, [width, height])| {
            let words = centered("", PAPER, 18.0, context);
            let place = aligned(across, down).with_margin(Thickness::uniform(MARGIN));
            (plate(place.with_width(width).with_height(height).with_child(words), context), words)
        });
        let lines = [centered("", GOLD, 34.0, context), centered("", PAPER, 17.0, context)];
        let column =
            StackPanelBuilder::new(padded(10.0).with_children(lines.map(|line| line.to_base()))).build(context);
        let place = aligned(HorizontalAlignment::Center, VerticalAlignment::Top).with_margin(Thickness::top(90.0));
        let notice = (plate(place.with_width(460.0).with_child(column), context), lines);
        let canvas = Canvas::build(context);
        let parts = WidgetBuilder::new().with_children([canvas.to_base(), table, notice.0]);
        let parts = parts.with_children(captions.map(|(plate, _)| plate));
        let widget = GridBuilder::new(parts).add_row(Row::stretch()).add_column(Column::stretch()).build(context);
        Self { widget: widget.to_base(), canvas, hint: (table, [keys, meanings]), captions, notice }
    }

    /// Sizes all of an interface for its window, and returns the window's size in the interface's units. It is laid out for 720 rows,
    /// so it takes the same share of a dense display as of a coarse one.
    pub fn fit(interface: &UserInterface) -> Vector2<f32> {
        let size = interface.screen_size();
        let scale = (size.y / 720.0).min(size.x / 960.0).max(1.0);
        if *interface[interface.root()].render_transform() != Matrix3::new_scaling(scale) {
            interface.send(interface.root(), WidgetMessage::RenderTransform(Matrix3::new_scaling(scale)));
        }
        size / scale
    }

    pub fn show(&self, interface: &mut UserInterface, display: Display) {
        set_visible(interface, self.hint.0, display.hint.is_some());
        if let Some(HintLine { button, meaning, opacity }) = &display.hint {
            set_text(interface, self.hint.1[0], button);
            set_text(interface, self.hint.1[1], meaning);
            if interface[self.hint.0].opacity() != Some(*opacity) {
                interface[self.hint.0].set_opacity(Some(*opacity));
                // The engine keeps what each widget drew, with the opacity that it had then.
                self.hint.1.iter().for_each(|&text| interface[text].invalidate_visual());
                interface[self.hint.0].invalidate_visual();
            }
        }
        for (&(plate, text), words) in self.captions.iter().zip([&display.score, &display.rounds, &display.boss]) {
            set_text(interface, text, words);
            set_visible(interface, plate, !words.is_empty());
        }
        set_visible(interface, self.notice.0, display.notice.is_some());
        if let Some((title, sentence)) = &display.notice {
            set_text(interface, self.notice.1[0], title);
            set_text(interface, self.notice.1[1], sentence);
        }
        interface[self.canvas].shapes = display.gauges;
        interface[self.canvas].invalidate_visual();
    }
}
