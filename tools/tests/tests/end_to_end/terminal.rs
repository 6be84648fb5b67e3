//! A command on a pseudo-terminal, and the screen that a user would see.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pty_process::blocking::Pty;

pub struct Terminal {
    pty: Arc<Pty>,
    screen: Arc<Mutex<vt100::Parser>>,
    child: Child,
}

impl Terminal {
    pub fn start(command: &Command) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let mut on_pty = pty_process::blocking::Command::new(command.get_program())
            .args(command.get_args())
            .current_dir(command.get_current_dir().unwrap())
            .env("TERM", "xterm")
            .env_remove("NO_COLOR");
        for (name, value) in command.get_envs() {
            on_pty = match value {
                Some(value) => on_pty.env(name, value),
                None => on_pty.env_remove(name),
            };
        }
        let [rows, columns] = [24, 80].map(|cells| std::num::NonZero::new(cells).unwrap());
        let (pty, screen) =
            (Arc::new(pty), Arc::new(Mutex::new(vt100::Parser::new(rows, columns, 1000))));
        let terminal =
            Self { pty: pty.clone(), screen: screen.clone(), child: on_pty.spawn(pts).unwrap() };
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*pty).read(&mut bytes) {
                screen.lock().unwrap().process(&bytes[..length]);
            }
        });
        terminal
    }

    pub fn press(&self, keys: &str) -> &Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        // Without a pause, the next keys would look like part of a paste.
        std::thread::sleep(Duration::from_millis(200));
        self
    }

    /// Waits for these words, and returns the screen. The limit only ends a test that would hang.
    #[track_caller]
    pub fn shows(&self, words: &str) -> String {
        self.until(words, || Some(self.text()).filter(|text| text.contains(words)))
    }

    #[track_caller]
    pub fn until<T>(&self, what: &str, look: impl Fn() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(start.elapsed().as_secs() < 90, "no {what:?} on:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn text(&self) -> String {
        self.screen.lock().unwrap().screen().contents()
    }

    /// Whether the cursor shows, pastes are unmarked, and the terminal reads whole lines again.
    pub fn is_restored(&self) -> bool {
        let modes = nix::sys::termios::tcgetattr(&*self.pty).unwrap().local_flags;
        let screen = self.screen.lock().unwrap().screen().clone();
        !screen.hide_cursor()
            && !screen.bracketed_paste()
            && modes.contains(nix::sys::termios::LocalFlags::ICANON)
    }

    pub fn signal(&self, signal: nix::sys::signal::Signal) {
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    pub fn has_colour(&self) -> bool {
        let parser = self.screen.lock().unwrap();
        let mut cells = (0..24)
            .flat_map(|y| (0..80).map(move |x| (y, x)))
            .filter_map(|(y, x)| parser.screen().cell(y, x));
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
