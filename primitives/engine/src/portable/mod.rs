//! The arithmetic for any CPU: one lane, in arkworks' Montgomery form.

#[cfg(target_arch = "x86_64")]
mod adx;
mod element;
mod scalar;
mod words;

pub use element::Element;
pub use scalar::Scalar;
