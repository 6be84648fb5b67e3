use std::fs;

use std::path::Path;

use yule_store::answers::{
    Answers, Edit, Entry, add_short, edit, parse, path_beside, record, record_accepted,
};

fn apply(input: &Path, line: Option<usize>, part: u8, change: Edit<'_>) -> String {
    edit(input, line, part, |_| Ok(Some(change))).unwrap();
    fs::read_to_string(path_beside(input).unwrap()).unwrap()
}

fn first_section(text: &str) -> anyhow::Result<Answers> {
    Ok(yule_store::answers::parse("a", text)?.remove(0).answers)
}

#[test]
fn version_1_opens_whole() {
    let answers = first_section(include_str!("version1.answers")).unwrap();
    assert_eq!((answers.get(1), answers.get(2)), (Some("a:b"), Some(" ##\n\n#  #")));
    assert!(answers.settings.is_empty());
}

#[test]
fn version_2_opens_whole() {
    let answers = first_section(include_str!("version2.answers")).unwrap();
    assert_eq!(
        (answers.get(1), answers.get(2), &*answers.settings["row"]),
        (Some("26"), None, "10")
    );
    assert!(!answers.is_guessed(1), "its comment does not show whether the user has corrected it");
}

#[test]
fn version_3_has_short_examples() {
    let mut shorts = parse("a", include_str!("version3.answers")).unwrap();
    let own = shorts.remove(0).answers;
    assert!(own.is_guessed(1) && own.get(2).is_none() && own.settings.is_empty());
    let [one, two] = &shorts[..] else { panic!("{shorts:?}") };
    assert_eq!(
        (one.line, &*one.text, one.answers.get(1), one.answers.settings.len()),
        (Some(5), " #.# ", Some("0"), 1)
    );
    assert_eq!(
        (&*two.text, two.answers.get(1), two.answers.get(2)),
        (" two\n\n# lines\n", None, Some("7"))
    );
}

#[test]
fn version_4_has_dropped_and_unknown_parts() {
    let sections = parse("a", include_str!("version4.answers")).unwrap();
    let entries: Vec<_> = sections
        .iter()
        .flat_map(|section| [1, 2].map(|part| section.answers.entry(part).clone()))
        .collect();
    let (dropped, old) = (Entry::Dropped(None), Entry::Dropped(Some("#.\n.#".into())));
    assert_eq!(
        entries,
        [dropped.clone(), Entry::Blank, Entry::Unknown, old, Entry::Answer("-".into()), dropped]
    );
    assert!(sections[0].is_dropped_guess(1) && sections[0].answers.is_guessed(2));
}

#[test]
fn a_drop_deletes_nothing_and_can_be_undone_to_the_byte() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("example.txt");
    let old = "\u{feff}# mine\r\npart1: 5\r\n\r\ninput: a\r\npart2:\r\n| #.\r\n| .#\r\n# last\r\n";
    fs::write(path_beside(&input).unwrap(), old).unwrap();
    let dropped = apply(&input, Some(4), 2, Edit::Drop);
    assert!(dropped.ends_with("a\r\n# part2:\r\n# | #.\r\n# | .#\r\npart2: -\r\n# last\r\n"));
    assert_eq!(apply(&input, Some(4), 2, Edit::Use("#.\n.#")), old);
    assert_eq!(
        apply(&input, None, 1, Edit::Use("6")),
        old.replace("part1: 5", "# part1: 5\r\npart1: 6")
    );
    add_short(&input, " # b", &[], &[(1, Edit::Use(""))]).unwrap();
    assert!(
        apply(&input, Some(11), 2, Edit::Use("-"))
            .ends_with("input:  # b\r\npart1: ?\r\npart2:\r\n| -\r\n")
    );
}

#[test]
fn only_our_own_lines_change_beside_short_examples() {
    let folder = tempfile::tempdir().unwrap();
    let (input, old) = (folder.path().join("example.txt"), include_str!("version3.answers"));
    let file = path_beside(&input).unwrap();
    fs::write(&file, old).unwrap();
    record(&input, 2, "5").unwrap();
    let shorts = old.split_once("part1: 7\n").unwrap().1;
    assert_eq!(
        apply(&input, None, 1, Edit::DropGuess),
        format!(
            "# This guess from the page is not used.\n# part1: 7\npart1: -\npart2: 5\n{shorts}"
        )
    );
    assert_eq!(apply(&input, None, 1, Edit::Use("8")), format!("part1: 8\npart2: 5\n{shorts}"));

    fs::rename(file, folder.path().join("day01.answers")).unwrap();
    assert!(Answers::load(&folder.path().join("day01.txt")).is_err());
}

#[test]
fn a_part_may_be_missing_or_blank() {
    let answers = first_section("# mine\n\npart2:  7 \npart1:\n").unwrap();
    assert_eq!((answers.get(1), answers.get(2)), (None, Some("7")));
}

#[test]
fn other_lines_are_an_error_with_a_place() {
    for text in ["part1: 1\n93", "part1: 1\npart1: 2", "part1: 1\n| more", "\npart3: 1"] {
        assert!(first_section(text).unwrap_err().to_string().contains("a:2:1"), "{text}");
    }
}

#[test]
fn settings_are_read_as_people_type_them_or_refused() {
    let answers = first_section("set row: 10\nSet\tstart = a:b\npart1: 26").unwrap();
    assert_eq!(format!("{:?}", answers.settings), r#"{"row": "10", "start": "a:b"}"#);
    for text in ["\nset row 10", "set row: 1\nset row: 2"] {
        assert!(first_section(text).unwrap_err().to_string().contains("a:2:1"));
    }
}

#[test]
fn recording_adds_but_never_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let (input, file) = (folder.path().join("day10.txt"), folder.path().join("day10.answers"));
    fs::write(&file, "# mine\npart2:\npart1: 24").unwrap();
    record(&input, 2, "\n ## \n\n#  #\rpart1: 0\n").unwrap();
    record(&input, 1, "24").unwrap();
    assert!(record(&input, 1, "25").is_err());
    let expected = "# mine\npart2:\n|  ##\n| \n| #  #\n| part1: 0\npart1: 24\n";
    assert_eq!(fs::read_to_string(file).unwrap(), expected);
}

#[test]
fn an_accepted_answer_replaces_any_other_but_the_picture_it_was_read_from() {
    let folder = tempfile::tempdir().unwrap();
    let (input, file) = (folder.path().join("day10.txt"), folder.path().join("day10.answers"));
    fs::write(&file, "part2:\n| #.\n| .#\n# mine\npart1: 24\n").unwrap();
    record_accepted(&input, 1, "25", true).unwrap();
    record_accepted(&input, 2, "X", true).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "part2:\n| #.\n| .#\n# mine\npart1: 25\n");
    record_accepted(&input, 2, "7", false).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "part2: 7\n# mine\npart1: 25\n");
}

#[test]
fn two_inputs_never_share_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["day14.txt", "day14.answers", "cave.answers"] {
        fs::write(folder.path().join(file), "").unwrap();
    }
    let beside = |input: &str| path_beside(&folder.path().join(input)).ok();
    for (input, answers) in [
        ("day14.txt", Some("day14.answers")),
        ("day14.small", Some("day14.small.answers")),
        ("day15.small", Some("day15.small.answers")),
        ("cave.in", Some("cave.answers")),
        ("day14", None),
    ] {
        assert_eq!(beside(input), answers.map(|file| folder.path().join(file)), "{input}");
    }
}

#[test]
fn a_remark_above_a_drop_is_no_old_answer_but_an_answer_of_several_words_comes_back() {
    let old_answer = |text: &str| first_section(text).unwrap().entry(1).clone();
    assert_eq!(old_answer("# part1: 42 was my first try\npart1: -"), Entry::Dropped(None));
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("example.txt");
    apply(&input, None, 1, Edit::Use("4 2"));
    assert_eq!(old_answer(&apply(&input, None, 1, Edit::Drop)), Entry::Dropped(Some("4 2".into())));
    assert_eq!(apply(&input, None, 1, Edit::Use("4 2")), "part1: 4 2\n");
}
