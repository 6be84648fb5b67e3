//! One part on one input, in a process of its own.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use cli::{Command, Solve, Solvers, Source};
use launcher::program::Program;
use store::answers::spelled;
use store::examples::Example;
use store::records::{Outcome, Solved};

use crate::task::Id;

/// Apart from the program, this is all that a result depends on. Equal jobs are run only once.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub part: u8,
    pub name: String,
    text: String,
    pub settings: BTreeMap<String, String>,
}

/// How a job ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ran {
    /// The answer is as it would be posted, so a picture of letters has been read.
    Answered {
        answer: String,
        time_ns: u64,
        unread_settings: Vec<String>,
    },
    Unwritten,
    Failed {
        panicked_at: Option<String>,
    },
}

impl Job {
    pub fn new(part: u8, on: &Example) -> Self {
        Self {
            part,
            name: on.name.clone(),
            text: on.text.clone(),
            settings: on.answers.settings.clone(),
        }
    }

    /// Returns the result, and whatever should be printed about it. `hear` gets the solver's prints.
    pub fn run(
        &self,
        task: Id,
        program: &Program,
        solver: Option<String>,
        hear: impl FnMut(Vec<u8>) + Send,
    ) -> (Ran, String) {
        let failed = |why: String| (Ran::Failed { panicked_at: None }, why);
        match self.records(task, program, solver, hear).and_then(conclude) {
            Ok(conclusion) => conclusion,
            // The day has printed its own message.
            Err(error) if error.is::<output::Stop>() => failed(String::new()),
            Err(error) => failed(format!("error: part {} on {}: {error:#}", self.part, self.name)),
        }
    }

    fn records(
        &self,
        task: Id,
        program: &Program,
        solver: Option<String>,
        hear: impl FnMut(Vec<u8>) + Send,
    ) -> Result<Vec<Solved>> {
        // The day gets a copy, so that the result is for this text even if the file is saved again.
        let folder = tempfile::tempdir()?;
        let input = folder.path().join("input.txt");
        fs::write(&input, &self.text)?;
        let set = self.settings.clone().into_iter().collect();
        let order = Solve {
            solvers: Solvers { part: Some(self.part), solver, all_solvers: false },
            source: Source {
                input: Some(input),
                set,
                name: Some(self.name.clone()),
                example: None,
            },
            for_board: true,
            ..Solve::default()
        };
        let (status, stdout) = task.capture(program.process(Command::Solve(order))?, hear)?;
        program.outcome(Ok(status))?;
        let lines = String::from_utf8_lossy(&stdout);
        Ok(lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
    }
}

/// There are several records if the part has only named solvers. They must all agree.
fn conclude(records: Vec<Solved>) -> Result<(Ran, String)> {
    let first = records.first().context("the program ended without an answer")?;
    if let Some(failed) = records.iter().find(|record| record.outcome != Outcome::Answered) {
        return Ok(match failed.outcome {
            Outcome::Unwritten => (Ran::Unwritten, String::new()),
            _ => (
                Ran::Failed { panicked_at: failed.panicked_at.clone() },
                format!("error: {}", failed.error.as_deref().unwrap_or_default()),
            ),
        });
    }
    let mut answers: Vec<String> =
        records.iter().filter_map(|record| record.answer.as_deref()).map(spelled).collect();
    answers.dedup();
    anyhow::ensure!(
        answers.len() == 1,
        "the solvers give {}. Pick one with -s",
        answers.join(" and ")
    );
    let picture = first
        .answer
        .as_deref()
        .map(|answer| answer.trim_matches('\n'))
        .filter(|answer| answer.contains('\n'));
    let ran = Ran::Answered {
        answer: answers.remove(0),
        time_ns: first.generator_ns + first.runner_ns,
        unread_settings: first.unread_settings.clone(),
    };
    Ok((ran, picture.unwrap_or_default().to_owned()))
}
