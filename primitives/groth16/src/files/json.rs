//! snarkjs' JSON, and the dialects that exporters from other provers write.

use num_bigint::BigUint;
use pairlane_host::encoding::{COMPRESSED, FQ_BYTES, INFINITY, Malformed};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::{Fault, FileError, Kind, mistakes, point};
use crate::{Error, Input, MAX_INPUTS, Proof, VerifyingKey};

/// Over three times the key with [`MAX_INPUTS`] inputs, as snarkjs writes it.
pub const MAX_JSON_BYTES: usize = 64 << 20;

/// Values stay as text until they are read as integers, so that none passes through a float.
type Field<'a> = Option<&'a RawValue>;

/// The fields of a key and of a proof together, so that one can be told from the other.
#[derive(Default, Deserialize)]
struct Document<'a> {
    protocol: Option<String>,
    curve: Option<String>,
    #[serde(borrow, rename = "nPublic", alias = "n_public")]
    input_count: Field<'a>,
    vk_alpha_1: Field<'a>,
    vk_beta_2: Field<'a>,
    vk_gamma_2: Field<'a>,
    vk_delta_2: Field<'a>,
    #[serde(rename = "IC", alias = "ic")]
    ic: Field<'a>,
    pi_a: Field<'a>,
    pi_b: Field<'a>,
    pi_c: Field<'a>,
    /// What `snarkjs.groth16.fullProve` returns has the proof beside its inputs.
    proof: Field<'a>,
    #[serde(rename = "publicSignals", alias = "public_signals")]
    inputs: Field<'a>,
}

/// The file's JSON text, or nothing if the file is binary.
pub fn text(bytes: &[u8]) -> Result<Option<&str>, FileError> {
    if matches!(bytes, [0xff, 0xfe, _, 0, ..] | [0xfe, 0xff, 0, ..]) {
        return Err(FileError::Utf16);
    }
    let is_text = |text: &&str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    if bytes.len() > MAX_JSON_BYTES {
        // Only a binary file may be this long, and the start of one is not text.
        let start = bytes[..1024].utf8_chunks().next().map(|chunk| chunk.valid());
        let is_text = start.filter(is_text).is_some_and(|start| start.len() > 1020);
        return if is_text { Err(FileError::TextTooLarge) } else { Ok(None) };
    }
    let Some(text) = str::from_utf8(bytes).ok().filter(is_text) else { return Ok(None) };
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().chars().next() {
        Some('{' | '[') => Ok(Some(text)),
        Some(_) => Err(FileError::NotJson),
        None => Err(FileError::Empty),
    }
}

/// Reads a key.
pub fn key(text: &str) -> Result<VerifyingKey, FileError> {
    let file = Document::read(text, Kind::Key)?;
    if count_items(file.ic, "IC")? > MAX_INPUTS + 1 {
        return Err(Error::KeyTooLarge.into());
    }
    let key = VerifyingKey {
        alpha: read_point(file.vk_alpha_1, "vk_alpha_1")?,
        beta: read_point(file.vk_beta_2, "vk_beta_2")?,
        gamma: read_point(file.vk_gamma_2, "vk_gamma_2")?,
        delta: read_point(file.vk_delta_2, "vk_delta_2")?,
        ic: (read_list(file.ic, "IC")?.into_iter().enumerate())
            .map(|(i, point)| read_point(Some(point), &format!("IC[{i}]")))
            .collect::<Result<_, _>>()?,
        commitments: None,
    };
    match file.input_count {
        Some(count) if integer(count).map(|count| count + 1u8) != Some(key.ic.len().into()) => {
            let (count, points) = (excerpt(count), key.ic.len());
            Err(FileError::Json(format!(
                "nPublic is {count}, but must be the integer one below the {points} points of IC"
            )))
        }
        _ => Ok(key),
    }
}

/// Reads a proof.
pub fn proof(text: &str) -> Result<Proof, FileError> {
    let mut file = Document::read(text, Kind::Proof)?;
    if let (None, Some(inner)) = (file.pi_a, file.proof) {
        file = Document::read(inner.get(), Kind::Proof)?;
    }
    Ok(Proof {
        a: read_point(file.pi_a, "pi_a")?,
        b: read_point(file.pi_b, "pi_b")?,
        c: read_point(file.pi_c, "pi_c")?,
        commitments: None,
    })
}

/// Reads a list of `expected` inputs, alone or in a proof's file.
pub fn inputs(text: &str, expected: u32) -> Result<Vec<Input>, FileError> {
    let field = Document::read(text, Kind::Inputs)?.inputs;
    let found = count_items(field, "publicSignals")?;
    if found != expected {
        return Err(Error::WrongInputCount { expected, found }.into());
    }
    let values: Vec<_> = read_list(field, "publicSignals")?;
    let read = |(index, value)| {
        let not_integer = || FileError::InputNotInteger { index, text: excerpt(value) };
        let digits = integer(value).ok_or_else(not_integer)?.to_bytes_le();
        let mut input = [0; 32];
        let low = input.get_mut(..digits.len()).ok_or(FileError::InputOutOfRange { index })?;
        low.copy_from_slice(&digits);
        Ok(input)
    };
    values.into_iter().enumerate().map(read).collect()
}

impl<'a> Document<'a> {
    /// Parses a file, and checks that it is for Groth16 on BLS12-381 and holds what is `expected`.
    fn read(text: &'a str, expected: Kind) -> Result<Self, FileError> {
        let parsed = match text.trim_start().starts_with('[') {
            true => serde_json::from_str(text).map(|inputs| Self { inputs, ..Self::default() }),
            false => serde_json::from_str(text),
        };
        let file = parsed.map_err(|error| match error.is_eof() {
            true => FileError::CutOff(format!("line {}", error.line())),
            false => FileError::Json(format!("the JSON is not valid: {error}")),
        })?;

        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        if let Some(name) = file.protocol.as_ref().filter(|name| plain(name) != "groth16") {
            return Err(FileError::OtherProtocol(name.escape_debug().to_string().to_uppercase()));
        }
        match file.curve.as_deref().map(|name| (name, plain(name))) {
            Some((_, name)) if name.ends_with("bn128") || name == "bn254" => {
                return Err(FileError::Bn254);
            }
            Some((name, plain)) if plain != "bls12381" => {
                return Err(FileError::OtherCurve(name.into()));
            }
            _ => {}
        }

        let held = [
            (Kind::Key, file.vk_alpha_1),
            (Kind::Proof, file.pi_a.or(file.proof)),
            (Kind::Inputs, file.inputs),
        ];
        let held: Vec<Kind> =
            held.iter().filter_map(|(kind, field)| field.map(|_| *kind)).collect();
        match held.first() {
            Some(&found) if !held.contains(&expected) => {
                Err(FileError::WrongKind { expected, found })
            }
            None if expected == Kind::Inputs => Err(FileError::Json(
                "public inputs must be a JSON list, as in the public.json that snarkjs writes"
                    .into(),
            )),
            _ => Ok(file),
        }
    }
}

fn required<'a>(field: Field<'a>, name: &str) -> Result<&'a RawValue, FileError> {
    field.ok_or_else(|| FileError::Json(format!("the field {name} is missing")))
}

fn read_list<'a, T: Deserialize<'a>>(field: Field<'a>, name: &str) -> Result<Vec<T>, FileError> {
    serde_json::from_str(required(field, name)?.get())
        .map_err(|_| FileError::Json(format!("{name} is not a list")))
}

/// Counting takes no memory, so a list that is too long is rejected before any item is converted.
fn count_items(field: Field, name: &str) -> Result<u32, FileError> {
    Ok(crate::types::count(&read_list::<IgnoredAny>(field, name)?))
}

/// Reads [x, y] or [x, y, z] into `N` compressed bytes. In G2 each coordinate is [c0, c1].
fn read_point<const N: usize>(field: Field, name: &str) -> Result<[u8; N], FileError> {
    let bad = |fault| FileError::Point { name: name.into(), fault };
    let coordinate = |value| match N / FQ_BYTES {
        1 => Some(vec![integer(value)?]),
        parts => list(value).filter(|list| list.len() == parts)?.into_iter().map(integer).collect(),
    };
    let coordinates: Option<Vec<Vec<BigUint>>> =
        list(required(field, name)?).and_then(|list| list.into_iter().map(coordinate).collect());
    // A z of [0, 1] is what swapped halves make of 1, and is left for the curve check to name.
    let sum = |z: &[BigUint]| u8::try_from(z.iter().sum::<BigUint>()).ok();
    let (x, y) = match coordinates.as_deref() {
        Some([_, _, z]) if sum(z) == Some(0) => {
            return Ok(core::array::from_fn(|i| if i == 0 { COMPRESSED | INFINITY } else { 0 }));
        }
        Some([x, y, z]) if sum(z) == Some(1) => (x, y),
        Some([x, y]) => (x, y),
        _ => return Err(bad(Fault::Coordinates)),
    };
    if matches!((&x[..], &y[..]), ([x], [y]) if mistakes::is_on_bn254(x, y)) {
        return Err(FileError::Bn254);
    }
    let mut bytes = vec![0; 2 * N];
    let parts = x.iter().rev().chain(y.iter().rev());
    for (part, out) in parts.zip(bytes.chunks_exact_mut(FQ_BYTES)) {
        // Higher bits would be taken for flags.
        if part.bits() > 381 {
            return Err(bad(Malformed::Range.into()));
        }
        let digits = part.to_bytes_be();
        out[FQ_BYTES - digits.len()..].copy_from_slice(&digits);
    }
    let compressed = point::compress(&bytes, name)?;
    match coordinates.as_deref() {
        Some([_, _, z]) if z[0].bits() == 0 => Err(bad(Fault::Coordinates)),
        _ => Ok(compressed),
    }
}

/// The coordinates of a point, or the halves of a coordinate.
fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
    (count_items(Some(value), "").ok()? <= 3).then(|| read_list(Some(value), "").ok())?
}

/// A bare integer, or a string of decimal or 0x hex digits.
fn integer(value: &RawValue) -> Option<BigUint> {
    /// Far above p in either base. Parsing is quadratic, so longer numbers are cut to this.
    const MAX_DIGITS: usize = 200;
    let string = serde_json::from_str::<String>(value.get()).ok();
    let text = string.as_deref().unwrap_or(value.get()).trim();
    let hex = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((text, 10), |digits| (digits, 16));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    let digits = digits.trim_start_matches('0').as_bytes();
    Some(BigUint::parse_bytes(&digits[..digits.len().min(MAX_DIGITS)], radix).unwrap_or_default())
}

fn excerpt(value: &RawValue) -> String {
    match value.get().char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &value.get()[..end]),
        None => value.get().into(),
    }
}
