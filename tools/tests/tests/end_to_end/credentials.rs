//! The hidden prompt, on a terminal where a shell reads whatever it leaves.

use std::process::Command;

use crate::terminal::Terminal;

/// After `credentials`, this shows its status, the stored token, and the next line that is typed.
const SHELL: &str = r#""$0" credentials; echo "status $?"; find . -name token -exec cut -c 1-6 {} +
    read -r line; echo "the shell got <$line>""#;

#[test]
fn a_paste_is_taken_whole_and_replaces_the_token_only_if_it_holds_one() {
    let home = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("credentials");
    let _ = std::fs::remove_dir_all(&home);
    std::fs::create_dir_all(&home).unwrap();
    for (digit, paste, status, stored) in [
        ("1", "cookie\r_ga=1; session=TOKEN\r", 0, "111111"),
        ("2", "\ncookie\nru=OTHER; session=TOKEN\npriority\nu=0\n", 0, "222222"),
        ("3", "session\tTOKEN\tadventofcode.com\t/\tSession\t135 B\t✓\rx", 0, "333333"),
        ("4", "oops\x15\x1b[200~TOKEN\x1b[201~x\x7f\x1b[D\r", 0, "444444"),
        ("5", "cookie\rru=TOKEN\r", 1, "444444"),
        ("6", "TOKEN\x03", 130, "444444"),
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", SHELL, env!("CARGO_BIN_EXE_yule-tests")]).current_dir(&home);
        shell.env("YULE_TEST_TOOL", "yule-site").env("HOME", &home).env_remove("XDG_CONFIG_HOME");
        let terminal = Terminal::start(&shell);
        terminal.shows("(hidden)");
        terminal
            .press(&paste.replace("TOKEN", &digit.repeat(128)).replace("OTHER", &"a".repeat(96)));
        terminal.shows(&format!("status {status}\n{stored}"));
        let screen = terminal.press("next\r").shows("the shell got");
        assert!(screen.contains("<next>") && !screen.contains(&digit.repeat(7)), "{screen}");
    }
}
