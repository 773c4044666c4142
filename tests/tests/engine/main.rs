//! Tests on the real engine, without a window.

mod animation;
mod baking;
mod combat;
mod command;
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
mod vaults;
mod weapons;
