//! What the finalised blocks held, and how long they took.

use std::ops::Range;

use anyhow::{Result, ensure};
use frame_support::storage::storage_prefix;
use sp_core::H256;

use super::{loads::Load, node::Node};
use crate::{
    chain::{Events, events_key, outcomes},
    table::Table,
};

/// A block's worth of one load, by its nonces.
pub type Round<'a> = (&'a Load, Range<u32>);

pub struct Block<'a> {
    pub number: u32,
    hash: H256,
    /// The load that fills it, if it is full.
    pub load: Option<&'a Load>,
    calls: usize,
    /// Its weight in milliseconds, as are the times.
    pub weight: f64,
    /// On the slower validator and on the faster, each of which did only one of the two.
    authored: [Option<f64>; 2],
    pub imported: [Option<f64>; 2],
    /// Its best import on a new node.
    synced: Option<f64>,
}

/// Reads the blocks up to `last`. It fails if the validators differ on one, or if a call did not
/// end as it should.
pub async fn read<'a>(
    validators: &[Node; 2],
    last: u32,
    rounds: &[Round<'a>],
) -> Result<Vec<Block<'a>>> {
    let [slow, fast] = validators;
    let (authored, imported) =
        (validators.each_ref().map(Node::authored), validators.each_ref().map(Node::imported));
    let (mut blocks, mut nonce) = (Vec::new(), 0);
    for number in 1..=last {
        let (hash, at) = (slow.hash(number).await?, Some(fast.hash(number).await?));
        let header = slow.header(Some(hash)).await?;
        ensure!(header == fast.header(at).await?, "the validators differ on block {number}");

        let outcomes = outcomes(&fast.storage::<Events>(&events_key(), at).await?);
        let nonces = nonce..nonce + outcomes.len() as u32;
        nonce = nonces.end;
        for (nonce, (succeeded, _)) in nonces.clone().zip(outcomes) {
            let round = rounds.iter().find(|(_, nonces)| nonces.contains(&nonce));
            let is_right = succeeded == round.is_none_or(|(load, _)| load.case.succeeds);
            ensure!(is_right, "a call in block {number} has the wrong outcome");
        }
        let weight: frame_system::ConsumedWeight =
            fast.storage(&storage_prefix(b"System", b"BlockWeight"), at).await?;
        blocks.push(Block {
            number,
            hash,
            load: rounds.iter().find(|round| round.1 == nonces).map(|round| round.0),
            calls: nonces.len(),
            weight: weight.total().ref_time() as f64 / 1e9,
            authored: authored
                .each_ref()
                .map(|times| times.get(&header.parent_hash.to_string()).copied()),
            imported: imported.each_ref().map(|times| times.get(&format!("{hash:?}")).copied()),
            synced: None,
        });
    }
    Ok(blocks)
}

/// Adds the times in which a new node imported the blocks.
pub fn add_sync(blocks: &mut [Block], node: &Node) {
    let times = node.imported();
    for block in blocks {
        let time = times.get(&format!("{:?}", block.hash)).copied();
        block.synced = time.into_iter().chain(block.synced).reduce(f64::min);
    }
}

impl Block<'_> {
    /// The share of its weight that its best import took on a node as slow as the weights allow.
    pub fn share(&self, scale: f64) -> f64 {
        let best = self.imported[0].into_iter().chain(self.synced).reduce(f64::min);
        best.unwrap_or(f64::INFINITY) / scale / self.weight
    }
}

pub fn table(blocks: &[Block], loads: &[&Load], validators: &[Node; 2], scale: f64) -> Table {
    let note = "The longest time for each kind of block. The last column is the highest share of \
        its weight that a block's best import took on the slower arithmetic, after calibration.";
    let mut table = Table::new("Blocks", note);
    for load in loads.iter().copied().map(Some).chain([None]) {
        let name = |load: Option<&Load>| load.map_or("not full".into(), |load| load.name.clone());
        let blocks: Vec<_> = blocks.iter().filter(|block| name(block.load) == name(load)).collect();
        let most = |value: &dyn Fn(&Block) -> Option<f64>| {
            blocks.iter().filter_map(|block| value(block)).reduce(f64::max)
        };
        let calls = blocks.first().filter(|_| load.is_some()).map(|block| block.calls);
        table
            .row()
            .cell("filled with", &*name(load))
            .cell("blocks", blocks.len())
            .cell("calls", calls);
        table.cell(
            "proofs",
            load.and_then(Load::proofs).zip(calls).map(|(each, calls)| each * calls),
        );
        table.cell("weight ms", most(&|block| Some(block.weight)));
        for (index, node) in validators.iter().enumerate() {
            table
                .cell(format!("authoring ms, {}", node.name), most(&|block| block.authored[index]));
            table.cell(format!("import ms, {}", node.name), most(&|block| block.imported[index]));
        }
        table.cell("% of weight", most(&|block| Some(100.0 * block.share(scale))));
    }
    table
}
