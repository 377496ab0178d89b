//! The proxy that the environment names. The HTTP client's own reading passes over a value that it cannot use, and
//! would then connect directly.

use anyhow::{Result, anyhow};
use ureq::Proxy;

/// The variables that serve each scheme, first to last. The other scheme's proxy is still better than none.
pub const FOR_HTTPS: [&str; 3] = ["https_proxy", "all_proxy", "http_proxy"];
pub const FOR_HTTP: [&str; 3] = ["http_proxy", "all_proxy", "https_proxy"];

/// The proxy in the first of `variables` that is set, with the exceptions in `no_proxy`.
pub fn from_environment(variables: [&str; 3]) -> Result<Option<Proxy>> {
    let Some((variable, address)) = variables.into_iter().find_map(setting) else { return Ok(None) };
    // The address may hold a password, so the message leaves it out.
    let unusable =
        |_| anyhow!("{variable} is not the address of an http, https, socks4, socks4a, socks5 or socks5h proxy");
    let given = Proxy::new(&address).map_err(unusable)?;
    let mut proxy = Proxy::builder(given.protocol()).host(given.host()).port(given.port());
    if let Some(username) = given.username() {
        proxy = proxy.username(username);
    }
    if let Some(password) = given.password() {
        proxy = proxy.password(password);
    }
    let (_, exceptions) = setting("no_proxy").unwrap_or_default();
    for host in exceptions.split([',', ' ']).filter(|host| !host.is_empty()) {
        // As in curl, a domain stands for its subdomains too.
        let domain = host.trim_start_matches('.');
        proxy = proxy.no_proxy(domain).no_proxy(&format!(".{domain}"));
    }
    proxy.build().map(Some).map_err(unusable)
}

/// The name and value of a variable that is not blank, in lower or else in upper case.
fn setting(name: &str) -> Option<(String, String)> {
    [name.to_owned(), name.to_uppercase()].into_iter().find_map(|name| {
        let value = std::env::var_os(&name)?.to_string_lossy().trim().to_owned();
        (!value.is_empty()).then_some((name, value))
    })
}
