//! Submitting calls as one account: the check before paying, nonces and timeouts.

use std::{fmt, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use tokio::time::{Instant, sleep, timeout};

use crate::{
    AccountId32, Call, Connection, Failure, H256, Keypair, Receipt,
    transaction::{Conclusion, POLL_INTERVAL, Transaction},
};

pub const DEFAULT_TIMEOUT_SECONDS: u32 = 300;
/// How long a check waits for a new chain's first block.
const FIRST_BLOCK_TIMEOUT: Duration = Duration::from_secs(30);

/// The error context of a transaction that was submitted, and may or may not be included.
#[derive(Debug)]
pub struct UnknownOutcome(H256);

impl fmt::Display for UnknownOutcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the outcome of transaction {:?} is unknown", self.0)
    }
}

/// A connection, and the account that signs and pays.
#[derive(Clone)]
pub struct Submitter {
    /// The connection.
    pub chain: Connection,
    pub(crate) signer: Keypair,
    /// Whether a call must pass a dry run before it is paid for.
    pub(crate) requires_dry_run: bool,
    /// Whether the dry run must see the effects of the account's pending transactions.
    pub(crate) waits_for_pending: bool,
    pub(crate) timeout: Duration,
}

impl Submitter {
    /// A submitter that makes no check beforehand.
    pub fn new(chain: Connection, signer: Keypair) -> Self {
        let timeout = Duration::from_secs(DEFAULT_TIMEOUT_SECONDS.into());
        Self { chain, signer, requires_dry_run: false, waits_for_pending: false, timeout }
    }

    /// Signs and submits `call`, and waits until its block is final. A call that was included and
    /// then failed is `Ok`, with [`Receipt::failure`] set: its sender has paid.
    ///
    /// # Errors
    ///
    /// If the call fails its check, the node rejects it, or its outcome is unknown.
    pub async fn submit(&self, call: &Call) -> Result<Receipt> {
        self.check_and_submit(call).await?.map_err(|failure| describe_failed_check(&failure))
    }

    /// Submits a call for which the failure named `allowed` is a result, such as an invalid proof.
    /// Returns whether the call succeeded, and its receipt unless the check found that failure.
    pub(crate) async fn submit_allowing(
        &self,
        call: &Call,
        allowed: &str,
    ) -> Result<(bool, Option<Receipt>)> {
        match self.check_and_submit(call).await? {
            Ok(receipt) if receipt.failed_with(allowed) => Ok((false, Some(receipt))),
            Ok(receipt) => Ok((true, Some(receipt.success()?))),
            Err(failure) if failure.name == allowed => Ok((false, None)),
            Err(failure) => Err(describe_failed_check(&failure)),
        }
    }

    /// Submits `call` through sudo, and fails unless it succeeds.
    pub(crate) async fn submit_as_root(&self, call: &Call) -> Result<Receipt> {
        self.submit(&call.through_sudo(&self.chain).await?).await?.success()
    }

    /// Waits until the account's pending transactions are final, so that reads see their effects.
    /// An interrupted command may have left one. Returns whether there were any.
    pub(crate) async fn wait_for_pending(&self) -> Result<bool> {
        let nonce = self.chain.get_next_nonce(&self.get_account()).await?;
        self.wait_for_nonce(nonce).await
    }

    async fn wait_for_nonce(&self, nonce: u64) -> Result<bool> {
        let (account, mut has_waited) = (self.get_account(), false);
        let wait = async {
            while self.chain.at().await?.tx().account_nonce(&account).await? < nonce {
                has_waited = true;
                sleep(POLL_INTERVAL).await;
            }
            Ok(has_waited)
        };
        timeout(self.timeout, wait).await.ok().with_context(|| {
            format!("an earlier transaction of {account} is still pending after {:?}", self.timeout)
        })?
    }

    fn get_account(&self) -> AccountId32 {
        self.signer.public_key().to_account_id()
    }

    async fn check_and_submit(&self, call: &Call) -> Result<Result<Receipt, Failure>> {
        let (chain, account) = (&self.chain, self.get_account());
        let retry_deadline = Instant::now() + self.timeout;
        loop {
            let mut nonce = None;
            if self.waits_for_pending {
                // Keeping this nonce makes a concurrent submission a nonce conflict, which is waited for.
                let next = chain.get_next_nonce(&account).await?;
                nonce = (!self.wait_for_nonce(next).await?).then_some(next);
            }
            if self.requires_dry_run
                && let Some(failure) = self.check(call).await?
            {
                return Ok(Err(failure));
            }
            let nonce = match nonce {
                Some(nonce) => nonce,
                None => chain.get_next_nonce(&account).await?,
            };
            let transaction =
                Transaction::sign(chain, &chain.at().await?, call, &self.signer, nonce).await?;
            let conclusion = timeout(self.timeout, transaction.submit()).await;
            let conclusion =
                conclusion.unwrap_or_else(|_| bail!("it is not final after {:?}", self.timeout));
            match conclusion.context(UnknownOutcome(transaction.hash()))? {
                Conclusion::Included(receipt) => return Ok(Ok(receipt)),
                Conclusion::Rejected(error) => return Err(error),
                Conclusion::NonceTaken if Instant::now() > retry_deadline => {
                    bail!("other transactions of {account} took each nonce for {:?}", self.timeout)
                }
                // The hash is random, which spreads out the clients that conflicted.
                Conclusion::NonceTaken => {
                    sleep(Duration::from_millis(transaction.hash()[0].into())).await
                }
            }
        }
    }

    /// Why `call` would fail on top of the best block.
    async fn check(&self, call: &Call) -> Result<Option<Failure>> {
        // No signature is valid on the genesis state, which does not hold its own hash.
        let deadline = Instant::now() + FIRST_BLOCK_TIMEOUT.min(self.timeout);
        let mut best = self.chain.get_best_block().await?;
        while best.block_number() == 0 && Instant::now() < deadline {
            sleep(POLL_INTERVAL).await;
            best = self.chain.get_best_block().await?;
        }
        let nonce = best.tx().account_nonce(&self.get_account()).await?;
        Transaction::sign(&self.chain, &best, call, &self.signer, nonce).await?.dry_run(&best).await
    }
}

fn describe_failed_check(failure: &Failure) -> anyhow::Error {
    anyhow!("{failure} (not submitted; --no-check submits it anyway)")
}
