//! Builds the runtime with each of the other weight sets, and whatever `make weights` asks for.

use std::{env, fs, path::PathBuf};

use substrate_wasm_builder::WasmBuilder;

fn main() {
    for feature in ["ifma", "rfc163", "wasm"] {
        build(feature, &[feature]);
    }

    println!("cargo::rerun-if-env-changed=PAIRLANE_BENCHMARK_BLOBS");
    let Some(folder) = env::var_os("PAIRLANE_BENCHMARK_BLOBS").map(PathBuf::from) else { return };
    for (backend, features) in [("host", &[][..]), ("rfc163", &["rfc163"]), ("wasm", &["wasm"])] {
        let constants =
            build(&format!("{backend}_benchmarks"), &[features, &["runtime-benchmarks"]].concat());
        // The builder tells where the blob is only through the Rust file that it writes.
        let constants = fs::read_to_string(constants).expect("the builder wrote it");
        let blob = constants.split('"').nth(1).expect("the first string is WASM_BINARY_PATH");
        fs::copy(blob, folder.join(backend).with_extension("wasm"))
            .expect("the folder can be written");
    }
}

/// Gives the path of the Rust file that holds the blob's constants.
fn build(name: &str, features: &[&str]) -> PathBuf {
    // Found at run time, because checkouts that share a target folder share this program too.
    let runtime =
        env::current_dir().expect("cargo runs it in its crate").with_file_name("Cargo.toml");
    let builder =
        WasmBuilder::new().with_project(runtime).expect("the runtime is in the folder above");
    let builder = builder.import_memory().export_heap_base().set_file_name(name);
    features.iter().fold(builder, |builder, feature| builder.enable_feature(*feature)).build();
    PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name)
}
