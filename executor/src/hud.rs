//! The key list and notices.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiContainer, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        screen::ScreenBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::WidgetBuilder,
    },
};

const KEY_COLOR: Color = Color::opaque(255, 205, 110);
const WORD_COLOR: Color = Color::opaque(236, 240, 245);
const KEYS: &str = "W A S D\nMouse\nSpace\nShift\nT\nF3\nR\nEsc";

#[derive(Debug)]
pub struct Hud {
    interface: Handle<UserInterface>,
    meanings: Handle<Text>,
    notice: Handle<Text>,
    shown: Option<(bool, &'static str)>,
}

impl Hud {
    pub fn new(interfaces: &mut UiContainer) -> Self {
        let mut interface = UserInterface::new(Vector2::repeat(100.0));
        let context = &mut interface.build_ctx();
        let margin = || WidgetBuilder::new().with_margin(Thickness::uniform(8.0));
        let keys = text(margin(), KEYS, KEY_COLOR, 15.0, context);
        let meanings = text(margin().on_column(1), "", WORD_COLOR, 15.0, context);
        let table = GridBuilder::new(WidgetBuilder::new().with_child(keys).with_child(meanings))
            .add_row(Row::auto())
            .add_columns(vec![Column::auto(), Column::auto()])
            .build(context);
        let plate = aligned(HorizontalAlignment::Left, VerticalAlignment::Top).with_margin(Thickness::uniform(14.0));
        let plate = plate.with_background(Brush::Solid(Color::from_rgba(14, 17, 22, 170)).into()).with_child(table);
        let plate = BorderBuilder::new(plate)
            .with_stroke_thickness(Thickness::zero().into())
            .with_corner_radius(6.0.into())
            .build(context);
        let notice =
            text(aligned(HorizontalAlignment::Center, VerticalAlignment::Center), "", WORD_COLOR, 24.0, context);
        ScreenBuilder::new(WidgetBuilder::new().with_child(plate).with_child(notice)).build(context);
        Self { interface: interfaces.add(interface), meanings, notice, shown: None }
    }

    pub fn show(&mut self, interfaces: &UiContainer, auto_vault: bool, notice: &'static str) {
        if self.shown.replace((auto_vault, notice)) == Some((auto_vault, notice)) {
            return;
        }
        let auto_vault = if auto_vault { "on" } else { "off" };
        let meanings =
            format!("Run\nLook\nVault or jump\nWalk\nAuto vault: {auto_vault}\nDebug view\nRestart\nFree the cursor");
        interfaces[self.interface].send(self.meanings, TextMessage::Text(meanings));
        interfaces[self.interface].send(self.notice, TextMessage::Text(notice.to_owned()));
    }
}

fn aligned(across: HorizontalAlignment, down: VerticalAlignment) -> WidgetBuilder {
    WidgetBuilder::new().with_horizontal_alignment(across).with_vertical_alignment(down)
}

fn text(widget: WidgetBuilder, words: &str, color: Color, size: f32, context: &mut BuildContext) -> Handle<Text> {
    TextBuilder::new(widget.with_foreground(Brush::Solid(color).into()))
        .with_text(words)
        .with_font_size(size.into())
        .build(context)
}
