//! `lastbit fetch`, against a folder and a loopback server only, and `lastbit pin`.

mod servers;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{Ended, Scratch};
use servers::Server;

const ROWS: &str = "53 53 n 4 2\n";
/// From `sha256sum`.
const ROWS_SHA256: &str = "aca908ba04552873624272dd5e1584b2f561174f8861e5a4ac78c24e1bdc6986";
const FETCH: &str = "fetch --manifest pins.json --into out";

/// A folder whose manifest pins `ROWS` at each path under `upstream/`, with its address on `server`.
fn pinned_on(server: &Server, files: &[(&str, &str)]) -> Scratch {
    let pin = |(path, at): &(&str, &str)| {
        let (path, url) = (format!("upstream/{path}"), format!("{}/{at}", server.url));
        json!({"path": path, "sha256": ROWS_SHA256, "rows": 1, "url": url})
    };
    let pins = json!({"version": 1, "files": files.iter().map(pin).collect::<Vec<_>>()});
    Scratch::with(&[("pins.json", &pins.to_string())])
}

fn pinned(second_path: &str, second_address: &str) -> Scratch {
    pinned_on(&Server::http(), &[("a/sqrt", "right"), (second_path, second_address)])
}

fn fetch_with(scratch: &Scratch, variables: &[(&str, &str)]) -> Ended {
    let output = scratch.command(FETCH).envs(variables.iter().copied()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ended { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// What `out` holds, hidden files included.
fn listing(scratch: &Scratch) -> Vec<String> {
    let entries = std::fs::read_dir(scratch.0.path().join("out")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn it_downloads_what_is_missing_or_changed() {
    let scratch = pinned("b/sqrt", "right");
    scratch.run(FETCH).says(0, "2 installed now");
    scratch.write("out/b/sqrt", "edited");
    scratch.run(FETCH).says(0, "1 installed now");
    assert_eq!(scratch.read("out/b/sqrt").as_deref(), Some(ROWS));
}

#[test]
fn one_bad_download_installs_nothing() {
    for (address, complaint) in [("wrong", "refused"), ("cut", "last of 5 tries"), ("absent", "404")] {
        let scratch = pinned("b/sqrt", address);
        scratch.run(FETCH).says(1, complaint);
        assert_eq!(listing(&scratch), [".verified"]);
    }
}

#[test]
fn a_failure_that_may_pass_is_tried_again() {
    let server = Server::http();
    let files = [("a/1", "once-429"), ("a/2", "once-503"), ("a/3", "once-cut"), ("a/4", "once-silent")];
    pinned_on(&server, &files).run(FETCH).says(0, "4 installed now");
    assert_eq!(server.requests().len(), 8);
    pinned_on(&server, &[("a/1", "absent")]).run(FETCH).says(1, "404");
    assert_eq!(server.requests().len(), 9);
}

#[test]
fn it_waits_as_long_as_the_server_asks() {
    let start = Instant::now();
    pinned("b/sqrt", "once-wait").run(FETCH).says(0, "2 installed now");
    assert!(start.elapsed() >= Duration::from_secs(2));
    pinned("b/sqrt", "once-next-century").run(FETCH).says(1, "the server asks to try again in");
}

#[test]
fn what_was_verified_is_not_downloaded_again() {
    let server = Server::http();
    let scratch = pinned_on(&server, &[("a/1", "right"), ("a/2", "once-wrong")]);
    scratch.run(FETCH).says(1, "1 verified file(s) are kept");
    scratch.run(FETCH).says(0, "2 installed now");
    assert_eq!(server.requests(), ["right", "once-wrong", "once-wrong"]);
    assert_eq!((listing(&scratch), scratch.read("out/a/1").as_deref()), (vec!["a".to_owned()], Some(ROWS)));
}

#[test]
fn the_large_sets_come_only_on_request() {
    let scratch = pinned_on(&Server::http(), &[("mpfr/1", "right"), ("glibc/1", "right"), ("libc-test/1", "right")]);
    scratch.run(&format!("{FETCH} glibc glbc")).says(2, "no set `glbc`; the sets are: glibc, libc-test, mpfr");
    scratch.run(&format!("{FETCH} glibc")).says(0, "1 installed now");
    assert_eq!(listing(&scratch), ["glibc"]);
    scratch.run(FETCH).says(0, "1 installed now");
    assert_eq!(listing(&scratch), ["glibc", "mpfr"]);
}

#[test]
#[cfg(not(feature = "https"))]
fn https_is_refused_with_the_feature_to_add() {
    let (server, _) = Server::https();
    pinned_on(&server, &[("a/1", "right")]).run(FETCH).says(1, "--features https");
    assert!(server.requests().is_empty());
}

#[test]
#[cfg_attr(not(feature = "https"), ignore = "it needs the feature https")]
fn https_trusts_the_certificates_that_the_environment_names() {
    let (server, certificate) = Server::https();
    let scratch = pinned_on(&server, &[("a/1", "right")]);
    scratch.write("trusted/ours.pem", &certificate);
    scratch.write("other.pem", &Server::https().1);
    scratch.run(FETCH).says(1, "certificate");
    fetch_with(&scratch, &[("SSL_CERT_FILE", "other.pem")]).says(1, "certificate");
    fetch_with(&scratch, &[("SSL_CERT_FILE", "absent.pem")]).says(2, "SSL_CERT_FILE gives no certificate");
    assert!(server.requests().is_empty());
    fetch_with(&scratch, &[("SSL_CERT_FILE", "trusted/ours.pem")]).says(0, "1 installed now");
    scratch.write("out/a/1", "edited");
    fetch_with(&scratch, &[("SSL_CERT_DIR", "trusted")]).says(0, "1 installed now");
}

#[test]
#[cfg_attr(not(feature = "https"), ignore = "it needs the feature https")]
fn a_proxy_is_used_or_refused_and_never_passed_by() {
    let (server, certificate) = Server::https();
    let fetch = |variables: &[(&str, &str)]| {
        let scratch = pinned_on(&server, &[("a/1", "right")]);
        scratch.write("ours.pem", &certificate);
        fetch_with(&scratch, &[variables, &[("SSL_CERT_FILE", "ours.pem")]].concat())
    };
    for (variable, scheme) in [("HTTPS_PROXY", "http"), ("https_proxy", "socks5"), ("ALL_PROXY", "socks5h")] {
        let proxy = Server::proxy(scheme, &server);
        fetch(&[(variable, &proxy.url)]).says(0, "1 installed now");
        fetch(&[(variable, &proxy.url), ("NO_PROXY", "example, 127.0.0.1")]).says(0, "1 installed now");
        assert_eq!(proxy.requests().len(), 1, "{variable}");
    }
    let (general, own) = (Server::proxy("http", &server), Server::proxy("http", &server));
    fetch(&[("ALL_PROXY", &general.url), ("HTTPS_PROXY", &own.url)]).says(0, "1 installed now");
    assert_eq!((general.requests().len(), own.requests().len()), (0, 1));

    let served = server.requests().len();
    let refusal = fetch(&[("HTTPS_PROXY", &own.url.replace("http://", "gopher://me:secret@"))]);
    refusal.says(2, "HTTPS_PROXY is not the address of");
    assert!(!refusal.err.contains("secret") && server.requests().len() == served);
}

#[test]
fn a_terminal_escape_in_a_manifest_stays_text() {
    let scratch = pinned_on(&Server::http(), &[("a\x1b[2J/\x1b[2J", "\x1b[2J")]);
    for (arguments, code) in [("", 1), ("--from .", 1), ("b", 2)] {
        let ended = scratch.run(&format!("{FETCH} {arguments}"));
        ended.says(code, "\u{fffd}[2J");
        assert!(!ended.err.contains('\x1b'));
    }
}

#[test]
fn it_copies_from_a_folder() {
    let scratch = pinned("b/sqrt", "absent");
    scratch.write("copy/a/sqrt", ROWS);
    scratch.write("copy/b/sqrt", "edited");
    scratch.run("fetch --manifest pins.json --from copy").says(1, "b/sqrt: refused");
    scratch.write("copy/b/sqrt", ROWS);
    scratch.run("fetch --manifest pins.json --from copy").says(0, "2 installed now");
    assert_eq!(scratch.read("testdata/upstream/b/sqrt").as_deref(), Some(ROWS));
}

#[test]
fn a_pin_cannot_lead_out_of_the_folder() {
    pinned("../escaped", "right").run(FETCH).says(2, "not a plain relative path");
}

#[test]
fn pin_records_our_files_and_leaves_the_published_pins() {
    let scratch = pinned("b/sqrt", "right");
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
