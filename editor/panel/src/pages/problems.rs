//! Lists what is wrong with the scene.

use crate::{
    commands,
    open_scene::OpenScene,
    widgets::{self, Entry, Label, List, Widget},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage};
use traceur::internal::{ClipCache, palette};
use traceur_authoring::problems::{Fix, problems};

pub struct ProblemsPage {
    pub widget: Widget,
    summary: Label,
    list: List<(Handle<Node>, Option<Fix>)>,
    count: usize,
}

impl ProblemsPage {
    pub fn new(context: &mut BuildContext) -> Self {
        let (summary, list) = (Label::new(context), List::new(context));
        Self { widget: widgets::stack(context, [summary.widget, list.widget]), summary, list, count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn clear(&mut self, interface: &mut UserInterface) {
        self.count = 0;
        self.list.set(interface, Vec::new());
    }

    pub fn handle(&mut self, message: &UiMessage, open: &mut OpenScene) {
        match self.list.clicked(message) {
            Some((node, Some(fix))) => match commands::apply_fix(open, node, fix) {
                // The list is stale until the edit settles, and a second click would fix it twice.
                Ok(()) => self.list.set(open.interface, Vec::new()),
                Err(error) => self.summary.set(open.interface, &error, Some(palette::REFUSED)),
            },
            Some((node, None)) => open.select(node),
            None => {}
        }
    }

    pub fn refresh(&mut self, open: &mut OpenScene) {
        let problems = problems(open.solids(), open.root(), &mut ClipCache::default());
        self.count = problems.len();
        let summary = if problems.is_empty() { "No problems found." } else { "Click a problem to select its node." };
        self.summary.set(open.interface, summary, problems.is_empty().then_some(palette::PASS));
        let entries = problems.into_iter().map(|problem| Entry {
            words: problem.message,
            color: palette::NEAR_MISS,
            choice: (problem.node, None),
            extra: problem.fix.map(|fix| (label(fix), (problem.node, Some(fix)))),
        });
        self.list.set(open.interface, entries.collect());
    }
}

fn label(fix: Fix) -> &'static str {
    match fix {
        Fix::AddPlayer => "Add player",
        Fix::AddCapsule => "Add capsule",
        Fix::MakeKinematic => "Make kinematic",
        Fix::AddScript(_) => "Add script",
        Fix::CorrectSettings => "Reset value",
        Fix::AddStaticCollider => "Add collider",
        Fix::FitTo(_) => "Fit collider",
        Fix::TakeShapeOf(_) => "Use the mesh",
    }
}
