//! `cargo aoc update`, between small repositories that are laid out as Yule is.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const LINES: &str = "1\n2\n3\n4\n5\n6\n7\n8\n";

struct Repository(TempDir);

impl Repository {
    fn empty() -> Self {
        let repository = Self(tempfile::tempdir().unwrap());
        repository.git("init -q");
        repository
    }

    fn yule() -> Self {
        let yule = Self::empty();
        yule.commit(&[(
            "tools/harness/Cargo.toml",
            "[package]\nname = 'harness'\nedition = '2024'\n",
        )]);
        yule.commit(&[
            ("Cargo.toml", "[workspace]\nmembers = ['tools/harness']\nresolver = '3'\n"),
            ("Cargo.lock", "# first\nversion = 4\n"),
            ("tools/harness/src/lib.rs", "// first"),
            ("day-template/lib.rs", &format!("template\n{LINES}")),
            ("common/lib.rs", LINES),
            ("README.md", "Yule"),
            ("docs/gone.md", "A page that the user deletes"),
            ("docs/kept.md", "Another"),
            ("day11-kept/lib.rs", "slow 11"),
            ("day14-gone/lib.rs", "slow 14"),
            ("day23-own/lib.rs", "slow 23"),
        ]);
        yule
    }

    /// A clone, and a copy that shares no history.
    fn users(&self) -> [Self; 2] {
        let [clone, copy] = [Self::empty(), Self::empty()];
        clone.git(&format!("pull -q {}", self.url()));
        copy.git(&format!("pull -q {}", self.url()));
        copy.git("checkout -q --orphan mine");
        copy.commit(&[("README.md", "A copy")]);
        [clone, copy]
    }

    fn url(&self) -> String {
        self.0.path().display().to_string()
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn commit(&self, files: &[(&str, &str)]) {
        for (file, text) in files {
            fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
            fs::write(self.path(file), text).unwrap();
        }
        self.git("add -A");
        self.git("commit -qm change");
    }

    #[track_caller]
    fn run(&self, program: &str, line: &str, status: i32) -> String {
        let mut command = Command::new(program);
        command.args(line.split(' ')).current_dir(self.0.path());
        command.env("GIT_CONFIG_GLOBAL", self.path("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "Test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        let output = command.output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {printed}");
        printed
    }

    #[track_caller]
    fn git(&self, line: &str) -> String {
        self.run("git", line, 0)
    }

    #[track_caller]
    fn update(&self, url: &str, status: i32, words: &str) {
        let printed =
            self.run(env!("CARGO_BIN_EXE_yule-launcher"), format!("update {url}").trim(), status);
        assert!(printed.contains(words), "{printed}");
    }
}

/// `.ci/cross` skips these by this name.
mod through_git {
    use super::*;

    #[test]
    fn the_tools_are_updated_and_the_rest_stays_the_users() {
        let yule = Repository::yule();
        let users = yule.users();
        yule.git("mv docs/gone.md docs/moved.md");
        yule.commit(&[
            ("tools/harness/src/lib.rs", "// second"),
            ("common/lib.rs", &format!("Yule's\n{LINES}")),
            ("README.md", "Yule, newer"),
            ("day-template/lib.rs", &format!("newer template\n{LINES}")),
            ("Cargo.lock", "# second\nversion = 4\n"),
            ("day11-kept/lib.rs", "quick 11"),
            ("day14-gone/lib.rs", "quick 14"),
            ("day14-gone/rows.rs", "new 14"),
            ("day23-own/rows.rs", "new 23"),
        ]);
        for user in &users {
            user.git("rm -rq day14-gone docs/gone.md");
            user.commit(&[
                ("README.md", "Mine"),
                ("Cargo.lock", "# mine\nversion = 4\n"),
                ("common/lib.rs", &format!("{LINES}mine\n")),
                ("day-template/lib.rs", &format!("template\n{LINES}mine\n")),
                ("day-template/helper.rs", "my helper"),
                ("day23-own/lib.rs", "my 23"),
            ]);
            user.update("", 2, "cargo aoc update URL");
            user.update(&yule.url(), 0, "done");
            user.update("", 0, "nothing new");
        }
        yule.commit(&[
            ("day14-gone/rows.rs", "newer 14"),
            ("README.md", "Third"),
            ("docs/new.md", ""),
        ]);
        for user in &users {
            user.update("", 0, "done");
            let files = "Cargo.lock Cargo.toml README.md common/lib.rs day-template/helper.rs day-template/lib.rs \
            day11-kept/lib.rs day23-own/lib.rs docs/kept.md docs/new.md tools/harness/Cargo.toml tools/harness/src/lib.rs ";
            assert_eq!(user.git("ls-files").replace('\n', " "), files);
            assert_eq!(
                ["README.md", "day11-kept/lib.rs", "day23-own/lib.rs", "tools/harness/src/lib.rs"]
                    .map(|file| user.read(file)),
                ["Mine", "quick 11", "my 23", "// second"]
            );
            assert_eq!(user.read("common/lib.rs"), format!("Yule's\n{LINES}mine\n"));
            assert_eq!(user.read("day-template/lib.rs"), format!("newer template\n{LINES}mine\n"));
            assert!(user.read("Cargo.lock").contains("harness"));
            assert_eq!(user.git("status --short") + &user.git("for-each-ref refs/yule"), "");
        }
    }

    #[test]
    fn a_conflict_is_named_and_can_be_undone() {
        let yule = Repository::yule();
        let users = yule.users();
        yule.commit(&[("common/lib.rs", "Yule's")]);
        for user in users {
            fs::write(user.path("common/lib.rs"), "mine").unwrap();
            user.update(&yule.url(), 1, "commit or stash these changes first:\n M common/lib.rs");
            user.commit(&[]);
            let before = user.git("log --oneline");
            user.update(&yule.url(), 1, "\n  common/lib.rs\n");
            user.git("merge --abort");
            assert_eq!(
                (user.git("log --oneline"), user.read("common/lib.rs")),
                (before, "mine".into())
            );

            user.update("", 1, "git merge --abort");
            user.commit(&[("common/lib.rs", "both")]);
            user.update("", 0, "nothing new");
        }
    }

    #[test]
    fn the_users_template_wins_a_conflict() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        yule.commit(&[("day-template/lib.rs", &format!("Yule's\n{LINES}"))]);
        user.commit(&[("day-template/lib.rs", &format!("mine\n{LINES}"))]);
        user.update(&yule.url(), 0, "day-template/lib.rs, so yours is kept");
        assert_eq!(user.read("day-template/lib.rs"), format!("mine\n{LINES}"));
    }

    #[test]
    fn a_wrong_address_is_not_remembered() {
        let (yule, other) = (Repository::yule(), Repository::empty());
        other.commit(&[("README.md", "Something else")]);
        for user in yule.users() {
            user.update(&yule.url(), 0, "nothing new");
            user.update(&other.url(), 1, "is not Yule");
            user.update(&format!("{}/missing", other.url()), 1, "cannot fetch Yule");
            user.update("", 0, "nothing new");
        }
    }
}
