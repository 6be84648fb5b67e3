use crate::checkout::Checkout;

#[test]
fn the_report_has_stars_and_times_but_no_answers() {
    let checkout = Checkout::with_day("fn (");
    checkout.write("README.md", "# Mine");
    checkout.write("inputs/2020/day01.txt", "123456\n1000");
    checkout.write("inputs/2020/day01.answers", "part1: 124456");
    checkout.write("inputs/2021/day02-sample.txt", "1");
    checkout.write("inputs/2021/day02-sample.answers", "part1: 1");
    checkout.aoc("report", 1).says("[2/3] 2021 day 2").says("failed: day07-camel-cards");
    let readme = checkout.read("README.md");
    let row = |readme: &str, day: &str| {
        readme
            .lines()
            .find(|line| line.contains(&format!("[{day}]({day}/src/lib.rs)")))
            .unwrap()
            .to_owned()
    };
    assert!(
        readme.starts_with("# Mine\n\n<!-- yule:report:start -->\n") && !readme.contains("124456")
    );
    assert!(row(&readme, "day01-sums").contains("| ⭐ |"));
    assert_eq!(
        row(&readme, "day01-sums").matches("s |").count(),
        3,
        "each part's time, and the total"
    );
    assert!(
        row(&readme, "day02-depths").contains("|  |")
            && row(&readme, "day02-depths").contains("(sample)")
    );
    assert!(row(&readme, "day07-camel-cards").ends_with("| failed |"));
    assert!(checkout.read("docs/images/times.svg").contains("2020 day 1"));

    checkout.write("README.md", readme.clone() + "After");
    checkout.write("inputs/2020/day01.answers", "part1: 124456\npart2: 123456000");
    checkout.aoc("report -d 1", 0).says("[1/1]");
    let updated = checkout.read("README.md");
    assert!(row(&updated, "day01-sums").contains("| ⭐⭐ |") && updated.ends_with("-->\nAfter"));
    assert_eq!(row(&updated, "day02-depths"), row(&readme, "day02-depths"));

    // This is how another machine has it: no inputs, and a README that a formatter has been over.
    std::fs::remove_dir_all(checkout.root.join("inputs")).unwrap();
    checkout.edit("README.md", "] -->", "] --> ");
    checkout.write("day02-depths/example.txt", "");
    std::fs::remove_dir_all(checkout.root.join("day07-camel-cards")).unwrap();
    checkout.aoc("report", 0).says("its row is kept");
    for day in ["day01-sums", "day02-depths"] {
        assert_eq!(row(&checkout.read("README.md"), day), row(&updated, day));
    }

    // A failure on the real input is not mended by a run that could not try that input.
    checkout.write("inputs/2020/day01.txt", "1\n2");
    checkout.write("inputs/2020/day01.answers", "part1: 3\npart2: 99");
    checkout.aoc("report -d 1", 1);
    let failed = row(&checkout.read("README.md"), "day01-sums");
    assert!(failed.contains("| ⭐ |") && failed.contains("a part failed"), "{failed}");
    std::fs::remove_dir_all(checkout.root.join("inputs")).unwrap();
    checkout.aoc("report -d 1", 0);
    assert_eq!(row(&checkout.read("README.md"), "day01-sums"), failed);
}

#[test]
fn a_failing_example_costs_its_star_and_a_failure_stays_until_it_is_tried_again() {
    let checkout = Checkout::new();
    let report = |status| {
        checkout.aoc("report -d 1", status);
        checkout.read("README.md").lines().find(|line| line.contains("[day01-")).unwrap().to_owned()
    };
    checkout.write("inputs/2020/day01.txt", "x");
    assert!(report(1).contains("failed"));
    std::fs::remove_dir_all(checkout.root.join("inputs")).unwrap();
    assert!(report(0).contains("(example, a part failed)"));

    checkout.write("inputs/2020/day01.txt", "1\n2");
    checkout.write("inputs/2020/day01.answers", "part1: 3\npart2: 2");
    checkout.edit("day01-sums/example.answers", "part1: 7", "part1: 8");
    assert!(report(1).contains("| ⭐ |"));
    std::fs::remove_dir_all(checkout.root.join("inputs")).unwrap();
    assert!(report(1).contains("| ⭐ |"));
    checkout.edit("day01-sums/example.answers", "part1: 8", "part1: 7");
    assert!(!report(0).contains("failed"));
}

#[test]
fn what_the_site_has_ruled_out_is_wrong_for_every_command() {
    let checkout = Checkout::new();
    let report = |status| {
        checkout.aoc("report -d 1", status);
        checkout.read("README.md")
    };
    checkout.write("inputs/2020/day01.txt", "5\n2");
    checkout.aoc("check -d 1 --record", 0);
    assert!(report(0).contains("| ⭐⭐ |"));
    checkout.write("inputs/2020/day01.answers", "part1: 7");
    assert!(report(0).contains("| ⭐⭐ |"));

    let (guesses, said) =
        ("inputs/2020/day01.guesses.json", "gives 10, but the site said that 9 was too high");
    checkout.write(
        guesses,
        r#"{"version":1,"wait_until":0,"guesses":[{"part":2,"answer":"9","verdict":"too-high"}]}"#,
    );
    let readme = report(1);
    assert!(
        readme.contains("| ⭐ |")
            && readme.contains("(a part failed)")
            && readme.contains("**1** | | |  |")
    );
    assert_eq!(checkout.aoc("bench -d 1 --json", 0).says(said).records()[0]["is_whole"], false);
    assert_eq!(checkout.aoc("-d 1 --json", 0).says(said).records()[1]["verdict"], "wrong");
    checkout.aoc("-d 1 --example", 0).never_says("wrong");
    checkout.aoc("-d 1 --set row=1", 0).never_says("wrong");
    checkout.write("copy.txt", "5\r\n2\r\n");
    checkout.aoc("-d 1 -i copy.txt", 0).says(said);
    checkout.write("other.txt", "6\n2");
    checkout.aoc("-d 1 -i other.txt", 0).never_says("wrong");
    #[cfg(unix)]
    assert!(
        crate::processes::Running::start(checkout.command("advent watch -d 1"))
            .until("Watching")
            .contains(said)
    );

    checkout.write(guesses, "damaged");
    checkout.aoc("-d 1", 0).says("is damaged");
    assert!(report(1).contains("| ⭐ |"));

    // Another machine may have fetched the input, and know nothing of its answers.
    for file in [guesses, "inputs/2020/day01.answers"] {
        std::fs::remove_file(checkout.root.join(file)).unwrap();
    }
    assert!(report(0).contains("| ⭐ |"));
}

#[test]
fn a_star_goes_only_when_this_run_sees_its_part_fail() {
    let checkout = Checkout::new();
    let [input, answers, guesses] =
        ["txt", "answers", "guesses.json"].map(|ending| format!("inputs/2020/day01.{ending}"));
    checkout.write(&input, "5\n2");
    checkout.aoc("check -d 1 --record", 0);
    checkout.aoc("report -d 1", 0);
    let from_the_desktop = checkout.read("README.md");
    for (text, on_record, too_low, status, stars) in [
        ("5\n2", "part1: 7", None, 0, "[true,true]"),
        ("5\n2", "part1: 7\npart2: -", None, 0, "[true,true]"),
        ("5\n2", "", Some(6), 0, "[true,true]"),
        ("5\n2", "", Some(7), 1, "[false,true]"),
        ("99999\n99999", "", None, 1, "[true,false]"),
        ("x", "", None, 1, "[false,false]"),
        ("5\n2", "unreadable", None, 1, "[true,true]"),
    ] {
        std::fs::remove_dir_all(checkout.root.join("inputs")).unwrap();
        checkout.write("README.md", &from_the_desktop);
        checkout.write(&input, text);
        if !on_record.is_empty() {
            checkout.write(&answers, on_record);
        }
        if let Some(answer) = too_low {
            let post = format!(r#"{{"part":1,"answer":"{answer}","verdict":"too-low"}}"#);
            checkout
                .write(&guesses, format!(r#"{{"version":1,"wait_until":0,"guesses":[{post}]}}"#));
        }
        checkout.aoc("report -d 1", status);
        let readme = checkout.read("README.md");
        assert!(readme.contains(&format!(r#""has_star":{stars}"#)), "{text} {on_record}: {readme}");
    }
}

#[test]
fn a_row_follows_its_day_to_another_folder() {
    let checkout = Checkout::new();
    checkout.write("inputs/2020/day01.txt", "5\n2");
    checkout.aoc("check -d 1 --record", 0);
    checkout.aoc("report -d 1", 0);
    let row =
        checkout.read("README.md").lines().find(|line| line.contains("⭐⭐")).unwrap().to_owned();
    let starred_after = |line: &str| {
        checkout.aoc(line, 0);
        checkout.read("README.md").lines().filter(|line| line.contains('⭐')).collect::<String>()
    };
    crate::checkout::copy(&checkout.root.join("day01-sums"), &checkout.root.join("day01-new"));
    checkout.edit("day01-new/Cargo.toml", "day01-sums", "day01-new");
    let readme = checkout.read("README.md");
    assert_eq!(starred_after("report -d 2"), row, "a copy takes no row");

    checkout.write("README.md", readme);
    for folder in ["day01-sums", "inputs"] {
        std::fs::remove_dir_all(checkout.root.join(folder)).unwrap();
    }
    for line in ["report -d 2", "report"] {
        assert_eq!(starred_after(line), row.replace("day01-sums", "day01-new"));
    }
}

#[test]
fn report_resolves_gits_conflict_between_two_machines() {
    let checkout = Checkout::new();
    let merge = |style: &str| {
        for file in ["README.md", "docs/images/times.svg"] {
            let mut git = std::process::Command::new("git");
            git.args(["-c", &format!("merge.conflictStyle={style}"), "merge-file", "-p"]);
            git.args(["laptop", "base", "desktop"].map(|side| format!("{file}.{side}")));
            let merged = git.current_dir(&checkout.root).output().unwrap();
            assert!(!merged.status.success(), "git finds a conflict in {file}");
            checkout.write(file, merged.stdout);
        }
    };
    checkout.write("README.md.base", "# Mine\n");
    checkout.write("docs/images/times.svg.base", "");
    for (side, day, input) in [("laptop", 1, "2020/day01"), ("desktop", 2, "2021/day02")] {
        checkout.write("README.md", "# Mine\n");
        checkout.write(&format!("inputs/{input}.txt"), "5\n2");
        checkout.aoc(&format!("check -d {day} --record"), 0);
        checkout.aoc("report", 0).never_says("conflict");
        std::fs::remove_dir_all(checkout.root.join("inputs")).unwrap();
        for file in ["README.md", "docs/images/times.svg"] {
            checkout.write(&format!("{file}.{side}"), checkout.read(file));
        }
    }
    for style in ["merge", "diff3"] {
        merge(style);
        checkout.aoc("report", 0).says("resolves git's conflict");
        let both = checkout.read("README.md") + &checkout.read("docs/images/times.svg");
        assert!(both.matches("⭐⭐").count() == 2 && !both.contains("===="), "{both}");
        assert!(both.starts_with("# Mine\n\n<!-- yule:report:start -->\n"), "{both}");
    }
}

#[test]
fn a_year_that_has_never_been_measured_gets_no_table() {
    let checkout = Checkout::new();
    checkout.aoc("report -y 2020", 0);
    assert!(!checkout.read("README.md").contains("2021"));
    checkout.aoc("report -y 2021", 0);
    assert_eq!(checkout.read("README.md").matches("### 202").count(), 2);
}
