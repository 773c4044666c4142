//! The selected obstacle's size in metres, and its height beside the limits of the moves.

use crate::{
    open_scene::OpenScene,
    placing,
    widgets::{self, Label, Widget},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyrox_ui::{
    BuildContext, Thickness,
    grid::Column,
    message::UiMessage,
    numeric::{NumericUpDownBuilder, NumericUpDownMessage},
    widget::WidgetBuilder,
};
use traceur::{
    internal::{CharacterConfig, Sketch, palette},
    math::UP,
};
use traceur_authoring::measure::{self, Bounds, Limit};

/// The fields show this much, in metres.
const PRECISION: f32 = 0.01;

pub struct SizeFields {
    pub widget: Widget,
    fields: [Widget; 3],
    verdict: Label,
    /// Whose size the fields show, and that size.
    shown: Option<(Handle<Node>, [f32; 3])>,
}

impl SizeFields {
    pub fn new(context: &mut BuildContext) -> Self {
        let cells = ["Width", "Height", "Depth"].map(|name| {
            let widget = WidgetBuilder::new()
                .with_name(&format!("{name} in metres"))
                .with_height(22.0)
                .with_margin(Thickness::uniform(2.0));
            let field = NumericUpDownBuilder::<f32>::new(widget)
                .with_min_value(0.0)
                .with_max_value(10_000.0)
                .with_step(0.1)
                .with_precision(2);
            [widgets::paragraph(context, name), field.build(context).to_base()]
        });
        let (table, verdict) = (
            widgets::table(context, [Column::auto(), Column::stretch()].repeat(3), cells.as_flattened()),
            Label::new(context),
        );
        Self {
            widget: widgets::stack(context, [table, verdict.widget]),
            fields: cells.map(|[_, field]| field),
            verdict,
            shown: None,
        }
    }

    pub fn handle(&mut self, message: &UiMessage, open: &OpenScene) {
        let Some((node, size)) = self.shown.as_mut().filter(|(node, _)| open.graph().is_valid_handle(*node)) else {
            return;
        };
        for (axis, field) in self.fields.into_iter().enumerate() {
            if let Some(&NumericUpDownMessage::<f32>::Value(metres)) = message.data_from(field)
                && (metres - std::mem::replace(&mut size[axis], metres)).abs() > 0.51 * PRECISION
            {
                placing::resize(open, *node, axis, metres);
            }
        }
    }

    /// `limits` are those of the character that the panel speaks for.
    pub fn update(&mut self, open: &OpenScene, selected: Option<&Node>, limits: &[Limit], sketch: &mut Sketch) {
        let body = selected.filter(|node| node.is_rigid_body() && !CharacterConfig::describes(node));
        widgets::show(open.interface, self.widget, body.is_some());
        let Some(body) = body else { return self.shown = None };
        let bounds = Bounds::of(open.graph(), body);
        let now = (body.handle(), bounds.size().map(|metres| (metres / PRECISION).round() * PRECISION).into());
        if self.shown.replace(now) != Some(now) {
            for (field, metres) in self.fields.into_iter().zip(now.1) {
                open.interface.send_sync(field, NumericUpDownMessage::Value(metres));
            }
        }
        if !body.children().iter().any(|&child| open.solids().includes(child)) {
            return self.verdict.set(open.interface, "", None);
        }
        let (foot, height) = bounds.height_from(open.eye(), open.solids());
        self.verdict.tell(open.interface, &measure::verdict(height, limits));
        sketch.line(
            foot,
            foot + UP * limits.last().map_or(height, |last| last.height.max(height)),
            palette::VAULT_START,
            2.0,
        );
        sketch.labels.push((foot + UP * height, format!("{height:.2} m"), palette::VAULT_START));
        sketch.dot(foot + UP * height, palette::VAULT_START, 4.0);
        // Those just below and above are the ones to size it by.
        let next = limits.partition_point(|limit| limit.height + 1e-3 < height);
        for (index, limit) in limits.iter().enumerate() {
            let (mark, color) = (foot + UP * limit.height, palette::link(limit.action));
            sketch.dot(mark, color, 3.0);
            sketch.labels.extend(
                (next == index || next == index + 1)
                    .then(|| (mark, format!("{} {:.2}", limit.action, limit.height), color)),
            );
        }
    }
}
