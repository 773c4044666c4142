//! Reads the prefabs of a character's Arsenal.

use crate::{
    engine::nodes::world_frame,
    settings::correct,
    sim::{
        Fault,
        clips::Held,
        moves::{
            framework::{Arsenal, WeaponPrefab},
            gun::Weapon,
            melee::{Blade, Melee},
        },
    },
};
use fyrox::{graph::SceneGraph, resource::model::ModelResource, scene::node::Node};

/// One that cannot be used is left out, and reported.
pub(super) fn read_weapons(character: &Node, faults: &mut Vec<Fault>) -> Vec<WeaponPrefab> {
    let listed = character.try_get_script::<Arsenal>().into_iter().flat_map(|arsenal| arsenal.weapons.iter());
    let mut weapons = Vec::new();
    for (index, resource) in listed.enumerate() {
        match read(resource.as_ref(), character, faults) {
            Ok(weapon) => weapons.push(weapon),
            Err(cause) => faults.push(Fault::Other(format!("Arsenal > Weapons {index} {cause}"))),
        }
    }
    weapons
}

fn read(
    resource: Option<&ModelResource>,
    character: &Node,
    faults: &mut Vec<Fault>,
) -> Result<WeaponPrefab, &'static str> {
    let resource = resource.ok_or("is empty; drop a weapon prefab on it, or remove it")?;
    let state = resource.state();
    let graph = &state.data_ref().ok_or("could not be loaded; choose the prefab again")?.get_scene().graph;
    let root = &graph[graph.root()];
    match (root.has_script::<Weapon>(), root.has_script::<Blade>()) {
        (false, false) => return Err("is no weapon; give its root a Weapon or a Blade script"),
        (true, _) if character.has_script::<Weapon>() => {
            return Err("is a gun, and the character has a Weapon script of its own; remove that script");
        }
        (_, true) if !character.has_script::<Melee>() => return Err("is a blade; give the character a Melee script"),
        _ => {}
    }
    let mut scripts = Vec::from_iter(root.scripts().cloned());
    for script in &mut scripts {
        let corrections =
            [("Weapon", script.cast_mut::<Weapon>().map(correct)), ("Blade", script.cast_mut::<Blade>().map(correct))];
        for (script, corrections) in corrections {
            faults.extend(corrections.into_iter().flatten().map(|correction| Fault::OutOfRange { script, correction }));
        }
    }
    let second_grip = root.try_get_script::<Held>().and_then(|held| graph.try_get_node(*held.second_grip).ok());
    Ok(WeaponPrefab {
        name: root.name_owned(),
        second_grip: second_grip.map(|grip| world_frame(graph, root).inv_mul(&world_frame(graph, grip))),
        resource: resource.clone().into(),
        scripts: scripts.into(),
    })
}
