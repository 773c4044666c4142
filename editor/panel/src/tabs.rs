//! Tabs in two rows. The stock control keeps to one, and hides those that do not fit.

use crate::widgets::{self, Widget, is_clicked};

use fyrox_ui::{
    BuildContext, Thickness, UserInterface,
    grid::{Column, GridBuilder, Row},
    message::UiMessage,
    scroll_viewer::ScrollViewerBuilder,
    widget::{WidgetBuilder, WidgetMessage},
};

struct Tab {
    button: Widget,
    page: Widget,
    scroller: Widget,
}

pub struct Tabs {
    pub widget: Widget,
    tabs: Vec<Tab>,
    current: usize,
}

impl Tabs {
    /// Each page comes with its title and tooltip.
    pub fn new(context: &mut BuildContext, pages: &[(&str, &str, Widget)]) -> Self {
        let tabs = pages.iter().map(|&(title, tooltip, page)| {
            let button = widgets::button(context, title, tooltip);
            context[button].set_name(format!("{title} tab")).set_margin(Thickness::uniform(1.0));
            context[page].set_margin(Thickness::uniform(3.0));
            let scroller = ScrollViewerBuilder::new(WidgetBuilder::new().on_row(1).with_visibility(false));
            let scroller = scroller.with_horizontal_scroll_allowed(false).with_content(page).build(context).to_base();
            Tab { button, page, scroller }
        });
        let tabs: Vec<_> = tabs.collect();
        let buttons: Vec<_> = tabs.iter().map(|tab| tab.button).collect();
        let strip = widgets::even_columns(context, buttons.len().div_ceil(2), &buttons);
        let widget =
            GridBuilder::new(WidgetBuilder::new().with_child(strip).with_children(tabs.iter().map(|tab| tab.scroller)))
                .add_rows(vec![Row::auto(), Row::stretch()])
                .add_column(Column::stretch())
                .build(context);
        let tabs = Self { widget: widget.to_base(), tabs, current: 0 };
        tabs.show(context.inner());
        tabs
    }

    pub fn is_showing(&self, page: Widget) -> bool {
        self.tabs[self.current].page == page
    }

    pub fn turn_to(&mut self, page: Widget, interface: &UserInterface) {
        self.current = self.tabs.iter().position(|tab| tab.page == page).unwrap_or(self.current);
        self.show(interface);
    }

    pub fn handle(&mut self, message: &UiMessage, interface: &UserInterface) {
        if let Some(clicked) = self.tabs.iter().position(|tab| is_clicked(message, tab.button)) {
            self.current = clicked;
            self.show(interface);
        }
    }

    fn show(&self, interface: &UserInterface) {
        for (index, tab) in self.tabs.iter().enumerate() {
            interface.send(tab.scroller, WidgetMessage::Visibility(index == self.current));
            widgets::press(interface, tab.button, index == self.current);
        }
    }
}
