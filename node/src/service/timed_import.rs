//! Logs how long each block from the network takes to execute and store.

use std::time::Instant;

use pairlane_runtime::OpaqueBlock as Block;
use sc_consensus::{BlockCheckParams, BlockImport, BlockImportParams, ImportResult};

/// The importer `I`, timed. `--log import-time=debug` shows the times.
pub struct Timed<I>(pub I);

#[async_trait::async_trait]
impl<I: BlockImport<Block> + Send + Sync> BlockImport<Block> for Timed<I> {
    type Error = I::Error;

    async fn check_block(&self, block: BlockCheckParams<Block>) -> Result<ImportResult, I::Error> {
        self.0.check_block(block).await
    }

    async fn import_block(
        &self,
        block: BlockImportParams<Block>,
    ) -> Result<ImportResult, I::Error> {
        let (hash, start) = (block.post_hash(), Instant::now());
        let result = self.0.import_block(block).await;
        if let Ok(ImportResult::Imported(_)) = result {
            let micros = start.elapsed().as_micros();
            log::debug!(target: "import-time", "Block {hash:?} took {micros} µs to import");
        }
        result
    }
}
