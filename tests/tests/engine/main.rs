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
mod importing;
mod interruptions;
mod links;
mod mantles;
mod motor;
mod moving;
mod refusals;
mod saving;
mod shipping;
mod vaults;
mod weapons;
