//! The setups that a chain stores.

use anyhow::{Context, Result, ensure};
use codec::Decode;
use pairlane_accumulator::Setup;
use pairlane_host::{G1, Group, Point};

use super::calls::{self, PALLET, Record};
use crate::Connection;

/// The pallet's `SetupInfo`.
#[derive(Decode)]
pub struct StoredSetup {
    tau_g1: [u8; 96],
    _tau_g2: [u8; 192],
    /// The stored and the announced power counts, in G1 and in G2.
    powers: [(u32, u32); 2],
    _user_count: u64,
    #[codec(skip)]
    pub id: u32,
    #[codec(skip)]
    pub is_disabled: bool,
}

impl StoredSetup {
    /// Reads a setup, disabled or not.
    pub async fn fetch(chain: &Connection, id: u32) -> Result<Option<Self>> {
        let metadata = chain.at().await?.metadata();
        let storage = metadata.pallet_by_name(PALLET).and_then(|pallet| pallet.storage());
        for (item, is_disabled) in [("Setups", false), ("DisabledSetups", true)] {
            // A chain's runtime may lack `disable_setup`.
            let is_present = storage.is_some_and(|storage| storage.entry_by_name(item).is_some());
            if is_present && let Some(setup) = chain.storage::<Self>(PALLET, item, (id,)).await? {
                return Ok(Some(Self { id, is_disabled, ..setup }));
            }
        }
        Ok(None)
    }

    /// Every setup with this τ in G1.
    pub async fn fetch_all(chain: &Connection, tau_g1: G1) -> Result<Vec<Self>> {
        let mut setups = Vec::new();
        for id in 0..chain.storage(PALLET, "NextSetup", ()).await?.unwrap_or(0u32) {
            setups.extend(Self::fetch(chain, id).await?.filter(|setup| setup.get_tau() == tau_g1));
        }
        Ok(setups)
    }

    /// Every setup with the τ of `setup`, unless one is disabled: a leak of τ affects them all.
    pub async fn fetch_usable(chain: &Connection, setup: &Setup) -> Result<Vec<Self>> {
        let setups = Self::fetch_all(chain, setup.tau().point()).await?;
        setups.iter().try_for_each(Self::ensure_enabled)?;
        Ok(setups)
    }

    pub fn get_tau(&self) -> G1 {
        G1::from_trusted_bytes(self.tau_g1)
    }

    pub fn get_stored_counts(&self) -> [u32; 2] {
        self.powers.map(|(stored, _)| stored)
    }

    pub fn get_total_counts(&self) -> [u32; 2] {
        self.powers.map(|(_, total)| total)
    }

    fn ensure_enabled(&self) -> Result<()> {
        ensure!(!self.is_disabled, "setup {} is disabled, because its tau may be known", self.id);
        Ok(())
    }
}

/// The ID of the largest complete setup with the τ of `setup`, for an accumulator in `group`. The
/// powers in the other group count first: they bound the elements of each call.
pub async fn find_largest_setup(chain: &Connection, setup: &Setup, group: Group) -> Result<u32> {
    let setups = StoredSetup::fetch_usable(chain, setup).await?.into_iter();
    let complete = setups.filter(|setup| setup.get_stored_counts() == setup.get_total_counts());
    let largest = complete.max_by_key(|setup| match (group, setup.get_total_counts()) {
        (Group::G1, [g1, g2]) => (g2, g1),
        (Group::G2, [g1, g2]) => (g1, g2),
    });
    let largest =
        largest.context("the chain does not have this setup; see `accumulator register-setup`");
    Ok(largest?.id)
}

/// Reads accumulator `id`, and checks that its setup is enabled and has the τ of `setup`.
pub async fn fetch_record_under(chain: &Connection, id: u64, setup: &Setup) -> Result<Record> {
    let record = calls::record(chain, id).await?;
    let stored = StoredSetup::fetch(chain, record.setup).await?;
    let stored = stored.with_context(|| format!("the chain has no setup {}", record.setup))?;
    stored.ensure_enabled()?;
    ensure!(
        stored.get_tau() == setup.tau().point(),
        "accumulator {id} is under setup {}; give that setup's file with --setup",
        record.setup
    );
    Ok(record)
}
