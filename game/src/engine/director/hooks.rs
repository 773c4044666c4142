//! The kit's scripts' hooks into the engine. They are here, and not beside their settings,
//! because each hands its node to the director.

use super::{CrowdMesh, Director};
use crate::{
    engine::{
        nodes::ancestors,
        scripts::{Player, Socket, first_status},
    },
    sim::{
        Signal, Wire,
        ai::enemy::Enemy,
        character::{Alert, Character, Damage, Request},
        clips::{Animator, Held},
        collision::{Blocks, KeepOut, Ladder, NavArea, NoVault, SurfaceKind},
        level::{Checkpoint, Crusher, Finish, Hazard, Pickup, Shootable, Shuttle, Spawner, Trigger},
        motor::Motor,
        moves::{
            Block, LockOn, Stagger,
            climb::{Catch, hang::Hang, ladder::LadderClimb},
            framework::Arsenal,
            gun::Weapon,
            low::{Crouch, Roll, slide::Slide},
            melee::{Blade, Melee},
            vault::{ClimbOver, VaultDown, Vaulter},
        },
        navigation::{
            links::{NavLink, NoLinks},
            path::{Goal, NavmeshBake},
        },
    },
};
use fyrox::{
    core::pool::Handle,
    event::Event,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

impl Director {
    /// Tells the scene's Director of a node's scripts at once, and adds a Director if there is none. Call it in the `on_start`
    /// of a piece of your own. Without that, one that is added in play is found within half a second.
    pub fn announce(context: &mut ScriptContext) {
        let graph = &mut context.scene.graph;
        let director = Self::find(graph).unwrap_or_else(|| {
            PivotBuilder::new(BaseBuilder::new().with_name("Director").with_script(Self::default()))
                .build(graph)
                .to_base()
        });
        let Some(Self { game, .. }) = graph[director].try_get_script_mut() else { return };
        game.newcomers.push(context.handle);
        if !std::mem::replace(&mut game.has_crowd_mesh, true) {
            CrowdMesh::add_to(graph, director);
        }
    }
}

impl Wire {
    /// Sends a signal from a script's node along each of some wires. A piece does that with
    /// [`PieceContext::send`](crate::PieceContext::send).
    pub fn send_all(wires: &[Self], context: &ScriptContext) {
        for wire in wires {
            context.message_sender.send_global(Signal::new(context.handle, *wire.target, *wire.signal));
        }
    }
}

/// The Character script speaks for its node. Without one the Director still has faults to report.
fn register_if_alone(context: &mut ScriptContext) {
    if !context.scene.graph[context.handle].has_script::<Character>() {
        Director::announce(context);
    }
}

impl ScriptTrait for Character {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        self.first_status = first_status(&context.scene.graph, context.handle, self);
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<Damage>(context.handle);
        context.message_dispatcher.subscribe_to::<Alert>(context.handle);
        Director::announce(context);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        if let Some(&damage) = message.downcast_ref::<Damage>() {
            self.damage(damage);
        } else if let Some(&alert) = message.downcast_ref::<Alert>() {
            self.ask(Request::Alert(alert));
        }
        Ok(())
    }
}

impl ScriptTrait for Player {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        register_if_alone(context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_input(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        self.read_event(event, context);
        Ok(())
    }
}

impl ScriptTrait for Socket {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let character = graph[node].parent();
        if self.carrier.replace(character) != Some(character)
            && let Some(Director { game, .. }) = Director::find(graph).and_then(|own| graph[own].try_get_script_mut())
        {
            game.views.get_mut(character).into_iter().for_each(|view| {
                view.sockets.add(node);
                view.state.has_settled = false;
            });
        }
        Ok(())
    }
}

/// A prop that is picked up, handed over or dropped changes a skeleton.
impl ScriptTrait for Held {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let carrier = ancestors(graph, &graph[context.handle]).find(|node| node.has_script::<Character>());
        let carrier = carrier.map_or(Handle::NONE, |node| node.handle());
        if carrier != self.carrier {
            note_change_of_props(graph, std::mem::replace(&mut self.carrier, carrier));
            note_change_of_props(graph, carrier);
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        note_change_of_props(&mut context.scene.graph, self.carrier);
        Ok(())
    }
}

fn note_change_of_props(graph: &mut Graph, character: Handle<Node>) {
    if let Some(Director { game, .. }) = Director::find(graph).and_then(|own| graph[own].try_get_script_mut()) {
        game.views.get_mut(character).into_iter().for_each(|view| view.may_have_other_props = true);
    }
}

/// One that is added while the game runs need not wait to be found.
fn note_marker(context: &mut ScriptContext) {
    let graph = &mut context.scene.graph;
    if let Some(Director { game, .. }) = Director::find(graph).and_then(|director| graph[director].try_get_script_mut())
    {
        game.index.note_marker(context.handle);
    }
}

macro_rules! on_start {
    ($start:path: $($script:ty),*) => {$(
        impl ScriptTrait for $script {
            fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
                $start(context);
                Ok(())
            }
        }
    )*};
}
on_start!(register_if_alone: Motor, Animator, Vaulter, Enemy, Melee, Arsenal, Block, LockOn);
on_start!(register_if_alone: ClimbOver, VaultDown, Catch, Hang, LadderClimb, Slide, Crouch, Roll, Stagger);
on_start!(note_marker: NavLink, NavmeshBake, NoLinks);
on_start!(Director::announce: Checkpoint, Finish, Hazard, Pickup, Shootable, Shuttle, Spawner, Trigger);

impl ScriptTrait for Blade {}
impl ScriptTrait for Blocks {}
impl ScriptTrait for Crusher {}
impl ScriptTrait for Goal {}
impl ScriptTrait for KeepOut {}
impl ScriptTrait for Ladder {}
impl ScriptTrait for NavArea {}
impl ScriptTrait for NoVault {}
impl ScriptTrait for SurfaceKind {}
impl ScriptTrait for Weapon {}
