use frame_support::{derive_impl, parameter_types, traits::ConstU32};
use pairlane_host::EveryBackend;
use pairlane_weights::TestWeights;
use sp_runtime::BuildStorage;

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Bls: crate,
    }
);

#[derive_impl(frame_system::config_preludes::TestDefaultConfig)]
impl frame_system::Config for Test {
    type Block = frame_system::mocking::MockBlock<Test>;
}

parameter_types! {
    pub static MaxScalars: u32 = 12;
}

impl crate::Config for Test {
    type Backend = EveryBackend;
    type WeightInfo = TestWeights<EveryBackend>;
    type MaxScalars = MaxScalars;
    type MaxBinomials = ConstU32<10>;
    type MaxPoints = ConstU32<9>;
    type MaxMessage = ConstU32<100>;
    type MaxPairs = ConstU32<3>;
}

pub fn externalities() -> sp_io::TestExternalities {
    let storage = RuntimeGenesisConfig::default().build_storage().unwrap();
    let mut externalities = sp_io::TestExternalities::new(storage);
    externalities.execute_with(|| System::set_block_number(1));
    externalities
}
