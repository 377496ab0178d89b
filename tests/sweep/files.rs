//! The files that a sweep reads and writes.

use lastbit::Round;
use lastbit::judge::Native;
use lastbit::plumbing::{add_rows, add_statements};
use lastbit::sweep::{Inputs, OneByOne};

use super::sweep;

fn count(name: &str, file: impl AsRef<[u8]>) -> Result<u64, String> {
    let mut sweep = sweep(name, Round::NearestEven);
    let function = sweep.function;
    sweep.inputs = Some(Inputs::read(file, function).map_err(|error| error.to_string())?);
    Ok(sweep.run(move || OneByOne::new(Native, function, Round::NearestEven)).unwrap().inputs)
}

#[test]
fn inputs_read_as_people_save_them() {
    let text = "\u{feff}# worst cases\r\n0X1.8P+0,-0x1p-1074 # one\r\n\r\n\t+snan , -INF\r0.1\t-nan\n";
    assert_eq!(count("pow", text), Ok(3));
    assert_eq!(count("pow", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), Ok(3));
    assert_eq!(count("jn", "100, 2.5\n"), Ok(1));
}

#[test]
fn a_line_that_does_not_suit_the_function_is_named() {
    assert_eq!(count("exp", "1\n1,5\n").unwrap_err(), "line 2: exp takes 1 operand(s), and this line has 2");
    assert_eq!(
        count("expf", "0x1.0000001p0").unwrap_err(),
        "line 1: operand `0x1.0000001p0`: not a number of binary32"
    );
    assert_eq!(count("expf", "1e39").unwrap_err(), "line 1: operand `1e39`: not a number of binary32");
    assert_eq!(count("ldexp", "1, 2147483648").unwrap_err(), "line 1: operand `2147483648`: beyond its type");
}

#[test]
fn rows_are_added_at_the_end_without_repeats() {
    let rows = ["sqrt binary32 n 0x1p2 = 0x1p1 0 -", "sqrt binary32 u 0x1p2 = 0x1p1 0 -"].map(String::from);
    let (file, added) = add_rows(b"# mine\r\nSQRT f32 N 4 = 2", &[&rows[..], &rows[..]].concat()).unwrap();
    assert_eq!(
        (String::from_utf8_lossy(&file), added),
        (format!("# mine\r\nSQRT f32 N 4 = 2\r\n{}\r\n", rows[1]).into(), 1)
    );
    assert_eq!(add_rows(&file, &rows).unwrap(), (file, 0));
    assert!(add_rows(b"testcase t {\nneg [1,2] = [-2,-1];\n}\n", &rows).is_err());
}

#[test]
fn statements_are_added_in_a_testcase_of_their_own() {
    let statements = ["neg [1, 2] = [-2, -1]", "neg [1, 3] = [-3, -1]"].map(String::from);
    let (file, _) = add_statements(b"", &statements[..1]).unwrap();
    let (file, added) = add_statements(&file, &statements).unwrap();
    let end =
        "testcase sweep_1 {\n    neg [1, 2] = [-2, -1];\n}\n\ntestcase sweep_2 {\n    neg [1, 3] = [-3, -1];\n}\n";
    assert!(added == 1 && file.ends_with(end.as_bytes()), "{}", String::from_utf8_lossy(&file));
    assert!(add_statements(b"sqrt 53 n 4 = 2 0 -\n", &statements).is_err());
}
