use crate::checkout::Checkout;

#[test]
fn check_covers_every_day_and_solver() {
    let checkout = Checkout::new();
    assert_eq!(checkout.aoc("check", 0).stdout.matches("**").count(), 6);
    assert_eq!(checkout.aoc("check -d 14 --all-solvers", 0).stdout.matches("**").count(), 6);
}

#[test]
fn check_records_answers_but_never_replaces_them() {
    let checkout = Checkout::new();
    checkout.write("inputs/2022/day14.txt", "0,3 -> 900,3");
    checkout.aoc("check -d 14 --record", 0).says("recorded part 2");
    assert_eq!(checkout.read("inputs/2022/day14.answers"), "part1: 9\npart2: 9\n");

    checkout.edit("inputs/2022/day14.answers", "part2: 9", "part2: 8");
    for line in ["check", "check -d 14 --record"] {
        checkout.aoc(line, 1).prints("*x").says("gives 9 but the answer on record is 8");
    }
    assert_eq!(checkout.read("inputs/2022/day14.answers"), "part1: 9\npart2: 8\n");
}

#[test]
fn bench_reports_days_and_solvers() {
    let checkout = Checkout::new();
    checkout
        .aoc("bench --all", 0)
        .prints("2021 day 11")
        .prints("2022 day 23")
        .prints("\nTotal")
        .says("using the sample");
    checkout.aoc("bench -d 14 --all-solvers", 0).prints("Ratio").prints("reference");

    let record: serde_json::Value =
        serde_json::from_str(&checkout.aoc("bench -d 14 --json", 0).stdout).unwrap();
    let parts: u64 = ["generator", "part1", "part2"]
        .iter()
        .map(|part| record[part]["min_ns"].as_u64().unwrap())
        .sum();
    assert!(
        [
            parts,
            record["total_min_ns"].as_u64().unwrap(),
            record["total_median_ns"].as_u64().unwrap()
        ]
        .is_sorted()
    );
}
