//! Every public item, used as an outside program would. Releases keep these working: add to this
//! file, but never change what it already uses.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::path::PathBuf;
use teem::{
    Backend, Board, BoardError, Cancelled, CellPos, CellRect, Cells, DoesNotFit, ExportError,
    FileError, Gpu, GpuError, GpuOptions, Grid, GridError, Notes, Pattern, PictureOptions,
    ReadError, Rule, RuleError, Soup, View,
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
