//! The `cutdeck` program.

fn main() -> std::process::ExitCode {
    cutdeck::cli::main()
}
