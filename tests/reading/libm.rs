//! The formats of glibc, libc-test and TestFloat, and what the ieee format has for them. The rows are our own, with
//! values that are exact or come from mpmath.

use lastbit::corpus::{Document, FormatError, Function, RowFormat};

use crate::{check_table, ieee_file, native, outcomes, outcomes_with};

/// Checks a table whose lines are `CAUSE | ROW`: each row is a diagnostic whose message has its cause.
#[track_caller]
fn check_diagnostics(function: &str, file: impl Fn(&str) -> String, table: &str) {
    for (cause, row) in table.lines().filter_map(|line| line.split_once(" | ")) {
        let document = Document::read(file(row), Function::from_name(function)).unwrap();
        let verdict = native().run(&document.rows().last().unwrap());
        assert!(verdict.outcome.name() == "diagnostic" && verdict.message.contains(cause.trim()), "{row}: {verdict}");
    }
}

#[test]
fn glibc() {
    let table = "
        passed      | = sqrt upward binary32 0x2p+0 : 0x1.6a09e8p+0 : inexact
        flag        | = sqrt upward binary32 0x2p+0 : 0x1.6a09e8p+0 :
        passed      | = sqrt upward binary32 0x2p+0 : 0x1.6a09e8p+0 : inexact-ok xfail:binary32 errno-erange-ok
        flag        | = sqrt upward binary32 0x2p+0 : 0x1.6a09e8p+0 : inexact:binary64
        flag        | = sqrt upward binary32 0x2p+0 : 0x1.6a09e8p+0 : inexact-ok:arg-ibm128
        passed      | = sqrt upward binary32 0x2p+0 : 0x1.6a09e8p+0 : inexact:binary32:after-rounding underflow:before-rounding
        misrounded  | = sqrt downward binary32 0x2p+0 : 0x1.6a09e8p+0 : inexact
        passed      | = pown tonearest intel96 0x2p+0 (-9223372036854775807LL-1) : 0x0p+0 : inexact underflow
        passed      | = pown tonearest m68k96 0x2p+0 -16446LL : 0x4p-16448 :
        passed      | = add towardzero binary32:arg_fmt(0,1,-30,31) 0x1.00000004p+0 0x0p+0 : 0x1p+0 : inexact
        passed      | = log tonearest binary64 0x0p+0 : minus_infty : divbyzero
        passed      | = sincos tonearest binary128 0x0p+0 : 0x0p+0 0x1p+0 :
        misrounded  | = sincos tonearest binary128 0x0p+0 : 0x0p+0 0x2p+0 :
        passed      | = lgamma tonearest binary64 0x2p+0 : 0x0p+0 1 :
        misrounded  | = lgamma tonearest binary64 0x2p+0 : 0x0p+0 -1 :
        passed      | = jn tonearest binary64 2 0x0p+0 : 0x0p+0 :
        unsupported | = sqrt tonearest ibm128 0x4p+0 : 0x2p+0 :
        unsupported | = csqrt tonearest binary64 0x4p+0 0x0p+0 : 0x2p+0 0x0p+0 :";
    check_table(native, "", |row| format!("sqrt 2\n{row}"), table);
    let damaged = "
        mode `sideways` | = exp sideways binary32 0x0p+0 : 0x1p+0 :
        format `binary33` | = exp upward binary33 0x0p+0 : 0x1p+0 :
        FUNCTION MODE FORMAT | = exp upward binary32 0x0p+0 : 0x1p+0
        flag `inexcat` | = exp upward binary32 0x0p+0 : 0x1p+0 : inexcat
        condition `binary` | = exp upward binary32 0x0p+0 : 0x1p+0 : inexact:binary
        takes 1 operand | = exp upward binary32 0x0p+0 0x0p+0 : 0x1p+0 :
        gives 1 result | = exp upward binary32 0x0p+0 : :
        does not fit binary32 | = exp upward binary32 0x1p-200 : 0x1p+0 :
        integer `2L5` | = pown upward binary32 0x1p+0 2L5 : 0x1p+0 :
        number `0xgp+0` | = exp upward ibm128 0xgp+0 : 0x1p+0 :";
    check_diagnostics("", |row| format!("= exp upward binary32 0x0p+0 : 0x1p+0 :\n{row}"), damaged);
}

#[test]
fn libc_test() {
    for (function, table) in [
        ("sqrtf", "passed | T(RU, 0x1p+1, 0x1.6a09e8p+0, 0x1p-1, 0) // inexact is not compared"),
        ("sqrt", "misrounded | T(RU, 0x1p+1, 0x1.6a09e8p+0, 0x1p-1, INEXACT)\nflag | T(RN, -inf, nan, 0x0p+0, 0)"),
        ("logl", "passed | t( rn , 0x0p+0L , -inf , 0x0p+0 , divbyzero | inexact )"),
        ("round", "passed | T(RN, 0x1.4p+1, 0x1.8p+1, 0x0p+0, 0)"),
        ("pow10f", "passed | T(RN, 0x1p+1, 100.0f, 0x0p+0, 0)"),
        ("jn", "passed | T(RN, 0x0p+0, 2, 0x0p+0, 0x0p+0, 0)"),
        (
            "lgammaf_r",
            "passed | T(RN, 0x1p+0, 0x0p+0, 0x0p+0, 1, 0)\nmisrounded | T(RN, 0x1p+0, 0x0p+0, 0x0p+0, -1, 0)",
        ),
        ("remquo", "passed | T(RN, -0x1.6p+3, 0x1p+0, -0x0p+0, 0x0p+0, -11, 0)"),
        ("ilogb", "passed | T(RN, 0x0p+0, FP_ILOGB0, INVALID)\nmisrounded | T(RN, 0x1p+3, 4, 0)"),
        ("modff", "passed | T(RN, 0x1.8p+0, 0x1p-1, 0x0p+0, 0x1p+0, 0x0p+0, 0)"),
        ("nexttowardf", "passed | T(RN, 0x1p+0, 0x1.0000000000000002p+0L, 0x1.000002p+0, 0x0p+0, 0)"),
        ("scalb", "unsupported | T(RN, 0x1p+0, 0x1p+0, 0x1p+1, 0x0p+0, 0)"),
    ] {
        check_table(native, function, |row| format!("// a comment\n#if INVALID\n{row}\n#endif"), table);
    }
    let damaged = "
        mode `RX` | T(RX, 0x0p+0, 0x1p+0, 0x0p+0, 0)
        has 5 fields, and this has 4 | T(RN, 0x0p+0, 0x1p+0, 0)
        expected T(MODE | T(RN, 0x0p+0, 0x1p+0, 0x0p+0, 0
        flag `INEXCAT` | T(RN, 0x0p+0, 0x1p+0, 0x0p+0, INEXCAT)
        rounding error `x` | T(RN, 0x0p+0, 0x1p+0, x, 0)
        does not fit binary32 | T(RN, 0x0p+0, 0x1.00000001p+0, 0x0p+0, 0)";
    check_diagnostics("expf", |row| format!("T(RN, 0x0p+0, 0x1p+0, 0x0p+0, 0)\n{row}"), damaged);
    assert_eq!(Document::read("T(RN, 0x0p+0, 0x1p+0, 0x0p+0, 0)", None).unwrap_err(), FormatError::NoCFunction);
    let function = |path: &str| Function::from_path(path.as_ref()).map(Function::name);
    assert_eq!(
        ["erf.h", "erff.h", "ceill.h", "lgammal_r.h"].map(function),
        ["erf", "erf", "ceil", "lgamma_r"].map(Some)
    );
}

#[test]
fn testfloat() {
    let table = "
        passed     | f32_mul; 40000000 40400000 40C00000 00
        misrounded | f32_mul; 40000000 40400000 40c00001 00
        flag       | f32_mul; 40000000 40400000 40C00000 01
        passed     | -rodd f16_div; 3C00 4200 3555 01
        passed     | -level 2 -rmax f16_div; 3C00 4200 3556 01
        passed     | -tininessbefore f32_mul; 00800001 3F7FFFFE 00800000 03
        passed     | f32_mul; 00800001 3F7FFFFE 00800000 01
        passed     | f32_add; 7F800001 00000000 FFC12345 10
        passed     | f32_to_bf16; 3F808000 3F80 01
        passed     | -exact -rnear_maxMag f64_to_i32; C004000000000000 FFFFFFFD 01
        passed     | f64_to_ui32_r_minMag; 4004000000000000 00000002 00
        passed     | f32_to_ui64; BF800000 FFFFFFFFFFFFFFFF 10
        passed     | i32_to_f16; FFFFFFFF BC00 00
        passed     | -exact f16_roundToInt; 3E00 4000 01
        passed     | f16_lt; 7E00 0000 0 10
        passed     | -precision32 extF80_div; 3FFF8000000000000000 4000C000000000000000 3FFDAAAAAB0000000000 01";
    let file = |row: &str| format!("# testfloat {}", row.replace(';', "\n"));
    check_table(native, "", file, table);
    let damaged = "
        not 8 hexadecimal digits | f32_sqrt; 4000000 40000000 00
        has 3 fields, and this has 4 | f32_sqrt; 40000000 40000000 40000000 00
        above 1F | f32_sqrt; 40000000 40000000 20
        not 0 or 1 | f32_eq; 40000000 40000000 2 00
        `-rup` is not an option | f32_sqrt;# testfloat -rup f32_sqrt; 40000000 40000000 00
        `f32_exp` is not a function | f32_sqrt;# testfloat f32_exp; 40000000 40000000 00";
    check_diagnostics("", file, damaged);

    let two =
        "# TestFloat rows of ours\n# testfloat f16_add\n3C00 3C00 4000 00\n# testfloat f16_mul\n3C00 3C00 3C00 00";
    assert_eq!(outcomes(two), ["add:3 passed", "mul:5 passed"]);
    assert_eq!(Document::read("3C00 3C00 4000 00", None).unwrap_err(), FormatError::NoTestFloatArguments);
    assert_eq!(Document::read("\n# testfloat f16_exp", None).unwrap_err(), FormatError::TestFloatArguments { line: 2 });
}

#[test]
fn each_format_comes_back_from_an_index_as_it_was() {
    let folder = tempfile::TempDir::new().unwrap();
    let files = [
        ("lgammal_r.h", "T(RN, 0x1p+0L, 0x0p+0L, 0x0p+0, 1, 0)"),
        ("round.h", "T(RN, 0x1.4p+1, 0x1.8p+1, 0x0p+0, 0)"),
        ("round.txt", "53 2 n 2.5 2"),
        (
            "vectors",
            "# testfloat -exact -rodd -tininessbefore -precision64 extF80_to_ui32\n3FFF8000000000000000 00000001 00",
        ),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let index = lastbit::store::Index::new(lastbit::store::index_folder(folder.path()).unwrap().leak());
    let indexed: Vec<RowFormat> = index.files().flat_map(|file| file.rows()).map(|row| row.format).collect();
    let read = |(name, text): (&str, &str)| {
        Document::read(text, Function::from_path(name.as_ref())).unwrap().rows().next().unwrap().format
    };
    assert_eq!(indexed, files.map(read));
}

#[test]
fn ieee_rows_of_every_signature() {
    let table = "
        passed     | exp f32 RNDN 0 = 1 0 -
        passed     | tgamma double n 4 = 6
        passed     | jn binary64 n 2 0 = 0 0 -
        passed     | frexp binary80 n 8 = 0.5 4 0 -
        misrounded | frexp binary80 n 8 = 0.5 3
        passed     | lt binary16 n 1 2 = true
        passed     | llrint binary16 u 0.5 = 1 1 x
        passed     | add e4m3 n 448 32 = nan
        passed     | div 2 o 1 3 = 0.375 1 x
        passed     | round binary64>binary16 n 0x1.002004p0 = 0x1.004p0 1 x
        passed     | mul binary32:before n 0x1.000002p-126 0x1.fffffcp-1 = 0x1p-126 1 xu
        passed     | sum binary16 u {0x1p200, 1, -0x1p200, 0x1p-30} = 0x1.004p0 1 x
        passed     | dot 53 n {1,2} {3,4} = 11 0 -
        passed     | sqrt * * 2 = 0x1.6a09e667f3bcdp0 1 x
        misrounded | sqrt * * 2 = 0x1.6a09f667f3bcdp0 1 x
        passed     | exp * * 0x1p100 = 0x1p2000000000 -1 xo
        passed     | sub binary16,binary80 d 1 1 = -0 0 -
        zero sign  | sub * * 1 1 = 0 0 -
        passed     | nextup binary16 * 1 = 0x1.004p0 0 -
        misrounded | nextup * n 1 = 0x1.004p0 0 -";
    check_table(native, "", ieee_file, table);
    let damaged = "
        write 0x1.99999ap-4 | exp binary32 n 0.1 = 1 0 -
        write `exp binary32` | expf binary32 n 0 = 1 0 -
        did you mean `binary64` | exp binaty64 n 0 = 1 0 -
        does not fit binary16 | round binary16>binary64 n 0x1p20 = 0x1p20 0 -
        have 2 and 1 entries | dot 53 n {1,2} {3} = 3 0 -
        not an integer | lrint binary64 n 1 = 1.5 0 -
        FIRST SECOND | sincos binary64 n 0 = 0 0 -
        binary64 needs one of 55 | sqrt binary64 * 2 = 0x1.6a09e667f3bcdp0 1 x
        needs its TERNARY | sqrt * * 4 = 2
        no format of the row | sqrt * * 0x1p40000 = 0x1p20000 0 -";
    check_diagnostics("", ieee_file, damaged);
    let document = Document::read("round binary64 n 2.5 = 3", None).unwrap();
    assert!(native().run(&document.rows().next().unwrap()).message.contains("C's round is `roundaway`"));
    assert_eq!(outcomes_with(native(), "", "roundaway binary64 n 2.5 = 3"), ["roundaway:1 passed"]);
}
