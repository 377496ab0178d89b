//! Servers on the loopback interface, which record what they were asked for.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::ROWS;

type Log = Mutex<Vec<String>>;

pub struct Server {
    pub url: String,
    log: Arc<Log>,
}

impl Server {
    fn start(scheme: &str, serve: impl Fn(TcpStream, &Log) -> io::Result<()> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("{scheme}://{}", listener.local_addr().unwrap()), log: Arc::default() };
        let log = Arc::clone(&server.log);
        // A client that hangs up is no fault of the server's.
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(serve(stream, &log))));
        server
    }

    pub fn http() -> Self {
        Self::start("http", answer)
    }

    /// Also gives its self-signed certificate, as PEM.
    pub fn https() -> (Self, String) {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
        #[allow(deprecated, reason = "as in the client")]
        let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![identity.cert.der().clone()], key).unwrap());
        let serve = move |stream, log: &Log| {
            answer(StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream), log)
        };
        (Self::start("https", serve), identity.cert.pem())
    }

    /// An HTTP or SOCKS5 proxy that leads to `target`, whatever it is asked for.
    pub fn proxy(scheme: &'static str, target: &Self) -> Self {
        let target = target.url.split_once("//").unwrap().1.to_owned();
        Self::start(scheme, move |mut client, log| {
            if scheme == "http" {
                first_line(&mut client);
                client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
            } else {
                // The greeting, and then the request to connect. Each comes in one piece.
                for reply in [&[5, 0][..], &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]] {
                    assert!(client.read(&mut [0; 300])? > 0);
                    client.write_all(reply)?;
                }
            }
            log.lock().unwrap().push(target.clone());
            let mut server = TcpStream::connect(&target)?;
            let (mut from_client, mut to_server) = (client.try_clone()?, server.try_clone()?);
            std::thread::spawn(move || io::copy(&mut from_client, &mut to_server));
            io::copy(&mut server, &mut client).map(drop)
        })
    }

    pub fn requests(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }
}

/// Reads a request's head.
fn first_line(stream: impl Read) -> Option<String> {
    let head: Vec<_> = BufReader::new(stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    head.into_iter().next()
}

/// The path says how to answer. `once-X` is `X` the first time, and `right` from then on.
fn answer(mut stream: impl Read + Write, log: &Log) -> io::Result<()> {
    let Some(request) = first_line(&mut stream) else { return Ok(()) };
    let path = request.split([' ', '/']).nth(2).unwrap().to_owned();
    let mut log = log.lock().unwrap();
    let manner = path.strip_prefix("once-").map_or(&*path, |first| if log.contains(&path) { "right" } else { first });
    log.push(path.clone());
    let (status, body) = match manner {
        "right" => ("200 OK", ROWS),
        "wrong" => ("200 OK", "53 53 n 9 3\n"),
        "cut" => ("200 OK", &ROWS[..5]),
        "silent" => return Ok(()),
        "429" => ("429 Too Many Requests", ROWS),
        "503" => ("503 Service Unavailable", ROWS),
        "wait" => ("429 Too Many Requests\r\nRetry-After: 2", ROWS),
        "next-century" => ("503 Service Unavailable\r\nRetry-After: Fri, 01 Jan 2100 00:00:00 GMT", ROWS),
        _ => ("404 Not Found", ROWS),
    };
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", ROWS.len())?;
    stream.flush()
}
