//! Where shots and projectiles go, and what they hit.

use super::{Actor, contact::deal};
use crate::{
    data::{Name, read_optional_name},
    math::{DOWN, Vec3},
    sim::{
        Id,
        character::{Blow, Damage, DamageKind, Event, HitZone, Impact, Roster, Shot, Target},
        clips::Posed,
        collision::{Blocked, LooseBody, Push, Solids, shapes::Hit},
    },
};
use serde::{Deserialize, Serialize};

/// A loose body gets this many newton seconds for each point of a shot's force, but no more than this many metres a second.
const IMPULSE: f32 = 2.5;
const FASTEST_PUSH: f32 = 4.0;
/// The share of its damage that a blast does at its rim.
const AT_THE_RIM: f32 = 0.5;
/// No limb reaches further from the middle of a body than this share of its full height.
const REACH: f32 = 0.9;

/// A shot on its way. One that gets there at once lasts for no time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Projectile {
    /// With where it is now, and the range that it has left.
    pub shot: Shot,
    pub shooter: Id,
    #[serde(deserialize_with = "read_optional_name")]
    pub team: Option<Name>,
}

/// What shots fly through, and what they do to it.
pub(crate) struct Battlefield<'a> {
    pub actors: &'a mut [Actor],
    pub roster: &'a Roster,
    pub solids: Solids<'a>,
    pub pushes: &'a mut Vec<Push>,
    /// Each collider that has been hit.
    pub struck: Vec<Id>,
    /// Room to work in.
    pub posed: Posed,
}

enum ShotMark {
    Character(Id, HitZone),
    Level(Hit),
}

impl Projectile {
    /// Flies for some seconds, and says whether it goes on.
    pub fn fly(&mut self, field: &mut Battlefield, dt: f32) -> bool {
        let shot = &mut self.shot;
        let mut length = shot.range;
        if shot.speed > 0.0 {
            // The mean of the two velocities makes the arc the same at every rate of steps.
            let [mean, after] = [0.5, 1.0].map(|share| shot.direction * shot.speed + DOWN * shot.gravity * dt * share);
            (shot.direction, length) = (mean.try_normalize(1e-6).unwrap_or(DOWN), length.min(mean.norm() * dt));
            let found = self.find_mark(field, length);
            if found.is_some() || length >= self.shot.range {
                return self.land(field, found, length);
            }
            let shot = &mut self.shot;
            (shot.origin, shot.range, shot.eyes) = (shot.origin + shot.direction * length, shot.range - length, None);
            (shot.direction, shot.speed) = (after.try_normalize(1e-6).unwrap_or(DOWN), after.norm().max(1e-3));
            return true;
        }
        let found = self.find_mark(field, length);
        self.land(field, found, length)
    }

    fn victims<'a>(&self, roster: &'a Roster) -> impl Iterator<Item = &'a Target> + use<'a> {
        let shooter = self.shooter;
        roster.outside(self.team).filter(move |other| other.node != shooter && !other.is_evading)
    }

    /// The first thing within some length, and the point at which it is hit.
    fn find_mark(&self, field: &mut Battlefield, length: f32) -> Option<(ShotMark, Vec3)> {
        let (Shot { origin, direction, eyes, .. }, solids) = (&self.shot, field.solids.blocking(Blocked::Shots));
        let wall = solids.ray(*origin, *direction, length);
        let (mut mark, mut nearest) = (wall.map(ShotMark::Level), wall.map_or(length, |wall| wall.distance));
        for victim in self.victims(field.roster) {
            if let Some((zone, distance)) = self.part_hit(victim, nearest, field) {
                (mark, nearest) = (Some(ShotMark::Character(victim.node, zone)), distance);
            }
        }
        let end = origin + direction * nearest;
        let cover = eyes.and_then(|eyes| solids.between(eyes, end - direction * 0.01));
        cover.map(|cover| (ShotMark::Level(cover), cover.point)).or(mark.map(|mark| (mark, end)))
    }

    fn part_hit(&self, victim: &Target, length: f32, field: &mut Battlefield) -> Option<(HitZone, f32)> {
        let (Shot { origin, direction, zones, .. }, capsule) = (&self.shot, victim.body?);
        let offset = capsule.center() - origin;
        // One who is lowered has limbs as long as ever.
        let reach = REACH * victim.height * if victim.is_lowered { 2.5 } else { 1.0 } + capsule.radius;
        if (offset - direction * offset.dot(direction).clamp(0.0, length)).norm_squared() > reach * reach {
            return None;
        }
        let Actor { config, pawn, stride, moves, .. } = &field.actors[field.roster.place_of(victim.node)?];
        let rig = config.rig.as_ref().filter(|rig| zones.is_some() && !rig.is_creature());
        let Some(rig) =
            rig.filter(|rig| rig.pose_plainly(&pawn.body, stride, moves.performance(pawn), &mut field.posed))
        else {
            return Some((HitZone::Body, capsule.ray_distance(*origin, *direction, length)?));
        };
        let parts = rig.hit_zones(&field.posed, *config.motor.height);
        let hits = parts.filter_map(|(zone, part)| Some((zone, part.ray_distance(*origin, *direction, length)?)));
        // An arm before the chest is no armour, so the zone is the most vital that the line goes through.
        let rank = |zone: HitZone| [HitZone::Head, HitZone::Body].iter().take_while(|&&own| own != zone).count();
        hits.min_by(|a, b| rank(a.0).cmp(&rank(b.0)).then(a.1.total_cmp(&b.1)))
    }

    /// It does not go on.
    fn land(&self, field: &mut Battlefield, found: Option<(ShotMark, Vec3)>, length: f32) -> bool {
        let (shot, shooter) = (&self.shot, field.roster.place_of(self.shooter));
        let point = found.as_ref().map_or(shot.origin + shot.direction * length, |(_, point)| *point);
        let mut events = vec![Event::ShotEnded(point)];
        match found {
            Some((ShotMark::Level(hit), _)) => {
                events.push(Event::HitLevel(hit));
                field.struck.push(hit.collider);
                field.pushes.extend(LooseBody::of(field.solids, hit.collider).map(|body| {
                    let impulse = shot.direction * (IMPULSE * shot.force).min(FASTEST_PUSH * body.mass);
                    Push { body: body.id, point, impulse }
                }));
            }
            Some((ShotMark::Character(victim, zone), _)) if shot.blast_radius <= 0.0 => {
                let damage = Damage { zone, ..Damage::new(shot.damage, self.shooter).of_kind(DamageKind::Shot) };
                let mut impact = Impact::new(victim, damage, Some(Blow::new(point, shot.direction, shot.force)));
                impact.scale(match (zone, shot.zones) {
                    (HitZone::Head, Some([head, _])) => head,
                    (HitZone::Limb, Some([_, limb])) => limb,
                    _ => 1.0,
                });
                deal(field.actors, field.roster, shooter, impact);
            }
            _ => {}
        }
        if shot.blast_radius > 0.0 {
            events.push(Event::Blast { center: point, radius: shot.blast_radius });
            self.blast(field, shooter, point - shot.direction * 0.05);
        }
        if let Some(shooter) = shooter {
            events.into_iter().for_each(|event| field.actors[shooter].announce(event));
        }
        false
    }

    fn blast(&self, field: &mut Battlefield, shooter: Option<usize>, center: Vec3) {
        let (shot, solids) = (&self.shot, field.solids.blocking(Blocked::Shots));
        for (victim, body) in self.victims(field.roster).filter_map(|victim| Some((victim.node, victim.body?))) {
            let [low, high] = body.ends;
            let nearest = Vec3::new(low.x, center.y.clamp(low.y, high.y), low.z);
            let share = ((nearest - center).norm() - body.radius).max(0.0) / shot.blast_radius;
            if share <= 1.0 && [nearest, high].iter().any(|&part| solids.between(center, part).is_none()) {
                let damage = Damage::new(shot.damage, self.shooter).of_kind(DamageKind::Blast);
                let mut impact = Impact::new(victim, damage, Some(Blow::new(nearest, nearest - center, shot.force)));
                impact.scale(1.0 - (1.0 - AT_THE_RIM) * share);
                deal(field.actors, field.roster, shooter, impact);
            }
        }
    }
}
