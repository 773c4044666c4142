//! Plays whichever clip game code or a controller asks for. Every character has this move.

use crate::{
    math::{flat, is_finite, turned},
    sim::{
        Fault,
        character::{ClipPlay, Outcome, Press, Refused},
        clips::{Clip, ClipSet, OpenSpans, Performance, Span, Warp, WarpTarget},
        motor::{Body, Drive, Mode},
        moves::framework::{Action, Cue, Loader, Move, MoveMut, MoveRef, Passive, Progress, Start, World},
    },
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub(crate) struct ClipPlayer;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Playing {
    name: String,
    warp: Warp,
    time: f32,
    spans: OpenSpans,
}

impl Move for ClipPlayer {
    const NAME: &'static str = "play";
    type Assets = Option<ClipSet>;
    type State = ();
    type Action = Playing;

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        Some(loader.rig?.clips.clone())
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, _: &World) -> Start<Playing> {
        let Some(play) = me.pawn.commands.play.as_ref().filter(|_| cue.asks_for::<Self>()) else { return Start::Pass };
        match clip_of(me.assets, &play.clip).and_then(|clip| warp(play, clip, &me.pawn.body)) {
            Ok(warp) => Start::Begin(Playing { name: play.clip.clone(), warp, time: 0.0, spans: OpenSpans::default() }),
            Err(fault) => Start::Refuse(Refused::new("no_move", format!("{:?} cannot be played: {fault}", play.clip))),
        }
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for ClipPlayer {
    fn amend(&self, me: MoveMut<Self>, _: &World, _: f32) {
        let commands = &mut me.pawn.commands;
        commands.presses.extend(commands.play.is_some().then_some(Press::Move(Self::NAME)));
    }
}

fn clip_of<'a>(clips: &'a Option<ClipSet>, name: &str) -> Result<&'a Clip, Fault> {
    clips.as_ref().ok_or(Fault::NoAnimationPlayer)?.get(name, "the name")
}

fn warp(play: &ClipPlay, clip: &Clip, body: &Body) -> Result<Warp, Fault> {
    let mut targets = Vec::new();
    for target in &play.targets {
        if !is_finite(target.position * target.yaw) {
            return Err(Fault::Contradiction("a warp target is not finite"));
        }
        let window = clip.span(&target.span)?;
        targets.push(WarpTarget { window, point: clip.root(window.end), position: target.position, yaw: target.yaw });
    }
    targets.sort_by(|a, b| a.window.end.total_cmp(&b.window.end));
    let (whole, end) = (Span { name: String::new(), begin: 0.0, end: clip.length }, clip.root(clip.length));
    if targets.is_empty() {
        targets.push(WarpTarget {
            window: &whole,
            point: end,
            position: body.position + turned(body.yaw) * end,
            yaw: body.yaw,
        });
    }
    Ok(Warp::new(clip, 0.0, body.position, body.yaw, &targets))
}

impl Action<ClipPlayer> for Playing {
    fn step(&mut self, me: MoveMut<ClipPlayer>, world: &World, dt: f32) -> Progress {
        let (Ok(clip), body) = (clip_of(me.assets, &self.name), &mut me.pawn.body) else { return Progress::Failed };
        let (before, _) = self.warp.root(clip, self.time);
        self.time = (self.time + dt).min(clip.length);
        self.spans.advance(&clip.spans, self.time, &mut me.pawn.events);
        let (root, yaw) = self.warp.root(clip, self.time);
        let is_flying = |span: &Span| span.name == "Flying" && span.begin <= self.time && self.time - dt < span.end;
        if clip.spans.iter().any(is_flying) {
            body.fly(body.position + (root - before), yaw, dt);
        } else if body.mode == Mode::Walking {
            body.follow(world.around, body.position + (root - before), yaw, dt);
        } else {
            if body.mode == Mode::Flying {
                body.release(flat(root - before) / dt);
            }
            body.step(world.around, Drive::new((root - before) / dt, Some(yaw)), dt);
        }
        if self.time < clip.length { Progress::Going } else { Progress::Done }
    }

    fn finish(mut self, me: MoveMut<ClipPlayer>, _: Outcome) {
        self.spans.close(clip_of(me.assets, &self.name).map_or(&[], |clip| &clip.spans), &mut me.pawn.events);
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, ClipPlayer>) -> Option<Performance<'a>> {
        let clip = clip_of(me.assets, &self.name).ok()?;
        let is_grounded = me.pawn.body.mode == Mode::Walking;
        Some(if is_grounded { Performance::GroundedClip(clip, self.time) } else { Performance::Clip(clip, self.time) })
    }
}
