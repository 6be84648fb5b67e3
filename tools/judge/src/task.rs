//! Work on a thread of its own, whose processes can be killed at any moment, with all their children.

use std::collections::BTreeMap;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

/// Each task that has not been stopped, with the process that it is running now.
type Tasks = BTreeMap<Id, Option<Box<dyn ChildWrapper>>>;

static TASKS: Mutex<Tasks> = Mutex::new(BTreeMap::new());

fn tasks() -> MutexGuard<'static, Tasks> {
    TASKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping a task kills its process, and keeps it from starting another.
pub struct Task(Id);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(u64);

impl Task {
    pub fn start(work: impl FnOnce(Id) + Send + 'static) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = Id(NEXT.fetch_add(1, Ordering::Relaxed));
        tasks().insert(id, None);
        thread::spawn(move || work(id));
        Self(id)
    }

    /// The id of the process that it is running now.
    pub fn process(&self) -> Option<u32> {
        Some(tasks().get(&self.0)?.as_ref()?.id())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(mut child) = tasks().remove(&self.0).flatten() {
            let _ = child.kill();
        }
    }
}

impl Id {
    /// Runs a process to its end. Any children that it leaves behind are killed.
    pub fn run(self, command: Command) -> io::Result<ExitStatus> {
        self.run_as(command, true)
    }

    /// Like `run`, for cargo. On Windows the linker leaves helpers running that other builds share, and
    /// cargo ends its own children if it is killed. So there we look after cargo alone.
    pub fn run_cargo(self, command: Command) -> io::Result<ExitStatus> {
        self.run_as(command, cfg!(unix))
    }

    fn run_as(self, mut command: Command, with_children: bool) -> io::Result<ExitStatus> {
        command.stdin(Stdio::null());
        self.spawn(command.into(), with_children)?;
        loop {
            thread::sleep(Duration::from_millis(1));
            let mut tasks = tasks();
            let slot = tasks.get_mut(&self).ok_or(io::ErrorKind::Interrupted)?;
            let child = slot.as_mut().ok_or(io::ErrorKind::Interrupted)?;
            // A job object would wait for every process in it.
            let status =
                if cfg!(windows) { child.inner_mut().try_wait()? } else { child.try_wait()? };
            if let Some(status) = status {
                let _ = child.start_kill();
                *slot = None;
                return Ok(status);
            }
        }
    }

    /// This takes the command, so that our ends of its pipes are closed once it has started.
    fn spawn(self, mut command: CommandWrap, with_children: bool) -> io::Result<()> {
        if with_children {
            #[cfg(unix)]
            command.wrap(process_wrap::std::ProcessGroup::leader());
            // With both of these, Windows ends the job even if we are killed.
            #[cfg(windows)]
            command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);
        }
        let mut tasks = tasks();
        let slot = tasks.get_mut(&self).ok_or(io::ErrorKind::Interrupted)?;
        *slot = Some(command.spawn()?);
        Ok(())
    }

    /// Like `run`, but both outputs go to `hear` as they come. They share a pipe, to keep their order.
    pub fn overhear(
        self,
        mut command: Command,
        hear: impl FnMut(String) + Send,
    ) -> io::Result<ExitStatus> {
        let (pipe, writer) = io::pipe()?;
        command.stdout(writer.try_clone()?).stderr(writer);
        thread::scope(|scope| {
            scope.spawn(|| relay(pipe, hear));
            self.run(command)
        })
    }

    /// Like `run`, but also returns the standard output. Standard error goes to `hear` as it comes.
    pub fn capture(
        self,
        mut command: Command,
        hear: impl FnMut(String) + Send,
    ) -> io::Result<(ExitStatus, String)> {
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        command.stdout(to_stdout).stderr(to_stderr);
        let mut output = String::new();
        let status = thread::scope(|scope| {
            scope.spawn(|| relay(stdout, |text| output += &text));
            scope.spawn(|| relay(stderr, hear));
            self.run(command)
        })?;
        Ok((status, output))
    }
}

/// Passes on what comes through a pipe, without waiting for the end of a line. A Windows console takes
/// only whole characters of UTF-8, so any other byte becomes `�`.
fn relay(mut pipe: impl io::Read, mut hear: impl FnMut(String)) {
    let (mut buffer, mut held) = ([0; 1 << 14], String::new());
    let mut decoder = encoding_rs::UTF_8.new_decoder_without_bom_handling();
    loop {
        let length = pipe.read(&mut buffer).unwrap_or(0);
        held.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
        let _ = decoder.decode_to_string(&buffer[..length], &mut held, length == 0);
        // A full buffer may end inside an escape code, so its last line waits.
        let last_line = held.rfind('\n').filter(|_| length == buffer.len());
        let rest = held.split_off(last_line.map_or(held.len(), |end| end + 1));
        hear(std::mem::replace(&mut held, rest));
        if length == 0 {
            break;
        }
    }
}

#[cfg(unix)]
pub fn signal_all(signal: i32) {
    for child in tasks().values().flatten() {
        let _ = child.signal(signal);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    #[test]
    fn a_split_character_survives_and_a_stray_byte_is_replaced() {
        let mut heard = String::new();
        super::relay(b"a\xe2\x98".chain(&b"\x85\xffb\xe2"[..]), |text| heard += &text);
        assert_eq!(heard, "a★�b�");
    }
}
