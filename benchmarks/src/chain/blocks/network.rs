//! Two validators, and the traffic that is sent to them.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    process,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use pairlane_host::settings::{Arithmetic, Settings};
use pairlane_runtime::RuntimeCall;
use pairlane_weights::WeightSet;
use sp_core::Bytes;
use subxt::rpcs::rpc_params;
use tokio::time::{sleep, timeout};

use super::{loads::Load, node::Node};
use crate::chain::{Signer, blob, normal_class, per_block};

/// Fifty slots, in which a chain that has not stalled does anything that is asked of it here.
const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(100);

/// Waits until `is_done`.
async fn until(what: &str, mut is_done: impl AsyncFnMut() -> Result<bool>) -> Result<()> {
    let wait = async {
        while !is_done().await? {
            sleep(POLL).await;
        }
        Ok(())
    };
    timeout(PATIENCE, wait)
        .await
        .with_context(|| format!("the chain stalled, waiting for {what}"))?
}

/// Waits for `height` to be `target`, for as long as it rises. `meanwhile` runs before each rise.
pub async fn reach(
    what: &str,
    target: u32,
    height: impl AsyncFn() -> Result<u32>,
    mut meanwhile: impl FnMut() -> Result<()>,
) -> Result<()> {
    while let now = height().await?
        && now < target
    {
        meanwhile()?;
        until(what, async || Ok(height().await? > now)).await?;
    }
    Ok(())
}

pub struct Network {
    /// The slowest that the weights allow, and the fastest that this CPU can run.
    pub validators: [Node; 2],
    signer: Signer,
    nonce: u32,
    slowest: Settings,
    binary: PathBuf,
    /// Dropped last, once the nodes have stopped.
    folder: tempfile::TempDir,
}

impl Network {
    pub async fn start(binary: PathBuf, set: WeightSet) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        write_specification(&binary, set, &folder.path().join("chain.json"))?;
        let slowest = Settings { arithmetic: set.arithmetic(), threads: 1 };
        let fastest = Settings { arithmetic: Arithmetic::fastest(), threads: 2 };
        let slow = Node::start(&binary, folder.path(), Some("alice"), slowest, None).await?;
        let fast = Node::start(&binary, folder.path(), Some("bob"), fastest, Some(&slow)).await?;
        until("a final block", async || Ok(fast.finalised().await? > 0)).await?;
        let signer = Signer::new(slow.hash(0).await?);
        Ok(Self { validators: [slow, fast], signer, nonce: 0, slowest, binary, folder })
    }

    /// A node with an empty database, as slow as the slower validator.
    pub async fn newcomer(&self) -> Result<Node> {
        let peer = Some(&self.validators[1]);
        Node::start(&self.binary, self.folder.path(), None, self.slowest, peer).await
    }

    /// Sends the calls, and gives their nonces.
    pub async fn send(&mut self, calls: impl Iterator<Item = RuntimeCall>) -> Result<Range<u32>> {
        let signed =
            calls.zip(self.nonce..).map(|(call, nonce)| Bytes(self.signer.sign(&call, nonce)));
        let mut extrinsics: Vec<_> = signed.collect();
        // The others wait for the first, so that no author sees only some of them.
        extrinsics.rotate_left(1);
        let submit = async |node: &Node| {
            for extrinsic in &extrinsics {
                let result =
                    node.rpc::<Bytes>("author_submitExtrinsic", rpc_params![extrinsic]).await;
                // The other validator may have passed it on first.
                if let Err(error) = result
                    && !["Already Imported", "temporarily banned", "outdated"]
                        .iter()
                        .any(|text| format!("{error:#}").contains(text))
                {
                    return Err(error);
                }
            }
            Ok(())
        };
        try_join_all(self.validators.iter().map(submit)).await?;
        let first = self.nonce;
        self.nonce += extrinsics.len() as u32;
        Ok(first..self.nonce)
    }

    /// Waits until both validators have all that was sent in their best block.
    pub async fn settle(&self) -> Result<()> {
        for node in &self.validators {
            until("calls to enter a block", async || Ok(node.sender(None).await?.0 == self.nonce))
                .await?;
        }
        Ok(())
    }

    /// The fee of one call of a load, and how many of them fill a block.
    pub async fn quote(&self, load: &Load) -> Result<(u128, usize)> {
        let extrinsic = self.signer.sign(&load.case.call, self.nonce);
        let (weight, fee) = self.validators[0].price(&extrinsic).await?;
        let base = normal_class().base_extrinsic.ref_time();
        Ok((fee, per_block(weight + base, extrinsic.len())))
    }

    /// Sends as much of a load as fills a block.
    pub async fn fill(&mut self, load: &Load) -> Result<Range<u32>> {
        let (_, count) = self.quote(load).await?;
        self.send((self.nonce..).take(count).map(|nonce| load.call(nonce))).await
    }

    /// Fills blocks until the slower validator is seen at work on one, and kills it there. Gives
    /// the number of the last block that it had.
    pub async fn crash_in_a_block(&mut self, load: &Load) -> Result<u32> {
        for _ in 0..10 {
            self.fill(load).await?;
            let [slow, fast] = &mut self.validators;
            let ([begun, finished], mut busy) = (slow.authoring(), false);
            until("a block to begin", async || {
                busy = slow.authoring()[0] > begun;
                Ok(busy || fast.sender(None).await?.0 == self.nonce)
            })
            .await?;
            sleep(3 * POLL).await;
            let best = slow.header(None).await?.number;
            if busy && slow.authoring()[1] == finished {
                slow.crash(&self.binary, fast).await?;
                return self.settle().await.map(|()| best);
            }
            self.settle().await?;
        }
        anyhow::bail!("the slower validator was never seen to author a full block")
    }
}

/// The node's own two-validator chain, on the runtime with these weights.
fn write_specification(binary: &Path, set: WeightSet, path: &Path) -> Result<()> {
    let output =
        process::Command::new(binary).args(["export-chain-spec", "--chain=local"]).output();
    let output = output.with_context(|| format!("cannot run {}: see --node", binary.display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut specification: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    specification["genesis"]["runtimeGenesis"]["code"] =
        serde_json::to_value(Bytes(blob(set)?.into()))?;
    Ok(std::fs::write(path, specification.to_string())?)
}
