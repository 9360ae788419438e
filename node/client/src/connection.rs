//! A connection to a node.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use codec::{DecodeAll, Encode};
use subxt::{
    OnlineClient, OnlineClientAtBlock, SubstrateConfig,
    backend::LegacyBackend,
    dynamic,
    ext::frame_decode::storage::{IntoDecodableValues, IntoEncodableValues},
    rpcs::{RpcClient, rpc_params},
};
use tokio::time::timeout;

use crate::{AccountId32, Call, H256, Keypair, Receipt, Submitter, receipt::Token};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

/// subxt's view of one block.
pub type BlockView = OnlineClientAtBlock<SubstrateConfig>;

/// A connection to a node. Reads see its last finalised block.
#[derive(Clone)]
pub struct Connection {
    rpc: RpcClient,
    pub(crate) client: OnlineClient<SubstrateConfig>,
    pub(crate) token: Token,
}

impl Connection {
    /// Connects to the node at a `ws://` or `wss://` address.
    pub async fn open(url: &str) -> Result<Self> {
        if !url.starts_with("ws://") && !url.starts_with("wss://") {
            bail!("the node's address must begin with ws:// or wss://, not {url:?}");
        }
        let connect = async {
            let rpc = RpcClient::from_insecure_url(url).await?;
            let backend = LegacyBackend::<SubstrateConfig>::builder().build(rpc.clone());
            let client = OnlineClient::from_backend(Arc::new(backend)).await?;
            let properties = rpc.request("system_properties", rpc_params![]).await?;
            anyhow::Ok(Self { rpc, client, token: Token::from_properties(&properties) })
        };
        match timeout(CONNECT_TIMEOUT, connect).await {
            Ok(Ok(connection)) => Ok(connection),
            Ok(Err(error)) => bail!(
                "no node answers at {url} ({}); start one with `pairlane --dev`, or give --url",
                error.root_cause()
            ),
            Err(_) => bail!("no node answered at {url} within {CONNECT_TIMEOUT:?}"),
        }
    }

    /// [Submits](Submitter::submit) `call` with no check beforehand.
    pub async fn submit(&self, call: &Call, signer: &Keypair) -> Result<Receipt> {
        Submitter::new(self.clone(), signer.clone()).submit(call).await
    }

    /// The account's next nonce. Unlike the nonce in storage, it counts transactions in the pool.
    pub async fn get_next_nonce(&self, account: &AccountId32) -> Result<u64> {
        Ok(self.rpc.request("system_accountNextIndex", rpc_params![account]).await?)
    }

    /// The best block, which may not be final.
    pub(crate) async fn get_best_block(&self) -> Result<BlockView> {
        let hash: H256 = self.rpc.request("chain_getBlockHash", rpc_params![]).await?;
        Ok(self.client.at_block(hash).await?)
    }

    /// Reads a storage item. `keys` is a tuple: `()` for a value, `(key,)` for a map.
    pub async fn storage<T: DecodeAll>(
        &self,
        pallet: &str,
        item: &str,
        keys: impl IntoEncodableValues + IntoDecodableValues,
    ) -> Result<Option<T>> {
        let at = self.at().await?;
        let address = dynamic::storage::<_, dynamic::Value>(pallet, item);
        let value = at.storage().try_fetch(address, keys).await?;
        value.map(|value| decode(value.bytes(), item)).transpose()
    }

    /// Reads a pallet's constant.
    pub async fn constant<T: DecodeAll>(&self, pallet: &str, name: &str) -> Result<T> {
        let address = dynamic::constant::<dynamic::Value>(pallet, name);
        decode(&self.at().await?.constants().entry_bytes(address)?, name)
    }

    /// Calls a runtime API, named as `Trait_method`, for free. Several arguments go in a tuple.
    pub async fn runtime_api<T: DecodeAll>(&self, name: &str, arguments: impl Encode) -> Result<T> {
        let at = self.at().await?;
        decode(&at.runtime_apis().call_raw(name, Some(&arguments.encode())).await?, name)
    }

    /// What an account can spend or put on hold.
    pub async fn free_balance(&self, account: &AccountId32) -> Result<u128> {
        type AccountInfo = ([u32; 4], [u128; 4]);
        let info = self.storage::<AccountInfo>("System", "Account", (*account,)).await?;
        Ok(info.map_or(0, |(_counters, [free, ..])| free))
    }

    /// subxt's view of the last finalised block, for whatever the methods above do not cover.
    pub async fn at(&self) -> Result<BlockView> {
        Ok(self.client.at_current_block().await?)
    }

    /// The node's raw RPC methods.
    pub fn rpc(&self) -> &RpcClient {
        &self.rpc
    }
}

pub(crate) fn decode<T: DecodeAll>(mut bytes: &[u8], name: &str) -> Result<T> {
    T::decode_all(&mut bytes)
        .with_context(|| format!("this chain's {name} is not laid out as this client expects"))
}
