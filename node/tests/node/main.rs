//! End-to-end tests: the real binary, and real nodes over RPC.

mod accumulator;
mod client;
mod commands;
mod docs;
mod examples;
mod groth16;
mod interruptions;
mod network;
mod output;
mod signature;
mod statements;
mod support;
