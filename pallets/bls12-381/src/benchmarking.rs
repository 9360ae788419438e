//! The worst case of every function is distinct points and full-width scalars: nothing cancels,
//! no digit is zero more often than by chance, and every check runs to its end.

use alloc::{vec, vec::Vec};

use codec::Encode;
use frame_benchmarking::v2::*;
use frame_system::RawOrigin;
use pairlane_host::{
    Backend, Fr, Function, G1, G2, Group, Point,
    shape::{Item, MAX_DST},
};

use crate::{Call, Config, Event, Pallet, weights::MEASURED_BINOMIALS};

/// Valid arguments for `function`, of `count` items each.
pub(crate) fn arguments<B: Backend>(function: Function, count: u32) -> [Vec<u8>; 2] {
    let (first, second) = function.operation().inputs();
    if first == Item::Byte {
        return [list::<B>(first, count, 0), list::<B>(first, MAX_DST as u32, 1)];
    }
    [list::<B>(first, count, 0), second.map_or(Vec::new(), |item| list::<B>(item, count, 1))]
}

fn list<B: Backend>(item: Item, count: u32, seed: u8) -> Vec<u8> {
    let scalar = |index: u32| Fr::hash(&(seed, index).encode());
    let scalars = || (0..count).map(scalar).collect::<Vec<Fr>>();
    match item {
        Item::Byte => vec![seed; count as usize],
        Item::Scalar => scalars().iter().flat_map(|scalar| scalar.to_bytes()).collect(),
        Item::Point(Group::G1) | Item::Compressed(Group::G1) => points::<B, G1>(item, &scalars()),
        Item::Point(Group::G2) | Item::Compressed(Group::G2) => points::<B, G2>(item, &scalars()),
    }
}

fn points<B: Backend, P: Point>(item: Item, scalars: &[Fr]) -> Vec<u8> {
    let points = P::mul_each::<B>(&vec![P::GENERATOR; scalars.len()], scalars);
    let mut bytes = Vec::new();
    for point in points.expect("the count is within the limit") {
        match item {
            Item::Compressed(_) => bytes.extend(point.compress().as_ref()),
            _ => bytes.extend(point.to_bytes().as_ref()),
        }
    }
    bytes
}

fn top_rung<T: Config>(function: Function) -> u32 {
    match function {
        Function::FrBinomialProduct => MEASURED_BINOMIALS.min(Pallet::<T>::limit(function)),
        _ => Pallet::<T>::limit(function),
    }
}

macro_rules! declare {
    ($($function:ident = $name:ident($($list:ident),+);)+) => {
        #[benchmarks]
        mod benchmarks {
            use super::*;

            $(
                #[benchmark]
                fn $name(n: Linear<1, { top_rung::<T>(Function::$function) }>) {
                    let who: T::AccountId = whitelisted_caller();
                    let lists = arguments::<T::Backend>(Function::$function, n);
                    let [$($list),+, ..] = lists.clone();

                    #[extrinsic_call]
                    _(RawOrigin::Signed(who.clone()), $($list),+);

                    let output = Function::$function.call::<T::Backend>(&lists[0], &lists[1]);
                    let (function, output) = (Function::$function, output.expect("valid lists"));
                    let input_hash = crate::hash_arguments(function, &lists[0], &lists[1]);
                    let event = Event::<T>::Computed { who, output, function, input_hash };
                    frame_system::Pallet::<T>::assert_last_event(event.into());
                }
            )+

            impl_benchmark_test_suite!(Pallet, crate::mock::externalities(), crate::mock::Test);
        }
    };
}
for_each_call!(declare);
