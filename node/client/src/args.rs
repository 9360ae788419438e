//! Arguments that several commands share.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pairlane_host::settings::{self, Arithmetic, Settings};
use subxt::rpcs::rpc_params;
use subxt_signer::{SecretUri, sr25519::Keypair};

use crate::{Connection, Submitter, dev, submitter::DEFAULT_TIMEOUT_SECONDS};

/// The engine's settings.
#[derive(Debug, clap::Args)]
pub struct EngineArgs {
    /// The field arithmetic: portable or ifma [default: PAIRLANE_ARITHMETIC, or the fastest]
    #[arg(long, global = true, value_name = "NAME", help_heading = "Arithmetic")]
    arithmetic: Option<Arithmetic>,

    /// Threads for large inputs [default: PAIRLANE_THREADS, or every core]
    #[arg(long, global = true, value_name = "N", help_heading = "Arithmetic")]
    threads: Option<usize>,
}

impl EngineArgs {
    /// Applies the environment, then the flags.
    pub fn install(&self) -> Result<()> {
        let environment = Settings::from_env()?;
        Ok(settings::install(Settings {
            arithmetic: self.arithmetic.unwrap_or(environment.arithmetic),
            threads: self.threads.unwrap_or(environment.threads),
        })?)
    }
}

/// Which node to talk to.
#[derive(Clone, Debug, clap::Args)]
pub struct NodeArgs {
    /// The node's WebSocket address.
    #[arg(long, env = "PAIRLANE_URL", default_value = "ws://127.0.0.1:9944")]
    pub url: String,
}

/// A node, and who signs and pays.
#[derive(Clone, clap::Args)]
pub struct Sender {
    #[command(flatten)]
    node: NodeArgs,
    /// The sender's sr25519 secret: a phrase, a 0x seed, or a dev account such as //Bob
    /// [default: //Alice, on a development chain only]
    ///
    /// Give a real secret through the variable, which other users of the machine cannot list.
    #[arg(long, env = "PAIRLANE_SURI", hide_env_values = true)]
    suri: Option<String>,
    /// Submit and pay even if the call is expected to fail.
    #[arg(long)]
    pub(crate) no_check: bool,
    /// How long to wait for each transaction to be finalised.
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

impl Sender {
    /// Connects to the node as this sender.
    pub async fn connect(&self) -> Result<Submitter> {
        let parse = |suri: &str| anyhow::Ok(Keypair::from_uri(&suri.trim().parse::<SecretUri>()?)?);
        let signer = (self.suri.as_deref().map(parse).transpose())
            .context("--suri is not a secret phrase, a 0x seed or a dev account like //Alice")?;
        let chain = Connection::open(&self.node.url).await?;
        if signer.is_none() {
            let chain_type: serde_json::Value =
                chain.rpc().request("system_chainType", rpc_params![]).await?;
            ensure!(
                chain_type == "Development",
                "set PAIRLANE_SURI or give --suri: //Alice is the default only on a development \
                 chain, and this chain's type is {chain_type}"
            );
        }
        Ok(Submitter {
            requires_dry_run: !self.no_check,
            timeout: Duration::from_secs(self.timeout.into()),
            ..Submitter::new(chain, signer.unwrap_or_else(dev::alice))
        })
    }
}

impl std::fmt::Debug for Sender {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Sender").field("node", &self.node).finish_non_exhaustive()
    }
}
