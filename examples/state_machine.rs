//! A character that the stock state machine animates, from its `Status`. The kit still moves it and vaults it.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    generic_animation::machine::transition::{LogicNode, NotNode},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        animation::{AnimationPlayer, absm::prelude::*},
        base::BaseBuilder,
        graph::Graph,
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};
use traceur::{Animator, Character, Press, math::Vec3};

const RULE: &str = "Vaulting";

/// Goes on a state machine that is a child of its character, and sets its parameter.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a45")]
pub struct FollowStatus;

impl ScriptTrait for FollowStatus {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let status = graph[graph[context.handle].parent()].try_get_script::<Character>().map(|own| *own.status());
        let machine = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(context.handle)?.machine_mut();
        machine.set_parameter(RULE, Parameter::Rule(status.is_some_and(|status| status.action == Some("vault"))));
        Ok(())
    }
}

/// A designer draws this in the editor. Its clips must stay on the spot, since it is the kit that moves the body.
fn add_machine(graph: &mut Graph, body: Handle<Node>) {
    let (player, clips) = graph.find_component::<AnimationPlayer>(body).expect("the mannequin has clips");
    let mut machine = Machine::new();
    let layer = &mut machine.layers_mut()[0];
    let [idle, vaulting] = ["idle", "fall"].map(|name| {
        let clip = layer.add_node(PoseNode::make_play_animation(
            clips.animations().find_by_name_ref(name).expect("it is shipped").0,
        ));
        layer.add_state(State::new(name, clip))
    });
    let mut back = Transition::new("Down", vaulting, idle, 0.1, RULE);
    back.set_condition(LogicNode::Not(NotNode { lhs: Box::new(LogicNode::Parameter(RULE.to_owned())) }));
    layer.add_transition(Transition::new("Up", idle, vaulting, 0.1, RULE));
    layer.add_transition(back);
    layer.set_entry_state(idle);
    let builder = AnimationBlendingStateMachineBuilder::new(BaseBuilder::new().with_script(FollowStatus));
    let node = builder.with_machine(machine).with_animation_player(player.to_variant()).build(graph);
    graph.link_nodes(node, body);
    for clip in
        graph[player].cast_mut::<AnimationPlayer>().into_iter().flat_map(|player| player.animations_mut().iter_mut())
    {
        clip.set_enabled(true);
    }
}

fn main() {
    let mut game =
        playground::Playground::new(|context| _ = context.script_constructors.add::<FollowStatus>("Follow Status"));
    game.add_box(Vec3::new(0.0, 0.5, 1.2), Vec3::new(6.0, 1.0, 0.3), false);
    let player = game.spawn("player", [0.0; 3]);
    *game.graph()[player].try_get_script_mut::<Animator>().expect("the prefab has one").pose_bones = false;
    add_machine(game.graph(), player);
    let arm = game.graph().find_by_name(player, "left_upper_arm").expect("the mannequin has one").0;
    let mut arm_after = |seconds: f32, press: Option<Press>| {
        press.into_iter().for_each(|press| game.character(player).press(press));
        game.play(seconds);
        **game.graph()[arm].local_transform().rotation()
    };
    let (standing, vaulting, after) = (arm_after(0.5, None), arm_after(0.4, Some(Press::Vault)), arm_after(1.5, None));
    assert!(standing.angle_to(&vaulting) > 0.5 && standing.angle_to(&after) < 0.15, "the machine moves the arm");
    assert!(game.status(player).position.z > 1.8, "the kit has taken it over the wall");
    println!("The machine raised the arm by {:.0}°", standing.angle_to(&vaulting).to_degrees());
}
