//! The `traceur` command, which knows the kit's scripts.

fn main() -> std::process::ExitCode {
    traceur_cli::main()
}
