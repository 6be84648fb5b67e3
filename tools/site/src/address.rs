//! Where requests go.

use std::net::IpAddr;

use anyhow::{Result, bail};
use ureq::http::Uri;

const SITE: &str = "https://adventofcode.com";

pub struct Address {
    /// Has no `/` at its end.
    pub base: String,
    pub is_loopback: bool,
}

impl Address {
    /// Takes the value of `AOC_BASE_URL`, if that is set.
    pub fn new(replacement: Option<&str>) -> Result<Self> {
        let base = replacement.unwrap_or(SITE).trim_end_matches('/');
        let uri = base.parse::<Uri>().ok().filter(|_| !base.contains(['@', '?', '#']));
        let host = uri.as_ref().and_then(Uri::host).unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback = host.eq_ignore_ascii_case("localhost")
            || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        match uri.as_ref().and_then(Uri::scheme_str) {
            Some("http") if !is_loopback => bail!(
                "AOC_BASE_URL may use plain HTTP for loopback only, as it would expose your token"
            ),
            Some("http" | "https") if !host.is_empty() => {
                Ok(Self { base: base.to_owned(), is_loopback })
            }
            _ => bail!("AOC_BASE_URL must be an address such as https://example.com"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_the_site() {
        assert_eq!(Address::new(None).unwrap().base, "https://adventofcode.com");
    }

    #[test]
    fn plain_http_is_for_loopback_only() {
        for base in [
            "http://127.0.0.1:80/",
            "http://localhost:8",
            "http://[::1]:8",
            "https://example.com/aoc",
        ] {
            assert!(Address::new(Some(base)).is_ok(), "{base}");
        }
        for base in [
            "http://example.com",
            "http://127.0.0.1.example.com",
            "http://localhost@example.com",
            "http://10.0.0.1",
            "ftp://localhost",
            "localhost:80",
            "",
        ] {
            assert!(Address::new(Some(base)).is_err(), "{base}");
        }
    }
}
