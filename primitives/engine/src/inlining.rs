//! Keeps generic code inside functions that have the CPU's vector features.
//!
//! Only what is inlined into a [`kernel!`] gets those features. Anything else calls each
//! instruction as a function, which is correct but very slow. So small generic functions and
//! closures in this crate are `#[inline(always)]`, and they avoid `array::from_fn` and `map`.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

/// Compiles `$body` as a function of its own, with the CPU features that `$lanes` needs.
macro_rules! kernel {
    ($lanes:ty, $body:expr) => {
        <$lanes as $crate::field::Lanes>::kernel(
            #[inline(always)]
            || $body,
        )
    };
}

/// `array::from_fn`, always inlined and unrolled, for up to 18 items.
macro_rules! array {
    (|$index:ident| $item:expr) => {
        $crate::inlining::array(
            #[inline(always)]
            |$index| $item,
        )
    };
}

#[inline(always)]
pub fn array<T: Copy, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let mut out = MaybeUninit::<[T; N]>::uninit();
    let first = out.as_mut_ptr().cast::<T>();
    macro_rules! fill {
        ($($index:literal)*) => {$(
            if const { $index < N } {
                // SAFETY: the index is within the array.
                unsafe { first.add($index).write(item($index)) }
            }
        )*};
    }
    const { assert!(N <= 18) };
    fill!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17);
    // SAFETY: every item has been written.
    unsafe { out.assume_init() }
}

/// `array::from_fn` as a loop, for large items that calls make. Each call then writes straight to
/// its place, where an unrolled array would be copied through registers.
#[inline(always)]
pub fn array_in_place<T: Copy, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let mut out = MaybeUninit::<[T; N]>::uninit();
    for index in 0..N {
        // SAFETY: the index is within the array.
        unsafe { out.as_mut_ptr().cast::<T>().add(index).write(item(index)) }
    }
    // SAFETY: every item has been written.
    unsafe { out.assume_init() }
}

/// A list of up to three times `N` items on the stack, which costs nothing to make.
pub struct Triples<T, const N: usize> {
    items: [[MaybeUninit<T>; 3]; N],
    len: usize,
}

impl<T: Copy, const N: usize> Triples<T, N> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { items: [const { [const { MaybeUninit::uninit() }; 3] }; N], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items.as_flattened_mut()[self.len].write(item);
        self.len += 1;
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: `push` has written the first `len` items.
        unsafe { self.items.as_flattened_mut()[..self.len].assume_init_mut() }
    }
}

/// Asks for the cache lines of `value`.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 CPU has SSE, and a prefetch cannot fault.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset))
        }
    }
    let _ = value;
}
