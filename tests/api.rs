//! Every public item, used as an outside program would. Releases keep these working: add to this
//! file, but never change what it already uses.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::path::PathBuf;
use teem::{
    Backend, Board, BoardError, Cancelled, CellPos, CellRect, Cells, Census, CensusError, Context,
    Cycle, DoesNotFit, EngineKind, ExportError, FileError, Gpu, GpuError, GpuOptions, Grid,
    GridError, Notes, ObjectKind, Pattern, PictureOptions, Progress, ReadError, Rule, RuleError,
    Soup, Sweep, SweepRow, SweepRows, View,
};

/// The traits are checked by compiling.
const _: fn() = || {
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    fn error<T: Error + Send + Sync + 'static>() {}
    fn value<T: Copy + Debug + PartialEq + Send + Sync>() {}
    fn key<T: Copy + Debug + Default + Eq + Hash + Send + Sync>() {}
    fn owned<T: Clone + Debug + Default + Send + Sync>() {}
    fn stored<T: Serialize + DeserializeOwned>() {}
    fn equal<T: Eq>() {}
    fn cloned<T: Clone>() {}
    fn copied<T: Copy + Debug>() {}
    fn made_from<T: From<U>, U>() {}

    let _ = [shared::<Board>, shared::<Gpu>, cloned::<Gpu>, cloned::<GpuError>];
    let _ = [error::<BoardError>, error::<Cancelled>, error::<DoesNotFit>, error::<ExportError>];
    let _ = [error::<FileError>, error::<GpuError>, error::<GridError>, error::<ReadError>];
    let _ = [error::<RuleError>, copied::<Cancelled>, copied::<DoesNotFit>];
    let _ = [value::<Backend>, value::<CellRect>, value::<Soup>, value::<View>];
    let _ = [key::<CellPos>, key::<Grid>, owned::<Rule>, equal::<Rule>, copied::<PictureOptions>];
    let _ = [owned::<Cells>, owned::<GpuOptions>, owned::<Notes>, owned::<Pattern>];
    let _ = [owned::<PictureOptions>, owned::<View>];
    let _ = [equal::<Backend>, equal::<CellRect>, equal::<Cells>, equal::<Notes>];
    let _ = [equal::<Pattern>, equal::<View>];
    let _ = [stored::<CellPos>, stored::<CellRect>, stored::<Soup>, stored::<View>];
    let _ = [made_from::<BoardError, GpuError>, made_from::<BoardError, DoesNotFit>];
    let _ = [made_from::<BoardError, Cancelled>, made_from::<ExportError, BoardError>];
    let _ = [made_from::<ReadError, Cancelled>, made_from::<ReadError, std::io::Error>];
    let _ = [shared::<Context>, cloned::<Context>, value::<EngineKind>, owned::<Progress>];
    let _ = [shared::<Census>, shared::<Cycle>, shared::<Sweep>, shared::<SweepRows<'static>>];
    let _ = [cloned::<Census>, cloned::<Cycle>, cloned::<ObjectKind>, cloned::<Sweep>];
    let _ = [cloned::<SweepRow>, error::<CensusError>, made_from::<CensusError, Cancelled>];
    #[cfg(feature = "app")]
    let _: fn() -> std::process::ExitCode = teem::run_command_line;
    let _ = [Backend::Vulkan, Backend::Metal, Backend::Dx12, Backend::Gl];
};

const CORNER: CellPos = CellPos::new(-1, 2);
const BOX: CellRect = CellRect::new(0, 0, 3, 3);
const PLANE: (u32, u32, bool, bool) =
    (Grid::PLANE.width(), Grid::PLANE.height(), Grid::PLANE.wraps(), Grid::PLANE.is_finite());

fn gpu(max_memory: Option<u64>) -> Gpu {
    let mut options = GpuOptions::default();
    options.max_memory = max_memory;
    Gpu::open(&options).unwrap()
}

fn glider() -> Pattern {
    let mut pattern = Pattern::default();
    pattern.cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .into_iter()
        .map(|(x, y)| CellPos { x, y })
        .collect();
    pattern
}

#[test]
fn positions_and_rectangles() {
    assert_eq!(CORNER + CORNER - -CORNER, CellPos { x: -3, y: 6 });
    assert_eq!(BOX, CellRect { x: 0, y: 0, width: 3, height: 3 });
    assert_eq!(serde_json::to_string(&CORNER).unwrap(), r#"{"x":-1,"y":2}"#);
    assert_eq!(serde_json::to_string(&BOX).unwrap(), r#"{"x":0,"y":0,"width":3,"height":3}"#);
}

#[test]
fn grids() {
    assert_eq!((PLANE, Grid::default()), ((0, 0, false, false), Grid::PLANE));
    let torus = Grid::torus(30u64, 20u64).unwrap().shifted(CellPos::new(5, 0)).unwrap();
    assert_eq!((torus.to_string(), torus.wraps()), (":T30+5,20".into(), true));
    assert_eq!(Grid::dead_edges(4, 0).unwrap().to_string(), ":P4,0");
    assert!(matches!(Grid::torus(1 << 31, 1), Err(GridError::SideTooLong(0x8000_0000u64))));
    assert!(matches!(Grid::PLANE.shifted(CORNER), Err(GridError::InvalidShift)));
}

#[test]
fn rules() {
    assert_eq!(Rule::default(), Rule::LIFE);
    assert_eq!([3, 2].map(|count| Rule::LIFE.next(false, count)), [Some(true), Some(false)]);
    assert_eq!("Bosco".parse::<Rule>().unwrap().next(false, 34), None);
    assert_eq!("23/36".parse::<Rule>().unwrap().to_string(), "B36/S23");
    assert!(matches!("B9/S".parse::<Rule>(), Err(RuleError::InvalidRule { .. })));
    assert!(matches!("B3/S23:T4,4".parse::<Rule>(), Err(RuleError::UnexpectedGrid { .. })));
}

#[test]
fn cells_and_patterns() {
    let mut cells = Cells::new();
    assert!(cells.is_empty() && cells.bounds().is_none());
    cells.insert(CORNER);
    assert!(cells.contains(CORNER));
    assert_eq!((cells.population(), Vec::from_iter(cells.iter())), (1u128, vec![CORNER]));

    let mut pattern = glider();
    assert_eq!(pattern.cells.bounds(), Some(BOX));
    let refusal: DoesNotFit = pattern.place_on(Grid::torus(2, 2).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("2x2"));
    pattern.place_on(Grid::torus(9, 9).unwrap()).unwrap();
    assert_eq!(pattern.grid.width(), 9);
}

#[test]
fn files() {
    let (folder, mut pattern) = (tempfile::tempdir().unwrap(), glider());
    let path = folder.path().join("glider.teem");
    (pattern.rule, pattern.grid) = ("B36/S23".parse().unwrap(), Grid::torus(9, 9).unwrap());
    pattern.generation = 7u64;
    let notes: &mut Notes = &mut pattern.notes;
    (notes.name, notes.author) = (Some("Glider".to_owned()), Some("Richard Guy".to_owned()));
    notes.comments = vec!["It moves.".to_owned()];
    teem::save(&pattern, &path).unwrap();
    assert_eq!(teem::load(&path).unwrap(), pattern);

    let missing = teem::load(folder.path().join("missing.rle")).unwrap_err();
    assert!(!missing.is_cancelled());
    assert!(matches!(missing, FileError::Load { cause: ReadError::Io(_), .. }));
    assert!(matches!(teem::save(&pattern, "a.doc"), Err(FileError::UnknownExtension { .. })));
}

#[test]
fn boards() {
    let gpu = gpu(None);
    assert!(gpu.name().contains('('));
    let mut board = Board::new(&gpu, &glider()).unwrap();
    board.step(4u64).unwrap();
    assert_eq!((board.generation(), board.grid(), board.rule()), (4u64, Grid::PLANE, &Rule::LIFE));
    assert_eq!(board.population().unwrap(), 5u128);
    assert_eq!(board.bounding_box().unwrap(), Some(CellRect::new(1, 1, 3, 3)));
    assert!(matches!(board.step(u64::MAX), Err(BoardError::GenerationOverflow)));
    board.set_rule("B/S".parse().unwrap()).unwrap();
    board.step(1).unwrap();
    let pattern: Pattern = board.read_pattern().unwrap();
    assert!(pattern.cells.is_empty() && pattern.generation == 5);
}

#[test]
fn soups() {
    let (gpu, soup) =
        (gpu(Some(1 << 20)), Soup { width: 1000, height: 1000, density: 0.37, seed: 7 });
    let random = |soup| Board::random(&gpu, &soup, Grid::PLANE, Rule::LIFE);
    assert_eq!(random(soup).unwrap().population().unwrap(), 369_646);
    assert!(matches!(random(Soup { density: 2.0, ..soup }), Err(BoardError::InvalidSoup(_))));
    assert!(matches!(random(Soup { width: 100_000, ..soup }), Err(BoardError::TooLarge { .. })));
    assert_eq!(
        serde_json::to_string(&soup).unwrap(),
        r#"{"width":1000,"height":1000,"density":0.37,"seed":7}"#
    );
}

#[test]
fn choosing_an_adapter() {
    let mut options = GpuOptions::default();
    (options.adapter, options.backend) = (Some("no such card".to_owned()), None::<Backend>);
    assert!(matches!(Gpu::open(&options), Err(GpuError::NoMatch { .. })));
}

#[test]
fn pictures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.png");
    let mut board = Board::new(&gpu(None), &glider()).unwrap();
    let mut options = PictureOptions::default();
    assert_eq!((options.width, options.height, options.view), (1280u32, 800u32, View::default()));
    (options.width, options.centre, options.zoom) = (90, Some(CORNER), Some(4.0f64));
    for view in [View::Cells, View::Activity, View::Trails] {
        options.view = view;
        teem::save_picture(&mut board, &options, &path).unwrap();
        let file = std::io::BufReader::new(std::fs::File::open(&path).unwrap());
        assert_eq!(png::Decoder::new(file).read_info().unwrap().info().size(), (90, 800));
    }
    assert_eq!(serde_json::to_string(&View::Trails).unwrap(), r#""trails""#);
    options.width = 0;
    assert!(matches!(teem::save_picture(&mut board, &options, &path), Err(ExportError::Size)));
}

/// Programs match on the variants, and tests of their own make them.
#[test]
fn every_error_can_be_made_and_names_its_cause() {
    let (text, path) = (|| String::from("marker"), || PathBuf::from("marker"));
    let io = || std::io::Error::other("marker");
    let misfit = glider().place_on(Grid::torus(2, 2).unwrap()).unwrap_err();
    let rule = || RuleError::UnsupportedRule { rule: text(), family: "" };
    let marked: Vec<Box<dyn Error>> = vec![
        GpuError::NoAdapter(text()).into(),
        GpuError::NoMatch { wanted: text(), found: text() }.into(),
        GpuError::Unsuitable { adapter: text(), reason: text() }.into(),
        GpuError::Lost(text()).into(),
        BoardError::Gpu(GpuError::Driver(text())).into(),
        ExportError::Board(BoardError::InvalidSoup("marker")).into(),
        ExportError::Write { path: text(), cause: text() }.into(),
        FileError::Load { path: path(), cause: ReadError::Cancelled }.into(),
        FileError::DoesNotFit { path: path(), cause: misfit }.into(),
        FileError::Save { path: path(), cause: io() }.into(),
        FileError::UnknownExtension { path: path() }.into(),
        ReadError::Io(io()).into(),
        ReadError::Gzip(io()).into(),
        ReadError::NotAPattern("marker").into(),
        ReadError::Syntax { line: 1u64, cause: text() }.into(),
        ReadError::Rule { line: 1u64, cause: rule() }.into(),
        ReadError::Apgcode { code: text(), cause: text() }.into(),
        ReadError::TooLarge(text()).into(),
        ReadError::CorruptSnapshot("marker").into(),
        RuleError::InvalidRule { rule: text(), cause: "" }.into(),
        RuleError::InvalidGrid { suffix: text() }.into(),
        RuleError::ImpossibleGrid { suffix: text(), cause: GridError::InvalidShift }.into(),
        RuleError::UnexpectedGrid { suffix: text() }.into(),
    ];
    marked.iter().for_each(|error| assert!(error.to_string().contains("marker"), "{error:?}"));
    let others: [(Box<dyn Error>, &str); 7] = [
        (GpuError::OutOfMemory.into(), "memory"),
        (BoardError::DoesNotFit(misfit).into(), "does not fit"),
        (BoardError::Cancelled(Cancelled).into(), "cancelled"),
        (BoardError::TooLarge { needed: 2u64, available: 1u64, side: 77u64 }.into(), "77x77"),
        (BoardError::Outgrown { generation: 77u64, available: 1u64 }.into(), "generation 77"),
        (BoardError::EdgeOfPlane.into(), "limit"),
        (ReadError::NewerSnapshot(77u32).into(), "version 77"),
    ];
    others.iter().for_each(|(error, word)| assert!(error.to_string().contains(word), "{error}"));
}

#[test]
fn states_and_tables() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Swap.rule");
    let table =
        "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n";
    std::fs::write(&path, table).unwrap();
    let rule: Rule = teem::load_rule(&path).unwrap();
    assert_eq!(rule.states(), 3u16);
    let (gpu, mut pattern) = (gpu(None), Pattern::default());
    pattern.rule = rule.clone();
    pattern.cells.set_state(CellPos::new(4, 5), 1u8);
    let mut board = Board::new(&gpu, &pattern).unwrap();
    board.step(1).unwrap();
    assert_eq!(board.read_pattern().unwrap().cells.state(CellPos::new(4, 5)), 2u8);
    let soup = Soup { width: 30, height: 30, density: 1.0, seed: 1 };
    let mut board = Board::random_states(&gpu, &soup, Grid::PLANE, rule).unwrap();
    let cells = board.read_pattern().unwrap().cells;
    assert!([1, 2].iter().all(|&state| cells.iter().any(|cell| cells.state(cell) == state)));
}

#[test]
fn populations_beyond_64_bits() {
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("blocks.mc");
    std::fs::write(&path, format!("[M2]\n$.**$.**$\n{}", String::from_iter(levels))).unwrap();
    let mut board = Board::new(&gpu(None), &teem::load(&path).unwrap()).unwrap();
    board.step(1 << 50).unwrap();
    let population: u128 = board.population().unwrap();
    assert_eq!(population, 4 << 74);
    assert_eq!(board.read_pattern().unwrap().cells.population(), population);
    assert!(BoardError::OutOfReach.to_string().contains("origin"));
}

fn hashlife() -> Context {
    Context::default().with_engine(EngineKind::HashLife)
}

/// Returns a context for each engine.
fn contexts() -> impl Iterator<Item = Context> {
    let context = Context::default();
    EngineKind::ALL.iter().map(move |&engine| context.with_engine(engine))
}

fn builtin(context: &Context, name: &str) -> Board {
    Board::new(context, &Pattern::builtin(name).unwrap()).unwrap()
}

fn cells_of(board: &mut Board) -> Cells {
    board.read_pattern().unwrap().cells
}

/// Runs `work`, and cancels it from another thread once it has reported some progress.
fn cancel_midway<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let watched = progress.clone();
    std::thread::spawn(move || {
        while watched.position().0 == 0 {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        watched.cancel();
    });
    work(&progress)
}

#[test]
fn a_context_opens_its_gpu_only_when_a_board_needs_it() {
    let mut options = GpuOptions::default();
    options.adapter = Some("no such card".to_owned());
    let context = Context::new(&options);
    assert!(context.engine().is_none() && context.gpu_if_open().is_none());
    let mut board = Board::new(&context, &glider()).unwrap();
    board.step(4).unwrap();
    assert_eq!(board.engine(), EngineKind::HashLife);
    assert!(matches!(board.switch_to(EngineKind::Gpu), Err(BoardError::Gpu(_))));

    // Only the GPU runs a table on a torus.
    let mut pattern = glider();
    pattern.place_on(Grid::torus(19, 19).unwrap()).unwrap();
    let mut board = Board::new(&context, &pattern).unwrap();
    assert!(matches!(board.set_rule("WireWorld".parse().unwrap()), Err(BoardError::Gpu(_))));
    assert_eq!((board.population().unwrap(), board.rule()), (5, &Rule::LIFE));
    assert!(matches!(context.gpu(), Err(GpuError::NoMatch { .. })));

    // HashLife cannot run a torus, so this board goes to another engine.
    let context = hashlife();
    let mut board = Board::new(&context, &pattern).unwrap();
    assert!(board.engine() == EngineKind::Cpu && context.gpu_if_open().is_none());
    board.set_rule("WireWorld".parse().unwrap()).unwrap();
    assert_eq!(board.engine(), EngineKind::Gpu);
    assert_eq!(board.context().engine(), Some(EngineKind::HashLife));
    assert!(context.with_engine(None).gpu_if_open().is_some());
}

#[test]
fn engines_say_what_they_run_and_hand_a_board_over() {
    let torus = Grid::torus(9, 9).unwrap();
    assert_eq!(
        (EngineKind::HashLife.name(), EngineKind::HashLife.title()),
        ("hashlife", "HashLife")
    );
    assert!(
        EngineKind::Gpu.runs(&Rule::LIFE, torus) && !EngineKind::HashLife.runs(&Rule::LIFE, torus)
    );

    let mut board = builtin(&hashlife(), "r-pentomino");
    let mut copy = board.duplicate().unwrap();
    for engine in [EngineKind::Gpu, EngineKind::Gpu, EngineKind::HashLife, EngineKind::Gpu] {
        board.switch_to(engine).unwrap();
        assert_eq!(board.engine(), engine);
        board.step(25).unwrap();
    }
    assert_eq!((copy.generation(), copy.population().unwrap()), (0, 5));
    copy.step(100).unwrap();
    assert_eq!(copy.read_pattern().unwrap(), board.read_pattern().unwrap());

    board.set_rule("Bosco".parse().unwrap()).unwrap();
    let refusal = board.switch_to(EngineKind::HashLife);
    assert!(matches!(refusal, Err(BoardError::UnsuitedEngine { .. })));
    assert_eq!((board.engine(), cells_of(&mut board)), (EngineKind::Gpu, cells_of(&mut copy)));
}

#[test]
fn a_cancelled_run_stops_on_a_whole_generation() {
    for context in contexts() {
        let mut board = builtin(&context, "glider");
        board.step_to(8, &Progress::default()).unwrap();
        board.step_to(3, &Progress::default()).unwrap();
        assert_eq!(board.generation(), 8);

        let soup = Soup { width: 300, height: 300, density: 0.5, seed: 1 };
        let mut board = Board::random(&context, &soup, Grid::PLANE, Rule::LIFE).unwrap();
        let mut copy = board.duplicate().unwrap();
        let outcome = cancel_midway(|progress| board.step_to(1 << 60, progress));
        assert!(matches!(outcome, Err(BoardError::Cancelled(_))), "{outcome:?}");
        copy.step(board.generation()).unwrap();
        assert_eq!(cells_of(&mut board), cells_of(&mut copy));

        let mut gun = builtin(&context, "gosper-glider-gun");
        let outcome = cancel_midway(|progress| gun.run_until_stable(u64::MAX, progress));
        assert!(matches!(outcome, Err(BoardError::Cancelled(_))), "{outcome:?}");
    }
}

#[test]
fn editing() {
    for context in contexts() {
        let mut board = Board::new(&context, &Pattern::default()).unwrap();
        board.set_cell(CORNER, 1).unwrap();
        board.set_cell(CORNER, 1).unwrap();
        board.paste(&glider().cells, CellPos::default()).unwrap();
        board.paste(&glider().cells, CellPos::new(1, 0)).unwrap();
        board.paste(&Cells::new(), CellPos::new(i64::MAX, 0)).unwrap();
        assert_eq!((board.cell(CORNER).unwrap(), board.population().unwrap()), (1u8, 9));
        assert_eq!(board.read_rect(BOX).unwrap().population(), 6);
        board.clear_rect(BOX).unwrap();
        board.set_cell(CORNER, 0).unwrap();
        let left = Cells::from_iter([CellPos::new(3, 1), CellPos::new(3, 2)]);
        assert_eq!(cells_of(&mut board), left);
        assert!(matches!(board.set_cell(CORNER, 2), Err(BoardError::NoSuchState { state: 2, .. })));

        board.set_rule("/2/4".parse().unwrap()).unwrap();
        board.set_cell(CORNER, 3).unwrap();
        board.paste(&Cells::from_iter([CORNER]), CellPos::default()).unwrap();
        assert_eq!(board.cell(CORNER).unwrap(), 1);
        board.set_cell(CORNER, 3).unwrap();
        board.set_rule("/2/3".parse().unwrap()).unwrap();
        assert_eq!(board.cell(CORNER).unwrap(), 2);
        board.set_rule(Rule::LIFE).unwrap();
        assert_eq!((board.cell(CORNER).unwrap(), Some(board.engine())), (1, context.engine()));
    }
}

#[test]
fn an_edit_beyond_a_finite_grid_changes_nothing() {
    let mut pattern = glider();
    pattern.place_on(Grid::torus(9, 9).unwrap()).unwrap();
    let mut board = Board::new(&gpu(None), &pattern).unwrap();
    let beyond = CellPos::new(5, 0);
    assert!(matches!(board.cell(beyond), Err(BoardError::BeyondGrid(cell)) if cell == beyond));
    assert!(matches!(board.set_cell(beyond, 1), Err(BoardError::BeyondGrid(_))));
    let straddling = board.paste(&glider().cells, CellPos::new(3, 0));
    assert!(matches!(straddling, Err(BoardError::BeyondGrid(_))));
    assert_eq!(board.read_rect(CellRect::new(-50, -50, 100, 100)).unwrap(), pattern.cells);
}

#[test]
fn cells_at_extreme_coordinates() {
    for context in contexts() {
        let mut board = Board::new(&context, &glider()).unwrap();
        for at in [i64::MIN, i64::MIN / 2 - 1, i64::MAX / 2 + 1, i64::MAX] {
            let cell = CellPos::new(at, at);
            assert!(matches!(board.cell(cell), Err(BoardError::BeyondGrid(_))));
            assert!(matches!(board.set_cell(cell, 1), Err(BoardError::BeyondGrid(_))));
            assert!(matches!(board.paste(&glider().cells, cell), Err(BoardError::BeyondGrid(_))));
        }
        for at in [i64::MAX / 2, -(i64::MAX / 2)] {
            let cell = CellPos::new(at, -at);
            assert_eq!(board.cell(cell).unwrap(), 0);
            if board.engine() != EngineKind::HashLife {
                assert!(matches!(board.set_cell(cell, 1), Err(BoardError::OutOfReach)));
            } else {
                board.set_cell(cell, 1).unwrap();
                assert_eq!(board.cell(cell).unwrap(), 1);
                assert!(matches!(board.switch_to(EngineKind::Gpu), Err(BoardError::OutOfReach)));
                board.set_cell(cell, 0).unwrap();
            }
        }
        assert_eq!(cells_of(&mut board), glider().cells);
    }
}

#[test]
fn rectangles_of_extreme_sizes() {
    for context in contexts() {
        let mut board = Board::new(&context, &glider()).unwrap();
        for empty in [
            CellRect::new(1, 1, 0, 0),
            CellRect::new(3, 3, -3, -3),
            CellRect::new(i64::MIN, i64::MIN, i64::MAX, i64::MAX),
            CellRect::new(i64::MIN, 0, -1, 3),
            CellRect::new(i64::MAX, i64::MAX, i64::MAX, i64::MAX),
        ] {
            assert!(board.read_rect(empty).unwrap().is_empty(), "{empty:?}");
            board.clear_rect(empty).unwrap();
        }
        let right_half = CellRect::new(1, -9, i64::MAX, i64::MAX);
        assert_eq!(board.read_rect(right_half).unwrap().population(), 4);
        board.clear_rect(right_half).unwrap();
        assert_eq!(board.population().unwrap(), 1);
    }
}

#[test]
fn running_until_stable_and_the_census_need_no_gpu() {
    let context = hashlife();
    let progress = Progress::default();
    let mut board = builtin(&context, "r-pentomino");
    assert!(board.run_until_stable(500, &progress).unwrap().is_none());
    assert!(board.run_until_stable(0, &progress).unwrap().is_none());
    assert_eq!(board.generation(), 500);
    let cycle: Cycle = board.run_until_stable(u64::MAX, &progress).unwrap().unwrap();
    assert_eq!((board.generation(), cycle.period(), cycle.escaping_ships()), (1103, 2u64, 6usize));

    let ash = board.read_pattern().unwrap();
    let census: Census = teem::census(&ash, &progress).unwrap();
    assert_eq!(
        (census.generation, &census.rule, census.unidentified_cells),
        (1103, &Rule::LIFE, 0u128)
    );
    let commonest = Vec::from_iter(census.kinds[..2].iter().map(|it| (it.title(), it.count())));
    assert_eq!(commonest, [("block", 8u64), ("glider", 6)]);
    let gliders: &ObjectKind = census.kind("xq4_153").unwrap();
    assert_eq!((&*gliders.apgcode, gliders.name.as_deref()), ("xq4_153", Some("glider")));
    assert_eq!((gliders.period, gliders.displacement), (4u32, CellPos::new(1, 1)));
    assert_eq!((&*gliders.motion(), gliders.shape.population()), ("c/4 diagonal", 5));
    let in_boxes = gliders.boxes().map(|bounds| board.read_rect(bounds).unwrap().population());
    assert_eq!(Vec::from_iter(in_boxes), [5; 6]);
    assert!(context.gpu_if_open().is_none());

    let mut gun = Pattern::builtin("gosper-glider-gun").unwrap();
    assert_eq!(teem::census(&gun, &progress).unwrap().machines[0].apgcode, "gosper-glider-gun");
    gun.rule = "/2/3".parse().unwrap();
    assert!(matches!(teem::census(&gun, &progress), Err(CensusError::UnsupportedRule(_))));
    progress.cancel();
    assert!(matches!(teem::census(&ash, &progress), Err(CensusError::Cancelled(_))));
    assert!(CensusError::TooLarge.to_string().contains("too many"));
}

#[test]
fn a_census_of_cells_at_extreme_coordinates() {
    for at in [i64::MAX / 2 - 2, -(i64::MAX / 2)] {
        let mut pattern = glider();
        pattern.cells = pattern.cells.iter().map(|cell| cell + CellPos::new(at, at)).collect();
        assert_eq!(
            teem::census(&pattern, &Progress::default()).unwrap().kinds[0].title(),
            "glider"
        );
    }
}

#[test]
fn a_sweep_on_the_plane_needs_no_gpu() {
    let context = hashlife();
    let progress = Progress::default();
    let mut sweep = Sweep::new(1..=2, 300);
    sweep.add_board(5, 4, Grid::PLANE, Rule::LIFE);
    sweep.densities = vec![0.3, 0.6];
    sweep.until_stable = true;
    let rows: Vec<SweepRow> =
        sweep.rows(&context, &progress).with_cells().map(Result::unwrap).collect();
    let order = Vec::from_iter(rows.iter().map(|row| (row.soup().density, row.soup().seed)));
    assert_eq!((order, sweep.soup_count()), (vec![(0.3, 1), (0.3, 2), (0.6, 1), (0.6, 2)], 4u128));
    assert_eq!(progress.fraction(), Some(1.0));
    for row in rows {
        let mut board =
            Board::random(&context, &row.soup(), row.grid(), row.rule().clone()).unwrap();
        let period = board.run_until_stable(sweep.limit, &progress).unwrap().map(|it| it.period());
        assert_eq!((row.generation(), row.period()), (board.generation(), period));
        assert_eq!(row.cells(), Some(&cells_of(&mut board)));
        assert_eq!(row.final_density(), row.population() as f64 / 20.0);
    }
    assert!(context.gpu_if_open().is_none());
}

#[test]
fn a_sweep_ends_after_its_first_error() {
    let gpu = Context::from(&gpu(None)).with_engine(EngineKind::Gpu);
    let progress = Progress::default();
    let torus = Grid::torus(16, 16).unwrap();
    let mut sweep = Sweep::new(1..=3, 10);
    assert_eq!(sweep.rows(&gpu, &progress).count(), 0);
    sweep.has_all_states = true;
    sweep.add_board(16, 16, torus, "/2/3".parse().unwrap());
    sweep.add_board(16, 16, torus, Rule::LIFE);

    // The first board's soups run in one batch, so they are all finished by the time of the first row.
    let mut rows: SweepRows<'_> = sweep.rows(&gpu, &progress);
    assert!(rows.next().unwrap().unwrap().cells().is_none());
    progress.cancel();
    assert!(matches!(Vec::from_iter(rows)[..], [Ok(_), Ok(_), Err(BoardError::Cancelled(_))]));

    let run = |sweep: &Sweep| Vec::from_iter(sweep.rows(&gpu, &Progress::default()));
    sweep.densities = vec![0.5, f64::NAN];
    assert!(matches!(run(&sweep)[..], [Err(BoardError::InvalidSoup(_))]));
    sweep.densities = vec![0.5];
    sweep.add_board(u32::MAX, 0, torus, Rule::LIFE);
    assert!(matches!(run(&sweep)[..], [Err(BoardError::InvalidSoup(_))]));
    sweep.seeds = std::ops::RangeInclusive::new(5, 4);
    assert!(run(&sweep).is_empty());
}
