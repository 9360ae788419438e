//! The backend, chosen by a cargo feature, with its weights and the limits that fit a block on it.

use pairlane_weights::WeightSet;

/// The largest input of each kind.
pub struct Limits {
    pub scalars: u32,
    pub points: u32,
    pub pairs: u32,
    pub message: u32,
    pub inputs: u32,
    pub batch: u32,
    pub batch_inputs: u32,
    pub subset: u32,
    pub upload: u32,
    pub keys: u32,
    pub messages: u32,
}

impl Limits {
    /// The limits that go with a weight set.
    pub const fn of(set: WeightSet) -> Self {
        match set {
            WeightSet::HostPortable | WeightSet::HostIfma => Self {
                scalars: 4096,
                points: 1024,
                pairs: 256,
                message: 16_384,
                inputs: 1024,
                batch: 256,
                batch_inputs: 16_384,
                subset: 1024,
                upload: 1024,
                keys: 512,
                messages: 64,
            },
            WeightSet::Rfc163 | WeightSet::Wasm => Self {
                scalars: 1024,
                points: 64,
                pairs: 16,
                message: 16_384,
                inputs: 64,
                batch: 16,
                batch_inputs: 1024,
                subset: 64,
                upload: 64,
                keys: 64,
                messages: 8,
            },
        }
    }
}

macro_rules! choose {
    ($backend:ident, $set:ident) => {
        pub type Backend = pairlane_host::$backend;
        pub const WEIGHT_SET: WeightSet = pallet_groth16::weights::$set::SET;

        pub mod weights {
            use crate::Runtime;

            pub type Bls12381 = pallet_bls12_381::weights::$set::Weights<Runtime>;
            pub type Groth16 = pallet_groth16::weights::$set::Weights<Runtime>;
            pub type Accumulator = pallet_accumulator::weights::$set::Weights<Runtime>;
            pub type Signature = pallet_signature::weights::$set::Weights<Runtime>;
            pub type Voting = pallet_voting::weights::$set::Weights<Runtime>;
            pub type Allowlist = pallet_allowlist::weights::$set::Weights<Runtime>;
        }
    };
}

#[cfg(not(any(feature = "ifma", feature = "rfc163", feature = "wasm")))]
choose!(Host, host_portable);
#[cfg(all(feature = "ifma", not(any(feature = "rfc163", feature = "wasm"))))]
choose!(Host, host_ifma);
#[cfg(all(feature = "rfc163", not(feature = "wasm")))]
choose!(Rfc163, rfc163);
#[cfg(feature = "wasm")]
choose!(Wasm, wasm);

pub const LIMITS: Limits = Limits::of(WEIGHT_SET);
