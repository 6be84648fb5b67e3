#[test]
fn every_solver_answers_the_example() {
    harness::day!().assert_example(1);
    harness::day!().assert_example(2);
}
