//! The `traceur` command with this game's scripts. Run it as `cargo traceur`.

fn main() -> std::process::ExitCode {
    traceur_cli::main_with::<game::Game>()
}
