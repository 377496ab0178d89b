//! `lastbit fetch`, against a folder and a loopback server only, and `lastbit pin`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::Scratch;

const ROWS: &str = "53 53 n 4 2\n";
/// From `sha256sum`.
const ROWS_SHA256: &str = "aca908ba04552873624272dd5e1584b2f561174f8861e5a4ac78c24e1bdc6986";
const FETCH: &str = "fetch --manifest pins.json --into out";

/// Serves `ROWS` at /right, other rows at /wrong, half of them at /cut, and nothing elsewhere.
fn server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
            let (status, body) = match request[0].split(' ').nth(1) {
                Some("/right") => ("200 OK", ROWS),
                Some("/wrong") => ("200 OK", "53 53 n 9 3\n"),
                Some("/cut") => ("200 OK", &ROWS[..5]),
                _ => ("404 Not Found", ROWS),
            };
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", ROWS.len())
                .unwrap();
        }
    });
    address
}

fn pinned(second_path: &str, second_address: &str) -> Scratch {
    let server = server();
    let pin =
        |path: &str, at: &str| json!({"path": path, "sha256": ROWS_SHA256, "rows": 1, "url": format!("{server}/{at}")});
    let pins = json!({"version": 1, "files": [pin("upstream/a/sqrt", "right"), pin(second_path, second_address)]});
    Scratch::with(&[("pins.json", &pins.to_string())])
}

#[test]
fn it_downloads_what_is_missing_or_changed() {
    let scratch = pinned("upstream/b/sqrt", "right");
    scratch.run(FETCH).says(0, "2 installed now");
    scratch.write("out/b/sqrt", "edited");
    scratch.run(FETCH).says(0, "1 installed now");
    assert_eq!(scratch.read("out/b/sqrt").as_deref(), Some(ROWS));
}

#[test]
fn one_bad_download_installs_nothing() {
    for (address, complaint) in [("wrong", "refused"), ("cut", "cannot download"), ("absent", "404")] {
        let scratch = pinned("upstream/b/sqrt", address);
        scratch.run(FETCH).says(1, complaint);
        assert!(!scratch.0.path().join("out").exists());
    }
}

#[test]
fn it_copies_from_a_folder() {
    let scratch = pinned("upstream/b/sqrt", "absent");
    scratch.write("copy/a/sqrt", ROWS);
    scratch.write("copy/b/sqrt", "edited");
    scratch.run("fetch --manifest pins.json --from copy").says(1, "b/sqrt: refused");
    scratch.write("copy/b/sqrt", ROWS);
    scratch.run("fetch --manifest pins.json --from copy").says(0, "2 installed now");
    assert_eq!(scratch.read("testdata/upstream/b/sqrt").as_deref(), Some(ROWS));
}

#[test]
fn a_pin_cannot_lead_out_of_the_folder() {
    pinned("upstream/../escaped", "right").run(FETCH).says(2, "not a plain relative path");
}

#[test]
fn pin_records_our_files_and_leaves_the_published_pins() {
    let scratch = pinned("upstream/b/sqrt", "right");
    scratch.write("testdata/corpora.json", &scratch.read("pins.json").unwrap());
    scratch.write("testdata/sqrt", "2 2 n 1 1\n2 2 n 4 2");
    scratch.run("pin --origin mine").says(0, "pinned sqrt: 2 rows");
    scratch.write("testdata/sqrt", ROWS);
    scratch.run("pin").says(0, "pinned sqrt: 1 rows");
    let manifest: Value = serde_json::from_str(&scratch.read("testdata/corpora.json").unwrap()).unwrap();
    assert_eq!(manifest["files"][0], json!({"path": "sqrt", "sha256": ROWS_SHA256, "rows": 1, "origin": "mine"}));
    assert_eq!(manifest["files"].as_array().unwrap().len(), 3);
    scratch.write("testdata/upstream/a/sqrt", "2 2 n 1 1");
    scratch.run("pin").says(2, "`lastbit fetch` restores it");
}
