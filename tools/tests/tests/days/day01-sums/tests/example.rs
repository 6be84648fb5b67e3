#[test]
fn both_parts() {
    harness::day!().assert_example(1);
    harness::day!().assert_example(2);
}
