//! Charts which move each size of obstacle gets, and which sizes get none.

use crate::{
    chart::Chart,
    widgets::{self, Entry, Label, List, Widget},
};
use fyrox::core::{color::Color, pool::Handle};
use fyrox_ui::{BuildContext, UserInterface};
use traceur::internal::{CharacterConfig, Demand, palette};

const STEP: f32 = 0.05;
const OUTSIDE: Color = Color::opaque(34, 36, 42);
const ROWS: [Color; 8] = [
    Color::opaque(120, 200, 120),
    Color::opaque(230, 200, 90),
    Color::opaque(170, 120, 230),
    Color::opaque(80, 150, 240),
    Color::opaque(70, 205, 205),
    Color::opaque(170, 180, 195),
    Color::opaque(240, 160, 210),
    Color::opaque(160, 130, 80),
];

pub struct MovesChart {
    pub widget: Widget,
    /// From a standstill close by, and at a run.
    charts: [Handle<Chart>; 2],
    gaps: Label,
    legend: List<()>,
}

impl MovesChart {
    pub fn new(context: &mut BuildContext) -> Self {
        let (charts, gaps, legend) =
            ([(); 2].map(|()| Chart::build(context)), Label::new(context), List::in_columns(context, 2));
        let titles =
            ["Standing: height by depth", "Running: height by depth"].map(|title| widgets::paragraph(context, title));
        let table = widgets::even_columns(context, 2, [titles, charts.map(Handle::to_base)].as_flattened());
        Self { widget: widgets::stack(context, [table, gaps.widget, legend.widget]), charts, gaps, legend }
    }

    pub fn show(&mut self, interface: &mut UserInterface, config: Option<&CharacterConfig>) {
        let kit = config.and_then(|config| config.vault());
        let run_speed = config.map_or(0.0, |config| *config.motor.run_speed);
        let mut gaps = Vec::new();
        for (chart, running) in self.charts.into_iter().zip([false, true]) {
            interface[chart].cells = kit.map_or(Vec::new(), |kit| {
                let limits = &*kit.settings.limits;
                let (distance, speed) = if running { (*limits.reach, run_speed) } else { (0.4, 0.0) };
                let sizes = |most: f32| (1..=(most / STEP) as u32 + 4).map(|index| (index * 5) as f32 / 100.0);
                let mut color = |height, depth| {
                    let Some(kind) = kit.kind_for(height, depth) else { return OUTSIDE };
                    let row = kit.first_for(Demand { kind, height, depth, distance, speed });
                    gaps.extend(row.is_none().then_some([height, depth]));
                    row.map_or(palette::REFUSED, |row| ROWS[row % ROWS.len()])
                };
                let heights = sizes(limits.max_height.max(*limits.max_mantle_height));
                heights
                    .map(|height| sizes(*limits.max_depth + 0.2).map(|depth| color(height, depth)).collect())
                    .collect()
            });
            interface[chart].step = STEP;
            interface[chart].invalidate_visual();
        }
        let range = |axis: usize| {
            let values = || gaps.iter().map(|gap| gap[axis]);
            format!("{:.2} to {:.2} m", values().fold(f32::MAX, f32::min), values().fold(0.0, f32::max))
        };
        let news = match kit {
            None => Ok("The character has no Vaulter.".to_owned()),
            Some(_) if gaps.is_empty() => Ok("Every size within the limits has a move.".to_owned()),
            Some(_) => Err(format!("No move covers the red sizes: {} high and {} deep.", range(0), range(1))),
        };
        self.gaps.tell(interface, &news);
        let rows = kit.iter().flat_map(|kit| kit.settings.moves.iter()).zip(ROWS.into_iter().cycle());
        self.legend.set(
            interface,
            rows.map(|(row, color)| Entry { words: (*row.clip).clone(), color, choice: (), extra: None }).collect(),
        );
    }
}
