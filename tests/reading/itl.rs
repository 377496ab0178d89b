//! The grammar and the pass rule of ITL.

use lastbit::corpus::{Document, Erratum, ReadError};

use crate::{check_table, itl_file, native, outcomes};

#[test]
fn pass_rule() {
    let table = r#"
        passed      | add [1,2] [3,4] = [4,6]
        unsound     | add [1,2] [3,4] = [4,7]
        loose       | add [1,2] [3,4] = [5,6]
        passed      | pos [0.1,0.1] = [0x1.999999999999ap-4,0x1.999999999999ap-4]
        passed      | neg [0,0] = [0.0,-0.0]
        passed      | add [1,2] [3,4] = [5,5] <= [3,7]
        loose       | add [1,2] [3,4] = [5,5] <= [5,7]
        passed      | add [1,2] [3,4] <= [entire]
        unsound     | sqrt [-2,-1] <= [0,1]
        passed      | sqrt [-2,-1] <= [empty]
        loose       | sqrt [1,4] <= [empty]
        passed      | sqrt [-1,4]_com = [0,2]
        passed      | sqrt [-1,4] = [0,2]_trv
        decoration  | sqrt [-1,4]_com = [0,2]_com
        passed      | add [1,2]_def [3,4] = [4,6]_def
        passed      | newDec [1,infinity] = [1,inf]_dac
        passed      | setDec [1,2] def = [1,2]_def
        passed      | decorationPart [1,2] = com
        passed      | neg [nai] = [nai]
        decoration  | neg [nai] = [empty]
        decoration  | neg [empty]_trv = [nai]
        passed      | mid [empty] = NaN
        misrounded  | midRad [1,3] = 2 2
        passed      | overlap [nai] [1,2]_com = undefined
        unsound     | subset [1,3] [1,2] = true
        passed      | dot_nearest {1, 2} {3, 4} = 11
        passed      | sum_nearest {} = 0
        passed      | b-numsToInterval 2 1 = [empty]
        passed      | b-numsToInterval 2 1 signal UndefinedOperation
        flag        | b-numsToInterval 1 2 = [1,2] signal UndefinedOperation
        passed      | b-textToInterval "; // # /* } testcase" = [empty]
        passed      | add/* a */[1, #* b *# 2][3,4]=[4,6]
        passed      | neg [1.5] = [-1.5,-1.5]
        passed      | neg [1,] = [,-1]
        passed      | neg [] = [ ]
        passed      | neg [,] = [entire]
        passed      | pos [0.1F,1.0L] = [0x1.99999ap-4,0x1p0F]
        passed      | pos [0x1F] = [31]
        diagnostic  | neg [inf] = [empty]
        unsupported | zeta [1,2] = [1,2]
        unsupported | neg [1,2] = [-2,-1] signal Whistle
        diagnostic  | zeta [1,two] = [1,2]
        diagnostic  | neg [1,2]
        diagnostic  | neg [1,2] =
        diagnostic  | neg [2,1] = [empty]
        diagnostic  | neg [1,inf]_com = [-inf,-1]
        diagnostic  | neg [1,2]_ill = [nai]
        diagnostic  | neg 1 = [-1,-1]
        diagnostic  | add [1,2] = [1,2]
        diagnostic  | dot_nearest {1, 2} {1} = 1
        diagnostic  | midRad [1,3] = 2
        diagnostic  | pown [1,2] 1.5 = [1,2]
        diagnostic  | sum_nearest {1, 2}} = 3"#;
    check_table(native, "", itl_file, table);
}

#[test]
fn other_precisions_read_operands_at_that_precision_and_round_results_outward() {
    let table = "
        passed | pos [0.1,0.1] = [0x1.9999999999999p-4,0x1.999999999999ap-4]
        passed | inf [0.1,0.1] = 0x1.9999999999999p-4
        passed | sup [0.1,0.1] = 0x1.999999999999ap-4
        passed | sqr [0x1p600,0x1p600]_com = [0x1.fffffffffffffp1023,infinity]_dac";
    check_table(|| native().with_precision(200), "", itl_file, table);
}

const GOOD: &str = "neg [1,2] = [-2,-1]";

#[test]
fn ids_count_on_where_a_name_comes_again() {
    let file = format!(
        "testcase a.b {{ {GOOD}; {GOOD}; }} testcase c{{{GOOD};}}\ntestcase\na.b\n{{ neg\n[1,2]\n= [-2,-1]; }}"
    );
    assert_eq!(outcomes(file), ["a.b:1 passed", "a.b:2 passed", "c:1 passed", "a.b:3 passed"]);
}

#[test]
fn a_broken_row_hides_no_other() {
    let nested = "[".repeat(100_000) + &"{".repeat(100_000);
    for broken in
        ["neg [1,2] = [-2,-1]", "b-textToInterval \"[1,2] = [1,2];", "sum {1, 2 = 3;", &format!("neg {nested};")]
    {
        let file = format!("testcase t {{\n{GOOD};\n{broken}\n{GOOD};\n}}");
        assert_eq!(outcomes(file), ["t:1 passed", "t:2 diagnostic", "t:3 passed"], "{broken:.40}");
    }
}

#[test]
fn what_is_left_open_is_named_with_its_line() {
    for (file, line, cause, rows) in [
        (format!("testcase t {{ {GOOD}; }}\n/* open\n\n"), 2, "unterminated comment", 2),
        (format!("testcase t {{ {GOOD};\n\n#* open }}"), 3, "unterminated comment", 2),
        (format!("\ntestcase t {{\n{GOOD};\n"), 2, "unterminated testcase", 2),
        (format!("testcase t {{\n{GOOD};\ntestcase u {{ {GOOD}; }}"), 1, "unterminated testcase", 3),
        (format!("testcase t {{\n{GOOD} }}\ntestcase u {{ {GOOD}; }}"), 2, "`;`", 2),
        (format!("testcase t {{ {GOOD}; }}\n{GOOD};"), 2, "outside", 2),
        (format!("testcase {{ {GOOD}; }}"), 1, "testcase NAME", 2),
    ] {
        let Err(ReadError::Diagnostics(bad)) = Document::read_strict(&file, None) else { panic!("{file}") };
        assert_eq!(bad.iter().map(|row| row.line).collect::<Vec<_>>(), [line], "{file}");
        assert!(bad[0].diagnostic.to_string().contains(cause), "{file}: {bad:?}");
        assert_eq!(outcomes(&file).len(), rows, "{file}");
    }
}

#[test]
fn an_erratum_is_keyed_by_tokens_alone() {
    let key = Erratum::key("neg [1.0,0x1p1]_com = [-2,-1]");
    assert_eq!(key, Erratum::key("NEG\t[ 1.0 , 0X1P1 ]_com=[-2,-1]"));
    assert_ne!(key, Erratum::key("neg [1.0,0x1p2]_com = [-2,-1]"));
    assert_eq!(Erratum::all().len(), 26);
}

#[test]
fn an_erratum_mends_even_a_diagnostic_and_can_be_turned_off() {
    let file = itl_file("midRad [ NaI ] /* twice */ [ NaI ] = nan nan");
    let document = Document::read_strict(file, None).unwrap();
    let row = document.rows().next().unwrap();
    let verdict = native().run(&row);
    assert_eq!((verdict.outcome.name(), verdict.erratum), ("passed", true));
    assert_eq!(native().with_errata(false).run(&row).outcome.name(), "diagnostic");
}
