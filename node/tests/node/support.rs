//! Runs the binary as a user would.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
};

use pairlane_accumulator::{Setup, testing::KnownTau};
use pairlane_client::{Connection, DevNode, Keypair};
use pairlane_host::{G1, G2, Host, Point};
use subxt::rpcs::rpc_params;

pub const BINARY: &str = env!("CARGO_BIN_EXE_pairlane");

/// A fresh dev chain. Starting one compiles the runtime, so let a test do many things with it.
pub async fn dev_node() -> (DevNode, Connection) {
    let node = DevNode::start(BINARY).await.unwrap();
    let connection = node.connect().await.unwrap();
    (node, connection)
}

/// How many transactions `signer` has had accepted.
pub async fn count_transactions(chain: &Connection, signer: &Keypair) -> u64 {
    chain.get_next_nonce(&signer.public_key().to_account_id()).await.unwrap()
}

/// A finished command.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        Self::from_output(command.output().unwrap())
    }

    pub fn wait_for(child: Child) -> Self {
        Self::from_output(child.wait_with_output().unwrap())
    }

    fn from_output(output: Output) -> Self {
        Self {
            status: output.status.code().expect("no signal ended the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    /// Asserts a refusal whose message holds `cause`.
    #[track_caller]
    pub fn refuses(self, cause: &str) {
        assert!(self.status == 2 && self.stderr.contains(cause), "wanted {cause:?}: {self:#?}");
    }

    /// Standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The hash of every value that a pallet stores, by key.
pub async fn pallet_storage(connection: &Connection, pallet: &str) -> BTreeMap<String, String> {
    let prefix = format!("0x{}", hex::encode(sp_crypto_hashing::twox_128(pallet.as_bytes())));
    let rpc = connection.rpc();
    let keys: Vec<String> = rpc.request("state_getKeys", rpc_params![prefix]).await.unwrap();
    let mut storage = BTreeMap::new();
    for key in keys {
        let hash = rpc.request("state_getStorageHash", rpc_params![&key]).await.unwrap();
        storage.insert(key, hash);
    }
    storage
}

/// A scratch folder in which commands run, against one node if there is one.
pub struct Desk {
    folder: tempfile::TempDir,
    url: String,
}

impl Desk {
    /// Has the circom fixtures in it.
    pub fn new(node: Option<&DevNode>) -> Self {
        let url = node.map_or_else(closed_url, |node| node.url().into());
        let desk = Self { folder: tempfile::tempdir().unwrap(), url };
        for entry in fs::read_dir(repository("primitives/groth16/fixtures/circom")).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), desk.path(entry.file_name())).unwrap();
        }
        desk
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `pairlane` with these words.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(BINARY).args(arguments.split_whitespace()))
    }

    /// Starts `pairlane` with these words, and captures its output.
    pub fn spawn(&self, arguments: &str) -> Child {
        let mut command = self.command(BINARY);
        command.args(arguments.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// Writes a setup of the default `KnownTau` with these numbers of powers.
    pub fn write_setup(&self, name: &str, g1_count: usize, g2_count: usize) -> Setup {
        let setup = KnownTau::default().setup::<Host>(g1_count, g2_count).unwrap();
        self.write_powers(name, setup.powers(), setup.powers());
        setup
    }

    pub fn write_powers(&self, name: &str, g1: &[G1], g2: &[G2]) {
        let g1: Vec<_> = g1.iter().map(|point| hex::encode(point.compress())).collect();
        let g2: Vec<_> = g2.iter().map(|point| hex::encode(point.compress())).collect();
        self.write(name, serde_json::json!({ "g1_monomial": g1, "g2_monomial": g2 }).to_string());
    }

    /// Runs a shell script that stops at its first failure, with `pairlane` on its path.
    pub fn script(&self, script: &str) -> Run {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        Run::of(self.command("sh").args(["-exc", script]).env("PATH", path))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env("PAIRLANE_URL", &self.url)
            .env_remove("PAIRLANE_SURI");
        command
    }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A loopback port that was just ours, and so has nothing behind it.
fn closed_url() -> String {
    format!("ws://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}
