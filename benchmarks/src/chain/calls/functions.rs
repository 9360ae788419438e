//! The host functions as calls.

use anyhow::{Context, Result};
use codec::{DecodeAll, Encode};
use frame_support::traits::{GetCallIndex, GetCallName, PalletInfoAccess};
use pairlane_host::{
    Fr, Function, Operation,
    shape::{Item, MAX_DST},
};
use pairlane_runtime::{Bls12381, Runtime, RuntimeCall};

use super::{BAD_POINT, Plan, spoil};
use crate::inputs::Input;

type Call = pallet_bls12_381::Call<Runtime>;

/// The call that has the function's name.
pub fn function_call(function: Function, input: &Input) -> Result<RuntimeCall> {
    let mut calls = Call::get_call_names().iter().zip(Call::get_call_indices());
    let (_, &index) = calls.find(|(name, _)| **name == function.name()).context("no such call")?;
    let mut bytes = vec![Bls12381::index() as u8, index];
    for list in &[&input.first, &input.second][..function.arguments().len()] {
        list.encode_to(&mut bytes);
    }
    Ok(RuntimeCall::decode_all(&mut &bytes[..])?)
}

pub fn add(plan: &mut Plan) -> Result<()> {
    for &function in Function::ALL {
        let operation = function.operation();
        let limit = match operation.inputs() {
            (Item::Byte, _) => plan.limits.message,
            (Item::Scalar, _) => plan.limits.scalars,
            (_, Some(Item::Point(_))) => plan.limits.pairs,
            _ => plan.limits.points,
        };
        for size in plan.sizes(1, limit) {
            let random = Input::random(operation, size as usize);
            plan.row("", size, function_call(function, &random)?);
            for (name, input) in crafted(operation, &random) {
                plan.case(name, name != BAD_POINT, function_call(function, &input)?);
            }
        }
    }
    Ok(())
}

fn crafted(operation: Operation, random: &Input) -> Vec<(&'static str, Input)> {
    let (first, second) = operation.inputs();
    if first == Item::Byte {
        return vec![("the longest DST", Input { second: vec![1; MAX_DST], ..random.clone() })];
    }
    let [one_point, opposites, one_scalar, ones, _] = random.crafted(operation);
    let mut inputs = vec![one_point, opposites, one_scalar, ones];
    if second == Some(Item::Scalar) {
        let second = (-Fr::ONE).to_bytes().repeat(random.second.len() / Item::Scalar.bytes());
        inputs.push(("every s = r − 1", Input { second, ..random.clone() }));
    }
    if first != Item::Scalar {
        let mut bad = random.clone();
        spoil(if matches!(second, Some(Item::Point(_))) {
            &mut bad.second
        } else {
            &mut bad.first
        });
        inputs.push((BAD_POINT, bad));
    }
    inputs
}
