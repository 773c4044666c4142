//! A node's scripts that are pieces, as the simulation and the tools read them.

use super::{Player, Role, ScriptType, WeaponSway, entry_of, registry::PieceType};
use crate::{
    engine::nodes::world_frame,
    sim::{
        Fault,
        actor::Prefab,
        level::framework::{AnyPiece, Piece, PieceSetup, Platform, Travel, is_sound_pose},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{collider::Collider, graph::Graph, node::Node},
    script::Script,
};
use std::sync::Arc;

/// A script that is a piece, of any type.
#[derive(Clone, Copy)]
pub struct PieceScript<'a> {
    pub(crate) script: &'a Script,
    script_type: ScriptType,
    pub(crate) piece_type: PieceType,
}

/// A script as a piece, if it is one.
pub fn as_piece(script: &Script) -> Option<PieceScript<'_>> {
    let script_type = entry_of(script)?;
    let Role::Piece(piece_type) = script_type.role else { return None };
    Some(PieceScript { script, script_type, piece_type })
}

/// Those of a node's scripts that are pieces.
pub fn pieces_of(node: &Node) -> impl Iterator<Item = PieceScript<'_>> {
    node.scripts().filter_map(as_piece)
}

/// Whether a node is a rigid body that a piece moves.
pub fn is_platform(node: &Node) -> bool {
    node.is_rigid_body() && pieces_of(node).any(|piece| piece.travel().is_some())
}

impl PieceScript<'_> {
    /// Its name in the Inspector.
    pub fn name(&self) -> &'static str {
        self.script_type.name
    }

    /// Whether a signal does anything to it.
    pub fn heeds_signals(&self) -> bool {
        self.piece_type.heeds_signals
    }

    /// A prefab that it will add.
    pub fn prefab(&self) -> Option<ModelResource> {
        (self.piece_type.prefab)(self.script)
    }

    /// The same script with its numbers in range, and a fault for each that was not.
    pub fn corrected(&self) -> (Script, Vec<Fault>) {
        let (mut script, mut faults) = (self.script.clone(), Vec::new());
        (self.script_type.correct)(&mut script, self.name(), &mut faults);
        (script, faults)
    }

    /// What else is wrong with it.
    pub fn faults(&self, graph: &Graph, node: &Node) -> Vec<String> {
        let is_sensor = |part: &Handle<Node>| graph.try_get_of_type::<Collider>(*part).is_ok_and(Collider::is_sensor);
        let lacks_weapon = |name: &str| {
            graph.linear_iter().any(|own| own.has_script::<Player>())
                && !graph.linear_iter().any(|holder| holder.has_script::<WeaponSway>() && holder.name() == name)
        };
        let setup = PieceSetup {
            has_sensor: is_sensor(&node.handle()) || node.children().iter().any(is_sensor),
            has_node: &|other| graph.is_valid_handle(other),
            lacks_weapon: &lacks_weapon,
        };
        let mut faults = (self.piece_type.faults)(self.script, &setup);
        match self.travel() {
            Some(_) if !node.is_rigid_body() => {
                faults.push("its script moves only a Rigid Body; put it on one".to_owned())
            }
            Some(travel) if !is_sound_pose(&travel.furthest) => {
                faults.push("its Travel must be finite, and under 10 km".to_owned())
            }
            _ => {}
        }
        faults
    }

    /// The piece as it starts.
    pub(crate) fn start(&self, prefab: Option<Arc<Prefab>>) -> Option<Box<dyn AnyPiece>> {
        (self.piece_type.slot)(&self.corrected().0, self.name(), prefab)
    }

    fn travel(&self) -> Option<Travel> {
        self.start(None)?.travel()
    }
}

impl Piece {
    /// A node's pieces as they start, if it has any.
    pub fn read(
        graph: &Graph,
        node: &Node,
        mut prefab: impl FnMut(ModelResource) -> Option<Arc<Prefab>>,
    ) -> Option<Self> {
        let slots =
            Vec::from_iter(pieces_of(node).filter_map(|piece| piece.start(piece.prefab().and_then(&mut prefab))));
        let (id, name, placed) = (node.handle(), node.name().into(), world_frame(graph, node));
        let mut piece = Self { id, name, is_enabled: node.is_globally_enabled(), placed, platform: None, slots };
        let travel = piece.travel().filter(|travel| node.is_rigid_body() && is_sound_pose(&travel.first));
        piece.platform = travel.map(|travel| Platform { start: placed, pose: travel.first });
        (!piece.slots.is_empty()).then_some(piece)
    }
}
