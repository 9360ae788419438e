//! One node of the test network, seen through its RPC and its log.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use anyhow::{Context, Result};
use codec::Decode;
use frame_support::storage::storage_prefix;
use pairlane_client::{Connection, DevNode};
use pairlane_host::settings::Settings;
use pairlane_runtime::{Header, Runtime};
use serde::de::DeserializeOwned;
use sp_core::{Bytes, H256};
use subxt::rpcs::{client::RpcParams, rpc_params};

use crate::chain::SENDER;

/// Old states show each block's weight. A whole block must be able to wait in the pool's future
/// queue, which has a tenth of these limits.
const FLAGS: &[&str] = &[
    "--state-pruning=archive",
    "--pool-limit=65536",
    "--pool-kbytes=131072",
    "--log=import-time=debug",
];

pub struct Node {
    pub name: String,
    process: DevNode,
    chain: Connection,
    /// What it logged before it last started.
    earlier_log: String,
    arguments: Vec<String>,
}

impl Node {
    /// Starts a node on the chain in `folder`, as the validator `key` if there is one.
    pub async fn start(
        binary: &Path,
        folder: &Path,
        key: Option<&str>,
        Settings { arithmetic, threads }: Settings,
        peer: Option<&Self>,
    ) -> Result<Self> {
        let mut arguments = vec![
            format!("--chain={}", folder.join("chain.json").display()),
            format!("--arithmetic={arithmetic}"),
            format!("--threads={threads}"),
        ];
        if let Some(key) = key {
            let base_path = format!("--base-path={}", folder.join(key).display());
            arguments.extend([format!("--{key}"), base_path]);
            arguments.push("--unsafe-force-node-key-generation".into());
        }
        let (process, chain) = launch(binary, &arguments, peer).await?;
        let name = format!("{arithmetic} × {threads}");
        Ok(Self { name, process, chain, earlier_log: String::new(), arguments })
    }

    /// Kills it, and starts it again on the same database.
    pub async fn crash(&mut self, binary: &Path, peer: &Self) -> Result<()> {
        self.process.kill();
        self.earlier_log = self.log();
        (self.process, self.chain) = launch(binary, &self.arguments, Some(peer)).await?;
        Ok(())
    }

    pub async fn rpc<T: DeserializeOwned>(&self, method: &str, parameters: RpcParams) -> Result<T> {
        let answer = self.chain.rpc().request(method, parameters).await;
        answer.with_context(|| format!("{method} failed on the node {}", self.name))
    }

    pub async fn hash(&self, number: u32) -> Result<H256> {
        self.rpc("chain_getBlockHash", rpc_params![number]).await
    }

    /// The header of a block, or of the best one.
    pub async fn header(&self, at: Option<H256>) -> Result<Header> {
        self.rpc("chain_getHeader", rpc_params![at]).await
    }

    pub async fn finalised(&self) -> Result<u32> {
        let hash = self.rpc("chain_getFinalizedHead", rpc_params![]).await?;
        Ok(self.header(Some(hash)).await?.number)
    }

    pub async fn storage<T: Decode>(&self, key: &[u8], at: Option<H256>) -> Result<T> {
        let value: Bytes = self.rpc("state_getStorage", rpc_params![Bytes(key.into()), at]).await?;
        Ok(T::decode(&mut &value[..])?)
    }

    /// The sender's nonce and free balance.
    pub async fn sender(&self, at: Option<H256>) -> Result<(u32, u128)> {
        let key = frame_system::Account::<Runtime>::hashed_key_for(SENDER.to_account_id());
        let account: frame_system::AccountInfo<u32, pallet_balances::AccountData<u128>> =
            self.storage(&key, at).await?;
        Ok((account.nonce, account.data.free))
    }

    /// An extrinsic's weight without the base, in picoseconds, and its fee.
    pub async fn price(&self, extrinsic: &[u8]) -> Result<(u64, u128)> {
        let arguments = Bytes([extrinsic, &(extrinsic.len() as u32).to_le_bytes()].concat());
        let method = "TransactionPaymentApi_query_info";
        let answer: Bytes = self.rpc("state_call", rpc_params![method, arguments]).await?;
        let info =
            pallet_transaction_payment::RuntimeDispatchInfo::<u128>::decode(&mut &answer[..])?;
        Ok((info.weight.ref_time(), info.partial_fee))
    }

    /// Every key, setup, accumulator and deposit, as read from its database.
    pub async fn stored(&self, at: H256) -> Result<BTreeMap<Bytes, Bytes>> {
        let pallet = |name: &[u8]| storage_prefix(name, b"")[..16].to_vec();
        let holds = storage_prefix(b"Balances", b"Holds").to_vec();
        let mut stored = BTreeMap::new();
        for prefix in [pallet(b"Groth16"), pallet(b"Accumulator"), holds] {
            for key in
                self.rpc::<Vec<Bytes>>("state_getKeys", rpc_params![Bytes(prefix), at]).await?
            {
                let value = self.rpc("state_getStorage", rpc_params![&key, at]).await?;
                stored.insert(key, value);
            }
        }
        Ok(stored)
    }

    /// The memory that it has written to, without the mapped files of its database.
    pub fn mebibytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        Some(between(&status, "RssAnon:", "kB")?.trim().parse::<f64>().ok()? / 1024.0)
    }

    pub fn log(&self) -> String {
        self.earlier_log.clone() + &self.process.log()
    }

    /// How many blocks it has begun to author, and how many of them it has finished.
    pub fn authoring(&self) -> [usize; 2] {
        let log = self.log();
        ["Starting consensus session", "Prepared block"].map(|text| log.matches(text).count())
    }

    /// The milliseconds that it took to author each block, by the block's parent.
    pub fn authored(&self) -> HashMap<String, f64> {
        self.times(|line| {
            let (_, line) = line.split_once("Prepared block")?;
            Some((between(line, "parent_hash: ", ";")?, between(line, "(", " ms)")?.parse().ok()?))
        })
    }

    /// The milliseconds that it took to import each block.
    pub fn imported(&self) -> HashMap<String, f64> {
        self.times(|line| {
            let micros: f64 = between(line, " took ", " µs to import")?.parse().ok()?;
            Some((between(line, "Block ", " took")?, micros / 1e3))
        })
    }

    fn times(&self, read: fn(&str) -> Option<(&str, f64)>) -> HashMap<String, f64> {
        self.log().lines().filter_map(read).map(|(hash, time)| (hash.into(), time)).collect()
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

async fn launch(
    binary: &Path,
    own: &[String],
    peer: Option<&Node>,
) -> Result<(DevNode, Connection)> {
    let mut addresses: Vec<String> = Vec::new();
    let mut arguments: Vec<&str> =
        FLAGS.iter().copied().chain(own.iter().map(|own| &**own)).collect();
    if let Some(peer) = peer {
        addresses = peer.rpc("system_localListenAddresses", rpc_params![]).await?;
    }
    arguments.extend(addresses.iter().flat_map(|address| ["--reserved-nodes", address]));
    let process = DevNode::start_with(binary, &arguments).await?;
    let chain = process.connect().await?;
    Ok((process, chain))
}
