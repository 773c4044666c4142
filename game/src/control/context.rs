//! What a controller knows in one step, and how it gets about.

use super::AttackTurns;
use crate::{
    action::{Jump, Move, Moves, World, vault::Vaulter},
    character::{Body, Commands, Event, Pawn, Press},
    math::Vec3,
    navigation::{Command, LinkKinds, NavAgent, Navigator, TravelContext},
};
use fyrox::{core::pool::Handle, scene::node::Node};

/// What a controller knows in one step.
pub struct ControlContext<'a> {
    /// Its character.
    pub pawn: &'a Pawn,
    /// Its character's moves.
    pub moves: &'a Moves,
    /// The level, and everyone else.
    pub world: &'a World<'a>,
    /// The length of the step, in seconds.
    pub dt: f32,
    /// Whatever is added here is announced as its character's.
    pub events: &'a mut Vec<Event>,
    pub(crate) navigator: Option<&'a mut Navigator>,
    pub(crate) turns: &'a mut AttackTurns,
}

impl ControlContext<'_> {
    /// What the character would do with no controller: follow its [`Intent`](crate::Intent).
    pub fn intended(&self) -> Commands {
        Commands::of(self.pawn.intent(), *self.world.around.motor.run_speed)
    }

    /// Whether there is a navmesh to [`Self::steer`] over.
    pub fn has_navmesh(&self) -> bool {
        self.navigator.is_some()
    }

    /// The commands that take the character on toward an agent's destination: round other bodies, and over
    /// links of these kinds. Call it in every step.
    pub fn steer(&mut self, agent: &mut NavAgent, links: &LinkKinds) -> Commands {
        let (pawn, dt) = (self.pawn, self.dt);
        let mut commands = Commands::default();
        self.travel(pawn.body, links, |travel| {
            if pawn.is_busy() {
                return agent.hold_turn(travel.navigator, pawn.node);
            }
            let (drive, press) = match agent.steer(travel, dt) {
                Command::Go(drive) => (drive, None),
                Command::Jump(drive) => (drive, Some(Press::Move(Jump::NAME))),
                Command::Vault => (Default::default(), Some(Press::Vault)),
            };
            (commands.velocity, commands.facing) = (drive.velocity, drive.facing);
            commands.presses.extend(press);
            commands.slowed_to = Some(travel.body.velocity);
            commands.has_right_of_way = agent.has_right_of_way();
        });
        commands
    }

    /// Adds a jump to what [`Self::steer`] gave, if that would come down well, and says whether it did.
    pub fn hop(&mut self, agent: &mut NavAgent, links: &LinkKinds, commands: &mut Commands) -> bool {
        let mut body = self.pawn.body;
        body.velocity = commands.slowed_to.unwrap_or(body.velocity);
        let may_jump = self.pawn.veto_on(Jump::NAME).is_none();
        let hops = may_jump && self.travel(body, links, |travel| agent.hop(travel)) == Some(true);
        if hops {
            commands.presses.push(Press::Move(Jump::NAME));
            commands.has_right_of_way = false;
        }
        hops
    }

    /// The point of the navmesh at a level offset from the character, if it can walk straight there.
    pub fn straight_walk(&self, offset: Vec3) -> Option<Vec3> {
        let (surface, feet) = (&self.navigator.as_ref()?.surface, self.pawn.body.position);
        let spot = surface.locate(feet + offset, 0.01, [offset.norm() + 0.3; 2])?;
        surface.is_straight(surface.under(feet)?, spot.point).then_some(spot.point)
    }

    /// Asks for a turn to attack a target, or keeps one, and says whether it has it. A turn must be asked for in
    /// every step. The one that has `waited` for the most seconds is next.
    pub fn request_turn(&mut self, target: Handle<Node>, waited: f32) -> bool {
        self.turns.request(self.pawn.node, target, waited)
    }

    /// Whether as many are attacking a target as the Director allows.
    pub fn are_turns_taken(&self, target: Handle<Node>) -> bool {
        self.turns.is_full(target)
    }

    fn travel<T>(&mut self, body: Body, links: &LinkKinds, go: impl FnOnce(&mut TravelContext) -> T) -> Option<T> {
        let (pawn, mut kinds) = (self.pawn, links.clone());
        *kinds.jump &= pawn.veto_on(Jump::NAME).is_none();
        *kinds.mantle &= pawn.veto_on("mantle").is_none();
        let vaulter = self.moves.get::<Vaulter>(pawn).filter(|_| pawn.veto_on(Vaulter::NAME).is_none());
        let (kit, navigator) = (vaulter.and_then(|vaulter| vaulter.assets.as_ref()), self.navigator.as_deref_mut()?);
        Some(go(&mut TravelContext { node: pawn.node, body, around: self.world.around, kit, kinds: &kinds, navigator }))
    }
}
