use std::{sync::mpsc, thread, time::Duration};

use clap::Parser;
use pairlane_client::{Call, Connection, dev};
use sc_cli::SubstrateCli;
use subxt::config::SubstrateExtrinsicParamsBuilder;
use tokio::runtime::{Builder, Runtime};

use crate::cli::{Cli, Node};

/// Long enough for the sealer to author its first block.
const WORKER_STALL: Duration = Duration::from_secs(5);

/// The pool subscribes to new blocks from a task on Tokio's workers, and the sealer has its own
/// thread. Stalling the only worker forces the first block to precede the subscription.
#[test]
fn a_dev_node_accepts_a_transaction_when_its_pool_subscribes_after_the_first_block() {
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let arguments = format!(
        "pairlane --dev --tmp --rpc-port={} --listen-addr=/ip4/127.0.0.1/tcp/0 --no-mdns \
         --no-prometheus --no-telemetry",
        address.port()
    );
    let cli = Cli::parse_from(arguments.split_whitespace());
    let node_runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let config = Node.create_configuration(&cli.run, node_runtime.handle().clone()).unwrap();

    let (release, stall) = mpsc::channel::<()>();
    node_runtime.spawn(async move { stall.recv() });
    let tasks = node_runtime.block_on(async { super::start(config, None).unwrap() });
    thread::sleep(WORKER_STALL);
    drop(release);

    Runtime::new().unwrap().block_on(async {
        let chain = Connection::open(&format!("ws://{address}")).await.unwrap();
        // subxt's default era, like most clients', starts at the last finalised block.
        let (call, at) =
            (Call::new("System", "remark", b"first".to_vec()), chain.at().await.unwrap());
        let parameters = SubstrateExtrinsicParamsBuilder::new().mortal(32).build();
        let progress = at.tx().sign_and_submit_then_watch(&call, &dev::alice(), parameters).await;
        progress.unwrap().wait_for_finalized_success().await.unwrap();
    });
    drop(tasks);
    node_runtime.shutdown_background();
}
