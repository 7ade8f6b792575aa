fn main() -> std::process::ExitCode {
    lasker::command(std::env::args_os()).into()
}
