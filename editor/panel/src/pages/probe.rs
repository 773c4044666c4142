//! The live probe: who it probes for, and what of it is drawn.

use super::{
    scrubber::Scrubber,
    trials::{self, TrialList},
    verdict::VerdictView,
};
use crate::{
    ghost,
    open_scene::OpenScene,
    puppet::Puppet,
    span_editor::Bar,
    widgets::{self, Label, Switch, Widget, is_clicked},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_ui::{BuildContext, message::UiMessage};
use traceur::{
    Move, Player, Refusal, Stance, Trial, Vaulter,
    clips::Span,
    internal::{Attempt, CharacterConfig, Layer, Sketch, VaultPlan, palette, probe, sketch_attempt, world_frame},
    math::{Vec3, forward, yaw_of},
    moves::ProbeRecord,
};
use traceur_authoring::rewind::RecordedAttempt;

const LAYERS: [(Layer, &str, Color); 8] = [
    (Layer::Find, "Find casts", palette::IMPACT),
    (Layer::Measure, "Top samples", palette::SAMPLE),
    (Layer::Landing, "Landing ray", palette::VAULT_LAND),
    (Layer::Clearance, "Clearance", palette::MISS),
    (Layer::Targets, "Warp targets", palette::VAULTING),
    (Layer::Labels, "Names", palette::VAULT_START),
    (Layer::AuthoredPath, "Authored path", palette::AUTHORED),
    (Layer::WarpedPath, "Warped path", palette::PASS),
];

const LEGEND: [(&str, Color); 6] = [
    ("Cast that hit", palette::HIT),
    ("Cast that missed", palette::MISS),
    ("First impact", palette::IMPACT),
    ("VaultStart", palette::VAULT_START),
    ("Vaulting", palette::VAULTING),
    ("VaultLand", palette::VAULT_LAND),
];

/// What is shown. It stays when something else is selected, so that obstacles can be dragged.
#[derive(Default)]
enum Subject {
    #[default]
    Character,
    Ghost,
    Recorded(Box<RecordedAttempt>),
}

pub struct ProbePage {
    pub widget: Widget,
    title: Label,
    place_ghost: Widget,
    select_ghost: Widget,
    running: Switch,
    moves: TrialList,
    verdict: VerdictView,
    scrubber: Scrubber,
    layers: [Switch; 8],
    subject: Subject,
    /// The character last selected, whose settings the ghost has too.
    character: Option<Handle<Node>>,
    last_selected: Vec<Handle<Node>>,
    puppet: Option<Puppet>,
}

impl ProbePage {
    pub fn new(context: &mut BuildContext) -> Self {
        let title = Label::new(context);
        let place_ghost = widgets::button(
            context,
            "Place ghost",
            "Probe from the spot in the middle of the view, facing as the view does.",
        );
        let select_ghost =
            widgets::button(context, "Select ghost", "Select the ghost, to move and turn it with the gizmos.");
        let words = widgets::paragraph(context, "At a run");
        let running = Switch::new(context, "At a run", words, true);
        let (verdict, scrubber) = (VerdictView::new(context), Scrubber::new(context, "move", 2));
        let moves = TrialList::new(context);
        let layers = LAYERS.map(|(layer, name, color)| {
            let legend = widgets::legend(context, color, name);
            Switch::new(context, name, legend, layer != Layer::Clearance)
        });
        let legend = LEGEND.map(|(name, color)| widgets::legend(context, color, name));
        let parts = [
            title.widget,
            widgets::even_columns(context, 3, &[place_ghost, select_ghost, running.widget]),
            widgets::heading(context, "Moves from here"),
            moves.widget,
            widgets::heading(context, "Verdict"),
            verdict.widget,
            widgets::heading(context, "Scrub the move"),
            scrubber.widget,
            widgets::heading(context, "Layers"),
            widgets::even_columns(context, 2, &layers.each_ref().map(|layer| layer.widget)),
            widgets::heading(context, "Legend"),
            widgets::even_columns(context, 2, &legend),
        ];
        let (widget, subject) = (widgets::stack(context, parts), Subject::default());
        Self {
            widget,
            title,
            place_ghost,
            select_ghost,
            running,
            moves,
            verdict,
            scrubber,
            layers,
            subject,
            character: None,
            last_selected: Vec::new(),
            puppet: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.scrubber.is_playing()
    }

    /// The character that the panel speaks for.
    pub fn config(&self) -> Option<&CharacterConfig> {
        self.puppet.as_ref().map(|puppet| &puppet.config)
    }

    /// The same with its node, unless the player prefab stands in.
    pub fn subject(&self) -> Option<(&CharacterConfig, Option<Handle<Node>>)> {
        self.puppet.as_ref().map(|puppet| (&puppet.config, puppet.source))
    }

    pub fn put_ghost(&mut self, open: &mut OpenScene, position: Vec3, yaw: f32) {
        let ghost = ghost::put(open, position, yaw);
        open.select(ghost);
        self.subject = Subject::Ghost;
    }

    pub fn show_recorded(&mut self, attempt: RecordedAttempt) {
        self.subject = Subject::Recorded(Box::new(attempt));
    }

    /// Forgets a scene. `graph` is none if it was closed.
    pub fn leave(&mut self, graph: Option<&mut Graph>) {
        if let Some((puppet, graph)) = self.puppet.take().zip(graph) {
            puppet.remove(graph);
        }
        (self.subject, self.character) = (Subject::default(), None);
        self.last_selected.clear();
        self.scrubber.stop();
    }

    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) {
        self.layers.iter_mut().chain([&mut self.running]).for_each(|switch| switch.handle(message));
        self.verdict.handle(message, open);
        self.scrubber.handle(message);
        if self.moves.handle(message) {
            self.scrubber.stop();
        }
        let existing = is_clicked(message, self.select_ghost).then(|| ghost::find(open));
        if let Some(Some(ghost)) = existing {
            open.select(ghost);
            self.subject = Subject::Ghost;
        } else if existing.is_some() || is_clicked(message, self.place_ghost) {
            let (position, yaw) = open.spot_in_view();
            self.put_ghost(open, position, yaw);
        }
    }

    pub fn update(&mut self, open: &mut OpenScene, edited: bool, is_open: bool, sketch: &mut Sketch) {
        self.follow_selection(open);
        self.refresh_puppet(open, edited);
        let (title, stance) = self.stance(open);
        let config = self.puppet.as_ref().map(|puppet| &puppet.config);
        let live = config.zip(stance).filter(|_| is_open && !matches!(self.subject, Subject::Recorded(_)));
        let trial = self.moves.update(open.interface, live, open.index.solids());
        let kit =
            config.and_then(|config| config.vault_of(if live.is_some() { self.moves.chosen } else { Vaulter::NAME }));
        let attempt = match (&self.subject, config.zip(stance), kit) {
            (Subject::Recorded(attempt), ..) => Some(Attempt { record: attempt.record.clone(), plan: None }),
            (_, Some((config, stance)), Some(kit)) => Some(probe(open.solids(), &config.motor, kit, stance)),
            (_, Some((_, stance)), None) if trial.is_none() => {
                Some(Attempt { record: ProbeRecord::refused(stance, Refusal::Unable), plan: None })
            }
            _ => None,
        };
        self.title.set(open.interface, &title, None);
        match trial.as_ref().filter(|_| attempt.is_none()) {
            Some(trial) => self.verdict.show_trial(open.interface, self.moves.chosen, trial),
            None => self.verdict.show(open.interface, attempt.as_ref().map(|attempt| &attempt.record), kit),
        }
        let (attempt, stance) = (attempt.filter(|_| is_open), stance.filter(|_| is_open));
        self.scrub(open, stance, attempt.as_ref().and_then(|attempt| attempt.plan.as_ref()), trial.as_ref());
        let shows = |layer| LAYERS.iter().zip(&self.layers).any(|(entry, switch)| entry.0 == layer && switch.on);
        if let Some(stance) = stance {
            sketch.ring(stance.feet, 0.3, palette::VAULT_START, 1.5);
            sketch.arrow(stance.feet, forward(stance.yaw) * 0.5, palette::VAULT_START);
        }
        attempt.as_ref().inspect(|attempt| sketch_attempt(sketch, &attempt.record, shows));
        trial.inspect(|trial| trials::sketch_trial(sketch, trial, attempt.is_some(), shows));
    }

    /// Poses the puppet where the scrubber is: in a trial if there is one, or else in a vault's plan.
    fn scrub(&mut self, open: &mut OpenScene, stance: Option<Stance>, plan: Option<&VaultPlan>, trial: Option<&Trial>) {
        let plan = plan.filter(|_| trial.is_none());
        let timeline = trial.and_then(trials::timeline).or(plan.map(|plan| (plan.seconds_to(plan.end()), bars(plan))));
        let (seconds, Some(puppet)) = (self.scrubber.update(open.interface, timeline), &mut self.puppet) else {
            return;
        };
        let in_plan = plan.zip(seconds).map(|(plan, seconds)| (plan, plan.clip_time(seconds)));
        // A character that is not in a move needs no stand-in.
        match stance.filter(|_| seconds.is_some() || !matches!(self.subject, Subject::Character)) {
            _ if let Some(moment) = trial.zip(seconds).and_then(|(trial, seconds)| trials::moment(trial, seconds)) => {
                puppet.show_moment(&mut open.scene.graph, moment);
            }
            Some(stance) => puppet.show(open, stance, in_plan),
            None => puppet.hide(&mut open.scene.graph),
        }
    }

    fn follow_selection(&mut self, open: &OpenScene) {
        let graph = open.graph();
        let character_of = |&node: &Handle<Node>| {
            let found =
                graph.try_get_node(node).ok().and_then(|_| graph.find_up(node, &mut CharacterConfig::describes));
            found.map(|(character, _)| character)
        };
        if self.last_selected != open.selected {
            self.last_selected.clone_from(&open.selected);
            if ghost::find(open).is_some_and(|ghost| open.selected.contains(&ghost)) {
                self.subject = Subject::Ghost;
            } else if let Some(character) = open.selected.iter().find_map(character_of) {
                (self.subject, self.character) = (Subject::Character, Some(character));
            }
        }
        if self.character.is_none_or(|character| !graph.try_get_node(character).is_ok_and(CharacterConfig::describes)) {
            self.character = graph.find(open.root(), &mut |node| node.has_script::<Player>()).map(|(player, _)| player);
        }
    }

    fn refresh_puppet(&mut self, open: &mut OpenScene, edited: bool) {
        if edited || self.puppet.as_ref().is_some_and(|puppet| puppet.source != self.character) {
            if let Some(puppet) = self.puppet.take() {
                puppet.remove(&mut open.scene.graph);
            }
            self.puppet = Puppet::new(open, self.character);
        }
    }

    /// A title, and where the probe is from.
    fn stance(&self, open: &OpenScene) -> (String, Option<Stance>) {
        let graph = open.graph();
        let node = match &self.subject {
            Subject::Recorded(attempt) => {
                let title = format!("Showing {} in Play, at {:.1} s", attempt.character, attempt.time);
                return (title, Some(attempt.record.stance));
            }
            Subject::Ghost => ghost::find(open).or(self.character),
            Subject::Character => self.character,
        };
        let Some((node, config)) = node.map(|node| &graph[node]).zip(self.config()) else {
            return ("Select a character, or place the ghost.".to_owned(), None);
        };
        let frame = world_frame(graph, node);
        let feet = config.motor.resting_place(open.solids(), frame.translation.vector);
        let speed = if self.running.on { *config.motor.run_speed } else { 0.0 };
        let stance = Stance { feet, yaw: yaw_of(frame.rotation * Vec3::z()), speed };
        (format!("Probing for {}", node.name()), Some(stance))
    }
}

fn bars(plan: &VaultPlan) -> Vec<Bar> {
    let bar = |span: &Span, lane, color| Bar {
        name: span.name.clone(),
        lane,
        ends: [span.begin, span.end].map(|time| plan.seconds_to(time)),
        color,
    };
    let windows = plan.windows().iter().zip([palette::VAULT_START, palette::VAULTING, palette::VAULT_LAND]);
    windows.map(|(window, color)| bar(window, 0, color)).chain([bar(plan.flying(), 1, palette::PASS)]).collect()
}
