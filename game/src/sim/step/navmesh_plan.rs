//! Whom a level's navmeshes are for, and what they are made from.

use crate::{
    math::Isometry,
    shared::Shared,
    sim::{
        actor::CharacterConfig,
        collision::{Blocked, MovingPlatform, Resting, Restless, Solids, StillLevel},
        level::{Moving, Shuttle, Trigger, framework::Piece},
        motor::Motor,
        moves::{
            Jump,
            framework::{Move, MoveSlot, Moves},
        },
        navigation::{
            bake::{Drawing, Size},
            links::{Abilities, AgentProfile, Markers},
            path::{NavmeshBake, SavedNavmesh, Sources},
        },
    },
};
use std::sync::Arc;

/// What a scene says of its navmeshes.
#[derive(Clone, Debug, Default)]
pub struct NavmeshPlan {
    /// The settings of its bake.
    pub settings: Shared<NavmeshBake>,
    pub(crate) drawing: Option<Arc<Drawing>>,
}

/// That, with the links that were placed by hand, and the bakes that the scene has stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct NavigationSetup {
    pub plan: NavmeshPlan,
    pub markers: Markers,
    pub stored: Arc<[SavedNavmesh]>,
}

/// A level at one moment, as navmeshes are made from it.
pub(crate) struct Layout {
    level: Arc<StillLevel>,
    markers: Markers,
}

impl NavmeshPlan {
    /// A bake, whatever has been drawn.
    pub fn baked(settings: NavmeshBake) -> Self {
        Self { settings: settings.into(), drawing: None }
    }

    /// Whether the ground was drawn by hand.
    pub fn is_drawn(&self) -> bool {
        self.drawing.is_some()
    }

    /// The size of the navmesh that a character uses.
    pub fn size_of(&self, config: &CharacterConfig) -> Size {
        Size::of(&config.motor, config.blocked, *self.settings.cell_size)
    }

    /// The stand-in for those of some characters who have a size: the ones that navigate, if any do.
    pub fn profile<'a>(&self, size: Size, all: impl Iterator<Item = &'a CharacterConfig>) -> Option<AgentProfile> {
        let mut members: Vec<_> = all.filter(|own| self.size_of(own) == size).collect();
        if members.iter().any(|own| own.navigates()) {
            members.retain(|own| own.navigates());
        }
        let fastest = *members.iter().rev().max_by(|a, b| a.motor.run_speed.total_cmp(&b.motor.run_speed))?;
        let (mut moves, mut known) = (Moves::default(), Vec::new());
        for member in [fastest].into_iter().chain(members) {
            for &(index, settings) in &member.link_moves {
                let slot = &member.moves.slots[index];
                if !known.contains(&(slot.name(), settings)) {
                    known.push((slot.name(), settings));
                    moves.slots.push(slot.fresh());
                }
            }
        }
        let abilities = Abilities::new(&fastest.motor, known.into_iter());
        Some(AgentProfile { motor: fastest.motor.clone(), rig: fastest.rig.clone(), moves, abilities })
    }

    pub(crate) fn source(&self, Layout { level, markers }: &Layout, size: Size, profile: AgentProfile) -> Sources {
        let (drawing, limits) = (self.drawing.clone(), self.settings.limits());
        let mut markers = markers.clone();
        // A player has to go to the trigger.
        markers.platforms.retain(|platform| !platform.is_on_call || size.blocked() == Blocked::Enemies);
        Sources { level: level.clone(), drawing, size, limits, markers, profile }
    }

    /// For a level with no character.
    pub(crate) fn anyone(&self) -> (Size, AgentProfile) {
        let (motor, mut moves) = (Motor::default(), Moves::default());
        moves.slots.push(Box::new(MoveSlot::new(Jump, ())));
        let abilities = Abilities::new(&motor, [(Jump::NAME, 0)].into_iter());
        (
            Size::of(&motor, Blocked::Enemies, *self.settings.cell_size),
            AgentProfile { motor: motor.into(), rig: None, moves, abilities },
        )
    }
}

impl Layout {
    pub fn of(solids: Solids, resting: &mut Resting, mut markers: Markers, pieces: &[Piece]) -> Self {
        let restless = restless(solids, pieces);
        let level = Arc::new(StillLevel::of(solids, resting, &restless));
        markers.platforms = restless.platforms;
        Self { level, markers }
    }
}

/// The platforms that are going to and fro, or round, and the lifts that enemies can call.
fn restless(solids: Solids, pieces: &[Piece]) -> Restless {
    let mut restless = Restless::default();
    for piece in pieces.iter().filter(|piece| piece.is_enabled) {
        let Some((travel, platform)) = piece.travel().zip(piece.platform) else { continue };
        if travel.furthest == Isometry::identity() && !travel.is_spinning {
            continue;
        }
        restless.bodies.extend(travel.is_endless.then_some(piece.id));
        if !travel.is_spinning
            && travel.furthest.rotation.angle() < 0.01
            && (travel.is_endless || is_on_call(piece, pieces))
        {
            let origins = [platform.start, platform.start * travel.furthest].map(|end| end.translation.vector);
            let mut own =
                MovingPlatform::of(solids, piece.id, origins).filter(|own| travel.is_endless || own.is_a_lift());
            own.iter_mut().for_each(|own| own.is_on_call = !travel.is_endless);
            restless.platforms.extend(own);
        }
    }
    restless
}

/// Whether it moves on a signal, which a trigger that enemies can work sends again and again.
fn is_on_call(piece: &Piece, pieces: &[Piece]) -> bool {
    let mut triggers = pieces.iter().filter(|own| own.is_enabled).filter_map(|own| own.get::<Trigger>());
    piece.get::<Shuttle>().is_some_and(|shuttle| *shuttle.script.moves == Moving::OnSignal)
        && triggers.any(|trigger| {
            let Trigger { once, team, on_enter, .. } = trigger.script;
            trigger.is_armed()
                && !**once
                && team.trim() != "player"
                && on_enter.iter().any(|wire| *wire.target == piece.id)
        })
}
