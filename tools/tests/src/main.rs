//! The site client and `watch` in one program, for the end-to-end tests. Their scratch copy of the
//! workspace runs this, and so does not have to compile TLS a second time.

use std::process::ExitCode;

fn main() -> ExitCode {
    if let Some(bytes) = std::env::var("YULE_TEST_MEMORY").ok().and_then(|bytes| bytes.parse().ok())
    {
        yule_watch::MOST_MEMORY.store(bytes, std::sync::atomic::Ordering::Relaxed);
    }
    if let Ok(table) = std::env::var("YULE_TEST_TABLE") {
        yule_site::TABLE.get_or_init(|| table);
    }
    match std::env::var("YULE_TEST_TOOL").as_deref() {
        Ok("yule-watch") => yule_watch::main(),
        _ => yule_site::main(),
    }
}
