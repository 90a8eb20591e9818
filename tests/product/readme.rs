//! Runs the README's examples: in its `console` blocks, each `$ teem` line and the output below it.

use crate::Home;

#[test]
fn the_examples_print_what_the_readme_shows() {
    let (home, readme) = (Home::new(), include_str!("../../README.md"));
    let blocks = readme.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("$ teem ").skip(1)).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let (arguments, shown) = example.split_once('\n').unwrap();
        assert_eq!(home.output(arguments), shown, "teem {arguments}");
        if let Some((_, file)) = arguments.split_once("--out ") {
            assert!(home.path(file.split(' ').next().unwrap()).exists());
        }
    }
}
