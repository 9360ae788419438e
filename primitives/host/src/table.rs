//! The one list of host functions, from which their names, wrappers and dispatch are made.

/// Hands every function to `$consumer`, as `Variant = name(arguments) -> Output, operation;`.
macro_rules! for_each_function {
    ($consumer:ident) => {
        $consumer! {
            /// aᵢ·bᵢ for each i.
            FrMul = fr_mul(a, b) -> Vec<u8>, FrMul;
            /// aᵢ + bᵢ for each i.
            FrAdd = fr_add(a, b) -> Vec<u8>, FrAdd;
            /// 1/aᵢ for each i. Zero is refused.
            FrInverse = fr_inverse(a) -> Vec<u8>, FrInverse;
            /// Σ aᵢ·bᵢ.
            FrInnerProduct = fr_inner_product(a, b) -> Vec<u8>, FrInnerProduct;
            /// The n + 1 coefficients of ∏(x + aᵢ), lowest first.
            FrBinomialProduct = fr_binomial_product(a) -> Vec<u8>, FrBinomialProduct;
            /// Compressed G1 points, validated and uncompressed.
            G1Decompress = g1_decompress(points) -> Vec<u8>, Decompress(G1);
            /// Uncompressed G1 points, unchanged once validated.
            G1Validate = g1_validate(points) -> Vec<u8>, Validate(G1);
            /// Σ sᵢ·Pᵢ in G1.
            G1Msm = g1_msm(points, scalars) -> Vec<u8>, Msm(G1, Checked);
            /// Σ sᵢ·Pᵢ in G1, with no subgroup test: for points validated before.
            G1MsmUnchecked = g1_msm_unchecked(points, scalars) -> Vec<u8>, Msm(G1, Unchecked);
            /// Each sᵢ·Pᵢ in G1.
            G1MulEach = g1_mul_each(points, scalars) -> Vec<u8>, MulEach(G1, Checked);
            /// Each sᵢ·Pᵢ in G1, with no subgroup test: for points validated before.
            G1MulEachUnchecked = g1_mul_each_unchecked(points, scalars) -> Vec<u8>, MulEach(G1, Unchecked);
            /// Σ Pᵢ in G1.
            G1Sum = g1_sum(points) -> Vec<u8>, Sum(G1, Checked);
            /// Σ Pᵢ in G1, with no subgroup test: for points validated before.
            G1SumUnchecked = g1_sum_unchecked(points) -> Vec<u8>, Sum(G1, Unchecked);
            /// Compressed G2 points, validated and uncompressed.
            G2Decompress = g2_decompress(points) -> Vec<u8>, Decompress(G2);
            /// Uncompressed G2 points, unchanged once validated.
            G2Validate = g2_validate(points) -> Vec<u8>, Validate(G2);
            /// Σ sᵢ·Pᵢ in G2.
            G2Msm = g2_msm(points, scalars) -> Vec<u8>, Msm(G2, Checked);
            /// Σ sᵢ·Pᵢ in G2, with no subgroup test: for points validated before.
            G2MsmUnchecked = g2_msm_unchecked(points, scalars) -> Vec<u8>, Msm(G2, Unchecked);
            /// Each sᵢ·Pᵢ in G2.
            G2MulEach = g2_mul_each(points, scalars) -> Vec<u8>, MulEach(G2, Checked);
            /// Each sᵢ·Pᵢ in G2, with no subgroup test: for points validated before.
            G2MulEachUnchecked = g2_mul_each_unchecked(points, scalars) -> Vec<u8>, MulEach(G2, Unchecked);
            /// Σ Pᵢ in G2.
            G2Sum = g2_sum(points) -> Vec<u8>, Sum(G2, Checked);
            /// Σ Pᵢ in G2, with no subgroup test: for points validated before.
            G2SumUnchecked = g2_sum_unchecked(points) -> Vec<u8>, Sum(G2, Unchecked);
            /// ∏ e(Pᵢ, Qᵢ), in 576 bytes.
            Pairing = pairing(g1s, g2s) -> Vec<u8>, Pairing(Checked);
            /// ∏ e(Pᵢ, Qᵢ), in 576 bytes, with no subgroup test in G1.
            PairingUnchecked = pairing_unchecked(g1s, g2s) -> Vec<u8>, Pairing(Unchecked);
            /// Whether ∏ e(Pᵢ, Qᵢ) is one.
            PairingCheck = pairing_check(g1s, g2s) -> bool, PairingCheck(Checked);
            /// Whether ∏ e(Pᵢ, Qᵢ) is one, with no subgroup test in G1.
            PairingCheckUnchecked = pairing_check_unchecked(g1s, g2s) -> bool, PairingCheck(Unchecked);
            /// RFC 9380's `BLS12381G1_XMD:SHA-256_SSWU_RO_`.
            HashToG1 = hash_to_g1(message, dst) -> Vec<u8>, HashToCurve(G1);
            /// RFC 9380's `BLS12381G2_XMD:SHA-256_SSWU_RO_`.
            HashToG2 = hash_to_g2(message, dst) -> Vec<u8>, HashToCurve(G2);
        }
    };
}

/// The one or two arguments of a function as a pair of lists.
macro_rules! lists {
    ($first:ident) => {
        ($first, &[] as &[u8])
    };
    ($first:ident, $second:ident) => {
        ($first, $second)
    };
}
