//! Tests on the real engine, without a window.

mod animation;
mod command;
mod faults;
mod generator;
mod interruptions;
mod motor;
mod refusals;
mod saving;
mod vaults;
