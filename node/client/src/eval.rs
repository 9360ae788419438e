//! `pairlane eval`: one function of the byte API.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pairlane_host::{
    Error, Function, Group, Host, Operation, Subgroup,
    encoding::{form, is_scalar},
    shape::Item,
};
use serde_json::json;

use crate::{Outcome, Output, files};

/// Arguments of `pairlane eval`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example: pairlane eval g1_msm @points.hex @scalars.hex")]
pub struct Command {
    /// The function's name in the byte API.
    #[arg(value_parser = functions())]
    function: Function,
    /// Its one or two lists: hex, or @FILE for a file of hex.
    #[arg(value_name = "HEX|@FILE", required = true)]
    lists: Vec<String>,
    #[command(flatten)]
    output: Output,
}

fn functions() -> impl TypedValueParser<Value = Function> {
    PossibleValuesParser::new(Function::ALL.iter().map(|function| function.name()))
        .try_map(|name| Function::from_name(&name).context("no such function"))
}

impl Command {
    /// Prints the result. A pairing check that is false counts as a false proof.
    pub fn run(self) -> Result<Outcome> {
        let (name, arguments) = (self.function.name(), self.function.arguments());
        ensure!(self.lists.len() == arguments.len(), "{name} takes {}", arguments.join(" and "));
        let mut lists = [Vec::new(), Vec::new()];
        for ((list, text), argument) in lists.iter_mut().zip(&self.lists).zip(arguments) {
            *list = match text.strip_prefix('@') {
                Some(path) => files::from_hex(&files::read_text(Path::new(path))?),
                None => files::from_hex(text),
            }
            .with_context(|| format!("cannot read {argument}"))?;
        }
        let result = match self.function.call::<Host>(&lists[0], &lists[1]) {
            Ok(result) => result,
            Err(error) => {
                self.find_fault(&lists, error)?;
                bail!(error)
            }
        };
        if let Operation::PairingCheck(_) = self.function.operation() {
            let holds = result == [1];
            self.output.print(&json!({ "result": holds }), holds)?;
            return Ok(Outcome::of(holds));
        }
        let result = hex::encode(result);
        self.output.print(&json!({ "result": result }), &result)?;
        Ok(Outcome::Done)
    }

    /// A host function does not say which item is bad. This fails with the first, if one is.
    fn find_fault(&self, lists: &[Vec<u8>; 2], error: Error) -> Result<()> {
        use Operation::*;
        let operation = self.function.operation();
        let (first, second) = operation.inputs();
        let items = [Some(first), second].into_iter().flatten();
        for ((list, item), argument) in lists.iter().zip(items).zip(self.function.arguments()) {
            let size = item.bytes();
            ensure!(
                list.len().is_multiple_of(size),
                "{error}: {argument} has {} bytes, and each item takes {size}",
                list.len()
            );
            let subgroup = match (operation, item) {
                (Pairing(_) | PairingCheck(_), Item::Point(Group::G2)) => Subgroup::Checked,
                (Msm(_, subgroup) | MulEach(_, subgroup) | Sum(_, subgroup), _) => subgroup,
                (Pairing(subgroup) | PairingCheck(subgroup), _) => subgroup,
                _ => Subgroup::Checked,
            };
            for (index, bytes) in list.chunks(size).enumerate() {
                let fault = match (error, item) {
                    (Error::InvalidScalar, Item::Scalar) => {
                        (!bytes.as_chunks().0.iter().all(is_scalar)).then(|| error.to_string())
                    }
                    (Error::ZeroInverse, _) => (bytes == [0; 32]).then(|| error.to_string()),
                    (Error::InvalidPoint, _) => point_fault(bytes, item, subgroup),
                    _ => break,
                };
                if let Some(fault) = fault {
                    bail!("{argument}[{index}]: {fault}");
                }
            }
        }
        Ok(())
    }
}

fn point_fault(point: &[u8], item: Item, subgroup: Subgroup) -> Option<String> {
    use Function::*;
    let (on_curve, valid) = match item {
        Item::Byte | Item::Scalar => return None,
        Item::Compressed(Group::G1) => (None, G1Decompress),
        Item::Compressed(Group::G2) => (None, G2Decompress),
        Item::Point(Group::G1) => (Some(G1SumUnchecked), G1Validate),
        Item::Point(Group::G2) => (Some(G2SumUnchecked), G2Validate),
    };
    let refuses = |function: Function| function.call::<Host>(point, &[]).is_err();
    let fault = match (form(point, on_curve.is_none()), on_curve) {
        (Err(malformed), _) => return Some(format!("the point is malformed: {malformed}")),
        (_, Some(on_curve)) if refuses(on_curve) => "is not on the curve",
        _ if subgroup == Subgroup::Unchecked || !refuses(valid) => return None,
        (_, Some(_)) => "is outside the subgroup",
        (_, None) => "is not on the curve, or is outside the subgroup",
    };
    Some(format!("the point {fault}"))
}
