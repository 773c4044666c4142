//! A selected fighter's ranges and attacks, and a selected holder's sway limits.

use super::scrubber::Scrubber;
use crate::{
    open_scene::OpenScene,
    puppet::Puppet,
    span_editor::Bar,
    widgets::{self, Entry, Label, List, Widget},
};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_ui::{BuildContext, message::UiMessage};
use traceur::{
    AttackSet, Melee, WeaponSway,
    internal::{Sketch, palette, sketch_hit_boxes, world_frame},
    math::{Isometry, Vec3, place},
    moves::Strike,
};

const CLOSE: Color = palette::HIT;
const FAR: Color = palette::VAULTING;
const FIST: Color = palette::VAULT_LAND;
/// The preview stands this far to the fighter's left, so that the two do not overlap.
const BESIDE: f32 = 1.3;

pub struct CombatPage {
    pub widget: Widget,
    title: Label,
    attacks: List<usize>,
    scrubber: Scrubber,
    sway: Label,
    chosen: usize,
    puppet: Option<Puppet>,
}

impl CombatPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let (title, attacks, sway) = (Label::new(context), List::new(context), Label::new(context));
        let scrubber = Scrubber::new(context, "attack", 2);
        let legend =
            [("Close range", CLOSE), ("Far range", FAR), ("Fist", FIST), ("Live hit box", palette::DESTINATION)];
        let legend = legend.map(|(name, color)| widgets::legend(context, color, name));
        let parts = [
            title.widget,
            scrubber.widget,
            attacks.widget,
            widgets::even_columns(context, 2, &legend),
            widgets::heading(context, "Weapon sway"),
            sway.widget,
        ];
        Self { widget: widgets::stack(context, parts), title, attacks, scrubber, sway, chosen: 0, puppet: None }
    }

    pub fn is_playing(&self) -> bool {
        self.scrubber.is_playing()
    }

    /// Forgets a scene. `graph` is none if it was closed.
    pub fn leave(&mut self, graph: Option<&mut Graph>) {
        if let Some((puppet, graph)) = self.puppet.take().zip(graph) {
            puppet.remove(graph);
        }
    }

    pub fn handle(&mut self, message: &UiMessage) {
        self.scrubber.handle(message);
        if let Some(chosen) = self.attacks.clicked(message) {
            self.chosen = chosen;
            self.scrubber.play();
        }
    }

    pub fn update(&mut self, open: &mut OpenScene, edited: bool, is_open: bool, sketch: &mut Sketch) {
        let holder = open.selected_with::<WeaponSway>().filter(|_| is_open);
        let limits = holder.map(|(node, sway)| sketch_sway(sketch, open.graph(), &open.graph()[node], sway));
        self.sway.set(
            open.interface,
            limits.as_deref().unwrap_or("Select a weapon holder, below the player's camera."),
            None,
        );

        let fighter = open.selected_with::<Melee>().map(|(node, _)| node).filter(|_| is_open);
        if edited || self.puppet.as_ref().and_then(|puppet| puppet.source) != fighter {
            self.leave(Some(&mut open.scene.graph));
            self.puppet = fighter.and_then(|_| Puppet::new(open, fighter));
        }
        let kit = self.puppet.as_ref().and_then(|puppet| puppet.config.melee().cloned());
        let strikes = kit.as_ref().map_or(&[][..], |kit| &kit.strikes);
        self.attacks
            .set(open.interface, strikes.iter().enumerate().map(|(index, strike)| entry(index, strike)).collect());
        let strike = strikes.get(self.chosen).or(strikes.first());
        let title = match fighter.map(|node| open.graph()[node].name()).zip(strike) {
            Some((name, strike)) => format!("{name}: {}. Click an attack to play it.", strike.name),
            None if fighter.is_some() => "It has no attack that can be used. See Problems.".to_owned(),
            None => "Select an enemy that has a Melee script.".to_owned(),
        };
        self.title.set(open.interface, &title, None);
        let time = self.scrubber.update(open.interface, strike.map(|strike| (strike.clip.length, bars(strike))));

        let Some((puppet, node)) = self.puppet.as_mut().zip(fighter) else { return };
        let graph = &mut open.scene.graph;
        let frame = world_frame(graph, &graph[node]);
        for (name, range, color) in kit
            .iter()
            .flat_map(|kit| [("Close", *kit.settings.close_range, CLOSE), ("Far", *kit.settings.far_range, FAR)])
        {
            sketch.ring(frame.translation.vector, range, color, 2.5);
            sketch.labels.push((place(&frame, Vec3::x() * -range), format!("{name} {range:.1} m"), color));
        }
        let Some((strike, time)) = strike.zip(time) else { return puppet.hide(graph) };
        let range = &strike.range;
        for (name, distance) in [("from", range.start), ("to", range.end)].into_iter().filter(|own| own.1 > 0.0) {
            sketch.ring(frame.translation.vector, distance, palette::SAMPLE, 1.5);
            let words = format!("{} {name} {distance:.1} m", strike.name);
            sketch.labels.push((place(&frame, Vec3::z() * distance), words, palette::SAMPLE));
        }
        let hit_boxes = puppet.show_attack(graph, &(frame * Isometry::from(Vec3::x() * BESIDE)), strike, time);
        sketch_hit_boxes(sketch, hit_boxes.into_iter(), strike.window_at(time).is_some());
    }
}

fn entry(index: usize, strike: &Strike) -> Entry<usize> {
    let damages: Vec<_> = strike.damages.iter().map(u32::to_string).collect();
    let phases = match strike.phases.clone().into_inner() {
        (1, u32::MAX) => String::new(),
        (first, u32::MAX) => format!(", from phase {first}"),
        (first, last) if first == last => format!(", in phase {first}"),
        (first, last) => format!(", in phases {first} to {last}"),
    };
    let words = format!("{}: {} damage, {} s cooldown{phases}", strike.name, damages.join(" + "), strike.cooldown);
    let color = match strike.set {
        AttackSet::SwordClose => CLOSE,
        AttackSet::SwordFar => FAR,
        _ => FIST,
    };
    Entry { words, color, choice: index, extra: None }
}

fn bars(strike: &Strike) -> Vec<Bar> {
    let wind_up = Bar {
        name: "WindUp".to_owned(),
        lane: 0,
        ends: [strike.wind_up.begin, strike.wind_up.end],
        color: palette::SAMPLE,
    };
    let hits = strike.windows.iter().zip(strike.damages.iter());
    let hits = hits.map(|(window, damage)| Bar {
        name: damage.to_string(),
        lane: 1,
        ends: [window.begin, window.end],
        color: palette::REFUSED,
    });
    hits.chain([wind_up]).collect()
}

/// Draws the rectangles that a holder stays in, and describes them.
fn sketch_sway(sketch: &mut Sketch, graph: &Graph, holder: &Node, sway: &WeaponSway) -> String {
    let parent =
        graph.try_get_node(holder.parent()).map_or(holder.global_transform(), |parent| parent.global_transform());
    let limits = [
        ("From the hip", [*sway.sideways.hip_limit, *sway.vertical.hip_limit], palette::SAMPLE),
        ("Aiming", [*sway.sideways.aim_limit, *sway.vertical.aim_limit], palette::PASS),
    ];
    let lines = limits.map(|(name, [across, up], color)| {
        let corner = |[x, y]: [f32; 2]| **holder.local_transform().position() + Vec3::new(x * across, y * up, 0.0);
        let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]];
        let corners = corners.map(|signs| parent.transform_point(&corner(signs).into()).coords);
        sketch.path(&corners, color, 2.0);
        sketch.labels.push((corners[1], name.to_owned(), color));
        format!("{name}: ±{across:.3} m sideways, ±{up:.3} m vertically.")
    });
    format!("{}\n{}", holder.name(), lines.join("\n"))
}
