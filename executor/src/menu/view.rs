//! The menu's widgets, and the mouse on them.

use super::model::{Choice, Item, Menu, Page, Place};
use crate::{
    preferences::{Preferences, Store},
    widgets::{GOLD, PAPER, aligned, centered, padded, plate, set_text, set_visible, text},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        message::{ButtonState, MouseButton, UiMessage},
        stack_panel::StackPanelBuilder,
        text::Text,
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use traceur::{Device, InputAction};

/// This many rows fill the height that the interface is laid out for.
const MOST_ROWS: f32 = 20.0;
const CELL: Color = Color::opaque(44, 51, 62);
const UNDER_CURSOR: Color = Color::opaque(122, 92, 38);
const BAR: Color = Color::from_rgba(255, 255, 255, 46);

#[derive(Debug)]
struct Cell {
    place: Place,
    widget: Handle<UiNode>,
    /// As wide as a dial's share of its range.
    bar: Handle<UiNode>,
    words: Handle<Text>,
}

#[derive(Debug)]
pub struct MenuView {
    pub widget: Handle<UiNode>,
    pages: [Handle<UiNode>; 2],
    cells: Vec<Cell>,
    remark: Handle<Text>,
    /// The cell on which the mouse's button went down.
    dragged: Option<Place>,
}

impl MenuView {
    pub fn new(menu: &Menu, context: &mut BuildContext) -> Self {
        let mut cells = Vec::new();
        let pages = [(Page::Main, "Paused", 32.0), (Page::Controls, "Controls", 25.0)].map(|(page, title, height)| {
            let mut rows = vec![centered(title, GOLD, 26.0, context).to_base()];
            let mut heading = None;
            // A game's own moves add rows, and all must fit.
            let share = (MOST_ROWS / menu.pages[page as usize].len() as f32).min(1.0);
            let size = [(height + 4.0) * share - 4.0, 15.0 * share];
            for (row, items) in menu.pages[page as usize].iter().enumerate() {
                if let Some(words) = heading_of(&items[0]).filter(|&words| heading.replace(words) != Some(words)) {
                    rows.push(centered(words, GOLD, 17.0, context).to_base());
                }
                let mut parts = Vec::from_iter(title_of(&items[0]).map(|title| {
                    text(padded(2.0), title, PAPER, size[1])
                        .with_vertical_text_alignment(VerticalAlignment::Center)
                        .build(context)
                        .to_base()
                }));
                for column in 0..items.len() {
                    let cell = Cell::new(Place { page, row, column }, size, context);
                    parts.push(cell.widget);
                    cells.push(cell);
                }
                rows.push(side_by_side(&parts, context));
            }
            StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(context).to_base()
        });
        let remark = centered("", GOLD, 13.0, context);
        let column = StackPanelBuilder::new(padded(12.0).with_children(pages).with_child(remark)).build(context);
        let place = aligned(HorizontalAlignment::Center, VerticalAlignment::Center).with_width(540.0);
        let widget = plate(place.with_visibility(false).with_child(column), context);
        Self { widget, pages, cells, remark, dragged: None }
    }

    pub fn show(&self, interface: &UserInterface, menu: Option<&Menu>, store: &Store, device: Device) {
        set_visible(interface, self.widget, menu.is_some());
        let Some(menu) = menu else { return };
        for (index, &page) in self.pages.iter().enumerate() {
            set_visible(interface, page, index == menu.cursor.page as usize);
        }
        for cell in self.cells.iter().filter(|cell| cell.place.page == menu.cursor.page) {
            let (item, is_current) = (menu.item(cell.place), cell.place == menu.cursor);
            let words =
                if is_current && menu.is_waiting { "Press one".to_owned() } else { words_of(item, &store.current) };
            set_text(interface, cell.words, &words);
            let brush = Brush::Solid(if is_current { UNDER_CURSOR } else { CELL });
            if interface[cell.widget].background() != brush {
                interface.send(cell.widget, WidgetMessage::Background(brush.into()));
            }
            if let Item::Dial(dial) = *item {
                let (low, high) = dial.range().into_inner();
                let width =
                    interface[cell.widget].actual_local_size().x * (store.current.get(dial) - low) / (high - low);
                if interface[cell.bar].width() != width {
                    interface.send(cell.bar, WidgetMessage::Width(width));
                }
            }
        }
        let help = match (device, menu.is_waiting) {
            (Device::Gamepad, true) => "Start keeps the old one.",
            (_, true) => "Esc keeps the old one.",
            (Device::Gamepad, false) => "A chooses, and B goes back.",
            (_, false) => "Use the mouse, or the arrows and Enter.",
        };
        let news = Some(menu.remark.as_str()).filter(|remark| !remark.is_empty());
        set_text(interface, self.remark, news.or(store.trouble.as_deref()).unwrap_or(help));
    }

    /// The cursor follows the mouse. A dial is set as the button goes down, and anything else is chosen as it comes up.
    pub fn handle(
        &mut self,
        interface: &UserInterface,
        message: &UiMessage,
        menu: &mut Menu,
        preferences: &mut Preferences,
    ) -> Option<Choice> {
        let event = message.data::<WidgetMessage>().filter(|_| !menu.is_waiting)?;
        if menu.holds_bound_click {
            menu.holds_bound_click = !matches!(event, WidgetMessage::MouseUp { .. });
            return None;
        }
        let is_under = |cell: &&Cell| cell.widget == message.destination() && cell.place.page == menu.cursor.page;
        let under = self.cells.iter().find(is_under).map(|cell| cell.place);
        let across = match *event {
            WidgetMessage::MouseMove { pos, state } if state.left == ButtonState::Pressed => pos.x,
            WidgetMessage::MouseMove { .. } => {
                (menu.cursor, self.dragged) = (under.unwrap_or(menu.cursor), None);
                return None;
            }
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } => {
                (menu.cursor, self.dragged) = (under.unwrap_or(menu.cursor), under);
                pos.x
            }
            WidgetMessage::MouseUp { button: MouseButton::Left, .. } => {
                return self
                    .dragged
                    .take()
                    .filter(|&place| Some(place) == under)
                    .and_then(|_| menu.choose(preferences));
            }
            _ => return None,
        };
        let cell = self.cells.iter().find(|cell| Some(cell.place) == self.dragged)?;
        if let Item::Dial(dial) = *menu.item(cell.place) {
            let ((low, high), bounds) = (dial.range().into_inner(), interface[cell.widget].screen_bounds());
            preferences.set(dial, low + (high - low) * (across - bounds.x()) / bounds.w().max(1.0));
        }
        None
    }
}

impl Cell {
    fn new(place: Place, [height, font_size]: [f32; 2], context: &mut BuildContext) -> Self {
        let filled = |widget: WidgetBuilder, color, context: &mut BuildContext| {
            BorderBuilder::new(widget.with_background(Brush::Solid(color).into()))
                .with_stroke_thickness(Thickness::zero().into())
                .build(context)
                .to_base()
        };
        let bar = aligned(HorizontalAlignment::Left, VerticalAlignment::Stretch).with_width(0.0);
        let bar = filled(bar.with_hit_test_visibility(false), BAR, context);
        let words = text(WidgetBuilder::new().with_hit_test_visibility(false), "", PAPER, font_size)
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(context);
        let widget = filled(padded(2.0).with_height(height).with_child(bar).with_child(words), CELL, context);
        Self { place, widget, bar, words }
    }
}

fn heading_of(item: &Item) -> Option<&'static str> {
    match item {
        Item::Choice(Choice::Scene(_)) => Some("Scene"),
        Item::Dial(_) => Some("Settings"),
        _ => None,
    }
}

fn title_of(item: &Item) -> Option<&'static str> {
    match item {
        Item::Dial(dial) => Some(dial.title()),
        Item::InvertY => Some("Invert Y"),
        Item::Binding(action, _) => Some(action.title()),
        _ => None,
    }
}

fn words_of(item: &Item, preferences: &Preferences) -> String {
    match *item {
        Item::Choice(Choice::Scene(ref path)) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        Item::Choice(ref choice) => format!("{choice:?}"),
        Item::Dial(dial) => format!("{:.0}%", preferences.get(dial) * 100.0),
        Item::InvertY => if preferences.invert_y { "On" } else { "Off" }.to_owned(),
        Item::Binding(action, device) => match preferences.bindings.first(action, device) {
            Some(button) => button.to_string(),
            None if device == Device::Gamepad && action <= InputAction::Walk => "Left stick".to_owned(),
            None => "None".to_owned(),
        },
        Item::MoreScenes => "More…".to_owned(),
        Item::DefaultBindings => "Defaults".to_owned(),
        Item::Open(Page::Main) => "Back".to_owned(),
        Item::Open(Page::Controls) => "Controls".to_owned(),
    }
}

fn side_by_side(parts: &[Handle<UiNode>], context: &mut BuildContext) -> Handle<UiNode> {
    for (column, &part) in parts.iter().enumerate() {
        context[part].set_column(column);
    }
    GridBuilder::new(WidgetBuilder::new().with_children(parts.iter().copied()))
        .add_row(Row::auto())
        .add_columns(vec![Column::stretch(); parts.len()])
        .build(context)
        .to_base()
}
