//! Tests on the real engine, without a window.

mod animation;
mod baking;
mod checking;
mod combat;
mod command;
mod damage;
mod enemies;
mod faults;
mod generator;
mod humanoids;
mod importing;
mod interruptions;
mod links;
mod losing;
mod mantles;
mod models;
mod motor;
mod moving;
mod pinned;
mod placing;
mod refusals;
mod saving;
mod shipping;
mod triangles;
mod vaults;
mod weapons;
