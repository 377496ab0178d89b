//! TLS, with the system's trust.

use anyhow::{Result, bail};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

pub fn from_environment() -> Result<TlsConfig> {
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but the files are public and pinned by their hashes"
    )]
    let provider = rustls::crypto::ring::default_provider();
    Ok(TlsConfig::builder().unversioned_rustls_crypto_provider(provider.into()).root_certs(roots()?).build())
}

/// The certificates in `SSL_CERT_FILE` and `SSL_CERT_DIR`, or else the system's. Mozilla's serve a system with none.
fn roots() -> Result<RootCerts> {
    let found = rustls_native_certs::load_native_certs();
    if !found.certs.is_empty() {
        return Ok(found.certs.iter().map(|der| Certificate::from_der(der).to_owned()).into());
    }
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match (["SSL_CERT_FILE", "SSL_CERT_DIR"].into_iter().find(is_set), found.errors.first()) {
        (Some(variable), Some(error)) => bail!("{variable} gives no certificate: {error}"),
        (Some(variable), None) => bail!("{variable} gives no certificate"),
        (None, _) => Ok(RootCerts::WebPki),
    }
}
