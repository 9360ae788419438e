//! Which rows a command measures.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use pairlane_engine::{
    Engine,
    Group::{G1, G2},
    Operation::{self, *},
    Subgroup::Unchecked,
    settings::{Arithmetic, Settings},
};

/// An operation under its name in the byte API.
pub type Subject = (&'static str, Operation);

pub const FR_MUL: Subject = ("fr_mul", FrMul);
pub const FR_INVERSE: Subject = ("fr_inverse", FrInverse);
pub const BINOMIALS: Subject = ("fr_binomial_product", FrBinomialProduct);
pub const G1_DECOMPRESS: Subject = ("g1_decompress", Decompress(G1));
pub const G2_DECOMPRESS: Subject = ("g2_decompress", Decompress(G2));
pub const G1_VALIDATE: Subject = ("g1_validate", Validate(G1));
pub const G2_VALIDATE: Subject = ("g2_validate", Validate(G2));
pub const G1_MSM: Subject = ("g1_msm_unchecked", Msm(G1, Unchecked));
pub const G2_MSM: Subject = ("g2_msm_unchecked", Msm(G2, Unchecked));
pub const G1_MUL_EACH: Subject = ("g1_mul_each_unchecked", MulEach(G1, Unchecked));
pub const G2_MUL_EACH: Subject = ("g2_mul_each_unchecked", MulEach(G2, Unchecked));
pub const G1_SUM: Subject = ("g1_sum_unchecked", Sum(G1, Unchecked));
pub const G2_SUM: Subject = ("g2_sum_unchecked", Sum(G2, Unchecked));
pub const HASH_TO_G1: Subject = ("hash_to_g1", HashToCurve(G1));
pub const HASH_TO_G2: Subject = ("hash_to_g2", HashToCurve(G2));
pub const PAIRING_CHECK: Subject = ("pairing_check_unchecked", PairingCheck(Unchecked));

/// One operation at one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub name: &'static str,
    pub operation: Operation,
    pub size: usize,
}

impl Row {
    pub fn label(&self) -> String {
        format!("{} of {}", self.name, self.size)
    }
}

/// The filters that every command takes.
#[derive(clap::Args)]
pub struct Selection {
    /// Only the operations whose name contains one of these, such as g1_msm,pairing.
    #[arg(long, value_delimiter = ',', value_name = "TEXT")]
    only: Vec<String>,
    /// These list lengths, in place of each operation's own.
    #[arg(long, value_delimiter = ',', value_name = "N")]
    sizes: Vec<usize>,
    /// These arithmetics (portable, ifma), in place of all that the CPU has.
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    arithmetic: Vec<Arithmetic>,
    /// Milliseconds of turns for each row. Every contender runs at least twice.
    #[arg(long, default_value_t = 600, value_name = "MS")]
    millis: u64,
}

impl Selection {
    pub fn budget(&self) -> Duration {
        Duration::from_millis(self.millis)
    }

    pub fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|text| name.contains(&text.to_lowercase()))
    }

    /// The chosen sizes, or else `usual`.
    pub fn sizes<'a>(&'a self, usual: &'a [usize]) -> &'a [usize] {
        if self.sizes.is_empty() { usual } else { &self.sizes }
    }

    /// Refuses a filter that matches none of a command's `names`.
    pub fn check_names(&self, names: &[&str]) -> Result<()> {
        let matches = |text: &&String| names.iter().any(|name| name.contains(&text.to_lowercase()));
        match self.only.iter().find(|text| !matches(text)) {
            Some(text) => bail!("no operation matches {text:?}; there are {}", names.join(", ")),
            None => Ok(()),
        }
    }

    /// The chosen rows of a command that measures `plan` by default.
    pub fn rows(&self, plan: &[(Subject, &[usize])]) -> Result<Vec<Row>> {
        self.check_names(&plan.iter().map(|((name, _), _)| *name).collect::<Vec<_>>())?;
        self.matching_rows(plan)
    }

    /// The same, for a command that has other things to choose from too.
    pub fn matching_rows(&self, plan: &[(Subject, &[usize])]) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for &((name, operation), usual) in plan.iter().filter(|((name, _), _)| self.wants(name)) {
            for &size in self.sizes(usual) {
                let limit = operation.limit();
                ensure!((1..=limit).contains(&size), "{name} takes 1 to {limit} items, not {size}");
                rows.push(Row { name, operation, size });
            }
        }
        Ok(rows)
    }

    /// An engine for each chosen arithmetic, under its name.
    pub fn engines(&self, threads: usize) -> Result<Vec<(&'static str, Engine)>> {
        let chosen = |arithmetic: &Arithmetic| match self.arithmetic.as_slice() {
            [] => arithmetic.is_supported(),
            named => named.contains(arithmetic),
        };
        let engine = |arithmetic: Arithmetic| {
            Ok((arithmetic.name(), Engine::new(Settings { arithmetic, threads })?))
        };
        Arithmetic::ALL.into_iter().filter(chosen).map(engine).collect()
    }
}
