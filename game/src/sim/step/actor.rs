//! One running character. It knows no move and no controller by name.

use crate::{
    engine::{
        scripts::{CharacterConfig, ScriptType},
        view::{NodeState, camera::CameraRig},
    },
    math::{UP, Vec3},
    pose::Poser,
    prefetch::prefetch,
    sim::{
        ai::{AttackTurns, ControlContext},
        character::{Commands, Damage, Event, Look, Mode, Pawn, Press, Roster, Status, Target},
        clips::{ClipCache, Guidance, Stride},
        collision::{Blocked, Neighbour, Push, Solids},
        motor::{Body, Surroundings},
        moves::{
            framework::{Moves, World},
            vault::VAULTS,
        },
        navigation::{
            crowd::{Traffic, Way},
            path::LiveNavmesh,
        },
    },
};
use fyrox::{core::pool::Handle, scene::node::Node, script::Script};
use std::cell::RefCell;

/// A newcomer waits this many ticks, for the scripts that start with it to build its level.
const WARM_UP_TICKS: u32 = 2;
/// How far a moving solid may cut into one who climbs, in metres, before it counts.
const GRAZE: f32 = 0.05;
/// A fall from this many metres ends in a landing, and from this many in a hard one.
const LEAST_FALL: f32 = 0.25;
const HARD_FALL: f32 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Runtime {
    pub name: String,
    pub config: CharacterConfig,
    /// Its scripts as they were read, to notice when game code changes one.
    pub sources: Vec<(Script, ScriptType)>,
    pub pawn: Pawn,
    /// What game code has asked of its next step, on top of what its controller decides.
    pub asked: Commands,
    /// What other agents know of it.
    pub way: Option<Way>,
    pub stride: Stride,
    pub poser: Poser,
    pub camera: Option<Box<CameraRig>>,
    pub nodes: NodeState,
    /// The sensors that it is in.
    pub volumes: Vec<Handle<Node>>,
    pub time_scale: f32,
    /// How far its floor has turned it in this tick.
    pub turned_by: f32,
    /// How many of the pawn's events its controller has heard.
    pub heard: usize,
    /// Ticks that it has been through.
    pub age: u32,
    pub is_enabled: bool,
}

/// What all of a scene's characters stand in.
#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    pub solids: Solids<'a>,
    pub roster: &'a Roster,
    pub clips: &'a RefCell<ClipCache>,
}

/// Borrows only some of a config's fields, which leaves its moves free to change.
macro_rules! world_of {
    ($config:expr, $level:expr, $neighbours:expr) => {
        &crate::sim::moves::framework::World {
            around: crate::sim::motor::Surroundings::new(
                &$config.motor,
                $level.solids.blocking($config.blocked),
                $neighbours,
            ),
            rig: $config.rig.as_ref(),
            roster: $level.roster,
            clips: $level.clips,
            last_dt: 0.0,
        }
    };
}
pub(crate) use world_of;

impl Runtime {
    pub fn is_ready(&self) -> bool {
        self.is_enabled && self.age >= WARM_UP_TICKS
    }

    pub fn is_player(&self) -> bool {
        self.config.blocked == Blocked::Player
    }

    pub fn as_neighbour(&self, index: usize) -> Option<Neighbour> {
        let (Body { position, velocity, mode, .. }, motor) = (self.pawn.body, &self.config.motor);
        let blocks = self.is_enabled && self.pawn.is_alive() && mode != Mode::Flying;
        blocks.then(|| Neighbour {
            position,
            velocity,
            radius: *motor.radius,
            height: self.pawn.body.height(motor),
            index,
        })
    }

    pub fn as_target(&self) -> Option<Target> {
        let (feet, motor, node) = (self.pawn.body.position, &self.config.motor, self.pawn.node);
        let (body, team, is_player) = (Some(self.pawn.body.capsule(motor)), self.pawn.team, self.is_player());
        (self.is_enabled && self.pawn.is_alive()).then_some(Target {
            node,
            feet,
            velocity: self.pawn.body.velocity,
            body,
            height: self.pawn.body.height(motor),
            team,
            is_player,
            is_evading: self.pawn.is_evading,
        })
    }

    pub fn status(&self) -> Status {
        let Pawn { body, health, .. } = self.pawn;
        Status {
            health,
            mode: body.mode,
            position: body.position,
            yaw: body.yaw,
            velocity: body.velocity,
            vaulting: self.pawn.action().is_some_and(|action| VAULTS.contains(&action)),
            enemy: self.config.controller.as_ref().and_then(|controller| controller.status()),
            action: self.pawn.action(),
            clip_time: self.pawn.doing.map_or(0.0, |_| self.config.moves.clip_time(&self.pawn)),
            height: body.height(&self.config.motor),
            team: self.pawn.team,
        }
    }

    /// The level moves once in a tick, however many steps that has, so the body catches up at once.
    pub fn ride(&mut self, level: Level, [last_dt, dt]: [f32; 2]) {
        let (world, body) = (&World { last_dt, ..*world_of!(self.config, level, &[]) }, &mut self.pawn.body);
        let (before, start, around): (_, _, Surroundings) = (*body, body.position, world.around);
        let turn = body.ride(world.graph(), dt);
        body.stop_short(around, start);
        if body.position != start || turn != 0.0 {
            self.turned_by += turn;
            self.stride.carry([start, body.position], turn);
            self.poser.carry(body.position.y - start.y);
        }
        let crush_contact = body.yield_to_movers(around, body.position - start);
        self.pawn.events.extend(crush_contact.map(Event::Squeezed));
        let held = self.pawn.body.position;
        self.config.moves.ride(&mut self.pawn, world, dt);
        self.pawn.body.allow_for_lateness(&before, [last_dt, dt]);
        if self.pawn.body.stop_short(around, held) {
            self.config.moves.interrupt(&mut self.pawn);
        }
        // A hold cannot give way, so whatever runs into one who climbs knocks it off.
        let Pawn { body, .. } = &self.pawn;
        let is_hit =
            || around.solids.shoves(body.capsule(around.motor).shrunk(GRAZE), body.position - start).count() > 0;
        if body.mode == Mode::Climbing && is_hit() {
            let carried = body.position - start;
            self.config.moves.interrupt(&mut self.pawn);
            self.pawn.body.yield_to_movers(around, carried);
        }
    }

    /// What it does in a tick to a loose body that it walks into, or that runs into it.
    pub fn push(&self, solids: Solids, dt: f32) -> Option<Push> {
        let (Pawn { body, commands, .. }, motor) = (&self.pawn, &self.config.motor);
        let solids = solids.blocking(self.config.blocked).without(body.floor()?);
        let wanted = if self.pawn.is_busy() { Vec3::zeros() } else { commands.velocity };
        let is_able = self.is_ready() && self.pawn.is_alive() && *motor.push_force > 0.0;
        is_able.then(|| Push::by(body.capsule(motor), wanted, *motor.push_force * dt, solids))?
    }

    /// The controller decides, a move may start, and the body moves.
    pub fn step(
        &mut self,
        level: Level,
        neighbours: &[Neighbour],
        (navmesh, traffic): (Option<&LiveNavmesh>, &mut Traffic),
        turns: &mut AttackTurns,
        dt: f32,
    ) {
        let is_player = self.is_player();
        let (world, pawn, moves) = (world_of!(self.config, level, neighbours), &mut self.pawn, &mut self.config.moves);
        moves.update(pawn, dt);
        let mut events = std::mem::take(&mut pawn.events);
        let context =
            &mut ControlContext { pawn, moves, world, dt, events: &mut events, navmesh, traffic, way: None, turns };
        let mut commands = match &mut self.config.controller {
            _ if !context.pawn.is_alive() => Commands::default(),
            Some(controller) => controller.decide(context),
            None => context.intended(),
        };
        self.way = context.way;
        commands.drop_what_is_not_finite();
        if !self.asked.presses.is_empty() {
            commands.presses.splice(..0, self.asked.presses.drain(..));
        }
        commands.play = self.asked.play.take().or(commands.play);
        pawn.look =
            commands.look.unwrap_or(if is_player { pawn.look } else { Look { yaw: pawn.body.yaw, pitch: 0.0 } });
        (pawn.commands, pawn.events) = (commands, events);
        let falling_speed = if pawn.body.mode == Mode::Falling { -pawn.body.velocity.y.min(0.0) } else { 0.0 };
        moves.step(pawn, world, dt);
        pawn.blow = None;
        if let Some(rig) = world.rig {
            let guidance = Guidance::of(rig, moves.performance(pawn));
            self.stride.advance(rig, pawn, &guidance, dt);
        }
        self.suffer_fall(level.solids, falling_speed);
        self.tell_controller();
    }

    /// `speed` is how fast it was falling a step ago.
    fn suffer_fall(&mut self, solids: Solids, speed: f32) {
        let (body, motor) = (&self.pawn.body, &self.config.motor);
        let is_lost = |bottom: f32| *motor.lost_below > 0.0 && body.position.y < bottom - *motor.lost_below;
        match body.mode {
            _ if speed == 0.0 => {}
            Mode::Walking => {
                let height = speed * speed / (2.0 * *motor.gravity);
                let is_heard = height > HARD_FALL && *motor.landing_noise > 0.0;
                self.pawn.events.extend((height > LEAST_FALL).then_some(Event::Landed(speed)));
                self.pawn.events.extend(is_heard.then_some(Event::MadeNoise(*motor.landing_noise)));
                self.hurt(Damage::new(motor.damage_of_fall(height), Handle::NONE));
            }
            _ if solids.bottom().is_some_and(is_lost) => self.set_health(0),
            _ => {}
        }
    }

    /// No roll evades this.
    pub fn set_health(&mut self, health: u32) {
        let was_evading = std::mem::take(&mut self.pawn.is_evading);
        self.hurt(Damage::new(self.pawn.health.saturating_sub(health), Handle::NONE));
        self.pawn.is_evading = was_evading && self.pawn.is_alive();
        self.pawn.heal(health.saturating_sub(self.pawn.health));
    }

    pub fn interest(&self, level: Level) -> Option<Look> {
        interest(&self.pawn, world_of!(self.config, level, &[]))
    }

    /// Call it a little before its step.
    pub fn prefetch(&self) {
        self.config.moves.slots.iter().for_each(|slot| slot.prefetch());
        self.config.controller.as_ref().inspect(|controller| prefetch(&***controller));
    }

    pub fn late_tick(&mut self, level: Level, dt: f32) {
        let world = world_of!(self.config, level, &[]);
        self.config.moves.slots.iter_mut().for_each(|slot| slot.late_tick(&mut self.pawn, world, dt));
    }

    pub fn press(&mut self, press: Press) {
        self.asked.presses.push(press);
    }

    pub fn interrupt(&mut self) {
        self.config.moves.interrupt(&mut self.pawn);
        self.tell_controller();
    }

    pub fn teleport(&mut self, position: Vec3, yaw: f32) {
        self.interrupt();
        self.pawn.body = Body::at(position, yaw);
        self.stride = Stride::default();
        self.poser.cut();
        self.camera.iter_mut().for_each(|camera| camera.cut());
        self.announce(Event::Teleported);
    }

    pub fn hurt(&mut self, damage: Damage) {
        if self.pawn.lose_health(damage) {
            self.poser.flinch();
            if !self.pawn.is_alive() {
                self.interrupt();
                self.pawn.events.push(Event::Died);
            }
            self.tell_controller();
        }
    }

    pub fn announce(&mut self, event: Event) {
        self.pawn.events.push(event);
        self.tell_controller();
    }

    /// It does not hear what it announces in answer, so that it cannot answer itself for ever.
    pub fn tell_controller(&mut self) {
        if let Some(controller) = &mut self.config.controller {
            for index in self.heard..self.pawn.events.len() {
                self.pawn.events.get(index).cloned().inspect(|event| controller.hear(event, &mut self.pawn));
            }
        }
        self.heard = self.pawn.events.len();
    }
}

pub(super) fn pose(poser: &mut Poser, stride: &Stride, moves: &Moves, pawn: &Pawn, world: &World, dt: f32) {
    let Some(rig) = world.rig else { return };
    poser.update((rig, stride, &pawn.body), world.around.solids, moves.performance(pawn), interest(pawn, world), dt);
    moves.pose_action(pawn, world, &mut poser.posed);
    poser.finish(rig, world.around.solids, dt);
    moves.pose(pawn, world, &mut poser.posed);
}

/// Where a head is to turn: to whom it fights, or else the way that it wants to go, or else along its view.
fn interest(pawn: &Pawn, world: &World) -> Option<Look> {
    let (commands, feet) = (&pawn.commands, pawn.body.position);
    let target = commands.target.and_then(|target| world.target(target));
    let at_target =
        target.map(|target| Look::along(target.feet - feet + UP * (target.height - *world.around.motor.height)));
    let is_going = commands.velocity.norm() > 0.1 && !commands.strafes;
    let ahead = commands.facing.filter(|_| is_going).map(|yaw| Look { yaw, pitch: 0.0 });
    at_target.or(ahead).or(Some(pawn.look).filter(|_| pawn.viewpoint.is_some() || commands.look.is_some()))
}
