//! The `hexfray` program.

fn main() -> std::process::ExitCode {
    hexfray::cli::main()
}
