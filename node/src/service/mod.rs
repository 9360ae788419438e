//! The node: its database and executor, its network, and who makes the blocks.

// sc-service chooses the error type.
#![allow(clippy::result_large_err)]

mod instant;
#[cfg(test)]
mod tests;
mod timed_import;
mod validators;

use std::{sync::Arc, time::Duration};

use pairlane_host::settings::{self, Arithmetic};
use pairlane_runtime::{OpaqueBlock as Block, RuntimeApi};
use pairlane_weights::WeightSetApi;
use sc_basic_authorship::ProposerFactory;
use sc_consensus::{DefaultImportQueue, LongestChain};
use sc_consensus_grandpa::GrandpaPruningFilter;
use sc_network::{
    Litep2pNetworkBackend as Network, NetworkBackend,
    config::{FullNetworkConfiguration, NetworkBackendType},
};
use sc_service::{
    BuildNetworkParams, ChainType, Configuration, Error, KeystoreContainer, SpawnTasksParams,
    TaskManager,
};
use sc_telemetry::{Telemetry, TelemetryWorker};
use sp_api::{ApiError, ApiExt, ProvideRuntimeApi};
use sp_core::H256;
use validators::Consensus;

use crate::{HostFunctions, rpc};

type Executor = sc_executor::WasmExecutor<(sp_io::SubstrateHostFunctions, HostFunctions)>;
pub type Client = sc_service::TFullClient<Block, RuntimeApi, Executor>;
pub type Backend = sc_service::TFullBackend<Block>;
pub type Pool = sc_transaction_pool::TransactionPoolHandle<Block, Client>;
type SelectChain = LongestChain<Backend, Block>;
type Proposer = ProposerFactory<Pool, Client>;
type NetworkConfig = FullNetworkConfiguration<Block, H256, Network>;

/// What the node shares with the commands that work on its database.
pub struct Parts {
    pub client: Arc<Client>,
    pub backend: Arc<Backend>,
    pub import_queue: DefaultImportQueue<Block>,
    pub tasks: TaskManager,
    keystore: KeystoreContainer,
    telemetry: Option<Telemetry>,
    /// A development chain has none: one node seals its blocks.
    consensus: Option<Consensus>,
}

impl Parts {
    pub fn new(config: &Configuration) -> Result<Self, Error> {
        let endpoints = config.telemetry_endpoints.clone().filter(|list| !list.is_empty());
        let (worker, telemetry) = match endpoints {
            Some(endpoints) => {
                let worker = TelemetryWorker::new(16)?;
                let telemetry = worker.handle().new_telemetry(endpoints);
                (Some(worker), Some(telemetry))
            }
            None => (None, None),
        };
        let reporter = telemetry.as_ref().map(Telemetry::handle);

        let executor: Executor = sc_service::new_wasm_executor(&config.executor);
        let (client, backend, keystore, tasks) = sc_service::new_full_parts(
            config,
            reporter.clone(),
            executor,
            vec![Arc::new(GrandpaPruningFilter)],
        )?;
        let client: Arc<Client> = Arc::new(client);
        if let Some(worker) = worker {
            tasks.spawn_handle().spawn("telemetry", None, worker.run());
        }

        let (import_queue, consensus) = if config.chain_spec.chain_type() == ChainType::Development
        {
            let (import, spawner) = (Box::new(client.clone()), tasks.spawn_essential_handle());
            let registry = config.prometheus_registry();
            (sc_consensus_manual_seal::import_queue(import, &spawner, registry), None)
        } else {
            let (queue, consensus) = Consensus::new(config, &client, &backend, &tasks, reporter)?;
            (queue, Some(consensus))
        };
        Ok(Self { client, backend, import_queue, tasks, keystore, telemetry, consensus })
    }
}

/// A validator that is slower than the weights assume would miss slots and hold up finality. Any
/// other node only falls behind, so it gets a warning.
fn check_weight_set(client: &Client, arithmetic: Arithmetic, validates: bool) -> Result<(), Error> {
    let (api, best) = (client.runtime_api(), client.chain_info().best_hash);
    let failed = |error: ApiError| Error::Application(error.into());
    if !api.has_api::<dyn WeightSetApi<Block>>(best).map_err(failed)? {
        return Ok(());
    }
    let set = api.weight_set(best).map_err(failed)?;
    log::info!("Weight set: {}", set.name());
    match set.check_validator(arithmetic) {
        Err(cause) if validates => return Err(cause.into()),
        Err(_) => log::warn!("This node may fall behind: the weights assume {}", set.arithmetic()),
        Ok(()) => {}
    }
    Ok(())
}

/// Starts the node's tasks. `block_time` is for a dev chain.
pub fn start(config: Configuration, block_time: Option<Duration>) -> Result<TaskManager, Error> {
    if !matches!(config.network.network_backend, NetworkBackendType::Litep2p) {
        return Err("this node has only --network-backend litep2p".into());
    }
    let settings = settings::current();
    log::info!("BLS12-381 arithmetic: {}, threads: {}", settings.arithmetic, settings.threads);

    let Parts { client, backend, import_queue, mut tasks, keystore, mut telemetry, consensus } =
        Parts::new(&config)?;
    let registry = config.prometheus_registry().cloned();
    let is_authority = config.role.is_authority();
    check_weight_set(&client, settings.arithmetic, is_authority)?;
    let pool = sc_transaction_pool::Builder::new(
        tasks.spawn_essential_handle(),
        client.clone(),
        is_authority.into(),
    );
    let pool = pool.with_options(config.transaction_pool.clone());
    let pool = Arc::new(pool.with_prometheus(registry.as_ref()).build());

    let mut net_config = NetworkConfig::new(&config.network, registry.clone());
    let metrics =
        <Network as NetworkBackend<Block, H256>>::register_notification_metrics(registry.as_ref());
    let voter =
        consensus.map(|consensus| consensus.join(&config, &mut net_config, metrics.clone()));
    let (network, system_rpc_tx, tx_handler_controller, sync, _) =
        sc_service::build_network(BuildNetworkParams {
            config: &config,
            net_config,
            client: client.clone(),
            transaction_pool: pool.clone(),
            spawn_handle: tasks.spawn_handle(),
            spawn_essential_handle: tasks.spawn_essential_handle(),
            import_queue,
            block_announce_validator_builder: None,
            warp_sync_config: voter.as_ref().map(|voter| voter.warp_sync(backend.clone())),
            block_relay: None,
            metrics,
            gap_sync_body_policy: None,
        })?;

    let settings = validators::Settings::of(&config, keystore.keystore());
    let (rpc_client, rpc_pool) = (client.clone(), pool.clone());
    sc_service::spawn_tasks(SpawnTasksParams {
        config,
        client: client.clone(),
        backend: backend.clone(),
        task_manager: &mut tasks,
        keystore: keystore.keystore(),
        transaction_pool: pool.clone(),
        rpc_builder: Box::new(move |_| {
            rpc::methods(rpc_client.clone(), rpc_pool.clone())
                .map_err(|error| Error::Application(error.into()))
        }),
        network: network.clone(),
        system_rpc_tx,
        tx_handler_controller,
        sync_service: sync.clone(),
        telemetry: telemetry.as_mut(),
        tracing_execute_block: None,
    })?;

    let reporter = telemetry.as_ref().map(Telemetry::handle);
    let proposer: Proposer = ProposerFactory::new(
        tasks.spawn_handle(),
        client.clone(),
        pool.clone(),
        registry.as_ref(),
        reporter,
    );
    match voter {
        Some(voter) => voter.start(settings, &tasks, proposer, pool, network, sync)?,
        None if is_authority => {
            let sealer =
                instant::seal(client, SelectChain::new(backend), pool, proposer, block_time)?;
            tasks.spawn_essential_handle().spawn_blocking("instant-seal", None, sealer);
        }
        None => {}
    }
    Ok(tasks)
}
