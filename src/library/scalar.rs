//! The Rust types that a function may take and return.
//!
//! Each trait has a marker parameter that the compiler infers. It keeps the blanket implementations apart.

use std::marker::PhantomData;

use crate::float::{Flags, Format};
use crate::machine::Type;

/// A float type, given by its format and its bits.
///
/// To implement it for another crate's type, name any type of your own as `Local`. Rust's orphan rule asks for one.
///
/// ```
/// use lastbit::Format;
/// use lastbit::library::{Bits, Functions};
///
/// # mod other_crate { #[derive(Clone, Copy)] pub struct Half(pub u16); }
/// use other_crate::Half;
///
/// struct Ours;
///
/// impl Bits<Ours> for Half {
///     const FORMAT: Format = Format::Binary16;
///
///     fn from_bits(bits: u128) -> Self {
///         Half(bits as u16)
///     }
///
///     fn to_bits(self) -> u128 {
///         self.0.into()
///     }
/// }
///
/// let table = Functions::new().add("neg", |x: Half| Half(x.0 ^ 0x8000));
/// ```
pub trait Bits<Local = ()>: Copy + 'static {
    /// Its format, which must have an encoding.
    const FORMAT: Format;

    /// The value with this encoding.
    fn from_bits(bits: u128) -> Self;

    /// Its encoding.
    fn to_bits(self) -> u128;
}

macro_rules! floats {
    ($($type:ty: $format:ident;)*) => {$(
        impl Bits for $type {
            const FORMAT: Format = Format::$format;

            #[inline]
            fn from_bits(bits: u128) -> Self {
                Self::from_bits(bits as _)
            }

            #[inline]
            fn to_bits(self) -> u128 {
                self.to_bits().into()
            }
        }
    )*};
}

floats! {
    f32: Binary32;
    f64: Binary64;
}

/// A float, an integer or a boolean.
pub trait Scalar<Marker>: Copy + 'static {
    const TYPE: Type;

    fn decode(bits: u128) -> Self;

    fn encode(self) -> u128;
}

#[derive(Debug)]
pub struct ByBits<Local>(PhantomData<Local>);

impl<Local, T: Bits<Local>> Scalar<ByBits<Local>> for T {
    const TYPE: Type = Type::Float(T::FORMAT);

    #[inline]
    fn decode(bits: u128) -> Self {
        T::from_bits(bits)
    }

    #[inline]
    fn encode(self) -> u128 {
        self.to_bits()
    }
}

macro_rules! whole {
    ($($type:ty: $kind:expr, |$bits:ident| $decode:expr;)*) => {$(
        impl Scalar<()> for $type {
            const TYPE: Type = $kind;

            #[inline]
            fn decode($bits: u128) -> Self {
                $decode
            }

            #[inline]
            fn encode(self) -> u128 {
                i128::from(self).cast_unsigned()
            }
        }
    )*};
}

whole! {
    i32: Type::I32, |bits| bits as i32;
    u32: Type::U32, |bits| bits as u32;
    i64: Type::I64, |bits| bits as i64;
    u64: Type::U64, |bits| bits as u64;
    bool: Type::Boolean, |bits| bits != 0;
}

/// One result or two, and then the flags or not.
pub trait Returned<Marker> {
    const TYPES: &[Type];
    const HAS_FLAGS: bool = false;

    fn store(self, results: &mut [u128]) -> Flags;
}

#[derive(Debug)]
pub struct One<Marker>(PhantomData<Marker>);
#[derive(Debug)]
pub struct Two<First, Second>(PhantomData<(First, Second)>);
#[derive(Debug)]
pub struct Flagged<Marker>(PhantomData<Marker>);

impl<M, T: Scalar<M>> Returned<One<M>> for T {
    const TYPES: &[Type] = &[T::TYPE];

    #[inline]
    fn store(self, results: &mut [u128]) -> Flags {
        results[0] = self.encode();
        Flags::NONE
    }
}

impl<M, N, T: Scalar<M>, U: Scalar<N>> Returned<Two<M, N>> for (T, U) {
    const TYPES: &[Type] = &[T::TYPE, U::TYPE];

    #[inline]
    fn store(self, results: &mut [u128]) -> Flags {
        results.copy_from_slice(&[self.0.encode(), self.1.encode()]);
        Flags::NONE
    }
}

impl<M, T: Returned<M>> Returned<Flagged<M>> for (T, Flags) {
    const TYPES: &[Type] = T::TYPES;
    const HAS_FLAGS: bool = true;

    #[inline]
    fn store(self, results: &mut [u128]) -> Flags {
        self.0.store(results) | self.1
    }
}
