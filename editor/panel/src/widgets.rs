//! The panel's building blocks, in the editor's style.

use fyrox::core::{color::Color, pool::Handle};
use fyrox_ui::{
    BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    border::BorderBuilder,
    brush::Brush,
    button::{ButtonBuilder, ButtonMessage},
    check_box::{CheckBoxBuilder, CheckBoxMessage},
    decorator::DecoratorMessage,
    file_browser::{FileSelectorBuilder, PathFilter},
    formatted_text::WrapMode,
    grid::{Column, GridBuilder, Row},
    message::{MessageDirection, UiMessage},
    progress_bar::ProgressBarBuilder,
    scroll_viewer::ScrollViewerBuilder,
    stack_panel::StackPanelBuilder,
    style::{Style, StyledProperty, resource::StyleResourceExt},
    text::{TextBuilder, TextMessage},
    utils::make_simple_tooltip,
    widget::{WidgetBuilder, WidgetMessage},
    window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};

use traceur::internal::palette;

pub type Widget = Handle<UiNode>;

/// A list shows no more rows than this, since each is several widgets.
const MOST_ROWS: usize = 200;

fn padded() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(3.0))
}

pub fn stack(context: &mut BuildContext, children: impl IntoIterator<Item = Widget>) -> Widget {
    StackPanelBuilder::new(WidgetBuilder::new().with_children(children)).build(context).to_base()
}

/// Lays cells out row by row.
pub fn table(context: &mut BuildContext, columns: Vec<Column>, cells: &[Widget]) -> Widget {
    for (index, &cell) in cells.iter().enumerate() {
        context[cell].set_row(index / columns.len()).set_column(index % columns.len());
    }
    let rows = vec![Row::auto(); cells.len().div_ceil(columns.len())];
    GridBuilder::new(WidgetBuilder::new().with_children(cells.iter().copied()))
        .add_rows(rows)
        .add_columns(columns)
        .build(context)
        .to_base()
}

pub fn even_columns(context: &mut BuildContext, count: usize, cells: &[Widget]) -> Widget {
    table(context, vec![Column::stretch(); count], cells)
}

pub fn paragraph(context: &mut BuildContext, words: &str) -> Widget {
    let widget = padded().with_vertical_alignment(VerticalAlignment::Center);
    TextBuilder::new(widget).with_text(words).with_wrap(WrapMode::Word).build(context).to_base()
}

pub fn heading(context: &mut BuildContext, words: &str) -> Widget {
    let words = paragraph(context, words);
    let widget = WidgetBuilder::new()
        .with_margin(Thickness::top(8.0))
        .with_background(context.style.property(Style::BRUSH_DARKER));
    BorderBuilder::new(widget.with_child(words))
        .with_stroke_thickness(Thickness::zero().into())
        .build(context)
        .to_base()
}

/// A button, named by its words.
pub fn button(context: &mut BuildContext, words: &str, tooltip: &str) -> Widget {
    let widget = padded().with_name(words).with_height(24.0).with_tooltip(make_simple_tooltip(context, tooltip));
    ButtonBuilder::new(widget).with_text(words).build(context).to_base()
}

/// A button that is as tall as its content.
pub fn wide_button(context: &mut BuildContext, name: &str, content: Widget) -> Widget {
    context[content].set_horizontal_alignment(HorizontalAlignment::Stretch);
    ButtonBuilder::new(padded().with_name(name)).with_content(content).build(context).to_base()
}

/// Words after a square of colour.
pub fn legend(context: &mut BuildContext, color: Color, words: &str) -> Widget {
    let square = padded().with_width(10.0).with_height(10.0).with_background(Brush::Solid(color).into());
    let square = square.with_vertical_alignment(VerticalAlignment::Center);
    let square = BorderBuilder::new(square).with_stroke_thickness(Thickness::zero().into()).build(context).to_base();
    let words = paragraph(context, words);
    table(context, vec![Column::auto(), Column::stretch()], &[square, words])
}

/// It scrolls what is taller than some height.
pub fn scroller(context: &mut BuildContext, content: Widget, height: f32) -> Widget {
    let scroller =
        ScrollViewerBuilder::new(WidgetBuilder::new().with_height(height)).with_horizontal_scroll_allowed(false);
    scroller.with_content(content).build(context).to_base()
}

pub fn progress_bar(context: &mut BuildContext) -> Widget {
    ProgressBarBuilder::new(padded().with_height(8.0)).build(context).to_base()
}

/// A window that is shut, and starts in the project's folder.
pub fn file_selector(context: &mut BuildContext, name: &str, title: &str, filter: PathFilter) -> Widget {
    let window = WindowBuilder::new(WidgetBuilder::new().with_name(name).with_width(460.0).with_height(480.0));
    let selector =
        FileSelectorBuilder::new(window.with_title(WindowTitle::text(title)).open(false)).with_filter(filter);
    selector.with_path(std::env::current_dir().unwrap_or_default()).build(context).to_base()
}

pub fn open_selector(interface: &UserInterface, selector: Widget) {
    interface
        .send(selector, WindowMessage::Open { alignment: WindowAlignment::Center, modal: true, focus_content: true });
}

/// It is sent only when it changes, since every message wakes the editor.
pub fn show(interface: &UserInterface, widget: Widget, is_shown: bool) {
    if interface[widget].visibility() != is_shown {
        interface.send(widget, WidgetMessage::Visibility(is_shown));
    }
}

/// Draws a button as held down, or as usual.
pub fn press(interface: &UserInterface, button: Widget, is_down: bool) {
    interface[button]
        .children()
        .iter()
        .for_each(|&decorator| interface.send(decorator, DecoratorMessage::Select(is_down)));
}

pub fn is_clicked(message: &UiMessage, button: Widget) -> bool {
    matches!(message.data_from(button), Some(ButtonMessage::Click))
}

/// A check box and its state.
pub struct Switch {
    pub widget: Widget,
    pub on: bool,
}

impl Switch {
    pub fn new(context: &mut BuildContext, name: &str, content: Widget, on: bool) -> Self {
        let widget = WidgetBuilder::new().with_name(name).with_margin(Thickness::left(3.0));
        Self {
            widget: CheckBoxBuilder::new(widget).checked(Some(on)).with_content(content).build(context).to_base(),
            on,
        }
    }

    pub fn handle(&mut self, message: &UiMessage) {
        if let Some(&CheckBoxMessage::Check(Some(on))) = message.data()
            && message.destination() == self.widget
            && message.direction() == MessageDirection::FromWidget
        {
            self.on = on;
        }
    }
}

/// Words that change. They are sent only when they do, since every message wakes the editor.
pub struct Label {
    pub widget: Widget,
    shown: (String, Option<Color>),
}

impl Label {
    pub fn new(context: &mut BuildContext) -> Self {
        Self { widget: paragraph(context, ""), shown: Default::default() }
    }

    /// Shows a plain statement, or a warning.
    pub fn tell(&mut self, interface: &UserInterface, news: &Result<String, String>) {
        let (Ok(words) | Err(words)) = news;
        self.set(interface, words, news.is_err().then_some(palette::NEAR_MISS));
    }

    pub fn set(&mut self, interface: &UserInterface, words: &str, color: Option<Color>) {
        if self.shown.0 != words || self.shown.1 != color {
            self.shown = (words.to_owned(), color);
            let brush: StyledProperty<Brush> =
                color.map_or_else(|| interface.style().property(Style::BRUSH_TEXT), |color| Brush::Solid(color).into());
            interface.send(self.widget, TextMessage::Text(words.to_owned()));
            interface.send(self.widget, WidgetMessage::Foreground(brush));
        }
    }
}

/// A row of a [`List`].
#[derive(Clone, PartialEq)]
pub struct Entry<T> {
    pub words: String,
    pub color: Color,
    /// What clicking the row means.
    pub choice: T,
    /// The words of a second button, and what clicking that means.
    pub extra: Option<(&'static str, T)>,
}

/// Rows that can be clicked.
pub struct List<T> {
    pub widget: Widget,
    columns: usize,
    entries: Vec<Entry<T>>,
    buttons: Vec<(Widget, T)>,
}

impl<T: Clone + PartialEq> List<T> {
    pub fn new(context: &mut BuildContext) -> Self {
        Self::in_columns(context, 1)
    }

    pub fn in_columns(context: &mut BuildContext, columns: usize) -> Self {
        Self { widget: stack(context, []), columns, entries: Vec::new(), buttons: Vec::new() }
    }

    pub fn set(&mut self, interface: &mut UserInterface, entries: Vec<Entry<T>>) {
        if entries == self.entries {
            return;
        }
        self.buttons.clear();
        let context = &mut interface.build_ctx();
        let mut rows: Vec<_> = entries.iter().take(MOST_ROWS).map(|entry| self.row(context, entry)).collect();
        if self.columns > 1 {
            rows = vec![even_columns(context, self.columns, &rows)];
        }
        if entries.len() > MOST_ROWS {
            rows.push(paragraph(context, &format!("and {} more", entries.len() - MOST_ROWS)));
        }
        interface.send(self.widget, WidgetMessage::ReplaceChildren(rows));
        self.entries = entries;
    }

    pub fn clicked(&self, message: &UiMessage) -> Option<T> {
        self.buttons.iter().find(|(button, _)| is_clicked(message, *button)).map(|(_, choice)| choice.clone())
    }

    fn row(&mut self, context: &mut BuildContext, entry: &Entry<T>) -> Widget {
        let content = legend(context, entry.color, &entry.words);
        let main = wide_button(context, &entry.words, content);
        self.buttons.push((main, entry.choice.clone()));
        let Some((words, choice)) = &entry.extra else { return main };
        let content = paragraph(context, words);
        let extra = wide_button(context, words, content);
        self.buttons.push((extra, choice.clone()));
        table(context, vec![Column::stretch(), Column::strict(76.0)], &[main, extra])
    }
}
