//! Builds a level: adds prefabs, and sizes and wires what is selected.

use super::{selected::Selected, size::SizeFields};
use crate::{
    commands,
    open_scene::OpenScene,
    piece_view::{self, sketch_pieces},
    startup::files_in,
    tools::{Hand, Picker, PlayFrom, Stamp, sketch_patrol},
    widgets::{self, Entry, Label, List, Switch, Widget, is_clicked},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage};
use traceur::internal::{CharacterConfig, Sketch, palette};
use traceur_authoring::measure::{self, Bounds};

/// The shipped prefabs that are parts of others, and are not placed by themselves.
const PARTS: [&str; 6] = ["impact_mark", "bolt", "crossbow", "maul", "rifle", "sabre"];

const GROUPS: [(&str, &[(&str, &str)]); 3] = [
    (
        "Characters",
        &[
            ("Player", "The character that the keys drive."),
            ("Wanderer", "An enemy that strolls, and does not fight."),
            ("Jumper", "An enemy that hops."),
            ("Wrath", "An enemy with a sword and fists."),
            ("Gunner", "An enemy that keeps its distance, shoots in bursts and reloads in cover."),
            ("Guard", "An enemy that keeps a post, grows suspicious, and can be taken down from behind."),
            ("Warlord", "A boss with a maul, and a second phase."),
        ],
    ),
    (
        "Obstacles",
        &[
            ("Block", "A box of any size, for floors and buildings."),
            ("Wall", "A wall to vault."),
            ("Fence", "A fence to vault."),
            ("Crate", "A crate. Set its Body Type to Dynamic, and it can be pushed."),
            ("Rail", "A rail to vault."),
            ("Window", "A window to vault through."),
            ("Ladder", "A length of ladder."),
            ("Goal", "A place that the check proves can, or cannot, be reached."),
        ],
    ),
    (
        "Pieces",
        &[
            ("Trigger", "Signals when it is entered or left."),
            ("Door", "Slides open or shut on a signal."),
            ("Lift", "Goes up and down, by itself or on a signal."),
            ("Spawner", "Sends waves of enemies, and signals when they are dead."),
            ("Checkpoint", "Where the player comes back after dying."),
            ("Hazard", "Kills or hurts."),
            ("Finish", "Ends the level, and names the next."),
            ("Health", "A pickup that heals."),
            ("Gun", "A pickup. The player has no gun until it is taken."),
            ("Key", "A pickup that signals."),
            ("Bullseye", "Signals when it is shot."),
            ("Mud", "Ground that slows enemies, and that they go round."),
        ],
    ),
];

pub struct PlacePage {
    pub widget: Widget,
    prefabs: Vec<(Widget, &'static str)>,
    /// The project's other prefabs.
    own: List<String>,
    snap: Switch,
    play: Widget,
    view_all: Widget,
    collider: Widget,
    error: Label,
    title: Label,
    size: SizeFields,
    selected: Selected,
    hand: Hand,
    picker: Picker,
    /// The button whose tool is in hand.
    pressed: Option<Widget>,
    pieces: Vec<(Handle<Node>, Bounds)>,
}

impl PlacePage {
    pub fn new(context: &mut BuildContext) -> Self {
        let (mut parts, mut prefabs) = (Vec::new(), Vec::new());
        for (title, kinds) in GROUPS {
            let buttons: Vec<_> = kinds.iter().map(|(name, tooltip)| widgets::button(context, name, tooltip)).collect();
            parts.extend([widgets::heading(context, title), widgets::even_columns(context, 4, &buttons)]);
            prefabs.extend(buttons.into_iter().zip(kinds.iter().map(|(name, _)| *name)));
        }
        let words = widgets::paragraph(context, "Snap 0.5 m");
        let snap = Switch::new(context, "Snap", words, true);
        let play = widgets::button(context, "Play from…", "Start the game with the player where you click.");
        let view_all = widgets::button(context, "View all", "Look down on the whole level.");
        let collider = widgets::button(
            context,
            "Give the selected mesh a collider",
            "Add a static collider of the mesh's own triangles.",
        );
        let (error, title, own) = (Label::new(context), Label::new(context), List::in_columns(context, 2));
        let (size, selected) = (SizeFields::new(context), Selected::new(context));
        parts.extend([
            own.widget,
            widgets::even_columns(context, 3, &[snap.widget, view_all, play]),
            widgets::heading(context, "Selected"),
        ]);
        parts.extend([title.widget, size.widget, selected.widget, collider, error.widget]);
        let (widget, hand, pieces) = (widgets::stack(context, parts), Hand::default(), Vec::new());
        Self {
            widget,
            prefabs,
            own,
            snap,
            play,
            view_all,
            collider,
            error,
            title,
            size,
            selected,
            hand,
            picker: Picker::default(),
            pressed: None,
            pieces,
        }
    }

    pub fn leave(&mut self) {
        self.hand.put_down();
        self.pieces.clear();
        self.picker = Picker::default();
    }

    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) {
        if self.hand.is_empty() && open.interface[self.widget].is_globally_visible() {
            self.picker.handle(message, open, &self.pieces);
        }
        self.snap.handle(message);
        self.size.handle(message, open);
        if let Err(error) = self.act(message, open) {
            self.error.set(open.interface, &error, Some(palette::REFUSED));
        }
    }

    /// `subject` is the character whose limits a height is held against, with its node.
    pub fn update(
        &mut self,
        open: &mut OpenScene,
        edited: bool,
        is_showing: bool,
        subject: Option<(&CharacterConfig, Option<Handle<Node>>)>,
        sketch: &mut Sketch,
    ) {
        if std::mem::take(&mut self.selected.has_saved_a_kind) || edited {
            self.pieces = piece_view::pieces(open);
            self.own.set(open.interface, self.own_prefabs());
            self.error.set(open.interface, "", None);
        }
        if !is_showing {
            self.hand.put_down();
        }
        self.hand.update(open, sketch);
        self.picker.update(open);
        if self.hand.is_empty() {
            self.press(open.interface, None);
        }
        let chosen = chosen(open);
        self.selected.update(open, chosen, edited);
        sketch_pieces(open, &self.pieces, is_showing, sketch);
        if is_showing {
            let (graph, node) = (open.graph(), open.graph().try_get_node(chosen).ok());
            let limits =
                subject.map(|(config, own)| measure::limits(config, own.and_then(|own| graph.try_get_node(own).ok())));
            self.title.set(
                open.interface,
                node.map_or("Nothing. Click a prefab above, and then the view.", |node| node.name()),
                None,
            );
            self.size.update(open, node, &limits.unwrap_or_default(), sketch);
            sketch_patrol(graph, chosen, sketch);
        }
    }

    fn act(&mut self, message: &UiMessage, open: &mut OpenScene) -> Result<(), String> {
        self.hand.handle(message, open, self.snap.on)?;
        if self.selected.handle(message, open, &mut self.hand)? {
            self.press(open.interface, None);
        }
        let shipped = self.prefabs.iter().find(|(button, _)| is_clicked(message, *button)).copied();
        if shipped.is_some_and(|(button, _)| self.pressed == Some(button)) {
            self.hand.put_down();
        } else if let Some(name) = shipped.map(|(_, name)| name.to_lowercase()).or_else(|| self.own.clicked(message)) {
            self.hand.take_up(open, Stamp::new(open, &name)?);
            self.press(open.interface, shipped.map(|(button, _)| button));
        } else if is_clicked(message, self.play) {
            self.hand.take_up(open, PlayFrom);
            self.press(open.interface, Some(self.play));
        } else if is_clicked(message, self.view_all) {
            open.frame_all();
        } else if is_clicked(message, self.collider) {
            commands::add_static_colliders(open, &open.selected.clone())?;
        }
        Ok(())
    }

    fn press(&mut self, interface: &UserInterface, button: Option<Widget>) {
        std::mem::replace(&mut self.pressed, button).inspect(|&before| widgets::press(interface, before, false));
        button.inspect(|&button| widgets::press(interface, button, true));
    }

    fn own_prefabs(&self) -> Vec<Entry<String>> {
        let names =
            files_in("data/prefabs").into_iter().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        let is_shipped = |name: &String| {
            PARTS.contains(&name.as_str()) || self.prefabs.iter().any(|(_, own)| own.to_lowercase() == *name)
        };
        let entry =
            |name: String| Entry { words: name.clone(), color: palette::VAULT_START, choice: name, extra: None };
        names.filter(|name| !is_shipped(name)).map(entry).collect()
    }
}

/// The thing in the level that the selection is, or is a part of.
fn chosen(open: &OpenScene) -> Handle<Node> {
    let graph = open.graph();
    let Some(&first) = open.selected.first().filter(|&&node| graph.is_valid_handle(node)) else { return Handle::NONE };
    let mut is_thing = |node: &Node| {
        node.is_rigid_body() || !node.is_collider() && node.script_count() > 0 && node.handle() != open.root()
    };
    graph
        .find_up(first, &mut CharacterConfig::describes)
        .or_else(|| graph.find_up(first, &mut is_thing))
        .map_or(first, |(thing, _)| thing)
}
