//! The two seams that every move is built on.

use super::{Gap, LinkRules, Loader, Passage, World};
use crate::{
    data::Data,
    math::Vec3,
    sim::{
        character::{ActionDetails, Impact, Outcome, Pawn, Press, Refused},
        clips::{Clip, Performance, Posed, Posture},
    },
};
use serde::{Deserialize, Serialize};
use std::fmt::Debug;

/// Something that a character can start: a vault, a jump, an attack, your own dash.
///
/// A move is a script on the character's node, added to the engine with
/// [`Traceur::register_move`](crate::Traceur::register_move). The order of the scripts is the order in which they are
/// asked. Only [`Self::try_start`] must be written.
pub trait Move: Clone + Debug + Send + 'static {
    /// Its name in [`Press::Move`], in vetoes, in events and in traces.
    const NAME: &'static str;
    /// Moves of one family give one answer to a press between them. A start silences their refusals, and the refusal of
    /// the move that the family is named for gives way to another's.
    const FAMILY: &'static str = Self::NAME;
    /// Whether the Probe tab and coverage are to jump, if it does not start from the ground.
    const STARTS_IN_THE_AIR: bool = false;
    /// How far its [`Self::far_landings`] may be, in metres over the ground. At 0 it is not asked for any.
    const LINK_REACH: f32 = 0.0;
    /// What it reads from the scene, such as clips, or `()`. It is not saved.
    type Assets: Clone + Debug + Default + Send;
    /// What it remembers between actions, such as a cooldown, or `()`.
    type State: Data + Default;
    /// What it starts.
    type Action: Action<Self>;

    /// Whether it is switched on. If not, the character does not have it.
    fn is_enabled(&self) -> bool {
        true
    }

    /// Reads its assets: at the start, and whenever the character's settings change.
    fn load(&self, _loader: &mut Loader) -> Self::Assets {
        Default::default()
    }

    /// Lets time pass in each step, before the controller decides.
    fn update(&self, _me: MoveMut<Self>, _dt: f32) {}

    /// Looks, and changes nothing. It is asked about each press, and once more with none in each step in which the
    /// character is alive and not busy. If it begins while another action is under way, that one is interrupted.
    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Self::Action>;

    /// Whether it can cross gaps or obstacles. If so it gets links in the navmesh, and enemies who have it use them.
    fn makes_links(&self, _assets: &Self::Assets) -> bool {
        false
    }

    /// Places that it may lead to from where the pawn stands at a border of the navmesh, facing out. The search for
    /// links finds only ground within about 3 m by itself. Each is then offered to [`Self::passage`] as a gap.
    fn far_landings(&self, _me: MoveRef<Self>, _world: &World) -> Vec<Vec3> {
        Vec::new()
    }

    /// How it would cross a gap from where the pawn is, if at all. It is then started with [`Press::Move`]. Links are found
    /// on other threads, in a world that has the solids which stand still, and no characters.
    ///
    /// The default is [`Passage::running`], which is rehearsed with the default [`Self::State`]. An enemy whose own state
    /// does not let the move begin waits at the link for five seconds, and then looks for another way.
    fn passage(&self, _me: MoveRef<Self>, gap: &Gap, _world: &World) -> Option<Passage> {
        Some(Passage::running(Self::NAME, gap))
    }

    /// What its links cost, and how many may be on one.
    fn link_rules(&self) -> LinkRules {
        LinkRules::default()
    }

    /// Return `Some(self)` here if it implements [`Passive`].
    fn passive(&self) -> Option<&dyn Passive<Self>> {
        None
    }
}

/// What a move does to its character whether or not its action is under way, as a gun or a crouch does. Few moves need this.
/// One that does also returns itself from [`Move::passive`].
pub trait Passive<M: Move> {
    /// Changes the pawn's commands in each step, after the controller has decided.
    fn amend(&self, _me: MoveMut<M>, _world: &World, _dt: f32) {}

    /// Runs in each step, after every body has moved.
    fn after_step(&self, _me: MoveMut<M>, _world: &World, _dt: f32) {}

    /// Changes or cancels any damage that its character is about to deal.
    fn deal(&self, _me: MoveMut<M>, _impact: &mut Impact) {}

    /// Changes or cancels any damage that its character is about to take, as a block or armour does.
    fn receive(&self, _me: MoveMut<M>, _impact: &mut Impact) {}

    /// A clip to stand in, in place of the idle.
    fn stance<'a>(&self, _me: MoveRef<'a, M>) -> Option<&'a Clip> {
        None
    }

    /// Another way to stand and stride, while no action has a clip. It comes before any stance.
    fn posture<'a>(&self, _me: MoveRef<'a, M>) -> Option<&'a Posture> {
        None
    }

    /// Changes the finished pose. A distant character is not posed in every tick, so nothing but looks may depend on this.
    fn pose(&self, _me: MoveRef<M>, _world: &World, _posed: &mut Posed) {}
}

/// A move under way. Each that begins is finished exactly once. Only [`Self::step`] must be written.
pub trait Action<M: Move>: Data {
    /// Its name in [`Status::action`](crate::Status::action), in vetoes, in events and in traces.
    fn name(&self) -> &'static str {
        M::NAME
    }

    /// Whether it only goes along with the body, as a jump does. The character is then not busy, and death or a
    /// teleport does not end the action.
    fn is_light(&self) -> bool {
        false
    }

    /// Whether it can begin with the body lowered. Any other stands it up, or is refused where there is no room to.
    fn stays_low(&self) -> bool {
        false
    }

    /// Whether it now goes where its commands say, and would never end without them, as a crawl does. An enemy then goes
    /// on following its route.
    fn is_steered(&self) -> bool {
        false
    }

    /// What [`Event::ActionStarted`](crate::Event::ActionStarted) is to say of it beside its name.
    fn details(&self) -> ActionDetails {
        ActionDetails::None
    }

    /// It has been chosen. Its first step follows at once.
    fn begin(&mut self, _me: MoveMut<M>, _world: &World) {}

    /// Moves with whatever it holds on to. It runs before each step, when the platforms have moved.
    fn ride(&mut self, _me: MoveMut<M>, _world: &World, _dt: f32) {}

    /// It is told of each press before any move is asked.
    fn answer(&mut self, _me: MoveMut<M>, _press: Press, _world: &World) -> Answer {
        Answer::Ignore
    }

    /// Moves `me.pawn.body` for `dt` seconds, which are at most one step. Nothing else moves it meanwhile.
    fn step(&mut self, me: MoveMut<M>, world: &World, dt: f32) -> Progress;

    /// It is over, by its own word or because of a death, a teleport, another move or game code.
    fn finish(self, _me: MoveMut<M>, _outcome: Outcome) {}

    /// The clip to show. With none, the character walks or falls as its velocity says.
    fn performance<'a>(&'a self, _me: MoveRef<'a, M>) -> Option<Performance<'a>> {
        None
    }

    /// Changes the pose, such as to set a hand on a ledge. Nothing but looks may depend on this.
    fn pose(&self, _me: MoveRef<M>, _world: &World, _posed: &mut Posed) {}
}

/// A move's own parts and its character, to read.
#[non_exhaustive]
pub struct MoveRef<'a, M: Move> {
    /// Its settings, in range.
    pub script: &'a M,
    /// What [`Move::load`] gave.
    pub assets: &'a M::Assets,
    /// What it remembers.
    pub state: &'a M::State,
    /// Its character.
    pub pawn: &'a Pawn,
}

impl<M: Move> Clone for MoveRef<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Move> Copy for MoveRef<'_, M> {}

/// A move's own parts and its character, to change.
#[non_exhaustive]
pub struct MoveMut<'a, M: Move> {
    /// Its settings, in range.
    pub script: &'a M,
    /// What [`Move::load`] gave.
    pub assets: &'a M::Assets,
    /// What it remembers.
    pub state: &'a mut M::State,
    /// Its character.
    pub pawn: &'a mut Pawn,
    /// Whether the action under way is its own.
    pub is_running: bool,
}

impl<M: Move> MoveMut<'_, M> {
    /// The same for a shorter time, to pass on without giving it up.
    pub fn reborrow(&mut self) -> MoveMut<'_, M> {
        MoveMut {
            script: self.script,
            assets: self.assets,
            state: self.state,
            pawn: self.pawn,
            is_running: self.is_running,
        }
    }
}

/// What a move is asked about.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cue {
    /// The button, or none for a move that starts by itself.
    pub press: Option<Press>,
    /// The seconds since it was pressed, this step included.
    pub waited: f32,
}

impl Cue {
    /// Whether the press is for this move by name.
    pub fn asks_for<M: Move>(&self) -> bool {
        self.press == Some(Press::Move(M::NAME))
    }
}

/// A move's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Start<A> {
    /// Start this, and use up the press.
    Begin(A),
    /// Keep the press from later moves, and ask again in the next step. It is dropped after a second.
    Wait,
    /// Say why not, and ask the next move.
    Refuse(Refused),
    /// Ask the next move.
    Pass,
}

impl<A> Start<A> {
    /// Begins, or else refuses.
    pub fn or_refuse(attempt: Result<A, impl Into<Refused>>) -> Self {
        attempt.map_or_else(|refused| Self::Refuse(refused.into()), Self::Begin)
    }
}

/// What an action does about a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// It goes on, and the moves are asked.
    Ignore,
    /// It has used the press up.
    Take,
    /// It is complete, and the moves are asked.
    MakeWay,
}

/// Whether an action goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It wants another step.
    Going,
    /// It has run its course.
    Done,
    /// It cannot go on.
    Failed,
}

/// The action of a move that never takes hold of the body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum NoAction {}

impl<M: Move> Action<M> for NoAction {
    fn step(&mut self, _: MoveMut<M>, _: &World, _: f32) -> Progress {
        match *self {}
    }
}
