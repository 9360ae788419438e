//! The contract of `docs/host-functions.md`, held against every implementation of it.

mod golden;
mod implementations;
mod refusals;
mod samples;
mod split;
mod typed;
mod vectors;
