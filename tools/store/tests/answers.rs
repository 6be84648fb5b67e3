use std::fs;

use yule_store::answers::{Answers, path_beside, record, record_guess, retract_guess};

#[test]
fn version_1_opens_whole() {
    let answers = Answers::parse("a", include_str!("version1.answers")).unwrap();
    assert_eq!((answers.get(1), answers.get(2)), (Some("a:b"), Some(" ##\n\n#  #")));
    assert!(answers.flaw.is_none() && answers.settings.is_empty());
}

#[test]
fn a_part_may_be_missing_or_blank() {
    let answers = Answers::parse("a", "# mine\n\npart2:  7 \npart1:\n").unwrap();
    assert_eq!((answers.get(1), answers.get(2)), (None, Some("7")));
}

#[test]
fn other_lines_are_a_flaw_with_a_place() {
    for text in ["part1: 1\n93", "part1: 1\npart1: 2", "part1: 1\n| more", "\npart3: 1"] {
        let answers = Answers::parse("a", text).unwrap();
        assert!(answers.ensure_whole().unwrap_err().to_string().contains("a:2:1"), "{text}");
        assert_eq!(answers.get(1), None);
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
