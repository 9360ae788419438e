//! Joux's key agreement: three parties reach one key with one message each.
//!
//! Nothing in Pairlane is constant-time, so this shows the pairing and must not be used with real
//! secrets. Nor are the messages authenticated.

use pairlane_host::{Error, Fr, G1, G2, Gt, Host, Point, pairing};

struct Party {
    secret: Fr,
    /// The pairing takes one point of each group, so a party publishes both.
    public: (G1, G2),
}

impl Party {
    fn new(name: &str) -> Result<Self, Error> {
        let secret = Fr::hash(name.as_bytes());
        let g1 = G1::msm::<Host>(&[G1::GENERATOR], &[secret])?;
        Ok(Self { secret, public: (g1, G2::msm::<Host>(&[G2::GENERATOR], &[secret])?) })
    }

    /// e(g₁, g₂) to the product of all three secrets.
    fn key(&self, (first, _): (G1, G2), (_, second): (G1, G2)) -> Result<Gt, Error> {
        pairing::<Host>(&[G1::msm::<Host>(&[first], &[self.secret])?], &[second])
    }
}

fn main() -> Result<(), Error> {
    let (a, b, c) = (Party::new("a")?, Party::new("b")?, Party::new("c")?);
    let key = a.key(b.public, c.public)?;
    assert_eq!([b.key(c.public, a.public)?, c.key(a.public, b.public)?], [key; 2]);
    assert_ne!(Party::new("outsider")?.key(a.public, b.public)?, key);
    println!("All three have the key that begins {}.", hex::encode(&key.to_bytes()[..8]));
    Ok(())
}

#[test]
fn the_three_agree_and_an_outsider_does_not() -> Result<(), Error> {
    main()
}
