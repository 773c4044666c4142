//! The course: a chain straight ahead, what can be vaulted on the left, each refusal on the right,
//! and mantles and moving things behind. The lanes of the other moves are further left.

use super::{
    lanes,
    level::{Level, title},
    weapons::cast_no_shadows,
};
use crate::{Outcome, lettering, workshop::Workshop};
use fyrox::{
    resource::model::{Model, ModelResourceExtension},
    scene::rigidbody::RigidBodyType,
};
use traceur::{
    Moving, NoVault, Shuttle, WhenBlocked,
    math::{Quat, Vec3},
};

/// Each field's signs are a model of their own, since a scene of the first release names the first.
const SIGNS: [&str; 2] = ["data/models/course_signs.glb", "data/models/course_signs_of_lanes.glb"];
/// The floor's far edge, behind which there is nothing to land on.
const BRINK: f32 = 31.0;

#[rustfmt::skip]
const CHAIN: &[(&str, &str, f32)] = &[
    ("wall", "Chain wall", 7.0), ("fence", "Chain fence", 12.0), ("rail", "Chain rail", 17.0), ("window", "Chain window", 22.0),
];

/// The sign, the prefab, the column and row, the yaw, and the scale.
type Station = (&'static str, &'static str, [f32; 2], f32, [f32; 3]);

#[rustfmt::skip]
const VAULTABLE: &[Station] = &[
    ("LOW 0.55", "wall", [5.5, 7.0], 0.0, [1.0, 0.55, 1.0]),
    ("HIGH 1.28", "wall", [11.0, 7.0], 0.0, [1.0, 1.28, 1.0]),
    ("DEEP 1.15", "wall", [16.5, 7.0], 0.0, [1.0, 0.9, 2.875]),
    ("CRATE", "crate", [5.5, 15.0], 0.0, [1.2, 1.0, 1.0]),
    ("ANGLED", "wall", [11.0, 15.0], 35.0, [1.2, 1.0, 1.0]),
    ("THIN", "wall", [16.5, 15.0], 0.0, [1.0, 1.15, 0.05]),
    ("LOW RAIL", "rail", [5.5, 23.0], 0.0, [1.0, 0.8, 1.0]),
];

/// The sign, the column and row, and the size of the refused box. A second box, by its offset and
/// size, is the cause where the first would pass.
type Refused = (&'static str, [f32; 2], [f32; 3], Option<([f32; 3], [f32; 3])>);

#[rustfmt::skip]
const REFUSED: &[Refused] = &[
    ("TOO LOW", [-5.5, 7.0], [3.0, 0.43, 0.4], None),
    ("TOO HIGH", [-11.0, 7.0], [3.0, 3.4, 0.4], None),
    ("TOO DEEP", [-16.5, 7.6], [3.0, 1.0, 1.6], None),
    ("BAD ANGLE", [-5.5, 15.5], [3.5, 1.0, 0.3], None),
    ("STEEP TOP", [-11.0, 15.0], [2.4, 1.4, 0.4], None),
    ("FORBIDDEN", [-16.5, 15.0], [3.0, 1.0, 0.4], None),
    ("NO HEADROOM", [-5.5, 23.0], [3.0, 1.0, 0.9], Some(([0.0, 1.35, 0.2], [3.0, 1.2, 0.5]))),
    ("PATH BLOCKED", [-11.0, 23.0], [3.0, 1.0, 0.3], Some(([0.0, 1.65, 0.0], [3.0, 0.9, 0.3]))),
    ("LANDING BLOCKED", [-16.5, 23.0], [3.0, 1.0, 0.3], Some(([0.0, 0.0, 1.25], [3.0, 2.5, 0.3]))),
    ("LANDING HEIGHT", [-5.5, 28.5], [3.0, 1.25, 0.3], Some(([0.0, 0.0, 1.3], [3.0, 0.7, 2.3]))),
    ("NO LANDING", [-11.0, BRINK - 0.15], [3.0, 1.0, 0.3], None),
];

/// The sign, the middle of the underside, the size, and a Mover's travel, period and turn rate.
type Extra = (&'static str, [f32; 3], [f32; 3], Option<([f32; 3], f32, f32)>);

#[rustfmt::skip]
const MANTLES_AND_MOVERS: &[Extra] = &[
    ("LOW MANTLE", [5.5, 0.0, -3.5], [3.0, 1.1, 3.0], None),
    ("HIGH MANTLE", [11.0, 0.0, -3.5], [3.0, 2.2, 3.0], None),
    ("LIFT", [14.1, -0.15, -3.5], [3.0, 0.3, 3.0], Some(([0.0, 2.05, 0.0], 7.0, 0.0))),
    ("SLIDING", [-4.5, 0.0, -3.5], [3.0, 1.0, 0.4], Some(([-2.5, 0.0, 0.0], 5.0, 0.0))),
    ("TURNING", [-12.0, 0.0, -3.5], [4.0, 1.0, 0.4], Some(([0.0; 3], 1.0, 20.0))),
];
const LOOSE_CRATES: [[f32; 3]; 3] = [[-16.6, 0.01, -3.5], [-17.7, 0.01, -3.4], [-17.6, 1.03, -3.45]];

pub fn write(workshop: &mut Workshop) -> Outcome {
    let mut level = Level::new(workshop, "Course");
    let mut signs = vec![("CHAIN", Vec3::new(0.0, 0.0, 4.4)), ("STAIRS", Vec3::new(13.5, 0.0, 20.4))];
    level.place("player", "Player", Vec3::zeros(), 0.0)?;
    level.block("Floor", Vec3::new(0.0, -1.0, BRINK - 22.0), [44.0, 1.0, 44.0], "floor")?;
    level.begin_group("Chain");
    for &(prefab, name, distance) in CHAIN {
        level.place(prefab, name, Vec3::z() * distance, 0.0)?;
    }
    level.begin_group("Vaultable");
    for &(sign, prefab, [x, z], yaw, scale) in VAULTABLE {
        let node = level.place(prefab, &title(sign), Vec3::new(x, 0.0, z), yaw)?;
        level.scene.graph[node].set_scale(scale.into());
        signs.push((sign, Vec3::new(x, 0.0, z - 2.6)));
    }
    level.begin_group("Refused");
    for station in REFUSED {
        place_refused(&mut level, station)?;
        signs.push((station.0, Vec3::new(station.1[0], 0.0, station.1[1] - 2.6)));
    }
    level.begin_group("Mantles and movers");
    for &(sign, position, size, motion) in MANTLES_AND_MOVERS {
        let node =
            level.block(&title(sign), position.into(), size, if motion.is_some() { "timber" } else { "vaultable" })?;
        if let Some((travel, period, turn_rate)) = motion {
            let mut mover = Shuttle::default();
            (*mover.moves, *mover.when_blocked) = (Moving::Swinging, WhenBlocked::SqueezeOut);
            (*mover.travel, *mover.seconds, *mover.turn_rate) = (travel.into(), period / 2.0, turn_rate);
            level.scene.graph[node].as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
            level.scene.graph[node].add_script(mover);
        }
        signs.push((sign, Vec3::new(position[0], 0.0, position[2] - 3.2)));
    }
    for (index, position) in LOOSE_CRATES.into_iter().enumerate() {
        let node = level.place("crate", &format!("Loose crate {}", index + 1), position.into(), 0.0)?;
        level.scene.graph[node].as_rigid_body_mut().set_body_type(RigidBodyType::Dynamic);
    }
    signs.push(("LOOSE", Vec3::new(-17.0, 0.0, -6.7)));
    level.begin_group("Stairs");
    level.stairs(Vec3::new(12.0, 0.0, 22.0), Vec3::z(), 3.0, 8, 0.18)?;
    level.block("Deck", Vec3::new(13.5, 0.0, 25.9), [6.0, 1.44, 3.0], "structure")?;
    let ramp = level.block("Ramp", Vec3::new(15.0, 0.44, 22.7), [3.0, 0.3, 3.88], "structure")?;
    level.scene.graph[ramp].set_rotation(Quat::from_axis_angle(&Vec3::x_axis(), -0.38));
    for (path, signs) in SIGNS.into_iter().zip([signs, lanes::place(&mut level)?]) {
        level.workshop.add(path, lettering::model(&signs))?;
        let painted = level.workshop.load::<Model>(path)?.instantiate(&mut level.scene);
        cast_no_shadows(&mut level.scene, painted);
    }
    level.begin_group("Below");
    level.depths("The depths", Vec3::new(28.0, -15.0, 32.0), [170.0; 2])?;
    level.save("data/scenes/course.rgs")
}

fn place_refused(level: &mut Level, &(sign, [x, z], size, cause): &Refused) -> Outcome {
    let position = Vec3::new(x, 0.0, z);
    let node = level.block(&format!("{} wall", title(sign)), position, size, "refused")?;
    let node = &mut level.scene.graph[node];
    match sign {
        "BAD ANGLE" => node.set_rotation_y(62f32.to_radians()),
        "FORBIDDEN" => node.add_script(NoVault::default()),
        "STEEP TOP" => {
            node.set_rotation_z(42f32.to_radians());
            node.set_position(position + Vec3::new(0.94, -0.2, 0.0));
        }
        _ => {}
    }
    if let Some((offset, size)) = cause {
        level.block(&format!("{} block", title(sign)), position + Vec3::from(offset), size, "structure")?;
    }
    Ok(())
}
