//! The client commands of `pairlane` and `pairlane-cli`, and the RPC connection that they share.
//!
//! Nothing here depends on a runtime: calls, events and errors are found by name in the metadata
//! of whichever chain is at the other end.

pub mod accumulator;
mod args;
mod call;
mod command;
mod connection;
pub mod demo;
mod dev_node;
pub mod eval;
mod files;
pub mod groth16;
mod output;
mod output_file;
mod receipt;
mod submitter;
mod transaction;

pub use args::{EngineArgs, NodeArgs, Sender};
pub use call::Call;
pub use command::{Command, block_on};
pub use connection::Connection;
pub use dev_node::DevNode;
pub use output::{EXIT_STATUS_HELP, Outcome, Output, parse_arguments};
pub use receipt::{Event, Failure, Receipt};
pub use submitter::Submitter;
pub use subxt::utils::{AccountId32, H256};
pub use subxt_signer::sr25519::{Keypair, dev};
