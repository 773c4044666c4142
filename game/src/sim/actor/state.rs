//! One running character. It knows no move and no controller by name.

use super::{
    CharacterConfig,
    loadout::{Loadout, WeaponLocks},
    probes::take_probes,
};
use crate::{
    math::{Vec3, is_finite},
    sim::{
        Id,
        ai::{AnyController, AttackTurns, ControlContext, TurnRequests},
        character::{Commands, Event, Look, Pawn, Roster, Status, Target},
        clips::{Guidance, Stride},
        collision::{Neighbour, NeighbourGrid, Solids},
        motor::{Body, Mode},
        moves::{
            framework::{Moves, World},
            vault::probing::ProbeRecord,
        },
        navigation::{
            crowd::{Traffic, Way},
            path::LiveNavmesh,
        },
    },
};
use std::sync::Arc;

/// A corpse may come to rest after this many seconds.
const SETTLING: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub name: Arc<str>,
    pub config: Arc<CharacterConfig>,
    pub presence: Presence,
    pub moves: Moves,
    pub controller: Option<Box<dyn AnyController>>,
    pub pawn: Pawn,
    /// What game code has asked of its next step, on top of what its controller decides.
    pub asked: Commands,
    /// What other agents know of it.
    pub way: Option<Way>,
    pub turn_requests: TurnRequests,
    pub stride: Stride,
    pub loadout: Loadout,
    /// The sensors that it is in, and those that it came into in the last step, though it may be out again.
    pub volumes: Vec<Id>,
    pub entered: Vec<Id>,
    pub collisions: Vec<Collision>,
    /// How far the engine has moved and turned its node's parent since its last step.
    pub parents_motion: Option<(Vec3, f32)>,
    pub time_scale: f32,
    pub dead_for: f32,
    pub share: StepShare,
    /// What has carried it in this step.
    pub carried: Carried,
    /// Its probes of this step, for the debug view and the recording.
    pub probes: Vec<ProbeRecord>,
    /// How many of the pawn's events its controller has heard.
    pub heard: usize,
    /// Every copy has it, which tells the engine that its node may be needed again.
    pub token: Arc<()>,
}

/// Whether a character takes part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Presence {
    Disabled,
    /// It is there, but stands still while the scripts that started with it build its level.
    Waiting,
    Active,
}

/// How a character takes part in the step that is under way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StepShare {
    /// How often it decides and moves, and for how many of its own seconds each time.
    pub rounds: u8,
    pub dt: f32,
    /// Its feet and its height before the phase that moves it.
    pub from: Vec3,
    pub height: f32,
    /// Its feet before a shove began, and the offset that the shove has just moved it by.
    pub unshoved: Vec3,
    pub shoved: Vec3,
    /// Whether it has been moved in this phase while it flew or held on, and so without regard to other bodies.
    pub has_followed_a_path: bool,
}

/// A loose body that has just run into a character.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Collision {
    pub body: Id,
    /// The share of its speed with which it comes back.
    pub bounce: f32,
    /// For how much longer the physics is to keep the two apart.
    pub seconds: f32,
}

/// How a character has been moved by other means than its own legs, which its view must follow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Carried {
    pub turn: f32,
    pub rise: f32,
    /// How far a move has raised a player's view.
    pub pitch: f32,
}

impl Actor {
    pub fn new(id: Id, name: Arc<str>, config: Arc<CharacterConfig>, body: Body, seed: u64) -> Self {
        let temperament = (seed as i32).wrapping_mul(-1_640_531_527) as f32 / i32::MAX as f32;
        let pawn = Pawn { team: config.team, kind: config.kind(), ..Pawn::new(id, body, config.health, seed) };
        Self {
            name,
            presence: Presence::Active,
            moves: config.moves.fresh(),
            controller: config.controller.as_ref().map(|controller| controller.started(seed)),
            stride: Stride::with_temperament(if config.is_player() { 0.0 } else { temperament }),
            loadout: Loadout::of(&config.weapons),
            config,
            pawn,
            asked: Commands::default(),
            way: None,
            turn_requests: TurnRequests::default(),
            volumes: Vec::new(),
            entered: Vec::new(),
            collisions: Vec::new(),
            parents_motion: None,
            time_scale: 1.0,
            dead_for: 0.0,
            share: StepShare::default(),
            carried: Carried::default(),
            probes: Vec::new(),
            heard: 0,
            token: Arc::default(),
        }
    }

    /// Goes on with other settings, and remembers all that they leave room for.
    pub fn reconfigure(&mut self, config: Arc<CharacterConfig>) {
        let bones = |config: &CharacterConfig| config.rig.as_ref().map(|rig| rig.skeleton.rest.0.len());
        if bones(&config) != bones(&self.config) {
            self.interrupt();
        }
        let moves = std::mem::replace(&mut self.moves, config.moves.fresh());
        self.moves.take_over(moves, &mut self.pawn);
        let controller = config.controller.as_ref().map(|controller| controller.started(self.pawn.seed));
        let before = std::mem::replace(&mut self.controller, controller);
        if let Some((controller, before)) = self.controller.as_mut().zip(before) {
            controller.take_over(&*before);
        }
        (self.pawn.kind, self.loadout.prefabs) = (config.kind(), Loadout::of(&config.weapons).prefabs);
        (self.pawn.max_health, self.pawn.team, self.config) = (config.health, config.team, config);
        self.tell_controller();
    }

    pub fn id(&self) -> Id {
        self.pawn.node
    }

    pub fn is_enabled(&self) -> bool {
        self.presence != Presence::Disabled
    }

    pub fn is_active(&self) -> bool {
        self.presence == Presence::Active
    }

    /// Whether it is a corpse that lies still on still ground, and so needs no steps.
    pub fn is_at_rest(&self, solids: Solids) -> bool {
        let body = &self.pawn.body;
        self.dead_for > SETTLING
            && !self.pawn.is_alive()
            && self.pawn.action().is_none()
            && body.is_standing()
            && body.velocity == Vec3::zeros()
            && body.floor().and_then(|floor| solids.collider(floor)).is_some_and(|floor| !floor.can_move)
    }

    /// What it is to others: its body, and the place that it is about to land on or to come out of a solid at. One who flies to
    /// no known place is nothing.
    pub fn as_neighbours(&self, index: usize) -> impl Iterator<Item = Neighbour> + use<> {
        let (Body { position, velocity, mode, .. }, motor) = (self.pawn.body, &*self.config.motor);
        let (radius, height, is_there) =
            (*motor.radius, self.pawn.body.height(motor), self.is_enabled() && self.pawn.is_alive());
        let landing = self.pawn.commands.landing.or(self.pawn.body.way_out());
        let landing = landing.filter(|&landing| is_there && is_finite(landing));
        let gives_way = !mode.is_on_a_path();
        let is_solid = is_there && (mode != Mode::Flying || landing.is_some());
        let body = is_solid.then_some(Neighbour { position, velocity, radius, height, index, gives_way });
        body.into_iter().chain(landing.map(|landing| Neighbour::landing(landing, radius, height, index)))
    }

    pub fn as_target(&self) -> Option<Target> {
        let (feet, motor, node) = (self.pawn.body.position, &*self.config.motor, self.pawn.node);
        let (body, team, is_player) = (Some(self.pawn.body.capsule(motor)), self.pawn.team, self.config.is_player());
        (self.is_enabled() && self.pawn.is_alive()).then_some(Target {
            node,
            feet,
            velocity: self.pawn.body.velocity,
            body,
            height: self.pawn.body.height(motor),
            team,
            is_player,
            is_evading: self.pawn.is_evading,
            action: self.pawn.action(),
            is_lowered: self.pawn.body.is_lowered(),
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
            enemy: self.controller.as_ref().and_then(|controller| controller.status()),
            action: self.pawn.action(),
            clip_time: self.pawn.doing.map_or(0.0, |_| self.moves.clip_time(&self.pawn)),
            height: body.height(&self.config.motor),
            team: self.pawn.team,
            hurt_from: self.pawn.hurt_from,
            target: self.pawn.commands.target,
        }
    }

    /// For a phase that is about to move it.
    pub fn begin_share(&self) -> StepShare {
        let (feet, height) = (self.pawn.body.position, self.pawn.body.height(&self.config.motor));
        StepShare { from: feet, height, unshoved: feet, ..StepShare::default() }
    }

    /// Its controller says what it wants.
    pub fn decide(
        &mut self,
        (solids, roster): (Solids, &Roster),
        (neighbours, grid, index): (&[Neighbour], &NeighbourGrid, usize),
        (navmesh, traffic): (Option<&LiveNavmesh>, &Traffic),
        turns: &AttackTurns,
        dt: f32,
    ) {
        let is_player = self.config.is_player();
        self.follow_aim();
        if !is_player && self.pawn.is_alive() && (self.pawn.weapon.is_some() || !self.config.weapons.is_empty()) {
            self.loadout.choice = self.pawn.commands.weapon.into();
            self.hold_weapon(&[]);
        }
        let (world, pawn, moves) = (self.config.world(solids, roster), &mut self.pawn, &mut self.moves);
        let world = &World { around: world.around.among(neighbours, grid, index), ..world };
        moves.update(pawn, dt);
        let mut events = std::mem::take(&mut pawn.events);
        let context = &mut ControlContext {
            pawn,
            moves,
            world,
            dt,
            events: &mut events,
            navmesh: navmesh.filter(|live| !live.is_pending),
            awaits_navmesh: navmesh.is_some_and(|live| live.is_pending),
            traffic,
            way: None,
            turns,
            requests: &mut self.turn_requests,
        };
        let mut commands = match &mut self.controller {
            _ if !context.pawn.is_alive() => Commands::default(),
            Some(controller) => controller.decide(context),
            None => context.intended(),
        };
        commands.drop_what_is_not_finite();
        self.way = context.way.or_else(|| is_player.then(|| Way::of_player(context.pawn, commands.velocity))?);
        if !self.asked.presses.is_empty() {
            commands.presses.splice(..0, self.asked.presses.drain(..));
        }
        commands.play = self.asked.play.take().or(commands.play);
        pawn.look =
            commands.look.unwrap_or(if is_player { pawn.look } else { Look { yaw: pawn.body.yaw, pitch: 0.0 } });
        (pawn.commands, pawn.events) = (commands, events);
    }

    /// A move may start, and the body moves.
    pub fn act(
        &mut self,
        (solids, roster): (Solids, &Roster),
        (neighbours, grid, index): (&[Neighbour], &NeighbourGrid, usize),
        dt: f32,
    ) {
        let (world, pawn, moves) = (self.config.world(solids, roster), &mut self.pawn, &mut self.moves);
        let world = &World { around: world.around.among(neighbours, grid, index), ..world };
        let falling_speed = if pawn.body.mode == Mode::Falling { -pawn.body.velocity.y.min(0.0) } else { 0.0 };
        let look = pawn.look;
        self.share.has_followed_a_path |= moves.step(pawn, world, dt);
        if pawn.look != look && self.config.is_player() {
            self.carried.turn += pawn.look.yaw - look.yaw;
            self.carried.pitch += pawn.look.pitch - look.pitch;
        }
        pawn.blow = None;
        if let Some(rig) = world.rig {
            let guidance = Guidance::of(rig, moves.performance(pawn));
            self.stride.advance(rig, pawn, &guidance, dt);
        }
        if !pawn.layers.0.is_empty() {
            let clips = world.rig.map(|rig| rig.clips.clone()).unwrap_or_default();
            pawn.layers.advance(&clips, pawn.health > 0, &mut pawn.events, dt);
        }
        self.suffer_fall(solids, falling_speed);
        self.tell_controller();
    }

    /// Every body has moved, so a shot can be aimed.
    pub fn after_step(&mut self, (solids, roster): (Solids, &Roster), dt: f32) {
        self.follow_aim();
        self.moves.after_step(&mut self.pawn, &self.config.world(solids, roster), dt);
        self.probes = take_probes(&mut self.moves);
    }

    /// Takes in hand the weapon that is wanted.
    pub fn hold_weapon(&mut self, locks: &WeaponLocks) {
        self.loadout.hold(locks, self.moves.slot_mut().filter(|_| self.config.uses_holders));
        self.pawn.weapon = self.loadout.prefab_in_hand();
    }

    fn follow_aim(&mut self) {
        self.pawn.viewpoint = self.loadout.aim.map(|aim| aim.viewpoint(&self.pawn));
    }

    /// Turns a player's view along with its body.
    pub fn turn_view(&mut self, turn: f32) {
        self.pawn.look.yaw += turn;
        self.carried.turn += turn;
    }

    pub fn interrupt(&mut self) {
        self.moves.interrupt(&mut self.pawn);
        self.tell_controller();
    }

    pub fn teleport(&mut self, position: Vec3, yaw: f32) {
        self.interrupt();
        self.pawn.body = Body::at(position, yaw);
        self.stride = Stride::with_temperament(self.stride.temperament);
        self.entered.clear();
        self.announce(Event::Teleported);
    }

    pub fn announce(&mut self, event: Event) {
        self.pawn.events.push(event);
        self.tell_controller();
    }

    /// It does not hear what it announces in answer, so that it cannot answer itself for ever.
    pub fn tell_controller(&mut self) {
        if let Some(controller) = &mut self.controller {
            for index in self.heard..self.pawn.events.len() {
                self.pawn.events.get(index).cloned().inspect(|event| controller.hear(event, &mut self.pawn));
            }
        }
        self.heard = self.pawn.events.len();
    }
}
