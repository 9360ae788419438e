//! Reading the user's files.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};

/// Above the hex of the longest list that any function takes.
const MAX_BYTES: u64 = 128 << 20;

/// Runs `job`, and puts the file's name in front of any error.
pub fn about<T, E: Into<anyhow::Error>>(
    path: &Path,
    job: impl FnOnce() -> Result<T, E>,
) -> Result<T> {
    job().map_err(Into::into).with_context(|| path.display().to_string())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    about(path, || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "the file is over {} MiB", MAX_BYTES >> 20);
        Ok(bytes)
    })
}

/// UTF-8 text, exactly as it is stored.
pub fn read_utf8(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    about(path, || String::from_utf8(bytes).context("the file is not UTF-8 text"))
}

/// UTF-8 text, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let mut text = read_utf8(path)?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

/// A path for a line of output. A line break in it must not start another line.
pub fn format_path(path: &Path) -> String {
    crate::output::escape_controls(&path.to_string_lossy())
}

/// Bytes as `0x` and hex.
pub fn to_hex(bytes: impl AsRef<[u8]>) -> String {
    format!("0x{}", hex::encode(bytes))
}

/// Hex in either case. White space is ignored, and so is `0x` at the start of any word.
pub fn from_hex(text: &str) -> Result<Vec<u8>> {
    let bare =
        |word| str::strip_prefix(word, "0x").or(str::strip_prefix(word, "0X")).unwrap_or(word);
    hex::decode(text.split_whitespace().map(bare).collect::<String>()).context("it is not hex")
}
