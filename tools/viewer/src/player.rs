//! Plays an animation in the terminal, and obeys the keys.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result};
use common::{Bounds, Point};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::film::Film;
use crate::lens::Lens;
use crate::playback::Playback;
use crate::screen::Screen;

const FRAME: Duration = Duration::from_millis(33);

/// Where the player stopped.
pub struct Ending {
    pub summary: String,
    /// By Ctrl-C, by a signal, or by the terminal closing.
    pub interrupted: bool,
}

impl Film<'_> {
    /// Takes over the terminal until the user quits.
    pub fn play(&self, colour: bool) -> Result<Ending> {
        let mut player = Player::new(self.rewind()?, self.bounds, colour);
        let interrupted = match player.run(self, colour) {
            Err(_) if !io::stdout().is_terminal() => true,
            outcome => outcome.context("cannot use the terminal")?,
        };
        Ok(Ending { summary: player.playback.summary(), interrupted })
    }
}

struct Player {
    playback: Playback,
    lens: Lens,
    paused: bool,
    /// How often the speed has been doubled, or halved if negative.
    doublings: i32,
    steps_due: f64,
}

impl Player {
    fn new(playback: Playback, bounds: Bounds, colour: bool) -> Self {
        // Characters cannot be enlarged.
        let lens = Lens::new(bounds, if colour { 8.0 } else { 1.0 });
        Self { playback, lens, paused: false, doublings: 0, steps_due: 0.0 }
    }

    /// Plays until the user quits, and says whether that was an interrupt.
    fn run(&mut self, film: &Film<'_>, colour: bool) -> io::Result<bool> {
        // Dying of a signal would leave the terminal raw.
        let signalled = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        let (mut screen, events, mut clock) = (Screen::open(colour)?, events(), Instant::now());
        // We may get no SIGHUP when the terminal closes, but `is_terminal` then turns false.
        while !signalled.load(Ordering::Relaxed) && io::stdout().is_terminal() {
            self.lens.pixels = screen.measure()?;
            self.lens.follow(film.view(self.playback.steps));
            screen.draw(&*self.playback.animation, self.lens.view(), self.status())?;
            let mut wait = FRAME.saturating_sub(clock.elapsed());
            while let Ok(event) = events.recv_timeout(mem::take(&mut wait)) {
                match event?.as_key_event().filter(|key| !key.is_release()) {
                    Some(key) if is_interrupt(key) => return Ok(true),
                    Some(KeyEvent { code: KeyCode::Char('q') | KeyCode::Esc, .. }) => {
                        return Ok(false);
                    }
                    Some(key) => self.press(key.code),
                    None => {}
                }
            }
            let passed = mem::replace(&mut clock, Instant::now()).elapsed();
            if !self.paused {
                self.advance(passed.as_secs_f64() * film.steps_per_second() * self.speed());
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
            KeyCode::Char('z') => self.lens.zoom(1.0),
            KeyCode::Char('x') => self.lens.zoom(-1.0),
            KeyCode::Char('w' | 'k') => self.lens.pan(Point::NORTH),
            KeyCode::Char('a' | 'h') => self.lens.pan(Point::WEST),
            KeyCode::Char('s' | 'j') => self.lens.pan(Point::SOUTH),
            KeyCode::Char('d' | 'l') => self.lens.pan(Point::EAST),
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
    fn status(&self) -> [String; 2] {
        let pace = match self.doublings {
            _ if self.playback.is_over() => "done".to_owned(),
            _ if self.paused => "paused".to_owned(),
            0.. => format!("×{}", self.speed()),
            _ => format!("÷{}", self.speed().recip()),
        };
        let Bounds { min, max } = self.lens.view();
        let (status, title) = (self.playback.status(), &self.playback.title);
        let space = if self.paused { "play " } else { "pause" };
        [
            format!("{status}  {pace}  {},{} to {},{}  {title}", min.x, min.y, max.x, max.y),
            format!("q quit  space {space}  . step  +/- speed  z/x zoom in/out  w/a/s/d pan"),
        ]
    }
}

/// Reads on a thread, which lasts until the next event after the player has gone. Crossterm can
/// overstay any timeout: it waits for the rest of an escape code, and loops on a closed terminal.
fn events() -> mpsc::Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    receiver
}

/// With Caps Lock on, Windows gives a capital.
fn is_interrupt(key: KeyEvent) -> bool {
    matches!(key.code, KeyCode::Char('c' | 'C')) && key.modifiers.contains(KeyModifiers::CONTROL)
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

    fn assert_statuses(colour: bool, presses: &[(&str, &str)]) {
        let playback = Playback::new("Title", Box::new(Countdown(2)));
        let map = Bounds { min: Point::new(-50, 0), max: Point::new(99, 199) };
        let mut player = Player::new(playback, map, colour);
        player.lens.pixels = [80, 44];
        for (keys, expected) in presses {
            keys.chars().for_each(|key| player.press(KeyCode::Char(key)));
            let [status, help] = player.status();
            assert!(status.contains(expected) && help.len() <= 80, "after {keys}: {status}");
        }
    }

    #[test]
    fn ctrl_c_interrupts_with_caps_lock_on() {
        assert!(is_interrupt(KeyEvent::new(KeyCode::Char('C'), KeyModifiers::CONTROL)));
        assert!(!is_interrupt(KeyCode::Char('C').into()));
    }

    #[test]
    fn the_status_follows_the_keys_to_the_end() {
        let presses = [
            ("+", "step 0, left: 2  ×2"),
            (".-", "step 1, left: 1  paused"),
            (" -", "step 1, left: 1  ÷2"),
            ("..", "step 2, left: 0  done"),
        ];
        assert_statuses(true, &presses);
    }

    #[test]
    fn the_view_zooms_and_pans_within_the_map() {
        let presses = [
            ("xwa", "-50,0 to 99,199"),
            ("z", "-50,56 to 99,143"),
            ("z", "-15,78 to 64,121"),
            ("dddddssssssssss", "20,156 to 99,199"),
            ("hk", "0,145 to 79,188"),
            ("zzzzzz", "35,164 to 44,168"),
            ("xxxxx", "-50,0 to 99,199"),
        ];
        assert_statuses(true, &presses);
        assert_statuses(false, &[("zzzzzz", "-15,78 to 64,121")]);
    }
}
