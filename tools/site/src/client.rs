//! Sends one request, once, and turns every reply but a whole, good one into a failure.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fmt};

use anyhow::{Result, anyhow, ensure};
use launcher::manifest::Toml;
use store::calendar::Puzzle;
use store::inputs::LOG_IN_REPLY;
use store::{text, workspace};
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};
use ureq::{Agent, Body, RequestBuilder};

use crate::address::Address;
use crate::page::Page;
use crate::throttle;
use crate::token::{self, Token};

const TIMEOUT: Duration = Duration::from_secs(15);
/// This must match the features in Cargo.toml, or ureq panics.
const TLS: TlsProvider = if cfg!(any(windows, target_os = "macos")) {
    TlsProvider::NativeTls
} else {
    TlsProvider::Rustls
};
const MOST_BYTES: u64 = 8 << 20;
pub const CONTACT_ADVICE: &str = "The site asks whom to contact about a tool. Put your address in \
    AOC_CONTACT, or set `repository` under [workspace.package] in Cargo.toml, with a line like this:\n  \
    repository = \"https://github.com/YOU/REPOSITORY\"";

/// Once this process has loaded a page while logged in, a later failure is not the token's fault.
static TOKEN_HAS_WORKED: AtomicBool = AtomicBool::new(false);

pub struct Client {
    agent: Agent,
    address: Address,
    token: Option<Token>,
}

/// A reply that is not what was asked for.
#[derive(Debug)]
pub struct Refused {
    pub status: u16,
    /// Whether the site asked, in so many words, for a log-in.
    pub asks_to_log_in: bool,
    why: String,
}

pub struct Reply {
    pub body: String,
    /// Without a length or chunks, a reply that was cut short looks like a whole one.
    pub is_surely_whole: bool,
}

impl Client {
    pub fn logged_in() -> Result<Self> {
        Self::new(Some(token::require()?))
    }

    pub fn new(token: Option<Token>) -> Result<Self> {
        let replacement =
            env::var_os("AOC_BASE_URL").map(|value| value.to_string_lossy().into_owned());
        let address = Address::new(replacement.as_deref())?;
        let contact = contact().map(|contact| format!(" ({contact})")).unwrap_or_default();
        let mut config = Agent::config_builder()
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .http_status_as_error(false)
            .tls_config(
                TlsConfig::builder().provider(TLS).root_certs(RootCerts::PlatformVerifier).build(),
            )
            .user_agent(format!("yule/{}{contact}", env!("CARGO_PKG_VERSION")));
        if address.is_loopback {
            config = config.proxy(None);
        }
        Ok(Self { agent: config.build().into(), address, token })
    }

    pub fn secret(&self) -> Option<&str> {
        self.token.as_ref().map(|token| &*token.secret)
    }

    pub fn get(&self, path: &str) -> Result<Reply> {
        throttle::wait_for_turn();
        self.receive(self.signed(self.agent.get(format!("{}{path}", self.address.base))).call())
    }

    pub fn get_page(&self, path: &str) -> Result<Page> {
        self.page(&self.get(path)?.body)
    }

    pub fn post_answer(&self, puzzle: Puzzle, part: u8, answer: &str) -> Result<Page> {
        throttle::wait_for_turn();
        let request =
            self.signed(self.agent.post(format!("{}{}/answer", self.address.base, path(puzzle))));
        let page = self.page(
            &self
                .receive(request.send_form([("level", &*part.to_string()), ("answer", answer)]))?
                .body,
        )?;
        self.ensure_logged_in(&page).map(|()| page)
    }

    /// Parses a page. The token is taken out first, in case the site echoed it.
    pub fn page(&self, html: &str) -> Result<Page> {
        Page::parse(&self.redact(html))
    }

    /// An expired token gets a page too, with status 200. With no token, that is to be expected.
    pub fn ensure_logged_in(&self, page: &Page) -> Result<()> {
        let why = token::refused(self.token.as_ref(), "the site sent its logged-out page");
        ensure!(
            self.token.is_none() || !page.is_logged_out(),
            Refused { status: 200, asks_to_log_in: true, why }
        );
        TOKEN_HAS_WORKED.store(self.token.is_some(), Ordering::Relaxed);
        Ok(())
    }

    fn redact(&self, text: &str) -> String {
        self.token.as_ref().map_or(text.to_owned(), |token| token.redact(text))
    }

    fn signed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.token {
            Some(token) => request.header("Cookie", format!("session={}", token.secret)),
            None => request,
        }
    }

    /// The site's address, and the proxy if there is one. The proxy's password is left out.
    fn route(&self) -> String {
        let base = &self.address.base;
        match self.agent.config().proxy() {
            Some(proxy) if !base.parse().is_ok_and(|site| proxy.is_no_proxy(&site)) => {
                format!("{base} through the proxy {}:{}", proxy.host(), proxy.port())
            }
            _ => base.clone(),
        }
    }

    fn receive(&self, response: Result<Response<Body>, ureq::Error>) -> Result<Reply> {
        let broken = |error: ureq::Error| {
            let why = match error {
                ureq::Error::Timeout(_) => format!("it timed out after {} s", TIMEOUT.as_secs()),
                ureq::Error::BodyExceedsLimit(_) => {
                    format!("the reply passes the limit of {} MiB", MOST_BYTES >> 20)
                }
                other if is_about_tls(&other) => format!(
                    "the secure connection failed ({other}). The certificate must come from an issuer that your system trusts"
                ),
                other => self.redact(&other.to_string()),
            };
            anyhow!("no whole reply came from {}: {why}", self.route())
        };
        let mut response = response.map_err(broken)?;
        let is_surely_whole = ["content-length", "transfer-encoding"]
            .iter()
            .any(|&name| response.headers().contains_key(name));
        let body =
            response.body_mut().with_config().limit(MOST_BYTES).read_to_vec().map_err(broken)?;
        let asks_to_log_in = String::from_utf8_lossy(&body)
            .trim_start_matches('\u{feff}')
            .trim_start()
            .starts_with(LOG_IN_REPLY);
        let expired = |what: &str| token::refused(self.token.as_ref(), what);
        let status = response.status().as_u16();
        let later = format!("the site answered with status {status}. Try again later");
        let why = match status {
            _ if asks_to_log_in => expired("the site asks you to log in"),
            200 => {
                let body =
                    String::from_utf8(body).map_err(|_| anyhow!("the site's reply is not text"))?;
                return Ok(Reply { body, is_surely_whole });
            }
            300..=401 | 500 if TOKEN_HAS_WORKED.load(Ordering::Relaxed) => later,
            300..400 => expired("the site redirected the request"),
            500 => {
                self.token.as_ref().map_or(later.clone(), |token| token::in_doubt(token, &later))
            }
            400 | 401 => expired(&format!("the site answered with status {status}")),
            403 => {
                format!("the site, or a proxy, refused this client (status 403). {CONTACT_ADVICE}")
            }
            404 => "the site has not unlocked it (status 404)".to_owned(),
            _ => later,
        };
        Err(Refused { status, asks_to_log_in, why }.into())
    }
}

fn is_about_tls(error: &ureq::Error) -> bool {
    match error {
        #[cfg(any(windows, target_os = "macos"))]
        ureq::Error::NativeTls(_) => true,
        // This is how rustls reports a failed handshake.
        ureq::Error::Io(error) => error.kind() == std::io::ErrorKind::InvalidData,
        _ => false,
    }
}

impl Refused {
    pub fn status_of(error: &anyhow::Error) -> Option<u16> {
        error.downcast_ref::<Self>().map(|refused| refused.status)
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.why)
    }
}

impl std::error::Error for Refused {}

pub fn path(Puzzle { year, day }: Puzzle) -> String {
    format!("/{year}/day/{day}")
}

/// Whom the `User-Agent` names, in the characters that a header may hold.
pub fn contact() -> Option<String> {
    let repository = || {
        let manifest = text::read_file(&workspace::root().join("Cargo.toml")).ok()?;
        Toml::parse(&manifest)?.string("workspace.package.repository")
    };
    let contacts = env::var("AOC_CONTACT").ok().into_iter().chain(repository());
    contacts
        .map(|contact| contact.replace(|c: char| !matches!(c, ' '..='~'), ""))
        .find(|contact| !contact.trim().is_empty())
}
