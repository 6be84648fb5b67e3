use std::fs;

use yule_store::answers::{
    Answers, parse, path_beside, record, record_accepted, record_guess, retire_guess, retract_guess,
};

#[test]
fn version_1_opens_whole() {
    let answers = Answers::parse("a", include_str!("version1.answers")).unwrap();
    assert_eq!((answers.get(1), answers.get(2)), (Some("a:b"), Some(" ##\n\n#  #")));
    assert!(answers.settings.is_empty());
}

#[test]
fn version_2_opens_whole() {
    let answers = Answers::parse("a", include_str!("version2.answers")).unwrap();
    assert_eq!(
        (answers.get(1), answers.get(2), &*answers.settings["row"]),
        (Some("26"), None, "10")
    );
    assert!(!answers.is_guessed(1), "its comment does not show whether the user has corrected it");
}

#[test]
fn version_3_has_short_examples() {
    let (own, shorts) = parse("a", include_str!("version3.answers")).unwrap();
    assert!(own.is_guessed(1) && own.get(2).is_none() && own.settings.is_empty());
    let [one, two] = &shorts[..] else { panic!("{shorts:?}") };
    assert_eq!(
        (one.line, &*one.text, one.answers.get(1), one.answers.settings.len()),
        (5, " #.# ", Some("0"), 1)
    );
    assert_eq!(
        (&*two.text, two.answers.get(1), two.answers.get(2)),
        (" two\n\n# lines\n", None, Some("7"))
    );
}

#[test]
fn only_our_own_lines_change_beside_short_examples() {
    let folder = tempfile::tempdir().unwrap();
    let (input, old) = (folder.path().join("example.txt"), include_str!("version3.answers"));
    let file = path_beside(&input).unwrap();
    let corrected = old.replacen("part1: 7", "part1: 8", 1);
    fs::write(&file, &corrected).unwrap();
    retire_guess(&input, 1).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), corrected);

    fs::write(&file, old).unwrap();
    record(&input, 2, "5").unwrap();
    retire_guess(&input, 1).unwrap();
    let new = fs::read_to_string(&file).unwrap();
    assert_eq!(
        new.split_once('\n').unwrap().1,
        old.split_once('\n').unwrap().1.replacen("part1: 7\n", "# part1: 7\npart2: 5\n", 1)
    );

    fs::rename(file, folder.path().join("day01.answers")).unwrap();
    assert!(Answers::load(&folder.path().join("day01.txt")).is_err());
}

#[test]
fn a_part_may_be_missing_or_blank() {
    let answers = Answers::parse("a", "# mine\n\npart2:  7 \npart1:\n").unwrap();
    assert_eq!((answers.get(1), answers.get(2)), (None, Some("7")));
}

#[test]
fn other_lines_are_an_error_with_a_place() {
    for text in ["part1: 1\n93", "part1: 1\npart1: 2", "part1: 1\n| more", "\npart3: 1"] {
        assert!(Answers::parse("a", text).unwrap_err().to_string().contains("a:2:1"), "{text}");
    }
}

#[test]
fn settings_are_read_as_people_type_them_or_refused() {
    let answers = Answers::parse("a", "set row: 10\nSet\tstart = a:b\npart1: 26").unwrap();
    assert_eq!(format!("{:?}", answers.settings), r#"{"row": "10", "start": "a:b"}"#);
    for text in ["\nset row 10", "set row: 1\nset row: 2"] {
        assert!(Answers::parse("a", text).unwrap_err().to_string().contains("a:2:1"));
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
fn only_a_guess_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("example.txt");
    record(&input, 1, "5").unwrap();
    record_guess(&input, 2, "6").unwrap();
    retract_guess(&input, 1, "5").unwrap();
    retract_guess(&input, 2, "6").unwrap();
    assert_eq!(fs::read_to_string(path_beside(&input).unwrap()).unwrap(), "part1: 5\npart2:\n");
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
