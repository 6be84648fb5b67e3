//! `watch` on a terminal. One loop takes each event, changes the board, brings the processes into
//! line with it, and draws it.

mod pressing;
mod site;

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use launcher::build::Purpose;
use launcher::days::Day;
use launcher::program::Program;
use output::printable;
use store::calendar::{Puzzle, now};

use crate::board::{Board, Build};
use crate::compile::{Compiled, compile};
use crate::disk::Disk;
use crate::job::{Job, Ran};
use crate::keys::{self, Key};
use crate::saves::{Change, Saves};
use crate::screen::Screen;
use crate::signals::{self, Signal};
use crate::task::{Id, Task};
use pressing::Seen;
use site::Site;

/// While anything is under way, the board is drawn at least this often.
const TICK: Duration = Duration::from_millis(50);

enum Event {
    Look,
    Keys(io::Result<(Vec<Key>, Instant)>),
    Signal(Signal),
    /// A build has begun or ceased to wait for a lock.
    Waiting(Id, bool),
    Built(Id, Box<Compiled>),
    Printed(Id, Vec<u8>),
    Solved(Id, Ran, String),
    SiteEnded(Result<()>),
}

struct Session<'a> {
    day: &'a Day,
    flags: &'a cli::Watch,
    board: Board,
    screen: Screen,
    saves: Saves,
    events: SyncSender<Event>,
    building: Option<Task>,
    program: Option<Program>,
    solving: Vec<(Task, Job)>,
    last_ended: Option<Instant>,
    site: Site,
    seen: Seen,
    /// The messages of this run. Both parts refuse a bad input in the same words.
    told: Vec<String>,
    /// While the puzzle or a verdict is in view, the solver's prints would push it away.
    is_reading: bool,
    /// Once the user wants to leave: the signal that asked for that, if it was not `q`.
    leaving: Option<Option<i32>>,
}

/// Goes on until the user quits. Returns the signal that ended it, if one did.
pub fn watch(day: &Day, puzzle: Puzzle, flags: &cli::Watch) -> Result<Option<i32>> {
    // The channel is short, so a solver that prints without end waits for the terminal. It can then
    // neither fill the memory nor keep a key waiting.
    let (sender, events) = mpsc::sync_channel(4);
    let [for_saves, for_signals, for_keys] = [(); 3].map(|()| sender.clone());
    signals::listen(true, move |signal| drop(for_signals.send(Event::Signal(signal))))?;
    let mut session = Session {
        day,
        flags,
        saves: Saves::follow(day, puzzle, flags.poll, move || drop(for_saves.send(Event::Look)))?,
        board: Board::new(puzzle, Disk::read(day, puzzle), flags.part),
        screen: Screen::new().context("cannot use the terminal")?,
        events: sender,
        building: None,
        program: None,
        solving: Vec::new(),
        last_ended: None,
        site: Site::default(),
        seen: Seen::default(),
        told: Vec::new(),
        is_reading: false,
        leaving: None,
    };
    keys::listen(move |keys| drop(for_keys.send(Event::Keys(keys))));
    // The first run keeps the screen, because `start` has just printed the puzzle there.
    session.build();
    session.run(&events)
}

impl Session<'_> {
    fn run(&mut self, events: &Receiver<Event>) -> Result<Option<i32>> {
        loop {
            // The clock is read first. If a wait ends during this turn, there is then one more turn.
            let is_counting_down = self.board.wait(now()) > 0;
            self.align_processes();
            self.draw()?;
            // A post that is on its way is waited for, so that its verdict is not lost.
            if let Some(signal) = self.leaving.filter(|_| !self.is_posting()) {
                return Ok(signal);
            }
            let is_ticking =
                is_counting_down || self.building.is_some() || !self.solving.is_empty();
            let mut next =
                if is_ticking { events.recv_timeout(TICK).ok() } else { Some(events.recv()?) };
            while let Some(event) = next.take() {
                let is_print = matches!(event, Event::Printed(..));
                self.handle(event)?;
                if is_print && !self.screen.has_backlog() && !self.is_reading {
                    next = events.try_recv().ok();
                }
            }
        }
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        let is_the_build = |id: Id| self.building.as_ref().is_some_and(|task| task.0 == id);
        match event {
            Event::Look => self.look(),
            Event::Keys(keys) => {
                let (keys, began) = keys.context("cannot read the keyboard")?;
                keys.into_iter().for_each(|key| self.press(key, began));
            }
            Event::Signal(Signal::End(signal)) => self.leave(Some(signal)),
            Event::Signal(Signal::Suspend) => {
                self.screen.close();
                signals::suspend();
                self.screen.open()?;
            }
            Event::Waiting(id, waits) if is_the_build(id) => {
                if let Build::Running { is_waiting, .. } = &mut self.board.build {
                    *is_waiting = waits;
                }
            }
            Event::Waiting(..) => {}
            Event::Built(id, compiled) if is_the_build(id) => self.built(*compiled),
            Event::Built(id, compiled) => self.site_built(id, *compiled),
            Event::Printed(id, bytes) if self.site.is(id) => self.screen.print(&bytes),
            Event::Printed(id, bytes) if !id.is_stopped() => self.print_for_solver(&bytes),
            Event::Printed(..) => {}
            Event::Solved(id, ran, message) => self.solved(id, ran, message),
            Event::SiteEnded(result) => self.site_ended(result),
        }
        Ok(())
    }

    fn look(&mut self) {
        let solver = self.saves.solver(!self.solving.is_empty(), self.last_ended);
        let Some(change) = self.saves.look(solver) else { return };
        if let Change::BySolver(file) = &change {
            self.board.stale = Some(Change::advice(file));
            return self.board.call_off();
        }
        let (old_jobs, old_flaws) = (self.board.jobs(), self.board.disk.flaws().count());
        self.board.disk = Disk::read(self.day, self.board.puzzle);
        // The site client writes answers and examples too, and those are not the user's saves.
        let is_a_save = change == Change::Data && !self.site.is_running();
        if change == Change::Source
            || is_a_save && (self.board.stale.is_some() || self.board.build == Build::Stopped)
        {
            self.restart();
        } else if is_a_save {
            self.board.saved();
            let has_new_job =
                self.board.jobs().iter().any(|(job, _)| old_jobs.iter().all(|(old, _)| old != job));
            if has_new_job || self.board.disk.flaws().count() > old_flaws {
                self.clear();
                self.print_flaws();
            }
        }
    }

    fn restart(&mut self) {
        self.clear();
        self.build();
    }

    fn clear(&mut self) {
        self.screen.clear();
        self.told.clear();
        (self.is_reading, self.board.hides_prints) = (false, false);
    }

    fn build(&mut self) {
        (self.solving, self.building, self.program) = (Vec::new(), None, None);
        self.board.start_build(Instant::now());
        self.saves.build_starts();
        self.building = Some(self.start_build(self.day.folder(), Purpose::Solve, self.flags.build));
        self.print_flaws();
    }

    fn start_build(&self, folder: std::path::PathBuf, purpose: Purpose, build: cli::Build) -> Task {
        let (events, has_colour) = (self.events.clone(), self.screen.has_colour);
        Task::start(move |id| {
            let tell = |is_waiting: bool| drop(events.send(Event::Waiting(id, is_waiting)));
            let compiled = compile(id, folder, purpose, build, has_colour, &tell);
            let _ = events.send(Event::Built(id, Box::new(compiled)));
        })
    }

    fn built(&mut self, Compiled { program, log }: Compiled) {
        self.building = None;
        self.screen.print(log.brief(Screen::size().1.saturating_sub(6)).as_bytes());
        match program {
            Ok(program) => {
                self.saves.build_succeeded(&program);
                (self.board.build, self.program) = (Build::Ready, Some(program));
            }
            Err(error) => {
                self.saves.build_failed(log.suspects());
                self.board.build = Build::Failed(log.first_error().unwrap_or(format!("{error:#}")));
            }
        }
    }

    /// Stops the processes that the board no longer wants, and starts those that it does.
    fn align_processes(&mut self) {
        self.attend_to_site();
        let wanted = self.board.jobs();
        self.board.running.retain(|(job, _)| wanted.iter().any(|(wanted, _)| wanted == job));
        self.solving.retain(|(_, job)| wanted.iter().any(|(wanted, _)| wanted == job));
        self.building.take_if(|_| self.board.build == Build::Stopped);

        let (Some(job), Some(program)) = (self.board.next_job(Instant::now()), &self.program)
        else {
            return;
        };
        self.board.running.push((job.clone(), Instant::now()));
        let (work, program, solver, events) =
            (job.clone(), program.clone(), self.flags.solver.clone(), self.events.clone());
        let task = Task::start(move |id| {
            let (ran, message) = work
                .run(id, &program, solver, |bytes| drop(events.send(Event::Printed(id, bytes))));
            let _ = events.send(Event::Solved(id, ran, message));
        });
        self.solving.push((task, job));
    }

    fn solved(&mut self, id: Id, ran: Ran, message: String) {
        let Some(index) = self.solving.iter().position(|(task, _)| task.0 == id) else { return };
        let (_, job) = self.solving.remove(index);
        self.last_ended = Some(Instant::now());
        self.screen.end_line();
        self.board.finish(job.clone(), ran);
        self.tell(message);
        self.tell(self.board.explain(&job).unwrap_or_default());
    }

    fn print_flaws(&mut self) {
        let flaws: Vec<String> =
            self.board.disk.flaws().map(|flaw| format!("error: {flaw}")).collect();
        flaws.into_iter().for_each(|flaw| self.tell(flaw));
    }

    fn tell(&mut self, message: String) {
        if !message.is_empty() && !self.told.contains(&message) {
            self.print_for_solver(format!("{}\n", printable(&message)).as_bytes());
            self.told.push(message);
        }
    }

    fn print_for_solver(&mut self, bytes: &[u8]) {
        if self.is_reading {
            self.board.hides_prints |= !bytes.is_empty();
        } else {
            self.screen.print(bytes);
        }
    }

    fn draw(&mut self) -> Result<()> {
        let (width, height) = Screen::size();
        let lines = self.board.lines(width, height, Instant::now(), now());
        let last_line = lines.last().and_then(|line| line.first()).map(|(_, text)| text.clone());
        self.screen.draw(lines)?;
        self.seen.update(&self.board, &last_line.unwrap_or_default());
        Ok(())
    }
}
