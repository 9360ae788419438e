//! One signed transaction, from its signature to its outcome.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use subxt::{
    SubstrateConfig,
    client::OnlineClientAtBlockImpl,
    config::SubstrateExtrinsicParamsBuilder,
    dynamic,
    error::{
        BackendError, DispatchError, ExtrinsicError, RpcError, TransactionProgressError,
        TransactionStatusError,
    },
    rpcs::{self, UserError, rpc_params},
    transactions::{SubmittableTransaction, TransactionInvalid, ValidationResult},
};
use tokio::time::sleep;

use crate::{
    AccountId32, Call, Connection, Failure, H256, Keypair, Receipt, connection::BlockView,
};

pub const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How often a transaction that the node is watching also checks its nonce.
const NONCE_POLL_INTERVAL: Duration = Duration::from_secs(2);
/// A longer era can start only at some blocks.
const MAX_MORTALITY: u64 = 4096;
/// How far before the last finalised block an era starts. The pool learns of each block after the
/// RPC server does, and rejects an era that starts at a block which it has not processed.
const MAX_BIRTH_OFFSET: u64 = 8;
/// The pool's RPC error codes: an invalid transaction, and a pending one with the same nonce.
const INVALID_TRANSACTION: i32 = 1010;
const PRIORITY_TOO_LOW: i32 = 1014;

/// How a submission ended, when that is certain.
pub enum Conclusion {
    /// It is in a finalised block.
    Included(Receipt),
    /// Another transaction has its nonce, so it is safe to sign the call again.
    NonceTaken,
    /// The node rejected it, for this reason.
    Rejected(anyhow::Error),
}

pub struct Transaction<'a> {
    chain: &'a Connection,
    signed: SubmittableTransaction<SubstrateConfig, OnlineClientAtBlockImpl<SubstrateConfig>>,
    sender: AccountId32,
    nonce: u64,
    signed_at_number: u64,
}

impl<'a> Transaction<'a> {
    /// Signs `call` for the runtime of block `at`, with the longest era that the chain allows.
    pub async fn sign(
        chain: &'a Connection,
        at: &BlockView,
        call: &Call,
        signer: &Keypair,
        nonce: u64,
    ) -> Result<Self> {
        let address = dynamic::constant::<u64>("System", "BlockHashCount");
        let (period, birth) = choose_era(at.constants().entry(address)?, at.block_number());
        let birth_hash = chain.rpc().request("chain_getBlockHash", rpc_params![birth]).await?;
        let parameters = SubstrateExtrinsicParamsBuilder::new().nonce(nonce);
        let parameters = parameters.mortal_from_unchecked(period, birth, birth_hash).build();
        let signed = at.tx().create_signed(call, signer, parameters).await?;
        let sender = signer.public_key().to_account_id();
        Ok(Self { chain, signed, sender, nonce, signed_at_number: at.block_number() })
    }

    pub fn hash(&self) -> H256 {
        self.signed.hash()
    }

    /// Executes the transaction on the state of block `at`, for free, and returns why its call fails.
    /// One that is invalid there, as after a full block, is left for the pool to judge.
    pub async fn dry_run(&self, at: &BlockView) -> Result<Option<Failure>> {
        // This is what the RPC `system_dryRun` calls, which public nodes do not offer.
        let method = "BlockBuilder_apply_extrinsic";
        match &at.runtime_apis().call_raw(method, Some(self.signed.encoded())).await?[..] {
            [0, 1, error @ ..] => {
                Ok(Some(DispatchError::decode_from(error, at.metadata())?.into()))
            }
            _ => Ok(None),
        }
    }

    /// Submits the transaction and waits for its conclusion. After an error it may yet be included.
    pub async fn submit(&self) -> Result<Conclusion> {
        let progress = match self.signed.submit_and_watch().await {
            Ok(progress) => progress,
            Err(ExtrinsicError::ErrorSubmittingTransaction(BackendError::Rpc(
                RpcError::ClientError(rpcs::Error::User(response)),
            ))) => {
                return self.diagnose_rejection(&response).await;
            }
            Err(error) => return Err(error).context("the node did not answer"),
        };
        // The pool can take many blocks to report that another transaction has used the nonce.
        let poll_nonce = async {
            sleep(NONCE_POLL_INTERVAL).await;
            self.find_use_of_nonce(NONCE_POLL_INTERVAL).await
        };
        let result = tokio::select! {
            biased;
            result = progress.wait_for_finalized() => result,
            conclusion = poll_nonce => return conclusion,
        };
        match result {
            Ok(included) => {
                let (at, events) = (included.at().await?, included.fetch_events().await?);
                Ok(Conclusion::Included(Receipt::read(&at, &events, self.chain.token.clone())?))
            }
            Err(TransactionProgressError::TransactionStatusError(status)) => {
                if self.chain.get_next_nonce(&self.sender).await? > self.nonce {
                    self.find_use_of_nonce(POLL_INTERVAL).await
                } else if let TransactionStatusError::Invalid(_) = status {
                    Ok(Conclusion::Rejected(anyhow!("the transaction became invalid in the pool")))
                } else {
                    bail!(status)
                }
            }
            Err(_) => bail!("the connection to the node was lost"),
        }
    }

    async fn diagnose_rejection(&self, response: &UserError) -> Result<Conclusion> {
        let UserError { code, message, data } = response;
        let cause = data.as_ref().map_or("no cause given", |data| data.get().trim_matches('"'));
        if *code == PRIORITY_TOO_LOW || *code == INVALID_TRANSACTION && cause.contains("outdated") {
            return self.find_use_of_nonce(POLL_INTERVAL).await;
        }
        let error = anyhow!("the node rejected the transaction: {message} ({code}): {cause}");
        Ok(Conclusion::Rejected(match self.signed.validate().await {
            Ok(ValidationResult::Invalid(TransactionInvalid::Payment)) => {
                let fee = self.signed.partial_fee_estimate().await;
                let fee = fee.map(|fee| format!(" of {}", self.chain.token.format(fee)));
                let (sender, fee) = (self.sender, fee.unwrap_or_default());
                error.context(format!(
                    "{sender} has no funds for the fee{fee}; fund it, or give --suri"
                ))
            }
            Ok(ValidationResult::Invalid(TransactionInvalid::ExhaustsResources)) => {
                error.context("the call is too large or too heavy for a block of this chain")
            }
            _ => error,
        }))
    }

    /// Only the finalised block that uses the nonce tells which transaction had it. One that the pool
    /// rejected or dropped may still be in its view of a newer block, or in another node's pool.
    async fn find_use_of_nonce(&self, poll_interval: Duration) -> Result<Conclusion> {
        let mut number = self.signed_at_number;
        let at = loop {
            while self.chain.at().await?.block_number() < number {
                sleep(poll_interval).await;
            }
            let at = self.chain.client.at_block(number).await?;
            if at.tx().account_nonce(&self.sender).await? > self.nonce {
                break at;
            }
            number += 1;
        };
        let extrinsics = at.extrinsics().fetch().await?;
        for extrinsic in extrinsics.iter() {
            let extrinsic = extrinsic?;
            if extrinsic.hash() == self.hash() {
                let receipt =
                    Receipt::read(&at, &extrinsic.events().await?, self.chain.token.clone());
                return receipt.map(Conclusion::Included);
            }
        }
        Ok(Conclusion::NonceTaken)
    }
}

/// The period and the birth block of an era. The chain must remember the birth block's hash for
/// the whole period.
fn choose_era(block_hash_count: u64, block_number: u64) -> (u64, u64) {
    let period = 1 << block_hash_count.clamp(4, MAX_MORTALITY).ilog2();
    (period, block_number.saturating_sub(MAX_BIRTH_OFFSET.min(period / 4)))
}

#[cfg(test)]
mod tests {
    use super::choose_era;

    #[test]
    fn the_era_fits_the_block_hash_count() {
        assert_eq!(choose_era(4096, 100), (4096, 92));
        assert_eq!(choose_era(250, 3), (128, 0));
        assert_eq!(choose_era(10, 100), (8, 98));
        assert_eq!(choose_era(u64::MAX, 9), (4096, 1));
    }
}
