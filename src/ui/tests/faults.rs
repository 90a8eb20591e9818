//! Faults may stop a run, but never panic or lose the user's work.

use super::window::{Window, small_soup};
use crate::engine::{Board, BoardError, Context};
use crate::gpu::GpuError;
use crate::life::geometry::Grid;
use crate::render::PICTURE_FORMAT;
use crate::render::camera::Pixels;
use crate::session::Speed;
use crate::testing::gpu;
use crate::ui::Screen;
use crate::viewer::tests::{line, viewer, viewer_on};
use crate::viewer::{Source, Tool, commands, variants::*};

const WINDOW: Pixels = Pixels::new(640, 400);

fn lose(context: &Context) {
    let device = context.gpu().unwrap();
    device.device().destroy();
    drop(device.wait());
}

#[test]
fn a_run_fails_with_the_cause_when_the_device_is_lost() {
    let device = gpu::own(None);
    let mut board =
        Board::new(&device, &crate::io::library::find("acorn").unwrap().pattern()).unwrap();
    board.step(24).unwrap();
    let run = std::thread::spawn(move || (board.step(1 << 40), board.read_pattern().map(drop)));
    lose(&device);
    let (stepped, read) = run.join().unwrap();
    assert!(matches!(stepped, Err(BoardError::Gpu(GpuError::Lost(_)))), "{stepped:?}");
    assert!(read.unwrap_err().to_string().contains("device was lost"));
}

#[test]
fn the_viewer_replays_its_edits_on_a_new_device() {
    let (first, second) = (gpu::own(None), gpu::own(None));
    let [mut lost, mut kept] = [viewer_on(&first, None), viewer()];
    for viewer in [&mut lost, &mut kept] {
        viewer.begin_with(small_soup(7), None).unwrap();
        viewer.perform(Seek(30));
        viewer.perform(UseTool(Tool::Draw));
        viewer.drag((-40, -10), (40, 25));
    }
    let mut screen = Screen::new(first.gpu().unwrap(), PICTURE_FORMAT);
    lost.execute(SetSpeed(Speed::Max));
    lost.execute(RunOrPause);
    lost.wait_until(|viewer| viewer.board.status.generation > 100);
    lose(&first);
    assert!(matches!(screen.capture(&mut lost, WINDOW, 400.0), Err(GpuError::Lost(_))));

    let reached = lost.board.status.generation;
    lost.leave_device();
    lost.move_to(second.gpu().unwrap(), "a test").unwrap();
    let mut new_screen = Screen::new(second.gpu().unwrap(), PICTURE_FORMAT);
    new_screen.capture(&mut lost, WINDOW, 400.0).unwrap();
    lost.wait_until(|viewer| viewer.board.status.generation > reached + 1000);
    lost.perform(RunOrPause);
    lost.perform(Step);
    kept.perform(Seek(lost.board.status.generation));
    assert_eq!((lost.cells(), lost.errors()), (kept.cells(), String::new()));
}

#[test]
fn running_out_of_memory_pauses_and_says_why() {
    let mut viewer = viewer_on(&gpu::own(Some(1 << 20)), None);
    let spacefiller = crate::io::library::find("spacefiller").unwrap();
    viewer.perform(Open(Source::Library(spacefiller)));
    viewer.execute(SetSpeed(Speed::Max));
    viewer.wait_until(|viewer| !viewer.playback.is_running);
    let message = format!("stopped at generation {}", viewer.board.status.generation);
    assert!(viewer.errors().contains(&message), "{}", viewer.errors());
    let expected = gpu::advance(&spacefiller.pattern(), viewer.board.status.generation).cells;
    viewer.perform(NewSoup);
    assert!(viewer.errors().contains("would fit"));
    assert_eq!(viewer.cells(), expected);
}

#[test]
fn a_board_that_fits_only_in_place_of_the_old_one_can_be_undone() {
    let mut viewer = viewer_on(&gpu::own(Some(8 << 20)), None);
    viewer.show(&line(5), Grid::torus(4096, 4096).unwrap());
    viewer.perform(NewSoup);
    assert!(viewer.board.status.origin.seed().is_some(), "{}", viewer.errors());
    viewer.perform(Undo);
    assert_eq!(viewer.cells(), line(5));
}

#[test]
fn an_allocation_that_the_driver_refuses_leaves_the_device_usable() {
    let context = gpu::own(None);
    // This texture of about a tebibyte is within wgpu's limits, so it is the driver that refuses
    // it.
    let device = context.gpu().unwrap();
    let limits = device.device().limits();
    let (side, depth_or_array_layers) =
        (limits.max_texture_dimension_2d, limits.max_texture_array_layers);
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Uint,
        usage: wgpu::TextureUsages::STORAGE_BINDING,
        view_formats: &[],
    };
    let refusal = device.try_allocate(|| device.device().create_texture(&descriptor));
    assert!(matches!(refusal, Err(GpuError::OutOfMemory)), "{refusal:?}");
    let mistake = device.try_allocate(|| device.storage("past the limit", 1 << 60)).map(drop);
    assert!(matches!(mistake, Err(GpuError::Internal(_))), "{mistake:?}");
    let mut board =
        Board::new(&context, &gpu::pattern(line(3), Default::default(), Grid::PLANE)).unwrap();
    board.step(2).unwrap();
    assert_eq!(gpu::cells_of(&mut board), line(3));
}

#[cfg(target_os = "linux")]
#[test]
fn on_opengl_every_thread_outwaits_a_slow_driver() {
    use crate::gpu::{Backend, GpuOptions};
    let options = GpuOptions { backend: Some(Backend::Gl), ..Default::default() };
    let device = &crate::Gpu::open(&options).unwrap();
    let blinker = &gpu::pattern(line(3), Default::default(), Grid::torus(8, 8).unwrap());
    let (mut viewer, mut screen) =
        (viewer_on(&Context::from(device), None), Screen::new(device, PICTURE_FORMAT));
    viewer.begin_with(blinker.clone().into(), None).unwrap();
    // The overlay has text that changes with time, such as rates.
    viewer.appearance.is_presenting = true;
    let expected = screen.capture(&mut viewer, WINDOW, 400.0).unwrap();
    assert!(expected.chunks(4).any(|pixel| *pixel != expected[..4]), "the picture is blank");
    let spare_screen = Screen::new(device, PICTURE_FORMAT);
    let [written, freed] = [(); 2].map(|()| device.storage_from("word", &[7u32]));
    let [taken, abandoned] =
        [(); 2].map(|()| device.read_buffers(device.encoder("read"), &[(&written, 4)]));
    device.wait().unwrap();
    let start = &std::sync::Barrier::new(2);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let compiling = device.device();
            // SAFETY: the context is only locked, as a compile locks it.
            let driver = unsafe { compiling.as_hal::<wgpu::hal::api::Gles>() }.unwrap();
            let _context = driver.context().lock();
            start.wait();
            // wgpu gives up on the context's lock after six seconds.
            std::thread::sleep(std::time::Duration::from_secs(7));
        });
        start.wait();
        scope.spawn(|| written.write(&[8u32]));
        scope.spawn(|| drop(freed));
        scope.spawn(|| drop(abandoned));
        scope.spawn(|| drop(spare_screen));
        scope.spawn(|| assert_eq!(taken.take_all::<u32>().unwrap(), [7]));
        scope.spawn(|| {
            assert_eq!(gpu::cells_of(&mut Board::new(device, blinker).unwrap()), line(3))
        });
        assert!(screen.capture(&mut viewer, WINDOW, 400.0).unwrap() == expected);
    });
    assert_eq!(viewer.errors(), "");
}

#[test]
fn any_window_size_and_scale_keeps_the_view() {
    let mut window = Window::new(gpu::shared());
    window.viewer.show(&line(3), Grid::PLANE);
    window.perform(commands![ZoomIn]);
    let before = window.viewer.navigator.camera;
    window.viewer.navigator.resize(Pixels::new(0, 0), 1.0);
    for (width, height, scale) in [(1, 1, 1.0), (3, 900, 1.0), (900, 2, 1.5), (1600, 1000, 2.0)] {
        window.capture(Pixels::new(width, height), height as f32 / scale).unwrap();
    }
    let after = window.viewer.navigator.camera;
    assert_eq!((after.centre, after.zoom.round()), (before.centre, 2.0 * before.zoom));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_read_only_folder_is_reported_and_the_board_stays() {
    use crate::viewer::FilePurpose;
    // Even root cannot make files in /proc.
    let mut viewer = viewer_on(gpu::shared(), Some("/proc/teem".as_ref()));
    viewer.perform(NewBlank);
    viewer.drag((0, 0), (2, 0));
    viewer.perform(Fit);
    viewer.finish_tasks();
    viewer.wait_until(|viewer| viewer.autosave_faults().any(|it| it.contains("your edits")));

    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("full.rle")).unwrap();
    viewer.perform(UseFile(FilePurpose::Save, folder.path().join("full.rle")));
    assert!(viewer.errors().contains("No space left"), "{}", viewer.errors());
    viewer.perform(UseFile(FilePurpose::Save, "/proc/line.rle".into()));
    assert!(viewer.errors().contains("cannot save /proc/line.rle"));
    assert_eq!(viewer.cells(), line(3));
}
