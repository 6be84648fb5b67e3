//! A real HTTP server on loopback that plays the site from a script.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

pub struct StandIn {
    url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

pub fn reply(status: u16, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nLocation: /moved\r\n\r\n{body}",
        body.len()
    )
}

pub fn article(text: &str) -> String {
    reply(200, &format!("<html><main><article><p>{text}</p></article></main></html>"))
}

impl StandIn {
    /// Sends each reply once. For an empty one it hangs until the client gives up.
    pub fn new(replies: impl IntoIterator<Item = String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
        };
        let (requests, mut replies) =
            (Arc::clone(&site.requests), Vec::from_iter(replies).into_iter());
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
                while stream.read_line(&mut request).unwrap() > 2 {}
                let length = request
                    .lines()
                    .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
                requests.lock().unwrap().push(request);
                let _ = match replies.next().unwrap_or(reply(503, "not in the script")) {
                    hang if hang.is_empty() => stream.read(&mut [0]).map(drop),
                    reply => stream.get_mut().write_all(reply.as_bytes()),
                };
            }
        });
        site
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    /// Keeps a command from the live site, and from the real user's tokens.
    pub fn confine(&self, command: &mut Command, home: &Path) {
        command.env("AOC_BASE_URL", &self.url).env("HOME", home);
        for name in [
            "AOC_SESSION",
            "ADVENT_OF_CODE_SESSION",
            "AOC_CONTACT",
            "AOCD_CONFIG_DIR",
            "AOCD_DIR",
            "XDG_CONFIG_HOME",
            "XDG_CACHE_HOME",
        ] {
            command.env_remove(name);
        }
    }
}
