pragma circom 2.1.0;

// MiMC with x^5 over BLS12-381's scalars, in Miyaguchi-Preneel mode. It keeps this example short:
// for a real vote, take a hash whose parameters for this field have been reviewed.
template Hash() {
    signal input key;
    signal input message;
    signal output out;

    var ROUNDS = 110;
    signal state[ROUNDS + 1];
    signal square[ROUNDS];
    signal fourth[ROUNDS];
    var constant = 0;
    state[0] <== message;
    for (var i = 0; i < ROUNDS; i++) {
        var sum = state[i] + key + constant;
        square[i] <== sum * sum;
        fourth[i] <== square[i] * square[i];
        state[i + 1] <== fourth[i] * sum;
        // The seed is "pairlane" in ASCII.
        constant = (constant + 0x706169726c616e65) ** 7;
    }
    out <== state[ROUNDS] + 2 * key + message;
}

// "My secret is in the census, this is its nullifier for the poll, and this is my ballot."
// The public inputs are the two outputs, then `scope` and `ballot`.
template Vote(depth) {
    signal output census;    // the root of a Merkle tree of the voters' Hash(secret, 0)
    signal output nullifier;
    signal input scope;      // names the chain and the poll
    signal input ballot;     // names the sender and the vote
    signal input secret;
    signal input siblings[depth];
    signal input isRight[depth];

    signal node[depth + 1];
    signal swap[depth];
    node[0] <== Hash()(secret, 0);
    for (var i = 0; i < depth; i++) {
        isRight[i] * (isRight[i] - 1) === 0;
        swap[i] <== isRight[i] * (siblings[i] - node[i]);
        node[i + 1] <== Hash()(node[i] + swap[i], siblings[i] - swap[i]);
    }
    census <== node[depth];
    nullifier <== Hash()(secret, scope);

    // Not every prover binds a public input that no constraint uses.
    signal ballotSquared <== ballot * ballot;
}

component main { public [scope, ballot] } = Vote(4);
