//! pxfm, whose functions have C's names after `f_`.

use lastbit::judge::Engines;
use lastbit::library::Functions;

macro_rules! table {
    ($($name:ident)*) => { Functions::new()$(.add(&stringify!($name)["f_".len()..], pxfm::$name))* };
}

fn main() -> std::io::Result<()> {
    let functions = table! {
        f_acos f_acosf f_acosh f_acoshf f_acospi f_acospif f_asin f_asinf f_asinh f_asinhf f_asinpi f_asinpif f_atan
        f_atanf f_atan2 f_atan2f f_atan2pi f_atan2pif f_atanh f_atanhf f_atanpi f_atanpif f_cbrt f_cbrtf f_cos f_cosf
        f_cosh f_coshf f_cospi f_cospif f_exp f_expf f_exp10 f_exp10f f_exp10m1 f_exp10m1f f_exp2 f_exp2f f_exp2m1
        f_exp2m1f f_expm1 f_expm1f f_hypot f_hypotf f_log f_logf f_log10 f_log10f f_log10p1 f_log10p1f f_log1p f_log1pf
        f_log2 f_log2f f_log2p1 f_log2p1f f_pow f_powf f_rsqrt f_rsqrtf f_sin f_sinf f_sincos f_sincosf f_sinh f_sinhf
        f_sinpi f_sinpif f_tan f_tanf f_tanh f_tanhf f_tanpi f_tanpif
    };
    lastbit::pipe::serve(|| Engines::default().floats(functions.clone().max_error(1.0)))
}
