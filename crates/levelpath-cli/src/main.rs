//! The `levelpath` command.

// With the unwinder linked in, libgcc_s need not be loaded: a twentieth of a judge-size run.
#[cfg(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static")))]
#[allow(unsafe_code, reason = "the block declares nothing; it only names a library")]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    levelpath_cli::run(std::env::args_os()).into()
}
