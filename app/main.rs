fn main() -> std::process::ExitCode {
    lookout::main()
}
