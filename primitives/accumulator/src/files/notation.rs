//! How the text of an element becomes a scalar.

use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
use num_bigint::BigUint;
use pairlane_host::Fr;
use sp_core::crypto::{AccountId32, Ss58Codec};

/// No integer below r takes more digits, and no address more characters. Longer lines are refused
/// unread, because converting between bases takes quadratic time.
const MAX_DIGITS: usize = 128;

/// How a line becomes a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// The line's UTF-8 bytes, through [`Fr::hash`].
    Text,
    /// Bytes in hex, with or without `0x`, through [`Fr::hash`].
    Hex,
    /// The 32 bytes of an account on any network, through [`Fr::hash`].
    Ss58,
    /// The scalar itself: an integer below r, in decimal or, after `0x`, in hex.
    Scalar,
}

impl Notation {
    /// The element that `text` stands for, or what is wrong with it.
    pub fn element(self, text: &str) -> Result<Fr, &'static str> {
        let hex_digits = strip_hex_prefix(text);
        match self {
            Self::Text if text.contains('\0') => Err("holds a NUL byte: save the file as UTF-8"),
            Self::Text => Ok(Fr::hash(text.as_bytes())),
            Self::Hex => hex::decode(hex_digits.unwrap_or(text))
                .map(|bytes| Fr::hash(&bytes))
                .map_err(|_| "is not hex with an even number of digits"),
            Self::Ss58 | Self::Scalar if text.len() > MAX_DIGITS => Err("is too long"),
            Self::Ss58 => AccountId32::from_ss58check_with_version(text)
                .map(|(account, _)| Fr::hash(account.as_ref()))
                .map_err(|_| "is not an SS58 address with a correct checksum"),
            Self::Scalar => hex_digits.map_or_else(|| scalar(text, 10), |hex| scalar(hex, 16)),
        }
    }
}

fn scalar(digits: &str, radix: u32) -> Result<Fr, &'static str> {
    let integer = BigUint::parse_bytes(digits.as_bytes(), radix)
        .filter(|_| digits.chars().all(|digit| digit.is_digit(radix)))
        .ok_or("is not an integer in decimal or, after 0x, in hex")?;
    let mut bytes = integer.to_bytes_le();
    bytes.resize(bytes.len().max(32), 0);
    let scalar = bytes.try_into().ok().and_then(|bytes| Fr::from_bytes(&bytes).ok());
    scalar.ok_or("is not below the group order r")
}

/// Why `text` probably does not mean its exact UTF-8 bytes, with the flag that settles it. Hashing
/// such text would silently put another element in the set than the one that its author sees.
pub fn find_ambiguity(text: &str) -> Option<String> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let is_invisible = |c: char| {
        c.is_control()
            || c.is_whitespace() && c != ' '
            || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
    };
    let is_hex = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_hexdigit());
    // The hex lengths of an Ethereum address and of a 32-byte account.
    let is_bare_address = [40, 64].contains(&text.len()) && is_hex(text);

    let cause = if text.starts_with(QUOTES)
        || text.ends_with(QUOTES)
        || text.starts_with('\'') && text.ends_with('\'')
    {
        "is quoted: remove the quotes or read the file as CSV with --column".into()
    } else if Notation::Ss58.element(text).is_ok() {
        "is an SS58 address: use --as ss58".into()
    } else if is_bare_address || strip_hex_prefix(text).is_some_and(is_hex) {
        "is hexadecimal: use --as hex for bytes or --as scalar for an integer".into()
    } else if let Some(character) = text.chars().find(|&c| is_invisible(c)) {
        format!("contains the invisible character U+{:04X}: remove it", u32::from(character))
    } else if !unicode_normalization::is_nfc(text) {
        "is not in Unicode NFC, as with decomposed accents: normalise it".into()
    } else {
        return None;
    };
    Some(cause + ", or use --as text to hash these exact bytes")
}

fn strip_hex_prefix(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}
