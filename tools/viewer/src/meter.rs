//! Reports on long work, and refuses work that would be far too long.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// Called about ten times a second with a line of progress, terminal or not.
pub type Progress<'a> = &'a mut dyn FnMut(&str);

const MOST_MINUTES: f64 = 30.0;
/// The pace is judged once, at this report, so that work well under way is never thrown out.
const TRIAL_REPORTS: u64 = 5;

pub struct Meter<'a> {
    task: String,
    done: u64,
    total: Option<u64>,
    progress: Progress<'a>,
    started: Instant,
    reports: u64,
    /// Set by a thread, because reading the clock can cost more than a step does.
    due: Arc<AtomicBool>,
}

impl<'a> Meter<'a> {
    pub fn start(task: String, total: Option<u64>, progress: Progress<'a>) -> Self {
        let due = Arc::new(AtomicBool::new(false));
        let alarm = Arc::clone(&due);
        thread::spawn(move || {
            while Arc::strong_count(&alarm) > 1 {
                thread::sleep(Duration::from_millis(100));
                alarm.store(true, Relaxed);
            }
        });
        Self { task, done: 0, total, progress, started: Instant::now(), reports: 0, due }
    }

    #[inline]
    pub fn add(&mut self, done: u64) -> Result<()> {
        self.done += done;
        if self.due.load(Relaxed) { self.report() } else { Ok(()) }
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        self.due.store(false, Relaxed);
        self.reports += 1;
        let (task, done) = (&self.task, self.done);
        let Some(total) = self.total.filter(|&total| total >= done) else {
            (self.progress)(&format!("{task}, step {done}"));
            return Ok(());
        };
        let share = done as f64 / total as f64;
        let left = self.started.elapsed().as_secs_f64() * (1.0 / share - 1.0);
        ensure!(
            self.reports != TRIAL_REPORTS || left / 60.0 <= MOST_MINUTES,
            "{task} would take about {:.1} hours, and the limit is {MOST_MINUTES} minutes. \
             Stop earlier with --step N",
            left / 3600.0
        );
        (self.progress)(&format!("{task}, {:.0}%, about {left:.0} s left", 100.0 * share));
        Ok(())
    }
}
