//! The pass rule of each MPFR format. sqrt(2) is 1.0110101... in binary, and 3^3 is 11011.

use crate::{check_table, ieee_file, native, outcomes};

#[test]
fn data_check() {
    let table = "
        passed     | 53 4 n 2 0x1.6p0
        passed     | 53 4 U 2 0X1.8
        passed     | 2 2 n 4.1 2
        passed     | 53 53 n -0x0p-1073741823 -0
        zero sign  | 53 53 n -0 0
        passed     | 53 53 n -1 -NaN
        passed     | 53 53 n 0x1@2 0x1@1
        misrounded | 53 4 n 2 0x1.8p0
        passed     | 53 4 Z 2 0x1.6p0
        passed     | 53 5 Z 2 0x1.6p0
        passed     | 53 1 Z 2 1
        flag       | 53 53 Z 4 2
        passed     | 53 53 * 4 2
        flag       | 53 2 * 2 1.5
        passed     | 53 3 n 2 0x1.6p0
        passed     | 53 53 RNDN 2 1.4142135623730951
        passed     | 53 53 n 0b100 0b1p1
        passed     | 53 53 n -@Inf@ @NaN@
        diagnostic | 53 0 n 4 2
        diagnostic | 53 4000000000 n 4 2
        diagnostic | 53 53 n 4
        diagnostic | 53 53 n 4 2 2
        diagnostic | 53 53 n 0x1p99999999999999999999 inf";
    check_table(native, "sqrt", str::to_owned, table);
}

#[test]
fn data_check_functions() {
    for (function, table) in [
        ("inv", "passed | 53 53 * -4 -0.25 \n passed | 53 2 Z -3 -0.25"),
        ("sqr", "passed | 53 53 * -3 9 \n flag | 53 53 n 0x1p4000000000000000000 inf"),
        ("mulpi", "passed | 53 53 * 2 0x1.921fb54442d18p2"),
        ("pow275", "passed | 53 53 * 16 2048"),
        ("sin2pi", "passed | 53 53 * 0.25 1"),
        ("cos2pi", "passed | 53 53 * 0.5 -1"),
        ("tan2pi", "passed | 53 53 * 0.125 1"),
        ("rec_sqrt", "passed | 53 53 * 4 0.5"),
        ("LOG", "passed | 53 53 * 1 0"),
    ] {
        check_table(native, function, str::to_owned, table);
    }
}

#[test]
fn pow() {
    let table = "
        passed     | 5 n 3 0 1 3 1b 0 1 0
        passed     | 3 z 3 0 0 3 3 3 0 1
        flag       | 3 z 3 0 0 3 3 3 0 0
        misrounded | 5 n 3 0 1 3 1b 0 0 0
        zero sign  | 5 n 0 0 1 3 0 0 0 0
        diagnostic | 4 n 3 0 0 3 1b 0 0 0
        diagnostic | 5 n 0x3 0 0 3 1b 0 0 0
        diagnostic | 5 n 3 0 2 3 1b 0 0 0
        diagnostic | 5 n 3 0 0 99999999999999999999 1b 0 0 0";
    check_table(native, "", |row| format!("# precision input_coefficient_hex\n{row}"), table);
}

#[test]
fn elementary() {
    let table = "
        passed      | sqrt 53 n -0 - 0 0 0 0 0
        passed      | log 53 n 0 - 0 -inf 0 0 1
        flag        | log 53 n 0 - 0 -inf 0 0 0
        passed      | sqrt 53 n -1 - 0 nan 0 1 0
        flag        | sqrt 53 n -1 - 0 nan 0 0 0
        passed      | sqrt 53 n nan - 0 nan 0 1 0
        passed      | pown 53 na 2 - -2 0.25 0 0 0
        passed      | hypot 53 a 3 4 0 5 0 0 0
        flag        | exp2 53 n 0x1p70 - 0 inf 1 0 0
        diagnostic  | hypot 53 n 3 - 0 3 0 0 0
        diagnostic  | sqrt 53 n 4 4 0 2 0 0 0
        diagnostic  | sqrt 53 n 0.1 - 0 2 0 0 0
        unsupported | zeta 53 n 2 - 0 2 0 0 0
        diagnostic  | zeta 53 n two - 0 2 0 0 0";
    check_table(native, "", |row| format!("# mpfr-elementary-v1\n{row}"), table);
}

#[test]
fn ieee() {
    let table = "
        passed      | add binary16 n 65504 16 = inf 1 ox
        flag        | add binary16 n 65504 16 = inf 1 x
        flag        | add binary16 n 65504 16 = inf -1 xo
        passed      | round binary16 d 0x3p-25 = 0x1p-24 -1 xu
        diagnostic  | round binary16 d 0x3p-25 = 0x3p-25 0 -
        zero sign   | sub 53 d 1 1 = 0 0 -
        passed      | rootn 53 n -8 3 = -2 0 -
        diagnostic  | rootn 53 n -8 0x3 = -2 0 -
        diagnostic  | fma 53 n 1 1 = 1 0 -
        diagnostic  | sqrt 53 n 1 1 1 1 = 1 0 -
        diagnostic  | sqrt 53 n 1 = 1 2 -
        diagnostic  | sqrt 53 n 1 = 1 0 q
        diagnostic  | sqrt 53 r 1 = 1 0 -
        error       | sin 53 n 0x1p4000000000000 = 0.5 1 x
        diagnostic  | zeta 53 n 2 = 2 0 -";
    check_table(native, "", ieee_file, table);
}

#[test]
fn ids_name_the_operation_where_it_can_be_read() {
    let file = "not a row\nLog 53 n 1 = 0 0 - # a comment\n\nexp 53\nzeta 53 n 1 = 0 0 -\n";
    assert_eq!(outcomes(file), ["line:1 diagnostic", "log:2 passed", "exp:4 diagnostic", "zeta:5 diagnostic"]);
}

#[test]
fn a_failure_shows_both_values_in_columns() {
    let document = lastbit::corpus::Document::read("sqrt 53 n 4 = 0x1.0000000000003p1 1 x", None).unwrap();
    let message = native().run(&document.rows().next().unwrap()).message;
    let lines = [
        "the result is 3 ulp below the expected value",
        "  call      sqrt 53 n 0x1p2",
        "  expected  0x1.0000000000003p1  ternary  1  flags x",
        "  actual    0x1.0000000000000p1  ternary  0  flags -",
    ];
    assert_eq!(message, lines.join("\n"));
}
