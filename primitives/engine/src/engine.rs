//! Sends each operation to its algorithm, on the chosen arithmetic.

use crate::{
    Error, Group, Operation, Subgroup, curve,
    field::{Field, Fq2},
    pairing, portable,
    scalars::{self, Scalars},
    settings::{self, Arithmetic, MAX_THREADS, Settings, SettingsError},
    threads::Threads,
};

/// Performs `operation` under the process's [`settings`], as [`Engine::run`] does.
pub fn run(operation: Operation, first: &[u8], second: &[u8], out: &mut [u8]) -> Result<(), Error> {
    settings::engine().run(operation, first, second, out)
}

/// One arithmetic and its threads.
pub struct Engine {
    arithmetic: Arithmetic,
    threads: Threads,
}

impl Engine {
    /// An engine apart from the process's own, for comparing settings.
    pub fn new(Settings { arithmetic, threads }: Settings) -> Result<Self, SettingsError> {
        if !arithmetic.is_supported() {
            return Err(SettingsError::Unsupported(arithmetic));
        }
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(SettingsError::Threads(threads.to_string()));
        }
        let threads =
            Threads::new(threads).map_err(|error| SettingsError::Spawn(error.to_string()))?;
        Ok(Self { arithmetic, threads })
    }

    /// The portable arithmetic on the caller's thread.
    pub const fn portable() -> Self {
        Self { arithmetic: Arithmetic::Portable, threads: Threads::ONE }
    }

    /// What this engine runs on.
    pub fn settings(&self) -> Settings {
        Settings { arithmetic: self.arithmetic, threads: self.threads.count() }
    }

    /// Fills `out` with the result, or with zeros on error. An operation on one list takes an
    /// empty `second`.
    pub fn run(
        &self,
        operation: Operation,
        first: &[u8],
        second: &[u8],
        out: &mut [u8],
    ) -> Result<(), Error> {
        let zero = |out: &mut [u8]| self.threads.zero(out);
        operation.guard(first, second, out, zero, |out| {
            let call = Call { threads: &self.threads, first, second, out };
            match self.arithmetic {
                // The only way into the IFMA code, and `new` has checked the CPU.
                #[cfg(target_arch = "x86_64")]
                Arithmetic::Ifma => {
                    call.perform::<crate::ifma::Octet, crate::ifma::ScalarOctet>(operation)
                }
                _ => call.perform::<portable::Element, portable::Scalar>(operation),
            }
        })
    }
}

/// Arguments whose lengths, limits and scalars hold.
struct Call<'a> {
    threads: &'a Threads,
    first: &'a [u8],
    second: &'a [u8],
    out: &'a mut [u8],
}

impl Call<'_> {
    fn perform<F: Field, S: Scalars>(self, operation: Operation) -> Result<(), Error> {
        use Operation::*;
        let Self { threads, first, second, .. } = self;
        let (a, b) = (first.as_chunks().0, second.as_chunks().0);
        let scalars_out = self.out.as_chunks_mut().0;
        match operation {
            FrMul => scalars::mul::<S>(threads, a, b, scalars_out),
            FrAdd => scalars::add::<S>(threads, a, b, scalars_out),
            FrInverse => scalars::inverse::<S>(threads, a, scalars_out),
            FrInnerProduct => scalars_out[0] = scalars::inner_product::<S>(threads, a, b),
            FrBinomialProduct => scalars::binomial_product::<S>(threads, a, scalars_out),
            Decompress(group)
            | Validate(group)
            | Msm(group, _)
            | MulEach(group, _)
            | Sum(group, _)
            | HashToCurve(group) => {
                return match group {
                    Group::G1 => self.on_curve::<F>(operation),
                    Group::G2 => self.on_curve::<Fq2<F>>(operation),
                };
            }
            Pairing(subgroup) | PairingCheck(subgroup) => {
                if subgroup == Subgroup::Checked {
                    curve::validate::<F>(threads, first)?;
                }
                let product = pairing::product::<F>(threads, first, second)?;
                match operation {
                    Pairing(_) => product.write(self.out),
                    _ => self.out[0] = product.is_one().into(),
                }
            }
        }
        Ok(())
    }

    fn on_curve<F: Field>(self, operation: Operation) -> Result<(), Error> {
        use {Operation::*, Subgroup::Checked};
        let Self { threads, first: points, second, out } = self;
        if matches!(
            operation,
            Validate(_) | Msm(_, Checked) | MulEach(_, Checked) | Sum(_, Checked)
        ) {
            curve::validate::<F>(threads, points)?;
        }
        match operation {
            Decompress(_) => curve::decompress::<F>(threads, points, out),
            Msm(..) => curve::msm::<F>(threads, points, second.as_chunks().0, out),
            MulEach(..) => curve::mul_each::<F>(threads, points, second.as_chunks().0, out),
            Sum(..) => curve::sum::<F>(threads, points, out),
            HashToCurve(_) => {
                curve::hash_to_curve::<F>(points, second, out);
                Ok(())
            }
            _ => {
                out.copy_from_slice(points);
                Ok(())
            }
        }
    }
}
