//! The known-answer test, and the choice of job length.

use crate::engine::Board;
use crate::engine::calibration::{self, Checksum, TEST_ANSWER, TEST_GENERATIONS, TEST_SOUP};
use crate::gpu::{GpuError, Tuning};
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use crate::testing::{gpu, reference};

#[test]
fn jobs_shorten_only_while_lanes_would_idle() {
    let card = Tuning { generations: 12, lanes: 16_384, ..gpu::device().tuning() };
    assert_eq!([1, 1280, 5056, 20_224].map(|tiles| card.rows_for(tiles)), [16, 16, 32, 128]);
    assert_eq!(Tuning { lanes: 16, ..card }.rows_for(1280), 128);
}

#[test]
fn the_known_answer_is_the_references() {
    let grid = Grid::torus(TEST_SOUP.width.into(), TEST_SOUP.height.into()).unwrap();
    let start =
        gpu::cells_of(&mut Board::random(gpu::shared(), &TEST_SOUP, grid, Rule::LIFE).unwrap());
    assert_eq!(
        Checksum::of(&reference::advance(&start, &Rule::LIFE, grid, 0, TEST_GENERATIONS)),
        TEST_ANSWER
    );
}

#[test]
fn the_self_test_reports_a_wrong_answer() {
    let test = |answer| calibration::self_test(gpu::device(), answer);
    test(TEST_ANSWER).unwrap();
    assert!(matches!(
        test(Checksum { position_sum: TEST_ANSWER.position_sum + 1, ..TEST_ANSWER }),
        Err(GpuError::WrongAnswer(_))
    ));
}
