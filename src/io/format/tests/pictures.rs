//! PNG files as cells.

use super::{accepted, assert_refused, cells, glider_at};
use png::{BitDepth, ColorType};

fn png([width, height]: [u32; 2], colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[250, 250, 200, 0, 0, 90, 9, 9, 9][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn glider(colour: ColorType, depth: BitDepth, dead: &[u8], live: &[u8]) -> Vec<u8> {
    png([3, 3], colour, depth, &[dead, live, dead, dead, dead, live, live, live, live].concat())
}

#[test]
fn the_darker_of_two_colours_is_alive() {
    use {BitDepth::*, ColorType::*};
    for file in [
        glider(Grayscale, Eight, &[255], &[0]),
        glider(Grayscale, Sixteen, &[0, 1], &[0, 0]),
        glider(Rgb, Eight, &[255, 255, 0], &[0, 0, 255]),
        glider(Indexed, Eight, &[0], &[1]),
        glider(Rgba, Eight, &[0; 4], &[255; 4]),
        glider(GrayscaleAlpha, Eight, &[0, 0], &[0, 255]),
        png([3, 3], Grayscale, One, &[0b1010_0000, 0b1100_0000, 0]),
    ] {
        assert_eq!(accepted(file).cells, glider_at(-1, -1));
    }
    let inverse = cells(&[(-1, -1), (1, -1), (-1, 0), (0, 0)]);
    assert_eq!(accepted(glider(Grayscale, Eight, &[0], &[255])).cells, inverse);
    let plain = [20, 230]
        .map(|grey| accepted(png([2, 1], Grayscale, Eight, &[grey; 2])).cells.population());
    assert_eq!(plain, [2, 0]);
}

#[test]
fn a_photograph_is_pointed_to_soups_and_a_damaged_png_is_refused() {
    let photograph = png([3, 1], ColorType::Grayscale, BitDepth::Eight, &[0, 100, 255]);
    assert_refused(
        photograph,
        "more than two colours, not cells; make a soup of it with --soup-image",
    );
    assert_refused(b"\xff\xd8\xff\xe0", "--soup-image");
    let whole = glider(ColorType::Grayscale, BitDepth::Eight, &[255], &[0]);
    for length in [10, 40, whole.len() - 14] {
        assert_refused(&whole[..length], "the PNG is damaged");
    }
}
