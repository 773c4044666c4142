//! What the HUD and the menu are built from.

use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        formatted_text::WrapMode,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

pub const GOLD: Color = Color::opaque(255, 205, 110);
pub const PAPER: Color = Color::opaque(236, 240, 245);
pub const SHADE: Color = Color::from_rgba(14, 17, 22, 190);

pub fn aligned(across: HorizontalAlignment, down: VerticalAlignment) -> WidgetBuilder {
    WidgetBuilder::new().with_horizontal_alignment(across).with_vertical_alignment(down)
}

pub fn padded(margin: f32) -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(margin))
}

pub fn text(widget: WidgetBuilder, words: &str, color: Color, size: f32) -> TextBuilder {
    TextBuilder::new(widget.with_foreground(Brush::Solid(color).into())).with_text(words).with_font_size(size.into())
}

pub fn centered(words: &str, color: Color, size: f32, context: &mut BuildContext) -> Handle<Text> {
    text(padded(8.0), words, color, size)
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .with_wrap(WrapMode::Word)
        .build(context)
}

/// A dark, rounded backing.
pub fn plate(widget: WidgetBuilder, context: &mut BuildContext) -> Handle<UiNode> {
    BorderBuilder::new(widget.with_background(Brush::Solid(SHADE).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(6.0.into())
        .build(context)
        .to_base()
}

pub fn set_text(interface: &UserInterface, widget: Handle<Text>, words: &str) {
    if interface[widget].text() != words {
        interface.send(widget, TextMessage::Text(words.to_owned()));
    }
}

pub fn set_visible(interface: &UserInterface, widget: Handle<UiNode>, is_visible: bool) {
    if interface[widget].visibility() != is_visible {
        interface.send(widget, WidgetMessage::Visibility(is_visible));
    }
}
