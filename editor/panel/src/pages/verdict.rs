//! The verdict as a sentence, and each measurement against its limit.

use super::trials::title;
use crate::{
    open_scene::OpenScene,
    widgets::{self, Label, Widget, is_clicked},
};
use fyrox_ui::{BuildContext, UserInterface, message::UiMessage, widget::WidgetMessage};
use traceur::{NodeName, Refusal, Trial, VaultAssets, VaultKind, internal::palette, moves::ProbeRecord};

const ROWS: [&str; 5] = ["Height", "Depth", "Angle", "Top slope", "Landing height"];

pub struct VerdictView {
    pub widget: Widget,
    button: Widget,
    sentence: Label,
    /// Each row's measurement and limit.
    rows: [[Label; 2]; 5],
    table: Widget,
    has_table: bool,
    culprit: Option<NodeName>,
}

impl VerdictView {
    pub fn new(context: &mut BuildContext) -> Self {
        let sentence = Label::new(context);
        let button = widgets::wide_button(context, "Verdict", sentence.widget);
        let rows = ROWS.map(|_| [Label::new(context), Label::new(context)]);
        let cells = ROWS
            .iter()
            .zip(&rows)
            .flat_map(|(name, [value, limit])| [widgets::paragraph(context, name), value.widget, limit.widget]);
        let cells: Vec<_> = cells.collect();
        let table = widgets::even_columns(context, 3, &cells);
        Self {
            widget: widgets::stack(context, [button, table]),
            button,
            sentence,
            rows,
            table,
            has_table: true,
            culprit: None,
        }
    }

    pub fn handle(&self, message: &UiMessage, open: &OpenScene) {
        if is_clicked(message, self.button)
            && let Some(node) = self.culprit.as_ref().and_then(|culprit| culprit.find(open.graph()))
        {
            open.select(node);
        }
    }

    /// For a move that has no record of a probe, and so no table of measurements.
    pub fn show_trial(&mut self, interface: &UserInterface, name: &str, trial: &Trial) {
        self.culprit = trial.verdict.as_ref().err().and_then(|refused| refused.node.clone());
        let hint = if self.culprit.is_some() { ". Click to select it." } else { "" };
        let news = match &trial.verdict {
            Ok(action) if *action == name => Ok(format!("{} starts here", title(name))),
            Ok(action) => Ok(format!("{} starts here, as a {action}", title(name))),
            Err(refused) => Err(refused.message.clone() + hint),
        };
        let color = if news.is_ok() { palette::PASS } else { palette::REFUSED };
        self.sentence.set(interface, &news.unwrap_or_else(|refusal| refusal), Some(color));
        self.show_table(interface, false);
    }

    fn show_table(&mut self, interface: &UserInterface, shows: bool) {
        if std::mem::replace(&mut self.has_table, shows) != shows {
            interface.send(self.table, WidgetMessage::Visibility(shows));
        }
    }

    pub fn show(&mut self, interface: &UserInterface, record: Option<&ProbeRecord>, kit: Option<&VaultAssets>) {
        self.show_table(interface, true);
        let limits = &kit.map(|kit| (*kit.settings.limits).clone()).unwrap_or_default();
        let landing =
            match kit.map(VaultAssets::deepest_landing).filter(|deepest| *deepest != *limits.max_landing_height) {
                Some(deepest) => format!("down to {deepest:.2} m"),
                None => format!("±{:.2} m", *limits.max_landing_height),
            };
        let refusal = record.and_then(|record| record.verdict.as_ref().err());
        self.culprit = refusal.and_then(Refusal::node).cloned();
        let hint = if self.culprit.is_some() { ". Click to select it." } else { "" };
        let sentence = record.map_or("Nothing is being probed".to_owned(), |record| record.sentence() + hint);
        self.sentence.set(
            interface,
            &sentence,
            record.map(|_| if refusal.is_some() { palette::REFUSED } else { palette::PASS }),
        );
        let measured = record.map(|record| record.measurements).unwrap_or_default();
        let metres = |value: Option<f32>| value.map(|value| format!("{:.2} m", (value * 100.0).round() / 100.0 + 0.0));
        let degrees = |value: Option<f32>| value.map(|value| format!("{value:.0}°"));
        let is_mantle = record.is_some_and(|record| record.kind == VaultKind::Mantle);
        let highest = if is_mantle { *limits.max_mantle_height } else { *limits.max_height };
        let rows = [
            (
                metres(measured.height),
                format!("{:.2} to {:.2} m", *limits.min_height, highest),
                &["too_low", "too_high"][..],
            ),
            (
                metres(measured.depth),
                if is_mantle { "any, to mantle".to_owned() } else { format!("up to {:.2} m", *limits.max_depth) },
                &["too_deep"],
            ),
            (degrees(measured.angle), format!("up to {:.0}°", *limits.max_angle), &["bad_angle"]),
            (degrees(measured.slope), format!("up to {:.0}°", *limits.max_top_slope), &["steep_top"]),
            (metres(measured.landing_height), landing, &["landing_height"]),
        ];
        for ([value_label, limit_label], (value, limit, reasons)) in self.rows.iter_mut().zip(rows) {
            let failed = refusal.is_some_and(|refusal| reasons.contains(&refusal.reason()));
            let color = if failed { Some(palette::REFUSED) } else { value.as_ref().map(|_| palette::PASS) };
            value_label.set(interface, value.as_deref().unwrap_or("not measured"), color);
            limit_label.set(interface, &limit, None);
        }
    }
}
