//! Sends one request, once, and turns every reply but a whole, good one into a failure.

use std::env;
use std::time::Duration;

use base::Failure;
use base::puzzle::Puzzle;
use base::site::LOG_IN_REPLY;
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder};

use crate::address::Address;
use crate::token::{self, Token};
use crate::{page, throttle};

const TIMEOUT: Duration = Duration::from_secs(15);
const MOST_BYTES: u64 = 8 << 20;

pub struct Client {
    agent: Agent,
    address: Address,
    token: Option<Token>,
}

impl Client {
    pub fn new(token: Option<Token>) -> Result<Self, Failure> {
        let replacement =
            env::var_os("AOC_BASE_URL").map(|value| value.to_string_lossy().into_owned());
        let address = Address::new(replacement.as_deref())?;
        let mut config = Agent::config_builder()
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(user_agent(env::var("AOC_CONTACT").ok().as_deref()));
        if address.is_loopback {
            config = config.proxy(None);
        }
        Ok(Self { agent: config.build().into(), address, token })
    }

    /// Gets the puzzle's page, or the one at `below` it.
    pub fn get(&self, puzzle: Puzzle, below: &str) -> Result<String, Failure> {
        throttle::wait_for_turn();
        self.receive(puzzle, self.signed(self.agent.get(self.url(puzzle, below))).call())
    }

    pub fn post_answer(&self, puzzle: Puzzle, part: u8, answer: &str) -> Result<String, Failure> {
        throttle::wait_for_turn();
        let request = self.signed(self.agent.post(self.url(puzzle, "/answer")));
        self.receive(puzzle, request.send_form([("level", &*part.to_string()), ("answer", answer)]))
    }

    /// Text from the site, with the token taken out in case it was echoed.
    pub fn redact(&self, text: &str) -> String {
        self.token.as_ref().map_or(text.to_owned(), |token| token.redact(text))
    }

    fn url(&self, Puzzle { year, day }: Puzzle, below: &str) -> String {
        format!("{}/{year}/day/{day}{below}", self.address.base)
    }

    fn signed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.token {
            Some(token) => request.header("Cookie", token.cookie()),
            None => request,
        }
    }

    fn receive(
        &self,
        puzzle: Puzzle,
        response: Result<Response<Body>, ureq::Error>,
    ) -> Result<String, Failure> {
        let broken = |error: ureq::Error| {
            let why = match error {
                ureq::Error::Timeout(_) => format!("it timed out after {} s", TIMEOUT.as_secs()),
                ureq::Error::BodyExceedsLimit(_) => {
                    format!("the reply passes the limit of {} MiB", MOST_BYTES >> 20)
                }
                other => page::printable(&self.redact(&other.to_string())),
            };
            Failure::error(format_args!("no whole reply came from {}: {why}", self.address.base))
        };
        let mut response = response.map_err(broken)?;
        let body =
            response.body_mut().with_config().limit(MOST_BYTES).read_to_vec().map_err(broken)?;
        let body =
            String::from_utf8(body).map_err(|_| Failure::error("the site's reply is not text"))?;
        let refused = |what: &str| token::refused(self.token.as_ref(), what);
        match response.status().as_u16() {
            _ if body.trim_start().starts_with(LOG_IN_REPLY) => {
                Err(refused("the site asks you to log in"))
            }
            200 => Ok(body),
            300..400 => Err(refused("the site redirected the request")),
            status @ (400 | 401 | 500) => {
                Err(refused(&format!("the site answered with status {status}")))
            }
            404 => {
                Err(Failure::error(format_args!("the site has not unlocked {puzzle} (status 404)")))
            }
            status => Err(Failure::error(format_args!(
                "the site answered with status {status}. Try again later"
            ))),
        }
    }
}

/// The site asks that a tool says whom to contact about it.
fn user_agent(contact: Option<&str>) -> String {
    let tool = concat!("yule/", env!("CARGO_PKG_VERSION"));
    match contact
        .unwrap_or(env!("CARGO_PKG_REPOSITORY"))
        .replace(|c: char| !matches!(c, ' '..='~'), "")
    {
        contact if contact.is_empty() => tool.to_owned(),
        contact => format!("{tool} ({contact})"),
    }
}
