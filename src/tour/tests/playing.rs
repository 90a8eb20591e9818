//! Tours as a film plays them.

use crate::io::collection::tests::is_installed;
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::testing::gpu;
use crate::tour::film::TourRun;
use crate::tour::tours;

#[test]
fn every_tour_plays_to_its_end() {
    for tour in tours() {
        let tour = match tour.load() {
            Err(_) if tour.title == "Famous machines" && !is_installed() => continue,
            tour => tour.unwrap(),
        };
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

const ZOOM_OUT: &str = "version = 2\n[[stop]]\nboard.patterns = [['blinker', 0, 0]]\nspeed = 30\nseconds = 1\n\
                        [[stop]]\nlook = [0, 0, 9000]\nfly = 4\nspeed = 30000\nseconds = 5\n\
                        [[stop]]\nlook = [0, 0, 9]\nfly = 4\nspeed = 30\nseconds = 5";

#[test]
fn a_flight_eases_the_speed_and_time_never_jumps() {
    let tour = super::tour(ZOOM_OUT).unwrap().into();
    let pixels = Pixels::new(320, 200);
    let mut run = TourRun::new(gpu::choosing(), tour, pixels, &Progress::default()).unwrap();
    run.enter_stop(0).unwrap();
    let mut generations = vec![0];
    while run.advance(0.1).unwrap() {
        generations.push(run.status.generation);
    }
    let steps = Vec::from_iter(generations.windows(2).map(|pair| pair[1] - pair[0]));
    // Fast films advance by twelves, so a step may be that much off.
    let is_gentle = |pair: &[u64]| 2 * pair[0].max(pair[1]) <= 3 * pair[0].min(pair[1]) + 48;
    assert!(steps.windows(2).all(is_gentle), "{steps:?}");
    assert!(steps.iter().max() >= Some(&2988) && steps.last() <= Some(&4), "{steps:?}");
}

#[test]
fn the_stops_of_version_1_keep_their_generations_and_all_keep_them_when_saved() {
    let starts = |tour: &crate::tour::Tour| {
        Vec::from_iter(tour.stops.iter().map(|it| it.bookmark.generation))
    };
    let [old, new] =
        [&ZOOM_OUT.replace("version = 2", ""), ZOOM_OUT].map(|it| super::tour(it).unwrap());
    assert_eq!(starts(&old), [0, 30, 150_030]);
    assert!((50_000..70_000).contains(&starts(&new)[2]), "{:?}", starts(&new));
    for tour in [old, new] {
        let saved = super::tour(&tour.text(&Progress::default()).unwrap()).unwrap();
        assert_eq!((starts(&saved), saved.stops[2].end()), (starts(&tour), tour.stops[2].end()));
    }
}
