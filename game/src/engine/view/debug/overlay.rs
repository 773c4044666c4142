//! A widget that draws a sketch over a view. The engine's debug lines are one pixel wide, are
//! hidden by geometry and have no text, so the sketch is projected and drawn as interface.

use super::Sketch;
use crate::{math::Vec3, settings::prelude::*};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector4},
        color::Color,
        math::Rect,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{
        BuildContext, Control, UiNode, UserInterface,
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext},
        font::FontResource,
        formatted_text::{FormattedText, FormattedTextBuilder},
        message::UiMessage,
        screen::ScreenBuilder,
        widget::{Widget, WidgetBuilder},
    },
    scene::{camera::Camera, graph::Graph, node::Node},
};
use std::sync::Weak;

const NEAREST: f32 = 0.05;
const SHADE: Color = Color::from_rgba(14, 17, 22, 205);

/// Draws a [`Sketch`] over whatever lies under it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b710")]
#[reflect(derived_type = "UiNode")]
pub struct Overlay {
    widget: Widget,
    font: FontResource,
    /// What it draws.
    #[visit(skip)]
    #[reflect(hidden)]
    pub sketch: Sketch,
    view_projection: Matrix4<f32>,
    /// Pixels in a metre at a distance of one metre, as a share of half the view's height.
    magnification: f32,
    /// What it draws for, in a game.
    #[visit(skip)]
    #[reflect(hidden)]
    owner: Option<Weak<()>>,
}

fyrox::gui::define_widget_deref!(Overlay);

impl Overlay {
    /// Builds one that fills its parent and lets the mouse through.
    pub fn build(context: &mut BuildContext) -> Handle<Self> {
        let widget = WidgetBuilder::new().with_hit_test_visibility(false).build(context);
        context.add(Self { widget, font: context.default_font(), ..Self::default() })
    }

    /// Whether an interface was made for an overlay whose owner is gone.
    pub(super) fn is_abandoned(interface: &UserInterface) -> bool {
        let first_child = |&node: &Handle<UiNode>| interface.try_get(node).ok()?.children().first().copied();
        let overlay = std::iter::successors(Some(interface.root()), first_child).nth(2);
        let owner = overlay.and_then(|overlay| interface[overlay].cast::<Self>()?.owner.as_ref());
        owner.is_some_and(|owner| owner.strong_count() == 0)
    }

    pub(super) fn build_on_screen(interface: &mut UserInterface, owner: Weak<()>) -> Handle<Self> {
        let context = &mut interface.build_ctx();
        let overlay = Self::build(context);
        context[overlay].owner = Some(owner);
        ScreenBuilder::new(WidgetBuilder::new().with_child(overlay)).build(context);
        overlay
    }

    /// Shows a sketch as a camera sees it in a view of some size.
    pub fn show(&mut self, sketch: Sketch, graph: &Graph, camera: Handle<Node>, size: Vector2<f32>) {
        let Ok(lens) = graph.try_get_of_type::<Camera>(camera) else { return };
        // The camera's own matrices are a tick old, and the drawing would swim.
        let parents =
            std::iter::successors(graph.try_get_node(camera).ok(), |node| graph.try_get_node(node.parent()).ok());
        let world = parents.fold(Matrix4::identity(), |world, node| node.local_transform().matrix() * world);
        let eye = world.column(3).xyz();
        let view = Matrix4::look_at_rh(&eye.into(), &(eye + world.column(2).xyz()).into(), &world.column(1).xyz());
        let projection = lens.projection().matrix(size.sup(&Vector2::repeat(1.0)));
        self.view_projection = projection * view;
        self.magnification = projection[(1, 1)].abs();
        self.sketch = sketch;
        self.invalidate_visual();
    }

    fn clip_space(&self, point: Vec3) -> Vector4<f32> {
        self.view_projection * point.push(1.0)
    }

    fn pixel(&self, clip: Vector4<f32>) -> Vector2<f32> {
        let size = self.actual_local_size();
        Vector2::new((1.0 + clip.x / clip.w) * size.x, (1.0 - clip.y / clip.w) * size.y) / 2.0
    }

    fn visible_pixel(&self, point: Vec3) -> Option<Vector2<f32>> {
        Some(self.clip_space(point)).filter(|clip| clip.w > NEAREST).map(|clip| self.pixel(clip))
    }

    fn commit(&self, drawing: &mut DrawingContext, color: Color) {
        drawing.commit(self.clip_bounds(), Brush::Solid(color), CommandTexture::None, &self.material, None);
    }

    fn draw_strokes(&self, drawing: &mut DrawingContext) {
        for run in self.sketch.strokes.chunk_by(|a, b| a.color == b.color) {
            for stroke in run {
                let [from, to] = stroke.ends.map(|end| self.clip_space(end));
                let in_front = |end: Vector4<f32>, other: Vector4<f32>| {
                    if end.w >= NEAREST { end } else { end.lerp(&other, (NEAREST - end.w) / (other.w - end.w)) }
                };
                if from.w.max(to.w) > NEAREST {
                    drawing.push_line(self.pixel(in_front(from, to)), self.pixel(in_front(to, from)), stroke.width);
                }
            }
            self.commit(drawing, run[0].color);
        }
    }

    fn draw_spheres(&self, drawing: &mut DrawingContext) {
        let scale = self.magnification * self.actual_local_size().y / 2.0;
        for run in self.sketch.spheres.chunk_by(|a, b| a.2 == b.2) {
            for &(center, radius, _) in run {
                let clip = self.clip_space(center);
                if clip.w > NEAREST + radius {
                    drawing.push_circle(self.pixel(clip), radius * scale / clip.w, 24, 1.0);
                }
            }
            self.commit(drawing, run[0].2);
        }
    }

    fn draw_dots(&self, drawing: &mut DrawingContext) {
        for dot in &self.sketch.dots {
            let Some(center) = self.visible_pixel(dot.position) else { continue };
            for (radius, color) in [(dot.radius + 1.5, SHADE), (dot.radius, dot.color)] {
                drawing.push_circle_filled(center, radius, 16, Color::WHITE);
                self.commit(drawing, color);
            }
        }
    }

    /// A label that would cover an earlier one moves up until it does not.
    fn draw_labels(&self, drawing: &mut DrawingContext) {
        let mut taken: Vec<Rect<f32>> = Vec::new();
        for (position, words, color) in &self.sketch.labels {
            let Some(anchor) = self.visible_pixel(*position) else { continue };
            let (text, size) = self.lay_out(words, *color, 13.0);
            let mut plate = Rect::new(anchor.x + 10.0, anchor.y - size.y - 12.0, size.x, size.y).inflate(4.0, 1.0);
            while taken.iter().any(|other| other.intersects(plate)) {
                plate.position.y -= 4.0;
            }
            taken.push(plate);
            drawing.push_line(anchor, plate.position + Vector2::new(0.0, plate.h()), 1.0);
            self.commit(drawing, *color);
            self.draw_plate(drawing, plate, &text, size);
        }
    }

    fn lay_out(&self, words: &str, color: Color, font_size: f32) -> (FormattedText, Vector2<f32>) {
        let builder = FormattedTextBuilder::new(self.font.clone()).with_text(words.to_owned());
        let mut text = builder.with_brush(Brush::Solid(color)).with_font_size(font_size.into()).build();
        text.set_constraint(Vector2::repeat(f32::INFINITY));
        let size = text.measure_and_arrange();
        (text, size)
    }

    fn draw_plate(&self, drawing: &mut DrawingContext, plate: Rect<f32>, text: &FormattedText, size: Vector2<f32>) {
        drawing.push_rounded_rect_filled(&plate, 4.0, 4);
        self.commit(drawing, SHADE);
        let position = (plate.center() - size / 2.0).map(f32::round);
        drawing.draw_text(self.clip_bounds(), position, &self.material, text);
    }
}

impl Control for Overlay {
    fn draw(&self, drawing: &mut DrawingContext) {
        self.draw_spheres(drawing);
        self.draw_strokes(drawing);
        self.draw_labels(drawing);
        self.draw_dots(drawing);
        if let Some((sentence, color)) = &self.sketch.caption {
            let (text, size) = self.lay_out(sentence, *color, 19.0);
            let view = self.actual_local_size();
            let plate = Rect::new((view.x - size.x) / 2.0, view.y - size.y - 26.0, size.x, size.y);
            self.draw_plate(drawing, plate.inflate(14.0, 7.0), &text, size);
        }
    }

    fn handle_routed_message(&mut self, interface: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(interface, message);
    }
}
