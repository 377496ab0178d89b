//! `lastbit sweep`, on C libraries and on engines in another process.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const RANGE: &str = "--range 1..0x1.004p0";
const PLANTED: &str = "0x1.002468p0";

struct Folder(TempDir);

impl Folder {
    /// A folder with what the C compiler makes of a file beside this one.
    fn compile(source: &str, options: &str) -> Self {
        let (folder, source) =
            (Self(TempDir::new().unwrap()), format!("{}/tests/sweep/{source}", env!("CARGO_MANIFEST_DIR")));
        let mut compiler = Command::new("cc");
        compiler.args(["-w", "-frounding-math", &source]).args(options.split(' ')).arg("-lm").current_dir(&folder.0);
        assert!(compiler.status().unwrap().success());
        folder
    }

    fn library() -> Self {
        Self::compile("planted.c", "-shared -fPIC -o planted.so")
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(crate::common::lastbit());
        command.current_dir(&self.0).args(shlex::split(arguments).unwrap());
        command
    }

    /// Standard output, then standard error, after a check of the exit code.
    #[track_caller]
    fn run(&self, code: i32, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}\n{said}");
        said
    }

    #[track_caller]
    fn results(&self, code: i32, arguments: &str) -> Value {
        let said = self.run(code, &format!("sweep --json {arguments}"));
        serde_json::Deserializer::from_str(&said).into_iter::<Value>().next().unwrap().unwrap()["results"].take()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[cfg(target_env = "gnu")]
#[test]
fn the_figures_are_those_of_an_independent_loop() {
    let folder = Folder::compile("independent.c", "-O1 -o independent");
    for (name, first) in
        [("expf", 0x4210_0000_u32), ("logf", 0x3f7c_0000), ("sinf", 0x4ff0_0000), ("sinf", 0x3fc8_0000)]
    {
        let last = first + (1 << 19);
        let loop_arguments = [name.to_owned(), format!("{first:x}"), format!("{last:x}")];
        let output = Command::new(folder.0.path().join("independent")).args(loop_arguments).output().unwrap();
        let expected: Vec<String> =
            String::from_utf8(output.stdout).unwrap().split_whitespace().map(String::from).collect();
        let [low, high] = [first, last].map(super::single);
        let found = &folder.results(0, &format!("--library libm.so.6 {name} --range {low}..{high}"))[0];
        assert_eq!(found["misrounded"].to_string(), expected[0], "{found}");
        assert!((found["max_error"].as_f64().unwrap() - expected[1].parse::<f64>().unwrap()).abs() < 1e-6, "{found}");
    }
}

#[test]
fn a_failure_is_saved_once_as_a_row_that_check_reads() {
    let folder = Folder::library();
    let [right, off] = ["right", "off"].map(|name| format!("--library ./planted.so --symbol {name}_{{}}"));
    let results = folder.results(0, &format!("{right} sqrtf --round n,z,u,d {RANGE}"));
    for (result, rounding) in results.as_array().unwrap().iter().zip(["n", "z", "u", "d"]) {
        let found = ["function", "rounding", "exhaustive", "inputs", "misrounded", "failed"].map(|key| &result[key]);
        assert_eq!(json!(found), json!(["sqrtf", rounding, true, 8193, 0, 0]));
    }
    for added in ["added 1 row", "added 0 row"] {
        let said = folder.run(1, &format!("sweep {off} sqrtf {RANGE} --save found.txt --plot errors.svg"));
        assert!(said.contains(&format!("failed: sqrtf({PLANTED})")) && said.contains(added), "{said}");
    }
    assert!(folder.read("errors.svg").contains("sqrtf, rounding n"));
    assert!(folder.run(0, "check found.txt").contains("1 passed"));
}

#[test]
fn bounds_come_from_the_option_or_the_file() {
    let folder = Folder(TempDir::new().unwrap());
    let sweep = "sweep --library libm.so.6 tanh --count 20000";
    std::fs::write(folder.0.path().join("wide.txt"), "tanh binary64 n 9\n").unwrap();
    std::fs::write(folder.0.path().join("other.txt"), "exp binary64 n 9\n").unwrap();
    for (code, option) in
        [(0, ""), (0, "--max-error 9"), (1, "--max-error 0.5"), (0, "--bounds wide.txt"), (1, "--bounds other.txt")]
    {
        folder.run(code, &format!("{sweep} {option}"));
    }
}

#[test]
fn a_crash_or_a_hang_of_a_library_is_narrowed_to_its_input() {
    let folder = Folder::library();
    for (name, message) in [("crash", "SIGSEGV"), ("abort", "SIGABRT"), ("hang", "no answer")] {
        let results =
            folder.results(1, &format!("--library ./planted.so --symbol {name}_{{}} sqrtf {RANGE} --timeout 1"));
        assert_eq!((&results[0]["fault"]["input"], &results[0]["exhaustive"]), (&json!([PLANTED]), &json!(false)));
        assert!(results[0]["fault"]["message"].as_str().unwrap().contains(message), "{results}");
    }
    assert!(
        folder.run(1, &format!("sweep --library ./planted.so --symbol exit_{{}} sqrtf {RANGE}")).contains("`exit`")
    );
}

#[test]
fn an_engine_in_another_process_is_swept_in_batches_or_by_lines() {
    let folder = Folder::compile("planted.c", "-DENGINE -o engine");
    for form in ["batch", "lines"] {
        let results =
            |code, fault| folder.results(code, &format!("--exec './engine {form} {fault}' sqrtf {RANGE} --timeout 1"));
        assert_eq!(results(0, "none")[0]["inputs"], 8193);
        assert_eq!(results(1, "off")[0]["failing_inputs"], json!([[PLANTED]]));
        assert_eq!(results(1, "exit")[0]["fault"]["input"], json!([PLANTED]));
    }
    let said = folder.run(1, &format!("sweep --exec './engine batch hang' sqrtf {RANGE} --timeout 1"));
    assert!(said.contains(&format!("sqrtf({PLANTED}): no answer")), "{said}");
    assert!(folder.run(1, &format!("sweep --exec './engine batch short' sqrtf {RANGE}")).contains("garbled reply"));
    assert!(folder.run(2, "sweep --exec './engine batch none' expf").contains("does not claim `exp`"));
}

#[test]
fn an_interval_engine_is_swept_and_its_failures_are_saved_as_itl() {
    let folder = Folder(TempDir::new().unwrap());
    let engine = "read _; echo intervals operations=exp,neg decorations=no; echo ready
                  while read n _ _ operation _; do [ $operation = exp ] && echo $n ok [entire] || echo $n ok [1,2]; done";
    let sweep = format!("--exec '{engine}' --intervals --count 50");
    let loose = &folder.results(0, &format!("{sweep} exp"))[0];
    assert_eq!((&loose["inputs"], &loose["loose"], &loose["failed"]), (&json!(50), &json!(50), &json!(0)));
    let unsound = &folder.results(1, &format!("{sweep} --save found.itl"))[1];
    assert!(unsound["function"] == "neg" && unsound["unsound"].as_u64() > Some(0), "{unsound}");
    folder.run(0, "check found.itl");
    folder.run(1, &format!("check found.itl --exec '{engine}'"));
}

#[test]
fn ctrl_c_gives_a_report_that_says_it_is_partial() {
    let folder = Folder(TempDir::new().unwrap());
    let mut command = folder.command("sweep --library libm.so.6 --range 1..0x1.00001p0 sqrtf sqrt --jobs 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut output, mut said) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    // The second sweep has 2^32 + 1 inputs, and so is a search. It starts once the first is reported.
    output.read_line(&mut said).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    output.read_to_string(&mut said).unwrap();
    assert!(child.wait().unwrap().code() == Some(130) && said.contains("sqrt n: PARTIAL"), "{said}");
}

#[test]
fn a_wrong_call_is_refused() {
    let folder = Folder(TempDir::new().unwrap());
    let calls = [
        ("expf expp", "did you mean `expf`"),
        ("expf --round na", "lacks the rounding `na`"),
        ("expf --range 2..1", "holds no operand"),
        ("expf --range 1", "LOW..HIGH"),
        ("expf --inputs absent.wc", "absent.wc"),
        ("expf --max-error nan", "not a number of ulps"),
    ];
    for (arguments, message) in calls {
        let said = folder.run(2, &format!("sweep --library libm.so.6 {arguments}"));
        assert!(said.contains(message), "{said}");
    }
}
