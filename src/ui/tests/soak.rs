//! Seeded random commands must leave memory flat. `TEEM_SOAK_SECONDS=600` runs the long version.

use super::window::small_soup;
use crate::analysis::experiment::Sweep;
use crate::life::geometry::{Edges, Grid};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::render::PICTURE_FORMAT;
use crate::render::camera::{PixelPos, Pixels};
use crate::session::{Request, Session};
use crate::tour::TourEdit;
use crate::ui::Screen;
use crate::viewer::tests::viewer_on;
use crate::viewer::{Button, Command, Panel, Source, Viewer, commands, variants::*};
use std::time::{Duration, Instant};

const MAX_STOPS: usize = 20;
const RULES: [&str; 4] = ["Life", "HighLife", "Star Wars", "Hex Life"];

/// The cache of pipelines takes this long to fill.
const WARM_UP_ROUNDS: usize = 6;

fn experiment(viewer: &Viewer, random: &mut fastrand::Rng) -> Command {
    let mut sweep = Sweep::new(1..=5, 120);
    sweep.add_board(48, 48, Grid::torus(48, 48).unwrap(), Rule::LIFE);
    sweep.densities = vec![random.f64()];
    sweep.until_stable = random.bool();
    let find =
        viewer.experiments.hunt.as_ref().and_then(|hunt| {
            random.choice(&hunt.lock().objects()).map(|&find| Box::new(find.clone()))
        });
    let mut commands = vec![RunSweep(sweep.clone()).into(), RunHunt(sweep).into()];
    commands.extend(find.map(|find| OpenFind(find).into()));
    let visited = viewer.census.visited();
    commands.extend(visited.into_iter().flat_map(|(it, at)| Command::for_object(it, at)));
    random.choice(commands).unwrap()
}

fn act_at_random(viewer: &mut Viewer, random: &mut fastrand::Rng) {
    let mut pixel = || PixelPos { x: random.f64() * 640.0, y: random.f64() * 400.0 };
    let (from, to) = (pixel(), pixel());
    let entry = random.choice(crate::io::library::entries()).unwrap();
    let command = match random.u8(..24) {
        0..=3 => {
            viewer.execute(Press(Button::Primary, from));
            viewer.execute(Move(to));
            return viewer.execute(Release);
        }
        4 => return viewer.execute(ZoomAbout(from, 0.5 + 2.0 * random.f64())),
        5 => Open(Source::Library(entry)).into(),
        6 => Stamp(Source::Library(entry)).into(),
        7 => Seek(random.u64(..=viewer.board.status.furthest)).into(),
        8 => SetRule(random.choice(RULES).unwrap().parse().unwrap()).into(),
        9 => random
            .choice(commands![
                TakeCensus,
                ToggleMarks,
                VisitStop(0),
                Compare([0.1, 0.4].map(crate::session::Variant::Density).into()),
                OpenAlone(1),
                Toggle(Panel::RuleGallery),
                EditTour(TourEdit::Delete(0)),
                EndTour,
                FillAtRandom,
                Invert,
                Toggle(Panel::Export),
                Toggle(Panel::Rules),
                Toggle(Panel::NewBoard),
                GoToCell(crate::CellPos::new(9, -9)),
            ])
            .unwrap(),
        10 => experiment(viewer, random),
        _ => random.choice(Command::keyed()).unwrap(),
    };
    // Each stop keeps its board, as it should, so a tour with no end would pass for a leak.
    if matches!(command, Tour(AddStop)) && viewer.own_tour.editor.tour().stops.len() >= MAX_STOPS {
        return;
    }
    viewer.preferences.settings.new_board.edges = random.choice(Edges::ALL).unwrap();
    viewer.execute(command);
    viewer.window_requests.clear();
}

fn resident_mib() -> f64 {
    let (mut system, own) = (sysinfo::System::new().unwrap(), sysinfo::get_current_pid().unwrap());
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[own]), false);
    system.process(own).unwrap().memory() as f64 / f64::from(1 << 20)
}

/// Returns the heap in use, including the driver's but not large blocks.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn heap_mib() -> Option<f64> {
    // SAFETY: it only reads the allocator's counts.
    Some(unsafe { libc::mallinfo2() }.uordblks as f64 / f64::from(1 << 20))
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn heap_mib() -> Option<f64> {
    None
}

/// Returns the means of the first and second halves of the readings after the warm-up.
fn early_and_late(readings: &[f64]) -> Option<[f64; 2]> {
    let warm = readings.get(WARM_UP_ROUNDS..)?;
    let (early, late) = warm.split_at(warm.len() / 2);
    Some([early, late].map(|half| half.iter().sum::<f64>() / half.len() as f64))
}

#[test]
#[ignore = "it measures the whole process, so scripts/test runs it alone"]
fn random_commands_leave_memory_flat() {
    let seconds = std::env::var("TEEM_SOAK_SECONDS").map_or(0, |text| text.parse().unwrap());
    let length = Duration::from_secs(seconds);
    let (device, home) =
        (crate::testing::gpu::own(Some(16 << 20)).with_engine(None), tempfile::tempdir().unwrap());
    let (mut viewer, mut screen) =
        (viewer_on(&device, Some(home.path())), Screen::new(device.gpu().unwrap(), PICTURE_FORMAT));
    viewer.begin_with(small_soup(1), None).unwrap();
    // A small budget fills early, so that what grows after the first rounds is a leak.
    struct Shrink;
    impl Request for Shrink {
        type Reply = ();
        fn run(self, session: &mut Session, _: &Progress) -> anyhow::Result<()> {
            session.set_history_budget(8 << 20);
            Ok(())
        }
    }
    viewer.board.ask_and_wait(Shrink).unwrap();
    let (mut random, started) = (fastrand::Rng::with_seed(1970), Instant::now());
    let (mut readings, mut heap) = (Vec::new(), Vec::new());
    while readings.len() < 3 * WARM_UP_ROUNDS || started.elapsed() < length {
        for _ in 0..250 {
            act_at_random(&mut viewer, &mut random);
            viewer.tick(0.05);
            screen.capture(&mut viewer, Pixels::new(640, 400), 400.0).unwrap();
            assert!(!viewer.errors().contains("internal error"));
        }
        viewer.finish_tasks();
        readings.push(resident_mib());
        heap.extend(heap_mib());
    }
    println!("resident MiB: {readings:.0?}\nheap MiB: {heap:.0?}");
    // Resident memory varies by 100 MiB even with no leak, so only the heap has a tight bound.
    assert!(early_and_late(&readings).is_some_and(|[early, late]| late < early * 1.5));
    assert!(early_and_late(&heap).is_none_or(|[early, late]| late < early + 50.0));
}
