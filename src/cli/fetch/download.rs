//! Downloads, with more tries where a failure may pass.

use std::io::ErrorKind;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use ureq::http::{StatusCode, header};
use ureq::{Agent, Error};

use super::proxy;
use crate::complain;

const MAX_FILE_BYTES: u64 = 1 << 28;
const TIME_TO_ANSWER: Duration = Duration::from_secs(30);
const TIME_FOR_A_FILE: Duration = Duration::from_secs(600);
const TRIES: u32 = 5;
/// It doubles with each try.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// A server that asks for more is left alone until the user tries again.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Downloader {
    http: Agent,
    https: Agent,
}

/// Why one try failed.
struct Failure {
    cause: anyhow::Error,
    /// The least pause before another try. `None` if another would fail in the same way.
    retry_after: Option<Duration>,
}

impl Downloader {
    pub fn from_environment() -> Result<Self> {
        #[cfg(feature = "https")]
        let tls = super::tls::from_environment()?;
        let agent = |variables| -> Result<Agent> {
            let config = Agent::config_builder()
                .proxy(proxy::from_environment(variables)?)
                .http_status_as_error(false)
                .timeout_connect(Some(TIME_TO_ANSWER))
                .timeout_recv_response(Some(TIME_TO_ANSWER))
                .timeout_global(Some(TIME_FOR_A_FILE));
            #[cfg(feature = "https")]
            let config = config.tls_config(tls.clone());
            Ok(config.build().new_agent())
        };
        Ok(Self { http: agent(proxy::FOR_HTTP)?, https: agent(proxy::FOR_HTTPS)? })
    }

    pub fn get(&self, url: &str) -> Result<Vec<u8>> {
        let mut tries = 0;
        loop {
            let Failure { cause, retry_after } = match self.try_once(url) {
                Ok(bytes) => return Ok(bytes),
                Err(failure) => failure,
            };
            let Some(pause) = retry_after.map(|least| least.max(FIRST_PAUSE * (1 << tries))) else { return Err(cause) };
            tries += 1;
            if pause > LONGEST_PAUSE {
                bail!("{cause}; the server asks to try again in {} s", pause.as_secs());
            } else if tries == TRIES {
                bail!("{cause}, in the last of {TRIES} tries");
            }
            complain(format_args!("{url}: {cause}; trying again in {pause:.1?}"));
            std::thread::sleep(pause);
        }
    }

    fn try_once(&self, url: &str) -> Result<Vec<u8>, Failure> {
        let plain = url.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("http:"));
        if !plain && !cfg!(feature = "https") {
            let cause =
                anyhow!("this lastbit was built without the feature `https`; install it again with `--features https`");
            return Err(Failure { cause, retry_after: None });
        }
        let mut response = if plain { &self.http } else { &self.https }.get(url).call()?;
        let status = response.status();
        if status.is_success() {
            return Ok(response.body_mut().with_config().limit(MAX_FILE_BYTES).read_to_vec()?);
        }
        let may_pass =
            status.is_server_error() || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT);
        let asked = response.headers().get(header::RETRY_AFTER).and_then(|value| pause_asked(value.to_str().ok()?));
        Err(Failure {
            cause: anyhow!("HTTP status {status}"),
            retry_after: may_pass.then(|| asked.unwrap_or_default()),
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let may_pass = match &error {
            // TLS reports a certificate that it does not trust as invalid data.
            Error::Io(error) => error.kind() != ErrorKind::InvalidData,
            Error::Timeout(_) | Error::ConnectionFailed | Error::Protocol(_) => true,
            _ => false,
        };
        Self { cause: error.into(), retry_after: may_pass.then_some(Duration::ZERO) }
    }
}

/// `Retry-After` holds seconds, or a date.
fn pause_asked(text: &str) -> Option<Duration> {
    let until_date = || httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
    text.trim().parse().ok().map(Duration::from_secs).or_else(until_date)
}
