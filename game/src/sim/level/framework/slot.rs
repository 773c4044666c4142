//! A node's pieces, with their types hidden.

use super::{LevelPiece, PieceContext, PieceOutputs, PieceRef, Platform, Travel, is_sound_pose};
use crate::{
    data::{Name, Packed},
    math::Isometry,
    shared::Shared,
    sim::{Id, LevelEvent, SignalKind, actor::Prefab},
};
use serde::{Deserialize, Serialize};
use std::{any::Any, fmt::Debug, sync::Arc};

/// A node that has the scripts of one or more pieces.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub id: Id,
    pub name: Arc<str>,
    pub is_enabled: bool,
    /// Where the scene has it, unless it is a platform.
    pub placed: Isometry,
    pub platform: Option<Platform>,
    pub slots: Vec<Box<dyn AnyPiece>>,
}

#[derive(Clone, Debug)]
pub(crate) struct PieceSlot<P: LevelPiece> {
    /// As the Inspector has it.
    pub name: Name,
    pub script: Shared<P>,
    pub prefab: Option<Arc<Prefab>>,
    pub state: P::State,
    /// How it stood at the last Checkpoint.
    pub kept: P::State,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedPieceSlot {
    pub name: String,
    pub state: Packed,
    pub kept: Packed,
}

/// The calls of [`LevelPiece`], for a list of slots.
pub(crate) trait AnyPiece: Any + Debug + Send + Sync {
    fn name(&self) -> Name;
    fn clone_box(&self) -> Box<dyn AnyPiece>;
    fn script(&self) -> &dyn Any;
    fn prefab(&self) -> Option<&Arc<Prefab>>;
    /// How many it may have added at one time.
    fn most_spawned(&self) -> usize;
    /// Takes the state of a slot of the same type, and says whether it was one.
    fn take_over(&mut self, other: &dyn AnyPiece) -> bool;
    fn step(&mut self, context: &mut PieceContext);
    fn on_signal(&mut self, signal: SignalKind);
    fn on_shot(&mut self);
    fn on_level_event(&mut self, event: LevelEvent, context: &mut PieceContext);
    fn outputs(&self, outputs: &mut PieceOutputs);
    fn travel(&self) -> Option<Travel>;
    /// Its stage, and whether that is changing.
    fn standing(&self) -> (u32, bool);
    fn save(&self) -> Result<SavedPieceSlot, String>;
    /// With nothing saved, it starts afresh.
    fn restore(&mut self, saved: Option<&SavedPieceSlot>) -> Result<(), String>;
}

impl Clone for Box<dyn AnyPiece> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}

impl Piece {
    /// Its first piece of a type.
    pub fn get<P: LevelPiece>(&self) -> Option<PieceRef<'_, P>> {
        let slot = self.slots.iter().find_map(|slot| (&**slot as &dyn Any).downcast_ref::<PieceSlot<P>>())?;
        Some(PieceRef { script: &slot.script, state: &slot.state })
    }

    pub fn travel(&self) -> Option<Travel> {
        self.slots.iter().find_map(|slot| slot.travel()).filter(|travel| is_sound_pose(&travel.furthest))
    }

    /// Goes on from the same node's pieces as they were before its scripts changed.
    pub fn take_over(&mut self, mut before: Self) {
        for slot in &mut self.slots {
            if let Some(index) = before.slots.iter().position(|other| slot.take_over(&**other)) {
                before.slots.remove(index);
            }
        }
        if let Some((platform, before)) = self.platform.as_mut().zip(before.platform) {
            platform.pose = before.pose;
        }
    }
}

impl<P: LevelPiece> AnyPiece for PieceSlot<P> {
    fn name(&self) -> Name {
        self.name
    }

    fn clone_box(&self) -> Box<dyn AnyPiece> {
        Box::new(self.clone())
    }

    fn script(&self) -> &dyn Any {
        &*self.script
    }

    fn prefab(&self) -> Option<&Arc<Prefab>> {
        self.prefab.as_ref()
    }

    fn most_spawned(&self) -> usize {
        self.prefab.as_ref().and_then(|_| self.script.spawns()).map_or(0, |(_, most)| most)
    }

    fn take_over(&mut self, other: &dyn AnyPiece) -> bool {
        let Some(other) = (other as &dyn Any).downcast_ref::<Self>() else { return false };
        (self.state, self.kept) = (other.state.clone(), other.kept.clone());
        true
    }

    fn step(&mut self, context: &mut PieceContext) {
        context.prefab.clone_from(&self.prefab);
        self.script.step(&mut self.state, context);
    }

    fn on_shot(&mut self) {
        self.script.on_shot(&mut self.state);
    }

    fn on_signal(&mut self, signal: SignalKind) {
        self.script.on_signal(&mut self.state, signal);
    }

    fn on_level_event(&mut self, event: LevelEvent, context: &mut PieceContext) {
        context.prefab.clone_from(&self.prefab);
        self.script.on_level_event(&mut self.state, event, context);
        match event {
            LevelEvent::CheckpointReached(_) => self.kept = self.state.clone(),
            LevelEvent::Returned(_) => self.script.go_back(&mut self.state, self.kept.clone(), context),
            LevelEvent::Finished(_) => {}
        }
    }

    fn outputs(&self, outputs: &mut PieceOutputs) {
        self.script.outputs(&self.state, outputs);
    }

    fn travel(&self) -> Option<Travel> {
        self.script.travel(&self.state)
    }

    fn standing(&self) -> (u32, bool) {
        (self.script.stage(&self.state), self.script.is_changing(&self.state))
    }

    fn save(&self) -> Result<SavedPieceSlot, String> {
        Ok(SavedPieceSlot {
            name: self.name.to_owned(),
            state: Packed::of(&self.state)?,
            kept: Packed::of(&self.kept)?,
        })
    }

    fn restore(&mut self, saved: Option<&SavedPieceSlot>) -> Result<(), String> {
        (self.state, self.kept) = Default::default();
        if let Some(saved) = saved {
            self.state = saved.state.unpack()?;
            self.kept = saved.kept.unpack().unwrap_or_default();
        }
        Ok(())
    }
}
