//! Tours as a film plays them.

use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::testing::gpu;
use crate::tour::film::TourRun;
use crate::tour::tours;

#[test]
fn every_tour_plays_to_its_end() {
    for tour in tours() {
        let pixels = Pixels::new(1280, 800);
        let mut run =
            TourRun::new(gpu::choosing(), tour.clone(), pixels, &Progress::default()).unwrap();
        run.enter_stop(0).unwrap();
        let ends = (0..200).any(|_| !run.advance(1.0).unwrap());
        let caption = run.player.caption();
        assert!(ends && !run.player.has_next() && !caption.contains("..."), "{tour:?}: {caption}");
        // The butterfly's one cell must really spread.
        let has_spread = run.status.differing_cells.is_some_and(|cells| cells > 10_000);
        assert_eq!(has_spread, tour.title.contains("butterfly"));
    }
}
