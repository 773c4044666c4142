//! What makes a fight easy to read. Each thing has a shape of its own: a star warns of a blow, a trail follows it, sparks fly
//! where it hurts, and a ring spreads where it is blocked. A red line warns of a shot, and a ring on the ground of a blow to an area.

use super::{
    Effects,
    beams::{Beam, BeamShape},
    shapes::{Sprite, SpriteShape, corner},
};
use crate::{
    engine::nodes::show,
    math::{Isometry, UP, Vec3, progress},
    sim::{
        character::{Blow, Shot},
        collision::shapes::Capsule,
        moves::melee::Strike,
    },
};
use fyrox::{
    core::{
        color::Color,
        math::TriangleDefinition,
        pool::Handle,
        rand::{Rng, SeedableRng},
    },
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder, RenderPath,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        node::Node,
    },
};
use rand_pcg::Pcg32;

/// By this its mesh is found again in a saved game.
const NAME: &str = "Traceur effects";
const TRAIL_SECONDS: f32 = 0.16;
/// A trail begins and ends this far outside a hit window, in the clip's seconds.
const TRAIL_MARGIN: f32 = 0.05;
/// A glint grows through this many seconds before a blow.
const WARNING: f32 = 0.55;
const SPARK_SECONDS: f32 = 0.3;
const MOST_SPARKS: usize = 400;
const MOST_SPRITES: usize = 300;
const FLASH: Color = Color::opaque(255, 214, 120);
const DANGER: Color = Color::from_rgba(255, 30, 20, 230);
const DEFLECTION: Color = Color::opaque(200, 232, 255);

/// Where a blade or a limb was in one tick.
#[derive(Clone, Copy, Debug)]
struct Swipe {
    /// The character's node, which of its hit boxes, and which blow.
    of: (Handle<Node>, usize, usize),
    ends: [Vec3; 2],
    color: Color,
    age: f32,
}

#[derive(Clone, Copy, Debug)]
struct Spark {
    place: Vec3,
    velocity: Vec3,
    color: Color,
    age: f32,
}

/// All of a scene's effects, drawn as one mesh.
#[derive(Clone, Debug)]
pub(crate) struct Glow {
    mesh: Handle<Node>,
    strokes: Vec<Swipe>,
    sparks: Vec<Spark>,
    sprites: Vec<Sprite>,
    beams: Vec<Beam>,
    random: Pcg32,
}

impl Glow {
    pub fn find(graph: &Graph) -> Option<Self> {
        let mesh = *graph[graph.root()].children().iter().find(|&&child| graph[child].name() == NAME)?;
        Some(Self {
            mesh,
            strokes: Vec::new(),
            sparks: Vec::new(),
            sprites: Vec::new(),
            beams: Vec::new(),
            random: Pcg32::seed_from_u64(0),
        })
    }

    pub fn add_to(graph: &mut Graph, material: MaterialResource) {
        let data = SurfaceResource::new_embedded(SurfaceData::make_quad(&Default::default()));
        let base = BaseBuilder::new()
            .with_name(NAME)
            .with_visibility(false)
            .with_cast_shadows(false)
            .with_frustum_culling(false);
        let surface = SurfaceBuilder::new(data).with_material(material).build();
        MeshBuilder::new(base).with_surfaces(vec![surface]).with_render_path(RenderPath::Forward).build(graph);
    }

    pub fn pass_time(&mut self, dt: f32) {
        self.strokes.iter_mut().for_each(|stroke| stroke.age += dt);
        self.strokes.retain(|stroke| stroke.age < TRAIL_SECONDS);
        self.sprites.retain_mut(|sprite| sprite.pass_time(dt));
        self.beams.retain_mut(|beam| beam.pass_time(dt));
        for spark in &mut self.sparks {
            spark.velocity = spark.velocity * libm::expf(-5.0 * dt) - UP * 9.0 * dt;
            (spark.place, spark.age) = (spark.place + spark.velocity * dt, spark.age + dt);
        }
        self.sparks.retain(|spark| spark.age < SPARK_SECONDS);
    }

    /// Follows the hit boxes of an attack at a clip time.
    pub fn swing(
        &mut self,
        who: Handle<Node>,
        effects: &Effects,
        (strike, time): (&Strike, f32),
        boxes: impl Iterator<Item = Capsule>,
    ) {
        let Some(blow) = strike.windows.iter().position(|window| time < window.end + TRAIL_MARGIN) else { return };
        let until = strike.windows[blow].begin - time;
        for (index, Capsule { ends: [hilt, tip], radius }) in boxes.enumerate() {
            if until < TRAIL_MARGIN {
                let ends = if hilt == tip {
                    [tip - UP * 0.2 * radius, tip + UP * 0.2 * radius]
                } else {
                    [hilt.lerp(&tip, 0.25), tip]
                };
                self.strokes.push(Swipe { of: (who, index, blow), ends, color: *effects.trail, age: 0.0 });
            }
            if (0.0..WARNING).contains(&until) {
                let size = 0.1 + 0.28 * progress(WARNING, TRAIL_MARGIN, until);
                self.sprites.push(Sprite::new(SpriteShape::Star, hilt.lerp(&tip, 0.85), size, *effects.glint, 0.0));
            }
        }
    }

    pub fn burst(&mut self, effects: &Effects, blow: &Blow) {
        let (weight, color) = (progress(5.0, 40.0, blow.force), *effects.sparks);
        self.sprites.push(Sprite::new(SpriteShape::Burst, blow.point, 0.26 + 0.2 * weight, color, 0.12));
        for _ in 0..(10 + (14.0 * weight) as usize).min(MOST_SPARKS.saturating_sub(self.sparks.len())) {
            let scatter = Vec3::from_fn(|_, _| self.random.gen_range(-1.0..1.0));
            let velocity = (scatter + UP * 0.35 - blow.direction * 0.25) * (4.0 + 2.5 * weight);
            self.sparks.push(Spark { place: blow.point, velocity, color, age: self.random.gen_range(0.0..0.12) });
        }
    }

    /// For a blow that was blocked, or has done no harm.
    pub fn deflect(&mut self, point: Vec3) {
        self.sprites.push(Sprite::new(SpriteShape::Ring, point, 0.45, DEFLECTION, 0.22));
    }

    pub fn parry(&mut self, point: Vec3) {
        self.sprites.push(Sprite::new(SpriteShape::Ring, point, 0.8, FLASH, 0.32));
        self.sprites.push(Sprite::new(SpriteShape::Flare, point, 0.5, FLASH, 0.12));
    }

    /// Shows for a tick where an enemy aims. The star on its muzzle looks as large from any distance.
    pub fn sight_line(&mut self, ends: [Vec3; 2], camera: Vec3) {
        let size = (0.06 * (ends[0] - camera).norm()).max(0.3);
        self.beams.push(Beam::new(BeamShape::Line([ends[1], ends[0]], 0.025), DANGER, 0.0));
        self.sprites.push(Sprite::new(SpriteShape::Star, ends[0], size, DANGER, 0.0));
    }

    pub fn tracer(&mut self, ends: [Vec3; 2], color: Color) {
        self.beams.extend((color.a > 0).then(|| Beam::new(BeamShape::Line(ends, 0.025), color, 0.09)));
    }

    /// Shows a projectile for a tick.
    pub fn projectile(&mut self, shot: &Shot) {
        let ([red, green, blue, alpha], tail) =
            (shot.color, shot.origin - shot.direction * (0.07 * shot.speed).min(2.5));
        let (color, is_bare) = (Color::from_rgba(red, green, blue, alpha), shot.model.is_none());
        self.beams.push(Beam::new(
            BeamShape::Line([tail, shot.origin], if is_bare { 0.12 } else { 0.025 }),
            color,
            0.0,
        ));
        self.sprites.push(Sprite::new(SpriteShape::Flare, shot.origin, if is_bare { 0.36 } else { 0.16 }, color, 0.0));
    }

    /// Shows for a tick the area that is about to be struck. A second ring spreads to its rim as `share` runs from 0 to 1.
    pub fn danger_area(&mut self, middle: Vec3, radius: f32, share: f32) {
        self.beams
            .extend([radius, radius * share].map(|own| Beam::new(BeamShape::Ring(middle, [own; 2]), DANGER, 0.0)));
    }

    pub fn blast(&mut self, effects: &Effects, middle: Vec3, radius: f32) {
        self.beams.push(Beam::new(BeamShape::Ring(middle, [0.3 * radius, radius]), FLASH, 0.35));
        self.sprites.push(Sprite::new(SpriteShape::Flare, middle + UP * 0.2, 0.5 * radius, FLASH, 0.1));
        self.raise_dust(effects, middle, Vec3::zeros(), (8.0 * radius).min(30.0) as usize);
    }

    pub fn flash(&mut self, muzzle: Vec3) {
        self.sprites.push(Sprite::new(SpriteShape::Flare, muzzle, 0.22, FLASH, 0.06));
    }

    /// Raises some puffs from the ground, which drift with a velocity.
    pub fn raise_dust(&mut self, effects: &Effects, place: Vec3, drift: Vec3, puffs: usize) {
        for _ in 0..puffs.min(MOST_SPRITES.saturating_sub(self.sprites.len())) {
            let scatter = Vec3::from_fn(|axis, _| {
                if axis == 1 { self.random.gen_range(0.2..0.8) } else { self.random.gen_range(-1.0..1.0) }
            });
            let (size, seconds) = (self.random.gen_range(0.2..0.36), self.random.gen_range(0.4..0.75));
            let puff = Sprite::new(SpriteShape::Puff, place + scatter * 0.14, size, *effects.dust, seconds);
            self.sprites.push(puff.drifting(drift + scatter * (0.6 + 0.12 * puffs as f32)));
        }
    }

    pub fn draw(&self, graph: &mut Graph, camera: Option<Isometry>) {
        let corners = camera.map_or_else(Vec::new, |camera| self.corners(&camera));
        show(graph, self.mesh, !corners.is_empty());
        let mesh = graph.try_get_of_type::<Mesh>(self.mesh).ok().filter(|_| !corners.is_empty());
        let Some(data) = mesh.and_then(|mesh| mesh.surfaces().first()).map(|surface| surface.data()) else { return };
        let mut data = data.data_ref();
        let triangles =
            (0..corners.len() as u32 / 3).map(|index| TriangleDefinition([0, 1, 2].map(|corner| 3 * index + corner)));
        data.geometry_buffer.set_triangles(triangles.collect());
        let mut vertices = data.vertex_buffer.modify();
        vertices.clear();
        _ = vertices.push_vertices(&corners);
    }

    /// Three for each triangle, in the world.
    fn corners(&self, camera: &Isometry) -> Vec<StaticVertex> {
        let (mut corners, eye) = (Vec::new(), camera.translation.vector);
        for (index, stroke) in self.strokes.iter().enumerate() {
            let Some(next) = self.strokes[index + 1..].iter().find(|next| next.of == stroke.of) else { continue };
            let [[a, b], [c, d]] = [stroke, next].map(|own| {
                let left = 1.0 - own.age / TRAIL_SECONDS;
                [corner(own.ends[0], own.color, 0.15 * left), corner(own.ends[1], own.color, left)]
            });
            corners.extend([a, b, c, b, d, c]);
        }
        for spark in &self.sparks {
            let (tail, left) = (spark.place - spark.velocity * 0.04, 1.0 - (spark.age / SPARK_SECONDS).powi(2));
            let side = spark.velocity.cross(&(eye - spark.place)).try_normalize(1e-6).unwrap_or_default() * 0.016;
            corners
                .extend([spark.place + side, spark.place - side, tail].map(|place| corner(place, spark.color, left)));
        }
        self.sprites.iter().for_each(|sprite| sprite.add_corners(camera, &mut corners));
        self.beams.iter().for_each(|beam| beam.add_corners(eye, &mut corners));
        corners
    }
}
