//! Reads a fuzzer's bytes as a recipe for lists. Most changes to a recipe keep its points on the
//! curve, so they reach the arithmetic instead of stopping at the first check.

use ark_bls12_381::{Fq, Fr, g1, g2};
use ark_ec::{
    AffineRepr, CurveGroup,
    short_weierstrass::{Affine, SWCurveConfig},
};
use ark_ff::{Field, PrimeField};
use ark_serialize::{CanonicalSerialize, Compress};
use pairlane_host::{Group, U, shape::Item};

/// The bytes that are left. Past their end it reads zeros.
pub struct Recipe<'a>(pub &'a [u8]);

impl<'a> Recipe<'a> {
    pub fn byte(&mut self) -> u8 {
        self.bytes(1).first().copied().unwrap_or(0)
    }

    fn bytes(&mut self, most: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(most.min(self.0.len()));
        taken
    }

    /// `count` valid encodings, though a point may be outside the subgroup.
    pub fn list(&mut self, item: Item, count: usize) -> Vec<u8> {
        let (group, compress) = match item {
            Item::Byte => return self.bytes(count).to_vec(),
            Item::Scalar => return self.items(count, Compress::No, Self::scalar),
            Item::Compressed(group) => (group, Compress::Yes),
            Item::Point(group) => (group, Compress::No),
        };
        match group {
            Group::G1 => self.items(count, compress, Self::point::<g1::Config>),
            Group::G2 => self.items(count, compress, Self::point::<g2::Config>),
        }
    }

    /// Now and then, breaks a byte of the list or changes its length.
    pub fn damage(&mut self, list: &mut Vec<u8>) {
        let kind = self.byte();
        if kind < 232 {
            return;
        }
        let place = usize::from(u16::from_le_bytes([self.byte(), self.byte()]));
        match kind {
            254.. => list.resize(place % (list.len() + 200), 0),
            // Flags are in a point's first byte.
            248.. => list
                .iter_mut()
                .step_by(48)
                .skip(place % 8)
                .take(1)
                .for_each(|first| *first ^= kind << 5),
            _ => list.iter_mut().skip(place).take(1).for_each(|byte| *byte ^= 1 << (kind % 8)),
        }
    }

    fn items<T: CanonicalSerialize>(
        &mut self,
        count: usize,
        compress: Compress,
        next: fn(&mut Self, &[T]) -> T,
    ) -> Vec<u8> {
        let (mut items, mut bytes) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let item = next(self, &items);
            item.serialize_with_mode(&mut bytes, compress).expect("a vector takes any write");
            items.push(item);
        }
        bytes
    }

    fn earlier<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.iter().rev().nth(usize::from(self.byte()) % items.len().max(1)).copied()
    }

    /// An element whose limbs the fuzzer chooses: as an integer, or in the Montgomery form of
    /// either arithmetic.
    fn element<F: PrimeField>(&mut self) -> F {
        let bits = u64::from(F::MODULUS_BIT_SIZE);
        let radix = [0, bits.next_multiple_of(64), bits.next_multiple_of(52)];
        let (form, length) = (self.byte(), bits.div_ceil(8) as usize);
        let mut integer = self.bytes(length).to_vec();
        integer.resize(length, 0);
        // Runs of ones are what drive carries, and bytes of zero are what a fuzzer makes most.
        integer.iter_mut().filter(|_| form & 4 != 0).for_each(|byte| *byte = !*byte);
        integer[length - 1] &= 0xff >> (8 - (bits - 1) % 8);
        F::from_le_bytes_mod_order(&integer) / F::from(2u8).pow([radix[usize::from(form) % 3]])
    }

    fn scalar(&mut self, before: &[Fr]) -> Fr {
        let near = |base: Fr, step: u8| base + Fr::from(step % 3) - Fr::ONE;
        match self.byte() % 8 {
            0 => before.last().map_or(Fr::from(U), |last| last.square() + Fr::from(U)),
            1 => Fr::from(self.byte() as i8),
            2 => near(Fr::from(U).pow([u64::from(self.byte() % 4)]), self.byte()),
            3 => near(Fr::from(2).pow([u64::from(self.byte())]), self.byte()),
            4 => self.earlier(before).unwrap_or_default(),
            5 => -self.earlier(before).unwrap_or(Fr::ONE),
            _ => self.element(),
        }
    }

    fn point<C>(&mut self, before: &[Affine<C>]) -> Affine<C>
    where
        C: SWCurveConfig<BaseField: Field<BasePrimeField = Fq>>,
    {
        let generator = Affine::<C>::generator();
        let last = before.last().copied().unwrap_or(generator);
        match self.byte() % 32 {
            0..12 => (last + last + generator).into_affine(),
            12..16 => self.earlier(before).unwrap_or(generator),
            16..20 => -self.earlier(before).unwrap_or(generator),
            20..24 => (last + self.earlier(before).unwrap_or(generator)).into_affine(),
            24..26 => Affine::identity(),
            26..28 => generator.mul_bigint([u64::from(self.byte())]).into_affine(),
            28 => self.on_curve::<C>().clear_cofactor(),
            29 => self.on_curve::<C>().mul_bigint(Fr::MODULUS).into_affine(),
            30 => self.of_small_order(),
            _ => self.on_curve(),
        }
    }

    /// The first point from an x of the fuzzer's. It is almost never in the subgroup.
    fn on_curve<C>(&mut self) -> Affine<C>
    where
        C: SWCurveConfig<BaseField: Field<BasePrimeField = Fq>>,
    {
        let parts: Vec<Fq> =
            (0..C::BaseField::extension_degree()).map(|_| self.element()).collect();
        let x =
            C::BaseField::from_base_prime_field_elems(parts).expect("there is one for each part");
        let mut candidates = std::iter::successors(Some(x), |x| Some(*x + C::BaseField::ONE));
        let point = candidates.find_map(|x| Affine::get_point_from_x_unchecked(x, false));
        point.expect("the search is endless")
    }

    /// A point whose multiples soon repeat, which sends the formulas into their exceptions.
    fn of_small_order<C>(&mut self) -> Affine<C>
    where
        C: SWCurveConfig<BaseField: Field<BasePrimeField = Fq>>,
    {
        let primes = if C::BaseField::extension_degree() == 1 { [3u32, 11] } else { [13, 23] };
        let prime = primes[usize::from(self.byte() % 2)];
        let limbs = C::COFACTOR.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>();
        let mut cofactor = num_bigint::BigUint::from_bytes_le(&limbs);
        while &cofactor % prime == 0u8.into() {
            cofactor /= prime;
        }
        let torsion = self.on_curve::<C>().mul_bigint(Fr::MODULUS).into_affine();
        torsion.mul_bigint(cofactor.to_u64_digits()).into_affine()
    }
}
