//! The dev runtime with each weight set, as Wasm.
//!
//! Turning on `runtime-benchmarks` or another backend natively would build much of the SDK a second
//! time, and doing this in the runtime's own build script would rebuild the node each time.

/// The runtime on `Host`.
pub use pairlane_runtime::wasm as host;

/// The runtime on `Host`, with the weights of IFMA.
#[allow(missing_docs)]
pub mod ifma {
    include!(concat!(env!("OUT_DIR"), "/ifma"));
}

/// The runtime on `Rfc163`.
#[allow(missing_docs)]
pub mod rfc163 {
    include!(concat!(env!("OUT_DIR"), "/rfc163"));
}

/// The runtime on `Wasm`.
#[allow(missing_docs)]
pub mod wasm {
    include!(concat!(env!("OUT_DIR"), "/wasm"));
}

#[cfg(test)]
mod tests {
    use sc_executor_common::runtime_blob::RuntimeBlob;
    use wasmparser::{Parser, Payload};

    /// How many of the runtime's imports are Pairlane's, and how many are other curve functions.
    fn curve_imports(code: Option<&[u8]>) -> (usize, usize) {
        let code = RuntimeBlob::uncompress_if_needed(code.unwrap()).unwrap().serialize();
        let mut names = Vec::new();
        for payload in Parser::new(0).parse_all(&code) {
            if let Payload::ImportSection(imports) = payload.unwrap() {
                names.extend(imports.into_iter().map(|import| import.unwrap().name));
            }
        }
        assert!(names.contains(&"ext_storage_set_version_1"), "{names:?}");
        let count = |prefix| names.iter().filter(|name| name.starts_with(prefix)).count();
        (count("ext_pairlane_"), count("ext_host_calls_"))
    }

    #[test]
    fn each_runtime_imports_only_its_own_backend() {
        assert!(matches!(curve_imports(super::host::WASM_BINARY), (1.., 0)));
        assert!(matches!(curve_imports(super::rfc163::WASM_BINARY), (0, 1..)));
        assert_eq!(curve_imports(super::wasm::WASM_BINARY), (0, 0));
    }
}
