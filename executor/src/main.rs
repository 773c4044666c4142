//! The standalone game.

fn main() -> std::process::ExitCode {
    executor::run()
}
