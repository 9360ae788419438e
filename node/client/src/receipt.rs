//! What became of a transaction.

use std::fmt;

use anyhow::{Context, Result};
use codec::{Compact, Decode, DecodeAll};
use serde::{Serialize, Serializer};
use subxt::{
    OnlineClientAtBlock, SubstrateConfig,
    error::{DispatchError, TokenError},
    extrinsics::ExtrinsicEvents,
};

use crate::{AccountId32, H256, connection::decode};

/// A transaction in a finalised block. It prints as its block, weight and fee.
#[derive(Clone, Debug, Serialize)]
pub struct Receipt {
    /// The block's number.
    pub block: u64,
    /// The block's hash.
    pub block_hash: H256,
    /// The weight charged after any refund, in picoseconds.
    pub weight: u64,
    /// The fee paid, in the chain's smallest unit. In JSON it is a string, as it may pass 2^53.
    #[serde(serialize_with = "as_string")]
    pub fee: u128,
    /// Why the call failed, if it did.
    pub failure: Option<Failure>,
    /// The events of this transaction.
    #[serde(skip)]
    pub events: Vec<Event>,
    #[serde(skip)]
    token: Token,
}

/// An event, with its fields still in SCALE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The pallet's name in the runtime.
    pub pallet: String,
    /// The event's name.
    pub name: String,
    /// Its fields, end to end.
    pub fields: Vec<u8>,
}

/// A dispatch error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// Its name, such as `Groth16::UnknownKey` or `Token(FundsUnavailable)`.
    pub name: String,
    /// What the chain's metadata says of it.
    pub message: String,
}

impl Receipt {
    pub(crate) fn read(
        at: &OnlineClientAtBlock<SubstrateConfig>,
        events: &ExtrinsicEvents<SubstrateConfig>,
        token: Token,
    ) -> Result<Self> {
        let (mut weight, mut fee, mut failure, mut all) = (0, 0, None, Vec::new());
        for event in events.iter() {
            let event = event?;
            let (pallet, name) = (event.pallet_name(), event.event_name());
            let mut fields = event.field_bytes();
            all.push(Event { pallet: pallet.into(), name: name.into(), fields: fields.into() });
            match (pallet, name) {
                ("TransactionPayment", "TransactionFeePaid") => {
                    (_, fee) = <(AccountId32, u128)>::decode(&mut fields)?;
                }
                // Sudo itself succeeds, and reports what became of the call inside it.
                ("Sudo", "Sudid") if fields.first() == Some(&1) => {
                    failure = Some(DispatchError::decode_from(&fields[1..], at.metadata())?.into());
                }
                ("System", "ExtrinsicSuccess") => weight = Compact::<u64>::decode(&mut fields)?.0,
                ("System", "ExtrinsicFailed") => {
                    failure = Some(DispatchError::decode_from(fields, at.metadata())?.into());
                    skip_dispatch_error(&mut fields, at)?;
                    weight = Compact::<u64>::decode(&mut fields)?.0;
                }
                _ => {}
            }
        }
        let (block, block_hash) = (at.block_number(), at.block_hash());
        Ok(Self { block, block_hash, weight, fee, failure, events: all, token })
    }

    /// The receipt if the call succeeded, and otherwise an error that names the failure.
    pub fn success(self) -> Result<Self> {
        match &self.failure {
            Some(failure) => anyhow::bail!("{failure} ({self})"),
            None => Ok(self),
        }
    }

    /// Whether the call failed with the error of this name, such as `Groth16::UnknownKey`.
    pub fn failed_with(&self, name: &str) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.name == name)
    }

    /// All the fields, as a tuple, of the first event of this name.
    pub fn event<T: DecodeAll>(&self, pallet: &str, name: &str) -> Result<T> {
        let event = self.events.iter().find(|event| event.pallet == pallet && event.name == name);
        decode(&event.with_context(|| format!("no {pallet}::{name} event"))?.fields, name)
    }
}

fn skip_dispatch_error(bytes: &mut &[u8], at: &OnlineClientAtBlock<SubstrateConfig>) -> Result<()> {
    let metadata = at.metadata_ref();
    let id = metadata.dispatch_error_ty().context("the metadata has no dispatch error")?;
    subxt::ext::scale_value::scale::decode_as_type(bytes, id, metadata.types())?;
    Ok(())
}

impl fmt::Display for Receipt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (milliseconds, fee) = (self.weight as f64 / 1e9, self.token.format(self.fee));
        write!(formatter, "block {}, weight {milliseconds:.2} ms, fee {fee}", self.block)
    }
}

impl From<DispatchError> for Failure {
    fn from(error: DispatchError) -> Self {
        if let DispatchError::Token(TokenError::FundsUnavailable) = error {
            let message = "the sender has no funds for the deposit; fund it, or give --suri";
            return Self { name: format!("{error:?}"), message: message.into() };
        }
        let DispatchError::Module(error) = error else {
            return Self { name: format!("{error:?}"), message: error.to_string() };
        };
        let docs = error.details().map(|details| details.variant.docs.join(" "));
        Self { name: error.details_string(), message: docs.unwrap_or_default().trim().into() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.message.is_empty() { "" } else { ": " };
        write!(formatter, "{}{separator}{}", self.name, self.message)
    }
}

fn as_string<S: Serializer>(amount: &u128, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(amount)
}

/// How a chain writes its balances.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    symbol: String,
    decimals: usize,
}

impl Token {
    pub(crate) fn from_properties(properties: &serde_json::Value) -> Self {
        let decimals = properties["tokenDecimals"].as_u64().and_then(|n| u8::try_from(n).ok());
        let symbol = properties["tokenSymbol"].as_str().unwrap_or("units");
        Self {
            symbol: crate::output::escape_controls(symbol),
            decimals: decimals.unwrap_or(0).into(),
        }
    }

    pub(crate) fn format(&self, amount: u128) -> String {
        let digits = format!("{amount:0width$}", width = self.decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.decimals);
        let fraction = fraction.trim_end_matches('0');
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{whole}{point}{fraction} {}", self.symbol)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Token;

    #[test]
    fn amounts_are_exact() {
        let token = Token::from_properties(&json!({ "tokenSymbol": "UNIT", "tokenDecimals": 12 }));
        assert_eq!(token.format(0), "0 UNIT");
        assert_eq!(token.format(1), "0.000000000001 UNIT");
        assert_eq!(token.format(10_250_000_000_000), "10.25 UNIT");
        assert_eq!(Token::from_properties(&json!({})).format(700), "700 units");
    }
}
