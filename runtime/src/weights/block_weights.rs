
//! THIS FILE WAS AUTO-GENERATED USING THE SUBSTRATE BENCHMARK CLI VERSION 64.0.0
//! DATE: 2027-01-05 (Y/M/D)
//! HOSTNAME: `-`, CPU: `AMD EPYC`
//!
//! SHORT-NAME: `block`, LONG-NAME: `BlockExecution`, RUNTIME: `pairlane`
//! WARMUPS: `5`, REPEAT: `50`
//! WEIGHT-PATH: `runtime/src/weights`
//! WEIGHT-METRIC: `Median`, WEIGHT-MUL: `1.25`, WEIGHT-ADD: `0`

// Executed Command:
//   pairlane
//   benchmark
//   overhead
//   --dev
//   --hostname-override=-
//   --weight-path=runtime/src/weights
//   --warmup=5
//   --repeat=50
//   --max-ext-per-block=2000
//   --metric=median
//   --mul=1.25

use sp_core::parameter_types;
use sp_weights::{constants::WEIGHT_REF_TIME_PER_NANOS, Weight};

parameter_types! {
	/// Weight of executing an empty block.
	/// Calculated by multiplying the *Median* with `1.25` and adding `0`.
	///
	/// Stats nanoseconds:
	///   Min, Max: 187_079, 3_270_658
	///   Average:  295_868
	///   Median:   211_836
	///   Std-Dev:  429371.38
	///
	/// Percentiles nanoseconds:
	///   99th: 3_270_658
	///   95th: 360_738
	///   75th: 243_383
	pub const BlockExecutionWeight: Weight =
		Weight::from_parts(WEIGHT_REF_TIME_PER_NANOS.saturating_mul(264_795), 0);
}

#[cfg(test)]
mod test_weights {
	use sp_weights::constants;

	/// Checks that the weight exists and is sane.
	// NOTE: If this test fails but you are sure that the generated values are fine,
	// you can delete it.
	#[test]
	fn sane() {
		let w = super::BlockExecutionWeight::get();

		// At least 100 µs.
		assert!(
			w.ref_time() >= 100u64 * constants::WEIGHT_REF_TIME_PER_MICROS,
			"Weight should be at least 100 µs."
		);
		// At most 50 ms.
		assert!(
			w.ref_time() <= 50u64 * constants::WEIGHT_REF_TIME_PER_MILLIS,
			"Weight should be at most 50 ms."
		);
	}
}
