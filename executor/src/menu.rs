//! The pause menu.

use crate::{
    preferences::{Preferences, SENSITIVITY, SWAY, Store},
    widgets::{GOLD, PAPER, aligned, centered, padded, plate, set_text, text},
};
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, HorizontalAlignment, UiNode, UserInterface, VerticalAlignment,
        button::{ButtonBuilder, ButtonMessage},
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        scroll_bar::{ScrollBarBuilder, ScrollBarMessage},
        stack_panel::StackPanelBuilder,
        text::Text,
        widget::WidgetMessage,
    },
};
use std::{fs, ops::RangeInclusive, path::PathBuf};

const SCENES: &str = "data/scenes";
/// More would not fit in the window.
const MOST_SCENES: usize = 12;

#[derive(Clone, Debug)]
pub enum Choice {
    Resume,
    Restart,
    Scene(PathBuf),
    Set(Preferences),
    Quit,
}

#[derive(Debug)]
pub struct Menu {
    pub widget: Handle<UiNode>,
    buttons: Vec<(Handle<UiNode>, Choice)>,
    sensitivity: Handle<UiNode>,
    invert_y: Handle<UiNode>,
    sway: Handle<UiNode>,
    trouble: Handle<Text>,
}

impl Menu {
    pub fn new(preferences: Preferences, context: &mut BuildContext) -> Self {
        let mut buttons = Vec::new();
        let mut button = |words: &str, choice, context: &mut BuildContext| {
            let button = ButtonBuilder::new(padded(4.0).with_height(30.0)).with_text(words).build(context).to_base();
            buttons.push((button, choice));
            button
        };
        let actions = [("Resume", Choice::Resume), ("Restart", Choice::Restart), ("Quit", Choice::Quit)];
        let actions = actions.map(|(words, choice)| button(words, choice, context));
        let scenes = scenes().into_iter().map(|path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            button(&name, Choice::Scene(path), context)
        });
        let scenes: Vec<_> = scenes.collect();

        let sensitivity = slider(preferences.mouse_sensitivity, SENSITIVITY, context);
        let sway = slider(preferences.sway_strength, SWAY, context);
        let invert_y = CheckBoxBuilder::new(padded(4.0).with_height(24.0))
            .checked(Some(preferences.invert_y))
            .build(context)
            .to_base();
        let settings = [("Mouse sensitivity", sensitivity), ("Invert Y", invert_y), ("Sway strength", sway)];
        let settings =
            settings.map(|(name, control)| [text(padded(6.0), name, PAPER, 15.0).build(context).to_base(), control]);
        let trouble = centered("", GOLD, 13.0, context);
        let parts = [
            centered("Paused", GOLD, 30.0, context).to_base(),
            grid(3, &actions, context),
            centered("Scene", GOLD, 17.0, context).to_base(),
            grid(scenes.len().clamp(1, 3), &scenes, context),
            centered("Settings", GOLD, 17.0, context).to_base(),
            grid(2, settings.as_flattened(), context),
            trouble.to_base(),
        ];
        let column = StackPanelBuilder::new(padded(14.0).with_children(parts)).build(context);
        let place = aligned(HorizontalAlignment::Center, VerticalAlignment::Center).with_width(440.0);
        let widget = plate(place.with_visibility(false).with_child(column), context);
        Self { widget, buttons, sensitivity, invert_y, sway, trouble }
    }

    pub fn show(&self, interface: &UserInterface, open: bool, store: &Store) {
        if interface[self.widget].visibility() != open {
            interface.send(self.widget, WidgetMessage::Visibility(open));
        }
        set_text(interface, self.trouble, store.trouble.as_deref().unwrap_or_default());
    }

    pub fn choice(&self, message: &UiMessage, mut preferences: Preferences) -> Option<Choice> {
        if let Some(&ScrollBarMessage::Value(value)) = message.data_from(self.sensitivity) {
            preferences.mouse_sensitivity = value;
        } else if let Some(&ScrollBarMessage::Value(value)) = message.data_from(self.sway) {
            preferences.sway_strength = value;
        } else if let Some(&CheckBoxMessage::Check(Some(checked))) = message.data_from(self.invert_y) {
            preferences.invert_y = checked;
        } else {
            let is_clicked = |(button, _): &&(Handle<UiNode>, Choice)| {
                matches!(message.data_from(*button), Some(ButtonMessage::Click))
            };
            return self.buttons.iter().find(is_clicked).map(|(_, choice)| choice.clone());
        }
        Some(Choice::Set(preferences))
    }
}

fn scenes() -> Vec<PathBuf> {
    let files = fs::read_dir(SCENES).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut scenes: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "rgs")).collect();
    scenes.sort();
    scenes.truncate(MOST_SCENES);
    scenes
}

fn slider(value: f32, range: RangeInclusive<f32>, context: &mut BuildContext) -> Handle<UiNode> {
    ScrollBarBuilder::new(padded(4.0).with_height(24.0))
        .with_min(*range.start())
        .with_max(*range.end())
        .with_value(value)
        .with_step(0.1)
        .show_value(true)
        .with_value_precision(1)
        .build(context)
        .to_base()
}

fn grid(columns: usize, cells: &[Handle<UiNode>], context: &mut BuildContext) -> Handle<UiNode> {
    for (index, &cell) in cells.iter().enumerate() {
        context[cell].set_row(index / columns).set_column(index % columns);
    }
    GridBuilder::new(padded(0.0).with_children(cells.iter().copied()))
        .add_rows(vec![Row::auto(); cells.len().div_ceil(columns)])
        .add_columns(vec![Column::stretch(); columns])
        .build(context)
        .to_base()
}
