//! Makes an enemy of a model that is no humanoid, with its own clips alone.

use super::{
    clip_files::{fill_slot, slots},
    names::words,
    retarget::{Motion, Wearer},
};
use crate::stage;
use fyrox::scene::{Scene, base::BaseBuilder, node::Node, rigidbody::RigidBodyType};
use traceur::{
    Animator, Attack, Character, Effects, Enemy, Melee, Motor, Sounds, Stagger, WeaponMode, clips::Span,
    moves::HitBoxes,
};

/// The height and the radius of a new creature, in metres.
const SIZE: [f32; 2] = [1.0, 0.45];
/// The words that a clip's name may have for each of the Animator's first slots, and for an attack.
const SLOTS: [&[&str]; 9] = [
    &["idle", "stand"],
    &["walk", "walking", "move", "crawl"],
    &["jog", "trot"],
    &["run", "running", "gallop", "sprint"],
    &["jump"],
    &["fall", "falling"],
    &["land", "landing"],
    &["flinch", "hurt", "hit", "damage"],
    &["death", "die", "dying", "dead"],
];
const ATTACKS: [&str; 8] = ["attack", "bite", "claw", "headbutt", "peck", "sting", "strike", "swipe"];
/// The speeds of the three gaits, in heights a second, where no foot shows them.
const USUAL_SPEEDS: [f32; 3] = [1.0, 2.2, 3.5];
/// A bone is a foot if it rests below this share of the height.
const ANKLE: f32 = 0.15;
/// The seconds of a hit window before and after the furthest reach, and the least for which an attack is seen coming.
const BLOW: [f32; 2] = [0.08, 0.1];
const WARNING: f32 = 0.5;

/// A creature with no model yet. It has the effects and the sounds of another enemy.
pub(super) fn prefab(like: &Node) -> Scene {
    let (mut motor, mut enemy, mut melee) = (Motor::default(), Enemy::default(), Melee::default());
    [*motor.height, *motor.radius] = SIZE;
    (*motor.run_speed, *motor.acceleration, *motor.turn_rate, *motor.lost_below) = (4.0, 10.0, 540.0, 15.0);
    (*enemy.has_hearing, *enemy.call_radius, *enemy.kind) = (true, 8.0, "creature".to_owned());
    (*enemy.links.vault, *enemy.links.mantle, *enemy.links.duck, *enemy.links.ladder) = Default::default();
    (*melee.weapon, *melee.hit_stop, *melee.limb_radius) = (WeaponMode::Fist, 0.06, 0.25);
    [&mut melee.sword_close, &mut melee.sword_far, &mut melee.fist].into_iter().for_each(|list| list.clear());
    melee.fist_guard_clip.clear();
    let (mut animator, mut character) = (Animator::default(), Character::default());
    (*animator.is_creature, *animator.keep_bone_nodes, *character.health) = (true, false, 50);
    (0..SLOTS.len()).for_each(|slot| fill_slot(&mut animator, slot, ""));
    let base = BaseBuilder::new().with_script(character).with_script(motor.clone()).with_script(animator);
    let base = base.with_script(enemy).with_script(melee).with_script(Stagger::default());
    let (mut scene, body) = stage::body_prefab(base, RigidBodyType::KinematicPositionBased);
    stage::capsule(&mut scene.graph, &motor);
    like.try_get_script::<Effects>().inspect(|&own| scene.graph[body].add_script(own.clone()));
    like.try_get_script::<Sounds>().inspect(|&own| scene.graph[body].add_script(own.clone()));
    scene
}

/// Fills its empty slots by the names of its clips, gives its gaits their travel, and makes attacks if it has none.
/// The idle clip is put first. It returns what the designer should know.
pub(super) fn cast(
    body: &mut Node,
    wearer: &Wearer,
    height: f32,
    clips: &mut [(String, Motion, Vec<Span>)],
) -> Vec<String> {
    let names = Vec::from_iter(clips.iter().map(|clip| clip.0.clone()));
    let has_word = |name: &str, among: &[&str]| words(name).iter().any(|word| among.contains(&&**word));
    for animator in body.try_get_scripts_mut::<Animator>() {
        for (slot, among) in SLOTS.into_iter().enumerate() {
            let fitting = names.iter().filter(|name| has_word(name, among) && !has_word(name, &ATTACKS));
            let best = fitting.min_by_key(|name| name.len()).or(names.first().filter(|_| slot == 0));
            if !names.contains(&**slots(animator)[slot]) {
                fill_slot(animator, slot, best.map_or("", String::as_str));
            }
        }
        let own = &animator.clips;
        for (gait, speed) in [&own.walk, &own.jog, &own.run].into_iter().zip(USUAL_SPEEDS) {
            let motions = clips.iter_mut().filter(|clip| clip.0 == **gait);
            motions.for_each(|(_, motion, _)| give_travel(wearer, motion, height, speed));
        }
        clips.sort_by_key(|clip| clip.0 != *own.idle);
    }
    let Some(melee) = body.try_get_script_mut::<Melee>() else { return Vec::new() };
    let is_unarmed = melee.fist.is_empty() && melee.other_attacks.is_empty();
    for (name, motion, spans) in clips.iter_mut().filter(|clip| has_word(&clip.0, &ATTACKS)) {
        let peak = furthest_reach(wearer, motion).clamp(0.25 * motion.length, 0.85 * motion.length);
        let [begin, end] = [(peak - BLOW[0]).max(0.15 * motion.length), (peak + BLOW[1]).min(motion.length)];
        let span = |name: &str, begin, end| Span { name: name.to_owned(), begin, end };
        *spans = vec![span("WindUp", 0.0, begin), span("Hit", begin, end)];
        let mut attack = Attack::default();
        (*attack.name, *attack.clip, *attack.strikes_with) = (name.clone(), name.clone(), HitBoxes::Head);
        (*attack.cooldown, *attack.wind_up_rate) = (1.5, (begin / WARNING).clamp(0.1, 1.0));
        melee.fist.extend(is_unarmed.then_some(attack));
    }
    let advice = "No clip is named like an attack. Give one a WindUp and a Hit span in the Character tab, and add it to Melee > Fist";
    Vec::from_iter((melee.fist.is_empty() && melee.other_attacks.is_empty()).then(|| advice.to_owned()))
}

/// The time at which its head is furthest ahead.
fn furthest_reach(wearer: &Wearer, motion: &Motion) -> f32 {
    let reaches = wearer.measure_on_the_spot(motion, |posed| posed.position(wearer.rig.head).z).into_iter().enumerate();
    let peak = reaches.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
    motion.length * peak as f32 / (motion.poses.len() - 1) as f32
}

/// A gait that was animated on the spot goes as fast as its planted feet push back.
fn give_travel(wearer: &Wearer, motion: &mut Motion, height: f32, usual_speed: f32) {
    let (last, rest) = (motion.poses.len() - 1, wearer.at_rest());
    if motion.poses[last].0[0].translation.z > 0.1 * height {
        return;
    }
    let frames = wearer
        .measure_on_the_spot(motion, |posed| Vec::from_iter((0..posed.pose.0.len()).map(|bone| posed.position(bone))));
    let mut pushes = Vec::new();
    let moving = wearer.bones.iter().zip(&wearer.armature.bones.weights).filter(|(_, weight)| **weight > 0.0);
    for foot in moving.filter_map(|(bone, _)| *bone).filter(|&bone| rest.position(bone).y < ANKLE * height) {
        let ground = frames.iter().map(|bones| bones[foot].y).fold(f32::MAX, f32::min) + 0.03 * height;
        let planted = frames.windows(2).filter(|pair| pair[0][foot].y.max(pair[1][foot].y) < ground);
        pushes.extend(planted.map(|pair| pair[0][foot].z - pair[1][foot].z).filter(|push| *push > 0.0));
    }
    pushes.sort_by(f32::total_cmp);
    let shown = pushes.get(pushes.len() / 2).map(|push| push * last as f32 / motion.length);
    let speed = shown.filter(|speed| *speed > 0.2 * height).unwrap_or(usual_speed * height);
    motion.set_stride(speed * motion.length);
}
