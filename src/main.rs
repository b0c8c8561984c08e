//! The `cutdeck` program.

fn main() -> std::process::ExitCode {
    cutdeck::main()
}
