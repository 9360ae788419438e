
//! THIS FILE WAS AUTO-GENERATED USING THE SUBSTRATE BENCHMARK CLI VERSION 64.0.0
//! DATE: 2027-01-05 (Y/M/D)
//! HOSTNAME: `-`, CPU: `AMD EPYC`
//!
//! SHORT-NAME: `extrinsic`, LONG-NAME: `ExtrinsicBase`, RUNTIME: `pairlane`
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
	/// Weight of executing a NO-OP extrinsic, for example `System::remark`.
	/// Calculated by multiplying the *Median* with `1.25` and adding `0`.
	///
	/// Stats nanoseconds:
	///   Min, Max: 130_521, 235_887
	///   Average:  165_602
	///   Median:   161_160
	///   Std-Dev:  21083.22
	///
	/// Percentiles nanoseconds:
	///   99th: 235_887
	///   95th: 202_372
	///   75th: 178_036
	pub const ExtrinsicBaseWeight: Weight =
		Weight::from_parts(WEIGHT_REF_TIME_PER_NANOS.saturating_mul(201_450), 0);
}

#[cfg(test)]
mod test_weights {
	use sp_weights::constants;

	/// Checks that the weight exists and is sane.
	// NOTE: If this test fails but you are sure that the generated values are fine,
	// you can delete it.
	#[test]
	fn sane() {
		let w = super::ExtrinsicBaseWeight::get();

		// At least 10 µs.
		assert!(
			w.ref_time() >= 10u64 * constants::WEIGHT_REF_TIME_PER_MICROS,
			"Weight should be at least 10 µs."
		);
		// At most 1 ms.
		assert!(
			w.ref_time() <= constants::WEIGHT_REF_TIME_PER_MILLIS,
			"Weight should be at most 1 ms."
		);
	}
}
