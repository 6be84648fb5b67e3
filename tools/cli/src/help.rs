//! Names the program in the grammar, and groups its commands for `--help`.

use clap::{Arg, Command, Subcommand};

use crate::{DAY_COMMANDS, LAUNCHER_FLAGS};

/// The commands are listed in the order in which people meet them.
const GROUPS: [(&str, &[&str]); 5] = [
    ("From the unlock to the stars", &["credentials", "start", "watch", "submit"]),
    ("Step by step", &["new", "input", "read", "example"]),
    ("Once it is solved", &["check", "bench", "show"]),
    ("Your season", &["stars", "leaderboard", "report"]),
    ("Between seasons", &["update"]),
];

/// The grammar of `cargo aoc`, or of the day's program that has this name.
pub fn grammar(day: Option<&str>) -> Command {
    let name = day.unwrap_or("cargo aoc").to_owned();
    let root = Command::new(&name).bin_name(&name).no_binary_name(true);
    let root = crate::Command::augment_subcommands(root).disable_help_subcommand(true);
    let root = root.mut_subcommands(|command| {
        let hide = |flag: Arg| {
            let is_hidden = day.is_some() && LAUNCHER_FLAGS.contains(&flag.get_id().as_str());
            if is_hidden { flag.hide(true) } else { flag }
        };
        let is_hidden = day.is_some() && !DAY_COMMANDS.contains(&command.get_name());
        command
            .version(env!("CARGO_PKG_VERSION"))
            .display_name(&name)
            .hide(is_hidden)
            .mut_args(hide)
    });
    let commands = commands(&root);
    // With no command the day is solved, so that command's help is the front page.
    root.mut_subcommand("solve", |solve| {
        solve.override_usage(format!("{name} [COMMAND] [OPTIONS]")).help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{commands}{{all-args}}{{after-help}}"
        ))
    })
}

fn commands(root: &Command) -> String {
    let line = |name: &&str| {
        let command = root.find_subcommand(name).filter(|command| !command.is_hide_set())?;
        Some(format!("  {name:<13}{}\n", command.get_about()?))
    };
    let group = |(heading, names): &(&str, &[&str])| {
        let lines: String = names.iter().filter_map(line).collect();
        (!lines.is_empty()).then(|| format!("{heading}:\n{lines}\n"))
    };
    GROUPS.iter().filter_map(group).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_sound_and_in_a_group() {
        grammar(None).debug_assert();
        let listed = commands(&grammar(None));
        for command in grammar(None).get_subcommands().map(Command::get_name) {
            assert_eq!(
                listed.contains(&format!("\n  {command} ")),
                command != "solve",
                "{command}"
            );
        }
    }
}
