//! The team and the moves that a scenario gives to a character.

use super::{Scenario, ScenarioError};
use fyrox::{
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::{graph::Graph, node::Node},
};
use traceur::{
    Block, Catch, Character, ClimbOver, Enemy, Hang, LockOn, Melee, Move, Player, Spawner, Stagger, VaultDown,
    VaultKind, Vaulter, Weapon, internal::MoveType,
};

/// The moves that are chosen by other means than a script of their own.
const BUILT_IN: [&str; 3] = ["vault", "mantle", "jump"];
const CAUSE: &str = "the scenario's list of moves";

/// The moves that come with a script. Weapons, defence and reactions are no part of a list of moves.
fn scripted() -> impl Iterator<Item = MoveType> {
    MoveType::all().into_iter().filter(|own| {
        ![Vaulter::NAME, Melee::NAME, Weapon::NAME, Stagger::NAME, Block::NAME, LockOn::NAME].contains(&own.name)
    })
}

pub(super) fn check_moves(scenario: &Scenario) -> Result<(), ScenarioError> {
    let known: Vec<_> = BUILT_IN.into_iter().chain(scripted().map(|own| own.name)).collect();
    let player = scenario.player.iter().map(|player| ("player".to_owned(), &player.moves));
    let enemies = scenario.enemies.iter().enumerate().map(|(index, enemy)| (format!("enemies[{index}]"), &enemy.moves));
    let inputs = scenario.inputs.iter().enumerate();
    let spawned =
        inputs.filter_map(|(index, input)| Some((format!("inputs[{index}].spawn"), &input.spawn.as_ref()?.moves)));
    for (field, moves) in player.chain(enemies).chain(spawned) {
        if let Some(name) = moves.iter().flatten().find(|name| !known.contains(&name.as_str())) {
            let cause = format!("there is no move {name:?}; there are {}", known.join(", "));
            return Err(scenario.error(&format!("{field}.moves"), cause));
        }
    }
    Ok(())
}

pub(super) fn equip(node: &mut Node, team: &Option<String>, moves: &Option<Vec<String>>) {
    if let Some((character, team)) = node.try_get_script_mut::<Character>().zip(team.as_ref()) {
        *character.team = team.clone();
    }
    let Some(moves) = moves else { return };
    let has = |name: &str| moves.iter().any(|own| own == name);
    let [vault, mantle, jump] = BUILT_IN.map(has);
    let mut vetoed = Vec::from_iter((!jump).then_some("jump"));
    vetoed.extend((!vault && !mantle).then_some("vault"));
    for own in scripted() {
        match (has(own.name), (own.is_on)(node)) {
            (true, false) => (own.add_to)(node),
            (false, true) => vetoed.push(own.name),
            _ => {}
        }
    }
    if let Some(character) = node.try_get_script_mut::<Character>() {
        vetoed.into_iter().for_each(|name| character.veto_move(name, CAUSE));
    }
    if let Some(vaulter) = node.try_get_script_mut::<Vaulter>().filter(|_| vault != mantle) {
        *vaulter.mantle &= mantle;
        vaulter.moves.retain(|row| vault || *row.kind == VaultKind::Mantle);
    }
    if let Some(enemy) = node.try_get_script_mut::<Enemy>() {
        // The vetoes and the table close the links of whichever moves of a kind it lacks.
        *enemy.links.vault &= vault || has(ClimbOver::NAME) || has(VaultDown::NAME);
        *enemy.links.mantle &= mantle || has(Catch::NAME) || has(Hang::NAME);
    }
}

/// Takes out every character but the player. Spawners send empty nodes, which count as dead at once.
pub(super) fn leave_alone(graph: &mut Graph) {
    let is_other = |node: &Node| node.has_script::<Character>() && !node.has_script::<Player>();
    while let Some((other, _)) = graph.find_from_root(&mut |node| is_other(node) && node.parent().is_some()) {
        graph.remove_node(other);
    }
    let nobody = ModelResource::new_embedded(Model::default());
    for spawner in graph.linear_iter_mut().flat_map(|node| node.try_get_scripts_mut::<Spawner>()) {
        let sends_characters =
            |prefab: &ModelResource| prefab.is_ok() && prefab.data_ref().get_scene().graph.linear_iter().any(is_other);
        if spawner.prefab.as_ref().is_some_and(sends_characters) {
            *spawner.prefab = Some(nobody.clone());
        }
    }
}
