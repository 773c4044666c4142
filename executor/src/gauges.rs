//! The crosshair, the health bars, the rounds, and the marks of hits, of suspicion and of a lock.

use crate::{
    canvas::Shape,
    round::{Round, Vitals},
    widgets::{GOLD, PAPER, SHADE},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::Rect,
    },
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph},
};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};
use traceur::Ammunition;

const RED: Color = Color::opaque(240, 62, 56);
const GREEN: Color = Color::opaque(96, 214, 120);
const BARS_SHOWN_WITHIN: f32 = 30.0;
/// The top of a boss's bar, below its name.
pub const BOSS_BAR_TOP: f32 = 54.0;

struct Gauges {
    shapes: Vec<(Shape, Color)>,
    size: Vector2<f32>,
}

pub fn draw(round: &Round, graph: &Graph, size: Vector2<f32>) -> Vec<(Shape, Color)> {
    let mut gauges = Gauges { shapes: Vec::new(), size };
    let Some(player) = round.player else { return Vec::new() };
    gauges.wound(player.since_hurt);
    if let Some((_, camera)) = graph.find_component::<Camera>(player.node) {
        for enemy in &round.enemies {
            let has_own_bar = round.boss.as_ref().is_none_or(|(boss, _)| boss.node != enemy.node);
            gauges.enemy(enemy, has_own_bar, &player, camera);
        }
        player.hurt_from.into_iter().for_each(|way| gauges.arc(bearing_of(way, camera), player.since_hurt));
    }
    if !round.enemies.is_empty() || player.health < player.full_health {
        let color = if 3 * u64::from(player.health) < player.full_health.into() { RED } else { GREEN };
        gauges.bar(Rect::new(24.0, size.y - 40.0, 260.0, 16.0), &player, color);
    }
    if let Some((boss, _)) = &round.boss {
        gauges.bar(Rect::new(size.x / 2.0 - 240.0, BOSS_BAR_TOP, 480.0, 12.0), boss, RED);
    }
    if round.outcome.is_none() {
        gauges.spokes(0.0, [4.0, 11.0], PAPER);
        if let Some(Ammunition { reloading: Some(share), .. }) = round.ammunition {
            gauges.dial(size / 2.0, 18.0, share, GOLD);
        }
    }
    let last_hit = round.enemies.iter().min_by(|a, b| a.since_hurt.total_cmp(&b.since_hurt));
    match last_hit {
        Some(enemy) if enemy.health == 0 && enemy.since_hurt < 0.4 => gauges.spokes(FRAC_PI_4, [10.0, 28.0], RED),
        Some(enemy) if enemy.since_hurt < 0.14 => gauges.spokes(FRAC_PI_4, [10.0, 20.0], GOLD),
        _ => {}
    }
    gauges.shapes
}

/// The angle of a direction in the world, clockwise from straight ahead.
fn bearing_of(way: Vector3<f32>, camera: &Camera) -> f32 {
    (-way.dot(&camera.side_vector())).atan2(way.xz().dot(&camera.look_vector().xz().normalize()))
}

/// The direction at an angle clockwise from the top.
fn toward(angle: f32) -> Vector2<f32> {
    Vector2::new(angle.sin(), -angle.cos())
}

impl Gauges {
    /// The point at a distance from the centre, at an angle clockwise from the top.
    fn around(&self, angle: f32, distance: f32) -> Vector2<f32> {
        self.size / 2.0 + toward(angle) * distance
    }

    fn spokes(&mut self, turn: f32, [inner, outer]: [f32; 2], color: Color) {
        for angle in (0..4).map(|index| turn + index as f32 * FRAC_PI_2) {
            for (rim, color) in [(1.0, SHADE), (0.0, color)] {
                let line =
                    Shape::Line(self.around(angle, inner - rim), self.around(angle, outer + rim), 2.0 + 2.0 * rim);
                self.shapes.push((line, color));
            }
        }
    }

    fn bar(&mut self, area: Rect<f32>, vitals: &Vitals, color: Color) {
        self.shapes.push((Shape::Box(area.inflate(2.0, 2.0)), SHADE));
        for (points, color) in [(vitals.shown, PAPER), (vitals.health as f32, color)] {
            let width = area.w() * points / vitals.full_health as f32;
            self.shapes.push((Shape::Box(Rect::new(area.x(), area.y(), width, area.h())), color));
        }
    }

    /// Reddens the edges of the view.
    fn wound(&mut self, seconds: f32) {
        const BANDS: u8 = 12;
        let (strength, size) = (1.0 - seconds / 0.5, self.size);
        for band in (1..=BANDS).filter(|_| strength > 0.0) {
            let depth = 0.16 * size.y * f32::from(band) / f32::from(BANDS);
            let sides = [
                [0.0, 0.0, size.x, depth],
                [0.0, size.y - depth, size.x, depth],
                [0.0, 0.0, depth, size.y],
                [size.x - depth, 0.0, depth, size.y],
            ];
            let color = RED.with_new_alpha((20.0 * strength) as u8);
            self.shapes.extend(sides.map(|[x, y, width, height]| (Shape::Box(Rect::new(x, y, width, height)), color)));
        }
    }

    /// A crescent round the crosshair, on the side that a hit came from.
    fn arc(&mut self, bearing: f32, seconds: f32) {
        const PARTS: i8 = 6;
        let strength = (2.0 - seconds / 0.6).min(1.0);
        for part in (-PARTS..PARTS).filter(|_| strength > 0.0) {
            let [from, to] = [part, part + 1].map(|part| self.around(bearing + 0.07 * f32::from(part), 150.0));
            let width = 13.0 * (1.0 - ((f32::from(part) + 0.5) / f32::from(PARTS)).powi(2));
            self.shapes.push((Shape::Line(from, to, width), RED.with_new_alpha((230.0 * strength) as u8)));
        }
    }

    /// A ring that fills clockwise from the top.
    fn dial(&mut self, centre: Vector2<f32>, radius: f32, share: f32, color: Color) {
        const PARTS: u8 = 20;
        for (share, width, color) in [(1.0, 6.0, SHADE), (share, 4.0, color)] {
            let at = |part: u8| centre + toward(share * TAU * f32::from(part) / f32::from(PARTS)) * radius;
            self.shapes.extend((0..PARTS).map(|part| (Shape::Line(at(part), at(part + 1), width), color)));
        }
    }

    /// A bar over one that is hurt or hunting, a dial over one that is suspicious, and a diamond on one that is locked on to.
    /// From out of view, one that is a danger to the player has a pointer.
    fn enemy(&mut self, enemy: &Vitals, has_own_bar: bool, player: &Vitals, camera: &Camera) {
        if enemy.shown <= 0.0 {
            return;
        }
        let (offset, size) = (enemy.position - camera.global_position(), self.size);
        let on_screen = |height: f32| {
            let point = camera.project(enemy.position + Vector3::y() * height, size);
            point.filter(|&point| Rect::new(0.0, 0.0, size.x, size.y).contains(point))
        };
        let (overhead, chest) = (on_screen(enemy.height + 0.35), on_screen(0.65 * enemy.height));
        let is_suspicious = enemy.health > 0 && enemy.suspicion > 0.0 && !enemy.is_hunting();
        let has_bar = enemy.since_hurt < 4.0 || enemy.is_hunting() && offset.norm() < BARS_SHOWN_WITHIN;
        if let Some(point) = overhead.filter(|_| has_bar && has_own_bar) {
            let width = (420.0 / offset.norm()).clamp(34.0, 90.0);
            self.bar(Rect::new(point.x - width / 2.0, point.y, width, 5.0), enemy, RED);
        }
        if let Some(point) = chest.filter(|_| player.target == Some(enemy.node)) {
            let corner = |index: u8| point + toward(f32::from(index) * FRAC_PI_2) * 11.0;
            for (width, color) in [(5.0, SHADE), (2.5, GOLD)] {
                self.shapes.extend((0..4).map(|side| (Shape::Line(corner(side), corner(side + 1), width), color)));
            }
        }
        let bearing = bearing_of(enemy.position - player.position, camera);
        if is_suspicious {
            let place = overhead.map_or(self.around(bearing, 112.0), |point| point - Vector2::y() * 14.0);
            self.dial(place, 9.0, enemy.suspicion, GOLD.lerp(RED, (2.0 * enemy.suspicion - 1.0).max(0.0)));
        } else if enemy.is_threatening && enemy.target == Some(player.node) && chest.is_none() {
            for side in [-0.16, 0.16] {
                let stroke = Shape::Line(self.around(bearing + side, 104.0), self.around(bearing, 122.0), 6.0);
                self.shapes.push((stroke, RED));
            }
        }
    }
}
