//! Has a day's program solve one part of one text, in a fresh process. Otherwise a memo in a `static`
//! or a `thread_local!` would carry one input's results over to the next.
//!
//! The two programs talk through files in a scratch folder. So the solver keeps its standard input and
//! output, and the result is for this very text, even if its file is saved again meanwhile.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus};
use std::{env, fs, io};

use anyhow::{Context, Result, anyhow};
use output::{Stop, usage};
use serde::{Deserialize, Serialize};

use crate::records::Run;

/// The scratch folder's path is passed in this variable.
const FOLDER: &str = "YULE_JOB";

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub year: u32,
    pub part: u8,
    /// Without a name, the part's default solver runs, or else all its named ones.
    pub solver: Option<String>,
    /// What messages call the text.
    pub name: String,
    pub settings: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Ran(Vec<Run>),
    BadUsage(String),
    Refused(String),
}

impl Job {
    /// Returns a run for each solver that fits. `start` runs the process to its end.
    pub fn send(
        &self,
        text: &str,
        mut program: Command,
        start: impl FnOnce(Command) -> io::Result<ExitStatus>,
    ) -> Result<Vec<Run>> {
        let ask = || -> Result<Reply> {
            let folder = crate::files::private_folder()?;
            fs::write(folder.path().join("job"), serde_json::to_vec(&(process::id(), self))?)?;
            fs::write(folder.path().join("text"), text)?;
            program.env(FOLDER, folder.path());
            let status = start(program).context("cannot start a process for it")?;
            let end = if status.code().is_some() {
                "exited without giving its answer"
            } else {
                "was stopped"
            };
            let reply = fs::read(folder.path().join("reply"))
                .map_err(|_| anyhow!("it {end} ({status})"))?;
            Ok(serde_json::from_slice(&reply)?)
        };
        match ask().with_context(|| format!("part {} on {} failed", self.part, self.name))? {
            Reply::Ran(runs) => Ok(runs),
            Reply::BadUsage(why) => Err(usage(why)),
            Reply::Refused(why) => Err(anyhow!(why)),
        }
    }

    /// If this process was started for a job, does it and exits.
    pub fn serve_if_asked(work: impl FnOnce(Self, String) -> Result<Vec<Run>>) {
        let Some(folder) = env::var_os(FOLDER).map(PathBuf::from) else { return };
        let serve = || -> Result<()> {
            let (parent, job) = serde_json::from_slice(&fs::read(folder.join("job"))?)?;
            output::end_with_parent(Some(parent));
            let text = fs::read_to_string(folder.join("text"))?;
            // Ctrl-C leaves the folder behind, so the user's input should not stay in it.
            let _ = fs::remove_file(folder.join("text"));
            let reply = match work(job, text) {
                Ok(runs) => Reply::Ran(runs),
                Err(error) if error.is::<Stop>() => Reply::BadUsage(error.to_string()),
                Err(error) => Reply::Refused(format!("{error:#}")),
            };
            Ok(fs::write(folder.join("reply"), serde_json::to_vec(&reply)?)?)
        };
        process::exit(serve().err().map_or(0, output::report).into());
    }
}
