//! Host functions as values, for code that picks one at run time.

use alloc::{vec, vec::Vec};

use codec::{Decode, DecodeWithMemTracking, Encode};
use pairlane_engine::{
    Group::{G1, G2},
    Operation::{self, *},
    Subgroup::{Checked, Unchecked},
};
use scale_info::TypeInfo;

use crate::{Backend, Error};

macro_rules! declare {
    ($($(#[$doc:meta])* $variant:ident = $name:ident($($arg:ident),+) -> $output:ty, $operation:expr;)+) => {
        /// One of the host functions. Events hold its SCALE index, so new functions go last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, DecodeWithMemTracking, TypeInfo)]
        pub enum Function {
            $($(#[$doc])* $variant,)+
        }

        impl Function {
            /// Every function.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in the byte API.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($name),)+
                }
            }

            /// The names of its one or two arguments.
            pub const fn arguments(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$(stringify!($arg)),+],)+
                }
            }

            /// What it computes. The operation also knows the function's item sizes and limit.
            pub const fn operation(self) -> Operation {
                match self {
                    $(Self::$variant => $operation,)+
                }
            }
        }
    };
}
for_each_function!(declare);

impl Function {
    /// The function of this name in the byte API.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|function| function.name() == name)
    }

    /// Calls the function on backend `B`. A function of one list takes an empty `second`, and a
    /// pairing check answers with one byte, 1 or 0.
    #[inline]
    pub fn call<B: Backend>(self, first: &[u8], second: &[u8]) -> Result<Vec<u8>, Error> {
        let operation = self.operation();
        // Counting first keeps an oversized list from costing an allocation or a copy.
        let mut out = vec![0; operation.output_bytes(operation.count(first, second, None)?)];
        B::run(self, first, second, &mut out)?;
        Ok(out)
    }
}
