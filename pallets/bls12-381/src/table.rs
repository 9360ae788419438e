//! The list of calls, from which their weight functions and benchmarks are made.

/// Hands every call to `$consumer`, as `Function = name(arguments);`.
macro_rules! for_each_call {
    ($consumer:ident) => {
        $consumer! {
            FrMul = fr_mul(a, b);
            FrAdd = fr_add(a, b);
            FrInverse = fr_inverse(a);
            FrInnerProduct = fr_inner_product(a, b);
            FrBinomialProduct = fr_binomial_product(a);
            G1Decompress = g1_decompress(points);
            G1Validate = g1_validate(points);
            G1Msm = g1_msm(points, scalars);
            G1MsmUnchecked = g1_msm_unchecked(points, scalars);
            G1MulEach = g1_mul_each(points, scalars);
            G1MulEachUnchecked = g1_mul_each_unchecked(points, scalars);
            G1Sum = g1_sum(points);
            G1SumUnchecked = g1_sum_unchecked(points);
            G2Decompress = g2_decompress(points);
            G2Validate = g2_validate(points);
            G2Msm = g2_msm(points, scalars);
            G2MsmUnchecked = g2_msm_unchecked(points, scalars);
            G2MulEach = g2_mul_each(points, scalars);
            G2MulEachUnchecked = g2_mul_each_unchecked(points, scalars);
            G2Sum = g2_sum(points);
            G2SumUnchecked = g2_sum_unchecked(points);
            Pairing = pairing(g1s, g2s);
            PairingUnchecked = pairing_unchecked(g1s, g2s);
            PairingCheck = pairing_check(g1s, g2s);
            PairingCheckUnchecked = pairing_check_unchecked(g1s, g2s);
            HashToG1 = hash_to_g1(message, dst);
            HashToG2 = hash_to_g2(message, dst);
        }
    };
}
