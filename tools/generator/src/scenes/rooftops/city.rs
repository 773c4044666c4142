//! What is only seen round the rooftops: an evening sky, and a skyline that fades into it.

use super::{super::level::Level, STREET};
use crate::{Outcome, materials, workshop::Workshop};
use fyrox::{
    core::{
        color::Color,
        rand::{Rng, SeedableRng},
    },
    graph::SceneGraph,
    material::Material,
    scene::{light::directional::DirectionalLight, mesh::RenderPath},
};
use rand_pcg::Pcg32;
use traceur::{
    Blocks,
    math::{Quat, UP, Vec3, flat, turned},
};
use traceur_authoring::stage;

pub const FACADES: [(&str, [u8; 3]); 4] =
    [("brick", [176, 104, 84]), ("sand", [214, 186, 150]), ("slate", [104, 122, 150]), ("chalk", [206, 204, 206])];
const FITTINGS: [(&str, [u8; 3]); 4] = [
    ("coping", [226, 218, 206]),
    ("structure", [132, 142, 162]),
    ("vaultable", [36, 196, 180]),
    ("timber", [240, 180, 84]),
];
const SKY: &str = "data/materials/city_sky.shader";
/// The sun's yaw and height, in radians. The sky's shader has the same.
const SUN: [f32; 2] = [1.0, 0.42];
/// The size of a city block, and how near the route's middle one may be and how far, in metres.
const BLOCK: f32 = 26.0;
const NEAREST: f32 = 30.0;
const FARTHEST: f32 = 150.0;

pub fn write_materials(workshop: &mut Workshop) -> Outcome {
    let air = include_str!("air.glsl");
    for (shader, paint, palette) in [
        ("city_facade", include_str!("facade.frag"), FACADES),
        ("city_grid", include_str!("../../grid.frag"), FITTINGS),
    ] {
        let fragment = [air, &paint.replace("void main", "void paint"), include_str!("haze.frag")].join("\n");
        let names = palette.map(|(name, _)| format!("city_{name}"));
        let palette = Vec::from_iter(names.iter().zip(palette).map(|(name, (_, color))| (name.as_str(), color)));
        materials::of_boxes(workshop, shader, &fragment, &palette)?;
    }
    let shader = include_str!("sky.shader").replace("AIR", air);
    workshop.add(SKY, shader.into_bytes())?;
    materials::add(workshop, "city_sky", Material::from_shader(workshop.load(SKY)?)).map(drop)
}

pub fn surround(level: &mut Level, route: &[Vec3]) -> Outcome {
    light(level)?;
    let mut scenery = Blocks::default();
    (*scenery.player, *scenery.enemies) = (false, false);
    level.group_mut().add_script(scenery);
    let mut random = Pcg32::seed_from_u64(3);
    for (row, column) in (-8..24).flat_map(|row| (-12..16).map(move |column| (row, column))) {
        let spot =
            Vec3::new(column as f32 + random.gen_range(-0.1..0.1), 0.0, row as f32 + random.gen_range(-0.1..0.1))
                * BLOCK;
        let nearest =
            route.iter().min_by(|a, b| flat(*a - spot).norm().total_cmp(&flat(*b - spot).norm())).ok_or("no route")?;
        let distance = flat(nearest - spot).norm();
        if !(NEAREST..FARTHEST).contains(&distance) || distance > 70.0 && random.gen_bool(0.35) {
            continue;
        }
        // Near ones stay low, so that they neither hide the route nor shade it.
        let top = nearest.y - 14.0 + random.gen_range(0.0f32..1.0).powi(2) * (10.0 + 0.45 * (distance - NEAREST));
        let material = level
            .workshop
            .load(stage::material_path(&format!("city_{}", FACADES[random.gen_range(0..FACADES.len())].0)))?;
        let [width, depth] = [(); 2].map(|()| 3.0 * random.gen_range(4..7) as f32);
        let tiers = [
            (STREET, Vec3::new(width, top - STREET, depth)),
            (top, Vec3::new(6.0, 3.4 * random.gen_range(1..3) as f32, depth - 6.0)),
        ];
        for (foot, size) in tiers.into_iter().take(random.gen_range(1..3)) {
            let tower = stage::block(
                &mut level.scene.graph,
                "Tower",
                spot + UP * (foot + size.y / 2.0),
                size,
                Clone::clone(&material),
            );
            level.scene.graph[tower].set_cast_shadows(false);
            level.adopt(tower);
        }
    }
    Ok(())
}

fn light(level: &mut Level) -> Outcome {
    level.scene.rendering_options.ambient_lighting_color = Color::opaque(132, 126, 164);
    let graph = &mut level.scene.graph;
    let (sun, _) = graph.find_component::<DirectionalLight>(graph.root()).ok_or("the level has no sun")?;
    graph[sun]
        .set_rotation(turned(SUN[0]) * Quat::from_axis_angle(&Vec3::x_axis(), std::f32::consts::FRAC_PI_2 - SUN[1]));
    graph[sun].as_directional_light_mut().csm_options.set_shadow_bias(0.0012);
    let light = graph[sun].as_directional_light_mut().base_light_mut();
    light.set_color(Color::opaque(255, 208, 156));
    light.set_intensity(4.6);
    let sky = stage::block(
        graph,
        "Sky",
        UP * STREET,
        Vec3::repeat(1.0),
        level.workshop.load(stage::material_path("city_sky"))?,
    );
    graph[sky].as_mesh_mut().set_render_path(RenderPath::Forward);
    graph[sky].set_cast_shadows(false);
    graph[sky].set_frustum_culling(false);
    level.adopt(sky);
    Ok(())
}
