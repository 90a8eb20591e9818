//! Every shader must translate for Metal and Direct3D, which these tests cannot run.

use crate::engine::Board;
use crate::engine::calibration::{
    self, CalibrationError, TEST_ANSWER, TEST_GENERATIONS, TEST_SOUP,
};
use crate::gpu::Tuning;
use crate::gpu::shaders::Shader::{self, *};
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use crate::testing::{gpu, reference};
use naga::back::{PipelineConstants, hlsl, msl, pipeline_constants};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const ALL: [Shader; 11] =
    [Plan, Advance, Survey, Transfer, Link, Copy, Soup, Summarise, Field, Glow, Compose];

#[test]
fn every_file_is_part_of_a_listed_shader() {
    let sources = ALL.map(|shader| shader.source(None)).concat();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
        let path = file.unwrap().path();
        assert!(sources.contains(&std::fs::read_to_string(&path).unwrap()), "{path:?}");
    }
}

#[test]
fn every_entry_point_translates_to_msl_and_hlsl() {
    for shader in ALL {
        let rules = (shader == Advance).then(|| [Rule::LIFE, "B3678/S34678".parse().unwrap()]);
        let module = naga::front::wgsl::parse_str(&shader.source(rules)).unwrap();
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap();
        let switches = module
            .overrides
            .iter()
            .filter(|(_, value)| module.types[value.ty].inner.scalar() == Some(naga::Scalar::BOOL));
        let all_on: PipelineConstants =
            switches.map(|(_, value)| (value.name.clone().unwrap(), 1.0)).collect();
        for (entry, constants) in module
            .entry_points
            .iter()
            .flat_map(|entry| [(entry, all_on.clone()), (entry, Default::default())])
        {
            let (module, info) = pipeline_constants::process_overrides(
                &module,
                &info,
                Some((entry.stage, &entry.name)),
                &constants,
            )
            .unwrap();

            let options = msl::Options { lang_version: (2, 1), ..Default::default() };
            let (metal, translated) =
                msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert!(
                metal.contains(translated.entry_point_names[0].as_ref().unwrap()),
                "{}",
                entry.name
            );

            let mut direct3d = String::new();
            let translated =
                hlsl::Writer::new(&mut direct3d, &Default::default(), &Default::default())
                    .write(&module, &info, None)
                    .unwrap();
            assert!(
                direct3d.contains(translated.entry_point_names[0].as_ref().unwrap()),
                "{}",
                entry.name
            );
        }
    }
}

#[test]
fn the_known_answer_is_the_references() {
    let grid = Grid::torus(TEST_SOUP.width.into(), TEST_SOUP.height.into()).unwrap();
    let start =
        gpu::cells_of(&mut Board::random(gpu::shared(), &TEST_SOUP, grid, Rule::LIFE).unwrap());
    assert_eq!(
        calibration::checksum(&reference::advance(&start, Rule::LIFE, grid, 0, TEST_GENERATIONS)),
        TEST_ANSWER
    );
}

#[test]
fn the_self_test_reports_a_wrong_answer() {
    let test = |answer| calibration::self_test(gpu::shared(), Tuning::VARIANTS[0], answer);
    test(TEST_ANSWER).unwrap();
    assert!(matches!(
        test((TEST_ANSWER.0, TEST_ANSWER.1 + 1)),
        Err(CalibrationError::WrongAnswer(_))
    ));
}
