//! Builds the runtime as Wasm.

#[cfg(not(feature = "std"))]
fn main() {}

#[cfg(feature = "std")]
fn main() -> std::io::Result<()> {
    use std::{env, process::Command};

    const HINT: &str = "WASM_BUILD_WORKSPACE_HINT";
    if env::var_os(HINT).is_some() {
        substrate_wasm_builder::WasmBuilder::build_using_defaults();
        return Ok(());
    }
    // The builder finds Cargo.lock by this hint. `cargo install` ignores the `.cargo/config.toml`
    // that sets it, and only unsafe code could set it here, so this runs again with it.
    let here = env::current_dir()?;
    let again =
        Command::new(env::current_exe()?).envs(here.parent().map(|path| (HINT, path))).status()?;
    std::process::exit(again.code().unwrap_or(1))
}
