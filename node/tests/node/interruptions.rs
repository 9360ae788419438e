//! Commands that are interrupted, and then run again.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    process::Child,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use pairlane_client::{DevNode, accumulator::calls, dev};
use subxt::rpcs::rpc_params;

use crate::support::{BINARY, Desk, Run, count_transactions, dev_node};

const ADD: &str = "accumulator add --id 0 --set set.txt --elements new.txt";

/// Runs `ADD` through a proxy that forwards only `read_limit` reads, in both directions together. It
/// then calls `interrupt` and closes the connection. Returns the client's exit status.
fn run_until_disconnect(
    desk: &Desk,
    node: &DevNode,
    read_limit: usize,
    interrupt: fn(&mut Child),
) -> Option<i32> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client = desk.spawn(&format!("{ADD} --url ws://{}", listener.local_addr().unwrap()));
    let (inbound, _) = listener.accept().unwrap();
    let outbound = TcpStream::connect(node.url().trim_start_matches("ws://")).unwrap();
    let (read_count, (stopped, on_stop)) = (&AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        for (mut from, mut to) in [(&inbound, &outbound), (&outbound, &inbound)] {
            let stopped = stopped.clone();
            to.set_nodelay(true).unwrap();
            scope.spawn(move || {
                let mut buffer = vec![0; 1 << 20];
                while let Ok(length @ 1..) = from.read(&mut buffer)
                    && read_count.fetch_add(1, Ordering::SeqCst) < read_limit
                    && to.write_all(&buffer[..length]).is_ok()
                {}
                stopped.send(()).unwrap();
            });
        }
        on_stop.recv().unwrap();
        if read_count.load(Ordering::SeqCst) > read_limit {
            interrupt(&mut client);
        }
        for stream in [&inbound, &outbound] {
            let _ = stream.shutdown(Shutdown::Both);
        }
    });
    client.wait_with_output().unwrap().status.code()
}

async fn wait_until<T>(poll: impl AsyncFn() -> Option<T>) -> T {
    let wait = async {
        loop {
            match poll().await {
                Some(value) => return value,
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    };
    tokio::time::timeout(Duration::from_secs(300), wait).await.unwrap()
}

#[track_caller]
fn assert_file_equals_chain(desk: &Desk, expected: &str) {
    assert_eq!(desk.read("set.txt"), expected);
    let commitment = desk.run("accumulator commit --set set.txt").exits(0).stdout;
    assert!(desk.run("accumulator show --id 0").exits(0).stdout.ends_with(&commitment));
}

#[tokio::test(flavor = "multi_thread")]
async fn add_finishes_after_a_kill_or_a_lost_connection_at_any_step() {
    let (node, chain) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let mut expected = String::new();
    desk.write("set.txt", "");
    desk.run("accumulator create --set set.txt").exits(0);

    let (mut statuses, interrupts) =
        (Vec::new(), [|client: &mut Child| client.kill().unwrap(), |_: &mut Child| ()]);
    while statuses.last() != Some(&Some(0)) {
        let step = statuses.len();
        desk.write("new.txt", format!("member {step}"));
        statuses.push(run_until_disconnect(&desk, &node, step, interrupts[step % 2]));
        desk.run(ADD).exits(0);
        expected += &format!("member {step}\n");
        assert_file_equals_chain(&desk, &expected);
    }
    assert!(
        [None, Some(2), Some(3)].iter().all(|status| statuses.contains(status)),
        "{statuses:?}"
    );
    assert_eq!(count_transactions(&chain, &dev::alice()).await, 1 + statuses.len() as u64);

    // A node that crashes can lose its last blocks, which leaves the file ahead of the chain.
    desk.write("new.txt", "last");
    expected += "last\n";
    desk.write("set.txt", &expected);
    desk.run(ADD).exits(0);
    assert_file_equals_chain(&desk, &expected);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unknown_outcome_exits_3_with_the_hash() {
    let desk = Desk::new(None);
    let base_path = format!("--base-path={}", desk.path("chain").display());
    let start = async |extra: &[&str]| {
        DevNode::start_with(BINARY, &[&["--dev", &base_path], extra].concat()).await.unwrap()
    };
    desk.write("set.txt", "red\n");
    desk.write("new.txt", "blue\n");
    let node = start(&[]).await;
    desk.run(&format!("accumulator create --set set.txt --url {}", node.url())).exits(0);
    drop(node);

    let mut node = start(&["--dev-block-time=3600000"]).await;
    let (chain, url) = (node.connect().await.unwrap(), format!("--url {}", node.url()));
    // The node seals and finalises a block as it starts.
    let log = node.log();
    let (_, stored_height) = log.split_once("Highest known block at #").unwrap();
    let stored_height: u64 = stored_height.split_whitespace().next().unwrap().parse().unwrap();
    wait_until(async || (chain.at().await.unwrap().block_number() > stored_height).then_some(()))
        .await;
    let client = desk.spawn(&format!("{ADD} {url}"));
    let pending = wait_until(async || {
        let pool: Vec<sp_core::Bytes> =
            chain.rpc().request("author_pendingExtrinsics", rpc_params![]).await.unwrap();
        pool.first().map(|transaction| hex::encode(sp_crypto_hashing::blake2_256(transaction)))
    })
    .await;
    let create = format!("accumulator create --set new.txt --suri //Bob --timeout 1 {url}");
    assert!(desk.run(&create).exits(3).stderr.contains("not final after 1s"));
    node.kill();
    assert!(Run::wait_for(client).exits(3).stderr.contains(&pending));
    assert_eq!(desk.read("set.txt"), "red\n");

    let node = start(&[]).await;
    desk.run(&format!("{ADD} --url {}", node.url())).exits(0);
    assert_eq!(desk.read("set.txt"), "red\nblue\n");
}

#[tokio::test(flavor = "multi_thread")]
async fn register_setup_resumes() {
    let (node, chain) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let setup = desk.write_setup("setup.json", 130, 3);
    for call in [calls::begin_setup(&setup), calls::extend_setup(1, &setup, [0, 0], 64).remove(0)] {
        let call = call.through_sudo(&chain).await.unwrap();
        chain.submit(&call, &dev::alice()).await.unwrap().success().unwrap();
    }
    for _ in 0..2 {
        let run = desk.run("accumulator register-setup --setup setup.json").exits(0);
        assert_eq!(run.stdout, "registered setup 1\n");
        assert_eq!(count_transactions(&chain, &dev::alice()).await, 4);
    }
}
