//! Integers as little-endian limbs of any width.

/// The same integer in limbs of `to` bits, from limbs of `from` bits.
#[inline(always)]
pub const fn repack<const IN: usize, const OUT: usize>(
    limbs: [u64; IN],
    from: usize,
    to: usize,
) -> [u64; OUT] {
    let mut out = [0; OUT];
    let mut index = 0;
    while index < OUT {
        let (source, shift) = (index * to / from, index * to % from);
        let low = if source < IN { limbs[source] as u128 } else { 0 };
        let middle = if source + 1 < IN { limbs[source + 1] as u128 } else { 0 };
        let high = if source + 2 < IN && 2 * from < 128 {
            (limbs[source + 2] as u128) << (2 * from)
        } else {
            0
        };
        out[index] = ((low | middle << from | high) >> shift) as u64 & (u64::MAX >> (64 - to));
        index += 1;
    }
    out
}
