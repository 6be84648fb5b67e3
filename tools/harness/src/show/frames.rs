//! Runs a solver once, and collects what it gives to `common::frame`.

use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use anyhow::Result;
use common::Picture;
use stdio_override::StdoutOverride;
use store::records::Run;
use viewer::Reel;

use crate::input::Input;
use crate::solver::Solver;
use crate::{guard, printing};

struct Recording {
    reel: Reel,
    last_step: Option<u64>,
    /// Gets `None` when the last step has been reached.
    ending: Sender<Option<Result<Run>>>,
}

static RECORDING: Mutex<Option<Recording>> = Mutex::new(None);

fn recording() -> MutexGuard<'static, Option<Recording>> {
    RECORDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the frames up to `last_step`, and how the run ended if it ended before that step.
pub fn record(
    solver: &Solver,
    input: &Input,
    last_step: Option<u64>,
) -> Result<(Reel, Option<Run>)> {
    let (ending, ended) = mpsc::channel();
    *recording() = Some(Recording { reel: Reel::default(), last_step, ending: ending.clone() });
    common::send_frames_to(take_frame);
    // Standard output is kept for the frame that `show` may print.
    let _prints_aside = StdoutOverride::from_io_ref(&io::stderr())?;
    let (solver, input, only) = (solver.clone(), input.clone(), Some(solver.part));
    thread::spawn(move || {
        let run = guard::on_deep_stack(move || {
            let run = solver.solve(&input);
            input.remark(only);
            Ok(run)
        });
        let _ = ending.send(Some(run));
    });
    let run = ended.recv()?.transpose()?;
    printing::flush();
    Ok((recording().take().map(|recording| recording.reel).unwrap_or_default(), run))
}

fn take_frame(picture: Picture) {
    if let Some(Recording { reel, last_step, ending }) = &mut *recording() {
        let is_full = |reel: &Reel| last_step.is_some_and(|last| reel.count() > last);
        if !is_full(reel) {
            reel.push(picture);
        }
        if !is_full(reel) {
            return;
        }
        let _ = ending.send(None);
    }
    // Nothing more is wanted of the solver, so it waits here until the process ends.
    loop {
        thread::park();
    }
}
