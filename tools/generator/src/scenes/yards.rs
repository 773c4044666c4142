//! The three yards behind the arena: one to sneak through, a gunfight with cover, and a boss.

use super::{level::Level, obstacles::made_of};
use crate::Outcome;
use fyrox::{core::pool::Handle, scene::node::Node};
use traceur::{Enemy, Pickup, Shootable, Shuttle, SignalKind, Wire, math::Vec3};

const WIDTH: f32 = 16.0;
const LENGTH: f32 = 22.0;
/// Where the gates are along the arena.
const FRONT: f32 = -10.0;
const WALL: [f32; 2] = [0.3, 4.0];
/// The yards are this far apart, so that a shot in one is not heard in the next.
const APART: f32 = 36.0;
const GATE: f32 = 3.0;

/// Places in a yard are measured from its gate: across, and inward.
struct Yard<'a, 'b> {
    level: &'a mut Level<'b>,
    middle: f32,
}

pub fn add(level: &mut Level) -> Outcome {
    level.begin_group("Terrace");
    level.block("Terrace", Vec3::new(0.0, -2.0, FRONT + 2.0), [2.0 * APART + WIDTH, 2.0, 4.0], "floor")?;
    Yard::new(level, "Guarded yard", -APART)?.guarded()?;
    Yard::new(level, "Warlord's yard", 0.0)?.boss()?;
    Yard::new(level, "Gunners' yard", APART)?.gunfight()
}

impl<'a, 'b> Yard<'a, 'b> {
    fn new(level: &'a mut Level<'b>, name: &str, middle: f32) -> Outcome<Self> {
        level.begin_group(name);
        let floor = Vec3::new(middle, -2.0, FRONT - LENGTH / 2.0);
        level.block("Floor", floor, [WIDTH, 2.0, LENGTH], "floor")?;
        let (mut yard, [thickness, height], wing) = (Self { level, middle }, WALL, (WIDTH - GATE) / 2.0);
        for side in [-1.0, 1.0] {
            yard.block("Front wall", [side * (WIDTH - wing) / 2.0, thickness / 2.0], [wing, height, thickness])?;
            let place = [side * (WIDTH - thickness) / 2.0, LENGTH / 2.0];
            yard.block("Side wall", place, [thickness, height, LENGTH - 2.0 * thickness])?;
        }
        yard.block("Back wall", [0.0, LENGTH - thickness / 2.0], [WIDTH, height, thickness])?;
        Ok(yard)
    }

    fn at(&self, [across, inward]: [f32; 2]) -> Vec3 {
        Vec3::new(self.middle + across, 0.0, FRONT - inward)
    }

    fn block(&mut self, name: &str, place: [f32; 2], size: [f32; 3]) -> Outcome<Handle<Node>> {
        self.level.block(name, self.at(place), size, "structure")
    }

    fn cover(&mut self, name: &str, place: [f32; 2], size: [f32; 3]) -> Outcome {
        let node = self.level.block(name, self.at(place), size, "timber")?;
        self.level.scene.graph[node].add_script(made_of("wood"));
        Ok(())
    }

    fn place(&mut self, prefab: &str, name: &str, place: [f32; 2], yaw: f32) -> Outcome<Handle<Node>> {
        self.level.place(prefab, name, self.at(place), yaw)
    }

    /// A closet in a back corner, with a Health pickup. Gives its door.
    fn closet(&mut self, side: f32) -> Outcome<Handle<Node>> {
        self.block("Side of the closet", [side * 4.55, 20.35], [0.3, 4.0, 2.7])?;
        self.place("health", "Health", [side * 6.2, 20.6], 0.0)?;
        let door = self.place("door", "Door of the closet", [side * 6.2, 19.15], 0.0)?;
        let doors = self.level.scene.graph[door].try_get_scripts_mut::<Shuttle>();
        doors.for_each(|own| *own.travel = Vec3::y() * 2.6);
        Ok(door)
    }

    /// One guard walks up to the gate and back, one has his back to it, and one stands near the key.
    fn guarded(mut self) -> Outcome {
        self.cover("First stack", [0.0, 5.5], [7.0, 2.2, 1.0])?;
        self.cover("Second stack", [2.5, 12.0], [1.0, 2.2, 5.0])?;
        self.cover("Third stack", [-3.5, 16.0], [4.0, 2.2, 1.0])?;
        self.place("mud", "Mud", [-1.0, 10.5], 0.0)?;
        let round = [[-5.5, 3.0], [-5.5, 13.0]].map(|place| self.at(place));
        let walker = self.place("guard", "Walking guard", [-5.5, 13.0], 0.0)?;
        self.level.patrol(walker, "Round", &round)?;
        self.place("guard", "Near guard", [5.5, 9.0], 180.0)?;
        self.place("guard", "Far guard", [1.0, 19.5], -60.0)?;
        let (door, key) = (self.closet(-1.0)?, self.place("key", "Key", [5.5, 20.0], 0.0)?);
        let keys = self.level.scene.graph[key].try_get_scripts_mut::<Pickup>();
        keys.for_each(|own| *own.on_take = vec![Wire::new(door, SignalKind::On)]);
        Ok(())
    }

    fn gunfight(mut self) -> Outcome {
        self.cover("Screen", [0.0, 4.0], [4.0, 2.2, 0.6])?;
        for side in [-1.0, 1.0] {
            self.cover("Low cover", [side * 4.8, 7.5 + side], [2.6, 1.15, 0.7])?;
            self.block("Pillar", [side * 3.2, 13.5 - side], [1.4, 4.0, 1.4])?;
        }
        self.cover("Far cover", [0.0, 17.5], [3.0, 2.2, 0.6])?;
        for (name, place) in [("Left", [-5.5, 15.0]), ("Middle", [0.0, 15.5]), ("Right", [5.5, 15.0])] {
            self.place("gunner", &format!("{name} gunner"), place, 0.0)?;
        }
        let (door, bullseye) = (self.closet(-1.0)?, self.place("bullseye", "Bullseye", [-3.6, 19.2], 0.0)?);
        let marks = self.level.scene.graph[bullseye].try_get_scripts_mut::<Shootable>();
        marks.for_each(|own| *own.on_hit = vec![Wire::new(door, SignalKind::On)]);
        Ok(())
    }

    fn boss(mut self) -> Outcome {
        for [across, inward] in [[-4.5, 6.5], [4.5, 6.5], [-4.5, 14.0], [4.5, 14.0]] {
            self.block("Pillar", [across, inward], [1.2, 4.0, 1.2])?;
        }
        let (door, warlord) = (self.closet(1.0)?, self.place("warlord", "Warlord", [0.0, 17.0], 0.0)?);
        let enemy = self.level.scene.graph[warlord].try_get_script_mut::<Enemy>().ok_or("the Warlord is no enemy")?;
        enemy.phases.iter_mut().for_each(|phase| *phase.on_begin = vec![Wire::new(door, SignalKind::On)]);
        Ok(())
    }
}
