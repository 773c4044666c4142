//! The seam for a level's pieces, and which scripts are such.

use crate::{
    data::{Data, Packed},
    math::{Isometry, Vec3},
    settings::correct,
    sim::collision::{MovingPlatform, NodeName, Restless, Solids},
    text::one_line,
};
use fyrox::{
    core::{TypeUuidProvider, Uuid, log::Log, parking_lot::RwLock, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::{Script, ScriptTrait},
};
use std::collections::BTreeMap;

/// A script that is part of a level, such as a door or a spawner. Added with
/// [`Traceur::register_piece`](crate::Traceur::register_piece), it is in every [`Snapshot`](crate::Snapshot), and the
/// Problems tab and `check` look it over. Its fields that are lists of [`Wire`](crate::Wire)s are drawn, and set by picking.
pub trait LevelPiece: ScriptTrait + TypeUuidProvider + Clone + Default {
    /// Whether a [`Signal`](crate::Signal) does anything to it. If not, a wire to it is a problem.
    const HEEDS_SIGNALS: bool = false;

    /// All of it that changes in a game.
    type State: Data;

    /// Its state now.
    fn state(&self) -> Self::State;

    /// Takes a state back, and brings its nodes into line with that.
    fn restore(&mut self, state: Self::State, graph: &mut Graph, node: Handle<Node>);

    /// What is wrong with how it is set up, each with its remedy.
    fn faults(&self, _graph: &Graph, _node: Handle<Node>) -> Vec<String> {
        Vec::new()
    }

    /// If it moves its body: where that was placed, and where it goes furthest. The editor draws it there.
    fn ends(&self, _graph: &Graph, _node: Handle<Node>) -> Option<[Isometry; 2]> {
        None
    }

    /// Whether it is going to and fro between those by itself. If it does not turn, enemies ride it.
    fn is_shuttling(&self) -> bool {
        false
    }

    /// A number for how it stands, as far as that opens or shuts any way, such as 1 for a bridge that is down. `check` and
    /// `explore` go over the level again for each, so there should be few.
    fn stage(&self) -> u32 {
        0
    }

    /// Whether it is on its way to another stage, or into place for one. `check` and `explore` wait for that.
    fn is_changing(&self) -> bool {
        false
    }

    /// A prefab that it will add. The navmesh for that is then made at the start, and not in the middle of play.
    fn spawns(&self) -> Option<ModelResource> {
        None
    }

    /// Brings its numbers into range, and logs those that were not and its faults. Call it in `on_start`.
    fn check_settings(&mut self, graph: &Graph, node: Handle<Node>) {
        let name = TYPES.read().get(&Self::type_uuid()).map_or("A script", |own| own.name);
        let corrections = correct(self).into_iter().map(|correction| format!("{name} > {correction}"));
        for fault in corrections.chain(self.faults(graph, node)) {
            Log::err(one_line(format!("{}: {fault}", NodeName::of(&graph[node]))));
        }
    }
}

/// The calls of [`LevelPiece`], for a script of any type.
pub trait AnyPiece {
    /// Whether a signal does anything to it.
    fn heeds_signals(&self) -> bool;
    /// Each number that is out of range, after the names of its groups.
    fn corrections(&self) -> Vec<String>;
    /// The same script with its numbers in range.
    fn corrected(&self) -> Script;
    /// What else is wrong with it.
    fn any_faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String>;
    /// Where it was placed and where it goes, and whether it is going to and fro.
    fn way(&self, graph: &Graph, node: Handle<Node>) -> Option<([Isometry; 2], bool)>;
    /// A prefab that it will add.
    fn prefab(&self) -> Option<ModelResource>;
    /// Its stage, and whether that is changing.
    fn standing(&self) -> (u32, bool);
}

impl<P: LevelPiece> AnyPiece for P {
    fn heeds_signals(&self) -> bool {
        P::HEEDS_SIGNALS
    }

    fn corrections(&self) -> Vec<String> {
        correct(&mut self.clone()).iter().map(ToString::to_string).collect()
    }

    fn corrected(&self) -> Script {
        let mut copy = self.clone();
        correct(&mut copy);
        Script::new(copy)
    }

    fn any_faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        self.faults(graph, node)
    }

    fn way(&self, graph: &Graph, node: Handle<Node>) -> Option<([Isometry; 2], bool)> {
        self.ends(graph, node).map(|ends| (ends, self.is_shuttling()))
    }

    fn prefab(&self) -> Option<ModelResource> {
        self.spawns()
    }

    fn standing(&self) -> (u32, bool) {
        (self.stage(), self.is_changing())
    }
}

#[derive(Clone, Copy)]
struct PieceType {
    name: &'static str,
    view: fn(&Script) -> Option<&dyn AnyPiece>,
    save: fn(&Script) -> Option<Result<Packed, String>>,
    restore: fn(&Packed, &mut Graph, Handle<Node>, usize) -> Result<(), String>,
}

/// One for the process, as with moves.
static TYPES: RwLock<BTreeMap<Uuid, PieceType>> = RwLock::new(BTreeMap::new());

pub(crate) fn add_piece<P: LevelPiece>(name: &'static str) {
    let own = PieceType {
        name,
        view: |script| Some(script.cast::<P>()?),
        save: |script| Some(Packed::of(&script.cast::<P>()?.state())),
        restore: |state, graph, node, index| {
            let Some(mut copy) = graph[node].script(index).and_then(Script::cast::<P>).cloned() else { return Ok(()) };
            copy.restore(state.unpack()?, graph, node);
            if let Some(own) = graph.try_get_node_mut(node).ok().and_then(|node| node.script_mut(index)?.cast_mut()) {
                *own = copy;
            }
            Ok(())
        },
    };
    TYPES.write().insert(P::type_uuid(), own);
}

fn type_of(script: &Script) -> Option<PieceType> {
    TYPES.read().get(&script.id()).copied()
}

/// A script as a piece, with its name in the Inspector.
pub fn as_piece(script: &Script) -> Option<(&'static str, &dyn AnyPiece)> {
    type_of(script).and_then(|own| Some((own.name, (own.view)(script)?)))
}

/// Those of a node's scripts that are pieces.
pub fn pieces_of(node: &Node) -> impl Iterator<Item = &dyn AnyPiece> {
    node.scripts().filter_map(|script| Some(as_piece(script)?.1))
}

/// The state of each piece of a node, after the place of its script.
pub(crate) fn save_pieces(node: &Node) -> impl Iterator<Item = Result<(usize, Packed), String>> {
    (0..node.script_count()).filter_map(|index| {
        let script = node.script(index)?;
        Some((type_of(script)?.save)(script)?.map(|state| (index, state)))
    })
}

pub(crate) fn restore_piece(graph: &mut Graph, node: Handle<Node>, index: usize, state: &Packed) -> Result<(), String> {
    let own = graph.try_get_node(node).ok().and_then(|node| type_of(node.script(index)?));
    own.map_or(Ok(()), |own| (own.restore)(state, graph, node, index))
}

/// Those of some nodes that are going to and fro.
pub(super) fn restless<'a>(solids: Solids, nodes: impl Iterator<Item = &'a Node>) -> Restless {
    let mut restless = Restless::default();
    for node in nodes.filter(|node| node.is_globally_enabled()) {
        let way = pieces_of(node).find_map(|piece| piece.way(solids.graph, node.handle()).filter(|way| way.1));
        let Some((ends, _)) = way.filter(|([from, to], _)| from != to) else { continue };
        restless.bodies.push(node.handle());
        if ends[0].rotation.angle_to(&ends[1].rotation) < 0.01 {
            let origins: [Vec3; 2] = ends.map(|end| end.translation.vector);
            restless.platforms.extend(MovingPlatform::of(solids, node, origins));
        }
    }
    restless
}
