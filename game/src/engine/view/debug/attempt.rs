//! Draws a probe's record.

use super::Sketch;
use crate::{
    math::forward,
    sim::moves::vault::probing::{Cast, ProbeRecord, Stage},
};

/// The colours of the debug view and the panel.
#[allow(missing_docs)]
pub mod palette {
    use fyrox::core::color::Color;

    pub const IMPACT: Color = Color::opaque(50, 110, 255);
    pub const VAULT_START: Color = Color::opaque(255, 255, 255);
    pub const SAMPLE: Color = Color::opaque(255, 225, 40);
    pub const VAULTING: Color = Color::opaque(190, 90, 255);
    pub const VAULT_LAND: Color = Color::opaque(30, 235, 245);
    pub const HIT: Color = Color::opaque(255, 140, 50);
    pub const MISS: Color = Color::from_rgba(225, 232, 240, 130);
    pub const AUTHORED: Color = Color::opaque(255, 150, 200);
    pub const SIGHT: Color = Color::from_rgba(255, 190, 60, 210);
    pub const PATH: Color = Color::opaque(40, 120, 255);
    pub const DESTINATION: Color = Color::opaque(255, 30, 30);
    pub const NAVMESH: Color = Color::opaque(20, 110, 200);
    /// A link, by the name of its action.
    pub fn link(action: &str) -> Color {
        match action {
            "vault" => VAULTING,
            "jump" => Color::opaque(20, 190, 80),
            "drop" => HIT,
            "mantle" => MANTLE,
            "climb_over" | "vault_down" => Color::opaque(240, 110, 220),
            "catch" | "hang" => Color::opaque(90, 140, 255),
            "slide" | "crouch" => Color::opaque(205, 225, 90),
            "ladder" => Color::opaque(205, 150, 95),
            "ride" => Color::opaque(255, 235, 150),
            "push" => Color::opaque(130, 225, 190),
            _ => Color::opaque(240, 240, 240),
        }
    }
    pub const MANTLE: Color = Color::opaque(0, 200, 215);
    pub const PASS: Color = Color::opaque(90, 235, 120);
    pub const NEAR_MISS: Color = Color::opaque(255, 200, 40);
    pub const REFUSED: Color = Color::opaque(255, 105, 95);
}

/// A part of the drawing that can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Layer {
    Find,
    Measure,
    Landing,
    Clearance,
    Targets,
    Labels,
    AuthoredPath,
    WarpedPath,
}

/// Adds an attempt's casts, targets and paths to a sketch.
pub fn sketch_attempt(sketch: &mut Sketch, record: &ProbeRecord, shows: impl Fn(Layer) -> bool) {
    for cast in &record.casts {
        let layer = match cast.stage {
            Stage::Find => Layer::Find,
            Stage::Measure => Layer::Measure,
            Stage::Land => Layer::Landing,
            Stage::Clear => Layer::Clearance,
        };
        // The one clearance cast that hits is the reason for a refusal, so it is always drawn.
        if shows(layer) || (layer == Layer::Clearance && cast.contact.is_some()) {
            sketch_cast(sketch, cast);
        }
    }
    if shows(Layer::AuthoredPath) {
        for dash in record.authored_path.chunks_exact(2) {
            sketch.path(dash, palette::AUTHORED, 2.0);
        }
    }
    if shows(Layer::WarpedPath) {
        sketch.path(&record.warped_path, if record.verdict.is_ok() { palette::PASS } else { palette::REFUSED }, 3.0);
    }
    for &sample in record.samples.iter().filter(|_| shows(Layer::Measure)) {
        sketch.dot(sample, palette::SAMPLE, 3.5);
    }
    if let Some(impact) = record.impact.filter(|_| shows(Layer::Find)) {
        sketch.dot(impact, palette::IMPACT, 6.0);
    }
    let Some(targets) = record.targets.filter(|_| shows(Layer::Targets)) else { return };
    for (position, name, color) in [
        (targets.start, "VaultStart", palette::VAULT_START),
        (targets.over, "Vaulting", palette::VAULTING),
        (targets.land, "VaultLand", palette::VAULT_LAND),
    ] {
        sketch.arrow(position, forward(record.stance.yaw) * 0.3, color);
        sketch.dot(position, color, 6.0);
        if shows(Layer::Labels) {
            sketch.labels.push((position, name.to_owned(), color));
        }
    }
}

/// Adds one cast to a sketch.
pub fn sketch_cast(sketch: &mut Sketch, cast: &Cast) {
    let color = if cast.contact.is_some() { palette::HIT } else { palette::MISS };
    let start = cast.shape.center();
    sketch.line(start, start + cast.travel, color, if cast.contact.is_some() { 1.5 } else { 1.0 });
    if cast.shape.radius > 0.0 {
        sketch.capsule(cast.shape.moved(cast.travel), color);
    }
    if let Some(contact) = cast.contact.filter(|_| cast.stage == Stage::Clear) {
        sketch.dot(contact, palette::REFUSED, 6.0);
    }
}
