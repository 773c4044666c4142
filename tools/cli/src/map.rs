//! Draws a checked or explored level from above, with +Z up and +X to the left, as the player first faces it.

use crate::Failure;
use fyrox::core::{algebra::Vector2, color::Color};
use image::{ImageFormat, Rgb, RgbImage};
use std::{io, path::Path};
use traceur::{internal::palette, math::Vec3};
use traceur_authoring::{
    check::{Report, Severity},
    explore,
    project::write_whole,
};

const LONGEST_SIDE: f32 = 1200.0;
const MARGIN: f32 = 20.0;
const VOID: Rgb<u8> = Rgb([20, 23, 30]);

struct Map {
    image: RgbImage,
    /// The level's highest corner, and the pixels in a metre.
    corner: Vec3,
    scale: f32,
}

pub fn check_name(path: &Path) -> Result<(), Failure> {
    let is_png = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
    is_png
        .then_some(())
        .ok_or_else(|| Failure::Plain(format!("--map writes a PNG file, and {} is not named as one", path.display())))
}

pub fn draw_exploration(report: &explore::Report, path: &Path) -> Result<(), Failure> {
    let (mut map, _) = Map::of(&report.level, report.places.iter().map(|place| place.0));
    let mut places = report.places.clone();
    places.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    for (place, is_safe) in places {
        map.dot(
            map.pixel(place),
            if is_safe { palette::PASS } else { palette::NEAR_MISS },
            (0.22 * map.scale).max(1.0),
        );
    }
    report.places.first().inspect(|(start, _)| map.dot(map.pixel(*start), Color::WHITE, 6.0));
    report.findings.iter().for_each(|finding| map.ring(map.pixel(finding.position), palette::DESTINATION));
    map.write(path)
}

pub fn draw(report: &Report, path: &Path) -> Result<(), Failure> {
    let (mut map, mut heights) = Map::of(&report.level, report.spawns.iter().map(|spawn| spawn.0));
    if let Some(navmesh) = report.navmeshes.first() {
        for triangle in navmesh.surface.triangles() {
            map.fill(triangle, |index, height, pixel| {
                if height > heights[index] - 0.5 {
                    (pixel.0, heights[index]) =
                        ([pixel[0] / 2, pixel[1] / 4 * 3, pixel[2].saturating_add(40)], f32::MAX);
                }
            });
        }
        for link in navmesh.links() {
            map.line([link.start, link.end], palette::link(link.action), 0.8);
            map.dot(map.pixel(link.start), palette::link(link.action), 2.5);
        }
    }
    for edge in report.coverage.iter().flat_map(|coverage| &coverage.edges) {
        map.line(edge.ends, edge.verdict.color(), 1.6);
    }
    for &(place, is_player) in &report.spawns {
        map.dot(map.pixel(place), Color::BLACK, 8.0);
        map.dot(map.pixel(place), if is_player { Color::WHITE } else { palette::AUTHORED }, 6.0);
    }
    for finding in &report.findings {
        let color = if finding.severity == Severity::Error { palette::DESTINATION } else { palette::NEAR_MISS };
        finding.position.into_iter().for_each(|place| map.ring(map.pixel(place), color));
    }
    map.write(path)
}

impl Map {
    /// A level in grey, with room for some other points, and the height of each pixel.
    fn of(level: &[[Vec3; 3]], others: impl Iterator<Item = Vec3> + Clone) -> (Self, Vec<f32>) {
        let points = || level.iter().flatten().copied().chain(others.clone());
        let (low, high) = (
            points().reduce(|a, b| a.inf(&b)).unwrap_or_default(),
            points().reduce(|a, b| a.sup(&b)).unwrap_or_default(),
        );
        let scale = LONGEST_SIDE / (high - low).xz().max().max(10.0);
        let size = ((high - low).xz() * scale).add_scalar(2.0 * MARGIN);
        let mut map = Map { image: RgbImage::from_pixel(size.x as u32, size.y as u32, VOID), corner: high, scale };

        let mut heights = vec![f32::MIN; map.image.len() / 3];
        for &triangle in level {
            map.fill(triangle, |index, height, pixel| {
                if height > heights[index] {
                    heights[index] = height;
                    *pixel = Rgb([(70.0 + 150.0 * (height - low.y) / (high.y - low.y).max(1.0)) as u8; 3]);
                }
            });
        }
        (map, heights)
    }

    fn write(&self, path: &Path) -> Result<(), Failure> {
        let mut bytes = io::Cursor::new(Vec::new());
        let encoded = self.image.write_to(&mut bytes, ImageFormat::Png).map_err(io::Error::other);
        Ok(write_whole(path, |file| encoded.and_then(|()| io::Write::write_all(file, bytes.get_ref())))?)
    }

    fn pixel(&self, point: Vec3) -> Vector2<f32> {
        ((self.corner - point).xz() * self.scale).add_scalar(MARGIN)
    }

    /// Calls `visit` with each pixel's index and middle between two corners.
    fn each_pixel(
        &mut self,
        low: Vector2<f32>,
        high: Vector2<f32>,
        mut visit: impl FnMut(usize, Vector2<f32>, &mut Rgb<u8>),
    ) {
        let (width, height) = self.image.dimensions();
        for row in low.y as u32..=(high.y as u32).min(height - 1) {
            for column in low.x as u32..=(high.x as u32).min(width - 1) {
                let middle = Vector2::new(column as f32 + 0.5, row as f32 + 0.5);
                visit((row * width + column) as usize, middle, self.image.get_pixel_mut(column, row));
            }
        }
    }

    fn fill(&mut self, triangle: [Vec3; 3], mut paint: impl FnMut(usize, f32, &mut Rgb<u8>)) {
        let [a, b, c] = triangle.map(|corner| self.pixel(corner));
        let area = (b - a).perp(&(c - a));
        self.each_pixel(a.inf(&b).inf(&c), a.sup(&b).sup(&c), |index, point, pixel| {
            let weights =
                Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (from - point).perp(&(to - point)) / area));
            if area.abs() > 1e-3 && weights.min() >= 0.0 {
                paint(index, weights.dot(&Vec3::from(triangle.map(|corner| corner.y))), pixel);
            }
        });
    }

    fn dot(&mut self, center: Vector2<f32>, color: Color, radius: f32) {
        self.each_pixel(center.add_scalar(-radius), center.add_scalar(radius), |_, point, pixel| {
            if (point - center).norm() <= radius {
                *pixel = Rgb([color.r, color.g, color.b]);
            }
        });
    }

    fn line(&mut self, ends: [Vec3; 2], color: Color, radius: f32) {
        let [from, to] = ends.map(|end| self.pixel(end));
        let steps = (2.0 * (to - from).norm()).clamp(1.0, 8.0 * LONGEST_SIDE);
        (0..=steps as u32).for_each(|step| self.dot(from.lerp(&to, step as f32 / steps), color, radius));
    }

    fn ring(&mut self, center: Vector2<f32>, color: Color) {
        for angle in (0..64).map(|step| step as f32 * std::f32::consts::TAU / 64.0) {
            self.dot(center + Vector2::new(angle.cos(), angle.sin()) * 14.0, color, 1.6);
        }
    }
}
