//! The verifier, and the readers of provers' files.

mod files;
mod verification;
