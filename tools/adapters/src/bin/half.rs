//! The `half` crate: two types that are given by their bits, their arithmetic and their conversions.

use lastbit::Format;
use lastbit::judge::Engines;
use lastbit::library::{Bits, Functions};

struct Adapter;

macro_rules! with_type {
    ($functions:expr, $type:ty, $format:expr) => {{
        impl Bits<Adapter> for $type {
            const FORMAT: Format = $format;

            fn from_bits(bits: u128) -> Self {
                Self::from_bits(bits as u16)
            }

            fn to_bits(self) -> u128 {
                self.to_bits().into()
            }
        }

        $functions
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
    }};
}

fn main() -> std::io::Result<()> {
    let functions = with_type!(Functions::new(), half::f16, Format::Binary16);
    let functions = with_type!(functions, half::bf16, Format::Bfloat16);
    lastbit::pipe::serve(|| Engines::default().floats(functions.clone()))
}
