//! What a command printed, and assertions about it.

use std::process::Command;

pub struct Run {
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command, status: i32) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            output.status.code() == Some(status) && !stderr.contains(['\x1b', '\x07']),
            "{command:?}: {}\n{stdout}\n{stderr}",
            output.status
        );
        Self { stdout, stderr }
    }

    pub fn answers(&self) -> Vec<&str> {
        self.stdout.lines().filter_map(|line| Some(line.split_once(" : ")?.1)).collect()
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        assert!(!self.stderr.contains(words), "{words:?} in:\n{}", self.stderr);
        self
    }

    /// Standard output, which must be all JSON.
    pub fn records(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no {words:?} in:\n{}", self.stdout);
        self
    }
}
