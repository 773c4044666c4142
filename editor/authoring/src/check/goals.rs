//! Finds a way to each Goal and Finish, through whatever the level's pieces open, and proves it with the real player.

use super::{
    bot::{Bot, Place},
    objectives::{MOST_OBJECTIVES, Search, attempt},
    report::{CheckError, Finding},
};
use crate::scenario::Scenario;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::cell::Cell;
use traceur::{
    Character, Finish, Goal, NavmeshBake, NodeName,
    internal::{BakeError, CharacterConfig, NavmeshPlan, OnProgress, SceneSolids, has_piece},
    settings::correct,
};

/// The share of the progress that the player's navmesh takes.
const BAKE_SHARE: f32 = 0.4;

/// A Goal or a Finish, and how the player has fared with it.
struct Aim {
    node: Handle<Node>,
    place: Place,
    must_be_reached: bool,
    is_reached: Cell<bool>,
    /// How near the player has come, and how near a route has. The second is 0 once one has got there.
    nearest: Cell<f32>,
    planned: Cell<f32>,
}

pub(super) fn check(
    scenario: &Scenario,
    solids: SceneSolids,
    player: Handle<Node>,
    config: &CharacterConfig,
    progress: OnProgress,
) -> Result<Vec<Finding>, CheckError> {
    let graph = solids.graph;
    let aims: Vec<_> = graph.linear_iter().filter(|node| node.is_globally_enabled()).filter_map(Aim::of).collect();
    if aims.is_empty() {
        return Ok(Vec::new());
    }
    let navmesh = match bake(solids, config, &|share| progress(BAKE_SHARE * share)) {
        Ok(navmesh) => navmesh,
        Err(BakeError::Cancelled) => return Err(CheckError::Cancelled),
        Err(cause) => {
            return Ok(vec![Finding::error("no_navmesh", format!("Goals cannot be checked. {cause}"), graph, &[])]);
        }
    };
    let done = Cell::new(0.0);
    let watch = |graph: &Graph| {
        aims.iter().for_each(|aim| _ = aim.watch(graph, player));
        let reached = aims.iter().filter(|aim| aim.is_reached.get()).count() as f32 / aims.len() as f32;
        progress(BAKE_SHARE + (1.0 - BAKE_SHARE) * reached.max(done.get()))
    };
    let mut bot = Bot::new(scenario, navmesh, player, &watch)?;
    let mut search = Search::new(&mut bot)?;
    while aims.iter().any(|aim| !aim.is_reached.get())
        && let Some(state) = search.next(&mut bot)?
    {
        done.set(search.objectives as f32 / MOST_OBJECTIVES as f32);
        for aim in aims.iter().filter(|aim| !aim.is_reached.get()) {
            let planned = attempt(&mut bot, &state, aim.place)?.err().unwrap_or(0.0);
            aim.planned.set(aim.planned.get().min(planned));
        }
    }
    Ok(aims.iter().filter_map(|aim| aim.finding(graph, player, &search)).collect())
}

/// A node that holds the player's navmesh. The player jumps further and drops deeper than enemies are let to.
fn bake(solids: SceneSolids, config: &CharacterConfig, progress: OnProgress) -> Result<Node, BakeError> {
    let mut settings = NavmeshBake::of(solids.graph);
    (*settings.max_gap, *settings.max_drop, *settings.link_spacing) = (6.0, 20.0, 1.0);
    let plan = NavmeshPlan::baked(settings);
    let size = plan.size_of(config);
    let profiles = Vec::from_iter(plan.profile(size, [config].into_iter()).map(|profile| (size, profile)));
    let sources = plan.sources(solids.blocking(config.blocked), &profiles);
    let navmeshes = sources.into_iter().map(|sources| sources.bake(progress)).collect::<Result<Vec<_>, _>>()?;
    Ok(plan.settings.to_node(&Vec::from_iter(&navmeshes)))
}

impl Aim {
    fn of(node: &Node) -> Option<Self> {
        let (place, must_be_reached) = match node.try_get_script::<Goal>().cloned() {
            Some(mut goal) => {
                correct(&mut goal);
                (Place::Near(node.handle(), *goal.radius), *goal.reachable)
            }
            None => node.has_script::<Finish>().then_some((Place::Inside(node.handle()), true))?,
        };
        let [nearest, planned] = [f32::MAX; 2].map(Cell::new);
        Some(Self { node: node.handle(), place, must_be_reached, is_reached: false.into(), nearest, planned })
    }

    fn watch(&self, graph: &Graph, player: Handle<Node>) -> Option<()> {
        let (node, status) = (
            graph.try_get_node(self.node).ok()?,
            graph.try_get_node(player).ok()?.try_get_script::<Character>()?.status(),
        );
        let distance = Some((status.position - node.global_position()).norm()).filter(|_| status.health > 0)?;
        self.nearest.set(self.nearest.get().min(distance));
        let is_there = match self.place {
            Place::Near(_, radius) => distance <= radius,
            Place::Inside(_) => has_piece::<Finish>(graph, node, |own| own.is_reached()),
        };
        is_there.then(|| self.is_reached.set(true))
    }

    fn finding(&self, graph: &Graph, player: Handle<Node>, search: &Search) -> Option<Finding> {
        let (node, planned, nearest) = (&graph[self.node], self.planned.get(), self.nearest.get());
        let is_hidden = has_piece::<Finish>(graph, node, |own| !own.is_on());
        let verdict = match (self.must_be_reached, self.is_reached.get()) {
            (false, false) if search.is_cut_short() => {
                let message = format!(
                    "{} must be out of reach, and that is undecided: the check gave up after {MOST_OBJECTIVES} tries at setting pieces off. Check it in a scene with fewer switches",
                    NodeName::of(node)
                );
                return Some(Finding::error("undecided_goal", message, graph, &[self.node, player]));
            }
            (true, true) | (false, false) => return None,
            (false, true) => "must be out of reach, but the player got to it".to_owned(),
            _ if planned > 0.0 => {
                format!("must be reachable, but no route gets nearer than {:.1} m", planned.min(nearest))
            }
            _ if is_hidden => "is never switched on while the player can get to it".to_owned(),
            _ => format!("has a route, but the player got no nearer than {nearest:.1} m along it"),
        };
        let effort = match search.objectives {
            _ if search.is_cut_short() && self.must_be_reached => {
                format!(", in the first {MOST_OBJECTIVES} tries at setting pieces off")
            }
            1.. if self.must_be_reached => ", whichever pieces are set off".to_owned(),
            _ => String::new(),
        };
        let kind = match self.place {
            Place::Inside(_) => "unreachable_finish",
            Place::Near(..) if self.must_be_reached => "unreachable_goal",
            Place::Near(..) => "reachable_goal",
        };
        Some(Finding::error(kind, format!("{} {verdict}{effort}", NodeName::of(node)), graph, &[self.node, player]))
    }
}
