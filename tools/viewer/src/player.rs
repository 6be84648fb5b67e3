//! Plays an animation in the terminal, and obeys the keys.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use base::Failure;
use base::output::note;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::playback::{Playback, Rehearsal};
use crate::screen::Screen;

const FRAME: Duration = Duration::from_millis(33);
/// What shells report for Ctrl-C.
const INTERRUPTED: u8 = 130;

pub fn play(playback: Playback, rehearsal: &Rehearsal) -> Result<(), Failure> {
    let mut player = Player { playback, paused: false, doublings: 0, steps_due: 0.0 };
    let interrupted = player
        .run(rehearsal)
        .map_err(|error| Failure::error(format_args!("cannot use the terminal: {error}")))?;
    note(player.playback.summary());
    if interrupted { Err(Failure::Reported(INTERRUPTED)) } else { Ok(()) }
}

struct Player {
    playback: Playback,
    paused: bool,
    /// How often the speed has been doubled, or halved if negative.
    doublings: i32,
    steps_due: f64,
}

impl Player {
    /// Plays until the user quits, and says whether that was an interrupt.
    fn run(&mut self, rehearsal: &Rehearsal) -> io::Result<bool> {
        // Dying of a signal would leave the terminal raw.
        let signalled = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        let (mut screen, mut clock) = (Screen::open()?, Instant::now());
        while !signalled.load(Ordering::Relaxed) {
            screen.draw(&*self.playback.animation, rehearsal.bounds, &self.status())?;
            let mut wait = FRAME.saturating_sub(clock.elapsed());
            while event::poll(std::mem::take(&mut wait))? {
                match event::read()? {
                    Event::Key(key) if is_interrupt(key) => return Ok(true),
                    Event::Key(KeyEvent { code: KeyCode::Char('q') | KeyCode::Esc, .. }) => {
                        return Ok(false);
                    }
                    Event::Key(key) if !key.is_release() => self.press(key.code),
                    _ => {}
                }
            }
            let passed = std::mem::replace(&mut clock, Instant::now()).elapsed();
            if !self.paused {
                self.advance(passed.as_secs_f64() * rehearsal.steps_per_second() * self.speed());
            }
        }
        Ok(true)
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('.') | KeyCode::Right => {
                self.paused = true;
                self.playback.step();
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => self.doublings = (self.doublings + 1).min(10),
            KeyCode::Char('-') | KeyCode::Down => self.doublings = (self.doublings - 1).max(-20),
            _ => {}
        }
    }

    fn speed(&self) -> f64 {
        2_f64.powi(self.doublings)
    }

    fn advance(&mut self, steps: f64) {
        self.steps_due += steps;
        let start = Instant::now();
        while self.steps_due >= 1.0 && !self.playback.is_over() && start.elapsed() < FRAME {
            self.playback.step();
            self.steps_due -= 1.0;
        }
        // A simulation that cannot keep up runs late, so that the keys still answer.
        self.steps_due = self.steps_due.fract();
    }

    /// The most important comes first, as a narrow window cuts off the rest.
    fn status(&self) -> String {
        let pace = match self.doublings {
            _ if self.playback.is_over() => {
                return format!(
                    "{}  done  q quit  {}",
                    self.playback.status(),
                    self.playback.title
                );
            }
            _ if self.paused => "paused  space play".to_owned(),
            0.. => format!("×{}  space pause", self.speed()),
            _ => format!("÷{}  space pause", self.speed().recip()),
        };
        format!("{}  {pace}  . step  +/- speed  q quit", self.playback.status())
    }
}

fn is_interrupt(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

#[cfg(test)]
mod tests {
    use common::view::{Animation, Tile};
    use common::{Bounds, Error, Point};

    use super::*;

    struct Countdown(u64);

    impl Animation for Countdown {
        fn step(&mut self) -> Result<bool, Error> {
            Ok(self.0.checked_sub(1).map(|left| self.0 = left).is_some())
        }

        fn count(&self) -> (u64, &'static str) {
            (self.0, "left")
        }

        fn bounds(&self) -> Bounds {
            Point::default().into()
        }

        fn tile(&self, _: Point) -> Tile {
            Tile::new('#', 0)
        }
    }

    #[test]
    fn the_status_follows_the_keys_to_the_end() {
        let playback = Playback::new("Title", Box::new(Countdown(2)));
        let mut player = Player { playback, paused: false, doublings: 0, steps_due: 0.0 };
        for (key, status) in [
            ('+', "step 0, left: 2  ×2"),
            ('.', "step 1, left: 1  paused"),
            ('-', "step 1, left: 1  paused"),
            (' ', "step 1, left: 1  ×1"),
            ('-', "step 1, left: 1  ÷2"),
            ('.', "step 2, left: 0  paused"),
            ('.', "step 2, left: 0  done"),
        ] {
            player.press(KeyCode::Char(key));
            assert!(player.status().starts_with(status), "{}", player.status());
        }
    }
}
