//! Rust's `libm`, whose functions have C's names.

use lastbit::judge::Engines;
use lastbit::library::Functions;

macro_rules! table {
    ($($name:ident)*) => { Functions::new()$(.add(stringify!($name), libm::$name))* };
}

fn main() -> std::io::Result<()> {
    let functions = table! {
        acos acosf acosh acoshf asin asinf asinh asinhf atan atanf atan2 atan2f atanh atanhf cbrt cbrtf ceil ceilf
        copysign copysignf cos cosf cosh coshf erf erff erfc erfcf exp expf exp10 exp10f exp2 exp2f expm1 expm1f fabs
        fabsf fdim fdimf floor floorf fma fmaf fmax fmaxf fmaximum fmaximumf fmaximum_num fmaximum_numf fmin fminf
        fminimum fminimumf fminimum_num fminimum_numf fmod fmodf frexp frexpf hypot hypotf ilogb ilogbf j0 j0f j1 j1f
        jn jnf ldexp ldexpf lgamma lgammaf log logf log10 log10f log1p log1pf log2 log2f modf modff nextafter
        nextafterf pow powf remainder remainderf remquo remquof rint rintf round roundf roundeven roundevenf scalbn
        scalbnf sin sinf sincos sincosf sinh sinhf sqrt sqrtf tan tanf tanh tanhf tgamma tgammaf trunc truncf y0 y0f
        y1 y1f yn ynf lgamma_r lgammaf_r
    };
    lastbit::pipe::serve(|| Engines::default().floats(functions.clone().max_error(12.0)))
}
