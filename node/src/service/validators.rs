//! A network of validators: Aura authors the blocks, and GRANDPA finalises them.

use std::{future::ready, sync::Arc, time::Duration};

use pairlane_runtime::OpaqueBlock as Block;
use sc_consensus::DefaultImportQueue;
use sc_consensus_aura::{ImportQueueParams, SlotProportion, StartAuraParams};
use sc_consensus_grandpa::{self as grandpa, warp_proof::NetworkProvider};
use sc_network::{
    NotificationMetrics, NotificationService, ProtocolName, service::traits::NetworkService,
};
use sc_network_sync::SyncingService;
use sc_service::{Configuration, Error, TaskManager, WarpSyncConfig, config::PrometheusConfig};
use sc_telemetry::TelemetryHandle;
use sc_transaction_pool_api::OffchainTransactionPoolFactory;
use sp_consensus_aura::{SlotDuration, inherents, sr25519::AuthorityPair};
use sp_keystore::KeystorePtr;

use super::{
    Backend, Client, Network, NetworkConfig, Pool, Proposer, SelectChain, timed_import::Timed,
};

/// Blocks between the justifications that are kept.
const JUSTIFICATION_PERIOD: u32 = 512;

/// What importing blocks needs.
pub struct Consensus {
    client: Arc<Client>,
    select_chain: SelectChain,
    import: grandpa::GrandpaBlockImport<Backend, Block, Client, SelectChain>,
    link: grandpa::LinkHalf<Block, Client, SelectChain>,
    slot_duration: SlotDuration,
    telemetry: Option<TelemetryHandle>,
}

/// The same, with GRANDPA's protocol on the network.
pub struct Voter {
    consensus: Consensus,
    protocol_name: ProtocolName,
    notifications: Box<dyn NotificationService>,
}

/// What a voter keeps of the node's configuration.
pub struct Settings {
    role: sc_service::Role,
    name: String,
    force_authoring: bool,
    disable_grandpa: bool,
    prometheus: Option<PrometheusConfig>,
    keystore: KeystorePtr,
}

impl Settings {
    pub fn of(config: &Configuration, keystore: KeystorePtr) -> Self {
        Self {
            role: config.role,
            name: config.network.node_name.clone(),
            force_authoring: config.force_authoring,
            disable_grandpa: config.disable_grandpa,
            prometheus: config.prometheus_config.clone(),
            keystore,
        }
    }
}

fn now(
    slot: SlotDuration,
) -> (inherents::InherentDataProvider, sp_timestamp::InherentDataProvider) {
    let time = sp_timestamp::InherentDataProvider::from_system_time();
    (inherents::InherentDataProvider::from_timestamp_and_slot_duration(*time, slot), time)
}

impl Consensus {
    pub fn new(
        config: &Configuration,
        client: &Arc<Client>,
        backend: &Arc<Backend>,
        tasks: &TaskManager,
        telemetry: Option<TelemetryHandle>,
    ) -> Result<(DefaultImportQueue<Block>, Self), Error> {
        let select_chain = SelectChain::new(backend.clone());
        let (import, link) = grandpa::block_import(
            client.clone(),
            JUSTIFICATION_PERIOD,
            client,
            select_chain.clone(),
            telemetry.clone(),
        )?;
        let slot_duration = sc_consensus_aura::slot_duration(&**client)?;
        let queue =
            sc_consensus_aura::import_queue::<AuthorityPair, _, _, _, _, _>(ImportQueueParams {
                block_import: Timed(import.clone()),
                justification_import: Some(Box::new(import.clone())),
                client: client.clone(),
                create_inherent_data_providers: move |_, ()| ready(Ok(now(slot_duration))),
                spawner: &tasks.spawn_essential_handle(),
                registry: config.prometheus_registry(),
                check_for_equivocation: Default::default(),
                telemetry: telemetry.clone(),
                compatibility_mode: Default::default(),
            })?;
        let client = client.clone();
        Ok((queue, Self { client, select_chain, import, link, slot_duration, telemetry }))
    }

    pub fn join(
        self,
        config: &Configuration,
        network: &mut NetworkConfig,
        metrics: NotificationMetrics,
    ) -> Voter {
        let genesis = self.client.chain_info().genesis_hash;
        let protocol_name = grandpa::protocol_standard_name(&genesis, &config.chain_spec);
        let (protocol, notifications) = grandpa::grandpa_peers_set_config::<Block, Network>(
            protocol_name.clone(),
            metrics,
            network.peer_store_handle(),
        );
        network.add_notification_protocol(protocol);
        Voter { consensus: self, protocol_name, notifications }
    }
}

impl Voter {
    pub fn warp_sync(&self, backend: Arc<Backend>) -> WarpSyncConfig<Block> {
        let authorities = self.consensus.link.shared_authority_set().clone();
        WarpSyncConfig::WithProvider(Arc::new(NetworkProvider::new(
            backend,
            authorities,
            Vec::new(),
        )))
    }

    pub fn start(
        self,
        settings: Settings,
        tasks: &TaskManager,
        proposer: Proposer,
        pool: Arc<Pool>,
        network: Arc<dyn NetworkService>,
        sync: Arc<SyncingService<Block>>,
    ) -> Result<(), Error> {
        let Consensus { client, select_chain, import, link, slot_duration, telemetry } =
            self.consensus;
        let is_authority = settings.role.is_authority();
        if is_authority {
            let author =
                sc_consensus_aura::start_aura::<AuthorityPair, _, _, _, _, _, _, _, _, _, _>(
                    StartAuraParams {
                        slot_duration,
                        client,
                        select_chain,
                        block_import: import,
                        proposer_factory: proposer,
                        sync_oracle: sync.clone(),
                        justification_sync_link: sync.clone(),
                        create_inherent_data_providers: move |_, ()| ready(Ok(now(slot_duration))),
                        force_authoring: settings.force_authoring,
                        backoff_authoring_blocks: None::<()>,
                        keystore: settings.keystore.clone(),
                        block_proposal_slot_portion: SlotProportion::new(2.0 / 3.0),
                        max_block_proposal_slot_portion: None,
                        telemetry: telemetry.clone(),
                        compatibility_mode: Default::default(),
                    },
                )?;
            tasks.spawn_essential_handle().spawn_blocking("aura", Some("block-authoring"), author);
        }
        if settings.disable_grandpa {
            return Ok(());
        }
        let voter = grandpa::run_grandpa_voter(grandpa::GrandpaParams {
            config: grandpa::Config {
                gossip_duration: Duration::from_millis(333),
                justification_generation_period: JUSTIFICATION_PERIOD,
                observer_enabled: false,
                local_role: settings.role,
                name: Some(settings.name),
                keystore: is_authority.then_some(settings.keystore),
                telemetry: telemetry.clone(),
                protocol_name: self.protocol_name,
            },
            link,
            network,
            sync,
            notification_service: self.notifications,
            voting_rule: grandpa::VotingRulesBuilder::default().build(),
            prometheus_registry: settings.prometheus.map(|prometheus| prometheus.registry),
            shared_voter_state: grandpa::SharedVoterState::empty(),
            telemetry,
            offchain_tx_pool_factory: OffchainTransactionPoolFactory::new(pool),
        })?;
        tasks.spawn_essential_handle().spawn_blocking("grandpa-voter", None, voter);
        Ok(())
    }
}
