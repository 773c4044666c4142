//! What stands on a roof. An obstacle runs from side to side.

use super::{Cue, Site};
use crate::Outcome;
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use traceur::{
    Finish, Hazard, Shuttle,
    SignalKind::{self, Off, On},
    Spawner, Trigger, Wire,
};

#[derive(Clone, Copy)]
pub enum Thing {
    /// The player, and a hut behind it whose door lets a Wrath out.
    Start,
    LowWall,
    Fence,
    Rail,
    Windows,
    Vents,
    HighWall,
    /// To slide under.
    Hoarding,
    /// To crouch through.
    Duct,
    Crates,
    Embers,
    Strollers,
    Health,
    Checkpoint,
    /// A line that sends this many Wraths from behind.
    Chase(u32),
    /// The whole roof, between two doors.
    Fight {
        waves: u32,
        count: u32,
    },
    Finish,
}

impl Thing {
    /// Each after its distance from the thing.
    pub fn cues(self) -> &'static [(f32, Cue)] {
        match self {
            Self::LowWall | Self::Fence | Self::Rail | Self::Windows | Self::HighWall => &[(-1.4, Cue::Jump)],
            Self::Vents => &[(-1.8, Cue::Jump)],
            Self::Embers => &[(-1.9, Cue::Jump)],
            Self::Hoarding => &[(-2.4, Cue::Crouch(true)), (0.6, Cue::Crouch(false))],
            Self::Duct => &[(-3.8, Cue::Crouch(true)), (3.0, Cue::Crouch(false))],
            Self::Fight { .. } => &[(9.0, Cue::Fight), (24.0, Cue::Pass)],
            Self::Finish => &[(1.0, Cue::Pass)],
            Self::Start | Self::Crates | Self::Strollers | Self::Health | Self::Checkpoint | Self::Chase(_) => &[],
        }
    }
}

impl Site<'_, '_> {
    pub fn add(&mut self, thing: Thing, along: f32) -> Outcome {
        let (span, here) = (self.roof.width - 0.6, [0.0, 0.0, along]);
        let mut thirds = |prefab, name| {
            [-1.0, 0.0, 1.0].into_iter().try_for_each(|side| {
                self.scaled(prefab, name, [side * span / 3.0, 0.0, along], [span / 9.0, 1.0, 1.0]).map(drop)
            })
        };
        match thing {
            Thing::Fence => thirds("fence", "Fence")?,
            Thing::Rail => thirds("rail", "Rail")?,
            Thing::Windows => thirds("window", "Window")?,
            Thing::LowWall => self.block("Low wall", here, [span, 1.0, 0.3], "vaultable")?,
            Thing::HighWall => self.block("High wall", here, [span, 1.9, 0.15], "vaultable")?,
            Thing::Vents => {
                for (side, height) in [(-1.0, 1.15), (0.0, 0.9), (1.0, 0.7)] {
                    self.block("Vent", [side * span / 3.0, 0.0, along], [span / 3.0 - 0.25, height, 1.0], "vaultable")?;
                }
            }
            Thing::Hoarding => {
                self.block("Hoarding", [0.0, 1.05, along], [span - 0.6, 2.6, 0.4], "timber")?;
                for side in [-0.5, 0.5] {
                    self.block("Post", [side * (span - 0.3), 0.0, along], [0.3, 3.9, 0.6], "structure")?;
                }
            }
            Thing::Duct => {
                self.block("Duct", [0.0, 1.3, along], [2.4, 2.4, 5.0], "timber")?;
                for side in [-1.0, 1.0] {
                    self.block(
                        "Plant room",
                        [side * (span / 4.0 + 0.6), 0.0, along],
                        [span / 2.0 - 1.2, 3.7, 5.0],
                        "structure",
                    )?;
                }
            }
            Thing::Crates => {
                for [left, up, further] in [[2.6, 0.01, 0.0], [1.5, 0.01, 0.3], [2.2, 1.03, 0.1], [-2.4, 0.01, 1.5]] {
                    let node = self.place("crate", "Crate", [left, up, along + further])?;
                    let body = self.level.scene.graph[node].as_rigid_body_mut();
                    body.set_body_type(RigidBodyType::Dynamic);
                    body.set_mass(20.0);
                }
            }
            Thing::Embers => {
                let embers = self.scaled("hazard", "Embers", here, [span / 3.0, 1.0, 0.4])?;
                self.set(embers, |own: &mut Hazard| *own.kills = false);
            }
            Thing::Strollers => {
                for left in [-2.8, 2.8] {
                    self.place(
                        "wanderer",
                        if left < 0.0 { "Right wanderer" } else { "Left wanderer" },
                        [left, 0.0, along],
                    )?;
                }
            }
            Thing::Health => _ = self.place("health", "Health", here)?,
            Thing::Checkpoint => _ = self.scaled("checkpoint", "Checkpoint", here, [span / 3.0, 1.4, 1.0])?,
            Thing::Finish => {
                let finish = self.scaled("finish", "Finish", here, [span / 3.0, 1.3, 1.0])?;
                self.level.scene.graph[finish].try_get_scripts_mut::<Finish>().for_each(|own| *own.is_timed = true);
            }
            Thing::Start => self.start(along)?,
            Thing::Chase(count) => {
                let spawner = self.spawner("Chasers", along - 11.0, 1, count)?;
                self.trigger(along, span, &[(spawner, On)])?;
            }
            Thing::Fight { waves, count } => self.fight(waves, count)?,
        }
        Ok(())
    }

    fn start(&mut self, along: f32) -> Outcome {
        let (width, front) = (self.roof.width, 4.0);
        self.block("Back of the hut", [0.0, 0.0, 0.15], [width, 4.0, 0.3], "structure")?;
        self.block("Top of the hut", [0.0, 4.0, front / 2.0], [width + 0.4, 0.3, front + 0.8], "coping")?;
        for side in [-0.5, 0.5] {
            self.block("Side of the hut", [side * (width - 0.3), 0.0, front / 2.0], [0.32, 4.0, front], "structure")?;
        }
        let (door, spawner) = (self.gate(front)?, self.spawner("Hunter", front / 2.0, 1, 1)?);
        // The door takes long enough for the keys to be read.
        self.set(door, |own: &mut Shuttle| (*own.seconds, *own.on_arrival) = (15.0, vec![Wire::new(spawner, On)]));
        self.trigger(along, 3.0, &[(door, On)])?;
        let player = self.place("player", "Player", [0.0, 0.0, along])?;
        self.level.scene.graph[player].set_name("Player");
        Ok(())
    }

    fn fight(&mut self, waves: u32, count: u32) -> Outcome {
        let (length, span) = (self.roof.length, self.roof.width - 0.6);
        let (entrance, exit) = (self.gate(0.5)?, self.gate(length - 0.5)?);
        let spawner = self.spawner("Waves", length - 7.0, waves, count)?;
        self.set(entrance, |own: &mut Shuttle| *own.starts_open = true);
        self.set(spawner, |own: &mut Spawner| (*own.radius, *own.on_all_dead) = (4.0, vec![Wire::new(exit, On)]));
        self.trigger(4.0, span, &[(entrance, Off), (spawner, On)])?;
        for side in [-1.0, 1.0] {
            self.block("Vent", [side * 5.0, 0.0, 13.0 + 2.0 * side], [3.0, 1.0, 1.0], "vaultable")?;
            self.block("Chimney", [side * 6.5, 0.0, 14.0 - 6.0 * side], [1.2, 4.5, 1.2], "coping")?;
            self.place("health", "Health", [side * 8.0, 0.0, 14.0])?;
        }
        Ok(())
    }

    /// A wall across the roof, with a door that slides into it.
    fn gate(&mut self, along: f32) -> Outcome<Handle<Node>> {
        let wing = self.roof.width / 2.0 - 1.5;
        for side in [-1.0, 1.0] {
            self.block("Gate", [side * (1.5 + wing / 2.0), 0.0, along], [wing, 4.0, 0.5], "structure")?;
        }
        let door = self.place("door", if along < 1.0 { "Entrance" } else { "Exit" }, [0.0, 0.0, along])?;
        self.level.scene.graph[door].set_scale_xyz(1.0, 0.99, 1.0);
        self.set(door, |own: &mut Shuttle| *own.travel = traceur::math::Vec3::x() * 2.95);
        Ok(door)
    }

    fn spawner(&mut self, name: &str, along: f32, waves: u32, count: u32) -> Outcome<Handle<Node>> {
        let spawner = self.place("spawner", name, [0.0, 0.0, along])?;
        self.set(spawner, |own: &mut Spawner| (*own.waves, *own.count) = (waves, count));
        Ok(spawner)
    }

    fn trigger(&mut self, along: f32, width: f32, wires: &[(Handle<Node>, SignalKind)]) -> Outcome {
        let trigger = self.scaled("trigger", "Trigger", [0.0, 0.0, along], [width / 3.0, 2.0, 0.5])?;
        self.level.scene.graph[trigger].set_visibility(false);
        self.set(trigger, |own: &mut Trigger| {
            *own.on_enter = wires.iter().map(|&(to, signal)| Wire::new(to, signal)).collect()
        });
        Ok(())
    }
}
