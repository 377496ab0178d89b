//! The `half` crate: two types that are given by their bits, their arithmetic and their conversions.

use lastbit::Format;
use lastbit::judge::Engines;
use lastbit::library::{Bits, Functions};

struct Adapter;

macro_rules! types {
    ($($type:ty: $format:ident),*) => {
        $(impl Bits<Adapter> for $type {
            const FORMAT: Format = Format::$format;

            fn from_bits(bits: u128) -> Self {
                Self::from_bits(bits as u16)
            }

            fn to_bits(self) -> u128 {
                self.to_bits().into()
            }
        })*

        fn table() -> Functions {
            Functions::new()$(
                .add("round", <$type>::from_f32)
                .add("round", <$type>::from_f64)
                .add("round", <$type>::to_f32)
                .add("round", <$type>::to_f64)
                .add("add", |x: $type, y: $type| x + y)
                .add("sub", |x: $type, y: $type| x - y)
                .add("mul", |x: $type, y: $type| x * y)
                .add("div", |x: $type, y: $type| x / y)
                .add("fmod", |x: $type, y: $type| x % y)
                .add("eq", |x: $type, y: $type| x == y)
                .add("lt", |x: $type, y: $type| x < y)
                .add("le", |x: $type, y: $type| x <= y)
                .add("fmin", <$type>::min)
                .add("fmax", <$type>::max)
                .add("copysign", <$type>::copysign)
            )*
        }
    };
}

types!(half::f16: Binary16, half::bf16: Bfloat16);

fn main() -> std::io::Result<()> {
    lastbit::pipe::serve(|| Engines::default().floats(table()))
}
