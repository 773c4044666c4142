//! One move of one character, with its type hidden.

use super::{
    Action, Answer, Cue, Gap, LinkRules, Loader, Move, MoveMut, MoveRef, Passage, Progress, Start, World,
    asset::{SharedAssets, with_assets},
};
use crate::{
    data::{Name, Packed},
    math::Vec3,
    shared::Shared,
    sim::{
        character::{Doing, Event, Impact, Outcome, Pawn, Press, Refused},
        clips::{Clip, Performance, Posed, Posture},
    },
};
use std::{any::Any, fmt::Debug};

#[derive(Clone, Debug)]
pub(crate) struct MoveSlot<M: Move> {
    pub script: Shared<M>,
    /// These, like its script, are shared with every snapshot.
    pub assets: Shared<M::Assets>,
    shared: SharedAssets,
    pub state: M::State,
    /// An action may be large, and most moves have none most of the time.
    pub action: Option<Box<M::Action>>,
    /// What it has offered to begin, while the action before it is being finished.
    offered: Option<Box<M::Action>>,
}

/// The calls of [`Move`] and [`Action`], for a list of slots.
pub(crate) trait AnyMove: Any + Debug + Send + Sync {
    fn name(&self) -> Name;
    fn family(&self) -> Name;
    fn starts_in_the_air(&self) -> bool;
    fn link_reach(&self) -> f32;
    fn link_rules(&self) -> LinkRules;
    fn far_landings(&self, pawn: &Pawn, world: &World) -> Vec<Vec3>;
    fn clone_box(&self) -> Box<dyn AnyMove>;
    /// A copy that remembers nothing.
    fn fresh(&self) -> Box<dyn AnyMove>;
    fn makes_links(&self) -> bool;
    fn passage(&self, pawn: &Pawn, gap: &Gap, world: &World) -> Option<Passage>;
    /// Whether a press would begin it.
    fn is_ready(&self, pawn: &Pawn, world: &World) -> bool;
    /// Takes the state and the action of a slot of the same type, and says whether it was one.
    fn take_over(&mut self, other: &mut dyn AnyMove) -> bool;
    fn update(&mut self, pawn: &mut Pawn, dt: f32);
    fn amend(&mut self, pawn: &mut Pawn, world: &World, dt: f32);
    fn offer(&mut self, pawn: &Pawn, cue: Cue, world: &World) -> Start<Name>;
    fn answer(&mut self, pawn: &mut Pawn, press: Press, world: &World) -> Answer;
    fn begin(&mut self, pawn: &mut Pawn, world: &World);
    fn ride(&mut self, pawn: &mut Pawn, world: &World, dt: f32);
    fn step(&mut self, pawn: &mut Pawn, world: &World, dt: f32) -> Progress;
    fn finish(&mut self, pawn: &mut Pawn, outcome: Outcome);
    fn is_running(&self) -> bool;
    fn performance<'a>(&'a self, pawn: &'a Pawn) -> Option<Performance<'a>>;
    fn stance<'a>(&'a self, pawn: &'a Pawn) -> Option<&'a Clip>;
    fn posture<'a>(&'a self, pawn: &'a Pawn) -> Option<&'a Posture>;
    fn pose_action(&self, pawn: &Pawn, world: &World, posed: &mut Posed);
    fn pose(&self, pawn: &Pawn, world: &World, posed: &mut Posed);
    fn after_step(&mut self, pawn: &mut Pawn, world: &World, dt: f32);
    /// Its character is the impact's victim, or else the one who deals it.
    fn filter(&mut self, pawn: &mut Pawn, is_victim: bool, impact: &mut Impact);
    fn set_state(&mut self, state: &Packed) -> Result<(), String>;
    fn save(&self) -> Result<Packed, String>;
    /// With nothing saved, it starts afresh.
    fn restore(&mut self, saved: Option<&Packed>) -> Result<(), String>;
}

impl Clone for Box<dyn AnyMove> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}

impl<M: Move> MoveSlot<M> {
    pub fn new(script: M, assets: M::Assets) -> Self {
        let (script, assets) = (script.into(), assets.into());
        Self { script, assets, shared: SharedAssets::default(), state: Default::default(), action: None, offered: None }
    }

    pub fn load(script: M, loader: &mut Loader) -> Box<dyn AnyMove> {
        let assets = script.load(loader);
        Box::new(Self { shared: std::mem::take(&mut loader.shared).into(), ..Self::new(script, assets) })
    }

    pub fn view<'a>(&'a self, pawn: &'a Pawn) -> MoveRef<'a, M> {
        MoveRef { script: &self.script, assets: &self.assets, state: &self.state, pawn }
    }

    fn parts<'a>(&'a mut self, pawn: &'a mut Pawn) -> (MoveMut<'a, M>, Option<&'a mut M::Action>) {
        let (script, assets, is_running) = (&*self.script, &*self.assets, self.action.is_some());
        (MoveMut { script, assets, state: &mut self.state, pawn, is_running }, self.action.as_deref_mut())
    }
}

impl<M: Move> AnyMove for MoveSlot<M> {
    fn name(&self) -> Name {
        M::NAME
    }

    fn family(&self) -> Name {
        M::FAMILY
    }

    fn starts_in_the_air(&self) -> bool {
        M::STARTS_IN_THE_AIR
    }

    fn link_reach(&self) -> f32 {
        M::LINK_REACH
    }

    fn far_landings(&self, pawn: &Pawn, world: &World) -> Vec<Vec3> {
        self.script.far_landings(self.view(pawn), world)
    }

    fn link_rules(&self) -> LinkRules {
        self.script.link_rules()
    }

    fn clone_box(&self) -> Box<dyn AnyMove> {
        Box::new(self.clone())
    }

    fn fresh(&self) -> Box<dyn AnyMove> {
        let (script, assets, shared) = (self.script.clone(), self.assets.clone(), self.shared.clone());
        Box::new(Self { script, assets, shared, state: Default::default(), action: None, offered: None })
    }

    fn makes_links(&self) -> bool {
        self.script.makes_links(&self.assets)
    }

    fn passage(&self, pawn: &Pawn, gap: &Gap, world: &World) -> Option<Passage> {
        self.script.passage(self.view(pawn), gap, world)
    }

    fn is_ready(&self, pawn: &Pawn, world: &World) -> bool {
        let cue = Cue { press: Some(Press::Move(M::NAME)), waited: 0.0 };
        matches!(self.script.try_start(self.view(pawn), cue, world), Start::Begin(_))
    }

    fn take_over(&mut self, other: &mut dyn AnyMove) -> bool {
        let Some(other) = (other as &mut dyn Any).downcast_mut::<Self>() else { return false };
        (self.state, self.action) = (std::mem::take(&mut other.state), other.action.take());
        true
    }

    fn update(&mut self, pawn: &mut Pawn, dt: f32) {
        let (me, _) = self.parts(pawn);
        me.script.update(me, dt);
    }

    fn amend(&mut self, pawn: &mut Pawn, world: &World, dt: f32) {
        let (me, _) = self.parts(pawn);
        if let Some(passive) = me.script.passive() {
            passive.amend(me, world, dt);
        }
    }

    fn offer(&mut self, pawn: &Pawn, cue: Cue, world: &World) -> Start<Name> {
        let action = match self.script.try_start(self.view(pawn), cue, world) {
            Start::Pass => return Start::Pass,
            Start::Wait => return Start::Wait,
            Start::Refuse(refused) => return Start::Refuse(refused),
            Start::Begin(_) if !pawn.is_alive() => return Start::Refuse(Refused::new("busy", "The character is dead")),
            Start::Begin(action) => action,
        };
        if let Some(cause) = pawn.veto_on(M::NAME).or(pawn.veto_on(action.name())) {
            return Start::Refuse(Refused::forbidden(action.name(), cause));
        }
        let standing = *world.around.motor.height;
        if let Some(roof) = pawn.body.roof(world.around, standing).filter(|_| !action.stays_low()) {
            let (room, node) = (roof.point.y - pawn.body.position.y, world.name_of(&roof));
            let rest = format_args!("leaves {room:.2} m of headroom; standing up needs {standing:.2} m");
            return Start::Refuse(Refused::by(node, "no_headroom", rest));
        }
        Start::Begin(self.offered.insert(Box::new(action)).name())
    }

    fn answer(&mut self, pawn: &mut Pawn, press: Press, world: &World) -> Answer {
        let (me, action) = self.parts(pawn);
        action.map_or(Answer::Ignore, |action| action.answer(me, press, world))
    }

    fn begin(&mut self, pawn: &mut Pawn, world: &World) {
        self.action = self.offered.take();
        if let (me, Some(action)) = self.parts(pawn) {
            if !action.stays_low() {
                me.pawn.body.resize(world.around, *world.around.motor.height);
                me.pawn.commands.height = None;
            }
            me.pawn.doing =
                Some(Doing { name: action.name(), is_light: action.is_light(), is_steered: action.is_steered() });
            me.pawn.events.push(Event::ActionStarted(action.name(), action.details()));
            action.begin(me, world);
        }
    }

    fn ride(&mut self, pawn: &mut Pawn, world: &World, dt: f32) {
        if let (me, Some(action)) = self.parts(pawn) {
            action.ride(me, world, dt);
        }
    }

    fn step(&mut self, pawn: &mut Pawn, world: &World, dt: f32) -> Progress {
        let (me, Some(action)) = self.parts(pawn) else { return Progress::Failed };
        let (progress, is_steered) = (action.step(me, world, dt), action.is_steered());
        pawn.doing.iter_mut().for_each(|doing| doing.is_steered = is_steered);
        progress
    }

    fn finish(&mut self, pawn: &mut Pawn, outcome: Outcome) {
        let Some(action) = self.action.take() else { return };
        let name = pawn.doing.take().map_or(M::NAME, |doing| doing.name);
        action.finish(self.parts(pawn).0, outcome);
        pawn.events.push(Event::ActionEnded(name, outcome));
    }

    fn is_running(&self) -> bool {
        self.action.is_some()
    }

    fn performance<'a>(&'a self, pawn: &'a Pawn) -> Option<Performance<'a>> {
        self.action.as_ref()?.performance(self.view(pawn))
    }

    fn stance<'a>(&'a self, pawn: &'a Pawn) -> Option<&'a Clip> {
        self.script.passive()?.stance(self.view(pawn))
    }

    fn posture<'a>(&'a self, pawn: &'a Pawn) -> Option<&'a Posture> {
        self.script.passive()?.posture(self.view(pawn))
    }

    fn pose_action(&self, pawn: &Pawn, world: &World, posed: &mut Posed) {
        if let Some(action) = &self.action {
            action.pose(self.view(pawn), world, posed);
        }
    }

    fn pose(&self, pawn: &Pawn, world: &World, posed: &mut Posed) {
        if let Some(passive) = self.script.passive() {
            passive.pose(self.view(pawn), world, posed);
        }
    }

    fn after_step(&mut self, pawn: &mut Pawn, world: &World, dt: f32) {
        let (me, _) = self.parts(pawn);
        if let Some(passive) = me.script.passive() {
            passive.after_step(me, world, dt);
        }
    }

    fn filter(&mut self, pawn: &mut Pawn, is_victim: bool, impact: &mut Impact) {
        let (me, _) = self.parts(pawn);
        match me.script.passive() {
            Some(passive) if is_victim => passive.receive(me, impact),
            Some(passive) => passive.deal(me, impact),
            None => {}
        }
    }

    fn set_state(&mut self, state: &Packed) -> Result<(), String> {
        with_assets(&self.shared, || state.unpack()).map(|state| self.state = state)
    }

    fn save(&self) -> Result<Packed, String> {
        // An `Option` of a struct with no fields would be read back as none.
        Packed::of(&(&self.state, self.action.as_slice()))
    }

    fn restore(&mut self, saved: Option<&Packed>) -> Result<(), String> {
        (self.state, self.action) = Default::default();
        let saved = with_assets(&self.shared, || saved.map(Packed::unpack).transpose())?;
        let (state, mut action): (_, Vec<Box<M::Action>>) = saved.unwrap_or_default();
        (self.state, self.action) = (state, action.pop());
        Ok(())
    }
}
