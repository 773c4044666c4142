//! Whether a character can cross a link from where it is.

use super::{AgentProfile, Crossing, DROP, Link, PUSH, RIDE, crossing::rehearse};
use crate::{
    math::{Vec3, yaw_of},
    sim::{
        character::Pawn,
        collision::Solids,
        motor::Body,
        moves::framework::{Gap, Launch, Moves, Passage, World},
    },
};

/// How a pawn's own move would cross a link, with that move's index.
pub(crate) fn passage(moves: &Moves, pawn: &Pawn, world: &World, link: &Link) -> Option<(Option<usize>, Passage)> {
    let gap = Gap::between(world.around, pawn.body.position, link.end);
    if link.by == DROP {
        return Some((None, Passage::fall(DROP, &gap)));
    }
    let index = moves.index_of(link.by)?;
    Some((Some(index), moves.slots[index].passage(pawn, &gap, world)?))
}

/// The crossing, if a rehearsal of it gets there. `passes` is told each place of the feet.
pub(crate) fn proven(
    moves: &Moves,
    pawn: &Pawn,
    world: &World,
    link: &Link,
    (index, passage): (Option<usize>, Passage),
    passes: impl FnMut(Vec3),
) -> Option<Crossing> {
    let link = Link { start: pawn.body.position, end: passage.end, ..*link };
    let (crossing, world) = (Crossing::new(link, passage.launch), &World { around: world.around.alone(), ..*world });
    let mut stand_in = Pawn { doing: None, ..pawn.clone() };
    let landed = rehearse((moves, index), &mut stand_in, world, link, passage.launch, passes)?;
    (passage.launch == Launch::Planned || crossing.is_reached_by(landed)).then_some(crossing)
}

impl AgentProfile {
    /// The feet's path over a link from a standstill, unless it cannot be crossed.
    pub fn arc(&self, solids: Solids, link: &Link) -> Option<Vec<Vec3>> {
        if link.by == RIDE || link.by == PUSH {
            return Some(vec![link.start, link.end]);
        }
        self.alone(solids, |pawn, world| {
            pawn.body = Body::at(self.motor.resting_place(solids, link.start), yaw_of(link.direction()));
            let (mut path, passage) = (Vec::new(), passage(&self.moves, pawn, world, link)?);
            proven(&self.moves, pawn, world, link, passage, |feet| path.push(feet)).map(|_| path)
        })
    }
}
