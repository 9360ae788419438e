//! The weight sets, and how a runtime tells a node which one it uses.

use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// What a set of weights was measured on. Each pallet's `weights` module has one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub enum WeightSet {
    /// `Host`, on the arithmetic that every CPU has.
    HostPortable,
    /// `Host`, on AVX-512 IFMA.
    HostIfma,
    /// `Rfc163`.
    Rfc163,
    /// `Wasm`.
    Wasm,
}

impl WeightSet {
    /// Every set.
    pub const ALL: [Self; 4] = [Self::HostPortable, Self::HostIfma, Self::Rfc163, Self::Wasm];

    /// The name of its module.
    pub const fn name(self) -> &'static str {
        match self {
            Self::HostPortable => "host_portable",
            Self::HostIfma => "host_ifma",
            Self::Rfc163 => "rfc163",
            Self::Wasm => "wasm",
        }
    }
}

#[cfg(feature = "std")]
mod node {
    use pairlane_host::settings::Arithmetic;

    impl super::WeightSet {
        /// The slowest arithmetic that does a call within its weight.
        pub const fn arithmetic(self) -> Arithmetic {
            match self {
                Self::HostIfma => Arithmetic::Ifma,
                _ => Arithmetic::Portable,
            }
        }

        /// Says why a node on `arithmetic` must not validate a chain with these weights, if so.
        pub fn check_validator(self, arithmetic: Arithmetic) -> Result<(), String> {
            let needed = self.arithmetic();
            if needed == Arithmetic::Portable || arithmetic == needed {
                return Ok(());
            }
            let remedy = if needed.is_supported() {
                format!("Choose the {needed} arithmetic")
            } else {
                "Validate on a CPU with AVX-512 IFMA".into()
            };
            Err(format!(
                "this node is too slow to validate: the runtime has the {} weights, and the \
                 {arithmetic} arithmetic takes several times as long as they allow. {remedy}, or \
                 follow the chain without validating",
                self.name()
            ))
        }
    }
}

sp_api::decl_runtime_apis! {
    /// Lets a node see whether it is fast enough to validate.
    pub trait WeightSetApi {
        /// The set that the pallets use. A runtime that mixes sets names the most demanding.
        fn weight_set() -> WeightSet;
    }
}
