//! The player prefab, and what every character has.

use super::weapons;
use crate::{Outcome, mannequin, numbering::number_later_bones_last, sounds, workshop::Workshop};
use fyrox::{
    core::{color::Color, pool::Handle},
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, base::BaseBuilder, camera::CameraBuilder, node::Node, rigidbody::RigidBodyType},
};
use traceur::{
    Animator, Block, Catch, Character, ClimbOver, Crouch, Effects, Hang, LadderClimb, LockOn, Melee, Motor,
    OrbitCamera, Player, Roll, Slide, Stagger, VaultDown, Vaulter, WeaponMode,
    math::{Quat, Vec3},
};
use traceur_authoring::{project::prefab_path, stage};

pub fn write(workshop: &mut Workshop) -> Outcome {
    let (mut scene, body) = character(workshop, "Player", Motor::default())?;
    scene.graph[body].set_tag("Player".to_owned());
    scene.graph[body].add_script(Player::default());
    add_later_moves(&mut scene.graph[body], 0.0);
    let (mut stagger, mut effects) = (Stagger::default(), Effects::default());
    (*stagger.poise, *stagger.seconds, *stagger.holds_at_brinks) = (35.0, 0.55, true);
    (*effects.trail, *effects.glint, *effects.sparks) =
        (Color::from_rgba(60, 190, 255, 220), Color::TRANSPARENT, Color::opaque(255, 50, 40));
    add_reactions(workshop, &mut scene.graph[body], stagger, effects)?;
    scene.graph[body].add_script(combo());
    scene.graph[body].add_script(Block::default());
    scene.graph[body].add_script(LockOn::default());
    let camera = stage::base("Camera", Vec3::new(0.0, 2.0, -3.7), Quat::identity()).with_script(OrbitCamera::default());
    let camera = CameraBuilder::new(camera)
        .with_fov(60f32.to_radians())
        .with_z_near(0.1)
        .with_z_far(400.0)
        .build(&mut scene.graph);
    weapons::add(workshop, &mut scene, body, camera.to_base())?;
    number_later_bones_last(&mut scene.graph);
    weapons::use_own_hands(&mut scene);
    workshop.add_scene(prefab_path("player"), scene)
}

pub fn character(workshop: &Workshop, name: &str, mut motor: Motor) -> Outcome<(Scene, Handle<Node>)> {
    *motor.lost_below = 15.0;
    let base = BaseBuilder::new().with_name(name).with_script(Character::default()).with_script(motor.clone());
    let base = base.with_script(Vaulter::default()).with_script(Animator::default());
    let (mut scene, body) = stage::body_prefab(base, RigidBodyType::KinematicPositionBased);
    stage::capsule(&mut scene.graph, &motor);
    let model = workshop.load::<Model>(mannequin::PREFAB)?.instantiate(&mut scene);
    scene.graph[model].set_name("Mannequin");
    Ok((scene, body))
}

/// They come after the scripts of the first release, in the order in which they are to be asked.
pub fn add_later_moves(character: &mut Node, leap_speed: f32) {
    let mut catch = Catch::default();
    *catch.leap_speed = leap_speed;
    character.add_script(ClimbOver::default());
    character.add_script(VaultDown::default());
    character.add_script(catch);
    character.add_script(Hang::default());
    character.add_script(LadderClimb::default());
    character.add_script(Slide::default());
    character.add_script(Crouch::default());
    character.add_script(Roll::default());
}

pub fn add_reactions(workshop: &Workshop, character: &mut Node, stagger: Stagger, mut effects: Effects) -> Outcome {
    *effects.material = Some(workshop.load(stage::material_path("effects"))?);
    character.add_script(stagger);
    character.add_script(effects);
    character.add_script(sounds::script(workshop)?);
    Ok(())
}

/// Three of the Wrath's blows, without the wind-ups that give it away.
fn combo() -> Melee {
    let mut melee = Melee::default();
    (*melee.weapon, *melee.combo, *melee.close_range, *melee.hit_stop) = (WeaponMode::Fist, true, 3.0, 0.06);
    melee.fist.retain(|attack| *attack.clip != "front_kick");
    for (attack, (damage, force, rest)) in
        melee.fist.iter_mut().zip([(10, 10.0, 0.0), (12, 18.0, 0.0), (20, 42.0, 0.1)])
    {
        (*attack.damages, *attack.force, *attack.rest, *attack.cooldown) = (vec![damage], force, rest, 0.0);
        (*attack.wind_up_rate, *attack.play_rate) = (2.4, 1.3);
    }
    melee
}
