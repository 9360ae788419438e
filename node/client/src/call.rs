//! A call, named as in the chain's metadata, with arguments that are already SCALE.

use codec::Encode;
use subxt::{
    ext::scale_encode::{self, EncodeAsFields, FieldIter, TypeResolver},
    transactions::Payload,
};

use crate::Connection;

/// A call to submit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pallet: &'static str,
    name: &'static str,
    arguments: Vec<u8>,
}

impl Call {
    /// The call `name` of `pallet`. Several arguments go in a tuple, in the call's order.
    pub fn new(pallet: &'static str, name: &'static str, arguments: impl Encode) -> Self {
        Self { pallet, name, arguments: arguments.encode() }
    }

    /// This call, made by root through the chain's sudo key.
    pub async fn through_sudo(&self, chain: &Connection) -> anyhow::Result<Self> {
        let arguments = chain.at().await?.tx().call_data(self)?;
        Ok(Self { pallet: "Sudo", name: "sudo", arguments })
    }
}

impl Payload for Call {
    type CallData = Self;

    fn pallet_name(&self) -> &str {
        self.pallet
    }

    fn call_name(&self) -> &str {
        self.name
    }

    fn call_data(&self) -> &Self {
        self
    }
}

impl EncodeAsFields for Call {
    fn encode_as_fields_to<R: TypeResolver>(
        &self,
        _: &mut dyn FieldIter<'_, R::TypeId>,
        _: &R,
        out: &mut Vec<u8>,
    ) -> Result<(), scale_encode::Error> {
        out.extend_from_slice(&self.arguments);
        Ok(())
    }
}
