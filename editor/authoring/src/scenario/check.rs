//! Holds a scenario's numbers to their ranges. Each message starts with the field.

use super::{
    Scenario,
    format::{Block, BlockKind, EnemyStart, Input},
};
use std::collections::HashSet;
use traceur::math::Vec3;

/// Beyond this, `f32` cannot place a body to within a centimetre.
const FARTHEST: f64 = 50_000.0;
const MOST_HEALTH: f64 = 1e9;

type Checked = Result<(), String>;

impl Scenario {
    pub(super) fn check(&self) -> Checked {
        within("seconds", self.seconds, 0.0, 3600.0)?;
        within("hz", self.hz, 5.0, 1000.0)?;
        within("friction", self.friction.unwrap_or_default(), 0.0, 10.0)?;
        if self.recording.is_some() && self.scene.is_none() {
            return Err("recording: the scenario names no scene to play it in".to_owned());
        }
        let removed: HashSet<_> = self.inputs.iter().filter_map(|input| input.remove.as_ref()).collect();
        let mut names = HashSet::new();
        for (index, block) in self.boxes.iter().enumerate() {
            block.check(&format!("boxes[{index}]"))?;
            if !names.insert(&block.name) && removed.contains(&block.name) {
                return Err(format!(
                    "boxes[{index}].name: two boxes are named {:?}, so removing it is ambiguous",
                    block.name
                ));
            }
        }
        for (index, model) in self.models.iter().enumerate() {
            point(&format!("models[{index}].position"), model.position)?;
            angle(&format!("models[{index}].yaw"), model.yaw)?;
            within(&format!("models[{index}].scale"), model.scale.unwrap_or(1.0), 1e-4, 1e4)?;
        }
        if let Some(player) = &self.player {
            if player.from_scene && self.scene.is_none() {
                return Err("player.from_scene: the scenario names no scene to take the player from".to_owned());
            }
            point("player.position", player.position)?;
            angle("player.yaw", player.yaw)?;
            within("player.speed", player.speed, 0.0, 30.0)?;
            whole("player.health", player.health.unwrap_or(1.0), 1.0)?;
        }
        let mut actors = HashSet::from(["player"]);
        for (index, enemy) in self.enemies.iter().enumerate() {
            if !actors.insert(&enemy.name) {
                return Err(format!(
                    "enemies[{index}].name: {:?} is taken; each actor needs a name of its own",
                    enemy.name
                ));
            }
            enemy.check(&format!("enemies[{index}]"))?;
        }
        for (index, piece) in self.pieces.iter().enumerate() {
            let field = format!("pieces[{index}]");
            if !actors.insert(&piece.name) || names.contains(&piece.name) {
                return Err(format!("{field}.name: {:?} is taken; each piece needs a name of its own", piece.name));
            }
            point(&format!("{field}.position"), piece.position)?;
            angle(&format!("{field}.yaw"), piece.yaw)?;
            piece
                .scale
                .iter()
                .try_for_each(|scale| each(&format!("{field}.scale"), scale.factors().as_slice(), 0.001, 1000.0))?;
        }
        if let Some(camera) = self.camera {
            point("camera.position", camera.position)?;
            point("camera.look_at", camera.look_at)?;
            if (camera.position - camera.look_at).xz().norm() < 0.01 {
                return Err(
                    "camera.look_at: it must not be at, straight above or straight below the position".to_owned()
                );
            }
        }
        for (name, count, most) in [
            ("boxes", self.boxes.len(), 20_000),
            ("pieces", self.pieces.len(), 5000),
            ("models", self.models.len(), 1000),
            ("enemies", self.enemies.len() + self.inputs.iter().filter(|input| input.spawn.is_some()).count(), 5000),
            ("inputs", self.inputs.len(), 100_000),
        ] {
            if count > most {
                return Err(format!("{name}: there are {count}, and the limit is {most}"));
            }
        }
        self.expect.iter().enumerate().try_for_each(|(index, expectation)| {
            expectation.check().map_err(|cause| format!("expect[{index}]{cause}"))
        })?;
        self.inputs.iter().enumerate().try_for_each(|(index, input)| input.check(&format!("inputs[{index}]")))
    }
}

impl Block {
    fn check(&self, field: &str) -> Checked {
        point(&format!("{field}.center"), self.center)?;
        each(&format!("{field}.size"), self.size.as_slice(), 0.001, FARTHEST)?;
        each(&format!("{field}.velocity"), self.velocity.unwrap_or_default().as_slice(), -100.0, 100.0)?;
        if self.velocity.is_some() && self.kind == BlockKind::Dynamic {
            return Err(format!("{field}.velocity: a dynamic box cannot also be a kinematic mover"));
        }
        let angles = [("yaw", self.yaw), ("pitch", self.pitch), ("roll", self.roll)];
        angles.into_iter().try_for_each(|(name, degrees)| angle(&format!("{field}.{name}"), degrees))
    }
}

impl EnemyStart {
    fn check(&self, field: &str) -> Checked {
        point(&format!("{field}.position"), self.position)?;
        angle(&format!("{field}.yaw"), self.yaw)?;
        whole(&format!("{field}.health"), self.health.unwrap_or(1.0), 1.0)?;
        within(&format!("{field}.sight_radius"), self.sight_radius.unwrap_or(0.0), 0.0, 1000.0)?;
        within(&format!("{field}.scale"), self.scale.unwrap_or(1.0), 0.5, 2.0)?;
        self.patrol.iter().try_for_each(|&stop| point(&format!("{field}.patrol"), stop))
    }
}

impl Input {
    pub(super) fn needs_player(&self) -> bool {
        self.movement.is_some()
            || self.look.is_some()
            || self.aim.is_some()
            || self.crouch.is_some()
            || self.aim_at.is_some()
            || self.block.is_some()
            || self.face.is_some()
            || self.press.is_some()
            || self.teleport.is_some()
    }

    fn check(&self, field: &str) -> Checked {
        let actions = [
            self.movement.is_some(),
            self.look.is_some(),
            self.aim.is_some(),
            self.press.is_some(),
            self.teleport.is_some(),
            self.damage.is_some(),
            self.add.is_some(),
            self.remove.is_some(),
            self.hitch.is_some(),
            self.heal.is_some(),
            self.push.is_some(),
            self.spawn.is_some(),
            self.order.is_some(),
            self.reload.is_some(),
            self.crouch.is_some(),
            self.face.is_some(),
            self.signal.is_some(),
            self.aim_at.is_some(),
            self.block.is_some(),
        ];
        let count = actions.into_iter().filter(|&present| present).count();
        if count != 1 {
            return Err(format!("{field}: an input has exactly one action beside t, and this has {count}"));
        }
        within(&format!("{field}.t"), self.t, 0.0, 3600.0)?;
        each(&format!("{field}.move"), &self.movement.unwrap_or_default(), -1000.0, 1000.0)?;
        each(&format!("{field}.look"), &self.look.unwrap_or_default(), -1e5, 1e5)?;
        angle(&format!("{field}.face"), self.face.unwrap_or_default())?;
        point(&format!("{field}.aim_at"), self.aim_at.unwrap_or_default())?;
        point(&format!("{field}.teleport"), self.teleport.unwrap_or_default())?;
        whole(&format!("{field}.damage.amount"), self.damage.as_ref().map_or(0.0, |injury| injury.amount), 0.0)?;
        whole(&format!("{field}.heal.amount"), self.heal.as_ref().map_or(0.0, |heal| heal.amount), 0.0)?;
        self.push
            .iter()
            .try_for_each(|push| each(&format!("{field}.push.velocity"), push.velocity.as_slice(), -100.0, 100.0))?;
        self.order.iter().try_for_each(|order| point(&format!("{field}.order.go_to"), order.go_to))?;
        self.spawn.iter().try_for_each(|enemy| enemy.check(&format!("{field}.spawn")))?;
        within(&format!("{field}.hitch"), self.hitch.unwrap_or(1.0), 0.001, 2.0)?;
        self.add.as_ref().map_or(Ok(()), |block| block.check(&format!("{field}.add")))
    }
}

fn within<T: Into<f64> + Copy + std::fmt::Display>(field: &str, value: T, low: f64, high: f64) -> Checked {
    let inside = (low as f32..=high as f32).contains(&(value.into() as f32));
    inside.then_some(()).ok_or_else(|| format!("{field}: {value} is not between {low} and {high}"))
}

fn each(field: &str, values: &[f32], low: f64, high: f64) -> Checked {
    values.iter().try_for_each(|&value| within(field, value, low, high))
}

fn point(field: &str, point: Vec3) -> Checked {
    each(field, point.as_slice(), -FARTHEST, FARTHEST)
}

fn angle(field: &str, degrees: f32) -> Checked {
    within(field, degrees, -36_000.0, 36_000.0)
}

fn whole(field: &str, value: f64, low: f64) -> Checked {
    within(field, value, low, MOST_HEALTH)?;
    (value.fract() == 0.0).then_some(()).ok_or_else(|| format!("{field}: {value} is not a whole number"))
}
