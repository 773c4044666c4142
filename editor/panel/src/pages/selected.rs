//! What can be done with the selected piece or enemy.

use crate::{
    new_level,
    open_scene::OpenScene,
    piece_view::WIRE,
    startup::files_in,
    swap::{edit, swap_scripts},
    tools::{Hand, Patrol, Travel, Wirer},
    widgets::{Entry, List, Widget},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use fyrox_ui::{BuildContext, message::UiMessage};
use fyroxed_base::message::Message;
use std::path::{Path, PathBuf};
use traceur::{
    Enemy, Finish, NodeName, Shuttle, SignalKind, Spawner, Wire,
    internal::{CharacterConfig, palette},
};
use traceur_authoring::{
    kinds,
    wiring::{self, Output, Socket},
};

const PLAIN: Color = Color::opaque(150, 155, 165);

#[derive(Clone, PartialEq)]
enum Choice {
    Wire(Output),
    ChangeSignal(Socket, usize),
    Unwire(Socket, usize),
    Travel,
    StartOpen(bool),
    Patrol,
    SaveKind,
    /// Open a prefab or a scene.
    Open(PathBuf),
    LeadTo(String),
    LeadToNewLevel,
}

pub struct Selected {
    pub widget: Widget,
    list: List<Choice>,
    node: Handle<Node>,
    /// A prefab that is being opened, whose root is then to be selected.
    opening: Option<PathBuf>,
    /// Until the list of prefabs has been read again.
    pub has_saved_a_kind: bool,
}

impl Selected {
    pub fn new(context: &mut BuildContext) -> Self {
        let list = List::new(context);
        Self { widget: list.widget, list, node: Handle::NONE, opening: None, has_saved_a_kind: false }
    }

    /// Says whether it has taken up a tool.
    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene, hand: &mut Hand) -> Result<bool, String> {
        let Some(choice) = self.list.clicked(message).filter(|_| open.graph().is_valid_handle(self.node)) else {
            return Ok(false);
        };
        let takes_up = matches!(choice, Choice::Wire(_) | Choice::Travel | Choice::Patrol);
        let change = |change: &dyn Fn(&mut Node)| edit(open, self.node, swap_scripts, change);
        let lead_to = |path: &str| {
            change(&|copy| copy.try_get_scripts_mut::<Finish>().for_each(|own| *own.next_scene = path.to_owned()))
        };
        match choice {
            Choice::Wire(output) => hand.take_up(open, Wirer::new(open, self.node, &output)),
            Choice::Travel => hand.take_up(open, Travel(self.node)),
            Choice::Patrol => hand.take_up(open, Patrol(self.node)),
            Choice::ChangeSignal(socket, index) => change(&|copy| {
                wiring::rewire(copy, socket, |wires| wires.get_mut(index).into_iter().for_each(next_signal))
            }),
            Choice::Unwire(socket, index) => change(&|copy| {
                wiring::rewire(copy, socket, |wires| _ = (index < wires.len()).then(|| wires.remove(index)))
            }),
            Choice::StartOpen(is_open) => {
                change(&|copy| copy.try_get_scripts_mut::<Shuttle>().for_each(|own| *own.starts_open = is_open))
            }
            Choice::SaveKind => {
                kinds::save(Path::new("."), open.graph(), self.node).map_err(|error| error.to_string())?;
                open.resources.update_or_load_registry();
                (self.node, self.has_saved_a_kind) = (Handle::NONE, true);
            }
            Choice::LeadTo(path) => lead_to(&path),
            Choice::LeadToNewLevel => lead_to(&new_level::write(open)?),
            Choice::Open(path) => {
                self.opening = Some(path.clone()).filter(|path| !path.starts_with("data/scenes"));
                open.sender.send(Message::LoadScene(path));
            }
        }
        Ok(takes_up)
    }

    /// `is_stale` is whether the scene has changed.
    pub fn update(&mut self, open: &mut OpenScene, node: Handle<Node>, is_stale: bool) {
        if is_stale && self.opening.take_if(|path| open.path == Some(path)).is_some() {
            open.select(open.root());
        }
        if std::mem::replace(&mut self.node, node) != node || is_stale {
            let entries = open.graph().try_get_node(node).map(|node| entries(open, node)).unwrap_or_default();
            self.list.set(open.interface, entries);
        }
    }
}

fn next_signal(wire: &mut Wire) {
    *wire.signal = match *wire.signal {
        SignalKind::Switch => SignalKind::On,
        SignalKind::On => SignalKind::Off,
        _ => SignalKind::Switch,
    };
}

fn entry(words: impl ToString, color: Color, choice: Choice) -> Entry<Choice> {
    Entry { words: words.to_string(), color, choice, extra: None }
}

fn entries(open: &OpenScene, node: &Node) -> Vec<Entry<Choice>> {
    let mut entries = Vec::new();
    if let Some(shuttle) = node.try_get_script::<Shuttle>() {
        let words = if *shuttle.starts_open { "Starts open; click for shut" } else { "Starts shut; click for open" };
        entries.push(entry(words, PLAIN, Choice::StartOpen(!*shuttle.starts_open)));
        entries.push(entry("Pick where it goes", PLAIN, Choice::Travel));
    }
    for output in wiring::outputs(node) {
        entries.push(entry(format!("Wire {} to…", output.title), PLAIN, Choice::Wire(output.clone())));
        entries.extend(output.wires.iter().enumerate().map(|(index, wire)| {
            let target = open
                .graph()
                .try_get_node(*wire.target)
                .map_or("nothing".to_owned(), |own| NodeName::of(own).to_string());
            let color = if wiring::is_sound(open.graph(), wire) { WIRE } else { palette::REFUSED };
            let row = entry(
                format!("{}: {target}", (*wire.signal).as_ref()),
                color,
                Choice::ChangeSignal(output.socket, index),
            );
            Entry { extra: Some(("Remove", Choice::Unwire(output.socket, index))), ..row }
        }));
    }
    entries.extend(node.has_script::<Enemy>().then(|| entry("Lay its patrol", palette::AUTHORED, Choice::Patrol)));
    if node.has_script::<Enemy>() && node.handle() != open.root() {
        let name = kinds::free_name(Path::new("."), node);
        entries.push(entry(format!("Save as a new kind, \"{name}\""), PLAIN, Choice::SaveKind));
    }
    let spawned = node.try_get_script::<Spawner>().and_then(|own| (*own.prefab).clone());
    let kind =
        spawned.or(node.resource().filter(|_| CharacterConfig::describes(node) && node.is_resource_instance_root()));
    if let Some(path) = kind.and_then(|kind| open.resources.resource_path(&kind)) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        entries.push(entry(format!("Tune every {name}"), PLAIN, Choice::Open(path)));
    }
    entries.extend(node.try_get_script().into_iter().flat_map(|finish| next_scenes(open, finish)));
    entries
}

fn next_scenes(open: &OpenScene, finish: &Finish) -> Vec<Entry<Choice>> {
    let others = files_in("data/scenes").into_iter().filter(|path| open.path != Some(path));
    let scenes = others.map(|path| {
        let (is_next, name) =
            (finish.next().as_ref() == Some(&path), path.file_stem().unwrap_or_default().to_string_lossy());
        let lead = Choice::LeadTo(path.to_string_lossy().replace('\\', "/"));
        let row = entry(format!("Go on to {name}"), if is_next { palette::PASS } else { PLAIN }, lead);
        Entry { extra: is_next.then(|| ("Open", Choice::Open(path.clone()))), ..row }
    });
    let end = entry(
        "End the game",
        if finish.next().is_none() { palette::PASS } else { PLAIN },
        Choice::LeadTo(String::new()),
    );
    [entry("Go on to a new level", PLAIN, Choice::LeadToNewLevel)].into_iter().chain(scenes).chain([end]).collect()
}
