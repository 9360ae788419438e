//! The dev chain's author, which seals a block as soon as a transaction arrives, or on a timer.

use std::{future::ready, sync::Arc, time::Duration};

use futures::{
    FutureExt, Stream, StreamExt,
    channel::{mpsc, oneshot},
    future, stream,
};
use sc_consensus_manual_seal::{
    EngineCommand, ManualSealParams,
    consensus::{aura::AuraConsensusDataProvider, timestamp::SlotTimestampProvider},
};
use sc_service::Error;
use sc_transaction_pool_api::TransactionPool;
use sp_core::H256;
use tokio::time::{sleep, timeout};

use super::{Client, Pool, Proposer, SelectChain};

/// Transactions that did not fit the last block emit no new import notification.
const POOL_POLL_INTERVAL: Duration = Duration::from_millis(500);
/// If the pool has not processed a block within this time, it missed the notification.
const POOL_UPDATE_TIMEOUT: Duration = Duration::from_secs(3);

pub fn seal(
    client: Arc<Client>,
    select_chain: SelectChain,
    pool: Arc<Pool>,
    proposer: Proposer,
    block_time: Option<Duration>,
) -> Result<impl Future<Output = ()>, Error> {
    // Each item requests a block, and says whether it may be empty.
    let every = |period| stream::repeat(()).then(move |()| sleep(period));
    let waiting = pool.clone();
    let requests = match block_time {
        Some(period) => every(period).map(|()| true).boxed(),
        None => {
            // A transaction that arrives while the pool processes a block counts as ready only after
            // the next one, so a notification gets a block even if nothing is ready.
            let imports = pool.import_notification_stream().ready_chunks(1024).map(|_| true);
            let polls =
                every(POOL_POLL_INTERVAL).filter(move |()| ready(waiting.status().ready > 0));
            stream::select(imports, polls.map(|()| false)).boxed()
        }
    };
    // A first block allows dry runs, which fail on the genesis state, and finalises any block that
    // a crash left unfinalised.
    let requests = stream::once(ready(true)).chain(requests);
    let (commands, commands_stream) = mpsc::unbounded();
    let driver = send_commands(requests, pool.clone(), commands);

    let slot_duration = sc_consensus_aura::slot_duration(&*client)?;
    let clock = client.clone();
    let engine = sc_consensus_manual_seal::run_manual_seal(ManualSealParams {
        block_import: client.clone(),
        env: proposer,
        client,
        pool,
        commands_stream,
        select_chain,
        consensus_data_provider: Some(Box::new(AuraConsensusDataProvider::new_with_slot_duration(
            slot_duration,
        ))),
        // Each block is one slot after the last, whatever the real time.
        create_inherent_data_providers: move |_, ()| {
            let time = SlotTimestampProvider::new_aura(clock.clone());
            ready(time.map_err(|error| error.to_string().into()))
        },
    });
    Ok(future::join(engine, driver).map(drop))
}

/// Seals a block for each request, and finalises it only once the pool has processed it.
///
/// Clients start a transaction's era at the last finalised block, and the pool rejects an era that
/// starts at a block it has not seen ("ancient birth block"). The pool subscribes to blocks
/// asynchronously, so it can miss the first ones. An empty block then brings it up to date.
async fn send_commands(
    mut requests: impl Stream<Item = bool> + Unpin,
    pool: Arc<Pool>,
    commands: mpsc::UnboundedSender<EngineCommand<H256>>,
) {
    // A send fails only once the engine has stopped, and the node with it.
    let send = |command| drop(commands.unbounded_send(command));
    while let Some(mut create_empty) = requests.next().await {
        loop {
            let (sender, result) = oneshot::channel();
            let sender = Some(sender);
            send(EngineCommand::SealNewBlock {
                create_empty,
                finalize: false,
                parent_hash: None,
                sender,
            });
            let hash = match result.await {
                Ok(Ok(block)) => block.hash,
                Ok(Err(sc_consensus_manual_seal::Error::EmptyTransactionPool)) | Err(_) => break,
                Ok(Err(error)) => {
                    log::error!("Cannot seal a block: {error}");
                    break;
                }
            };
            if timeout(POOL_UPDATE_TIMEOUT, pool.ready_at(hash)).await.is_ok() {
                send(EngineCommand::FinalizeBlock { hash, sender: None, justification: None });
                break;
            }
            create_empty = true;
        }
    }
}
