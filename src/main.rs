fn main() -> std::process::ExitCode {
    grundy_judge::main()
}
