//! Builds one Wasm blob for each backend, so that each imports only what its backend calls.

fn main() {
    #[cfg(feature = "std")]
    for (name, feature) in
        [("host", None), ("rfc163", Some("on-rfc163")), ("wasm", Some("on-wasm"))]
    {
        let builder = substrate_wasm_builder::WasmBuilder::init_with_defaults()
            .disable_runtime_version_section_check()
            .set_file_name(format!("on_{name}.rs"));
        feature
            .into_iter()
            .fold(builder, |builder, feature| builder.enable_feature(feature))
            .build();
    }
}
