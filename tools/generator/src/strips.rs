//! Draws each clip as a strip of frames, to judge it without starting the engine.

use crate::{
    Outcome,
    clips::{self, Clip, Pose},
    mannequin::{body, bones},
    props,
    shape::Shape,
};
use image::{Rgb, RgbImage};
use std::path::Path;
use traceur::{
    VaultKind, Vaulter,
    math::{Vec3, place, turned},
};

const FRAMES: u32 = 12;
const CELL: (u32, u32) = (190, 370);
const PIXELS_PER_METRE: f32 = 96.0;
const GROUND_ROW: f32 = 358.0;

struct Canvas {
    image: RgbImage,
    depths: Vec<f32>,
}

pub fn draw_strips(folder: &Path) -> Outcome {
    std::fs::create_dir_all(folder)?;
    for clip in clips::all() {
        let mut shapes = body::shapes();
        if clips::has_sword(&clip) {
            let hand = bones::Side::Right.bone(bones::Part::Hand);
            for (shape, _) in props::sword() {
                shapes[2].append(
                    shape.moved(|point| place(&bones::grip(), point) + bones::bound(hand)).skinned(|_| (hand, 0, 0.0)),
                );
            }
        }
        let image = RgbImage::from_pixel(CELL.0 * FRAMES, CELL.1, Rgb([118, 134, 156]));
        let mut canvas = Canvas { depths: vec![f32::MIN; image.len() / 3], image };
        for frame in 0..FRAMES {
            let pose = &clip.poses[(clip.poses.len() - 1) * frame as usize / (FRAMES - 1) as usize];
            canvas.draw_scenery(&clip, frame, pose[bones::HIPS].translation.z + pose[bones::ROOT].translation.z);
            canvas.draw_figure(&shapes, frame, *pose);
        }
        canvas.image.save(folder.join(format!("{}.png", clip.name)))?;
    }
    Ok(())
}

impl Canvas {
    /// The ground has marks a quarter of a metre apart, against which a sliding foot shows.
    fn draw_scenery(&mut self, clip: &Clip, frame: u32, centre: f32) {
        let vaulter = Vaulter::default();
        let vault = vaulter.moves.iter().find(|entry| *entry.clip == clip.name.trim_end_matches("_mirrored"));
        for (column, row) in (0..CELL.0 - 2).flat_map(|column| (0..CELL.1).map(move |row| (column, row))) {
            let forward = centre + (column as f32 - CELL.0 as f32 / 2.0) / PIXELS_PER_METRE;
            let height = (GROUND_ROW - row as f32) / PIXELS_PER_METRE;
            let in_box = vault.is_some_and(|vault| {
                height < *vault.box_height
                    && (0.0..if *vault.kind == VaultKind::Mantle { 9.0 } else { *vault.box_depth })
                        .contains(&(forward - *vault.box_distance))
            });
            let color = match () {
                () if height < 0.0 && forward.rem_euclid(0.5) < 0.25 => [60, 68, 80],
                () if height < 0.0 => [84, 94, 108],
                () if in_box => [48, 168, 160],
                () => [150, 166, 188],
            };
            self.image.put_pixel(frame * CELL.0 + column, row, Rgb(color));
        }
    }

    fn draw_figure(&mut self, shapes: &[Shape; 3], frame: u32, mut world: Pose) {
        for bone in 1..bones::COUNT {
            world[bone] = world[bones::parent(bone).unwrap_or(0)] * world[bone];
        }
        // Seen from its right, and a little from the front.
        let view = turned(1.35);
        let centre = Vec3::z() * world[bones::HIPS].translation.z;
        for (shape, (_, color, _)) in shapes.iter().zip(body::FINISHES) {
            let skinned = shape.vertices.iter().map(|vertex| {
                let (first, second, share) = vertex.skin;
                let [from, to] = [first, second].map(|bone| place(&world[bone], vertex.position - bones::bound(bone)));
                let seen = view * (from.lerp(&to, share) - centre) * PIXELS_PER_METRE;
                let light = (view * world[first].rotation * vertex.normal).dot(&Vec3::new(0.3, 0.65, 0.7));
                (
                    Vec3::new((frame as f32 + 0.5) * CELL.0 as f32 + seen.x, GROUND_ROW - seen.y, seen.z),
                    0.5 + 0.5 * light.max(-0.2),
                )
            });
            let skinned: Vec<_> = skinned.collect();
            for triangle in &shape.triangles {
                self.fill(triangle.map(|index| skinned[usize::from(index)]), color);
            }
        }
    }

    fn fill(&mut self, corners: [(Vec3, f32); 3], color: [u8; 3]) {
        let [a, b, c] = corners.map(|corner| corner.0);
        let (low, high) = (a.inf(&b).inf(&c), a.sup(&b).sup(&c));
        let area = (b - a).xy().perp(&(c - a).xy());
        for row in low.y as u32..=(high.y as u32).min(self.image.height() - 1) {
            for column in low.x as u32..=(high.x as u32).min(self.image.width() - 1) {
                let point = Vec3::new(column as f32 + 0.5, row as f32 + 0.5, 0.0);
                let weights = Vec3::from(
                    [(b, c), (c, a), (a, b)].map(|(from, to)| (from - point).xy().perp(&(to - point).xy()) / area),
                );
                let depth = weights.dot(&Vec3::new(a.z, b.z, c.z));
                let nearest = &mut self.depths[(row * self.image.width() + column) as usize];
                if weights.min() >= 0.0 && depth > *nearest {
                    *nearest = depth;
                    let light = weights.dot(&Vec3::from(corners.map(|corner| corner.1)));
                    self.image.put_pixel(column, row, Rgb(color.map(|channel| (f32::from(channel) * light) as u8)));
                }
            }
        }
    }
}
