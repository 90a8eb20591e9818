//! What can be seen only from inside the tile pool.

mod pacing;

use super::GpuEngine;
use super::shaders::{PassSpec, Program, TileShader};
use crate::engine::Context;
use crate::engine::error::BoardError;
use crate::engine::field::Contrast;
use crate::engine::interface::{Engine, Region};
use crate::gpu::{GpuError, Needs, Shader, Tuning};
use crate::life::geometry::Grid;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::testing::reference::random_rules;
use crate::testing::{gpu, reference, shaders};
use std::time::Duration;

fn programs(step: &PassSpec, is_on: bool) -> [Program; 11] {
    let (contrast, has_loans) = (is_on.then_some(Contrast::Twin), is_on);
    [
        Program::Plan { workgroup: 64 },
        Program::Advance {
            step: step.clone(),
            workgroup: 64,
            has_walls: is_on,
            is_finite: is_on,
            is_seam: is_on,
        },
        Program::Survey,
        Program::Transfer,
        Program::Link,
        Program::Copy { other_parts: 2, other_planes: 3 },
        Program::Soup,
        Program::Summarise { contrast, has_loans },
        Program::Field { contrast, has_loans, remembers: is_on },
        Program::SummariseTints { has_loans },
        Program::TintedField { has_loans },
    ]
}

/// Returns the shaders that show a board which the host steps.
fn drawing_shaders() -> Vec<Box<dyn Shader>> {
    let mut all = crate::render::shaders::samples();
    for variant in 0..5 {
        let [has_heat, remembers, is_tinted] = [1, 2, 4].map(|bit| variant & bit != 0);
        all.push(Box::new(crate::engine::host_fields::PatchShader {
            has_heat,
            is_tinted,
            remembers,
        }));
    }
    all
}

#[test]
fn adapters_are_asked_for_just_what_the_shaders_bind() {
    let step = PassSpec { generations: 12, rules: [Rule::LIFE; 2] };
    let mut stepping = drawing_shaders();
    assert_eq!(shaders::needs_of(&stepping), Needs::DRAWING);
    for mut program in [false, true].into_iter().flat_map(|is_on| programs(&step, is_on)) {
        if let Program::Copy { other_parts, .. } = &mut program {
            *other_parts = 1;
        }
        stepping.push(Box::new(TileShader { program, parts: 1, planes: 1, samples_cells: false }));
    }
    assert_eq!(shaders::needs_of(&stepping), Needs::STEPPING);
}

#[test]
fn every_shader_matches_its_structs_and_translates() {
    let mut all = drawing_shaders();
    for (rules, is_on) in [
        (["Life", "Day & Night"], false),
        (["12/2-a/5"; 2], true),
        (["R14,C3,S4-9,B7,NC"; 2], true),
        (["R4,C0,S4-9,B7,NC"; 2], true),
        (["R1,C3,S4-9,B7,NW123456789,021L"; 2], false),
        (["WireWorld"; 2], false),
    ]
    .map(|(rules, is_on)| (rules.map(|rule| rule.parse::<Rule>().unwrap()), is_on))
    .into_iter()
    .chain([([(); 2].map(|()| random_rules::large_table().rule), true)])
    {
        let step = PassSpec {
            generations: super::codegen::max_pass_length(&rules[0]),
            rules: rules.clone(),
        };
        let (parts, planes) = (1 + 2 * u32::from(is_on), rules[0].planes());
        let shader =
            |program| Box::new(TileShader { program, parts, planes, samples_cells: is_on }) as _;
        all.extend(programs(&step, is_on).map(shader));
    }
    all.push(Box::new(super::receipts::ReceiptShader));
    all.iter().for_each(|shader| shaders::check(&**shader));
    let sources = String::from_iter(all.iter().map(|shader| shader.source().text()));
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let title = text.lines().next().unwrap();
        assert!(sources.contains(title), "not checked: {title}");
    }
}

fn soup_on(context: &Context, side: u32, grid: Grid) -> GpuEngine {
    let soup = Soup { width: side, height: side, density: 0.4, seed: 1 };
    GpuEngine::random(&context.resources, &soup.on(grid, Rule::LIFE), &Progress::default()).unwrap()
}

fn run(engine: &mut GpuEngine, generations: u64) -> Result<(), BoardError> {
    let target = engine.generation + generations;
    while engine.generation < target {
        engine.advance(target - engine.generation)?;
    }
    engine.finish()
}

#[test]
fn a_remainder_that_recurs_gets_its_own_exact_kernel() {
    let grid = Grid::torus(130, 130).unwrap();
    let mut engine = soup_on(&gpu::own(None), 130, grid);
    let start = engine.read(Region::All, &Progress::default()).unwrap();
    run(&mut engine, 7).unwrap();
    assert!(!engine.has_compiled(&engine.pass_of(7)));
    (1..1200).for_each(|_| run(&mut engine, 7).unwrap());
    assert!(engine.has_compiled(&engine.pass_of(7)));
    assert_eq!(
        engine.read(Region::All, &Progress::default()).unwrap(),
        reference::advance(&start, &Rule::LIFE, grid, 0, 8400)
    );
}

#[test]
fn a_pass_spread_over_slices_is_exact_and_never_half_shown() {
    let shifted = Grid::torus(4165, 4165).unwrap().shifted(crate::CellPos::new(5, 0)).unwrap();
    for &tuning in &gpu::tunings()[..2] {
        let mut whole = soup_on(gpu::shared(), 4165, shifted);
        let mut sliced = soup_on(&gpu::tuned(gpu::shared(), tuning), 4165, shifted);
        let mut unfinished = 0;
        while sliced.generation < 37 {
            // As if a pass took hours.
            sliced.finish().unwrap();
            sliced.pacer.note_woken(u32::MAX);
            sliced.advance(37 - sliced.generation).unwrap();
            unfinished += u32::from(sliced.generation == whole.generation);
            let behind = sliced.generation - whole.generation;
            run(&mut whole, behind).unwrap();
            assert_eq!(sliced.counts().unwrap(), whole.counts().unwrap());
            if unfinished == 2 {
                for engine in [&mut sliced, &mut whole] {
                    engine.toggle(&gpu::named("acorn", 2, 0), &Progress::default()).unwrap();
                }
            }
        }
        assert!(unfinished >= 3, "no pass was split");
        let [sliced, whole] =
            [sliced, whole].map(|mut engine| engine.read(Region::All, &Progress::default()));
        assert_eq!(sliced.unwrap(), whole.unwrap());
    }
}

#[test]
fn an_atlas_in_several_textures_is_exact_as_it_grows_and_is_copied() {
    let device = gpu::own(None);
    device
        .gpu()
        .unwrap()
        .set_tuning(Tuning { largest_texture: 128 << 10, ..gpu::device().tuning() });
    let [mut split, mut single] = [&device, gpu::shared()].map(|on| soup_on(on, 700, Grid::PLANE));
    run(&mut split, 1000).unwrap();
    assert!(split.pool.atlas.parts() >= 3);
    let mut copy = split.copy().unwrap();
    run(&mut copy, 200).unwrap();
    run(&mut single, 1200).unwrap();
    let [copy, single] =
        [copy, single].map(|mut engine| engine.read(Region::All, &Progress::default()));
    assert_eq!(copy.unwrap(), single.unwrap());
}

#[test]
fn any_submission_that_the_gpu_skips_is_a_lost_device() {
    for reads_cells in [false, true] {
        let mut engine = soup_on(&gpu::own(None), 300, Grid::torus(300, 300).unwrap());
        run(&mut engine, 24).unwrap();
        drop(engine.receipts.record("never submitted", |_| {}));
        let outcome = if reads_cells {
            engine.download(&[Default::default()]).map(drop)
        } else {
            run(&mut engine, 12)
        };
        assert!(matches!(outcome, Err(BoardError::Gpu(GpuError::Lost(_)))), "{outcome:?}");
    }
}

#[test]
fn advancing_returns_with_work_still_queued() {
    for grid in [Grid::torus(4096, 4096).unwrap(), Grid::PLANE] {
        let mut engine = soup_on(gpu::shared(), 4096, grid);
        let mut returns_early = || {
            let before = engine.generation;
            engine.advance(u64::MAX).unwrap();
            engine.generation > before && !engine.in_flight.is_empty()
        };
        assert!((0..10_000).filter(|_| returns_early()).nth(10).is_some());
    }
}

#[test]
fn only_a_shift_or_a_tiny_side_needs_the_seam_kernel() {
    let has_seam =
        |grid: Grid| soup_on(gpu::shared(), grid.width(), grid).pool.seam_slots.is_some();
    assert!([12, 105, 129, 4999].iter().all(|&side| !has_seam(Grid::torus(side, side).unwrap())));
    assert!(has_seam(Grid::torus(11, 11).unwrap()));
}

#[test]
fn hundreds_of_generations_are_queued_on_the_plane_without_a_word_from_the_gpu() {
    let mut engine = soup_on(&gpu::tuned(gpu::shared(), gpu::tunings()[1]), 64, Grid::PLANE);
    run(&mut engine, 2000).unwrap();
    engine.request_occupancy().unwrap();
    engine.finish().unwrap();
    assert_eq!(engine.ensure_room_for(12).unwrap(), 416);
    assert_eq!(engine.generations_to_report(), 204);
}

#[test]
fn growth_at_light_speed_is_not_clipped_when_reports_come_late() {
    // Under this rule a single cell grows into a square, by one cell each way in each generation.
    let rule: Rule = "B1/S".parse().unwrap();
    let dot = gpu::pattern([crate::CellPos::new(51, 63)].into_iter().collect(), rule, Grid::PLANE);
    let mut expected =
        crate::Board::new(Context::default().with_engine(crate::EngineKind::Cpu), &dot).unwrap();
    expected.step(2300).unwrap();
    for tuning in &gpu::tunings()[..2] {
        let late = gpu::device().with_tuning(*tuning).with_readback_delay(Duration::from_millis(3));
        let context = Context::from(&late).with_engine(crate::EngineKind::Gpu);
        let mut board = crate::Board::new(&context, &dot).unwrap();
        board.step(2300).unwrap();
        assert_eq!(board.bounding_box().unwrap().unwrap().width, 4601);
        assert!(gpu::cells_of(&mut board) == gpu::cells_of(&mut expected));
    }
}
