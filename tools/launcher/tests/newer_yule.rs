//! `cargo aoc update`, between small repositories that are laid out as Yule is.
//!
//! This file is not named after the command, as Windows may take such a program for an installer.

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

    fn shallow_clone(&self) -> Self {
        let clone = Self(tempfile::tempdir().unwrap());
        clone.git(&format!("clone -q --no-local --depth 1 {} .", self.url()));
        clone
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    #[cfg(unix)]
    fn install_signer(&self, script: &str) {
        self.write(".git/signer", script);
        let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(self.path(".git/signer"), mode).unwrap();
    }

    fn commit(&self, files: &[(&str, &str)]) {
        files.iter().for_each(|(file, text)| self.write(file, text));
        self.git("add -A");
        self.git("commit -qm change");
    }

    #[track_caller]
    fn run(&self, program: &str, line: &str, status: i32) -> String {
        let mut command = Command::new(program);
        command.args(line.split(' ')).current_dir(self.0.path()).env("GIT_EDITOR", "echo taken >");
        command.env("GIT_CONFIG_GLOBAL", self.path("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        // Some editors set this, and `git status` then leaves the index stale.
        command.env("GIT_OPTIONAL_LOCKS", "0");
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
    fn update(&self, url: &str, status: i32, words: &str) -> String {
        let printed =
            self.run(env!("CARGO_BIN_EXE_yule-launcher"), format!("update {url}").trim(), status);
        assert!(printed.contains(words), "{printed}");
        printed
    }

    /// Runs the printed commands in bash with its history on, as when they are pasted. Every question
    /// gets this reply.
    fn follow(&self, advice: &str, reply: &str) -> String {
        let commands: Vec<&str> = advice.lines().filter(|line| line.starts_with("  ")).collect();
        assert!(!commands.concat().contains(|c: char| !c.is_alphanumeric() && !" -".contains(c)));
        let script =
            format!("set -H -o history\nyes {reply} | {{\n{}\n}}\ntrue", commands.join("\n"));
        self.write(".git/pasted", &script);
        self.run("bash", ".git/pasted", 0)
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
            let files = ".yule-commit Cargo.lock Cargo.toml README.md common/lib.rs day-template/helper.rs day-template/lib.rs \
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
            assert_eq!(user.git("status --short"), "");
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
            assert_eq!(user.git("rev-list --merges HEAD"), "");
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
    fn no_file_outside_gits_history_is_replaced() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        yule.commit(&[
            (".editorconfig", "Yule's"),
            ("notes/a", ""),
            ("cache", ""),
            ("common/lib.rs", ""),
        ]);
        user.commit(&[(".gitignore", ".editorconfig\nnotes\ncache\n")]);
        for file in [".editorconfig", "notes", "cache/deep/file"] {
            user.write(file, "mine");
            user.update(
                &yule.url(),
                1,
                &format!("Move them aside:\n  {}", file.split('/').next().unwrap()),
            );
            assert_eq!([user.read(file), user.read("common/lib.rs")], ["mine", LINES]);
            fs::remove_file(user.path(file)).unwrap();
        }
        user.update("", 0, "done");
    }

    #[test]
    fn no_setting_changes_an_update() {
        let yule = Repository::yule();
        let users = yule.users();
        yule.commit(&[("common/lib.rs", &format!("Yule's\n{LINES}"))]);
        for user in users {
            user.git("branch -M main");
            user.commit(&[("common/lib.rs", &format!("{LINES}mine\n"))]);
            for setting in [
                "status.branch true",
                "merge.verifySignatures true",
                "core.useReplaceRefs false",
                "branch.main.mergeOptions --strategy=ours",
                "merge.ff only",
            ] {
                user.git(&format!("config {setting}"));
            }
            user.update(&yule.url(), 0, "done");
            assert_eq!(user.read("common/lib.rs"), format!("Yule's\n{LINES}mine\n"));
        }
    }

    #[test]
    fn a_moved_file_arrives_with_the_users_changes_or_without_their_day() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        yule.git("mv day14-gone/lib.rs common/sand.rs");
        yule.git("mv common/lib.rs common/point.rs");
        yule.commit(&[]);
        user.git("rm -rq day14-gone");
        user.commit(&[("common/lib.rs", "mine")]);
        user.update(&yule.url(), 0, "done");
        assert_eq!(
            [user.read("common/sand.rs"), user.read("common/point.rs")],
            ["slow 14", "mine"]
        );
        assert!(!user.path("common/lib.rs").exists());
    }

    #[test]
    fn a_removed_crate_leaves_no_folder_and_loses_no_file() {
        let yule = Repository::yule();
        yule.commit(&[("tools/old/Cargo.toml", "old"), (".gitignore", ".DS_Store")]);
        let [user, other] = yule.users();
        yule.git("rm -rq tools/old");
        yule.commit(&[]);
        user.write("tools/old/.DS_Store", "mine");
        user.update(&yule.url(), 0, "are now in .yule-leftovers");
        let ignored = user.git("ls-files --others");
        let moved = ignored.lines().find(|file| file.ends_with("/old/.DS_Store")).unwrap();
        assert!(user.read(moved) == "mine" && !user.path("tools/old").exists());
        assert_eq!(user.git("status --short"), "");

        other.commit(&[("tools/old/mine.rs", "")]);
        other.update(&yule.url(), 1, "commit:\n  tools/old/mine.rs");
    }

    #[test]
    fn a_shallow_clone_is_updated_rightly_or_told_what_to_do() {
        let yule = Repository::yule();
        let [clone, copy] = yule.users();
        let at_the_base = yule.shallow_clone();
        clone.commit(&[("README.md", "Mine")]);
        yule.commit(&[("docs/kept.md", "second")]);
        yule.commit(&[("docs/new.md", "third")]);
        for user in [&clone, &copy] {
            user.update(&yule.shallow_clone().url(), 1, "git fetch --unshallow");
        }
        clone.shallow_clone().update(&yule.url(), 1, "git fetch --unshallow");
        at_the_base.update(&yule.url(), 0, "done");
        assert_eq!(at_the_base.read("docs/kept.md"), "second");

        copy.update(&yule.url(), 0, "done");
        yule.commit(&[("docs/kept.md", "fourth")]);
        copy.shallow_clone().update(&yule.url(), 0, "done");
    }

    #[test]
    fn a_copy_that_could_be_of_two_commits_is_of_the_older() {
        let yule = Repository::yule();
        let copy = Repository::empty();
        copy.git(&format!("pull -q {}", yule.url()));
        copy.git("checkout -q --orphan mine");
        copy.commit(&[("common/lib.rs", &format!("{LINES}mine\n"))]);
        yule.commit(&[("common/lib.rs", &format!("Yule's\n{LINES}"))]);
        copy.update(&yule.url(), 0, "done");
        assert_eq!(copy.read("common/lib.rs"), format!("Yule's\n{LINES}mine\n"));
    }

    #[test]
    fn an_update_is_one_commit_that_can_be_squashed() {
        let yule = Repository::yule();
        let users = yule.users();
        let change = |text: &str| {
            yule.commit(&[
                ("common/lib.rs", &format!("{text}\n{LINES}")),
                ("tools/harness/src/lib.rs", text),
            ])
        };
        users.iter().for_each(|user| user.commit(&[("common/lib.rs", &format!("{LINES}mine\n"))]));
        change("// second");
        for user in &users {
            user.update(&yule.url(), 0, "done");
            assert_eq!(user.git("rev-list --count HEAD~1..HEAD"), "1\n");
            user.git("reset -q --soft HEAD~1");
        }
        // The squashed merges of earlier releases have no record.
        users[0].git("rm -qf .yule-commit");
        change("// third");
        for user in &users {
            user.commit(&[]);
            user.update("", 0, "done");
            assert_eq!(user.read("common/lib.rs"), format!("// third\n{LINES}mine\n"));
        }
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

    const OWN_WORK: [(&str, &str); 4] = [
        ("day03-mine/Cargo.toml", "my manifest"),
        ("day03-mine/lib.rs", "my day"),
        ("common/helper.rs", "my helper"),
        ("README.md", "Mine"),
    ];

    fn squash(yule: &Repository) {
        yule.git("checkout -q --orphan squashed");
        yule.git("commit -qm squashed");
    }

    #[test]
    fn work_that_was_pushed_to_a_fork_stays_the_users() {
        for is_squashed in [false, true] {
            let yule = Repository::yule();
            let [fork, _] = yule.users();
            fork.commit(&OWN_WORK);
            let [user, _] = fork.users();
            yule.commit(&[("tools/harness/src/lib.rs", "// second")]);
            fork.git(&format!("pull -q --no-rebase --no-edit {}", yule.url()));
            user.update(&fork.url(), 0, "done");

            yule.commit(&[("tools/harness/src/lib.rs", "// third")]);
            if is_squashed {
                squash(&yule);
                user.update(&yule.url(), 1, "nothing has changed");
            } else {
                user.update(&yule.url(), 0, "done");
                assert_eq!(user.read("tools/harness/src/lib.rs"), "// third");
            }
            OWN_WORK.iter().for_each(|(file, text)| assert_eq!(user.read(file), *text));
        }
    }

    #[test]
    fn with_no_commit_that_is_known_to_be_yules_nothing_changes() {
        for file in ["tools/harness/src/lib.rs", "docs/kept.md"] {
            let yule = Repository::yule();
            let users = yule.users();
            users[1].write("common/lib.rs", "mine");
            users[1].git("commit -qa --amend -m first");
            // Git keeps times in whole seconds.
            std::thread::sleep(std::time::Duration::from_millis(1100));
            yule.commit(&[(file, "// second")]);
            squash(&yule);
            for user in &users {
                let before = user.git("rev-parse HEAD");
                let advice = user.update(&yule.url(), 1, "git checkout --patch");
                assert_eq!(
                    [user.git("rev-parse HEAD"), user.git("status --short")],
                    [before, "".into()]
                );
                user.update("", 2, "cargo aoc update URL");
                assert!(advice.contains("would undo your own edits"));
                user.follow(&advice, "y");
                assert_eq!(user.read(file), "// second");
                user.commit(&[("common/lib.rs", "mine")]);
            }
            yule.commit(&[(file, "// third")]);
            users.iter().for_each(|user| drop(user.update(&yule.url(), 0, "done")));
            assert_eq!([users[1].read(file), users[1].read("common/lib.rs")], ["// third", "mine"]);
        }
    }

    #[test]
    fn what_was_fetched_from_yule_stays_yules_after_a_squash() {
        let yule = Repository::yule();
        let users = yule.users();
        yule.commit(&[("common/lib.rs", &format!("second\n{LINES}"))]);
        for user in &users {
            user.commit(&[("common/lib.rs", &format!("{LINES}mine\n"))]);
            user.update(&yule.url(), 0, "done");
        }
        yule.commit(&[("common/lib.rs", &format!("third\n{LINES}"))]);
        squash(&yule);
        for user in &users {
            user.update("", 0, "done");
            assert_eq!(user.read("common/lib.rs"), format!("third\n{LINES}mine\n"));
        }
    }

    #[test]
    fn a_record_that_yule_has_lost_is_not_replaced_by_an_older_commit() {
        // A clone on the same disk gets the lost commit too, but cannot know that it was Yule's.
        for how in ["--no-local", "--local"] {
            let yule = Repository::yule();
            yule.commit(&[
                ("docs/a.gif", "a\0"),
                ("docs/b.gif", "b\0"),
                ("tools/harness/old.rs", "old\n"),
            ]);
            let [first, _] = yule.users();
            first.git("rm -q docs/a.gif");
            first.commit(&[("docs/b.gif", "mine\0"), ("tools/mine/lib.rs", "mine")]);
            yule.commit(&[("common/lib.rs", &format!("{LINES}unwanted\n"))]);
            first.update(&yule.url(), 0, "done");
            first.commit(&[
                ("common/lib.rs", LINES),
                ("notes.md", "mine"),
                ("day11-kept/lib.rs", "mine"),
            ]);
            let user = Repository(tempfile::tempdir().unwrap());
            user.git(&format!("clone -q {how} {} .", first.url()));
            yule.git("reset -q --soft HEAD~1");
            yule.git("rm -q tools/harness/old.rs");
            yule.commit(&[("docs/picture.gif", "GIF\0"), ("docs/new.md", "new\n")]);

            let advice = user.update(&yule.url(), 1, "nothing has changed");
            assert_eq!([user.read("common/lib.rs"), user.git("status --short")], [LINES, ""]);
            user.follow(&advice.replace("--patch ", "--patch missing"), "y");
            let advice = user.update(&yule.url(), 1, "nothing has changed");
            user.follow(&advice, "y");
            user.update(&yule.url(), 0, "nothing new");
            assert!(
                !user.path("docs/a.gif").exists() && !user.path("tools/harness/old.rs").exists()
            );
            assert_eq!(
                [user.read("docs/b.gif"), user.read("tools/mine/lib.rs")],
                ["mine\0", "mine"]
            );
            assert_eq!(
                ["docs/picture.gif", "docs/new.md", "notes.md", "day11-kept/lib.rs"]
                    .map(|file| user.read(file)),
                ["GIF\0", "new\n", "mine", "mine"]
            );
        }
    }

    #[test]
    fn a_lost_record_does_not_matter_if_all_of_yule_is_merged() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        user.commit(&[(".yule-commit", &"1".repeat(40))]);
        user.update(&yule.url(), 0, "nothing new");
    }

    #[test]
    fn a_record_in_utf_16_is_read() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        squash(&yule);
        let record = format!("\u{feff}{}\r\n", yule.git("rev-parse HEAD").trim());
        let bytes: Vec<u8> = record.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(user.path(".yule-commit"), bytes).unwrap();
        user.commit(&[("tools/harness/src/lib.rs", "mine")]);
        yule.commit(&[("docs/kept.md", "second")]);
        user.update(&yule.url(), 0, "done");
    }

    #[test]
    fn someones_copy_is_no_yule() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        yule.commit(&[("docs/kept.md", "second")]);
        user.update(&yule.url(), 0, "done");
        let [fork, _] = user.users();
        fork.commit(&[("common/lib.rs", "mine")]);
        user.update(&fork.url(), 1, "`git pull`");

        // An earlier `update` would have taken it, and put its commit on record.
        user.git(&format!("pull -q {}", fork.url()));
        user.commit(&[(".yule-commit", &fork.git("rev-parse HEAD"))]);
        yule.commit(&[("docs/kept.md", "third")]);
        user.update("", 0, "done");
        assert_eq!([user.read("docs/kept.md"), user.read("common/lib.rs")], ["third", "mine"]);
    }

    #[test]
    fn a_touched_file_is_updated_and_a_removed_folder_is_named() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        yule.git("rm -rq day14-gone");
        yule.commit(&[("common/lib.rs", "second")]);
        let touched = fs::File::options().write(true).open(user.path("common/lib.rs")).unwrap();
        touched.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        user.update(&yule.url(), 0, "the folder day14-gone is removed");
        assert_eq!(user.read("common/lib.rs"), "second");
    }

    #[cfg(unix)]
    #[test]
    fn the_commit_is_signed_if_the_user_signs_commits() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        yule.commit(&[("common/lib.rs", "second")]);
        let signer = "#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\necho signed by a test";
        user.install_signer(signer);
        user.git("config gpg.program .git/signer");
        user.git("config commit.gpgSign yes");
        user.update(&yule.url(), 0, "done");
        assert!(user.git("cat-file commit HEAD").contains("gpgsig signed by a test"));
    }

    /// ssh-keygen asks for a passphrase on the terminal only if that is its standard input.
    #[cfg(unix)]
    #[test]
    fn an_ssh_signer_gets_the_users_standard_input() {
        let yule = Repository::yule();
        let [user, _] = yule.users();
        yule.commit(&[("common/lib.rs", "second")]);
        let signer =
            "#!/bin/sh\nfor file; do :; done\nread phrase && echo \"$phrase\" >\"$file.sig\"";
        user.install_signer(signer);
        for setting in [
            "gpg.format ssh",
            "gpg.ssh.program .git/signer",
            "user.signingKey key",
            "commit.gpgSign yes",
        ] {
            user.git(&format!("config {setting}"));
        }
        let launcher = env!("CARGO_BIN_EXE_yule-launcher");
        user.write(".git/typing", &format!("echo sesame | '{launcher}' update '{}'", yule.url()));
        user.run("sh", ".git/typing", 0);
        assert!(user.git("cat-file commit HEAD").contains("gpgsig sesame"));
    }
}
