//! Imports characters, and proposes and edits the spans of their clips.

use super::{importer::Importer, moves::MovesChart, scrubber::Scrubber};
use crate::{
    commands,
    open_scene::OpenScene,
    puppet::Puppet,
    span_editor::Bar,
    widgets::{self, Entry, Label, List, Widget, is_clicked},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, node::Node},
};
use fyrox_ui::{BuildContext, message::UiMessage};
use fyroxed_base::message::Message;
use traceur::{
    Animator, Clip, VaultKind,
    clips::{Rig, Span},
    internal::{Sketch, palette, world_frame},
    math::{Isometry, Vec3, place},
};
use traceur_authoring::proposal::{propose_attack, propose_vault};

/// The preview stands this far to the character's right, so that the two do not overlap.
const BESIDE: f32 = 1.3;
const IN_A_LEVEL: &str = "Spans belong to the prefab. Open it to change them.";

pub struct CharacterPage {
    pub widget: Widget,
    importer: Importer,
    title: Label,
    scrubber: Scrubber,
    as_vault: Widget,
    as_attack: Widget,
    open_prefab: Widget,
    advice: Label,
    clips: List<String>,
    moves: MovesChart,
    puppet: Option<Puppet>,
    clip: Option<Clip>,
    chosen: String,
}

impl CharacterPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let (importer, scrubber, moves) =
            (Importer::new(context), Scrubber::new(context, "clip", 4), MovesChart::new(context));
        let (title, advice, clips) = (Label::new(context), Label::new(context), List::in_columns(context, 2));
        let as_vault = widgets::button(
            context,
            "Propose vault",
            "Propose warp windows, the flying span and hand spans from the clip's motion.",
        );
        let as_attack =
            widgets::button(context, "Propose attack", "Propose the wind-up and hit windows from the clip's motion.");
        let open_prefab =
            widgets::button(context, "Open prefab", "Open the selected character's prefab, where its spans are kept.");
        let parts = [
            importer.widget,
            widgets::heading(context, "Spans of a clip"),
            title.widget,
            scrubber.widget,
            widgets::even_columns(context, 3, &[as_vault, as_attack, open_prefab]),
            advice.widget,
            widgets::heading(context, "Table of moves"),
            moves.widget,
            widgets::heading(context, "Clips"),
            clips.widget,
        ];
        let widget = widgets::stack(context, parts);
        Self {
            widget,
            importer,
            title,
            scrubber,
            as_vault,
            as_attack,
            open_prefab,
            advice,
            clips,
            moves,
            puppet: None,
            clip: None,
            chosen: "vault".to_owned(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.scrubber.is_playing() || self.importer.is_running()
    }

    /// Forgets a scene. `graph` is none if it was closed.
    pub fn leave(&mut self, graph: Option<&mut Graph>) {
        if let Some((puppet, graph)) = self.puppet.take().zip(graph) {
            puppet.remove(graph);
        }
        self.clip = None;
    }

    fn character(&self) -> Option<(Handle<Node>, &Rig)> {
        let puppet = self.puppet.as_ref()?;
        puppet.source.zip(puppet.config.rig.as_ref())
    }

    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene) {
        self.importer.handle(message, open);
        self.scrubber.handle(message);
        if let Some(chosen) = self.clips.clicked(message) {
            (self.chosen, self.clip) = (chosen, None);
            self.scrubber.play();
            self.advice.set(open.interface, "", None);
        }
        let Some((node, rig)) = self.character().filter(|(node, _)| open.graph().is_valid_handle(*node)) else {
            return;
        };
        let prefab = open.graph()[node].resource().and_then(|prefab| open.resources.resource_path(&prefab));
        if is_clicked(message, self.open_prefab) {
            prefab.into_iter().for_each(|path| open.sender.send(Message::LoadScene(path)));
            return;
        }
        let Some(clip) =
            self.clip.as_ref().filter(|_| is_clicked(message, self.as_vault) || is_clicked(message, self.as_attack))
        else {
            return;
        };
        let advice = if prefab.is_some() {
            Err(IN_A_LEVEL)
        } else if is_clicked(message, self.as_vault) {
            propose_vault(rig, clip).map(|proposal| {
                commands::set_spans(open, [node, rig.player], &clip.name, &proposal.spans, Some(proposal.size));
                let [distance, height, _] = proposal.size;
                format!("Its box is {distance:.2} m ahead and {height:.2} m high. A row of Vaulter > Moves that names the clip now has these.")
            })
        } else {
            propose_attack(rig, clip).map(|proposal| {
                commands::set_spans(open, [node, rig.player], &clip.name, &proposal.spans, None);
                format!(
                    "Hit windows: {}. Give the attack as many Damages. It strikes with {} or a blade.",
                    proposal.spans.len() - 1,
                    proposal.limb.as_ref()
                )
            })
        };
        self.advice.tell(open.interface, &advice.map_err(str::to_owned));
    }

    pub fn update(&mut self, open: &mut OpenScene, edited: bool, is_showing: bool, sketch: &mut Sketch) {
        self.importer.update(open);
        let root = Some(open.root()).filter(|&root| open.graph()[root].has_script::<Animator>());
        let character = open.selected_with::<Animator>().map(|(node, _)| node).or(root).filter(|_| is_showing);
        if edited || self.puppet.as_ref().and_then(|puppet| puppet.source) != character {
            self.leave(Some(&mut open.scene.graph));
            self.puppet = character.and_then(|_| Puppet::new(open, character));
            self.moves.show(open.interface, self.puppet.as_ref().map(|puppet| &puppet.config));
            self.list_clips(open);
        }
        if self.clip.is_none() {
            self.clip = self.character().and_then(|(_, rig)| rig.clips.get(&self.chosen, "").ok().cloned());
        }
        let is_editable = character.is_some_and(|node| open.graph()[node].resource().is_none());
        let title = match (&self.clip, character) {
            (Some(clip), _) if is_editable => format!("\"{}\". Drag the end of a span to move it.", clip.name),
            (Some(clip), _) => format!("\"{}\". {IN_A_LEVEL}", clip.name),
            (None, Some(_)) => "Choose one of the clips below.".to_owned(),
            (None, None) => "Select a character.".to_owned(),
        };
        self.title.set(open.interface, &title, None);
        open.interface[self.scrubber.span_editor].editable = is_editable;
        let dropped = open.interface[self.scrubber.span_editor].dropped.take();
        if let Some(((edge, clip), (node, rig))) = dropped.zip(self.clip.as_ref()).zip(self.character()) {
            let mut spans = clip.spans.clone();
            if let Some(span) = spans.get_mut(edge.bar) {
                *[&mut span.begin, &mut span.end][edge.end] = edge.share * clip.length;
                commands::set_spans(open, [node, rig.player], &clip.name, &spans, None);
            }
        }
        let time = self
            .scrubber
            .update(open.interface, self.clip.as_ref().map(|clip| (clip.length, clip.spans.iter().map(bar).collect())));
        self.preview(&mut open.scene.graph, time, sketch);
    }

    fn list_clips(&mut self, open: &mut OpenScene) {
        let player =
            self.character().and_then(|(_, rig)| open.graph().try_get_of_type::<AnimationPlayer>(rig.player).ok());
        let entries = player.into_iter().flat_map(|player| player.animations().iter()).map(|clip| Entry {
            words: clip.name().to_owned(),
            color: if clip.signals().is_empty() { palette::MISS } else { palette::PASS },
            choice: clip.name().to_owned(),
            extra: None,
        });
        let entries = entries.collect();
        self.clips.set(open.interface, entries);
    }

    fn preview(&mut self, graph: &mut Graph, time: Option<f32>, sketch: &mut Sketch) {
        let Some((node, puppet)) = self.puppet.as_mut().and_then(|puppet| Some((puppet.source?, puppet))) else {
            return;
        };
        let Some((clip, time)) = self.clip.as_ref().zip(time) else { return puppet.hide(graph) };
        let start = world_frame(graph, &graph[node]) * Isometry::from(Vec3::x() * -BESIDE);
        puppet.show_clip(graph, &start, clip, time);
        let mut rows = puppet.config.vault().into_iter().flat_map(|kit| kit.settings.moves.iter());
        let size = rows.find(|row| *row.clip == clip.name).map(|row| {
            [*row.box_distance, *row.box_height, if *row.kind == VaultKind::Mantle { 1.0 } else { *row.box_depth }]
        });
        let proposed = || {
            Some(propose_vault(puppet.config.rig.as_ref().filter(|_| clip.span("Flying").is_ok())?, clip).ok()?.size)
        };
        if let Some(size) = size.or_else(proposed) {
            sketch_box(sketch, &start, size);
        }
    }
}

fn bar(span: &Span) -> Bar {
    let (lane, color): (u8, Color) = match span.name.as_str() {
        "VaultStart" => (0, palette::VAULT_START),
        "Vaulting" => (0, palette::VAULTING),
        "VaultLand" => (0, palette::VAULT_LAND),
        "WindUp" => (0, palette::SAMPLE),
        "Flying" => (1, palette::PASS),
        "Hit" => (1, palette::REFUSED),
        "RightHand" => (3, palette::HIT),
        _ => (2, palette::HIT),
    };
    Bar { name: span.name.clone(), lane, ends: [span.begin, span.end], color }
}

fn sketch_box(sketch: &mut Sketch, start: &Isometry, [distance, height, depth]: [f32; 3]) {
    let outline = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]];
    let [left, right] = [0.7, -0.7]
        .map(|side| outline.map(|[up, along]| place(start, Vec3::new(side, up * height, distance + along * depth))));
    for side in [left, right] {
        sketch.path(&side, palette::VAULT_LAND, 2.0);
    }
    left.into_iter().zip(right).for_each(|(from, to)| sketch.line(from, to, palette::VAULT_LAND, 2.0));
}
