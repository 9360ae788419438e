//! A throwaway node, for the demo and for tests.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};

use crate::Connection;

/// Keeps a node's sockets on loopback, on free ports.
const THROWAWAY: &[&str] = &[
    "--exit-with-stdin",
    "--rpc-port=0",
    "--listen-addr=/ip4/127.0.0.1/tcp/0",
    "--no-mdns",
    "--no-prometheus",
    "--no-telemetry",
];
const RPC_LOG: &str = "Running JSON-RPC server: addr=";
const START_TIMEOUT: Duration = Duration::from_secs(300);
const STOP_TIMEOUT: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(20);

/// A node in a child process. It stops when dropped, and also if this process is killed, because
/// it exits as soon as its standard input closes.
pub struct DevNode {
    child: Child,
    log: Arc<Mutex<String>>,
    log_reader: JoinHandle<()>,
    url: String,
}

impl DevNode {
    /// Starts `binary --dev`, and waits until it serves RPC.
    pub async fn start(binary: impl AsRef<OsStr>) -> Result<Self> {
        Self::start_with(binary, &["--dev"]).await
    }

    /// Starts `binary` with these arguments, and waits until it serves RPC. Its state is in a
    /// temporary folder, unless they have a `--base-path`.
    pub async fn start_with(binary: impl AsRef<OsStr>, arguments: &[&str]) -> Result<Self> {
        let has_folder = arguments.iter().any(|argument| argument.starts_with("--base-path"));
        let mut child = Command::new(&binary)
            .args(THROWAWAY)
            .args((!has_folder).then_some("--tmp"))
            .args(arguments)
            .env_remove("RUST_LOG")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", binary.as_ref().display()))?;
        let stderr = BufReader::new(child.stderr.take().context("the node has no log")?);
        let log = Arc::new(Mutex::new(String::new()));
        let writer = log.clone();
        let log_reader = thread::spawn(move || {
            for line in stderr.lines().map_while(Result::ok) {
                writer.lock().iter_mut().for_each(|log| log.extend([&line, "\n"]));
            }
        });
        let mut node = Self { child, log, log_reader, url: String::new() };
        node.url = format!("ws://{}", node.rpc_address().await?);
        Ok(node)
    }

    async fn rpc_address(&self) -> Result<String> {
        let start = Instant::now();
        loop {
            let (stopped, log) = (self.log_reader.is_finished(), self.log());
            if let Some((_, rest)) = log.split_once(RPC_LOG) {
                return Ok(rest.chars().take_while(|c| !",\n".contains(*c)).collect());
            }
            if stopped || start.elapsed() > START_TIMEOUT {
                bail!("the node did not start. Its log:\n{log}");
            }
            tokio::time::sleep(POLL).await;
        }
    }

    /// Its WebSocket address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Connects to it.
    pub async fn connect(&self) -> Result<Connection> {
        Connection::open(&self.url).await
    }

    /// The id of its process.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Ends it at once, as a crash would.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// What it has logged so far.
    pub fn log(&self) -> String {
        self.log.lock().map(|log| log.clone()).unwrap_or_default()
    }
}

impl Drop for DevNode {
    fn drop(&mut self) {
        // Asking first lets the node remove its temporary folder.
        drop(self.child.stdin.take());
        let start = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && start.elapsed() < STOP_TIMEOUT {
            thread::sleep(POLL);
        }
        self.kill();
    }
}
